"""Learn Zachary's karate club from random supergraphs of it, and from random subgraphs.

python examples/karate_club.py
"""

import random

import networkx as nx

from pacverify.runtime import SubgraphLearner, SupergraphLearner

club = nx.karate_club_graph()
rng = random.Random(0)


def noisy_copy(keep: float, add: float) -> list[tuple[int, int]]:
    """Keep each friendship with one probability, and add each other pair with another."""
    kept = [edge for edge in club.edges if rng.random() < keep]
    return kept + [pair for pair in nx.non_edges(club) if rng.random() < add]


for learner, keep, add, is_positive in [
    (SupergraphLearner(club.nodes), 0.995, 0.5, lambda x: all(x.has_edge(*e) for e in club.edges)),
    (SubgraphLearner(club.nodes), 0.5, 0.001, lambda x: all(club.has_edge(*e) for e in x.edges)),
]:
    examples = [nx.Graph(noisy_copy(keep, add)) for _ in range(60)]
    labels = [is_positive(example) for example in examples]
    learned = nx.Graph(learner.fit(examples, labels).edges_)
    wrong = len({frozenset(e) for e in learned.edges} ^ {frozenset(e) for e in club.edges})
    print(
        f"{type(learner).__name__}: {sum(labels)} of {len(labels)} examples were positive; "
        f"learned {len(learned.edges)} edges, {wrong} wrong"
    )
