"""Simpler versions of a concrete value, for making counterexamples small."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from pacspec.core.types import (
    BOOL,
    INT,
    REAL,
    MapType,
    MaybeType,
    RecordType,
    Sort,
    Type,
    is_discrete,
)
from pacspec.evaluate.universe import Concrete, members


def simpler(type_: Type, value: Concrete) -> Iterator[Concrete]:
    """Values that are strictly simpler, the boldest first."""
    match type_:
        case MapType(key, entry) if entry is BOOL and is_discrete(key):
            bits = [1 << at for at in members(value)]
            run = len(bits)
            while run:
                yield from (value ^ sum(bits[at : at + run]) for at in range(0, len(bits), run))
                run //= 2
        case MapType(_, entry) if not callable(value):
            yield from _with_one_simpler([entry] * len(value), value)
        case RecordType(fields=fields):
            yield from _with_one_simpler(list(fields), value)
        case MaybeType(held) if value:
            yield ()
            yield from _with_one_simpler([held], value)
        case Sort():
            yield from range(value)
        case _ if type_ is BOOL and value:
            yield False
        case _ if type_ in (INT, REAL):
            plain = [0, 1, -1, 2, -2, int(value), int(Fraction(value, 2))]
            yield from (each for each in dict.fromkeys(plain) if _bulk(each) < _bulk(value))


def _bulk(number: int | Fraction) -> tuple[int, int, bool]:
    return number.denominator, abs(number.numerator), number < 0


def _with_one_simpler(types: list[Type], parts: tuple[Concrete, ...]) -> Iterator[Concrete]:
    for at, (type_, part) in enumerate(zip(types, parts, strict=True)):
        yield from ((*parts[:at], each, *parts[at + 1 :]) for each in simpler(type_, part))


def simplest(
    types: list[Type], values: tuple[Concrete, ...], keeps: Callable[[tuple[Concrete, ...]], bool]
) -> tuple[Concrete, ...]:
    """Simplify the values, one change at a time, for as long as `keeps` stays true."""
    while (found := next(filter(keeps, _with_one_simpler(types, values)), None)) is not None:
        values = found
    return values
