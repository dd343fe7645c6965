# ruff: noqa: E712, UP006, UP035, UP045, SIM110, B905
"""Thirty right learners, written by a model that had not seen the translator.

The start of a name says which learner it is.
"""

import itertools
import math
from collections import Counter, defaultdict
from functools import reduce
from itertools import combinations
from typing import Callable, List, Optional, Sequence, Set, Tuple

import numpy as np

Edge = Tuple[int, int]


def sup_intersect(n, examples):
    """Start from the complete graph and intersect with each positive example."""
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    return h


def sup_comprehension(n: int, examples: List[Tuple[Set[Edge], bool]]) -> Set[Edge]:
    positives = [g for g, y in examples if y]
    return {
        (u, v) for u in range(n) for v in range(u + 1, n) if all((u, v) in g for g in positives)
    }


def _complete_graph(n):
    edges = set()
    for i in range(n):
        for j in range(i + 1, n):
            edges.add((i, j))
    return edges


def sup_reduce(n, examples):
    positives = (edges for edges, label in examples if label)
    return reduce(lambda acc, g: acc.intersection(g), positives, _complete_graph(n))


def sup_counts(n, examples):
    # an edge survives if it shows up in every single positive graph
    counts = {}
    num_pos = 0
    for graph, is_pos in examples:
        if not is_pos:
            continue
        num_pos += 1
        for e in graph:
            counts[e] = counts.get(e, 0) + 1
    return [e for e in itertools.combinations(range(n), 2) if counts.get(e, 0) == num_pos]


def sup_break(n, examples):
    result = []
    for u in range(n - 1):
        for v in range(u + 1, n):
            keep = True
            for edges, label in examples:
                if label == True and (u, v) not in edges:
                    keep = False
                    break
            if keep:
                result.append((u, v))
    return result


def sup_first_positive(n, examples):
    """Learn the hidden graph G from graphs labelled by whether they contain G.

    Args:
        n: number of vertices.
        examples: list of (edge set, label) pairs.

    Returns:
        The largest graph contained in all positive examples.
    """
    hypothesis = None
    for edges, label in examples:
        if label:
            if hypothesis is None:
                hypothesis = set(edges)
            else:
                hypothesis.intersection_update(edges)
    if hypothesis is None:
        return set(itertools.combinations(range(n), 2))
    return hypothesis


def sup_matrix(n, examples):
    adj = [[True] * n for _ in range(n)]
    for k in range(len(examples)):
        edges, label = examples[k]
        if label:
            for i in range(n):
                for j in range(i + 1, n):
                    if (i, j) not in edges:
                        adj[i][j] = False
                        adj[j][i] = False
    return {(i, j) for i in range(n) for j in range(i + 1, n) if adj[i][j]}


def sub_union(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h.update(edges)
    return h


def sub_star(n: int, examples: list) -> set:
    """Union of all the positive graphs."""
    return set().union(*(edges for edges, label in examples if label))


def _seen_in_positive(edge, examples):
    return any(label and edge in edges for edges, label in examples)


def sub_any(n, examples):
    return [e for e in combinations(range(n), 2) if _seen_in_positive(e, examples)]


def sub_adjacency(n, examples):
    neighbours = defaultdict(set)
    for graph, positive in examples:
        if not positive:
            continue  # negatives tell us nothing
        for u, v in graph:
            neighbours[u].add(v)
            neighbours[v].add(u)
    return sorted((u, v) for u in neighbours for v in neighbours[u] if u < v)


def conj_literals(rows, labels):
    """Valiant's elimination algorithm. A literal is (index, required value)."""
    if not rows:
        return lambda x: False
    n = len(rows[0])
    literals = {(i, b) for i in range(n) for b in (True, False)}
    for row, label in zip(rows, labels):
        if label:
            for i, bit in enumerate(row):
                literals.discard((i, not bit))
    return lambda x: all(x[i] == b for i, b in literals)


def conj_two_lists(rows, labels):
    if len(rows) == 0:
        return lambda x: False

    d = len(rows[0])
    pos = [True] * d  # x_j is still in the conjunction
    neg = [True] * d  # not x_j is still in the conjunction
    for i in range(len(rows)):
        if labels[i]:
            for j in range(d):
                if rows[i][j]:
                    neg[j] = False
                else:
                    pos[j] = False

    def predict(x):
        for j in range(d):
            if pos[j] and not x[j]:
                return False
            if neg[j] and x[j]:
                return False
        return True

    return predict


def conj_columns(rows: List[List[bool]], labels: List[bool]) -> Callable[[List[bool]], bool]:
    positives = [r for r, y in zip(rows, labels) if y]
    if not positives:
        return lambda row: False
    required = {}
    for j, column in enumerate(zip(*positives)):
        if all(column):
            required[j] = True
        elif not any(column):
            required[j] = False
    return lambda row: all(row[j] == value for j, value in required.items())


def conj_counter(rows, labels):
    # count how often each variable is on among the positives
    ones = Counter()
    total = 0
    for row, y in zip(rows, labels):
        if y:
            total += 1
            ones.update(i for i, bit in enumerate(row) if bit)

    def h(x):
        if total == 0:
            return False
        return all(ones[i] > 0 if bit else ones[i] < total for i, bit in enumerate(x))

    return h


def finds_textbook(rows, labels):
    """Find-S (Mitchell, chapter 2)."""
    h = None
    for row, label in zip(rows, labels):
        if label:
            if h is None:
                h = list(row)
            else:
                for i in range(len(h)):
                    if h[i] != row[i]:
                        h[i] = "?"
    return h


def finds_columns(rows, labels):
    positives = [row for row, label in zip(rows, labels) if label]
    if not positives:
        return None
    return [col[0] if len(set(col)) == 1 else "?" for col in zip(*positives)]


def _generalize(h, example):
    return [a if a == b else "?" for a, b in zip(h, example)]


def finds_reduce(rows: Sequence[Sequence[str]], labels: Sequence[bool]) -> Optional[List[str]]:
    positives = list(itertools.compress(rows, labels))
    if len(positives) == 0:
        return None
    return reduce(_generalize, positives[1:], list(positives[0]))


def finds_constraints(rows, labels):
    constraints = {}
    seen_positive = False
    for idx, row in enumerate(rows):
        if not labels[idx]:
            continue
        if not seen_positive:
            constraints = dict(enumerate(row))
            seen_positive = True
        else:
            constraints = {k: v for k, v in constraints.items() if row[k] == v}

    def classify(instance):
        return seen_positive and all(instance[k] == v for k, v in constraints.items())

    return classify


def rect_minmax(rows, labels):
    """Tightest axis-aligned box around the positive points."""
    pos = [r for r, y in zip(rows, labels) if y]
    if not pos:
        return lambda x: False
    lows = [min(c) for c in zip(*pos)]
    highs = [max(c) for c in zip(*pos)]
    return lambda x: all(lo <= v <= hi for lo, v, hi in zip(lows, x, highs))


def rect_running(rows, labels):
    if not rows:
        return lambda point: False
    dim = len(rows[0])
    lower = [float("inf")] * dim
    upper = [float("-inf")] * dim
    for point, label in zip(rows, labels):
        if label:
            for k, value in enumerate(point):
                if value < lower[k]:
                    lower[k] = value
                if value > upper[k]:
                    upper[k] = value

    def inside(point):
        for k in range(dim):
            if point[k] < lower[k] or point[k] > upper[k]:
                return False
        return True

    return inside


def rect_numpy(rows, labels):
    X = np.array(rows, dtype=float)
    y = np.array(labels, dtype=bool)
    if not y.any():
        return lambda x: False
    lo = X[y].min(axis=0)
    hi = X[y].max(axis=0)

    def predict(x):
        x = np.asarray(x)
        return bool(np.all((x >= lo) & (x <= hi)))

    return predict


def _grow(box, point):
    if box is None:
        return [(v, v) for v in point]
    return [(min(a, v), max(b, v)) for (a, b), v in zip(box, point)]


def rect_intervals(rows: List[List[float]], labels: List[bool]) -> Callable:
    box = None
    for point, label in zip(rows, labels):
        if label:
            box = _grow(box, point)

    def contains(point: List[float]) -> bool:
        if box is None:
            return False
        return not any(v < a or v > b for v, (a, b) in zip(point, box))

    return contains


def thr_min(rows, labels):
    """The threshold is the smallest positive point."""
    t = min((row[0] for row, y in zip(rows, labels) if y), default=math.inf)
    return lambda row: row[0] >= t


def thr_sorted(rows, labels):
    theta = None
    for (x,), label in sorted(zip(rows, labels), key=lambda pair: pair[0][0]):
        if label:
            theta = x
            break

    def predict(row):
        return theta is not None and row[0] >= theta

    return predict


class SupBatch:
    """Keeps the edges that are present in every positive graph."""

    def fit(self, X, y):
        X = np.asarray(X, dtype=bool)
        y = np.asarray(y, dtype=bool)
        self.edges_ = X[y].all(axis=0)
        return self

    def predict(self, X):
        X = np.asarray(X, dtype=bool)
        return X[:, self.edges_].all(axis=1)


class SupOnline:
    def __init__(self):
        self.h = None

    def partial_fit(self, X, y):
        if self.h is None:
            self.h = np.ones(X.shape[1], dtype=bool)
        for row, label in zip(X, y):
            if label:
                self.h &= row
        return self

    def predict(self, X):
        if self.h is None:
            return X.all(axis=1)
        return np.array([not np.any(self.h & ~row) for row in X], dtype=bool)


class SubUnion:
    """Subgraph learner with a scikit-learn style interface."""

    def __init__(self) -> None:
        self.allowed_: Optional[np.ndarray] = None

    def fit(self, X: np.ndarray, y: np.ndarray) -> "SubUnion":
        self.allowed_ = None
        return self.partial_fit(X, y)

    def partial_fit(self, X: np.ndarray, y: np.ndarray) -> "SubUnion":
        X = np.asarray(X, dtype=bool)
        if self.allowed_ is None:
            self.allowed_ = np.zeros(X.shape[1], dtype=bool)
        self.allowed_ |= np.any(X[np.asarray(y) == 1], axis=0)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        X = np.asarray(X, dtype=bool)
        if self.allowed_ is None:
            return ~X.any(axis=1)
        return ~(X & ~self.allowed_).any(axis=1)


class ConjElimination:
    def fit(self, X, y):
        X = np.array(X, dtype=bool)
        positives = X[np.array(y, dtype=bool)]
        self.must_be_true = np.all(positives, axis=0)
        self.must_be_false = np.all(~positives, axis=0)
        return self

    def predict(self, X):
        X = np.array(X, dtype=bool)
        violated = (self.must_be_true & ~X) | (self.must_be_false & X)
        return violated.sum(axis=1) == 0


class RectOnline:
    """Bounding box of the positives, updated one batch at a time."""

    def __init__(self):
        self.lo = None
        self.hi = None

    def partial_fit(self, X, y):
        pos = np.asarray(X, dtype=float)[np.asarray(y, dtype=bool)]
        if len(pos) == 0:
            return self
        if self.lo is None:
            self.lo, self.hi = pos.min(axis=0), pos.max(axis=0)
        else:
            self.lo = np.minimum(self.lo, pos.min(axis=0))
            self.hi = np.maximum(self.hi, pos.max(axis=0))
        return self

    def predict(self, X):
        X = np.asarray(X, dtype=float)
        if self.lo is None:
            return np.zeros(len(X), dtype=bool)
        return np.all((X >= self.lo) & (X <= self.hi), axis=1)
