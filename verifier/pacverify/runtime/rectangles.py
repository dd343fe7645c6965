"""Learn an axis-aligned box."""

from __future__ import annotations

from typing import Self

import numpy as np
from numpy.typing import NDArray

from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted, table


class RectangleLearner(Incremental):
    """The tightest box around the positive examples. Its faces belong to it."""

    def __init__(self) -> None:
        self._corners: NDArray[np.float64] | None = None
        self._empty = True

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, None)

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, self._corners)

    def _learn(self, x: object, y: object, before: NDArray[np.float64] | None) -> Self:
        rows = table(x, None if before is None else before.shape[1], float)
        inside = rows[boolean_labels(y, len(rows))]
        low, high = (np.inf, -np.inf) if before is None else before
        self._empty = (before is None or self._empty) and not len(inside)
        self._corners = np.array([
            np.minimum(low, inside.min(axis=0, initial=np.inf)),
            np.maximum(high, inside.max(axis=0, initial=-np.inf)),
        ])  # fmt: skip
        return self

    def _predict(self, X: object) -> Booleans:
        low, high = self._state()
        rows = table(X, len(low), float)
        return np.asarray(((low <= rows) & (rows <= high)).all(axis=1) & (not self._empty))

    def _state(self) -> NDArray[np.float64]:
        if self._corners is None:
            raise not_fitted(self)
        return self._corners

    @property
    def box_(self) -> list[tuple[float, float]] | None:
        """The low and the high end on each axis. It is None until there is a positive."""
        ends = self._state().T.tolist()
        return None if self._empty else [(low, high) for low, high in ends]
