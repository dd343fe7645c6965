"""Learners that keep a weight for each column, and see each example once, in order."""

from __future__ import annotations

import numbers
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted, table
from pacverify.runtime.packed import rows_of

Floats = NDArray[np.float64]


class _Online(Incremental):
    def __init__(self) -> None:
        self._memory: Floats | None = None

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, None)

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, self._memory)

    def _learn(self, x: object, y: object, before: Floats | None) -> Self:
        rows = self._rows(x, None if before is None else len(before))
        memory = np.zeros(rows.shape[1]) if before is None else before.copy()
        self._memory = self._after(memory, rows, boolean_labels(y, len(rows)))
        return self

    def _predict(self, X: object) -> Booleans:
        weights = self.weights_
        return self._says(weights, self._rows(X, len(weights)))

    @property
    def weights_(self) -> Floats:
        return self._weights(self._state())

    def _state(self) -> Floats:
        if self._memory is None:
            raise not_fitted(self)
        return self._memory

    def _rows(self, x: object, columns: int | None) -> NDArray[Any]:
        return rows_of(x, columns).unpack()

    def _after(self, memory: Floats, rows: NDArray[Any], labels: Booleans) -> Floats:
        raise NotImplementedError

    def _weights(self, memory: Floats) -> Floats:
        raise NotImplementedError

    def _says(self, weights: Floats, rows: NDArray[Any]) -> Booleans:
        raise NotImplementedError


class PerceptronLearner(_Online):
    """It has no bias term: for one, add a column of ones. A tie is called negative."""

    def _rows(self, x: object, columns: int | None) -> Floats:
        rows = table(x, columns, float)
        if len(infinite := np.argwhere(np.isinf(rows))):
            raise InputError(f"X{infinite[0].tolist()} is infinite")
        return rows

    def _after(self, memory: Floats, rows: Floats, labels: Booleans) -> Floats:
        for signed in np.where(labels[:, None], rows, -rows):
            if memory @ signed <= 0:
                memory += signed
        return memory

    def _weights(self, memory: Floats) -> Floats:
        return memory.copy()

    def _says(self, weights: Floats, rows: Floats) -> Booleans:
        return rows @ weights > 0


class WinnowLearner(_Online):
    """Says yes when the weights of the true columns reach the number of columns."""

    def _after(self, memory: Floats, rows: Booleans, labels: Booleans) -> Floats:
        # The memory holds exponents, so that a weight that is halved for long can come back.
        weights = self._weights(memory)
        for row, label in zip(rows, labels, strict=True):
            if self._says(weights, row) != label:
                memory[row] += 1 if label else -1
                weights = self._weights(memory)
        return memory

    def _weights(self, memory: Floats) -> Floats:
        return np.exp2(memory)

    def _says(self, weights: Floats, rows: Booleans) -> Booleans:
        return rows @ weights >= len(weights)


class WeightedMajorityLearner(_Online):
    """Column j of X is what expert j says. The best has the weight 1, and a tie is negative."""

    def __init__(self, beta: float = 0.5) -> None:
        if not (isinstance(beta, numbers.Real) and 0 < beta < 1):
            raise InputError(f"beta must lie between 0 and 1, not {beta!r}")
        super().__init__()
        self.beta: float = beta

    def _after(self, memory: Floats, rows: Booleans, labels: Booleans) -> Floats:
        memory += (rows != labels[:, None]).sum(axis=0)
        return memory

    def _weights(self, memory: Floats) -> Floats:
        return np.asarray(float(self.beta) ** (memory - memory.min(initial=np.inf)))

    def _says(self, weights: Floats, rows: Booleans) -> Booleans:
        return rows @ weights > ~rows @ weights
