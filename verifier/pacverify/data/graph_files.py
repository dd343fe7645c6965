"""Graphs in the formats that networkx reads: graph6, GraphML and edge lists."""

from __future__ import annotations

import re
import warnings
from pathlib import Path
from xml.etree.ElementTree import ParseError

import networkx as nx

from pacverify.data import cells
from pacverify.data.graph_sample import Collector, GraphSample
from pacverify.data.options import Reading
from pacverify.data.text import opened, within_limit
from pacverify.errors import InputError
from pacverify.support.files import MOST_JSON_BYTES, FileName

_HEADERS = [["u", "v"], ["source", "target"], ["from", "to"]]


def _lines(file: FileName) -> list[tuple[int, str]]:
    with opened(file) as text:
        return [(number, line.strip()) for number, line in enumerate(text, 1) if line.strip()]


def read_graph6(file: FileName, reading: Reading) -> GraphSample:
    lines, collector = _lines(file), Collector(reading)
    if reading.labels is None and not reading.all_positive:
        raise InputError(f"{file} has no labels. Give them with --labels FILE, or --all-positive.")
    labels = (
        [text for _, text in _lines(reading.labels)] if reading.labels else ["yes"] * len(lines)
    )
    if labels[:1] and labels[0].casefold() in ("label", "labels"):
        del labels[0]
    if len(labels) != len(lines):
        raise InputError(
            f"{file} has {len(lines)} graphs, and {reading.labels} {len(labels)} labels."
        )
    for (number, line), label in zip(lines, labels, strict=True):
        try:
            if not re.fullmatch("(>>graph6<<)?[?-~]+", line):
                raise ValueError("it has other characters than ? to ~")
            graph = nx.from_graph6_bytes(line.encode())
        except (ValueError, IndexError, nx.NetworkXError) as error:
            raise InputError(f"{file}, line {number}: this is not graph6: {error}.") from None
        edges = ((str(u), str(v)) for u, v in graph.edges)
        collector.add(str(file), number, edges, map(str, graph), label)
    return collector.sample(file)


def read_folders(folder: Path, reading: Reading) -> GraphSample:
    collector, entries = Collector(reading), _visible(folder)
    if strays := [e for e in entries if e.is_dir() and cells.truth(e.name) is None]:
        raise InputError(f"{strays[0]} must be called positive or negative.")
    sides = [(entry, entry.name) for entry in entries if entry.is_dir()]
    if not sides and not reading.all_positive:
        raise InputError(f"{folder} needs folders called positive and negative, or --all-positive.")
    for side, label in sides or [(folder, "yes")]:
        for file in _visible(side):
            graph = (
                _graphml(file) if file.suffix.lower() in (".graphml", ".xml") else _edge_list(file)
            )
            collector.add(str(file), None, graph.edges(), graph, label)
    return collector.sample(folder)


def _visible(folder: Path) -> list[Path]:
    clutter = ("Thumbs.db", "desktop.ini", "__MACOSX")
    try:
        return sorted(e for e in folder.iterdir() if e.name[0] != "." and e.name not in clutter)
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}.") from None


def _graphml(file: Path) -> nx.Graph:
    path = within_limit(file, MOST_JSON_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):  # about attributes, which are not used
            return nx.read_graphml(path)
    except (ParseError, nx.NetworkXError, ValueError, LookupError, OSError) as error:
        raise InputError(f"{file} cannot be read as GraphML: {error}.") from None


def _edge_list(file: Path) -> nx.Graph:
    """networkx would pass over a line with one name in silence, so each is looked at first."""
    lines = [(n, line) for n, line in _lines(file) if not line.startswith(("#", "%"))]
    first = lines[0][1].partition("{")[0] if lines else ""  # networkx writes attributes in braces
    delimiter = next((each for each in "\t;," if each in first), None)
    pairs = []
    for number, line in lines:
        ends = [end.strip().strip('"') for end in line.split(delimiter)[:2]]
        if len(ends) < 2 or ends[0] == ends[1] or "" in ends:
            problem = "a self-loop" if len({*ends}) < len(ends) else "not two vertices"
            raise InputError(f"{file}, line {number}: this is {problem}.")
        if number != lines[0][0] or [end.casefold() for end in ends] not in _HEADERS:
            pairs.append("\n".join(ends))
    return nx.parse_edgelist(pairs, comments=None, delimiter="\n", data=False)
