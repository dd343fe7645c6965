"""One graph, with an edge on each line."""

from __future__ import annotations

import csv
import itertools
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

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
    every = lines_of(file, reading.encoding)
    lines = [(number, line) for number, line in every if line[0] not in "#%"]
    # networkx writes an edge's attributes in braces, and does not quote its names.
    has_braces = bool(lines) and all(line.endswith("}") and "{" in line for _, line in lines)
    texts = [line.partition("{")[0].rstrip(" \t,;") if has_braces else line for _, line in lines]
    delimiter = reading.delimiter or delimiter_in("".join(texts[:1]))

    def refused(at: int, problem: str) -> InputError:
        return InputError(f"{file}, line {lines[at][0]}: {problem}")

    try:
        split = (reader_of([text.partition(" # ")[0]], delimiter) for text in texts)
        rows = [[cell.strip() for cell in next(each, [])] for each in split]
    except csv.Error as error:
        raise InputError(f"{file} cannot be read as an edge list: {error}.") from None
    if not rows:
        yield Graph(str(file), None, ())
        return
    if texts[0][0] == '"' and {len(row) for row in rows[1:]} == {len(rows[0]) + 1}:
        rows[0].insert(0, "")  # R names its rows
    (u, v), skipped, notes = _ends(file, rows, reading, may_have_header=not has_braces)
    if is_a_matrix(rows):
        raise InputError(f"{file} is an adjacency matrix, which is not read. List its edges.")
    for at, row in enumerate(rows[skipped:], skipped):
        is_cut = any(cell.count(a) != cell.count(b) for cell in row for a, b in ("()", "[]"))
        if is_cut or (has_braces and len(row) > 2):
            raise refused(at, _UNENDED)
        if len(row) <= max(u, v) or not (row[u] and row[v]) or row[u] == row[v]:
            is_loop = len(row) > max(u, v) and row[u] and row[u] == row[v]
            raise refused(at, f"this is {'a self-loop' if is_loop else 'not two vertices'}.")
        extra = row[2:] + rows[skipped][2:]  # only a weight may be left out
        if len(row) != len(rows[skipped]) and (extra[1:] or not cells.is_number(extra[0])):
            raise refused(at, _UNEVEN)
    if not skipped and reading.header and not has_braces:
        notes += _may_be_a_header(file, rows, (u, v), delimiter, bool(reading.columns))
    notes += () if skipped or reading.columns else _doubts(file, rows)

    def may_be_an_edge(number: int, line: str) -> bool:
        is_a_name = line[1:2] not in " \t#%" and len(line.split(delimiter)) == len(rows[-1])
        return line[0] in "#%" and (number > lines[0][0] or is_a_name)

    doubtful = (number for number, line in every if may_be_an_edge(number, line))
    notes += (
        f"warning: line {n} of {file} is left out, as a comment"
        for n in itertools.islice(doubtful, 1)
    )
    yield Graph(str(file), None, [(row[u], row[v]) for row in rows[skipped:]], notes=notes)


def delimiter_in(line: str) -> str:
    return next((each for each in "\t;," if each in line), " ")


def is_a_matrix(rows: Sequence[Row]) -> bool:
    return len(rows) > 2 and all(len(row) == len(rows) and {*row} <= {"0", "1"} for row in rows)


def _ends(
    file: FileName, rows: list[Row], reading: Reading, may_have_header: bool
) -> tuple[list[int], int, list[str]]:
    """The positions of an edge's two columns, the number of rows of header, and any warning."""
    wanted, first = reading.columns[-2:], rows[0]
    is_numbered = all(each.isdecimal() and 0 < len(each) < 9 and int(each) for each in wanted)
    named = ends_in(first, replace(reading, columns=()) if is_numbered else reading)
    ends = [int(each) - 1 for each in wanted] if wanted and is_numbered else named or [0, 1]
    if named and reading.header:
        if {*EXAMPLES} & {*folded(first)} and not wanted:
            raise InputError(
                f"{file} has several examples. Give it by itself, and not in a folder."
            )
        return ends, 1, []
    if not is_numbered:
        raise InputError(f"columns: the first row of {file} has {', '.join(first)}.")
    if may_have_header and reading.header and _has_words_above_numbers(rows, ends):
        return ends, 1, [f"warning: took the first row of {file} for a header: {', '.join(first)}"]
    return ends, 0, []


def _has_words_above_numbers(rows: Sequence[Row], ends: Sequence[int]) -> bool:
    """In both columns of an edge, or in another, such as that of its weight."""
    top, *below = ([row[at] for at in ends if at < len(row)] for row in rows)
    if cells.is_like_a_header(top, below):
        return True
    if not rows[1:] or any(cells.is_number(c) or c in cells.NOT_AVAILABLE for c in rows[0]):
        return False
    columns = enumerate(zip(*rows, strict=False))
    return any(
        at not in ends and each[0] and all(map(cells.is_number, each[1:])) for at, each in columns
    )


def _may_be_a_header(
    file: FileName, rows: Sequence[Row], ends: tuple[int, int], delimiter: str, is_numbered: bool
) -> Iterator[str]:
    """Its names never come again, or they are those that pandas gives to unnamed columns."""
    names = [rows[0][at] for at in ends]
    is_apart = not any(map(cells.is_number, names)) and {*names}.isdisjoint(
        row[at] for row in rows[1:] for at in ends
    )
    is_counted = delimiter != " " and rows[0] == [*map(str, range(len(rows[0])))]
    if rows[1:] and (is_apart or is_counted):
        advice = (
            "the columns by name" if is_numbered else f"--columns {shlex.quote(','.join(names))}"
        )
        yield f"warning: line 1 of {file} is read as an edge. If it is a header, give {advice}"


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
