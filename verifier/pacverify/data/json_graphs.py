"""Graphs as JSON Lines, or as one JSON array."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from pacverify.data.graph_sample import Collector, GraphSample
from pacverify.data.options import Reading
from pacverify.data.text import opened
from pacverify.errors import InputError
from pacverify.support.files import MOST_JSON_BYTES, FileName, without_repeats

# A number that names a vertex is kept as it was typed.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=without_repeats)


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


def _entries(file: FileName, is_array: bool) -> Iterator[tuple[str, int | None, Any]]:
    with opened(file, MOST_JSON_BYTES) if is_array else opened(file) as text:
        if is_array:
            for at, entry in enumerate(_parsed(text.read(), file, None), 1):
                yield f"{file}, example {at}", None, entry
        for number, line in enumerate(text, 1):
            if line.strip():
                yield str(file), number, _parsed(line, file, number)


def read_json_graphs(file: FileName, is_array: bool, reading: Reading) -> GraphSample:
    collector, key = Collector(reading), reading.label or "label"
    for name, line, entry in _entries(file, is_array):
        if problem := _problem(entry, None if reading.all_positive else key):
            raise InputError(f"{name}{f', line {line}' * bool(line)}: {problem}.")
        label = "" if entry.get(key) is None else str(entry[key])
        collector.add(name, line, entry["edges"], entry.get("vertices", ()), label)
    return collector.sample(file)


def _problem(entry: Any, key: str | None) -> str:
    if not isinstance(entry, dict) or not isinstance(entry.get("edges"), list):
        return 'an example is {"edges": [[u, v], ...], "label": ...}'
    if key and key not in entry:
        return f"the example has no {key!r}. If none has, give --all-positive"
    for edge in entry["edges"]:
        if type(edge) is not list or len(edge) != 2 or not type(edge[0]) is type(edge[1]) is str:
            return f"{json.dumps(edge):.60} is not a pair of vertices"
    vertices = entry.get("vertices", [])
    if not isinstance(vertices, list) or not all(isinstance(each, str) for each in vertices):
        return '"vertices" must be a list of names'
    return ""
