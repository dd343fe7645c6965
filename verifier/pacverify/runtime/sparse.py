"""The graph learners for sparse samples. Time and memory follow the edges that are listed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, is_sparse, not_fitted
from pacverify.runtime.packed import rows_of, true_cells

Numbers: TypeAlias = NDArray[np.integer]


@dataclass(frozen=True, eq=False)
class Sparse:
    """Example `rows[i]` has the edge `columns[i]`, in any order and perhaps more than once.

    An edge is any number that names it. An example that is not mentioned has no edges.
    """

    rows: Numbers
    columns: Numbers
    examples: int

    def __post_init__(self) -> None:
        parts = self.rows, self.columns
        if not all(
            isinstance(p, np.ndarray) and p.dtype.kind == "i" and p.ndim == 1 for p in parts
        ):
            raise InputError("Sparse takes two flat arrays of integers, and a number of examples")
        if len(self.rows) != len(self.columns):
            raise InputError("Sparse needs a row for each column")
        if self.rows.min(initial=0) < 0 or self.rows.max(initial=-1) >= self.examples:
            raise InputError(f"the rows must be at least 0, and below {self.examples}")


def _sparse(x: Any) -> Sparse:
    if isinstance(x, Sparse):
        return x
    if is_sparse(x):
        return Sparse(*true_cells(x), x.shape[0])
    dense = rows_of(x, None).unpack()
    rows, columns = dense.nonzero()
    return Sparse(rows, columns, len(dense))


def _width(x: Any) -> int:
    return int(x.shape[1]) if is_sparse(x) else rows_of(x, None).columns


def _distinct(numbers: Numbers) -> Numbers:
    ordered = np.sort(numbers)
    return ordered.compress(np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)])


def _shared(x: Sparse, edges: Numbers) -> tuple[Numbers, Numbers]:
    """Each example with each of `edges`, by position, that it has. No pair comes twice."""
    listed = np.isin(x.columns, edges)
    at = np.searchsorted(edges, x.columns[listed])
    pairs = _distinct(x.rows[listed].astype(np.int64) * len(edges) + at)
    return np.divmod(pairs, max(1, len(edges)))


class _SparseLearner(Incremental):
    def __init__(self) -> None:
        self._fitted = False
        self._h: Numbers | None = None  # None until there is a positive

    def _merged(self, h: Numbers | None, x: Sparse, positive: Booleans) -> Numbers:
        raise NotImplementedError

    def _from_sparse(self, X: Any) -> object:
        return X

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(_sparse(X), y, None)

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(_sparse(X), y, self._h)

    def _learn(self, x: Sparse, y: object, h: Numbers | None) -> Self:
        positive = boolean_labels(y, x.examples)
        self._h, self._fitted = self._merged(h, x, positive) if positive.any() else h, True
        return self

    def _state(self) -> Numbers | None:
        if not self._fitted:
            raise not_fitted(self)
        return self._h


class SparseSupergraphLearner(_SparseLearner):
    """`possible_edges` is needed only to know the complete graph in `Sparse` examples."""

    def __init__(self, possible_edges: int | None = None) -> None:
        super().__init__()
        self._possible = possible_edges

    @property
    def possible_edges(self) -> int | None:
        return self._possible

    def _merged(self, h: Numbers | None, x: Sparse, positive: Booleans) -> Numbers:
        if h is None:
            h = _distinct(x.columns[x.rows == positive.argmax()])
        rows, at = _shared(x, h)
        return h.compress(np.bincount(at[positive[rows]], minlength=len(h)) == positive.sum())

    def _predict(self, X: object) -> Booleans:
        x, h = _sparse(X), self._state()
        if h is None:  # the complete graph, which is never built
            wanted = self._possible if isinstance(X, Sparse) else _width(X)
            h = _distinct(x.columns)
            if wanted is None or len(h) < wanted:
                return np.zeros(x.examples, bool)
        return np.asarray(np.bincount(_shared(x, h)[0], minlength=x.examples) == len(h))

    @property
    def columns_(self) -> Numbers | None:
        """The hypothesis's edges, in order. None stands for the complete graph."""
        return self._state()


class SparseSubgraphLearner(_SparseLearner):
    def _merged(self, h: Numbers | None, x: Sparse, positive: Booleans) -> Numbers:
        new = x.columns[positive[x.rows]]
        return _distinct(new if h is None else np.concatenate([h, new]))

    def _predict(self, X: object) -> Booleans:
        x = _sparse(X)
        outside = x.rows[~np.isin(x.columns, self.columns_)]
        return np.asarray(np.bincount(outside, minlength=x.examples) == 0)

    @property
    def columns_(self) -> Numbers:
        """The hypothesis's edges, in order."""
        h = self._state()
        return np.zeros(0, np.int64) if h is None else h
