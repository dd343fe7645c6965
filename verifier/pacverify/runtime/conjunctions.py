"""Learn a conjunction of literals."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Iterable
from typing import Literal, NamedTuple, Self

import numpy as np

from pacverify.errors import InputError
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
    rows_of,
)
from pacverify.runtime.vertices import Vertices, as_given, holds_graphs, read_graphs


class _Literals(NamedTuple):
    columns: int
    plain: Words
    negated: Words


class ConjunctionLearner(OnBits, Incremental):
    """Keeps the literals that every positive example satisfies.

    With `vertices`, the examples may be graphs, and there is a variable for each possible edge.
    """

    def __init__(
        self,
        literals: Literal["both", "plain", "negated"] = "both",
        vertices: int | Iterable[Hashable] | None = None,
    ) -> None:
        if literals not in ("both", "plain", "negated"):
            raise InputError(f"literals must be 'both', 'plain' or 'negated', not {literals!r}")
        self._signs = literals
        self._vertices = None if vertices is None else Vertices(vertices)
        self._kept: _Literals | None = None
        self.vertices = as_given(vertices, self._vertices)

    @property
    def literals(self) -> str:
        return self._signs

    @functools.cached_property
    def vertices(self) -> object:
        """For pickles that have no such attribute."""
        return self._vertices and self._vertices.names

    def _rows(self, x: object, kept: _Literals | None) -> Packed:
        if self._vertices:
            return read_graphs(x, self._vertices)[0]
        if isinstance(x, list) and holds_graphs(x, if_empty=False):
            raise InputError("to learn from graphs, make the learner with vertices=[...]")
        return rows_of(x, kept.columns if kept else None)

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, None)

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, self._kept)

    def _learn(self, x: object, y: object, kept: _Literals | None) -> Self:
        rows = self._rows(x, kept)
        positive = boolean_labels(y, len(rows))
        if kept is None:
            every = all_columns(rows.columns)
            none = np.zeros_like(every)
            kept = _Literals(
                rows.columns,
                none if self._signs == "negated" else every,
                none if self._signs == "plain" else every,
            )
        ever_true = combine(np.bitwise_or, np.zeros_like(kept.negated), rows, positive)
        always_true = combine(np.bitwise_and, kept.plain, rows, positive)
        self._kept = _Literals(rows.columns, always_true, kept.negated & ~ever_true)
        return self

    def _predict(self, X: object) -> Booleans:
        kept = self._state()
        rows = self._rows(X, kept)
        if (kept.plain & kept.negated).any():  # it has a variable and its negation
            return np.zeros(len(rows), bool)
        return matching(rows, kept.plain | kept.negated, kept.plain)

    def _state(self) -> _Literals:
        if self._kept is None:
            raise not_fitted(self)
        return self._kept

    @property
    def plain_(self) -> list[int]:
        """The columns that must be true."""
        return column_numbers(self._state().plain, self._state().columns)

    @property
    def negated_(self) -> list[int]:
        """The columns that must be false."""
        return column_numbers(self._state().negated, self._state().columns)
