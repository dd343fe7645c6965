"""A spec's examples as rows: every entry of every set, map and record, in order."""

from __future__ import annotations

import itertools
import string
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, subterms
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
    leaves,
)
from pacspec.evaluate.spaces import HAIR
from pacspec.evaluate.universe import Concrete, Universe, members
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
    cells = leaves(machine.problem.example)
    return [sort for sort in machine.sorts if sort in cells and sort.shape is Shape.PLAIN]


def _computed(machine: Machine) -> list[Term]:
    """What code works out for itself."""
    algorithm = machine.algorithm
    return [algorithm.predict, algorithm.fold.update if algorithm.fold else algorithm.answers.term]


def other_spellings(machine: Machine) -> list[Spelling]:
    sorts, used = _cell_sorts(machine), subterms(*_computed(machine))
    # A product of nearly equal reals is rounded, so right code could differ from the spec.
    reals = REAL in leaves(machine.problem.example) and not any(t.op in _ROUNDED for t in used)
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
        case MaybeType():
            raise NotComputableError("a row has no way to say that a part of it is nothing")
        case Sort() if type_ in universe.names:
            return [universe.names[type_][value]]
    return [float(value) if type_ is REAL else value]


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
