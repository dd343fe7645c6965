"""A grid from each kind of table: delimited text, ARFF, a workbook, a DataFrame or an array."""

from __future__ import annotations

import csv
import datetime
import io
import itertools
import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeGuard

import numpy as np

from pacverify.data.delimited import Layout, read_delimited
from pacverify.data.grid import MOST_COLUMNS, Grid, Row, declared_grid
from pacverify.data.kinds import TABLES, Kind, kind_of
from pacverify.data.options import Reading
from pacverify.data.text import opened, too_large, unpacked
from pacverify.errors import InputError
from pacverify.support.files import FileName

MOST_PARSED_BYTES = 128 << 20  # of a file whose reader takes a step of Python for each cell
MOST_CELLS = 20_000_000  # of one whose blank cells take no room
IN_MEMORY = "the data"
# liac-arff would cut the fraction off an `integer`, which Weka does not, and it has no dates.
_ARFF_TYPE = re.compile(r"(?i)^(\s*@attribute\s+(?:'.*'|\".*\"|\S+)\s+)(integer|date\b.*?)\s*$")


def is_file(data: object) -> TypeGuard[FileName]:
    return isinstance(data, str | os.PathLike)


def cell_text(value: Any) -> str:
    """As it would be saved in a CSV file. A missing value is blank."""
    if isinstance(value, float | np.floating):
        is_whole = float(value).is_integer() and abs(float(value)) < 2**53
        return "" if np.isnan(value) else str(int(value)) if is_whole else repr(float(value))
    if isinstance(value, tuple):
        return f"({', '.join(map(cell_text, value))})"
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def read_grid(data: object, reading: Reading, layout: Layout) -> Grid:
    kind = kind_of(data, reading.encoding) if is_file(data) else None
    if kind not in (None, *TABLES):
        raise InputError(f"{data} is {kind}, which is read only for graphs. Save a table as CSV.")
    for flag, is_misplaced in [
        ("sheet", reading.sheet and kind is not Kind.WORKBOOK),
        ("delimiter", reading.delimiter and kind is not Kind.ROWS),
        ("no-header", not reading.header and kind is Kind.ARFF),
        ("labels", reading.labels and (kind or is_file(reading.labels))),
    ]:
        if is_misplaced:
            raise InputError(f"--{flag} does not apply to {kind or 'a table in memory'}.")
    if not is_file(data):
        return _in_memory(data, reading)
    if kind is Kind.WORKBOOK:
        return read_delimited(data, _sheet(data, reading.sheet), replace(layout, delimiter=","))
    with opened(data, reading.encoding, *[MOST_PARSED_BYTES] * (kind is Kind.ARFF)) as text:
        return _arff(data, text) if kind is Kind.ARFF else read_delimited(data, text, layout)


def _arff(file: FileName, text: Iterable[str]) -> Grid:
    import arff

    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        for each in text:
            line += 1
            if declared := _ARFF_TYPE.match(each):
                each = declared[1] + ("real" if declared[2].lower() == "integer" else "string")
            yield re.sub(r"^\s*(@\w+)\s+", r"\1 ", each)

    def rows(found: Iterable[list[Any]], width: int) -> Iterator[tuple[Row, int]]:
        for count, row in enumerate(found, 1):
            _require_few_cells(file, count * width)
            yield ["?" if cell is None else cell_text(cell) for cell in row], line

    try:
        found = arff.load(lines(), return_type=arff.DENSE_GEN)
        header = [name for name, _ in found["attributes"]]
        return declared_grid(file, header, len(header), rows(found["data"], len(header)))
    except (InputError, UnicodeError):
        raise
    except (arff.ArffException, ValueError, LookupError) as error:
        why = getattr(error, "message", str(error)).replace("%d", str(line))
        raise InputError(f"{file}, line {line}: this is not ARFF: {why:.200}") from None


def _require_few_cells(file: FileName, count: int) -> None:
    if count > MOST_CELLS:
        raise InputError(f"{file} has more than the limit of {MOST_CELLS:,} cells.")


def _sheet(file: FileName, name: str | None) -> Iterator[str]:
    """As lines of CSV, so that a title or a blank row is treated as it is there."""
    with unpacked(file, MOST_PARSED_BYTES) as stream, warnings.catch_warnings(action="ignore"):
        try:
            rows = _rows_of_workbook(file, io.BytesIO(stream.read()), name)
        except InputError:
            raise
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise InputError(f"{file} cannot be read as an Excel workbook: {error}.") from None
    width = max(map(len, rows), default=0)
    _require_few_cells(file, width * len(rows))
    left = min((next(at for at, cell in enumerate(row) if cell) for row in rows if row), default=0)
    written = io.StringIO()
    writer = csv.writer(written, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows((row + [""] * (width - len(row)))[left:] if row else () for row in rows)
    written.seek(0)
    return written


def _rows_of_workbook(file: FileName, stream: io.BytesIO, name: str | None) -> list[Row]:
    import openpyxl
    from openpyxl.cell.cell import ERROR_CODES

    if sum(each.file_size for each in zipfile.ZipFile(stream).infolist()) > MOST_PARSED_BYTES:
        raise too_large(file, MOST_PARSED_BYTES)

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # some programs state them wrongly
        count = 0
        for values in sheet.iter_rows(values_only=True):
            _require_few_cells(file, count := count + max(1, len(values)))
            row = ["" if each in ERROR_CODES else cell_text(each) for each in values]
            while row and not row[-1].strip():
                row.pop()
            yield row

    sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets
    names = ", ".join(each.title for each in sheets)
    if name is not None:
        chosen = [each for each in sheets if each.title.casefold() == name.casefold()]
        if not chosen:
            raise InputError(f"sheet: {file} has no sheet {name!r}. It has {names}.")
    else:
        chosen = [each for each in sheets if each.sheet_state == "visible" and any(rows(each))]
        if chosen[1:]:
            raise InputError(f"{file} has several sheets: {names}. Choose one with --sheet.")
    return [row for each in chosen for row in rows(each)]


def _in_memory(data: Any, reading: Reading) -> Grid:
    """Its lines are its rows, from 1. Labels that come apart from it are its last column."""
    header = [*map(str, data.columns)] if hasattr(data, "columns") else None
    table = np.asarray(data, None if isinstance(data, np.ndarray) else object)
    if table.dtype.names and table.ndim == 1:
        header, table = [*table.dtype.names], np.array(table.tolist(), object)
    if table.ndim != 2 or table.shape[1] > MOST_COLUMNS or np.ma.is_masked(data):
        raise InputError(
            "the data must be a file, a DataFrame, or an array or a list with rows of one length, "
            f"no mask and at most {MOST_COLUMNS:,} columns. This is a {type(data).__name__}."
        )
    labels: Iterable[Row] = itertools.repeat([])
    if isinstance(given := reading.labels, list):
        if len(given) != len(table):
            raise InputError(
                f"the data has {len(table):,} rows, and there are {len(given):,} labels."
            )
        labels, header = ([each] for each in given), header and [*header, "label"]
    rows = ([*map(cell_text, row.tolist()), *y] for row, y in zip(table, labels, strict=False))
    width = table.shape[1] + isinstance(given, list)
    return declared_grid(IN_MEMORY, header, width, zip(rows, itertools.count(1)))
