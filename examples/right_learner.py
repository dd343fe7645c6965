"""A supergraph learner as a plain function.

pacverify test supergraph examples/right_learner.py:learn
"""

from itertools import combinations

Edges = set[tuple[int, int]]


def learn(n: int, examples: list[tuple[Edges, bool]]) -> Edges:
    h = set(combinations(range(n), 2))
    for edges, positive in examples:
        if positive:
            h &= edges
    return h
