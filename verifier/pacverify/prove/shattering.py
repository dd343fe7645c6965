"""Search for points that a class labels in every way."""

from __future__ import annotations

import contextlib
import itertools

from pacspec.core import terms
from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, apply, conjoin, constant, make, variable
from pacspec.core.types import BOOL, INT, REAL, MaybeType, RecordType, Type, components
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.lang.value import term_of, wrap
from pacspec.learning.dimension import Shattered
from pacverify.kernel.solver import Budget, OutOfTimeError, Solver
from pacverify.prove.search import Place, Search, Witness, tidied

_MOST_TIDIED = 4  # points


def largest_shattered(predict: Term, most: int) -> Shattered:
    """Of up to so many points. It has been replayed in the evaluator."""
    hypothesis, example = predict.args[0].type, predict.args[1].args[0].type
    for each in filter(lambda each: not _is_plain(each), (hypothesis, example)):
        raise SpecError(
            f"there is no search for a shattered set over {each}.",
            "Write the class with Real, Int, Bool, Record and Maybe alone.",
        )
    points: list[Term] = []
    ways: dict[tuple[bool, ...], Term] = {(): variable("h", hypothesis)}
    best = points, ways, Witness(Universe({}), {ways[()]: _least(hypothesis)}), terms.TRUE
    with Solver(Budget()) as solver, contextlib.suppress(OutOfTimeError):
        for k in range(1, most + 1):
            points = [variable("x", example) for _ in range(k)]
            labellings = itertools.product((False, True), repeat=k)
            ways = {labels: variable("h", hypothesis) for labels in labellings}
            formula = conjoin(
                apply(predict, h, x) if y else make(Op.NOT, apply(predict, h, x))
                for labels, h in ways.items()
                for x, y in zip(points, labels, strict=True)
            )
            solver.begin()
            where = [Place(Universe({}), 0, {})]
            if not (witness := Search(solver).find([*points, *ways.values()], formula, where)):
                break
            best = points, ways, witness, formula
    points, ways, witness, formula = best
    values = (tidied(witness, formula) if len(points) <= _MOST_TIDIED else witness).values
    return Shattered(
        [wrap(_written(example, values[x])) for x in points],
        {labels: wrap(_written(hypothesis, values[h])) for labels, h in ways.items()},
    )


def _is_plain(type_: Type) -> bool:
    if isinstance(type_, RecordType | MaybeType):
        return all(map(_is_plain, components(type_)))
    return type_ in (BOOL, INT, REAL)


def _least(type_: Type) -> Concrete:
    if isinstance(type_, RecordType):
        return tuple(map(_least, type_.fields))
    return () if isinstance(type_, MaybeType) else 0


def _written(type_: Type, value: Concrete) -> Term:
    match type_:
        case RecordType(name, names, fields):
            return make(Op.RECORD, *map(_written, fields, value), payload=(name, names))
        case MaybeType(held) if value:
            return make(Op.SOME, _written(held, *value))
        case MaybeType(held):
            return make(Op.NOTHING, terms.empty_set(held))
    if type_ is BOOL:
        return terms.TRUE if value else terms.FALSE
    return term_of(wrap(constant(value)), type_)
