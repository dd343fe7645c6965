"""Read a sample of graphs, in whichever format it is."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pacverify.data.edge_lists import EXAMPLES, delimiter_in, folded, read_edge_list
from pacverify.data.edge_rows import read_edge_rows
from pacverify.data.graph_folders import read_folder
from pacverify.data.graph_sample import Graph, GraphSample, collected, from_networkx
from pacverify.data.json_graphs import read_json_graphs
from pacverify.data.kinds import TABLES, Kind, kind_of, suffix_of
from pacverify.data.options import Reading
from pacverify.data.sources import IN_MEMORY, is_file
from pacverify.data.text import opened
from pacverify.errors import InputError
from pacverify.support.files import FileName
from pacverify.support.typed_numbers import MOST_VERTICES, whole


def read_graphs(data: Any, reading: Reading) -> GraphSample:
    if not is_file(data):
        given = [data] if hasattr(data, "edges") and not hasattr(data, "columns") else data
        if hasattr(given, "__array__") or not isinstance(given, Iterable):
            return read_edge_rows(data, reading)
        return collected(IN_MEMORY, _in_memory(given, reading), reading)
    if Path(data).is_dir():
        read = functools.partial(_graphs_in, reading=reading)
        return collected(data, read_folder(Path(data), read), reading)
    if (kind := kind_of(data, reading.encoding)) is Kind.ROWS:
        kind = (
            Kind.GRAPH6
            if reading.labels
            else Kind.EDGE_LIST
            if _is_one_graph(data, reading)
            else kind
        )
    if kind in TABLES:
        return read_edge_rows(data, reading)
    return collected(data, _graphs_in(data, reading, kind), reading)


def _is_one_graph(file: FileName, reading: Reading) -> bool:
    """Two columns were named, or the file is called an edge list and names no example column."""
    if reading.columns or suffix_of(file) != ".edgelist" or not reading.header:
        return len(reading.columns) == 2
    with opened(file, reading.encoding, None) as text:
        lines = (line for line in text if line.strip()[:1] not in ("", "#", "%"))
        line = next(lines, "").strip().replace('"', "")
    first = folded([*filter(None, line.split(reading.delimiter or delimiter_in(line)))])
    return len(first) < 4 and not {*EXAMPLES} & {*first}


def _graphs_in(file: FileName, reading: Reading, kind: Kind | None = None) -> Iterator[Graph]:
    kind = kind or kind_of(file, reading.encoding)
    if kind in (Kind.ROWS, Kind.EDGE_LIST):
        return read_edge_list(file, reading)
    if kind in TABLES:
        raise InputError(f"{file} is {kind}, which is not read in a folder. Give it by itself.")
    if kind is Kind.JSON:
        return read_json_graphs(file, reading)
    from pacverify.data.graph_formats import READERS  # networkx is slow to import

    return READERS[kind](file, reading)


def _in_memory(graphs: Iterable[Any], reading: Reading) -> Iterator[Graph]:
    for at, graph in enumerate(graphs, 1):
        if not hasattr(graph, "edges"):
            raise InputError(f"example {at} is a {type(graph).__name__}, and no networkx graph.")
        yield from_networkx(graph, f"example {at}", key=reading.label)


def all_vertices(
    named: Sequence[str], given: int | str | Sequence[str] | None, encoding: str | None = None
) -> list[str]:
    """Those that the sample names come first. `given` is a count, or names, or a file of names."""
    if isinstance(given, str) and not given.strip().isdecimal():
        if Path(given[:255]).is_file():
            with opened(given, encoding) as text:
                given = list(text)
        else:
            given = given.split(",")
    if given is None or isinstance(given, int | str):
        count = whole(len(named) if given is None else given, "vertices", 0, MOST_VERTICES)
        if count < len(named):
            raise InputError(
                f"vertices: the sample names {len(named):,}, which is more than {count:,}."
            )
        taken = {*named}
        unnamed = (name for name in map(str, itertools.count()) if name not in taken)
        return [*named, *itertools.islice(unnamed, count - len(named))]
    listed = dict.fromkeys(filter(None, (str(name).strip() for name in given)))
    if unknown := [name for name in named if name not in listed]:
        raise InputError(f"vertices: the sample has {unknown[0]!r}, which is not among them.")
    whole(len(listed), "vertices", 0, MOST_VERTICES)
    return list(dict.fromkeys([*named, *listed]))
