"""Learn a threshold on one number."""

from __future__ import annotations

from typing import Self

import numpy as np

from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted, table


class ThresholdLearner(Incremental):
    """Accepts whatever is at least the least positive example. X has one column."""

    def __init__(self) -> None:
        self._least: list[float] | None = None

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, [])

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, self._least or [])

    def _learn(self, x: object, y: object, before: list[float]) -> Self:
        values = table(x, 1, float)[:, 0]
        positives = np.append(values[boolean_labels(y, len(values))], before)
        self._least = [float(positives.min())] if len(positives) else []
        return self

    def _predict(self, X: object) -> Booleans:
        least, values = self.threshold_, table(X, 1, float)[:, 0]
        return np.zeros(len(values), bool) if least is None else values >= least

    @property
    def threshold_(self) -> float | None:
        """It is None until there is a positive."""
        return next(iter(self._state()), None)

    def _state(self) -> list[float]:
        if self._least is None:
            raise not_fitted(self)
        return self._least
