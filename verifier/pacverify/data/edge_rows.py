"""Graphs as delimited rows of example, u, v and label."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pacverify.data import cells
from pacverify.data.delimited import Layout, NoTableError
from pacverify.data.edge_lists import EXAMPLES, ends_in, folded
from pacverify.data.graph_sample import GraphSample
from pacverify.data.grid import Grid, Row, numbered
from pacverify.data.options import Reading
from pacverify.data.sources import read_grid
from pacverify.data.tables import column_at, read_labels
from pacverify.errors import InputError

_LOOKED_AT = 200  # rows
_NO_EXAMPLE = (
    "the example column is missing. Each row needs an example, u and v. If all the rows are "
    "one graph, give --columns with the two columns of its edges, by name or by number."
)


def _named(header: Row, reading: Reading) -> list[int]:
    """The positions of the example's column and an edge's two, if the row names them all."""
    names, ends = folded(header), ends_in(header, reading)
    examples = [each for each in folded(reading.columns[:1]) or EXAMPLES if each in names]
    return [names.index(examples[0]), *ends] if examples and ends else []


def _no_header(data: object, rows: Sequence[Row], reading: Reading) -> InputError:
    """Its advice follows from what the first row looks like."""
    first = rows[0] if rows else []
    if reading.columns:
        return InputError(f"columns: the header of {data} has {', '.join(first)}.")
    if len(first) < 3 or ends_in(first, reading):
        return InputError(f"{data}: {_NO_EXAMPLE}")
    below = [row[1:3] for row in rows[1:]]
    is_header = cells.is_like_a_header(first[1:3], below)
    labels = [cells.is_label(row[3]) for row in rows if row[3:]]
    is_header |= any(labels) and not labels[0]
    advice = " If it has no header, and they come in that order, give --no-header."
    return InputError(
        f"{data} has no header that names the columns example, u and v. "
        f"Name them with --columns EXAMPLE,U,V, or U,V for one graph.{advice * (not is_header)}"
    )


def read_edge_rows(data: object, reading: Reading) -> GraphSample:
    if len(reading.columns) not in (0, 3):
        raise InputError("columns: give three, for the example and the two ends of an edge.")
    is_numbered = bool(reading.columns) and all(map(str.isdecimal, reading.columns))

    def filled(row: Row, header: Row | None, width: int) -> Row:
        """Spaces cannot mark an empty cell, so a graph with no edges has a shorter row."""
        ends = sorted(ends_in(header, reading)) if header else [] if reading.columns else [1, 2]
        if len(row) == width - 2 and ends and ends[1] < width:
            row = row.copy()
            for at in ends:
                row.insert(at, "")
        return row

    is_header = None if is_numbered else lambda row: bool(_named(row, reading))
    try:
        grid = read_grid(
            data, reading, Layout(reading.header, reading.delimiter, is_header, filled)
        )
    except NoTableError as error:
        raise _no_header(data, error.rows, reading) from None
    example, u, v, label = _positions(grid, reading)
    names, codes = numbered(["", *grid.columns[u].values, *grid.columns[v].values])
    first, second = np.split(codes[1:] - 1, [len(grid.columns[u].values)])
    us, vs = first[grid.columns[u].codes], second[grid.columns[v].codes]
    examples, is_edge = grid.columns[example], us >= 0
    unknown = [grid.columns[at].rows_with(cells.UNKNOWN.__eq__) for at in (example, u, v)]
    for rows, problem in [
        (np.logical_or.reduce(unknown), "a cell has an error, or a formula with no value."),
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
        by_row, said = read_labels(grid, label, reading)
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
        [*grid.notes, *_doubt(grid, example, u, v), said, *cells.lookalikes(examples.values)],
    )


def _doubt(grid: Grid, *columns: int) -> list[str]:
    """In one graph with weights, the first two columns share names, and the third has others."""
    examples, us, vs = ({*grid.columns[at].values} - {""} for at in columns)
    is_odd = not grid.header and bool(examples & us) and us.isdisjoint(vs)
    return ["warning: column 1 is read as the example, but it has the names of vertices"] * is_odd


def _positions(grid: Grid, reading: Reading) -> tuple[int, int, int, int | None]:
    if reading.columns:
        example, u, v = (column_at(grid, each, "columns") for each in reading.columns)
    elif grid.header:
        if not (named := _named(grid.header, reading)):
            raise _no_header(grid.file, [grid.header, ["0"] * 3], reading)
        example, u, v = (column_at(grid, grid.header[at], "the header") for at in named)
    elif len(grid.columns) < 3 or all(map(cells.is_label, _words(grid.columns[2].values))):
        raise InputError(f"{grid.file}: {_NO_EXAMPLE}")
    else:
        example, u, v = range(3)
    if len({example, u, v}) < 3:
        raise InputError("columns: give three different ones.")
    if not (grid.header or grid.is_declared):
        first, *below = map(grid.row, range(min(len(grid.lines), _LOOKED_AT)))
        if _named(first, reading) or cells.is_like_a_header(
            [first[u], first[v]], [[row[u], row[v]] for row in below]
        ):
            naming = ", and give --columns EXAMPLE,U,V"
            advice = naming * (not (reading.columns or _named(first, reading)))
            raise grid.error(0, f"this looks like a header. Leave out --no-header{advice}.")
    if reading.all_positive:
        return example, u, v, None
    if reading.label or "label" in folded(grid.header or []):
        return example, u, v, column_at(grid, reading.label or "label", "label")
    rest = [
        at for at, c in enumerate(grid.columns) if at not in (example, u, v) and c.values != [""]
    ]
    if grid.header or len(rest) != 1:
        choice = ", or else --label for their column" * bool(rest)
        advice = f"If it has no labels, give --all-positive{choice}."
        raise InputError(f"{grid.file} has no column called label. {advice}")
    return example, u, v, rest[0]


def _words(values: Sequence[str]) -> list[str]:
    """Labels such as 1 or n may as well be vertices, so they count as none."""
    return [each if each[1:] and not cells.is_number(each) else "" for each in values]
