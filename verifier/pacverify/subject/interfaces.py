"""The ways of calling a learner's code. Each is driven alike: it learns a batch, then predicts."""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from pacspec.core.terms import Term
from pacspec.core.types import BOOL, MapType, Shape, Sort
from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.parameters import read_values, sizes_near
from pacspec.evaluate.universe import Concrete, Universe, members
from pacspec.learning.machine import Machine
from pacverify.subject.answers import bad_answer, read_graph, read_labels, read_pattern
from pacverify.subject.code import Code, CodeError
from pacverify.subject.rows import Spelling, array, plain, row, spelled

_WATCHED = 4  # code may keep a view of an early batch, and write to it in a later call


class Session:
    """One life of the code, from its first example to its last."""

    interface: ClassVar[str]
    arguments: ClassVar[str]  # what `as_python` calls the sample
    sees_batches: ClassVar[bool] = False  # whether the grouping of the examples reaches the code
    is_class: ClassVar[bool] = False

    def __init__(self, code: Code, spec: Executable) -> None:
        self._code = code
        self._spec = spec
        self._seen: list[Any] = []
        self.model: Any = None
        self.hypothesis: Concrete = None  # set if the code hands back a value of the spec's type
        self.overwritten: tuple[str, Any, Any] | None = None  # an argument, before and after

    @classmethod
    def takes_no_examples(cls, machine: Machine) -> bool:
        """No risk is least on no examples, and a list cannot be written for unseen columns."""
        return (
            not cls.is_class and machine.algorithm.read is not None and not is_categorical(machine)
        )

    def learn(self, batch: Sequence[Example]) -> None:
        raise NotImplementedError

    def predict(self, examples: Sequence[Concrete]) -> list[bool]:
        raise NotImplementedError

    def as_python(
        self, batches: Sequence[Sequence[Example]], asked: Sequence[Concrete]
    ) -> list[str]:
        """Lines that make the same calls. The last is an expression for the answer."""
        raise NotImplementedError

    def _function(self) -> Callable[..., Any]:
        function = self._code.learner
        return functools.partial(function, **self._keywords(function))

    def _keywords(self, learner: object) -> dict[str, object]:
        return keywords_for(learner, self._spec.universe, self._spec.parameters, self.is_class)

    def _call_text(self, *arguments: object) -> str:
        keywords = (
            f"{name}={value!r}" for name, value in self._keywords(self._code.learner).items()
        )
        return f"{self._code.source.name}({', '.join([*map(str, arguments), *keywords])})"

    def _label(self, y: bool) -> Any:
        return self._code.source.labels[not y]

    def _row(self, x: Concrete) -> list[Any]:
        return row(self._spec.universe, self._spec.machine.problem.example, x)

    def _watch(self, name: str, before: Any, after: Any) -> None:
        if self.overwritten is None:
            with contextlib.suppress(ValueError):  # a cell was replaced by an array
                if before == after:
                    return
            self.overwritten = name, before, after


class _Estimator(Session):
    is_class = True
    arguments = "X, y"
    method: ClassVar[str]

    def __init__(self, code: Code, spec: Executable) -> None:
        super().__init__(code, spec)
        self._handed: list[tuple[str, Any, Any]] = []

    def _construct(self) -> None:
        learner = self._code.learner
        make = functools.partial(copy.deepcopy, learner)
        if _is_constructor(learner, self._spec.machine):
            make = functools.partial(learner, **self._keywords(learner))
        self.model, self._handed = self._code.call("the constructor", make), []

    def _classes(self) -> dict[str, Any]:
        """scikit-learn's `partial_fit` must be told of every label on its first call."""
        kind: Any = type(self.model)
        wanted = _takes_classes(kind, self.method)
        return {"classes": sorted(self._code.source.labels)} if wanted else {}

    def _call(self, what: str, function: Callable[..., Any], **arrays: Any) -> Any:
        handed = [(name, given.copy(), given) for name, given in arrays.items()]
        answer = self._code.call(what, function, *arrays.values())
        for name, before, after in self._handed + handed:
            if before.shape != after.shape or before.tobytes() != after.tobytes():
                self._watch(name, before.tolist(), after.tolist())
        self._handed += handed if what != "predict" and len(self._handed) < 2 * _WATCHED else []
        return answer

    def _array(self, examples: Sequence[Concrete]) -> Any:
        return array(self._spec.universe, self._spec.machine.problem.example, examples)

    def _fit(self, examples: Sequence[Example]) -> None:
        yes, no = self._code.source.labels
        labels = np.array([yes if y else no for _, y in examples])
        classes = self._classes()

        def fit(rows: Any, labels: Any) -> None:
            getattr(self.model, self.method)(rows, labels, **classes)

        self._call(self.method, fit, X=self._array([x for x, _ in examples]), y=labels)

    def predict(self, examples: Sequence[Concrete]) -> list[bool]:
        def predict(rows: Any) -> Any:
            return np.array(self.model.predict(rows))

        answer = self._call("predict", predict, X=self._array(examples))
        return read_labels(answer, len(examples), self._code.source.labels)

    def as_python(
        self, batches: Sequence[Sequence[Example]], asked: Sequence[Concrete]
    ) -> list[str]:
        is_made = _is_constructor(self._code.learner, self._spec.machine)
        lines = [
            "import numpy as np",
            f"model = {self._call_text() if is_made else self._code.source.name}",
        ]
        with contextlib.suppress(CodeError):
            self._construct()
        classes = "".join(f", {key}={value}" for key, value in self._classes().items())
        for batch in batches if self.sees_batches else [[e for b in batches for e in b]]:
            rows, labels = [self._row(x) for x, _ in batch], [self._label(y) for _, y in batch]
            lines.append(f"X, y = np.array({rows}), np.array({labels})")
            lines.append(f"model.{self.method}(X, y{classes})")
        return [*lines, f"model.predict(np.array({[self._row(x) for x in asked]}))"]


class PartialFit(_Estimator):
    interface = "partial_fit(X, y)"
    method = "partial_fit"
    sees_batches = True

    def learn(self, batch: Sequence[Example]) -> None:
        if self.model is None:
            self._construct()
        self._fit(batch)


class Fit(_Estimator):
    interface = "fit(X, y)"
    method = "fit"

    def learn(self, batch: Sequence[Example]) -> None:
        self._seen += batch
        self._construct()
        self._fit(self._seen)


class RowFunction(Session):
    interface = "f(rows, labels)"
    arguments = "rows, labels"

    def learn(self, batch: Sequence[Example]) -> None:
        self._seen += [(self._row(x), self._label(y)) for x, y in batch]
        rows, labels = [x for x, _ in self._seen], [y for _, y in self._seen]
        handed = [x.copy() for x in rows], labels.copy()
        function = self._function()

        def learn() -> Any:
            answer = function(*handed)
            if callable(answer):
                return answer
            if not is_categorical(self._spec.machine):
                raise bad_answer("the function", answer, "a function of one row")
            return read_pattern(answer, len(rows[0]))

        self.model = self._code.call("the function", learn)
        self._watch("rows", rows, handed[0])
        self._watch("labels", labels, handed[1])

    def predict(self, examples: Sequence[Concrete]) -> list[bool]:
        rows = [self._row(x) for x in examples]
        handed = [x.copy() for x in rows]

        def predict() -> Any:
            return np.array([self.model(each) for each in handed])

        answer = self._code.call("the hypothesis", predict)
        self._watch("the rows to predict", rows, handed)
        return read_labels(answer, len(examples), self._code.source.labels)

    def as_python(
        self, batches: Sequence[Sequence[Example]], asked: Sequence[Concrete]
    ) -> list[str]:
        examples, rows = [e for batch in batches for e in batch], [self._row(x) for x in asked]
        answer = f"[h(row) for row in {rows}]"
        return [
            f"rows = {[self._row(x) for x, _ in examples]}",
            f"labels = {[self._label(y) for _, y in examples]}",
            f"h = {self._call_text('rows', 'labels')}",
            f"{answer} if callable(h) else h" if is_categorical(self._spec.machine) else answer,
        ]


class GraphFunction(Session):
    interface = "f(n, examples)"
    arguments = "examples"

    def __init__(self, code: Code, spec: Executable) -> None:
        super().__init__(code, spec)
        edge = edge_sort(spec.machine)
        assert edge is not None
        self._edge, self._n = edge, spec.universe.sizes[edge.counted]

    def _edges(self, batch: Sequence[Example]) -> list[tuple[set[tuple[int, int]], Any]]:
        pairs = self._spec.universe.pairs(self._edge)
        return [({pairs[at] for at in members(x)}, self._label(y)) for x, y in batch]

    def learn(self, batch: Sequence[Example]) -> None:
        self._seen += self._edges(batch)
        function, examples = self._function(), [(edges.copy(), y) for edges, y in self._seen]
        positions = _positions(self._spec.universe, self._edge)
        # A generator runs the code's own lines as it is read, so reading is guarded too.
        self.hypothesis = self._code.call(
            "the function", lambda: read_graph(function(self._n, examples), self._n, positions)
        )
        self._watch("examples", self._seen.copy(), examples)

    def predict(self, examples: Sequence[Concrete]) -> list[bool]:
        return [self._spec.predict(self.hypothesis, x) for x in examples]

    def as_python(
        self, batches: Sequence[Sequence[Example]], asked: Sequence[Concrete]
    ) -> list[str]:
        examples = self._edges([example for batch in batches for example in batch])
        return [f"examples = {examples}", self._call_text(self._n, "examples")]


def edge_sort(machine: Machine) -> Sort | None:
    """The sort of edges, if the learner's concepts, examples and answers are all graphs."""
    match machine.problem.concept:
        case MapType(Sort() as edge, entry) if entry is BOOL and edge.shape is not Shape.PLAIN:
            return (
                edge
                if machine.problem.example
                == machine.problem.concept
                == machine.algorithm.hypothesis
                else None
            )
    return None


def is_categorical(machine: Machine) -> bool:
    """Whether an example is a category for each attribute."""
    cell = machine.problem.example.value if isinstance(machine.problem.example, MapType) else None
    return isinstance(cell, Sort) and not cell.ordered


def sessions_for(code: Code, machine: Machine) -> list[type[Session]]:
    """Every interface that the code offers."""
    learner = code.learner
    if not hasattr(learner, "predict") and not _is_constructor(learner, machine):
        return [GraphFunction if edge_sort(machine) else RowFunction]
    if _is_constructor(learner, machine):  # scikit-learn hides methods that a setting rules out
        universe = spelled(machine, sizes_near(machine, 1), Spelling.PLAIN)
        keywords = keywords_for(learner, universe, read_values(machine, universe), is_class=True)
        learner = code.call("the constructor", functools.partial(learner, **keywords))
    found: list[type[Session]] = [s for s in (PartialFit, Fit) if hasattr(learner, s.method)]
    if not found or not hasattr(learner, "predict"):
        raise CodeError("interface", "a class needs predict(X), and partial_fit(X, y) or fit(X, y)")
    return found


def keywords_for(
    learner: Any, universe: Universe, values: Mapping[Term, Concrete], is_class: bool
) -> dict[str, object]:
    """The parameters that the code has an argument for. A function's first two are the sample."""
    names: list[str] = []
    with contextlib.suppress(TypeError, ValueError):  # not everything has a signature
        names = (
            list(inspect.signature(learner).parameters)[0 if is_class else 2 :] if values else []
        )
    return {
        str(p.payload): plain(universe, p.type, values[p]) for p in values if p.payload in names
    }


def _is_constructor(learner: Any, machine: Machine) -> bool:
    """A class, or a function that cannot take a sample, such as `lambda: Tree(max_depth=1)`."""
    if inspect.isclass(getattr(learner, "func", learner)):
        return True
    return inspect.isfunction(learner) and {*inspect.signature(learner).parameters} <= {
        *machine.values
    }


@functools.lru_cache(maxsize=8)
def _takes_classes(kind: type, method: str) -> bool:
    with contextlib.suppress(AttributeError, TypeError, ValueError):
        return "classes" in inspect.signature(getattr(kind, method)).parameters
    return False


@functools.lru_cache(maxsize=4)
def _positions(universe: Universe, edge: Sort) -> dict[tuple[int, int], int]:
    positions = {pair: at for at, pair in enumerate(universe.pairs(edge))}
    return {(v, u): at for (u, v), at in positions.items()} | positions
