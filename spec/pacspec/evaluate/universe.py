"""Concrete values, once each sort has a size.

An element is its index. A set is an integer with a bit for each member, a map is a tuple in the
order of its keys, and a record is a tuple of its fields. A sequence is a tuple too, an optional
value is () or (value,), and a distribution is a tuple of (outcome, mass) pairs.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from pacspec.core.errors import NotComputableError
from pacspec.core.types import (
    BOOL,
    MapType,
    MaybeType,
    RecordType,
    Shape,
    Sort,
    Type,
    components,
    is_discrete,
)

Concrete: TypeAlias = Any

MAX_VALUES = 1 << 17
_BITS = bytes.maketrans(b"01", b"\0\1")


def elements_at(sort: Sort, size: int) -> int:
    if sort.shape is Shape.PLAIN:
        return size
    return size * (size - 1) // (2 if sort.shape is Shape.PAIRS else 1)


def size_for(sort: Sort, elements: int) -> int:
    """The least size at which the sort has this many elements."""
    return next(size for size in itertools.count() if elements_at(sort, size) >= elements)


def sizes_for(sorts: Iterable[Sort], elements: int) -> dict[str, int]:
    return {sort.counted: size_for(sort, elements) for sort in sorts}


def members(mask: int) -> Iterator[int]:
    """The positions of the set bits, in rising order."""
    return selected(itertools.count(), mask)


def selected(entries: Iterable[Concrete], mask: int) -> Iterator[Concrete]:
    """The entries at the positions of the set bits."""
    if not mask & mask + 1:  # the first so many, as in a sum over every key
        return itertools.islice(entries, mask.bit_length())
    return itertools.compress(entries, f"{mask:b}".encode().translate(_BITS)[::-1])


def to_numbers(value: Concrete) -> list[Concrete]:
    """The entries of a value, however deep its maps and records go."""
    return [n for part in value for n in to_numbers(part)] if isinstance(value, tuple) else [value]


class Universe:
    """A size for each thing that sorts count, such as {"vertices": 4}.

    `names` says how the elements of some sorts are written, for readers and for code under test.
    With `has_floats`, a real that is a float is written as Python writes it.
    """

    most_elements = MAX_VALUES  # of a sort

    def __init__(
        self,
        sizes: Mapping[str, int],
        names: Mapping[Type, Sequence[Any]] | None = None,
        has_floats: bool = False,
    ) -> None:
        self.sizes = dict(sizes)
        self.names = names or {}
        self.has_floats = has_floats
        self._values: dict[Type, Sequence[Concrete]] = {}
        self._positions: dict[Type, dict[Concrete, int]] = {}
        self._pairs: dict[Sort, list[tuple[int, int]]] = {}

    def __str__(self) -> str:
        return ", ".join(f"{counted}: {size}" for counted, size in self.sizes.items())

    def count(self, type_: Type) -> int:
        if not is_discrete(type_):
            raise NotComputableError(f"{type_} has infinitely many values")
        match type_:
            case Sort():
                return elements_at(type_, self.sizes[type_.counted])
            case RecordType(fields=fields):
                return math.prod(map(self.count, fields))
            case MaybeType(value):
                return 1 + self.count(value)
            case MapType(key, value):
                return int(self.count(value) ** len(self.values(key)))
        return 2

    def inhabited(self, type_: Type) -> bool:
        if isinstance(type_, MapType):
            return self.inhabited(type_.value) or not self.inhabited(type_.key)
        if isinstance(type_, Sort):
            return self.count(type_) > 0
        return isinstance(type_, MaybeType) or all(map(self.inhabited, components(type_)))

    def values(self, type_: Type) -> Sequence[Concrete]:
        """Every value of the type, in a fixed order."""
        if type_ not in self._values:
            most = self.most_elements if isinstance(type_, Sort) else MAX_VALUES
            if self.count(type_) > most:
                raise NotComputableError(f"{type_} has more than {most} values ({self})")
            self._values[type_] = self._list(type_)
        return self._values[type_]

    def _list(self, type_: Type) -> Sequence[Concrete]:
        match type_:
            case RecordType(fields=fields):
                return list(itertools.product(*map(self.values, fields)))
            case MaybeType(value):
                return [(), *zip(self.values(value))]
            case MapType(key, value) if value is not BOOL:
                return list(itertools.product(self.values(value), repeat=self.count(key)))
        return (False, True) if type_ is BOOL else range(self.count(type_))

    def position(self, type_: Type, value: Concrete) -> int:
        if isinstance(value, int):
            return value
        if type_ not in self._positions:
            self._positions[type_] = {each: at for at, each in enumerate(self.values(type_))}
        return self._positions[type_][value]

    def tabulate(self, type_: MapType, entries: Iterable[Concrete]) -> Concrete:
        """The set or map with these entries, in the order of its keys."""
        if type_.value is not BOOL:
            return tuple(entries)
        return int("0" + "".join(["1" if entry else "0" for entry in entries])[::-1], 2)

    def entries(self, type_: MapType, table: Concrete) -> list[Concrete]:
        if type_.value is not BOOL:
            return list(table)
        count = len(self.values(type_.key))
        return [bit == "1" for bit in reversed(bin(table | 1 << count)[3:])]

    def pairs(self, sort: Sort) -> list[tuple[int, int]]:
        """The two vertices of each element of a sort of pairs."""
        if sort not in self._pairs:
            choose = itertools.combinations if sort.shape is Shape.PAIRS else itertools.permutations
            self._pairs[sort] = list(choose(range(self.sizes[sort.counted]), 2))
        return self._pairs[sort]


def universes(sorts: Iterable[Sort], most_elements: int, least_elements: int = 0) -> list[Universe]:
    """Every universe whose sorts have that many elements, smallest first."""
    ranges: dict[str, list[int]] = {}
    for sort in sorts:
        sizes = ranges.get(sort.counted, range(most_elements + 2))
        ranges[sort.counted] = [
            size for size in sizes if least_elements <= elements_at(sort, size) <= most_elements
        ]
    choices = sorted(itertools.product(*ranges.values()), key=sum)
    return [Universe(dict(zip(ranges, sizes, strict=True))) for sizes in choices]
