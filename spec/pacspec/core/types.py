"""The types of terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias


class Basic(Enum):
    BOOL = "Bool"
    INT = "Int"
    REAL = "Real"

    __hash__ = object.__hash__  # types are hashed very often, and Enum's own hash is slow

    def __str__(self) -> str:
        return str(self._value_)


BOOL, INT, REAL = Basic.BOOL, Basic.INT, Basic.REAL


class Shape(Enum):
    """What a sort's elements look like at a concrete size. Proofs never depend on it."""

    PLAIN = "plain"
    PAIRS = "pairs"
    ORDERED_PAIRS = "ordered pairs"


@dataclass(frozen=True)
class Sort:
    """A collection of any size, the empty one included."""

    name: str
    counted: str  # what the size counts: "vertices", "variables"
    shape: Shape
    finite: bool
    serial: int  # two sorts that share a name are still two sorts
    ordered: bool = False

    def __hash__(self) -> int:
        return self.serial

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class MapType:
    """A total function. A set is a map to Bool, and a sequence is a map from Int."""

    key: Type
    value: Type

    def __str__(self) -> str:
        return f"Set[{self.key}]" if self.value is BOOL else f"Map[{self.key}, {self.value}]"


@dataclass(frozen=True)
class RecordType:
    name: str
    names: tuple[str, ...]
    fields: tuple[Type, ...]

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class MaybeType:
    """A value, or nothing. It has one more value than its type does, so it is never empty."""

    value: Type

    def __str__(self) -> str:
        return f"Maybe[{self.value}]"


@dataclass(frozen=True)
class DistributionType:
    outcome: Type

    def __str__(self) -> str:
        return f"Distribution[{self.outcome}]"


Type: TypeAlias = Basic | Sort | MapType | RecordType | MaybeType | DistributionType


def components(type_: Type) -> tuple[Type, ...]:
    match type_:
        case MapType(key, value):
            return key, value
        case RecordType(fields=fields):
            return fields
        case MaybeType(inner) | DistributionType(inner):
            return (inner,)
    return ()


def sorts_in(type_: Type) -> Iterator[Sort]:
    if isinstance(type_, Sort):
        yield type_
    for component in components(type_):
        yield from sorts_in(component)


def is_set(type_: Type) -> bool:
    return isinstance(type_, MapType) and type_.value is BOOL


def may_be_empty(type_: Type) -> bool:
    """Whether the type has no values at all when some sort has none."""
    if isinstance(type_, MapType):
        return may_be_empty(type_.value)
    if isinstance(type_, MaybeType):
        return False
    return isinstance(type_, Sort) or any(map(may_be_empty, components(type_)))


def is_discrete(type_: Type) -> bool:
    """Whether the type has finitely many values once each sort is given a size."""
    if type_ in (INT, REAL) or isinstance(type_, DistributionType):
        return False
    return all(map(is_discrete, components(type_)))


def is_comparable(type_: Type) -> bool:
    """Whether two concrete values of the type can be told apart in a finite time."""
    if isinstance(type_, MapType):
        return is_discrete(type_.key) and is_comparable(type_.value)
    return not isinstance(type_, DistributionType) and all(map(is_comparable, components(type_)))


def is_finite(type_: Type) -> bool:
    return is_discrete(type_) and all(sort.finite for sort in sorts_in(type_))


def retype(type_: Type, sorts: Mapping[Sort, Type]) -> Type:
    match type_:
        case Sort():
            return sorts.get(type_, type_)
        case MapType(key, value):
            return MapType(retype(key, sorts), retype(value, sorts))
        case RecordType(name, names, fields):
            return RecordType(name, names, tuple(retype(field, sorts) for field in fields))
        case MaybeType(value):
            return MaybeType(retype(value, sorts))
        case DistributionType(outcome):
            return DistributionType(retype(outcome, sorts))
    return type_


def match_sorts(pattern: Type, actual: Type, sorts: dict[Sort, Type]) -> None:
    """Extend `sorts` towards making `pattern` into `actual`. The caller checks that it did."""
    if isinstance(pattern, Sort):
        sorts.setdefault(pattern, actual)
    elif type(pattern) is type(actual):
        for inner, given in zip(components(pattern), components(actual), strict=False):
            match_sorts(inner, given, sorts)


def leaves(type_: Type) -> set[Type]:
    """The types of the entries in a value, however deep its maps and records go."""
    if isinstance(type_, MapType):
        return leaves(type_.value) if is_discrete(type_.key) else {type_}
    return set().union(*map(leaves, type_.fields)) if isinstance(type_, RecordType) else {type_}
