"""Concrete values from plain data, such as a fallacy's witness. It reads what `to_json` writes."""

from __future__ import annotations

import reprlib
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

from pacspec.core.types import (
    BOOL,
    INT,
    REAL,
    DistributionType,
    MapType,
    MaybeType,
    RecordType,
    Shape,
    Sort,
    Type,
    is_discrete,
)
from pacspec.evaluate.universe import Concrete, Universe


def from_json(universe: Universe, type_: Type, data: Any) -> Concrete:
    """Raises ValueError unless the data is a value of the type: a false witness refutes nothing.

    A set may also be written {"all_but": [...]}, and {"some": v} as v.
    """
    listed = isinstance(data, Collection) and not isinstance(data, str | Mapping)
    keys = {*data} if isinstance(data, Mapping) else None
    match type_:
        case Sort(shape=Shape.PLAIN) if type(data) is int and 0 <= data < universe.count(type_):
            return data
        case Sort(shape=shape) if shape is not Shape.PLAIN:
            return _pair(universe, type_, list(data) if listed else data)
        case RecordType(_, names, fields) if keys == {*names}:
            return tuple(
                from_json(universe, field, data[name])
                for name, field in zip(names, fields, strict=True)
            )
        case MapType(key, entry) if entry is BOOL and is_discrete(key):
            if keys == {"all_but"}:
                return (1 << universe.count(key)) - 1 ^ from_json(universe, type_, data["all_but"])
            if listed:
                places = {universe.position(key, from_json(universe, key, each)) for each in data}
                return sum(1 << place for place in places)
        case MapType(key, entry) if listed:
            whole = is_discrete(key) and len(data) == universe.count(key)
            if whole or (key is INT and universe.inhabited(entry)):
                return tuple(from_json(universe, entry, each) for each in data)
        case MaybeType(held):
            bare = data["some"] if keys == {"some"} else data
            return () if data is None else (from_json(universe, held, bare),)
        case DistributionType(outcome) if listed and all(
            isinstance(each, Mapping) and {*each} == {"outcome", "mass"} for each in data
        ):
            outcomes = [from_json(universe, outcome, each["outcome"]) for each in data]
            masses = [from_json(universe, REAL, each["mass"]) for each in data]
            if sum(masses) != 1 or min(masses) < 0:
                raise ValueError("the masses must be at least 0, and sum to 1")
            return tuple(zip(outcomes, masses, strict=True))
        case _ if type_ is REAL and type(data) in (int, str, Fraction):
            return Fraction(data)
        case _ if (type_, type(data)) in ((BOOL, bool), (INT, int)):
            return data
    sizes = f" ({universe})" * bool(universe.sizes)
    raise ValueError(f"{reprlib.repr(data)} is not a value of {type_}{sizes}")


def _pair(universe: Universe, sort: Sort, data: Any) -> int:
    n = universe.sizes[sort.counted]
    if not (isinstance(data, list) and len(data) == 2 and type(data[0]) is type(data[1]) is int):
        raise ValueError(f"{reprlib.repr(data)} is not an edge: write two vertex numbers, [0, 1]")
    u, v = sorted(data) if sort.shape is Shape.PAIRS else data
    if u == v:
        raise ValueError(f"{data} is a self-loop")
    if not (0 <= u < n and 0 <= v < n):
        raise ValueError(f"{data} is outside the {n} vertices, which are numbered from 0")
    if sort.shape is Shape.PAIRS:
        return int(u * (2 * n - u - 1) // 2 + v - u - 1)
    return int(u * (n - 1) + v - (v > u))
