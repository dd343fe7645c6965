"""State that code refines a spec: call it as its interface does, on a sample of any size."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pacspec.core.ops import Op
from pacspec.core.terms import TRUE, Term, subterms, variable
from pacspec.core.types import BOOL, INT, MapType, Sort
from pacspec.evaluate.universe import elements_at
from pacspec.learning.machine import Machine
from pacverify.subject.estimators import takes_classes
from pacverify.subject.functions import edge_sort, is_categorical
from pacverify.subject.session import is_constructor
from pacverify.symbolic import arrays, changes, loops, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.objects import Function, Instance, Method
from pacverify.symbolic.run import Store
from pacverify.symbolic.samples import Samples
from pacverify.symbolic.statements import Translator
from pacverify.symbolic.theorem import Guide, Theorem
from pacverify.symbolic.values import (
    INPUT,
    NONE,
    UNBOUND,
    RefusedError,
    Table,
    Tuple,
    Unusable,
    Value,
    literal,
    merge,
    outline,
    rebuilt,
    scalar,
    window,
)

_EARLIER = Unusable("may be left from an earlier `fit`: give it a new value first")
_UNSHOWN = (
    "it could not be shown to predict as the spec does: it has a rare fault, "
    "or needs an invariant that was not found"
)
_BATCHES = "what it keeps could not be shown to be the same for any batching"


class Use(NamedTuple):
    """How the code is called."""

    learner: object
    interface: str
    keywords: Mapping[str, object]
    labels: Sequence[Any]
    least: int  # examples
    assumed: Sequence[bool]  # the labels that every sample has
    sizes: Mapping[str, int]  # those that are fixed
    values: Mapping[Term, Term]  # of the spec's parameters


class Refinement:
    def __init__(self, run: Translator, machine: Machine, use: Use) -> None:
        self._run, self._machine, self._use = run, machine, use
        self._samples, example = Samples(run, use.labels), machine.problem.example
        run.parameters |= dict.fromkeys(machine.problem.parameters)
        self._x = run.parameter("x", MapType(INT, example))
        self._y = run.parameter("y", MapType(INT, BOOL))
        self._asked = run.parameter("asked", MapType(INT, example))
        self._m = self._count("m")
        self._memory = machine.algorithm.memory_after(self._x, self._y, self._m)
        assert machine.algorithm.read
        self._h = f.at(machine.algorithm.read, self._memory)
        self._keywords = {name: literal(value) for name, value in use.keywords.items()}

    def _count(self, name: str) -> Term:
        """Of a sample that may be the first."""
        count, i = self._run.parameter(f.Size(name), INT), variable("i", INT)
        self._run.sample_sizes.add(count)
        self._samples.givens.append(f.le(f.number(self._use.least), count))
        for label in self._use.assumed:
            has = f.eq(f.at(self._y, i), f.number(label))
            self._samples.givens.append(f.exists([i], f.all_of(f.between(f.ZERO, i, count), has)))
        return count

    def theorem(self) -> Theorem:
        run, samples, use = self._run, self._samples, self._use
        if not (inspect.isfunction(use.learner) or inspect.isclass(use.learner)):
            raise RefusedError("only a function or a class can be proved: give that itself")
        learner = run.objects.lifted(use.learner)
        ways: Mapping[str, Callable[[Value], None]] = {
            "f(n, examples)": self._of_graphs,
            "f(rows, labels)": self._of_rows,
            "fit(X, y)": self._fit,
            "partial_fit(X, y)": self._partial_fit,
            "learn_one(x, y)": self._learn_one,
        }
        ways[use.interface](learner)
        listed = {run.keys_matter: f.number(run.has_listed_keys)}
        settled = {f.put(each.formula, listed): each for each in run.obligations}
        obligations = [each._replace(formula=t) for t, each in settled.items() if t is not TRUE]
        further = [*samples.numbering, *self._of_target()]
        sizes = [each for each in run.parameters if isinstance(each.payload, f.Size)]
        givens = [f.node(Op.LE, f.ZERO, each) for each in sizes]
        lengths = (each for each in sizes if each.payload != "n")  # of things that are in memory
        givens += [f.lt(each, f.number(arrays.WIDEST)) for each in lengths]
        givens += [f.eq(*each) for each in use.values.items()]
        for sort, size in samples.sizes.items():
            if fixed := use.sizes.get(sort.counted):
                is_graph = use.interface == "f(n, examples)"
                givens.append(f.eq(size, f.number(fixed if is_graph else elements_at(sort, fixed))))
        formulas = [each.formula for each in obligations]
        for parameter, fact in reversed(run.facts.items()):  # each speaks only of earlier ones
            if fact not in formulas and any(parameter in each.free for each in formulas):
                formulas.append(fact)
        givens += [*dict.fromkeys(samples.givens), *formulas[len(obligations) :]]
        steps = {each.args[1] for each in subterms(*formulas) if each.op is Op.FOLD}
        reached = {each.fold: each for each in run.loops if each.fold.args[1] in steps}
        counted = {sort.counted: size for sort, size in samples.sizes.items()}
        guide = Guide(
            [*reached.values()],
            self._memory,
            self._y,
            self._m,
            counted,
            [*samples.columns.values()],
        )
        return Theorem([*run.parameters], givens, further, obligations, guide)

    def _of_target(self) -> list[Term]:
        """What the spec assumes of every sample. Code is asked only about what may be shown."""
        problem, i = self._machine.problem, variable("i", INT)
        target, x = self._run.parameter("target", problem.concept), f.at(self._x, i)
        holds = [f.at(problem.examples, target, x)]
        holds += [f.eq(f.at(self._y, i), f.at(problem.label, target, x))] * (not problem.noisy)
        shown = f.for_all([i], f.implies(f.between(f.ZERO, i, self._m), f.all_of(*holds)))
        asked = f.for_all([i], f.at(problem.examples, target, f.at(self._asked, i)))
        return [f.at(problem.targets, target), shown, asked]

    def _list(self, item: Callable[[Term], Value], stop: Term, first: Term = f.ZERO) -> Table:
        return replace(window("list", first, stop, item), origins=INPUT)

    def _rows(self, stop: Term, first: Term = f.ZERO) -> tuple[Table, Table]:
        rows = self._list(lambda i: self._samples.row(f.at(self._x, i)), stop, first)
        return rows, self._list(lambda i: self._samples.label(f.at(self._y, i)), stop, first)

    def _agrees(self, said: Term, at: Term) -> Term:
        algorithm, x = self._machine.algorithm, f.at(self._asked, at)
        h = variable("h", algorithm.hypothesis)
        is_free, label = (
            f.put(self._samples.by_columns(f.at(each, h, x)), {h: self._h})
            for each in (algorithm.undecided, algorithm.predict)
        )
        return f.any_of(is_free, f.eq(said, label))

    def _require(self, goal: Term) -> Value:
        self._run.place = ""
        self._run.require(goal, _UNSHOWN)
        return NONE

    def _of_graphs(self, learner: Value) -> None:
        run, samples, edge = self._run, self._samples, edge_sort(self._machine)
        assert isinstance(edge, Sort)
        n = scalar("int", samples.vertices(edge))

        def example(i: Term) -> Value:
            return Tuple((samples.graph(edge, f.at(self._x, i)), samples.label(f.at(self._y, i))))

        answer = run.invoke(learner, [n, self._list(example, self._m)], self._keywords)
        run.each(lambda one: self._require(samples.is_graph(edge, one, self._h)), answer)

    def _of_rows(self, learner: Value) -> None:
        run, row = self._run, self._samples.row(f.at(self._asked, f.ZERO))

        def judged(answer: Value) -> Value:
            if isinstance(answer, Function | Method) or not is_categorical(self._machine):
                said = self._samples.said(self._predicted(answer, row))
            else:
                said = self._samples.matches(answer, row)
            return self._require(self._agrees(said, f.ZERO))

        run.each(judged, run.invoke(learner, self._rows(self._m), self._keywords))

    def _predicted(self, function: Value, asked: Value) -> Value:
        before, said = self._run.store, self._run.call(function, asked)
        self._run.forget_since(before, "to predict")
        return said

    def _made(self, learner: Value) -> Instance:
        """Its attributes must be its own: a class or a factory makes it anew for each use."""
        model = self._run.invoke(learner, [], self._keywords)
        if not (isinstance(model, Instance) and is_constructor(self._use.learner, self._machine)):
            raise RefusedError("only an object of one plain class can be proved")
        return model

    def _teach(self, model: Instance, method: str, stop: Term, first: Term = f.ZERO) -> None:
        run, (rows, labels) = self._run, self._rows(stop, first)
        classes = tables.listed("list", [*map(literal, sorted(self._use.labels))])
        keywords = (
            {"classes": replace(classes, origins=INPUT)} if takes_classes(model.of, method) else {}
        )
        given = self._samples.array(rows), arrays.as_numpy(labels, INPUT)
        run.invoke(run.attribute(model, method), given, keywords)

    def _ask(self, model: Value) -> None:
        run, count = self._run, self._run.parameter(f.Size("q"), INT)
        self._samples.givens.append(f.le(f.ONE, count))
        rows = self._list(lambda i: self._samples.row(f.at(self._asked, i)), count)

        def judged(answer: Value) -> Value:
            if (table := tables.iterated(run, answer)).kind not in ("list", "tuple", "array"):
                raise RefusedError(f"`predict` may return {table.kind}")
            run.require(f.eq(tables.extent(table), count), "it may not give one label for each row")
            with run.within(rows.keys, rows.has) as obligations:
                self._require(
                    self._agrees(self._samples.said(tables.beside(table, rows)), *rows.keys)
                )
            run.demand(obligations, rows.keys, rows.has)
            return NONE

        run.each(
            judged, self._predicted(run.attribute(model, "predict"), self._samples.array(rows))
        )

    def _kept(self, fresh: Store) -> Store:
        frames = {frame for frame, _ in fresh}
        return {name: value for name, value in self._run.store.items() if name[0] in frames}

    def _fit(self, learner: Value) -> None:
        """Whatever one `fit` may change is unusable as the next begins."""
        run, model = self._run, self._made(learner)
        fresh, left = run.store, run.store
        while True:
            run.store = left
            with run.within() as obligations:
                self._teach(model, "fit", self._m)
            changed = {n: _EARLIER for n, v in self._kept(fresh).items() if v is not left.get(n)}
            if all(left.get(name) is _EARLIER for name in changed):
                break
            left = {**left, **changed}
        run.demand(obligations)
        self._ask(model)

    def _partial_fit(self, learner: Value) -> None:
        """One batch and then another leave what both would as one. So do any number of them."""
        run, model, cut = self._run, self._made(learner), self._count("c")
        fresh = run.store

        def after(before: Store, stop: Term, first: Term = f.ZERO) -> Store:
            run.store = before
            self._teach(model, "partial_fit", stop, first)
            changes.spoil(run, INPUT)  # the caller may fill its arrays again
            return loops.aged(self._kept(fresh), 0)

        whole = after(fresh, self._m)
        with run.within():  # these obligations are those of the whole, at another size
            early = after(fresh, cut)
        with run.within() as obligations:
            late = after(early, self._m, cut)
            run.place = ""
            for name in {**whole, **early, **late}:
                one, first, two = (each.get(name, UNBOUND) for each in (whole, early, late))
                if not outline(one) == outline(first) == outline(two := merge(TRUE, two, one)):
                    raise RefusedError(f"{_BATCHES}: see `{name[1]}`")
                run.require(_same(one, two), f"{_BATCHES}: see `{name[1]}`")
        run.demand(obligations, (), f.lt(cut, self._m))
        run.store = whole
        self._ask(model)

    def _learn_one(self, learner: Value) -> None:
        run, model = self._run, self._made(learner)

        def keyed(x: Term) -> Table:
            row = self._samples.row(x)
            pair = Tuple((scalar("int", row.keys[0]), row.item))
            return Table("dict", row.keys, row.has, pair, origins=INPUT)

        def learn(pair: Value) -> None:
            assert isinstance(pair, Tuple)
            run.call(run.attribute(model, "learn_one"), *pair.items)

        def example(i: Term) -> Value:
            return Tuple((keyed(f.at(self._x, i)), self._samples.label(f.at(self._y, i))))

        loops.iterate(run, self._list(example, self._m), learn)
        said = self._predicted(
            run.attribute(model, "predict_one"), keyed(f.at(self._asked, f.ZERO))
        )
        self._require(self._agrees(self._samples.said(said), f.ZERO))


def _same(one: Value, other: Value) -> Term:
    """They have one outline."""
    others, equations = iter(loops.terms_in(other)), []

    def compare(term: Term, keys: Sequence[Term], live: Term) -> Term:
        equations.append(f.for_all(keys, f.implies(live, f.eq(term, f.at(next(others), *keys)))))
        return term

    rebuilt(one, compare)
    return f.all_of(*equations)
