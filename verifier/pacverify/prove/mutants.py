"""Small changes to a learner's label, its predictions, and its update or its contract."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, abstract, constant, empty_set, make, variable
from pacspec.core.types import BOOL, INT, REAL, MapType, MaybeType, RecordType, is_discrete, is_set
from pacspec.lang.show import MAX_LENGTH, show
from pacspec.learning.algorithm import Algorithm, Fold
from pacspec.learning.machine import Machine
from pacspec.learning.problem import Problem

_OPPOSITES = [
    (Op.AND, Op.OR),
    (Op.LE, Op.LT),
    (Op.ADD, Op.SUB),
    (Op.UNION, Op.INTERSECTION),
    (Op.FORALL, Op.EXISTS),
]
_OTHER = dict(_OPPOSITES) | {b: a for a, b in _OPPOSITES} | {Op.SUBSET: Op.EQ, Op.MUL: Op.ADD}
_DECIDED_BY_A_CONSTANT = {
    (Op.AND, 0),
    (Op.AND, 1),
    (Op.OR, 0),
    (Op.OR, 1),
    (Op.NOT, 0),
    (Op.ITE, 0),
}
_NOTATION = ("|{0}|", "{{{0}}}")  # the author wrote only the S of |S|, and the e of {e}
_ORDER_MATTERS = (Op.LE, Op.LT, Op.SUBSET, Op.SUB)


class Mutant(NamedTuple):
    machine: Machine
    change: str


def _parts(machine: Machine) -> Iterator[tuple[str, Term, int, Callable[[Term], Machine]]]:
    """Each with its number of arguments, and how to make a machine with another in its place."""
    problem, algorithm = machine.problem, machine.algorithm

    def changed(algorithm: Algorithm, problem: Problem = problem) -> Machine:
        return replace(machine, problem=problem, algorithm=algorithm)

    def labelling(label: Term) -> Machine:
        predict = label if machine.answers_with_concepts else algorithm.predict
        return changed(replace(algorithm, predict=predict), replace(problem, label=label))

    if fold := algorithm.fold:
        yield (
            "update",
            fold.update,
            3,
            lambda t: changed(replace(algorithm, fold=Fold(fold.start, t))),
        )
        yield (
            "start",
            fold.start,
            0,
            lambda t: changed(replace(algorithm, fold=Fold(t, fold.update))),
        )
    else:
        kind, arity = type(algorithm.answers), 1 if algorithm.read else 2
        yield (
            "answer",
            algorithm.answers.term,
            arity,
            lambda t: changed(replace(algorithm, answers=kind(t))),
        )
    yield "label", problem.label, 2, labelling
    if not machine.answers_with_concepts:
        yield "predict", algorithm.predict, 2, lambda t: changed(replace(algorithm, predict=t))


def mutants_of(machine: Machine) -> Iterator[Mutant]:
    """Those that print alike are given once."""
    for part, body, arity, machine_with in _parts(machine):
        variables = []
        for _ in range(arity):
            variables.append(body.args[0])
            body = body.args[1]
        head = part + f"({', '.join(each.payload for each in variables)})" * bool(arity)
        seen = {show(body)}
        never_learns = variables[:1] if part == "update" else []
        for changed in itertools.chain(never_learns, _variants(body, tuple(variables))):
            if (text := show(changed)) not in seen or len(text) > MAX_LENGTH:
                seen.add(text)
                yield Mutant(machine_with(abstract(variables, changed)), f"{head} = {text}")


def _variants(term: Term, scope: tuple[Term, ...]) -> Iterator[Term]:
    yield from _replacements(term, scope)
    args = term.args
    if term.op is Op.LAMBDA:
        yield from (abstract(args[:1], new) for new in _variants(args[1], (*scope, args[0])))
    elif term.op is Op.NAMED and term.payload in _NOTATION:
        for shown in args[1:]:
            yield from (_replaced(term, shown, new) for new in _variants(shown, scope))
    elif term.op is Op.NOTHING:
        return
    elif term.op is Op.NAMED:
        yield from _variants(args[0], scope)
    else:
        for at, arg in enumerate(args):
            for new in _variants(arg, scope):
                if new in (TRUE, FALSE) and (term.op, min(at, 1)) in _DECIDED_BY_A_CONSTANT:
                    continue  # it is the same as a change to the whole
                yield make(term.op, *args[:at], new, *args[at + 1 :], payload=term.payload)


def _replacements(term: Term, scope: tuple[Term, ...]) -> Iterator[Term]:
    op, args, type_ = term.op, term.args, term.type
    if op is Op.VARIABLE:
        yield from (other for other in scope if other.type == type_)
    elif op is Op.FIELD and isinstance(args[0].type, RecordType):
        fields = (make(Op.FIELD, args[0], payload=name) for name in args[0].type.names)
        yield from (field for field in fields if field.type == type_)
    elif op is Op.CONSTANT and type_ in (INT, REAL):
        yield from (constant(term.payload + step) for step in (1, -1))
    elif op not in (Op.NAMED, Op.LAMBDA):
        yield from (arg for arg in args if arg.type == type_)
    if op in _OTHER:
        yield make(_OTHER[op], *args, payload=term.payload)
    if op in _ORDER_MATTERS:
        yield make(op, *reversed(args), payload=term.payload)
    if type_ is BOOL:
        yield from (TRUE, FALSE) if op is Op.CONSTANT else (TRUE, FALSE, make(Op.NOT, term))
    elif isinstance(type_, MaybeType):
        yield make(Op.NOTHING, empty_set(type_.value))
    elif (
        isinstance(type_, MapType) and is_set(type_) and is_discrete(type_) and op is not Op.LAMBDA
    ):
        yield make(Op.COMPLEMENT, term)
        yield from (empty_set(type_.key), abstract([variable("e", type_.key)], TRUE))


def _replaced(whole: Term, old: Term, new: Term) -> Term:
    @functools.cache
    def walk(term: Term) -> Term:
        if term is old or not term.args:
            return new if term is old else term
        return make(term.op, *map(walk, term.args), payload=term.payload)

    return walk(whole)
