"""A spec's examples as rows: every entry of every set, map and record, in order."""

from __future__ import annotations

import itertools
import string
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from pacspec.core.ops import Op
from pacspec.core.terms import subterms
from pacspec.core.types import BOOL, REAL, MapType, RecordType, Shape, Sort, Type, is_set, leaves
from pacspec.evaluate.spaces import HAIR
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.learning.machine import Machine

if TYPE_CHECKING:
    from numpy.typing import NDArray

_ROUNDED = (Op.MUL, Op.DIV, Op.POW, Op.EXP, Op.LN)


class Spelling(StrEnum):
    """How categories and measurements are written. Right code does the same under each."""

    PLAIN = "plain"  # letters, and well separated numbers
    DIGITS = "digits"  # "0", "1", …
    NUMBERS = "numbers"  # 0, 1, …
    WIDE = "wide"  # categories within each other, and measurements that are far apart
    CLOSE = "close"  # measurements that are nearly equal


def _cell_sorts(machine: Machine) -> list[Sort]:
    cells = leaves(machine.example)
    return [sort for sort in machine.sorts if sort in cells and sort.shape is Shape.PLAIN]


def other_spellings(machine: Machine) -> list[Spelling]:
    sorts, used = _cell_sorts(machine), subterms(machine.label, machine.update)
    # A product of nearly equal reals is rounded, so right code could differ from the spec.
    reals = REAL in leaves(machine.example) and not any(t.op in _ROUNDED for t in used)
    found = [Spelling.DIGITS, Spelling.NUMBERS] * any(not sort.ordered for sort in sorts)
    found += [Spelling.WIDE] * (reals or bool(sorts))
    return found + [Spelling.CLOSE] * (reals or any(sort.ordered for sort in sorts))


def spelled(machine: Machine, sizes: Mapping[str, int], spelling: Spelling) -> Universe:
    def names(sort: Sort) -> Sequence[Any]:
        count = range(sizes[sort.counted])
        if spelling is Spelling.WIDE:
            return [
                n + 30.0 ** min(n, 10) * (n > 2) if sort.ordered else "a" * (n + 1) for n in count
            ]
        if sort.ordered:
            return [float(1 + n * HAIR) if spelling is Spelling.CLOSE else n - 1.0 for n in count]
        if spelling in (Spelling.DIGITS, Spelling.NUMBERS):
            return count if spelling is Spelling.NUMBERS else [str(n) for n in count]
        words = (
            w
            for n in itertools.count(1)
            for w in itertools.product(string.ascii_lowercase, repeat=n)
        )
        return ["".join(word) for word in itertools.islice(words, len(count))]

    return Universe(sizes, {sort: names(sort) for sort in _cell_sorts(machine)})


def row(universe: Universe, type_: Type, value: Concrete) -> list[Any]:
    match type_:
        case RecordType(fields=fields):
            return [c for pair in zip(fields, value, strict=True) for c in row(universe, *pair)]
        case MapType(_, entry) if entry is BOOL:
            return universe.entries(type_, value)
        case MapType(_, entry) if entry in universe.names:
            return list(map(universe.names[entry].__getitem__, value))
        case MapType(_, entry):
            return [cell for each in value for cell in row(universe, entry, each)]
        case Sort() if type_ in universe.names:
            return [universe.names[type_][value]]
    return [float(value) if type_ is REAL else value]


def array(universe: Universe, type_: Type, values: Sequence[Concrete]) -> NDArray[Any]:
    """A new array each time, so that code which writes to its input spoils nothing else."""
    import numpy as np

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
