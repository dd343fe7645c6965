"""A memory as one row of bits or of numbers, for the methods that merge examples in bulk."""

from __future__ import annotations

from collections.abc import Iterator

from pacspec.core.types import BOOL, MapType, RecordType, Type, is_set
from pacspec.evaluate.universe import Concrete, Universe


def _parts(universe: Universe, type_: Type) -> list[Type]:
    """The types inside a tuple. A set is one integer, and so has none."""
    if isinstance(type_, MapType) and not is_set(type_):
        return [type_.value] * universe.count(type_.key)
    return list(type_.fields) if isinstance(type_, RecordType) else []


def _is_tuple(type_: Type) -> bool:
    return isinstance(type_, RecordType | MapType) and not is_set(type_)


def width(universe: Universe, type_: Type) -> int:
    if _is_tuple(type_):
        return sum(width(universe, part) for part in _parts(universe, type_))
    return universe.count(type_.key) if isinstance(type_, MapType) else 1


def to_bits(universe: Universe, type_: Type, value: Concrete) -> int:
    if not _is_tuple(type_):
        return int(value)
    bits = 0
    for part, inner in zip(_parts(universe, type_)[::-1], value[::-1], strict=True):
        bits = bits << width(universe, part) | to_bits(universe, part, inner)
    return bits


def from_bits(universe: Universe, type_: Type, bits: int) -> Concrete:
    if not _is_tuple(type_):
        return bits & 1 == 1 if type_ is BOOL else bits % (1 << width(universe, type_))
    values = []
    for part in _parts(universe, type_):
        values.append(from_bits(universe, part, bits))
        bits >>= width(universe, part)
    return tuple(values)


def from_numbers(like: Concrete, numbers: Iterator[Concrete]) -> Concrete:
    if not isinstance(like, tuple):
        return next(numbers)
    return tuple([from_numbers(part, numbers) for part in like])
