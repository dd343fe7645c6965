"""Try values in a tiny universe directly, which is quicker than asking the solver for some."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term
from pacspec.core.types import INT, MapType, RecordType, Type, components, is_discrete
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.spaces import Scale, space_of
from pacspec.evaluate.universe import Concrete, Universe

_TRIES = 48


class Guessed(NamedTuple):
    values: dict[Term, Concrete] | None  # that make the formula true
    is_settled: bool  # if there are none: whether every assignment was tried


def guessed(
    evaluator: Evaluator,
    variables: Sequence[Term],
    formula: Term,
    length: int,
    fixed: Mapping[Term, Concrete],
) -> Guessed:
    """Each sequence has `length` entries."""
    open_ = [each for each in variables if each not in fixed]
    with contextlib.suppress(NotComputableError, UndefinedError):
        every = _all_tuples(evaluator.universe, [each.type for each in open_], length)
        for chosen in _random(evaluator.universe, open_, length) if every is None else every:
            values = {**fixed, **dict(zip(open_, chosen, strict=True))}
            if evaluator.value(formula, values):
                return Guessed(values, True)
        return Guessed(None, every is not None)
    return Guessed(None, False)


def _all_values(universe: Universe, type_: Type, length: int) -> Sequence[Concrete] | None:
    """None if there are many."""
    if is_discrete(type_):
        return universe.values(type_) if universe.count(type_) <= _TRIES else None
    match type_:
        case RecordType(fields=fields):
            return _all_tuples(universe, fields, length)
        case MapType(key, entry) if is_discrete(key) or (key is INT and length):
            count = length if key is INT else universe.count(key)
            return _all_tuples(universe, [entry] * count, length)
    return None


def _all_tuples(universe: Universe, types: Sequence[Type], length: int) -> list[Concrete] | None:
    each = [_all_values(universe, type_, length) for type_ in types]
    listed = [values for values in each if values is not None]
    if len(listed) < len(each) or math.prod(map(len, listed)) > _TRIES:
        return None
    return list(itertools.product(*listed))


def _random(
    universe: Universe, variables: Sequence[Term], length: int
) -> Iterator[Sequence[Concrete]]:
    def maker(type_: Type) -> Callable[[], Concrete]:
        is_sequence = isinstance(type_, MapType) and type_.key is INT
        entry = components(type_)[1] if is_sequence else type_
        if not universe.inhabited(entry):
            raise NotComputableError(f"there is no {entry}")
        space = space_of(universe, entry, Scale(reach=1))
        if is_sequence:
            return lambda: tuple(space.random(rng, None) for _ in range(length))
        return lambda: space.random(rng, None)

    rng = Random(0)
    makers = [maker(each.type) for each in variables]
    return ([make() for make in makers] for _ in range(_TRIES))
