"""A spec's examples as rows: every entry of every set, map and record, in order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacspec.evaluate.universe import Concrete, Universe
from pacspec.lang.types import BOOL, REAL, MapType, RecordType, Type, is_set


def row(universe: Universe, type_: Type, value: Concrete) -> list[Any]:
    match type_:
        case RecordType(fields=fields):
            return [c for pair in zip(fields, value, strict=True) for c in row(universe, *pair)]
        case MapType(_, entry):
            entries = universe.entries(type_, value)
            return (
                entries if entry is BOOL else [c for e in entries for c in row(universe, entry, e)]
            )
    return [float(value) if type_ is REAL else value]


def array(universe: Universe, type_: Type, values: Sequence[Concrete]) -> NDArray[Any]:
    """A new array each time, so that code which writes to its input spoils nothing else."""
    if not (isinstance(type_, MapType) and is_set(type_)):
        return np.array([row(universe, type_, value) for value in values])
    columns = len(universe.values(type_.key))
    width = -(-columns // 8)
    octets = np.frombuffer(
        b"".join([value.to_bytes(width, "little") for value in values]), np.uint8
    )
    bits = np.unpackbits(
        octets.reshape(len(values), width), axis=1, count=columns, bitorder="little"
    )
    return bits.view(bool)
