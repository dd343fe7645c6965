"""Right learners, each written in another way. RIGHT gives its spec."""

import random
from itertools import combinations

import networkx as nx
import numpy as np


def with_sets(n, examples):
    return set(combinations(range(n), 2)).intersection(*(x for x, label in examples if label))


def with_networkx(n, examples):
    graph = nx.empty_graph(n)
    graph.add_edges_from((v, u) for u, v in set().union(*(x for x, label in examples if label)))
    return graph


class WithCounts:
    """It keeps no hypothesis, and answers in 0 and 1."""

    missed = 0

    def partial_fit(self, X, y):
        self.missed = self.missed + (~X[y]).sum(axis=0)
        return "ignored"

    def predict(self, X):
        return [int(row) for row in X[:, self.missed == 0].all(axis=1)]


class WithMatrices:
    def fit(self, X, y):
        self.literals = np.hstack([X, ~X])[y].all(axis=0)

    def predict(self, X):
        return np.hstack([~X, X]).astype(float) @ self.literals == 0


class ErmWithRandomTies:
    totals = 0

    def partial_fit(self, X, y):
        self.totals = self.totals + (X ^ y[:, None]).sum(axis=0)
        self.choice = random.choice(np.flatnonzero(self.totals == self.totals.min()))

    def predict(self, X):
        return X[:, self.choice]


RIGHT = {
    "with_sets": "supergraph",
    "with_networkx": "subgraph",
    "WithCounts": "supergraph",
    "WithMatrices": "conjunction",
    "ErmWithRandomTies": "erm",
}
