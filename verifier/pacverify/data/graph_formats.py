"""A reader for each kind of file that holds whole graphs, but for JSON and edge lists."""

from __future__ import annotations

import contextlib
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from xml.etree import ElementTree

import networkx as nx

from pacverify.data.edge_lists import is_a_matrix
from pacverify.data.graph_sample import Graph, from_networkx
from pacverify.data.kinds import Kind
from pacverify.data.options import Reading
from pacverify.data.text import lines_of, opened, unpacked
from pacverify.errors import InputError
from pacverify.support.files import MOST_JSON_BYTES, FileName
from pacverify.support.typed_numbers import MOST_VERTICES, whole


@contextlib.contextmanager
def _parsing(where: object, kind: Kind) -> Iterator[None]:
    """networkx passes on whatever a slip in a file leads to."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about attributes, which are not used
            yield
    except (InputError, UnicodeError, OSError, EOFError):
        raise
    except Exception as error:
        raise InputError(
            f"{where}: this is not {kind}: {str(error) or 'it ends early':.200}."
        ) from None


def _text_of(file: FileName, reading: Reading) -> str:
    with opened(file, reading.encoding, MOST_JSON_BYTES) as text:
        return text.read()


def _graph6(file: FileName, reading: Reading) -> Iterator[Graph]:
    for number, line in lines_of(file, reading.encoding):
        with _parsing(f"{file}, line {number}", Kind.GRAPH6):
            if not (found := re.fullmatch("(?:>>(?:graph|sparse)6<<)?(:?)([?-~]+)", line)):
                raise ValueError("it has other characters than ? to ~")
            count, _ = nx.readwrite.graph6.data_to_n([ord(each) - 63 for each in found[2][:8]])
            whole(count, f"{file}, line {number}: the number of vertices", 0, MOST_VERTICES)
            parse = nx.from_sparse6_bytes if found[1] else nx.from_graph6_bytes
            graph = parse((found[1] + found[2]).encode())
        yield from_networkx(graph, str(file), number)


def _dimacs(file: FileName, reading: Reading) -> Iterator[Graph]:
    """networkx has no reader for these. PACE's have no letter before an edge."""
    count, declared, edges = None, 0, []
    for number, line in lines_of(file, reading.encoding):
        match line.split():
            case ["c" | "n", *_]:
                pass
            case ["p", kind, n, m] if count is None and kind != "cnf":
                count = whole(n, f"{file}, line {number}: the number of vertices", 0, MOST_VERTICES)
                declared = whole(m, f"{file}, line {number}: the number of edges", 0, 2**40)
            case ["e" | "a", u, v, *_] | [u, v] if count is not None:
                ends = (whole(end, f"{file}, line {number}: a vertex", 1, count) for end in (u, v))
                edges.append((str(next(ends)), str(next(ends))))
            case _:
                raise InputError(f"{file}, line {number}: this is no line of {Kind.DIMACS}.")
    if count is None:
        raise InputError(f"{file} has no line such as `p edge 3 2`, so it is not {Kind.DIMACS}.")
    counts = len(edges), len({*map(frozenset, edges)})
    notes = [f"warning: {file} declares {declared:,} edges, and has {len(edges):,}"]
    vertices = map(str, range(1, count + 1))
    yield Graph(str(file), None, edges, vertices, notes=notes * (declared not in counts))


def _graphml(file: FileName, reading: Reading) -> Iterator[Graph]:
    """networkx would read only the first graph in it."""
    with unpacked(file, MOST_JSON_BYTES) as stream, _parsing(file, Kind.GRAPHML):
        root = ElementTree.parse(stream).getroot()
        if not (graphs := root.findall("{*}graph")) or root.find(".//{*}hyperedge") is not None:
            raise ValueError("it has no graph, or has a hyperedge")
    keys = {each.get("id"): each.get("attr.name") for each in root.findall("{*}key")}

    def data(element: ElementTree.Element) -> dict[Any, str]:
        return {keys.get(each.get("key")): each.text or "" for each in element.findall("{*}data")}

    for at, element in enumerate(graphs, 1):
        graph = nx.MultiGraph(None, label=data(element).get(reading.label or "label"))
        for node in element.findall(".//{*}node"):
            drawn = {"name": node.findtext("{*}data//{*}NodeLabel", "").strip()}
            graph.add_nodes_from([(node.get("id", ""), drawn | data(node))])
        edges = element.findall(".//{*}edge")
        graph.add_edges_from((each.get("source", ""), each.get("target", "")) for each in edges)
        names = dict(graph.nodes(data="name"))
        # igraph and yEd number the vertices of each file anew.
        is_numbered = all(re.fullmatch(r"n\d+", id) and name for id, name in names.items())
        if is_numbered and len({*names.values()}) == len(names):
            graph = nx.relabel_nodes(graph, names)
        yield from_networkx(graph, str(file) + f", graph {at}" * bool(graphs[1:]))


def _gexf(file: FileName, reading: Reading) -> Iterator[Graph]:
    with unpacked(file, MOST_JSON_BYTES) as stream, _parsing(file, Kind.GEXF):
        graph = nx.read_gexf(stream)
    yield from_networkx(graph, str(file))


def _gml(text: str) -> nx.Graph:
    graph = nx.parse_gml(text, label=None)
    names = dict(graph.nodes(data="label"))
    is_named = None not in names.values() and len({*map(str, names.values())}) == len(names)
    return nx.relabel_nodes(graph, {id: str(n) for id, n in names.items()}) if is_named else graph


def _pajek(text: str) -> nx.Graph:
    lines = [line.strip() for line in text.splitlines() if line.strip()[:1] not in ("", "%")]
    sections = [line.lower().split()[0] for line in lines if line[0] == "*"]
    if unknown := {*sections} - {"*network", "*vertices", "*edges", "*arcs"}:
        raise ValueError(f"the section {min(unknown)} is not read")
    if len({*sections}) < len(sections):
        raise ValueError("it has several networks, or a section twice")
    graph = nx.parse_pajek(lines)
    counts = [int(line.split()[1]) for line in lines if line.lower().startswith("*vertices")]
    if counts != [len(graph)]:
        raise ValueError("two vertices share a label, or one is not listed")
    return graph


def _adjacency(text: str) -> nx.Graph:
    lines = [line for line in text.splitlines() if line.strip() and line[0] != "#"]
    if any(re.search(r'[#,;("]|:(\s|$)', line.partition("{")[0]) for line in lines):
        raise ValueError("only spaces or tabs may part its names, and none may be quoted")
    if is_a_matrix([line.split() for line in lines]):
        raise ValueError("it is an adjacency matrix, which is not read")
    delimiter = "\t" if any("\t" in line for line in lines) else None
    is_multiline = any(line.endswith("}") for line in lines)
    # With no edges, that kind has only a 0 after each name.
    is_multiline |= "# GMT" in text and all(line.split()[1:] == ["0"] for line in lines)
    parse = nx.parse_multiline_adjlist if is_multiline else nx.parse_adjlist
    return parse(map(str.strip, lines), delimiter=delimiter)


def _of_text(
    kind: Kind, parse: Callable[[str], nx.Graph]
) -> Callable[[FileName, Reading], Iterator[Graph]]:
    def read(file: FileName, reading: Reading) -> Iterator[Graph]:
        with _parsing(file, kind):
            graph = parse(_text_of(file, reading))
        yield from_networkx(graph, str(file), key=reading.label)

    return read


READERS: Mapping[Kind, Callable[[FileName, Reading], Iterator[Graph]]] = {
    Kind.GRAPH6: _graph6,
    Kind.DIMACS: _dimacs,
    Kind.GRAPHML: _graphml,
    Kind.GEXF: _gexf,
    Kind.GML: _of_text(Kind.GML, _gml),
    Kind.PAJEK: _of_text(Kind.PAJEK, _pajek),
    Kind.LEDA: _of_text(Kind.LEDA, nx.parse_leda),
    Kind.ADJACENCY: _of_text(Kind.ADJACENCY, _adjacency),
}
