"""The most specific and the most general patterns that fit."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.estimator import Incremental
from pacverify.runtime.find_s import ANY, FindSLearner
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted, table

MOST_GENERAL = 2000


class CandidateEliminationLearner(Incremental):
    """Predicts by the most specific pattern. It keeps the negatives, to work out the others."""

    def __init__(self) -> None:
        self._specific, self._negatives = FindSLearner(), list[NDArray[Any]]()

    def _fit(self, X: object, y: object) -> Self:
        self._specific.fit(X, y)
        self._negatives = []
        return self._keep(X, y)

    def _partial_fit(self, X: object, y: object) -> Self:
        self._specific.partial_fit(X, y)
        return self._keep(X, y)

    def _keep(self, x: object, y: object) -> Self:
        if np.size(y):  # type: ignore[arg-type]
            rows = table(x, None, object)
            self._negatives.append(rows[~boolean_labels(y, len(rows))])
        return self

    def _predict(self, X: object) -> Booleans:
        return self._specific.predict(X)

    def _state(self) -> object:
        if not self._specific.__sklearn_is_fitted__():
            raise not_fitted(self)
        return self._specific

    @property
    def specific_(self) -> list[Any] | None:
        """A value or `ANY` for each attribute. It is None until there is a positive."""
        return self._specific.pattern_

    @property
    def general_(self) -> list[list[Any]] | None:
        """It is empty if no pattern fits. Until there is a positive it is None, since it then
        depends on values that no example has shown.
        """
        if (specific := self.specific_) is None:
            return None
        values = np.fromiter(specific, object)
        fixed = np.array([value is not ANY for value in specific], bool)
        # A pattern rejects a negative by keeping one of the attributes at which S does.
        ways = {
            frozenset(np.flatnonzero(differs).tolist())
            for rows in self._negatives
            for differs in np.unique((rows != values) & fixed, axis=0)
        }
        general = {frozenset[int]()}
        for way in sorted(ways, key=lambda each: (len(each), sorted(each))):
            kept = {each for each in general if each & way}
            narrowed = {each | {at} for each in general - kept for at in way}
            general = kept | {new for new in narrowed if not any(map(new.issuperset, kept))}
            if len(general) > MOST_GENERAL:
                raise InputError(f"the general boundary grows past {MOST_GENERAL:,} patterns")
        return [
            [value if at in each else ANY for at, value in enumerate(specific)]
            for each in sorted(general, key=sorted)
        ]
