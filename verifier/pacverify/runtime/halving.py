"""Predict by a majority of the hypotheses that have never been wrong."""

from __future__ import annotations

from typing import Self

import numpy as np

from pacverify.errors import InputError
from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted
from pacverify.runtime.packed import OnBits, rows_of


class HalvingLearner(OnBits, Incremental):
    """Column j of X is what hypothesis j predicts. A tie is called negative."""

    def __init__(self) -> None:
        self._alive: Booleans | None = None

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, None)

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, self._alive)

    def _learn(self, x: object, y: object, before: Booleans | None) -> Self:
        votes = rows_of(x, None if before is None else len(before)).unpack()
        right = (votes == boolean_labels(y, len(votes))[:, None]).all(axis=0)
        alive = np.asarray(right if before is None else before & right)
        if not alive.any():
            raise InputError("no hypothesis fits these examples, and halving needs one that does")
        self._alive = alive
        return self

    def _predict(self, X: object) -> Booleans:
        alive = self._state()
        votes = rows_of(X, len(alive)).unpack()[:, alive]
        return np.asarray(2 * votes.sum(axis=1) > votes.shape[1])

    def _state(self) -> Booleans:
        if self._alive is None:
            raise not_fitted(self)
        return self._alive

    @property
    def survivors_(self) -> list[int]:
        """The columns that have never been wrong."""
        return [int(at) for at in np.flatnonzero(self._state())]
