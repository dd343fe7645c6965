"""Graphs with named vertices as packed rows, with the columns in `combinations` order."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from pacverify.errors import InputError
from pacverify.runtime.packed import Packed, rows_of, words_for

MAX_VERTICES = 20_000  # one graph on this many takes 25 MB


class Vertices:
    def __init__(self, names: int | Iterable[Hashable]) -> None:
        if isinstance(names, int | np.integer):
            if names < 0:
                raise InputError(f"there cannot be {names} vertices")
            names = range(min(int(names), MAX_VERTICES + 1))
        self.names = tuple(names)
        if len(self.names) > MAX_VERTICES:
            raise InputError(f"a graph learner takes at most {MAX_VERTICES} vertices")
        self._number = {name: at for at, name in enumerate(self.names)}
        if len(self._number) < len(self.names):
            twice = next(name for at, name in enumerate(self.names) if self._number[name] != at)
            raise InputError(f"vertex {twice!r} is listed twice")
        self.columns = math.comb(len(self.names), 2)

    def _first_column(self, u: Any) -> Any:
        return u * (2 * len(self.names) - u - 1) // 2

    def edges(self, columns: Sequence[int]) -> list[tuple[Hashable, Hashable]]:
        starts = self._first_column(np.arange(len(self.names)))
        first = np.searchsorted(starts, columns, side="right") - 1
        second = np.asarray(columns, dtype=np.int64) - starts[first] + first + 1
        return [(self.names[u], self.names[v]) for u, v in zip(first, second, strict=True)]

    def pack(self, graphs: Sequence[_Graph]) -> Packed:
        words = np.zeros((len(graphs), words_for(self.columns)), np.uint64)
        for at, (row, (nodes, edges)) in enumerate(zip(words, graphs, strict=True)):
            try:
                for node in nodes:
                    self._number[node]
                ends = np.array([(self._number[u], self._number[v]) for u, v in edges], np.int64)
            except KeyError as unknown:
                raise InputError(
                    f"example {at} has the unknown vertex {unknown.args[0]!r}. "
                    "Name every vertex when you make the learner, with vertices=[...]"
                ) from None
            low, high = np.sort(ends.reshape(-1, 2), axis=1).T
            if (low == high).any():
                raise InputError(
                    f"example {at} has a self-loop at {self.names[low[low == high][0]]!r}"
                )
            columns = (self._first_column(low) + high - low - 1).astype(np.uint64)
            np.bitwise_or.at(row, columns >> 6, np.uint64(1) << (columns & 63))
        return Packed(words, self.columns)


def as_given(given: object, read: Vertices | None) -> object:
    """`clone` wants the very object back, but an iterator has been used up."""
    return read.names if read and isinstance(given, Iterator) else given


_Graph = tuple[Iterable[Hashable], list[tuple[Hashable, Hashable]]]


def read_graphs(x: Any, known: Vertices | None) -> tuple[Packed, Vertices]:
    """Examples in any accepted form, and the vertices: those known, or else those shown."""
    if hasattr(x, "edges"):
        raise InputError("X is one graph, and must be a list of them: write [graph]")
    if not isinstance(x, Packed) and not hasattr(x, "__array__"):
        if not isinstance(x, Iterable) or isinstance(x, str):
            raise InputError(f"X must be an array or a list of graphs, not {type(x).__name__}")
        x = list(x)
    if holds_graphs(x, if_empty=True):
        graphs = [_graph(example, at) for at, example in enumerate(x)]
        vertices = known or _named_in(graphs)
        return vertices.pack(graphs), vertices
    rows = rows_of(x, known.columns if known else None)
    return rows, known or _for_columns(rows.columns)


def holds_graphs(x: Any, if_empty: bool) -> bool:
    """Rows hold numbers, and graphs hold pairs. The first example that holds anything decides."""
    if isinstance(x, np.ndarray):
        return x.ndim == 3 and x.shape[2] == 2 and x.dtype != bool
    if not isinstance(x, list):
        return False
    for example in x:
        if not isinstance(example, list | tuple | np.ndarray):
            return isinstance(example, Iterable)
        if len(example):
            return isinstance(example[0], Iterable)
    return if_empty


def _graph(example: Any, at: int) -> _Graph:
    nodes = ()
    if hasattr(example, "edges"):
        if example.is_directed():
            raise InputError(f"example {at} is a directed graph: call to_undirected() on it")
        nodes, example = example.nodes, example.edges()
    if not isinstance(example, Iterable) or isinstance(example, str):
        raise InputError(
            f"example {at} is {example!r}, and must be a graph, edges or a boolean row"
        )
    edges = []
    for edge in example:
        ends = list(edge) if isinstance(edge, Iterable) and not isinstance(edge, str) else []
        if len(ends) != 2 or not all(isinstance(end, Hashable) and end == end for end in ends):
            raise InputError(f"example {at} has {edge!r}, which is not a pair of vertices")
        edges.append((ends[0], ends[1]))
    return nodes, edges


def _named_in(graphs: Sequence[_Graph]) -> Vertices:
    names: dict[Any, None] = {}
    for nodes, edges in graphs:
        names |= dict.fromkeys([*nodes, *(end for edge in edges for end in edge)])
    if not names:
        raise InputError("these examples name no vertex. Make the learner with vertices=[...]")
    with contextlib.suppress(TypeError):  # names of mixed kinds stay in order of appearance
        return Vertices(sorted(names))
    return Vertices(names)


def _for_columns(columns: int) -> Vertices:
    n = (1 + math.isqrt(1 + 8 * columns)) // 2
    if math.comb(n, 2) != columns:
        raise InputError(
            f"X has {columns} columns, and needs one for each pair of vertices: "
            f"{math.comb(n, 2)} for {n} vertices, or {math.comb(n + 1, 2)} for {n + 1}"
        )
    return Vertices(n)
