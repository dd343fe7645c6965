"""A sample of graphs, as one long list of edges."""

from __future__ import annotations

import array
import collections
import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacverify.data import cells
from pacverify.data.cells import cell_text
from pacverify.data.grid import numbered
from pacverify.data.options import Reading
from pacverify.data.text import lines_of
from pacverify.errors import InputError
from pacverify.results.evidence import Json

_MOST_NOTES = 5


@dataclass(frozen=True)
class GraphSample:
    """Example `examples[i]` has an edge between the vertices `u[i]` and `v[i]`."""

    vertices: list[str]
    examples: NDArray[np.integer]
    u: NDArray[np.integer]
    v: NDArray[np.integer]
    labels: NDArray[np.bool_]
    place: Callable[[int], Json]  # of an example: its "example" name and its "line"
    notes: list[str]


class Graph(NamedTuple):
    """One example, as it was read."""

    name: str
    line: int | None
    edges: Iterable[Sequence[str]]
    vertices: Iterable[str] = ()
    label: str | None = None
    notes: Sequence[str] = ()
    titles: Mapping[str, str] = {}  # what its file calls each vertex, beside its id

    @property
    def where(self) -> str:
        return self.name if self.line is None else f"{self.name}, line {self.line}"


def from_networkx(graph: Any, name: str, line: int | None = None, key: str | None = None) -> Graph:
    names = {node: cell_text(node) for node in graph}
    if len({*names.values()}) < len(names):
        raise InputError(f"{name} has two vertices that are written alike, as 1 and '1' are.")
    edges, label = [(names[u], names[v]) for u, v in graph.edges()], graph.graph.get(key or "label")
    titles = {names[node]: str(title) for node, title in graph.nodes(data="name") if title}
    titles |= {
        names[n]: str(t)
        for n, t in graph.nodes(data="label")
        if isinstance(t, str) and not cells.is_number(t)
    }
    return Graph(
        name,
        line,
        edges,
        names.values(),
        None if label is None else cell_text(label),
        titles=titles,
    )


def collected(source: object, graphs: Iterable[Graph], reading: Reading) -> GraphSample:
    """Takes one example at a time, and keeps only numbers."""
    vertices = collections.defaultdict[str, int](itertools.count().__next__)
    number, ends, sizes = vertices.__getitem__, array.array("i"), array.array("q")
    kept, notes, titles = list[Graph](), dict[str, None](), dict[str, str]()
    for graph in graphs:
        before = len(ends)
        collections.deque(map(number, graph.vertices), 0)
        for u, v in graph.edges:
            if u == v or not (u and v):
                problem = f"a self-loop at {u!r}" if u and v else "a vertex with no name"
                raise InputError(f"{graph.where}: there is {problem}.")
            ends.extend((number(u), number(v)))
        sizes.append((len(ends) - before) // 2)
        kept.append(Graph(graph.name, graph.line, (), label=graph.label))
        notes.update(dict.fromkeys(graph.notes))
        for id, title in graph.titles.items():
            if titles.setdefault(id, title) != title and len(notes) < _MOST_NOTES:
                clash = f"{id} is both {titles[id]!r} and {title!r}"
                notes[f"warning: vertices are matched by their ids, and {clash}"] = None
    if not kept:
        raise InputError(f"{source} has no examples.")
    said = sorted(notes, key=lambda note: not note.startswith("warning"))[:_MOST_NOTES]
    both = np.array(ends, np.int32)
    return GraphSample(
        list(vertices),
        np.arange(len(kept)).repeat(sizes),
        both[::2],
        both[1::2],
        _labels(source, kept, reading),
        lambda at: {"example": kept[at].name, "line": kept[at].line},
        said + [f"and {len(notes) - len(said):,} more such notes"] * (len(notes) > len(said)),
    )


def _labels(source: object, graphs: Sequence[Graph], reading: Reading) -> NDArray[np.bool_]:
    if reading.all_positive:
        return np.ones(len(graphs), bool)
    labels = [each.label for each in graphs]
    if (given := reading.labels) is not None:
        labels = (
            [*given]
            if isinstance(given, list)
            else [t for _, t in lines_of(given, reading.encoding)]
        )
        if labels[:1] and str(labels[0]).casefold() in ("label", "labels"):
            del labels[0]
        if len(labels) != len(graphs):
            raise InputError(
                f"{source} has {len(graphs):,} graphs, and there are {len(labels):,} labels."
            )
    if None in labels:
        advice = " Give them with --labels FILE, or --all-positive." * ({*labels} == {None})
        where = graphs[labels.index(None)].where
        raise InputError(f"{where}: the example has no {reading.label or 'label'!r}.{advice}")
    spellings = numbered(map(str, labels))

    def blame(at: int, problem: str) -> InputError:
        return InputError(f"{graphs[int(np.argmax(spellings.codes == at))].where}: {problem}")

    return np.array(cells.truths(spellings.values, reading, blame, False), bool)[spellings.codes]
