"""Rows with commas, semicolons, tabs or spaces between their cells.

Each column is kept as its distinct cells and a number for each row. So whatever must be done to a
cell is done once for each spelling, and a million rows cost little more than reading them.
"""

from __future__ import annotations

import collections
import csv
import functools
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacverify.data.text import opened
from pacverify.errors import InputError
from pacverify.support.files import FileName

MOST_COLUMNS = 20_000
DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " "}  # the surest sign first
_LOOKED_AT = 200  # lines, to find the delimiter and the start of the table
_CHUNK_CELLS = 2048  # few enough for the rows to be freed before the collector looks at them

_PADDING = re.compile("[,;] | [,;]|\t")  # spaces that stand beside another delimiter

Row = list[str]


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
    delimiter: str
    header: Row | None
    columns: list[Column]
    lines: NDArray[np.int64]  # where each row starts
    notes: list[str]

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.file}, line {self.lines[row]}: {problem}")

    def row(self, at: int) -> Row:
        return [column.values[column.codes[at]] for column in self.columns]

    def only(self, rows: NDArray[np.bool_]) -> Grid:
        columns = [column.only(rows) for column in self.columns]
        return Grid(self.file, self.delimiter, self.header, columns, self.lines[rows], self.notes)


@dataclass(frozen=True)
class Layout:
    """What a reader knows of its files beforehand."""

    has_header: bool
    delimiter: str | None = None
    is_header: Callable[[Row], bool] | None = None  # if it can tell by the names
    filled: Callable[[Row, Row | None, int], Row] = lambda row, header, width: row  # a short row


def _reader(lines: Iterable[str], delimiter: str) -> Any:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _usual_width(rows: Sequence[Row], layout: Layout) -> tuple[int, float]:
    """The commonest number of cells, and the share of the rows that have it."""
    rows = [row for row in rows if any(map(str.strip, row))]
    widest = max(map(len, rows), default=0)
    widths = collections.Counter(len(layout.filled(row, None, widest)) for row in rows)
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    return width, widths[width] / max(1, widths.total())


def _delimiter_of(lines: Sequence[str], layout: Layout) -> str:
    """The one that finds the header, and then the one that makes the rows most alike."""

    def merit(delimiter: str) -> tuple[bool, float]:
        rows = list(_reader(lines, delimiter))
        finds_header = bool(
            layout.has_header and layout.is_header and any(map(layout.is_header, rows))
        )
        width, share = _usual_width(rows, layout)
        if delimiter == " ":
            padded = sum(1 for line in lines if _PADDING.search(line))
            share /= 100 if 2 * padded >= sum(map(bool, rows)) else 1
        return finds_header, share * (width > 1)

    return max(DELIMITERS.values(), key=merit)


def _uncomment(lines: list[str], layout: Layout) -> None:
    """NumPy writes its header as a comment. With no header, a leading comment is only that."""
    for at, line in enumerate(itertools.takewhile(lambda each: each.startswith("# "), lines)):
        lines[at] = line[2:] if layout.has_header else "\n"


def _start(rows: Sequence[Row], layout: Layout, delimiter: str) -> int | None:
    """The position of the header, or else of the first row of data. Above it is a title."""
    if layout.has_header and layout.is_header:
        return next((at for at, row in enumerate(rows) if layout.is_header(row)), None)
    width, _ = _usual_width(rows, layout)
    for at, row in enumerate(rows):
        cells = [cell for cell in row if cell.strip()]
        if delimiter == " " and len(cells) > width:  # a sentence
            continue
        if (
            len(layout.filled(row, None, width)) >= width
            and len(cells) > (len(row) > 1)
            and len(row) > 1
        ):
            return at
    return None


def read_grid(file: FileName, layout: Layout) -> Grid:
    reader = None
    try:
        with opened(file) as text:
            first = list(itertools.islice(text, _LOOKED_AT))
            if not any(map(str.strip, first)):
                raise InputError(f"{file} is empty.")
            _uncomment(first, layout)
            delimiter = layout.delimiter or _delimiter_of(first, layout)
            rows = list(_reader(first, delimiter))
            if (start := _start(rows, layout, delimiter)) is None:
                raise NoTableError(f"{file} has no table: no row has two cells.")
            reader = _reader(itertools.chain(first, text), delimiter)
            titles = [row for row in itertools.islice(reader, start) if any(map(str.strip, row))]
            notes = [f"skipped a title: {delimiter.join(filter(None, row))}" for row in titles]
            header = [cell.strip() for cell in next(reader)] if layout.has_header else None
            width = (
                len(header)
                if header
                else max(len(rows[start]), _usual_width(rows[start:], layout)[0])
            )
            if width > MOST_COLUMNS:
                raise InputError(
                    f"{file} has {width:,} columns, and the limit is {MOST_COLUMNS:,}."
                )
            columns, lines = _columns(_chunks(file, reader, header, width, layout), width)
    except csv.Error as error:
        where = f", line {reader.line_num}" if reader else ""
        raise InputError(f"{file}{where}: {error}. Is a quotation mark left open?") from None
    grid = Grid(str(file), delimiter, header, columns, lines, notes)
    if all("" in column.values for column in columns):  # rows of nothing but delimiters
        grid = grid.only(np.any([column.rows_with(bool) for column in columns], axis=0))
    if not len(grid.lines):
        raise InputError(f"{file} has no rows of data.")
    return grid


class NoTableError(InputError):
    """No header, or no first row, was found."""


def _chunks(
    file: FileName, reader: Any, header: Row | None, width: int, layout: Layout
) -> Iterator[tuple[list[Row], Sequence[int]]]:
    """Rows that all have the same width, with the line of each."""
    before = reader.line_num
    while rows := list(itertools.islice(reader, max(64, _CHUNK_CELLS // width))):
        lines: Sequence[int] = range(before + 1, before + 1 + len(rows))
        if reader.line_num - before != len(rows):  # a quoted cell holds a line break
            heights = (1 + sum(cell.count("\n") for cell in row) for row in rows[:-1])
            lines = list(itertools.accumulate(heights, initial=before + 1))
        before = reader.line_num
        if {*map(len, rows)} != {width}:
            kept = [
                (row, line)
                for row, line in zip(rows, lines, strict=True)
                if any(map(str.strip, row))
            ]
            rows, lines = (
                [layout.filled(row, header, width) for row, _ in kept],
                [n for _, n in kept],
            )
            for row, line in zip(rows, lines, strict=True):
                if len(row) < width or any(map(str.strip, row[width:])):
                    raise InputError(
                        f"{file}, line {line}: this row has {len(row)} cells, and the table has "
                        f"{width} columns. If the wrong delimiter was guessed, give --delimiter."
                    )
                del row[width:]
        if rows:
            yield rows, lines


def _columns(
    chunks: Iterable[tuple[list[Row], Sequence[int]]], width: int
) -> tuple[list[Column], NDArray[np.int64]]:
    spellings = [
        collections.defaultdict[str, int](itertools.count().__next__) for _ in range(width)
    ]
    codes: list[list[NDArray[np.int32]]] = [[np.zeros(0, np.int32)] for _ in range(width)]
    lines = [np.zeros(0, np.int64)]
    for rows, numbers in chunks:
        lines.append(
            np.arange(numbers[0], numbers[-1] + 1)
            if isinstance(numbers, range)
            else np.array(numbers)
        )
        for known, parts, cells in zip(spellings, codes, zip(*rows, strict=True), strict=True):
            parts.append(np.fromiter(map(known.__getitem__, cells), np.int32, len(rows)))
    columns = []
    for known, parts in zip(spellings, codes, strict=True):
        values, positions = numbered(map(str.strip, known))
        columns.append(Column(values, positions[np.concatenate(parts)]))
        parts.clear()
    return columns, np.concatenate(lines)


def numbered(texts: Iterable[str]) -> Column:
    """An accent may be stored with its letter or after it. That is one text, as first spelled."""
    spelled = list(texts)
    keys = list(map(functools.partial(unicodedata.normalize, "NFC"), spelled))
    known = collections.defaultdict[str, int](itertools.count().__next__)
    codes = np.fromiter(map(known.__getitem__, keys), np.int32)
    first = dict(zip(reversed(keys), reversed(spelled), strict=True))
    return Column(list(map(first.__getitem__, known)), codes)
