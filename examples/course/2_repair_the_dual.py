"""Someone copied the supergraph learner to learn from subgraphs, and changed only the label."""

from pacspec import Learner, ite
from pacspec.catalogue.graphs import Graph
from pacspec.catalogue.supergraph import supergraph

learner = Learner(
    "exercise",
    concept=Graph,
    example=Graph,
    label=lambda g, x: x <= g,
    start=Graph.full(),
    update=lambda h, x, y: ite(y, h & x, h),
)


@learner.reduces_to(supergraph, example=lambda x: ~x)
def is_the_dual(g: Graph) -> Graph:
    """It is the supergraph learner on the complements.

    Hint: complement each graph in `start` and `update`. What does ∩ become?
    """
    return ~g
