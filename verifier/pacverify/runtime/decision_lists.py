"""Learn a decision list, by Rivest's greedy rule."""

from __future__ import annotations

from typing import NamedTuple, Self

import numpy as np

from pacverify.runtime.estimator import Estimator
from pacverify.runtime.inputs import Booleans, boolean_labels, not_fitted
from pacverify.runtime.packed import OnBits, rows_of


class Rule(NamedTuple):
    column: int
    wants: bool
    label: bool


class DecisionListLearner(OnBits, Estimator):
    """Takes the literal that settles the most examples that are left, for as long as one does.

    If no list fits the sample, the examples that are left over get their commoner label.
    """

    def __init__(self) -> None:
        self._list: tuple[int, list[Rule], bool] | None = None

    def _fit(self, X: object, y: object) -> Self:
        rows = rows_of(X, None).unpack()
        labels, rules = boolean_labels(y, len(rows)), list[Rule]()
        left = np.ones(len(rows), bool)
        true = np.array([rows[~labels].sum(axis=0), rows[labels].sum(axis=0)])  # by label
        while (totals := np.bincount(labels[left], minlength=2)).all() and true.size:
            counts = np.array([totals[:, None] - true, true])  # by value, label and column
            settled = np.where(counts[:, ::-1] == 0, counts, 0)
            if not settled.any():
                break
            wants, label, column = np.unravel_index(settled.argmax(), settled.shape)
            rules.append(Rule(int(column), bool(wants), bool(label)))
            taken = left & (rows[:, column] == wants)
            true[label] -= rows[taken].sum(axis=0)
            left &= ~taken
        self._list = rows.shape[1], rules, bool(totals[1] > totals[0])
        return self

    def _predict(self, X: object) -> Booleans:
        columns, rules, default = self._state()
        rows = rows_of(X, columns).unpack()
        said = np.full(len(rows), default)
        for column, wants, label in reversed(rules):
            said[rows[:, column] == wants] = label
        return said

    def _state(self) -> tuple[int, list[Rule], bool]:
        if self._list is None:
            raise not_fitted(self)
        return self._list

    @property
    def rules_(self) -> list[Rule]:
        """In order, each a column, the value that it wants, and the label that it then gives."""
        return list(self._state()[1])

    @property
    def default_(self) -> bool:
        return self._state()[2]
