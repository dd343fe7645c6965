"""Code that is right until it meets people's data, people's calls or some size."""

import math

import numpy as np


def pattern(rows, labels, same=lambda a, b: a == b):
    h = None
    for row in (row for row, y in zip(rows, labels, strict=True) if y):
        h = (
            list(row)
            if h is None
            else [a if same(a, b) else "?" for a, b in zip(h, row, strict=True)]
        )
    return h


def by_identity(rows, labels):
    return pattern(rows, labels, lambda a, b: a is b)


def ignores_case(rows, labels):
    return pattern(rows, labels, lambda a, b: a == b or str(a).lower() == str(b).lower())


def reads_a_prefix(rows, labels):
    return pattern(rows, labels, lambda a, b: str(a)[: int("48")] == str(b)[: int("48")])


def box(rows, labels, holds=lambda low, x, high: low <= x <= high):
    inside = [row for row, y in zip(rows, labels, strict=True) if y]
    return lambda row: (
        bool(inside)
        and all(holds(min(column), x, max(column)) for x, *column in zip(row, *inside, strict=True))
    )


def by_centre_and_radius(rows, labels):
    return box(rows, labels, lambda low, x, high: abs(x - (low + high) / 2) <= (high - low) / 2)


def with_a_tiny_tolerance(rows, labels):
    return box(rows, labels, lambda low, x, high: low - 1e-25 <= x <= high)


def with_a_huge_sentinel(rows, labels):
    return box(rows, labels, lambda low, x, high: min(low, 1e30) <= x <= high)


class Intersects:
    h = None

    def fit(self, X, y):
        self.h = X[y].all(axis=0)

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class KeepsTheLastFit(Intersects):
    def fit(self, X, y):
        self.h = X[y].all(axis=0) & (True if self.h is None else self.h)


class KnowsAnArrayByItsIdentity(Intersects):
    last = None

    def fit(self, X, y):
        if X is not self.last:
            self.last, self.h = X, X[y].all(axis=0)


class KeepsTheCallersArrays:
    batches = ()

    def partial_fit(self, X, y):
        self.batches += ((X, y),)

    def predict(self, X):
        return (X | ~np.vstack([rows[y] for rows, y in self.batches]).all(axis=0)).all(axis=1)


class DropsTheLastChunk(Intersects):
    def predict(self, X):
        whole = len(X) - len(X) % int("1024") or len(X)
        return super().predict(X) & (np.arange(len(X)) < whole)


class NeedsTwoRows(Intersects):
    def predict(self, X):
        return super().predict(X) if len(X) > 1 else [False]


class LooksAtTheOtherRows(Intersects):
    def predict(self, X):
        return super().predict(X) | (np.arange(len(X)) == 2)


class CountsExamplesIn16Bits(Intersects):
    def fit(self, X, y):
        self.h = (~X[y]).sum(axis=0, dtype=np.uint16) == 0


class CountsDistanceInAByte(Intersects):
    def predict(self, X):
        return (~X & self.h).sum(axis=1, dtype=np.uint8) == 0


MOST_ROWS = 3000


class HasACapOfItsOwn(Intersects):
    def fit(self, X, y):
        super().fit(X[:MOST_ROWS], y[:MOST_ROWS])


class WrongAtOneWidth(Intersects):
    def predict(self, X):
        return super().predict(X) | (X.shape[1] == 45)


class CountsMistakesInAByte:
    def fit(self, X, y):
        self.best = (y[:, None] != X).sum(axis=0, dtype=np.uint8).argmin()

    def predict(self, X):
        return X[:, self.best]


class CountsSurvivorsInAByte:
    def fit(self, X, y):
        self.alive = (y[:, None] == X).all(axis=0)

    def predict(self, X):
        yes, no = ((side & self.alive).sum(axis=1, dtype=np.uint8) for side in (X, ~X))
        return yes > no


class TriesSomeCuts:
    def fit(self, X, y):
        found = []
        for at, column in enumerate(X.T):
            values = np.unique(column)
            places = np.linspace(0, len(values) - 1, int("255")).round().astype(int)
            for cut in [-math.inf, *np.unique(values[places])]:
                wrong = ((column >= cut) != y).sum()
                found += [(wrong, at, cut, True), (len(y) - wrong, at, cut, False)]
        _, self.at, self.cut, self.above = min(found)

    def predict(self, X):
        return (X[:, self.at] >= self.cut) == self.above


def needs_a_row(rows, labels):
    return box(rows, labels) if len(rows[0]) else None


def accepts_all_until_a_positive(rows, labels):
    return box(rows, labels) if any(labels) else lambda row: True


def needs_both_labels(rows, labels):
    return box(rows, labels) if len({*labels}) == 2 else lambda row: any(labels)


def has_two_faults(rows, labels):
    return box(rows, labels, lambda a, x, b: a <= x < b) if any(labels) else lambda row: True


class StartsFromAnyFirstBatch(Intersects):
    def partial_fit(self, X, y):
        first = X[y] if y.any() else X
        self.h = first.all(axis=0) if self.h is None else self.h & X[y].all(axis=0)


def in_the_plane(rows, labels):
    inside = box([[x, y] for x, y in rows], labels)
    return lambda row: inside([row[0], row[1]])
