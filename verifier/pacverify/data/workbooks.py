"""A sheet of an Excel workbook."""

from __future__ import annotations

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from pacverify.data.cells import UNKNOWN, cell_text
from pacverify.data.grid import Row, require_few_cells
from pacverify.data.text import too_large, unpacked
from pacverify.errors import InputError
from pacverify.support.files import FileName

_FORMULA = re.compile(rb"<(\w+:)?f[\s/>]")
# A program that works out no formula stores nothing or 0 for each, and leaves this request.
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


def lines_of_sheet(file: FileName, name: str | None, most_bytes: int) -> Iterator[str]:
    """As lines of CSV, so that a title or a blank row is treated as it is there."""
    with unpacked(file, most_bytes) as stream, warnings.catch_warnings(action="ignore"):
        try:
            rows = _rows(file, stream.read(), name, most_bytes)
        except InputError:
            raise
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise InputError(f"{file} cannot be read as an Excel workbook: {error}.") from None
    width = max(map(len, rows), default=0)
    require_few_cells(file, width * len(rows))
    left = min((next(at for at, cell in enumerate(row) if cell) for row in rows if row), default=0)
    written = io.StringIO()
    writer = csv.writer(written, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows((row + [""] * (width - len(row)))[left:] if row else () for row in rows)
    written.seek(0)
    return written


def _rows(file: FileName, saved: bytes, name: str | None, most_bytes: int) -> list[Row]:
    import openpyxl
    from openpyxl.cell.cell import ERROR_CODES

    archive = zipfile.ZipFile(io.BytesIO(saved))
    if sum(each.file_size for each in archive.infolist()) > most_bytes:
        raise too_large(file, most_bytes)

    def mentions(pattern: re.Pattern[bytes]) -> bool:
        return any(pattern.search(archive.read(each)) for each in archive.infolist())

    def book(data_only: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(saved), read_only=True, data_only=data_only)

    # openpyxl gives a cell's formula or its value, and never both.
    formulas = book(data_only=False) if mentions(_FORMULA) else None
    placeholders = (None, 0) if formulas and mentions(_UNCALCULATED) else (None,)

    def text(cell: Any, typed: Any) -> str:
        is_formula = typed is not None and typed.data_type == "f"
        is_pending = is_formula and cell.data_type == "n" and cell.value in placeholders
        is_error = cell.data_type == "e" or cell.value in ERROR_CODES
        return UNKNOWN if is_pending or is_error else cell_text(cell.value)

    def cells(sheet: Any) -> Any:
        sheet.reset_dimensions()  # some programs state them wrongly
        return sheet.iter_rows()

    def rows(sheet: Any) -> Iterator[Row]:
        count, as_typed = 0, cells(formulas[sheet.title]) if formulas else ()
        for values, typed in itertools.zip_longest(cells(sheet), as_typed, fillvalue=()):
            require_few_cells(file, count := count + max(1, len(values)))
            row = [*itertools.starmap(text, itertools.zip_longest(values, typed))]
            while row and not row[-1].strip():
                row.pop()
            yield row

    sheets = book(data_only=True).worksheets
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
