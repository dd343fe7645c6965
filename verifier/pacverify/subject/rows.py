"""A spec's examples as rows: every entry of every set, map and record, in order."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term
from pacspec.core.types import (
    BOOL,
    REAL,
    MapType,
    MaybeType,
    RecordType,
    Shape,
    Sort,
    Type,
    is_set,
)
from pacspec.evaluate.parameters import is_met, values_in
from pacspec.evaluate.spaces import nearest_floats
from pacspec.evaluate.universe import Concrete, Universe, members
from pacspec.learning.machine import Machine

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MANY = 200  # rows, from which it pays to write each distinct one once


def row(universe: Universe, type_: Type, value: Concrete) -> list[Any]:
    match type_:
        case RecordType(fields=fields):
            return [c for pair in zip(fields, value, strict=True) for c in row(universe, *pair)]
        case MapType(_, entry) if entry is BOOL:
            return universe.entries(type_, value)
        case MapType(_, entry) if entry in universe.names:
            return list(map(universe.names[entry].__getitem__, value))
        case MapType(_, entry) if entry is REAL:
            return list(_floats(value))
        case MapType(_, entry):
            return [cell for each in value for cell in row(universe, entry, each)]
        case MaybeType():
            raise NotComputableError("a row has no way to say that a part of it is nothing")
        case Sort() if type_ in universe.names:
            return [universe.names[type_][value]]
    return [float(value) if type_ is REAL else value]


@functools.lru_cache(maxsize=1024)  # the same rows are asked about after each batch
def _floats(value: Concrete) -> tuple[float, ...]:
    return tuple([each.numerator / each.denominator for each in value])


def as_code_has_them(machine: Machine, universe: Universe) -> Mapping[Term, Concrete]:
    """The parameters as floats, so that both meet the same ties, if the assumptions allow."""
    exact = values_in(machine, universe)
    rounded = {each: nearest_floats(value) for each, value in exact.items()}
    return rounded if all(is_met(g, universe, rounded) for g in machine.problem.givens) else exact


def plain(universe: Universe, type_: Type, value: Concrete) -> object:
    """A parameter's value, as code is given it."""
    match type_:
        case RecordType(_, names, fields):
            parts = zip(names, fields, value, strict=True)
            return {name: plain(universe, field, part) for name, field, part in parts}
        case MapType(Sort() as key, entry) if entry is BOOL:
            return {plain(universe, key, at) for at in members(value)}
        case MapType(_, entry):
            return [plain(universe, entry, each) for each in universe.entries(type_, value)]
        case MaybeType(held):
            return plain(universe, held, *value) if value else None
        case Sort(shape=shape) if shape is not Shape.PLAIN:
            return universe.pairs(type_)[value]
    return row(universe, type_, value)[0]


def array(universe: Universe, type_: Type, values: Sequence[Concrete]) -> NDArray[Any]:
    """A new array each time, so that code which writes to its input spoils nothing else."""
    import numpy as np

    if len(values) > _MANY and len(distinct := list(dict.fromkeys(values))) < len(values) // 2:
        places = {value: at for at, value in enumerate(distinct)}
        return array(universe, type_, distinct)[list(map(places.__getitem__, values))]
    if values and isinstance(type_, MapType) and type_.value is REAL:
        return np.array(list(map(_floats, values)))
    if not (isinstance(type_, MapType) and is_set(type_)):
        rows = [row(universe, type_, value) for value in values]
        # NumPy would turn a mixture of text and numbers into text.
        mixed = len({isinstance(cell, str) for cell in rows[0]}) > 1 if rows else False
        return np.array(rows, object if mixed else None)
    columns = len(universe.values(type_.key))
    width = -(-columns // 8)
    octets = np.frombuffer(
        b"".join([value.to_bytes(width, "little") for value in values]), np.uint8
    )
    bits = np.unpackbits(
        octets.reshape(len(values), width), axis=1, count=columns, bitorder="little"
    )
    return bits.view(bool)
