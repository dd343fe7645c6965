"""The two learners of graphs."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pacverify import runtime
from pacverify.data.cells import lookalikes
from pacverify.data.graphs import all_vertices, read_graphs
from pacverify.data.options import Reading
from pacverify.fitting.builtin import Builtin, Fitted, Sample, Vertices
from pacverify.fitting.hypothesis import Hypothesis

MOST_LISTED_IN_FULL = 1000  # vertices of a complete graph
_MOST_SHOWN = 20


class Edges(Hypothesis[list[list[str]] | None]):
    """None is a complete graph that is too large to list."""

    def rows(self) -> list[list[str]]:
        return [["u", "v"], *(self.value or [])]

    def words(self) -> list[str]:
        if (edges := self.value) is None:
            return ["h is the complete graph, since no example was positive"]
        parts = [f"{u} – {v}" for u, v in edges[:_MOST_SHOWN]]
        if (more := len(edges) - _MOST_SHOWN) > 0:
            parts.append(f"and {more:,} more; --output saves them all")
        return [f"h has {len(edges):,} edge{'s' * (len(edges) != 1)}", *(f"  {p}" for p in parts)]


@dataclass(frozen=True)
class OnGraphs(Builtin):
    # From the number of possible edges.
    model: Callable[[int], runtime.SparseSupergraphLearner | runtime.SparseSubgraphLearner]

    @property
    def options(self) -> Collection[str]:
        return "labels", "vertices", "columns"

    def run(self, data: object, reading: Reading, vertices: Vertices) -> tuple[Sample, Fitted]:
        sample = read_graphs(data, reading)
        n = len(names := all_vertices(sample.vertices, vertices, reading.encoding))
        low, high = np.minimum(sample.u, sample.v), np.maximum(sample.u, sample.v)
        rows = runtime.Sparse(sample.examples, low.astype(np.int64) * n + high, len(sample.labels))
        model = self.model(math.comb(n, 2))
        wrong = model.fit(rows, sample.labels).predict(rows) != sample.labels
        edges: list[list[str]] | None = None
        if (columns := model.columns_) is not None:
            edges = _in_order(np.stack(np.divmod(columns, max(1, n))), names)
        elif n <= MOST_LISTED_IN_FULL:
            edges = [*map(list, itertools.combinations(sorted(names, key=natural_order), 2))]
        others = f"there are no vertices but these {n:,}" * (vertices is None)
        told = Sample(sample.labels, sample.place, sample.notes + lookalikes(names), None, names)
        return told, Fitted(edges, wrong, None, others)


def natural_order(name: str) -> list[tuple[int, str]]:
    """2 comes before 10."""
    return [
        (len(run.lstrip("0")), run) if at % 2 else (0, run)
        for at, run in enumerate(re.split("([0-9]+)", name))
    ]


def _in_order(ends: NDArray[np.int64], vertices: Sequence[str]) -> list[list[str]]:
    """The same graph is listed in the same way, whatever the order of its file."""
    used = np.flatnonzero(np.bincount(ends.ravel(), minlength=1)).tolist()
    order = sorted(used, key=lambda at: natural_order(vertices[at]))
    rank = np.zeros(len(vertices), np.int64)
    rank[order] = np.arange(len(order))
    low, high = np.sort(rank[ends], axis=0)
    pairs = np.stack(np.divmod(np.sort(low * len(order) + high), max(1, len(order))), axis=1)
    listed: list[list[str]] = np.array([vertices[at] for at in order], object)[pairs].tolist()
    return listed


SUPERGRAPH = OnGraphs(Edges, runtime.SparseSupergraphLearner)
SUBGRAPH = OnGraphs(Edges, lambda possible_edges: runtime.SparseSubgraphLearner())
