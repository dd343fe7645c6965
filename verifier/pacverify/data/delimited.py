"""Rows with commas, semicolons, tabs or spaces between their cells."""

from __future__ import annotations

import collections
import csv
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pacverify.data import cells
from pacverify.data.grid import Chunk, Grid, Row, grid_of, rows_in_a_chunk
from pacverify.errors import InputError
from pacverify.support.files import FileName

DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " "}  # the surest sign first
_LOOKED_AT = 200  # lines, to find the delimiter and the start of the table
_PADDING = re.compile("[,;] | [,;]|\t")  # spaces that stand beside another delimiter
_COMMENT = re.compile(r"\s*(#+|%+|//)(\s|$)")
_QUOTED_NAMES = re.compile(r'("[^",;\t]*" )+"[^"]*"\s*')  # as R writes its header
_MARKS = "#%/"


@dataclass(frozen=True)
class Layout:
    """What a reader knows of its files beforehand."""

    has_header: bool
    delimiter: str | None = None
    is_header: Callable[[Row], bool] | None = None  # if it can tell by the names
    filled: Callable[[Row, Row | None, int], Row] = lambda row, header, width: row  # a short row


class NoTableError(InputError):
    """No header, or no first row, was found."""

    rows: Sequence[Row] = ()  # the first few


def reader_of(lines: Iterable[str], delimiter: str) -> Any:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _filled_in(rows: Iterable[Row]) -> list[Row]:
    return [[cell.strip() for cell in row] for row in rows if any(map(str.strip, row))]


def _usual_width(rows: Sequence[Row], layout: Layout) -> tuple[int, float]:
    """The commonest number of cells, and the share of the rows that have it."""
    rows = _filled_in(rows)
    widest = max(map(len, rows), default=0)
    widths = collections.Counter(len(layout.filled(row, None, widest)) for row in rows)
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    return width, widths[width] / max(1, widths.total())


def _delimiter_of(lines: Sequence[str], layout: Layout) -> str:
    """The one that finds the header, and then the one that makes the rows most alike."""
    if _QUOTED_NAMES.fullmatch(next(filter(str.strip, lines))):
        return " "

    def merit(delimiter: str) -> tuple[bool, float]:
        rows = list(reader_of(lines, delimiter))
        finds_header = bool(
            layout.has_header and layout.is_header and any(map(layout.is_header, rows))
        )
        width, share = _usual_width(rows, layout)
        if delimiter == " ":
            padded = sum(1 for line in lines if _PADDING.search(line))
            share /= 100 if 2 * padded >= sum(map(bool, rows)) else 1
        return finds_header, share * (width > 1)

    return max(DELIMITERS.values(), key=merit)


def _is_like_data(row: Row, below: Sequence[Row]) -> bool:
    """A column's name is no number, and does not come again in that column."""
    repeats = (a == b != "" for other in below for a, b in zip(row, other, strict=False))
    return any(map(cells.is_number, row)) or cells.is_label(row[-1]) or any(repeats)


def _commented_header(
    comments: Sequence[str], rows: Sequence[Row], layout: Layout, delimiter: str
) -> int | None:
    """NumPy writes its header as a comment. It is the last that fits, unless another follows."""
    rows = _filled_in(rows)
    if not (layout.has_header and rows) or any(map(layout.is_header or (lambda row: False), rows)):
        return None
    for at in reversed(range(len(comments))):
        for row in _filled_in(reader_of([comments[at]], delimiter)):
            fits = len(row) == len(rows[0]) and _is_like_data(rows[0], rows[1:])
            if layout.is_header(row) if layout.is_header else fits:
                return at
    return None


def _start(rows: Sequence[Row], layout: Layout, delimiter: str) -> int | None:
    """The position of the header, or else of the first row of data. Above it is a title."""
    if layout.has_header and layout.is_header:
        return next((at for at, row in enumerate(rows) if layout.is_header(row)), None)
    width, _ = _usual_width(rows, layout)
    for at, row in enumerate(rows):
        given = [cell for cell in row if cell.strip()]
        if delimiter == " " and len(given) > width:  # a sentence
            continue
        if len(layout.filled(row, None, width)) >= width and len(given) > 1:
            return at
        if layout.has_header and len(given) == width - 1 > 0:
            ends_blank = len(given) > 1 and not any(each[-1] for each in _filled_in(rows[at + 1 :]))
            if ends_blank or _has_row_names(rows[at:]):
                return at
    return None


def _has_row_names(rows: Sequence[Row]) -> bool:
    """As R writes a table: the header is one cell short, and the first cells all differ."""
    header, *below = _filled_in(rows) or [[]]
    return (
        {len(row) for row in below} == {len(header) + 1}
        and any(row[-1] for row in below)
        and len({row[0] for row in below}) == len(below)
        and _is_like_data(below[0], below[1:])
    )


def read_delimited(file: FileName, text: Iterable[str], layout: Layout) -> Grid:
    lines, comments, reader = _Lines(text), list[str](), None
    try:
        first = list(itertools.islice(lines, _LOOKED_AT))
        if not any(map(str.strip, first)):
            raise InputError(f"{file} is empty{', but for comments' * bool(lines.comments)}.")
        top = next(at for at, line in enumerate(first) if line.strip())
        comments = [lines.comments.get(number, "") for number in range(1, top + 1)]
        delimiter = layout.delimiter or _delimiter_of(first, layout)
        rows = list(reader_of(first, delimiter))
        if (at := _commented_header(comments, rows, layout, delimiter)) is not None:
            first[at] = lines.comments.pop(at + 1)
            rows = list(reader_of(first, delimiter))
        if (start := _start(rows, layout, delimiter)) is None:
            error = NoTableError(f"{file} has no table: no row has two cells.")
            error.rows = _filled_in(rows)
            raise error
        reader = reader_of(itertools.chain(first, lines), delimiter)
        titles = _filled_in(itertools.islice(reader, start))
        notes = [f"skipped a title: {delimiter.join(filter(None, row))}" for row in titles]
        header = [cell.strip() for cell in next(reader)] if layout.has_header else None
        if header and _has_row_names(rows[start:]):
            if not first[reader.line_num - 1].startswith('"'):
                notes.append("warning: the header is one name short, so column 1 names the rows")
            header.insert(0, "")
        width = (
            len(header) if header else max(len(rows[start]), _usual_width(rows[start:], layout)[0])
        )
        grid = grid_of(file, header, width, _chunks(file, reader, header, width, layout, notes))
    except csv.Error as error:
        where = f", line {reader.line_num}" if reader else ""
        raise InputError(f"{file}{where}: {error}. Is a quotation mark left open?") from None
    if lines.comments:
        count, line = len(lines.comments), min(lines.comments)
        notes.append(f"skipped {count:,} comment{'s' * (count > 1)}, from line {line}")
    return _checked(replace(grid, notes=notes, delimiter=delimiter))


class _Lines:
    """Those of a text, with a blank one for each comment."""

    def __init__(self, text: Iterable[str]) -> None:
        self.comments: dict[int, str] = {}  # by line; only the first few keep their text
        self._each = itertools.chain.from_iterable(self._batches(iter(text)))

    def __iter__(self) -> Iterator[str]:
        return self._each

    def _batches(self, text: Iterator[str]) -> Iterator[list[str]]:
        before = 0
        while batch := list(itertools.islice(text, _LOOKED_AT)):
            whole = "".join(batch)
            for at, line in enumerate(batch) if any(mark in whole for mark in _MARKS) else ():
                if mark := _COMMENT.match(line):
                    self.comments[before + at + 1] = "" if before else line[mark.end() :] or "\n"
                    batch[at] = "\n"
            before += len(batch)
            yield batch


def _checked(grid: Grid) -> Grid:
    if all("" in column.values for column in grid.columns):  # rows of nothing but delimiters
        grid = grid.only(np.any([column.rows_with(bool) for column in grid.columns], axis=0))
    if not len(grid.lines):
        raise InputError(f"{grid.file} has no rows of data.")
    named = [(c, n) for c, n in zip(grid.columns, grid.header or (), strict=False) if n]
    # A file that was joined on brings its byte-order mark with it.
    repeats = [(c, {n, f"\ufeff{n}", f'\ufeff"{n}"'}) for c, n in named]
    if named and not cells.is_label(named[-1][1]) and all(n & {*c.values} for c, n in repeats):
        is_header = np.all([c.rows_with(names.__contains__) for c, names in repeats], axis=0)
        if is_header.any() and not any(cells.is_number(name) for _, name in named):
            problem = "this row repeats the header. If files were joined, keep only the first one."
            raise grid.error(int(is_header.argmax()), problem)
    if any(value[:1] in ("#", "%") for value in grid.columns[0].values):
        marked = grid.columns[0].rows_with(lambda cell: cell[:1] in ("#", "%"))
        if 2 * marked.sum() <= len(marked):
            problem = "this may be a comment. If it is, put a space after its mark."
            grid.notes.append(
                f"warning: line {grid.lines[marked.argmax()]} is read as data, and {problem}"
            )
    return grid


def _chunks(
    file: FileName, reader: Any, header: Row | None, width: int, layout: Layout, notes: list[str]
) -> Iterator[Chunk]:
    before, has_warned = reader.line_num, False
    while rows := list(itertools.islice(reader, rows_in_a_chunk(width))):
        lines: Sequence[int] = range(before + 1, before + 1 + len(rows))
        tall: dict[int, int] = {}
        if reader.line_num - before != len(rows):  # a quoted cell holds a line break
            heights = [1 + sum(cell.count("\n") for cell in row) for row in rows]
            lines = list(itertools.accumulate(heights[:-1], initial=before + 1))
            tall = {n: height for n, height in zip(lines, heights, strict=True) if height > 1}
        for line, height in [*tall.items()][: not has_warned]:
            has_warned = True
            notes.append(
                f"warning: a quoted cell runs from line {line} to line {line + height - 1}, "
                "which are read as one row. Is a quotation mark left open?"
            )
        before = reader.line_num
        if {*map(len, rows)} != {width}:
            kept = [pair for pair in zip(rows, lines, strict=True) if any(map(str.strip, pair[0]))]
            rows, lines = (
                [layout.filled(row, header, width) for row, _ in kept],
                [n for _, n in kept],
            )
            for row, line in zip(rows, lines, strict=True):
                if len(row) < width or any(map(str.strip, row[width:])):
                    guess = " If the wrong delimiter was guessed, give --delimiter."
                    advice = (
                        " Is a quotation mark left open?"
                        if line in tall
                        else guess * (not layout.delimiter)
                    )
                    raise InputError(
                        f"{file}, line {line}: this row has {len(row)} cells, and the table has "
                        f"{width} columns.{advice}"
                    )
                del row[width:]
        if rows:
            yield rows, lines
