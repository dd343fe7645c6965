"""Learn the one threshold that makes the fewest mistakes."""

from __future__ import annotations

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted, table

_CHUNK_CELLS = 1 << 22


class Stump(NamedTuple):
    """It calls x positive when (x[feature] >= cut) == above."""

    feature: int
    cut: float
    above: bool
    mistakes: int


class StumpLearner(Incremental):
    """ERM over thresholds of both polarities. It keeps its examples, since any may decide."""

    def __init__(self) -> None:
        self._batches: list[tuple[NDArray[np.float64], Booleans]] = []
        self._best: Stump | None = None

    def _fit(self, X: object, y: object) -> Self:
        self._batches, self._best = [self._batch(X, y, None)], None
        self._best = self.stump_  # so that to predict changes nothing
        return self

    def _partial_fit(self, X: object, y: object) -> Self:
        self._batches.append(self._batch(X, y, self._state() if self._batches else None))
        self._best = None
        return self

    def _batch(
        self, x: object, y: object, columns: int | None
    ) -> tuple[NDArray[np.float64], Booleans]:
        rows = table(x, columns, float)
        if not rows.shape[1]:
            raise InputError("a stump needs a feature, and X has no columns")
        return rows.copy(), boolean_labels(y, len(rows)).copy()

    def _state(self) -> int:
        """The number of columns."""
        if not self._batches:
            raise not_fitted(self)
        return int(self._batches[0][0].shape[1])

    def _predict(self, X: object) -> Booleans:
        feature, cut, above, _ = self.stump_
        return np.asarray((table(X, self._state(), float)[:, feature] >= cut) == above)

    @property
    def stump_(self) -> Stump:
        """Of equally good stumps, the one on the first feature and then with the lowest cut."""
        if self._best is None:
            columns = self._state()
            rows, labels = (np.concatenate(part) for part in zip(*self._batches, strict=True))
            self._batches = [(rows, labels)]
            step = max(1, _CHUNK_CELLS // max(1, len(rows)))
            found = (_best(rows[:, at : at + step], labels, at) for at in range(0, columns, step))
            self._best = min(found, key=lambda stump: stump.mistakes)
        return self._best


def _best(rows: NDArray[np.float64], labels: Booleans, first_feature: int) -> Stump:
    if not len(rows):
        return Stump(0, -np.inf, False, 0)
    order = np.argsort(rows.T, axis=1)
    cuts, signs = np.take_along_axis(rows.T, order, axis=1), np.where(labels, 1, -1)[order]
    # At the lowest cut every negative is wrong. Each example that the cut passes changes sides.
    wrong = np.count_nonzero(~labels) + np.cumsum(signs, axis=1) - signs
    mistakes = np.stack([wrong, len(rows) - wrong], axis=2)
    mistakes[:, 1:][cuts[:, 1:] == cuts[:, :-1]] = len(rows) + 1  # no cut parts equal values
    feature, at, below = map(int, np.unravel_index(np.argmin(mistakes), mistakes.shape))
    cut = float(cuts[feature, at]) if at else -np.inf
    return Stump(first_feature + feature, cut, not below, int(mistakes[feature, at, below]))
