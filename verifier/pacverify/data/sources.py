"""A grid from each kind of table: delimited text, ARFF, a workbook, a DataFrame or an array."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeGuard

import numpy as np

from pacverify.data.cells import cell_text
from pacverify.data.delimited import Layout, read_delimited
from pacverify.data.grid import MOST_COLUMNS, Grid, Row, declared_grid, require_few_cells
from pacverify.data.kinds import TABLES, Kind, kind_of
from pacverify.data.options import Reading
from pacverify.data.text import opened
from pacverify.data.workbooks import lines_of_sheet
from pacverify.errors import InputError
from pacverify.support.files import FileName

MOST_PARSED_BYTES = 128 << 20  # of a file whose reader takes a step of Python for each cell
IN_MEMORY = "the data"
# liac-arff would cut the fraction off an `integer`, which Weka does not, and it has no dates.
_ARFF_TYPE = re.compile(r"(?i)^(\s*@attribute\s+(?:'.*'|\".*\"|\S+)\s+)(integer|date\b.*?)\s*$")
_ARFF_COMMENT = re.compile(
    r"(?i)^(\s*@attribute\s+(?:'[^']*'|\"[^\"]*\"|[^\s'\"]+)\s+(?:\w+|\{.*\}))\s*%[^}]*$"
)


def is_file(data: object) -> TypeGuard[FileName]:
    return isinstance(data, str | os.PathLike)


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
        lines = lines_of_sheet(data, reading.sheet, MOST_PARSED_BYTES)
        return read_delimited(data, lines, replace(layout, delimiter=","))
    with opened(data, reading.encoding, *[MOST_PARSED_BYTES] * (kind is Kind.ARFF)) as text:
        return _arff(data, text) if kind is Kind.ARFF else read_delimited(data, text, layout)


def _arff(file: FileName, text: Iterable[str]) -> Grid:
    import arff

    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        for each in text:
            line += 1
            each = _ARFF_COMMENT.sub(r"\1", each)
            if declared := _ARFF_TYPE.match(each):
                each = declared[1] + ("real" if declared[2].lower() == "integer" else "string")
            yield re.sub(r"^\s*(@\w+)\s+", r"\1 ", each)

    def rows(found: Iterable[list[Any]], width: int) -> Iterator[tuple[Row, int]]:
        for count, row in enumerate(found, 1):
            require_few_cells(file, count * width)
            yield ["?" if cell is None else cell_text(cell) for cell in row], line

    try:
        found = arff.load(lines(), return_type=arff.DENSE_GEN)
        header = [name for name, _ in found["attributes"]]
        grid = declared_grid(file, header, len(header), rows(found["data"], len(header)))
        types = enumerate(each for _, each in found["attributes"])
        return replace(
            grid, domains={at: len(each) for at, each in types if isinstance(each, list)}
        )
    except (InputError, UnicodeError):
        raise
    except (arff.ArffException, ValueError, LookupError) as error:
        why = getattr(error, "message", str(error)).replace("%d", str(line))
        raise InputError(f"{file}, line {line}: this is not ARFF: {why:.200}") from None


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
