"""Concrete values for readers: as text, and as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pacspec.core.types import (
    BOOL,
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
from pacspec.evaluate.universe import Concrete, Universe, members

MAX_LISTED = 12
_MOST_DIGITS = 100


def to_json(universe: Universe, type_: Type, value: Concrete) -> Any:
    """Sets are lists of members, pairs are [u, v], and reals are exact strings such as "1/3"."""
    match type_:
        case Sort(shape=shape) if shape is not Shape.PLAIN:
            return list(universe.pairs(type_)[value])
        case RecordType(_, names, fields):
            return {
                name: to_json(universe, field, part)
                for name, field, part in zip(names, fields, value, strict=True)
            }
        case MapType(key, entry) if entry is BOOL and is_discrete(key):
            return [to_json(universe, key, universe.values(key)[at]) for at in members(value)]
        case MapType(_, entry):
            return "a function" if callable(value) else [to_json(universe, entry, v) for v in value]
        case MaybeType(held):
            return {"some": to_json(universe, held, *value)} if value else None
        case DistributionType(outcome):
            return [{"outcome": to_json(universe, outcome, w), "mass": str(p)} for w, p in value]
    # JSON readers refuse very long integers.
    return str(value) if type_ is REAL or abs(value) >= 10**_MOST_DIGITS else value


def sizes_json(universe: Universe, sorts: Iterable[Sort]) -> dict[str, int]:
    directed = any(sort.shape is Shape.ORDERED_PAIRS for sort in sorts)
    return {**universe.sizes, **({"directed": True} if directed else {})}


def to_text(universe: Universe, type_: Type, value: Concrete) -> str:
    match type_:
        case Sort(shape=shape) if shape is not Shape.PLAIN:
            u, v = universe.pairs(type_)[value]
            return f"{u}-{v}" if shape is Shape.PAIRS else f"{u}→{v}"
        case Sort() if type_ in universe.names:
            return repr(universe.names[type_][value])
        case RecordType(_, names, fields):
            parts = zip(names, fields, value, strict=True)
            return "(" + ", ".join(f"{n}={to_text(universe, f, v)}" for n, f, v in parts) + ")"
        case MapType(key, entry) if entry is BOOL and is_discrete(key):
            return _set_text(universe, key, value)
        case MapType(_, entry):
            if callable(value):
                return "a function"
            return f"[{listed([to_text(universe, entry, each) for each in value])}]"
        case MaybeType(held):
            return f"some({to_text(universe, held, *value)})" if value else "nothing"
        case DistributionType(outcome):
            return "{" + listed([f"{to_text(universe, outcome, w)}: {p}" for w, p in value]) + "}"
    is_float = universe.has_floats and type_ is REAL and abs(value) < 10**300
    text = repr(float(value)) if is_float and float(value) == value else str(value).lower()
    return text if len(text) <= _MOST_DIGITS else f"{text[:20]}… ({len(text)} digits)"


def _set_text(universe: Universe, key: Type, mask: int) -> str:
    keys = universe.values(key)
    absent = (1 << len(keys)) - 1 ^ mask
    if mask.bit_count() > max(MAX_LISTED // 2, 2 * absent.bit_count()):
        return f"{{all {len(keys)}}}" + (
            f" less {_set_text(universe, key, absent)}" if absent else ""
        )
    return "{" + listed([to_text(universe, key, keys[at]) for at in members(mask)]) + "}"


def listed(items: list[str]) -> str:
    more = [f"and {len(items) - MAX_LISTED} more"] if len(items) > MAX_LISTED else []
    return ", ".join(items[:MAX_LISTED] + more)
