"""Search for points that a class labels in every way."""

from __future__ import annotations

import contextlib
import functools
import itertools
import operator

from pacspec.core import terms
from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, apply, conjoin, constant, make, variable
from pacspec.core.types import BOOL, INT, REAL, MaybeType, RecordType, Type, components
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.simplify import simplest
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.lang.scalars import Real
from pacspec.lang.value import term_of, wrap
from pacspec.learning.dimension import Shattered
from pacverify.kernel.solver import Budget, OutOfTimeError, Solver
from pacverify.prove.search import Place, Search

Labels = tuple[bool, ...]

_BUDGET = Budget(work=10 * Budget.work, seconds=8)  # for one number of points
_TIDYING_SECONDS = 2  # small whole numbers only read better


def largest_shattered(predict: Term, most: int) -> Shattered:
    """Of up to so many points. It has been replayed in the evaluator."""
    hypothesis, example = predict.args[0].type, predict.args[1].args[0].type
    for each in filter(lambda each: not _is_plain(each), (hypothesis, example)):
        raise SpecError(
            f"there is no search for a shattered set over {each}.",
            "Write the class with Real, Int, Bool, Record and Maybe alone.",
        )
    points: list[Concrete] = []
    ways: dict[Labels, Concrete] = {(): _least(hypothesis)}
    with Solver(_BUDGET) as solver, contextlib.suppress(OutOfTimeError):
        while len(points) < most and (more := _shattered(solver, predict, len(points) + 1)):
            points, ways = more
        solver.budget = Budget(seconds=_TIDYING_SECONDS)
        points, ways = _shattered(solver, predict, len(points), True) or (points, ways)
    says = Evaluator(Universe({})).function(predict, 2)

    def plainest(labels: Labels) -> Term:
        def fits(h: tuple[Concrete, ...]) -> bool:
            with contextlib.suppress(UndefinedError):
                return tuple(says(*h, x) for x in points) == labels
            return False

        return _written(hypothesis, *simplest([hypothesis], (ways[labels],), fits))

    written = [wrap(_written(example, x)) for x in points]
    return Shattered(written, {labels: wrap(plainest(labels)) for labels in ways})


def _shattered(
    solver: Solver, predict: Term, k: int, on_a_grid: bool = False
) -> tuple[list[Concrete], dict[Labels, Concrete]] | None:
    hypothesis, example = predict.args[0].type, predict.args[1].args[0].type
    points = [variable("x", example) for _ in range(k)]
    ways = {ys: variable("h", hypothesis) for ys in itertools.product((False, True), repeat=k)}
    parts = [
        apply(predict, h, x) if y else make(Op.NOT, apply(predict, h, x))
        for labels, h in ways.items()
        for x, y in zip(points, labels, strict=True)
    ]
    # Any points can be put in order, which spares the solver the other orders.
    firsts = [number for x in points for number in _numbers(x)[:1]]
    parts += (term_of(a <= b) for a, b in itertools.pairwise(firsts))
    for number in (number for x in points for number in _numbers(x) if on_a_grid):
        parts.append(term_of(functools.reduce(operator.or_, (number == n for n in range(2 * k)))))
    solver.begin()
    where = [Place(Universe({}), 0, {})]
    if not (found := Search(solver).find([*points, *ways.values()], conjoin(parts), where)):
        return None
    return [found.values[x] for x in points], {ys: found.values[h] for ys, h in ways.items()}


def _numbers(value: Term) -> list[Real]:
    if isinstance(value.type, RecordType):
        return [
            n for name in value.type.names for n in _numbers(make(Op.FIELD, value, payload=name))
        ]
    return [wrap(value)] if value.type in (INT, REAL) else []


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
