"""A table of texts, whatever it was read from.

Each column is kept as its distinct cells and a number for each row. So whatever must be done to a
cell is done once for each spelling, and a million rows cost little more than reading them.
"""

from __future__ import annotations

import collections
import functools
import itertools
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError

MOST_COLUMNS = 20_000
MOST_CELLS = 20_000_000  # of a file whose blank cells take no room
_CHUNK_CELLS = 2048  # few enough for the rows to be freed before the collector looks at them

Row = list[str]
Chunk = tuple[Sequence[Row], Sequence[int]]  # rows of one width, with the line of each


class Column(NamedTuple):
    values: list[str]  # without padding
    codes: NDArray[np.int32]  # for each row, the position of its cell among them

    def rows_with(self, wanted: Callable[[str], object]) -> NDArray[np.bool_]:
        return np.array([bool(wanted(value)) for value in self.values], bool)[self.codes]

    def only(self, rows: NDArray[np.bool_]) -> Column:
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.values)) > 0
        renumbered = (used.cumsum() - 1).astype(np.int32)
        return Column(list(itertools.compress(self.values, used)), renumbered[codes])


@dataclass(frozen=True)
class Grid:
    file: str
    header: Row | None
    columns: list[Column]
    lines: NDArray[np.int64]  # where each row starts
    notes: list[str] = field(default_factory=list)
    delimiter: str = ","
    is_declared: bool = False  # its source says whether it has a header
    domains: dict[int, int] = field(default_factory=dict)  # how many values a column declares

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.file}, line {self.lines[row]}: {problem}")

    def row(self, at: int) -> Row:
        return [column.values[column.codes[at]] for column in self.columns]

    def only(self, rows: NDArray[np.bool_]) -> Grid:
        columns = [column.only(rows) for column in self.columns]
        return replace(self, columns=columns, lines=self.lines[rows])


def require_few_cells(file: object, count: int) -> None:
    if count > MOST_CELLS:
        raise InputError(f"{file} has more than the limit of {MOST_CELLS:,} cells.")


def rows_in_a_chunk(width: int) -> int:
    return max(64, _CHUNK_CELLS // max(1, width))


def grid_of(file: object, header: Row | None, width: int, chunks: Iterable[Chunk]) -> Grid:
    if width > MOST_COLUMNS:
        raise InputError(f"{file} has {width:,} columns, and the limit is {MOST_COLUMNS:,}.")
    spellings = [
        collections.defaultdict[str, int](itertools.count().__next__) for _ in range(width)
    ]
    codes: list[list[NDArray[np.int32]]] = [[] for _ in range(width)]
    lines = []
    for rows, numbers in chunks:
        is_range = isinstance(numbers, range)
        lines.append(np.arange(numbers[0], numbers[-1] + 1) if is_range else np.array(numbers))
        for known, parts, cells in zip(spellings, codes, zip(*rows, strict=True), strict=True):
            parts.append(np.fromiter(map(known.__getitem__, cells), np.int32, len(rows)))
    if not (lines and width):
        raise InputError(f"{file} has no rows of data.")
    columns = []
    for known, parts in zip(spellings, codes, strict=True):
        values, positions = numbered(map(str.strip, known))
        columns.append(Column(values, positions[np.concatenate(parts)]))
        parts.clear()
    return Grid(str(file), header, columns, np.concatenate(lines))


def declared_grid(
    file: object, header: Row | None, width: int, rows: Iterable[tuple[Row, int]]
) -> Grid:
    """Of rows that need no guesswork, each with its line."""
    each = iter(rows)
    parts = iter(lambda: list(itertools.islice(each, rows_in_a_chunk(width))), [])
    chunks = (([row for row, _ in part], [line for _, line in part]) for part in parts)
    return replace(grid_of(file, header, width, chunks), is_declared=True)


def numbered(texts: Iterable[str]) -> Column:
    """An accent may be stored with its letter or after it. That is one text, as first spelled."""
    spelled = list(texts)
    keys = list(map(functools.partial(unicodedata.normalize, "NFC"), spelled))
    known = collections.defaultdict[str, int](itertools.count().__next__)
    codes = np.fromiter(map(known.__getitem__, keys), np.int32)
    first = dict(zip(reversed(keys), reversed(spelled), strict=True))
    return Column(list(map(first.__getitem__, known)), codes)
