"""The sample bounds are held to exact failure probabilities, with the runtime choosing."""

from pacspec import BoundHolds

from .bounds import agnostic, antichain, edge, realizable, realizable_exact, uniform
from .erm import erm
from .subgraph import subgraph
from .supergraph import supergraph

__all__: list[str] = []

BoundHolds("bounds.edge", edge, supergraph, "pacverify.runtime:SupergraphLearner")
BoundHolds("bounds.edge_subgraph", edge, subgraph, "pacverify.runtime:SubgraphLearner")
BoundHolds("bounds.antichain", antichain, supergraph, "pacverify.runtime:SupergraphLearner")
BoundHolds("bounds.realizable_exact", realizable_exact, erm, "pacverify.runtime:ERM")
BoundHolds("bounds.realizable", realizable, erm, "pacverify.runtime:ERM")
BoundHolds("bounds.uniform", uniform, erm, "pacverify.runtime:ERM")
BoundHolds("bounds.agnostic", agnostic, erm, "pacverify.runtime:ERM")
