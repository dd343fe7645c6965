"""Each learner of the catalogue, written rightly as a function and as a class."""

import itertools

import numpy as np


def supergraph(n, examples):
    h = set(itertools.combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h = h & edges
    return h


class Supergraph:
    missed = None

    def fit(self, X, y):
        self.missed = None
        return self.partial_fit(X, y)

    def partial_fit(self, X, y):
        if self.missed is None:
            self.missed = np.zeros(X.shape[1], np.int64)
        self.missed += (~X[y]).sum(axis=0, dtype=self.missed.dtype)
        return self

    def predict(self, X):
        return (~X & (self.missed == 0)).sum(axis=1, dtype=np.int64) == 0


def subgraph(n, examples):
    h = set()
    for edges, label in examples:
        if label and not edges <= h:
            h = h | edges
    return h


class Subgraph:
    seen = None

    def fit(self, X, y):
        self.seen = None
        return self.partial_fit(X, y)

    def partial_fit(self, X, y):
        if self.seen is None:
            self.seen = np.zeros(X.shape[1], bool)
        for row in X[y]:
            if (row & ~self.seen).sum(dtype=np.int64) > 0:
                self.seen = self.seen | row
        return self

    def predict(self, X):
        return ~(X & ~self.seen).any(axis=1)


def conjunction(rows, labels):
    ruled_out, is_blank = set(), True
    for row, label in zip(rows, labels, strict=True):
        if label:
            is_blank = False
            for at in range(len(row)):
                ruled_out.add((at, not row[at]))
    return lambda x: not is_blank and all((at, not x[at]) in ruled_out for at in range(len(x)))


class Conjunction:
    literals = None

    def fit(self, X, y):
        self.literals = None
        return self.partial_fit(X, y)

    def partial_fit(self, X, y):
        if self.literals is None:
            self.literals = np.ones(2 * X.shape[1], bool)
        self.literals = self.literals & np.hstack([X, ~X])[y].all(axis=0)
        return self

    def predict(self, X):
        return (np.hstack([~X, X]) & self.literals).sum(axis=1, dtype=np.int64) < 1


def find_s(rows, labels):
    h = None
    for row, label in zip(rows, labels, strict=True):
        if label and h is None:
            h = list(row)
        elif label:
            for at in range(len(row)):
                if h[at] != row[at]:
                    h[at] = "?"
    return h


class FindS:
    seen = None

    def fit(self, X, y):
        self.seen = None
        return self.partial_fit(X, y)

    def partial_fit(self, X, y):
        if self.seen is None:
            self.seen = [set() for _ in range(X.shape[1])]
        for row in X[y].tolist():
            for values, value in zip(self.seen, row, strict=True):
                values.add(value)
        return self

    def predict(self, X):
        return [
            all(len(s) > 1 or value in s for s, value in zip(self.seen, row, strict=True))
            for row in X.tolist()
        ]


def rectangle(rows, labels):
    inside = [row for row, label in zip(rows, labels, strict=True) if label]
    if not inside:
        return lambda x: False
    low = [min(column) for column in zip(*inside, strict=True)]
    high = [max(column) for column in zip(*inside, strict=True)]
    return lambda x: all(low[at] <= x[at] and x[at] <= high[at] for at in range(len(x)))


class Rectangle:
    low = None

    def fit(self, X, y):
        self.low = None
        return self.partial_fit(X, y)

    def partial_fit(self, X, y):
        if self.low is None:
            self.low = np.full(X.shape[1], np.inf, np.float64)
            self.high = np.full(X.shape[1], -np.inf, np.float64)
        if y.any():
            self.low[:] = np.minimum(self.low, X[y].min(axis=0))
            self.high[:] = np.maximum(self.high, X[y].max(axis=0))
        return self

    def predict(self, X):
        return ((self.low <= X) & (self.high >= X)).sum(axis=1, dtype=np.int64) == X.shape[1]


def erm(rows, labels):
    best, fewest = 0, len(rows) + 1
    for at in range(len(rows[0])):
        errors = sum(row[at] != label for row, label in zip(rows, labels, strict=True))
        if errors < fewest:
            best, fewest = at, errors
    return lambda x: x[best]


class Erm:
    errors = None

    def fit(self, X, y):
        self.errors = None
        return self.partial_fit(X, y)

    def partial_fit(self, X, y):
        if self.errors is None:
            self.errors = np.zeros(X.shape[1], np.int64)
        self.errors += (y[:, None] != X).sum(axis=0, dtype=self.errors.dtype)
        return self

    def predict(self, X):
        return X[:, self.errors.argmin()]


def version_space(rows, labels):
    left = list(range(len(rows[0])))
    for row, label in zip(rows, labels, strict=True):
        left = [at for at in left if row[at] == label]
    return lambda x: x[left[-1]]


class VersionSpace:
    alive = None

    def fit(self, X, y):
        self.alive = None
        return self.partial_fit(X, y)

    def partial_fit(self, X, y):
        if self.alive is None:
            self.alive = np.ones(X.shape[1], bool)
        self.alive = self.alive & (y[:, None] == X).all(axis=0)
        return self

    def predict(self, X):
        return X[:, np.flatnonzero(self.alive).astype(np.int64)[0]]


def halving(rows, labels):
    def predict(x):
        margin = 0
        for at in range(len(x)):
            if all(row[at] == label for row, label in distinct):
                margin += 1 if x[at] else -1
        return margin > 0

    distinct = set(zip(map(tuple, rows), labels, strict=True))
    return predict


class Halving:
    alive = None

    def fit(self, X, y):
        self.alive = None
        return self.partial_fit(X, y)

    def partial_fit(self, X, y):
        if self.alive is None:
            self.alive = np.ones(X.shape[1], bool)
        self.alive = self.alive & ~(y[:, None] != X).any(axis=0)
        return self

    def predict(self, X):
        yes = (X & self.alive).sum(axis=1, dtype=np.int64)
        no = (~X & self.alive).sum(axis=1, dtype=np.int64)
        return yes >= no


def stump(rows, labels):
    best = None
    for at in range(len(rows[0])):
        pairs = sorted(zip([row[at] for row in rows], labels, strict=True))
        errors = sum(not label for _, label in pairs)  # with every row at or above the cut
        for place, (value, label) in enumerate(pairs):
            if place == 0 or pairs[place - 1][0] < value:
                cut = -np.inf if place == 0 else value
                for count, above in (errors, True), (len(pairs) - errors, False):
                    if best is None or count < best[0]:
                        best = count, at, cut, above
            errors += 1 if label else -1
    return lambda x: (x[best[1]] >= best[2]) == best[3]


class Stump:
    def fit(self, X, y):
        found = []
        for at in range(X.shape[1]):
            values = np.unique(X[:, at].astype(np.float64))
            for cut in [-np.inf, *(values[1:] + values[:-1]) / 2]:
                wrong = (X[:, at] > cut) != y
                found.append((wrong.sum(dtype=np.int64), at, cut, True))
                found.append(((~wrong).sum(dtype=np.int64), at, cut, False))
        _, self.at, self.cut, self.above = min(found)
        return self

    def predict(self, X):
        return (X[:, self.at] > self.cut) == self.above


RIGHT = {
    "supergraph": (supergraph, Supergraph),
    "subgraph": (subgraph, Subgraph),
    "conjunction": (conjunction, Conjunction),
    "find-s": (find_s, FindS),
    "rectangle": (rectangle, Rectangle),
    "erm": (erm, Erm),
    "version_space": (version_space, VersionSpace),
    "halving": (halving, Halving),
    "stump": (stump, Stump),
}
