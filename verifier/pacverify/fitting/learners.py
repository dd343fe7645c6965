"""Run a runtime learner on a sample, and put its hypothesis in the file's own names."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacverify import runtime
from pacverify.data.graph_sample import GraphSample
from pacverify.data.tables import Table

MOST_LISTED_IN_FULL = 1000  # vertices of a complete graph


class Fitted(NamedTuple):
    hypothesis: Any
    wrong: NDArray[np.bool_]  # for each example
    size: dict[str, Any] | None  # the class, as `bound` takes it; None if it is infinite
    assuming: str = ""  # what the count of the class takes for granted
    numbers: NDArray[np.float64] | None = None  # the table, if it can be plotted


def natural_order(name: str) -> list[tuple[int, str]]:
    """2 comes before 10."""
    return [
        (len(run.lstrip("0")), run) if at % 2 else (0, run)
        for at, run in enumerate(re.split("([0-9]+)", name))
    ]


def graph(learner: str, sample: GraphSample, vertices: Sequence[str], declared: bool) -> Fitted:
    n = len(vertices)
    low, high = np.minimum(sample.u, sample.v), np.maximum(sample.u, sample.v)
    rows = runtime.Sparse(sample.examples, low.astype(np.int64) * n + high, len(sample.labels))
    model: runtime.SparseSupergraphLearner | runtime.SparseSubgraphLearner
    if learner == "supergraph":
        model = runtime.SparseSupergraphLearner(math.comb(n, 2))
    else:
        model = runtime.SparseSubgraphLearner()
    wrong, columns = model.fit(rows, sample.labels).predict(rows) != sample.labels, model.columns_
    edges: list[list[str]] | None = None
    if columns is not None:
        edges = _in_order(np.stack(np.divmod(columns, max(1, n))), vertices)
    elif n <= MOST_LISTED_IN_FULL:
        edges = [*map(list, itertools.combinations(sorted(vertices, key=natural_order), 2))]
    others = "" if declared else f"there are no vertices but these {n:,}"
    return Fitted(edges, wrong, {"vertices": n}, others)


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


def find_s(table: Table) -> Fitted:
    rows = table.categories()
    model = runtime.FindSLearner().fit(rows, table.labels)
    pattern = model.pattern_ and [
        "?" if code is runtime.ANY else column.values[code]
        for code, column in zip(model.pattern_, table.columns, strict=True)
    ]
    size = math.prod(len(column.values) + 1 for column in table.columns) + 1
    values = "the attributes have no values but those in the file"
    return Fitted(pattern, model.predict(rows) != table.labels, {"class_size": size}, values)


def conjunction(table: Table) -> Fitted:
    rows, pattern = table.booleans(), None
    model = runtime.ConjunctionLearner().fit(rows, table.labels)
    if table.labels.any():  # a literal is spelled as the first positive spells it
        fixed, first = {*model.plain_, *model.negated_}, table.grid.row(int(table.labels.argmax()))
        pattern = [first[column] if at in fixed else "?" for at, column in enumerate(table.taken)]
    size = 3 ** len(table.taken) + 1
    return Fitted(pattern, model.predict(rows) != table.labels, {"class_size": size})


def rectangle(table: Table) -> Fitted:
    rows = table.numbers()
    model = runtime.RectangleLearner().fit(rows, table.labels)
    box = [list(ends) for ends in model.box_] if model.box_ else None
    return Fitted(box, model.predict(rows) != table.labels, None, numbers=rows)


def stump(table: Table) -> Fitted:
    rows = table.numbers()
    model = runtime.StumpLearner().fit(rows, table.labels)
    feature, cut, above, _ = model.stump_
    rule = {"attribute": table.attributes[feature], "index": feature, "above": above}
    # Counting only the cuts that the sample suggests would be cheating, so every float is counted.
    size = {"class_size": 2 * len(table.taken) * 2**64}
    hypothesis = {**rule, "cut": cut if math.isfinite(cut) else None}
    return Fitted(hypothesis, model.predict(rows) != table.labels, size, numbers=rows)


ON_TABLES: dict[str, Callable[[Table], Fitted]] = {
    "find-s": find_s,
    "conjunction": conjunction,
    "rectangle": rectangle,
    "stump": stump,
}
