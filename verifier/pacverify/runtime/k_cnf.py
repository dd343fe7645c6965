"""Learn a conjunction of short clauses."""

from __future__ import annotations

import itertools
import math
import numbers
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted
from pacverify.runtime.packed import OnBits, rows_of

MOST_CLAUSES = 10_000_000
_AT_ONCE = 1_000_000  # cells


class _Seen(NamedTuple):
    """A clause rules out one way to set its variables, so it is kept until a positive has that."""

    columns: int
    groups: NDArray[np.intp]  # each choice of k columns
    settings: Booleans  # for each group, which of its 2^k settings some positive has had


class KCNFLearner(OnBits, Incremental):
    """Keeps each clause of at most k literals that every positive example satisfies."""

    def __init__(self, k: int = 2) -> None:
        if not isinstance(k, numbers.Integral) or k < 0:
            raise InputError(f"k must be a whole number, at least 0, not {k!r}")
        self.k: int = k
        self._seen: _Seen | None = None

    def _fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, None)

    def _partial_fit(self, X: object, y: object) -> Self:
        return self._learn(X, y, self._seen)

    def _learn(self, x: object, y: object, seen: _Seen | None) -> Self:
        rows = rows_of(x, seen.columns if seen else None).unpack()
        positives = rows[boolean_labels(y, len(rows))]
        seen = seen._replace(settings=seen.settings.copy()) if seen else self._blank(rows.shape[1])
        for settings in _settings(positives, seen.groups):
            seen.settings[np.arange(len(seen.groups)), settings] = True
        self._seen = seen
        return self

    def _blank(self, columns: int) -> _Seen:
        k = min(int(self.k), columns)
        if k > 64 or (count := math.comb(columns, k)) << k > MOST_CLAUSES:
            raise InputError(
                f"{columns:,} columns have more than {MOST_CLAUSES:,} clauses of {k} literals"
            )
        groups = np.array(list(itertools.combinations(range(columns), k)), np.intp)
        return _Seen(columns, groups.reshape(count, k), np.zeros((count, 1 << k), bool))

    def _predict(self, X: object) -> Booleans:
        columns, groups, seen = self._state()
        parts = _settings(rows_of(X, columns).unpack(), groups)
        said = [seen[np.arange(len(groups)), settings].all(axis=1) for settings in parts]
        return np.concatenate([np.zeros(0, bool), *said])

    def _state(self) -> _Seen:
        if self._seen is None:
            raise not_fitted(self)
        return self._seen

    @property
    def clauses_(self) -> list[list[tuple[int, bool]]]:
        """Those that no shorter one implies. A literal is a column and the value that it wants."""
        _, groups, seen = self._state()
        k, found = groups.shape[1], set[tuple[tuple[int, bool], ...]]()
        cube = seen.reshape(len(groups), *[2] * k)
        for length in range(k + 1):
            for places in itertools.combinations(range(k), length):
                others = tuple(1 + at for at in range(k) if at not in places)
                for group, *setting in np.argwhere(~cube.any(axis=others)).tolist():
                    columns = groups[group, list(places)].tolist()
                    clause = tuple(zip(columns, (not bit for bit in setting), strict=True))
                    parts = (itertools.combinations(clause, n) for n in range(length))
                    if found.isdisjoint(itertools.chain(*parts)):
                        found.add(clause)
        return [list(clause) for clause in sorted(found, key=lambda each: (len(each), each))]


def _settings(rows: Booleans, groups: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    """How each row sets each group, as a number, a few rows at a time."""
    powers = 1 << np.arange(groups.shape[1])[::-1]
    step = max(1, _AT_ONCE // max(1, groups.size))
    for at in range(0, len(rows), step):
        yield rows[at : at + step][:, groups] @ powers
