"""Graphs in JSON: one, an array of them, or one on each line."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from pacverify.data.graph_sample import Graph
from pacverify.data.kinds import suffix_of
from pacverify.data.options import Reading
from pacverify.data.text import opened
from pacverify.errors import InputError
from pacverify.support.files import MOST_JSON_BYTES, FileName, without_repeats

# A number that names a vertex is kept as it was typed.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=without_repeats)
_LINES = ".jsonl", ".ndjson"


def _parsed(text: str, file: FileName, line: int | None) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        advice = " JSON Lines has one whole example on each line." * bool(line)
        raise InputError(
            f"{file}, line {line or error.lineno}: this is not JSON: {error.msg}.{advice}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}{f', line {line}' * bool(line)}: {error}.") from None


def _entries(file: FileName, reading: Reading) -> Iterator[tuple[str, int | None, Any]]:
    with opened(file, reading.encoding) as text:
        first = next(
            filter(None, map(str.strip, iter(lambda: text.readline(MOST_JSON_BYTES), ""))), "{}"
        )
    is_whole = first[0] + first[-1] != "{}" and (first[0] == "[" or suffix_of(file) not in _LINES)
    with opened(file, reading.encoding, *[MOST_JSON_BYTES] * is_whole) as text:
        if is_whole and isinstance(found := _parsed(text.read(), file, None), list):
            yield from ((f"{file}, example {at}", None, e) for at, e in enumerate(found, 1))
        elif is_whole:
            yield str(file), None, found
        for number, line in enumerate(text, 1):
            if line.strip():
                yield str(file), number, _parsed(line, file, number)


def read_json_graphs(file: FileName, reading: Reading) -> Iterator[Graph]:
    key = reading.label or "label"
    for name, line, entry in _entries(file, reading):
        try:
            graph = Graph(name, line, *_graph_in(entry))
        except ValueError as error:
            raise InputError(f"{Graph(name, line, ()).where}: {error}.") from None
        holders = (each for each in (entry, entry.get("graph")) if isinstance(each, dict))
        labels = ["" if each[key] is None else str(each[key]) for each in holders if key in each]
        yield graph._replace(label=next(iter(labels), None))


def _graph_in(entry: Any) -> tuple[list[list[str]], list[str]]:
    match entry:
        case {"elements": {"nodes": [*nodes], "edges": [*links]}}:  # Cytoscape's
            nodes, links = ([e.get("data") for e in _objects(each)] for each in (nodes, links))
            edges, vertices = _linked(nodes, links)
        case {"nodes": [*nodes], "adjacency": [*rows]} if len(nodes) == len(rows) and all(
            isinstance(r, list) for r in rows
        ):
            pairs = zip(_objects(nodes), map(_objects, rows), strict=True)
            links = [
                {"source": u.get("id"), "target": v.get("id")} for u, row in pairs for v in row
            ]
            edges, vertices = _linked(nodes, links)
        case {"nodes": [*nodes], "links": [*links]} | {"nodes": [*nodes], "edges": [*links]}:
            edges, vertices = _linked(nodes, links)
        case {"edges": list(edges)}:
            vertices = entry.get("vertices", [])
        case _:
            raise ValueError(
                'an example is {"edges": [[u, v], ...], "label": ...}, or has "nodes" and "links"'
            )
    for edge in edges:
        if type(edge) is not list or len(edge) != 2 or not type(edge[0]) is type(edge[1]) is str:
            raise ValueError(f"{json.dumps(edge):.60} is not a pair of vertices")
    if not isinstance(vertices, list) or not all(isinstance(each, str) for each in vertices):
        raise ValueError("the vertices must be a list of names")
    return edges, vertices


def _objects(entries: list[Any]) -> list[dict[str, Any]]:
    for each in (each for each in entries if not isinstance(each, dict)):
        raise ValueError(f"{json.dumps(each):.60} is not a node or a link")
    return entries


def _linked(nodes: list[Any], links: list[Any]) -> tuple[Any, Any]:
    """A link has the ids of two nodes. As d3 has it, nodes with no id go by their places."""
    if not any(isinstance(each, dict) for each in (*nodes, *links)):
        return links, nodes
    ids = [_name(each.get("id", str(at))) for at, each in enumerate(_objects(nodes))]
    titles = [each.get("name") for each in nodes]
    is_named = not any("id" in each for each in nodes) and all(
        isinstance(each, str) for each in titles
    )
    names = dict(zip(ids, titles if is_named else ids, strict=True))
    if len({*names.values()}) < len(nodes):
        raise ValueError("two nodes have the same name")
    ends = [[_name(each.get(end)) for end in ("source", "target")] for each in _objects(links)]
    used = {end for pair in ends for end in pair}
    if is_named and used <= {*titles} and not used <= {*ids}:
        return ends, titles
    for end in used - {*ids}:
        raise ValueError(f"a link has the end {end:.60}, which is no node")
    return [[names[u], names[v]] for u, v in ends], [*names.values()]


def _name(id: object) -> str:
    """networkx writes a tuple as a list."""
    return f"({', '.join(map(_name, id))})" if isinstance(id, list) else str(id)
