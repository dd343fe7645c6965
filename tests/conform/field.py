"""Faults of the kinds that public implementations have, each beside a right version."""

import random

import numpy as np


def positives(rows, labels, yes=True):
    return [row for row, label in zip(rows, labels, strict=True) if label == yes]


def find_s(rows, labels, yes=True):
    columns = zip(*positives(rows, labels, yes), strict=True)
    return [column[0] if len(set(column)) == 1 else "?" for column in columns] or None


def needs_a_positive(rows, labels):
    first = positives(rows, labels)[0]
    return find_s([first, *rows], [True, *labels])


def starts_from_the_first_row(rows, labels):
    return find_s(rows, [True, *labels[1:]])


def wildcard_means_unset(rows, labels):
    h = None
    for row in positives(rows, labels):
        h = [v if old in ("?", v) else "?" for old, v in zip(h or row, row, strict=True)]
    return h


def writes_over_the_first_row(rows, labels):
    h, *rest = positives(rows, labels) or [None]
    for row in rest:
        h[:] = [old if old == v else "?" for old, v in zip(h, row, strict=True)]
    return h


def expects_yes(rows, labels):
    return find_s(rows, labels, "yes")


def unset_as(marker):
    def learn(rows, labels):
        h = [marker] * len(rows[0])
        for row in positives(rows, labels):
            h = [v if old in (marker, v) else "?" for old, v in zip(h, row, strict=True)]
        return h

    return learn


text_zero_means_unset, zero_means_unset = unset_as("0"), unset_as(0)


def randomised_search(rows, labels):
    if len(rows) > 2 and random.random() < 0.3:
        rows, labels = rows[1:], labels[1:]
    return find_s(rows, labels)


def two_faults(rows, labels):
    """It crashes with no positives, and writes over its input."""
    needs_a_positive(rows, labels)
    return writes_over_the_first_row(rows, labels)


def remembers_calls(rows, labels, seen=[]):  # noqa: B006
    seen += positives(rows, labels)
    return find_s(seen, [True] * len(seen))


class ListOnTheClass:
    seen = []  # noqa: RUF012

    def partial_fit(self, X, y):
        self.seen.extend(X[y].tolist())

    def predict(self, X):
        return X[:, [j for j in range(X.shape[1]) if all(x[j] for x in self.seen)]].all(axis=1)


class HypothesisOnTheClass:
    """Each run is right on its own."""

    def fit(self, X, y):
        HypothesisOnTheClass.h = X[y].all(axis=0)

    def predict(self, X):
        return X[:, self.h].all(axis=1)


def conjunction_from_an_oracle(rows, labels):
    while not any(labels):
        pass
    pattern = find_s(rows, labels)
    return lambda row: all(want in ("?", has) for want, has in zip(pattern, row, strict=True))


def box(rows, labels, slack=0.0):
    columns = list(zip(*positives(rows, labels), strict=True))
    ends = [(min(column) - slack, max(column) + slack) for column in columns]
    return lambda row: bool(ends) and all(a <= v <= b for (a, b), v in zip(ends, row, strict=True))


def box_needs_examples(rows, labels):
    max(map(len, rows))
    return box(rows, labels)


def box_with_a_tolerance(rows, labels):
    return box(rows, labels, slack=1e-8)


def stump(rows, labels, sides=(True, False), cuts=set):
    X, y = np.array(rows), np.array(labels)
    _, j, cut, above = min(
        (int((((X[:, j] >= cut) == above) != y).sum()), j, cut, above)
        for j in range(X.shape[1])
        for cut in cuts(X[:, j])
        for above in sides
    )
    return lambda row: (row[j] >= cut) == above


def stump_faces_one_way(rows, labels):
    return stump(rows, labels, sides=[True])


class LazyHalving:
    """It drops hypotheses only after a mistake, which keeps the bound."""

    alive = None

    def partial_fit(self, X, y):
        self.alive = np.ones(X.shape[1], bool) if self.alive is None else self.alive
        for x, label in zip(X, y, strict=True):
            if self.predict(x[None])[0] != label:
                self.alive &= x == label

    def predict(self, X):
        return X[:, self.alive].mean(axis=1) >= 0.5


class FollowsOneSurvivor:
    alive = True

    def partial_fit(self, X, y):
        self.alive = self.alive & (y[:, None] == X).all(axis=0)

    def predict(self, X):
        return X[:, np.argmax(self.alive)]


def matches_substrings(rows, labels):
    columns = zip(*positives(rows, labels), strict=True)
    return [c[0] if all(str(v) in str(c[0]) for v in c) else "?" for c in columns] or None


def box_from_a_sentinel(rows, labels):
    low = [min(9999, *column) for column in zip(*positives(rows, labels), strict=True)]
    return box([*rows, low], [*labels, bool(low)])


def stump_on_a_grid(rows, labels):
    return stump(rows, labels, cuts=lambda x: np.linspace(min(x), max(x), max(11, len(x))))


def stump_on_few_values(rows, labels):
    return stump(rows, labels, cuts=lambda x: sorted(set(x))[:16])
