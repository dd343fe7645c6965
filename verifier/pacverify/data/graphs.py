"""Read a sample of graphs, in whichever format it is."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from pathlib import Path

from pacverify.data.edge_rows import read_edge_rows
from pacverify.data.graph_sample import GraphSample
from pacverify.data.json_graphs import read_json_graphs
from pacverify.data.options import Reading
from pacverify.data.text import opened
from pacverify.errors import InputError
from pacverify.support.files import FileName
from pacverify.support.typed_numbers import MOST_VERTICES, whole


def read_graphs(data: FileName, reading: Reading) -> GraphSample:
    path = Path(data)
    if path.is_dir() or reading.labels or path.suffix.lower() in (".g6", ".graph6"):
        from pacverify.data.graph_files import read_folders, read_graph6

        return read_folders(path, reading) if path.is_dir() else read_graph6(data, reading)
    with opened(data) as text:
        start = text.read(4096).lstrip()[:1]
    if start in ("[", "{") or path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return read_json_graphs(data, start == "[", reading)
    return read_edge_rows(data, reading)


def all_vertices(named: Sequence[str], given: int | str | Sequence[str] | None) -> list[str]:
    """Those that the sample names come first. `given` is a count, or names, or a file of names."""
    if isinstance(given, str) and not given.strip().isdecimal():
        if Path(given[:255]).is_file():
            with opened(given) as text:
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
