"""A table with a row for each example."""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pacverify.data import cells
from pacverify.data.delimited import Layout
from pacverify.data.grid import Column, Grid
from pacverify.data.options import Reading
from pacverify.data.sources import read_grid
from pacverify.errors import InputError


def blame(grid: Grid, column: Column, name: str) -> cells.Blame:
    return lambda at, problem: grid.error(int(np.argmax(column.codes == at)), f"{name}{problem}")


def column_at(grid: Grid, wanted: str, option: str) -> int:
    """By name, or by number from 1."""
    names = [name.casefold() for name in grid.header or []]
    found = [at for at, name in enumerate(grid.header or []) if name == wanted.strip()]
    found = found or [at for at, name in enumerate(names) if name == wanted.strip().casefold()]
    number = int(wanted) if wanted.isdecimal() and len(wanted) < 9 else 0
    if len(places := {*found, *[number - 1] * (1 <= number <= len(grid.columns))}) == 1:
        return places.pop()
    if places:
        numbers = " or ".join(str(at + 1) for at in sorted(places))
        raise InputError(
            f"{option}: {wanted!r} could be column {numbers} of {grid.file}. "
            "Rename one"
            + " or, if its first row is data, give --no-header" * (not grid.is_declared)
            + "."
        )
    has = ", ".join(grid.header[:30]) if grid.header else f"numbered 1 to {len(grid.columns)}"
    raise InputError(f"{option}: {grid.file} has no column {wanted!r}. Its columns are {has}.")


def read_labels(grid: Grid, at: int, reading: Reading) -> tuple[NDArray[np.bool_], str]:
    """With a sentence on what was taken."""
    column = grid.columns[at]
    first, *others = column.values
    if not (grid.header or grid.is_declared) and others and (column.codes == 0).sum() == 1:
        is_plain = None not in map(cells.truth, others) or (reading.positive and others[1:])
        if is_plain and not cells.is_label(first) and first != reading.positive:
            problem = f"this looks like a header, as no other label is {first!r}."
            raise grid.error(0, f"{problem} If it is one, leave out --no-header.")
    truths = cells.truths(column.values, reading, blame(grid, column, ""), has_columns=True)
    sides = [
        [v for v, t in zip(column.values, truths, strict=True) if t == side] for side in (1, 0)
    ]
    yes, no = (", ".join(side[:8]) + ", …" * (len(side) > 8) or "none" for side in sides)
    said = f"label: {name_of(grid, at)}; positive: {yes}; negative: {no}"
    for odd in {*sides[1]}.intersection(cells.NOT_AVAILABLE):
        said += f" (warning: {odd} may mean that a label is missing)"
    return np.array(truths, bool)[column.codes], said


def name_of(grid: Grid, at: int) -> str:
    return (grid.header and grid.header[at]) or f"column {at + 1}"


@dataclass(frozen=True)
class Table:
    grid: Grid
    taken: list[int]  # the columns that are attributes
    labels: NDArray[np.bool_]
    notes: list[str]

    @functools.cached_property
    def attributes(self) -> list[str]:
        return [name_of(self.grid, at) for at in self.taken]

    @functools.cached_property
    def columns(self) -> list[Column]:
        return [self.grid.columns[at] for at in self.taken]

    def _blames(self) -> list[cells.Blame]:
        named = zip(self.columns, self.attributes, strict=True)
        return [blame(self.grid, column, f"in {name}, ") for column, name in named]

    def counts_of_values(self) -> list[int]:
        """For each attribute, those that its file declares, or else those that its rows show."""
        pairs = zip(self.taken, self.columns, strict=True)
        return [max(len(column.values), self.grid.domains.get(at, 0)) for at, column in pairs]

    def categories(self) -> NDArray[np.int32]:
        return np.column_stack([column.codes for column in self.columns])

    def booleans(self) -> NDArray[np.bool_]:
        parts = []
        for column, error in zip(self.columns, self._blames(), strict=True):
            truths = [cells.truth(value) for value in column.values]
            if None in truths:
                at = truths.index(None)
                raise error(at, f"{column.values[at]!r} is not yes or no. find-s takes any values.")
            parts.append(
                np.array(cells.truths(column.values, Reading(), error, False), bool)[column.codes]
            )
        return np.column_stack(parts)

    def numbers(self) -> NDArray[np.float64]:
        every = [value for column in self.columns for value in column.values]
        decimal = cells.has_decimal_commas(every, self.grid.delimiter)
        return np.column_stack([
            np.array(cells.numbers(column.values, decimal, error))[column.codes]
            for column, error in zip(self.columns, self._blames(), strict=True)
        ])  # fmt: skip


def read_table(data: object, reading: Reading) -> Table:
    grid = read_grid(data, reading, Layout(reading.header, reading.delimiter))
    ignored = {column_at(grid, each, "ignore") for each in reading.ignore}
    unused = {
        at
        for at, c in enumerate(grid.columns)
        if c.values == [""] and not (grid.header and grid.header[at])
    }
    notes = list(grid.notes)
    if _starts_with_an_index(grid) and 0 not in ignored:
        unused.add(0)
        notes.append("left out column 1, which has no name and only names the rows")
    taken = [at for at in range(len(grid.columns)) if at not in ignored | unused]
    label = None
    if not reading.all_positive:
        label = column_at(grid, reading.label, "label") if reading.label else max(taken, default=0)
        taken = [at for at in taken if at != label]
        _require_real_header(grid, label, reading.positive)
    if grid.header and not grid.is_declared and _is_like_data(grid, taken):
        notes.append("warning: the first row is read as a header. If it is data, give --no-header")
    if not taken:
        raise InputError(f"{grid.file} has no column left to learn from, beside the label.")
    if reading.keep_question_marks:
        grid = replace(
            grid, columns=[_quoted(c) if at in taken else c for at, c in enumerate(grid.columns)]
        )
    for at in taken + ([] if label is None else [label]):
        if any(map(cells.is_missing, grid.columns[at].values)):
            missing = grid.columns[at].rows_with(cells.is_missing)
            if not reading.skip_missing or missing.all():
                flags = ["--ignore for the column"] * (at != label)
                flags += ["--skip-missing for such rows"] * (not missing.all())
                flags += ["--keep-question-marks"] * (
                    at != label and "?" in grid.columns[at].values
                )
                raise grid.error(
                    int(missing.argmax()),
                    f"{name_of(grid, at)} has no value, and a missing value is not a wildcard. "
                    f"Fill it in{', or give ' * bool(flags)}{' or '.join(flags)}.",
                )
            grid = grid.only(~missing)
            notes.append(f"rows skipped for a missing {name_of(grid, at)}: {missing.sum():,}")
    labels, said = np.ones(len(grid.lines), bool), "every example is positive"
    if label is not None:
        labels, said = read_labels(grid, label, reading)
    if 0 in taken and grid.header and not grid.header[0]:
        notes.append("warning: column 1 has no name. If it numbers the rows, give --ignore 1")
    if 0 in unused and any("NA" in grid.columns[at].values for at in taken):
        notes.append("warning: NA is read as a value, though R means by it that one is missing")
    every = (value for at in taken for value in grid.columns[at].values)
    if grid.delimiter == ";" and (number := cells.may_mark_thousands(every)):
        notes.append(
            f"warning: the mark in {number} is read as a decimal one, and not as thousands"
        )
    names = [name_of(grid, at) for at in taken]
    listed = ", ".join(names[:30]) + f" and {len(names) - 30:,} more" * (len(names) > 30)
    return Table(grid, taken, labels, [*notes, f"attributes: {listed}", said])


def _quoted(column: Column) -> Column:
    """So that the value is told from the wildcard."""
    shown = "?"
    while shown in column.values:
        shown = f"'{shown}'"
    return column._replace(values=[shown if each == "?" else each for each in column.values])


def _starts_with_an_index(grid: Grid) -> bool:
    """As pandas and R write one."""
    values = grid.columns[0].values
    unnamed = grid.header is not None and grid.header[0] in ("", "Unnamed: 0")
    return unnamed and len(values) == len(grid.lines)


def _is_like_data(grid: Grid, taken: list[int]) -> bool:
    """Of its header. pandas numbers columns that have no names."""
    names = [name_of(grid, at) for at in taken]
    is_counted = any(names == [str(at + first) for at in range(len(names))] for first in (0, 1))
    repeats = (name in grid.columns[at].values for name, at in zip(names, taken, strict=True))
    return not is_counted and (all(map(cells.is_number, names)) or any(repeats))


def _require_real_header(grid: Grid, label: int, positive: str | None) -> None:
    """Taking a row of data for the header would lose an example in silence."""
    if not grid.header or grid.is_declared:
        return
    name, values = grid.header[label], grid.columns[label].values
    if cells.is_label(name) or name.casefold() in {
        each.casefold() for each in [*values, positive or "\n"]
    }:
        raise InputError(
            f"{grid.file}: the first row looks like data, since its label is {name!r}. "
            "If the file has no header, give --no-header."
        )
