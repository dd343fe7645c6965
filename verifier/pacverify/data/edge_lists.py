"""One graph, with an edge on each line."""

from __future__ import annotations

import csv
from collections.abc import Iterator, Sequence

from pacverify.data import cells
from pacverify.data.delimited import reader_of
from pacverify.data.graph_sample import Graph
from pacverify.data.grid import Row
from pacverify.data.options import Reading
from pacverify.data.text import lines_of
from pacverify.errors import InputError
from pacverify.support.files import FileName

EXAMPLES = "example", "graph"
ENDS = [
    *(("u", "v"), ("source", "target"), ("from", "to"), ("src", "dst")),
    *(("node1", "node2"), ("node_1", "node_2"), ("vertex1", "vertex2")),
]
_UNENDED = "a name has a space or a comma in it, so its end is unknown. Save the graph as GraphML."
_UNEVEN = "the lines differ in length. If this is an adjacency list, end its name with .adjlist."


def folded(row: Sequence[str]) -> Row:
    return [cell.strip().casefold() for cell in row]


def ends_in(header: Row, reading: Reading) -> list[int]:
    """The positions of an edge's two columns, if the row names them."""
    names = folded(header)
    pairs = [folded(reading.columns[-2:])] if reading.columns else ENDS
    return next(([*map(names.index, pair)] for pair in pairs if {*pair} <= {*names}), [])


def read_edge_list(file: FileName, reading: Reading) -> Iterator[Graph]:
    lines = [(n, line) for n, line in lines_of(file, reading.encoding) if line[0] not in "#%"]
    # networkx writes an edge's attributes in braces, and does not quote its names.
    has_braces = bool(lines) and all(line.endswith("}") and "{" in line for _, line in lines)
    texts = [line.partition("{")[0].rstrip(" \t,;") if has_braces else line for _, line in lines]
    texts = [text.partition(" # ")[0] for text in texts]
    found = (each for each in "\t;," if each in "".join(texts[:1]))
    delimiter, notes = reading.delimiter or next(found, " "), []

    def refused(at: int, problem: str) -> InputError:
        return InputError(f"{file}, line {lines[at][0]}: {problem}")

    try:
        rows = [[cell.strip() for cell in next(reader_of([t], delimiter), [])] for t in texts]
    except csv.Error as error:
        raise InputError(f"{file} cannot be read as an edge list: {error}.") from None
    ends = ends_in(rows[0], reading) if rows and reading.header else []
    if ends and {*EXAMPLES} & {*folded(rows[0])}:
        raise refused(0, "this file has several examples. Give it by itself, and not in a folder.")
    if not ends and reading.columns and rows:
        raise refused(0, f"the header does not have {' and '.join(reading.columns[-2:])}.")
    may_have_one = reading.header and rows and not (ends or has_braces)
    if may_have_one and cells.is_like_a_header(rows[0][:2], [row[:2] for row in rows[1:]]):
        ends = [0, 1]
        notes.append(f"warning: took line {lines[0][0]} of {file} for a header: {texts[0]}")
    skipped, (u, v) = int(bool(ends)), ends or (0, 1)
    for at, row in enumerate(rows[skipped:], skipped):
        if any(cell.count(a) != cell.count(b) for cell in row for a, b in ("()", "[]")) or (
            has_braces and len(row) > 2
        ):
            raise refused(
                at,
                _UNENDED,
            )
        if len(row) <= max(u, v) or not (row[u] and row[v]) or row[u] == row[v]:
            is_loop = len(row) > max(u, v) and row[u] and row[u] == row[v]
            raise refused(at, f"this is {'a self-loop' if is_loop else 'not two vertices'}.")
        extra = row[2:] + rows[skipped][2:]  # only a weight may be left out
        if len(row) != len(rows[skipped]) and (extra[1:] or not cells.is_number(extra[0])):
            raise refused(at, _UNEVEN)
    if not skipped:
        notes += _doubts(file, rows)
    yield Graph(str(file), None, [(row[u], row[v]) for row in rows[skipped:]], notes=notes)


def _doubts(file: FileName, rows: Sequence[Row]) -> Iterator[str]:
    """Other kinds of file can look like an edge list."""
    names = [name for row in rows for name in row[:2]]
    if len(rows) > 2 and all(each.isdecimal() and len(each) < 10 for each in names):
        vertices, edges, *ends = map(int, names)
        if edges == len(rows) - 1 and vertices >= max(ends):
            yield f"warning: line 1 of {file} is read as an edge, but may count vertices and edges"
    if extra := next((row[2] for row in rows if row[2:]), None):
        is_weight = {*map(len, rows)} == {3} and all(cells.is_number(row[2]) for row in rows)
        said = f"only two names on each line of {file} are read, and not {extra!r}"
        yield "warning: " * (not is_weight) + said
