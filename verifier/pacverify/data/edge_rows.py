"""Graphs as delimited rows of example, u, v and label."""

from __future__ import annotations

import numpy as np

from pacverify.data.cells import lookalikes
from pacverify.data.delimited import Grid, Layout, NoTableError, Row, numbered, read_grid
from pacverify.data.graph_sample import GraphSample
from pacverify.data.options import Reading
from pacverify.data.tables import column_at, read_labels
from pacverify.errors import InputError
from pacverify.support.files import FileName

_NAMES = ("example", "u", "v")


def _folded(row: Row) -> Row:
    return [cell.strip().casefold() for cell in row]


def read_edge_rows(file: FileName, reading: Reading) -> GraphSample:
    def filled(row: Row, header: Row | None, width: int) -> Row:
        """Spaces cannot mark an empty cell, so a graph with no edges has a shorter row."""
        ends = sorted(_folded(header).index(end) for end in "uv") if header else (1, 2)
        if len(row) == width - 2 and ends[1] < width:
            row = row.copy()
            for at in ends:
                row.insert(at, "")
        return row

    layout = Layout(
        reading.header, reading.delimiter, lambda row: {*_NAMES} <= {*_folded(row)}, filled
    )
    try:
        grid = read_grid(file, layout)
    except NoTableError:
        raise InputError(
            f"{file} has no header that names the columns example, u and v. "
            "If it has none, and its columns are example, u, v and label, give --no-header."
        ) from None
    example, u, v, label = _positions(grid, reading)
    names, codes = numbered(["", *grid.columns[u].values, *grid.columns[v].values])
    first, second = np.split(codes[1:] - 1, [len(grid.columns[u].values)])
    us, vs = first[grid.columns[u].codes], second[grid.columns[v].codes]
    examples, is_edge = grid.columns[example], us >= 0
    for rows, problem in [
        (examples.rows_with(lambda name: not name), "the example has no name."),
        (is_edge != (vs >= 0), "an edge needs both u and v, and a graph with no edges neither."),
        (is_edge & (us == vs), "there is a self-loop at {!r}."),
    ]:
        if rows.any():
            raise grid.error(at := int(rows.argmax()), problem.format(grid.row(at)[u]))
    first_rows = np.zeros(len(examples.values), np.int64)
    first_rows[examples.codes[::-1]] = np.arange(len(us))[::-1]  # the last write stays
    labels, said = np.ones(len(first_rows), bool), "every example is positive"
    if label is not None:
        by_row, said = read_labels(grid, label, reading.positive)
        labels = by_row[first_rows]
        if (differs := by_row != labels[examples.codes]).any():
            code = examples.codes[at := int(differs.argmax())]
            raise grid.error(
                at,
                f"example {examples.values[code]!r} has two labels. "
                f"The other is on line {grid.lines[first_rows[code]]}.",
            )
    return GraphSample(
        names[1:],
        examples.codes[is_edge],
        us[is_edge],
        vs[is_edge],
        labels,
        lambda at: {"example": examples.values[at], "line": int(grid.lines[first_rows[at]])},
        [*grid.notes, said, *lookalikes(examples.values)],
    )


def _positions(grid: Grid, reading: Reading) -> tuple[int, int, int, int | None]:
    needed = 4 - reading.all_positive
    if grid.header:
        example, u, v = (column_at(grid, name, "the header") for name in _NAMES)
    elif len(grid.columns) < needed or (
        needed == 4 and not reading.label and any(c.values != [""] for c in grid.columns[4:])
    ):
        raise InputError(
            f"{grid.file} has {len(grid.columns)} columns, and needs example, u, v and label. "
            "If it has no labels, give --all-positive; to pick the label, give --label."
        )
    else:
        example, u, v = range(3)
    if reading.all_positive:
        return example, u, v, None
    if grid.header and not reading.label and "label" not in _folded(grid.header):
        raise InputError(
            f"{grid.file} has no column called label. Give --label, or --all-positive."
        )
    return (
        example,
        u,
        v,
        column_at(grid, reading.label or ("label" if grid.header else "4"), "label"),
    )
