"""Learn a hidden graph from its supergraphs, or from its subgraphs."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Iterable
from typing import ClassVar, Self

import numpy as np

from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted
from pacverify.runtime.packed import (
    OnBits,
    Packed,
    Words,
    all_columns,
    column_numbers,
    combine,
    matching,
)
from pacverify.runtime.vertices import Vertices, as_given, read_graphs


class _GraphLearner(OnBits, Incremental):
    _merge: ClassVar[np.ufunc]

    def __init__(self, vertices: int | Iterable[Hashable] | None = None) -> None:
        """`vertices` is a count or the names. Without it, they are read from the first examples."""
        self._declared = None if vertices is None else Vertices(vertices)
        self._learned: tuple[Vertices, Words] | None = None
        self.vertices = as_given(vertices, self._declared)

    @functools.cached_property
    def vertices(self) -> object:
        """For pickles that have no such attribute."""
        return self._declared and self._declared.names

    def _start(self, columns: int) -> Words:
        raise NotImplementedError

    def _accepts(self, rows: Packed, h: Words) -> Booleans:
        raise NotImplementedError

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, self._declared, None)

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, *self._learned) if self._learned else self._fit(X, y)

    def _learn(self, x: object, y: object, known: Vertices | None, h: Words | None) -> Self:
        rows, vertices = read_graphs(x, known)
        positive = boolean_labels(y, len(rows))
        start = self._start(rows.columns) if h is None else h
        self._learned = vertices, combine(self._merge, start, rows, positive)
        return self

    def _predict(self, X: object) -> Booleans:
        vertices, h = self._state()
        return self._accepts(read_graphs(X, vertices)[0], h)

    def _state(self) -> tuple[Vertices, Words]:
        if self._learned is None:
            raise not_fitted(self)
        return self._learned

    @property
    def vertices_(self) -> tuple[Hashable, ...]:
        """The vertices, in the order that numbers the columns."""
        return self._state()[0].names

    @property
    def edges_(self) -> list[tuple[Hashable, Hashable]]:
        """The hypothesis."""
        vertices, h = self._state()
        return vertices.edges(column_numbers(h, vertices.columns))


class SupergraphLearner(_GraphLearner):
    """A positive example contains the hidden graph. The hypothesis is what they all share."""

    _merge = np.bitwise_and

    def _start(self, columns: int) -> Words:
        return all_columns(columns)

    def _accepts(self, rows: Packed, h: Words) -> Booleans:
        return matching(rows, h, h)


class SubgraphLearner(_GraphLearner):
    """A positive example lies within the hidden graph. The hypothesis is their union."""

    _merge = np.bitwise_or

    def _start(self, columns: int) -> Words:
        return np.zeros_like(all_columns(columns))

    def _accepts(self, rows: Packed, h: Words) -> Booleans:
        return matching(rows, all_columns(rows.columns) & ~h, np.zeros_like(h))
