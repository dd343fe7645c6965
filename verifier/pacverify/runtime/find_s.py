"""Learn a conjunction of attribute values."""

from __future__ import annotations

from typing import Any, Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted, table


class _Wildcard:
    def __repr__(self) -> str:
        return "ANY"

    def __reduce__(self) -> str:
        return "ANY"


ANY: Final = _Wildcard()  # not "?", which is how many files write a missing value


class _Pattern(NamedTuple):
    columns: int
    values: NDArray[Any] | None  # those of the first positive
    fixed: Booleans


class FindSLearner(Incremental):
    """Keeps the values on which all the positive examples agree."""

    def __init__(self) -> None:
        self._pattern: _Pattern | None = None

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, None)

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, self._pattern)

    def _learn(self, x: object, y: object, before: _Pattern | None) -> Self:
        rows = table(x, before.columns if before else None, object)
        positives = rows[boolean_labels(y, len(rows))]
        columns, values, fixed = before or (rows.shape[1], None, np.ones(rows.shape[1], bool))
        if len(positives):
            values = positives[0].copy() if values is None else values
            fixed = fixed & (positives == values).all(axis=0)
        self._pattern = _Pattern(columns, values, fixed)
        return self

    def _predict(self, X: object) -> Booleans:
        columns, values, fixed = self._state()
        rows = table(X, columns, object)
        if values is None:
            return np.zeros(len(rows), bool)
        return np.asarray((rows[:, fixed] == values[fixed]).all(axis=1))

    def _state(self) -> _Pattern:
        if self._pattern is None:
            raise not_fitted(self)
        return self._pattern

    @property
    def pattern_(self) -> list[Any] | None:
        """A value or `ANY` for each attribute. It is None until there is a positive."""
        _, values, fixed = self._state()
        if values is None:
            return None
        return [value if kept else ANY for value, kept in zip(values, fixed, strict=True)]
