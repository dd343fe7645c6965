"""Wrong learners, each with one fault. WRONG gives its spec, and the size of its trace."""

from itertools import combinations

import numpy as np


def complete(n):
    return set(combinations(range(n), 2))


def intersect(n, graphs):
    return complete(n).intersection(*graphs)


def positives(examples):
    return [edges for edges, label in examples if label]


def never_updates(n, examples):
    return complete(n)


def ignores_labels(n, examples):
    return intersect(n, [edges for edges, _ in examples])


def keeps_last_positive(n, examples):
    return intersect(n, positives(examples)[-1:])


def starts_from_first_example(n, examples):
    return intersect(n, [edges for edges, _ in examples[:1]] + positives(examples))


def crashes_with_no_positives(n, examples):
    first, *rest = positives(examples)
    return first.intersection(*rest)


def empty_means_unset(n, examples):
    h = None
    for edges in positives(examples):
        h = h & edges if h else edges
    return complete(n) if h is None else h


def skips_empty_examples(n, examples):
    return intersect(n, filter(None, positives(examples)))


def forgets_after_twenty(n, examples):
    return intersect(n, positives(examples[-20:]))


def vertices_in_a_byte(n, examples):
    return {(u % 256, v % 256) for u, v in intersect(n, positives(examples)) if u % 256 != v % 256}


def subgraph_drops_last_vertex(n, examples):
    return {(u, v) for edges in positives(examples) for u, v in edges if n < 5 or v < n - 1}


class Base:
    h = None

    def partial_fit(self, X, y):
        if self.h is None:
            self.h = np.ones(X.shape[1], bool)
        self.learn(X, y)

    def learn(self, X, y):
        self.h &= X[y].all(axis=0)

    def predict(self, X):
        return ~(self.h & ~X).any(axis=1)


class ToleratesOneMissingEdge(Base):
    def predict(self, X):
        return (self.h & ~X).sum(axis=1) <= (self.h.sum() >= 30)


class LearnsFromNearMisses(Base):
    def learn(self, X, y):
        for x, label in zip(X, y, strict=True):
            if label or (self.h.sum() >= 30 and (self.h & ~x).sum() == 1):
                self.h &= x


class RejectsAllWhenEmpty(Base):
    def predict(self, X):
        return super().predict(X) & self.h.any()


class ReadsFirstRowOnly(Base):
    def learn(self, X, y):
        super().learn(X[:1], y[:1])


class DropsMixedBatches(Base):
    def learn(self, X, y):
        if y.all():
            super().learn(X, y)


class BatchOf256(Base):
    def learn(self, X, y):
        super().learn(X[:256], y[:256])


class OneWord(Base):
    def learn(self, X, y):
        self.h[:64] &= X[y, :64].all(axis=0)


class PredictsFromOneWord(Base):
    def predict(self, X):
        return ~(self.h & ~X)[:, :64].any(axis=1)


class ColumnsInAByte(Base):
    def learn(self, X, y):
        self.h[np.flatnonzero(~X[y].all(axis=0)).astype(np.uint8)] = False


class ConvergesEarly(Base):
    quiet = 0

    def learn(self, X, y):
        for row in range(len(X)):
            if self.quiet < 100:
                before = self.h.copy()
                super().learn(X[row : row + 1], y[row : row + 1])
                self.quiet = self.quiet + 1 if (before == self.h).all() else 0


class CountsInAByte(Base):
    def learn(self, X, y):
        self.missed = getattr(self, "missed", 0) + (~X[y]).sum(axis=0, dtype=np.uint8)
        self.h = self.missed == 0


class MonotoneOnly(Base):
    pass


class ErmCountsInAByte:
    totals = 0

    def partial_fit(self, X, y):
        self.totals = self.totals + (X != y[:, None]).sum(axis=0, dtype=np.uint8)

    def predict(self, X):
        return X[:, np.argmin(self.totals)]


class ErmVotesAmongTies:
    def fit(self, X, y):
        totals = (X != y[:, None]).sum(axis=0)
        self.best = totals == totals.min()

    def predict(self, X):
        return X[:, self.best].mean(axis=1) >= 0.5


def erm_needs_a_perfect_hypothesis(rows, labels):
    columns = range(len(rows[0]) if rows else 1)
    fitting = (j for j in columns if all(r[j] == y for r, y in zip(rows, labels, strict=True)))
    choice = next(fitting, 0)
    return lambda row: row[choice]


# name: (spec, most vertices, variables or hypotheses, most examples)
WRONG = {
    "never_updates": ("supergraph", 2, 1),
    "ignores_labels": ("supergraph", 2, 1),
    "keeps_last_positive": ("supergraph", 2, 2),
    "starts_from_first_example": ("supergraph", 2, 1),
    "crashes_with_no_positives": ("supergraph", 2, 0),
    "empty_means_unset": ("supergraph", 2, 2),
    "skips_empty_examples": ("supergraph", 2, 1),
    "forgets_after_twenty": ("supergraph", 3, 21),
    "vertices_in_a_byte": ("supergraph", 257, 0),
    "subgraph_drops_last_vertex": ("subgraph", 5, 1),
    "ToleratesOneMissingEdge": ("supergraph", 9, 1),
    "LearnsFromNearMisses": ("supergraph", 9, 2),
    "RejectsAllWhenEmpty": ("supergraph", 2, 1),
    "ReadsFirstRowOnly": ("supergraph", 2, 2),
    "DropsMixedBatches": ("supergraph", 3, 2),
    "BatchOf256": ("supergraph", 24, 257),
    "OneWord": ("supergraph", 12, 1),
    "PredictsFromOneWord": ("supergraph", 12, 1),
    "ColumnsInAByte": ("supergraph", 24, 1),
    "ConvergesEarly": ("supergraph", 3, 101),
    "CountsInAByte": ("supergraph", 2, 256),
    "MonotoneOnly": ("conjunction", 1, 1),
    "ErmCountsInAByte": ("erm", 2, 256),
    "ErmVotesAmongTies": ("erm", 2, 1),
    "erm_needs_a_perfect_hypothesis": ("erm", 2, 3),
}
