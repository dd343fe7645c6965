"""A supergraph learner with a fault that most tests miss. Can you see it?

pacverify test supergraph examples/wrong_learner.py:learn
"""

from itertools import combinations

Edges = set[tuple[int, int]]


def learn(n: int, examples: list[tuple[Edges, bool]]) -> Edges:
    h: Edges = set()
    for edges, positive in examples:
        if positive:
            h = h & edges if h else edges
    return h if any(positive for _, positive in examples) else set(combinations(range(n), 2))
