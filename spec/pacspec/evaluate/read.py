"""Concrete values from plain data, such as a fallacy's witness. It reads what `to_json` writes."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

from pacspec.evaluate.universe import Concrete, Universe
from pacspec.lang.types import (
    BOOL,
    INT,
    REAL,
    DistributionType,
    MapType,
    RecordType,
    Shape,
    Sort,
    Type,
    is_discrete,
)


def from_json(universe: Universe, type_: Type, data: Any) -> Concrete:
    """Raises ValueError unless the data is a value of the type: a false witness refutes nothing."""
    listed = isinstance(data, Collection) and not isinstance(data, str | Mapping)
    match type_:
        case Sort(shape=Shape.PLAIN) if type(data) is int and 0 <= data < universe.count(type_):
            return data
        case Sort(shape=shape) if shape is not Shape.PLAIN and listed:
            pair = tuple(sorted(data) if shape is Shape.PAIRS else data)
            if pair in universe.pairs(type_):
                return universe.pairs(type_).index(pair)
        case RecordType(_, names, fields) if isinstance(data, Mapping) and {*data} == {*names}:
            return tuple(
                from_json(universe, field, data[name])
                for name, field in zip(names, fields, strict=True)
            )
        case MapType(key, entry) if listed and entry is BOOL and is_discrete(key):
            return sum(
                {1 << universe.position(key, from_json(universe, key, each)) for each in data}
            )
        case MapType(key, entry) if listed and (
            key is INT or (is_discrete(key) and len(data) == universe.count(key))
        ):
            return tuple(from_json(universe, entry, each) for each in data)
        case DistributionType(outcome) if listed and all(
            isinstance(each, Mapping) and {*each} == {"outcome", "mass"} for each in data
        ):
            law = tuple(
                (
                    from_json(universe, outcome, each["outcome"]),
                    from_json(universe, REAL, each["mass"]),
                )
                for each in data
            )
            masses = [mass for _, mass in law]
            if sum(masses) != 1 or min(masses) < 0:
                raise ValueError("the masses must be at least 0, and sum to 1")
            return law
        case _ if type_ is REAL and type(data) in (int, str, Fraction):
            return Fraction(data)
        case _ if (type_, type(data)) in ((BOOL, bool), (INT, int)):
            return data
    raise ValueError(
        f"{data!r} is not a value of {type_}" + f" ({universe})" * bool(universe.sizes)
    )
