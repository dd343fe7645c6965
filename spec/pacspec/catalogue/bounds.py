"""The finite-class sample bounds, and their tests against exact failure probabilities."""

from pacspec import Bound, BoundHolds, Guarantee, exp, ln

from .erm import erm
from .subgraph import subgraph
from .supergraph import supergraph

__all__ = ["agnostic", "edge", "realizable", "uniform"]

edge = Bound(
    "edge",
    Guarantee.SET_LEARNER,
    samples=lambda size, epsilon, delta: size / epsilon * ln(size / delta),
    tail=lambda size, epsilon, m: size * exp(-(epsilon / size) * m),
)
realizable = Bound(
    "realizable",
    Guarantee.REALIZABLE,
    samples=lambda size, epsilon, delta: ln(size / delta) / epsilon,
    tail=lambda size, epsilon, m: size * exp(-epsilon * m),
)
uniform = Bound(
    "uniform",
    Guarantee.UNIFORM,
    samples=lambda size, epsilon, delta, width: width**2 * ln(2 * size / delta) / (2 * epsilon**2),
    tail=lambda size, epsilon, m, width: 2 * size * exp(-(2 * epsilon**2 / width**2) * m),
)
agnostic = Bound(
    "agnostic",
    Guarantee.AGNOSTIC,
    samples=lambda size, epsilon, delta, width: 2 * width**2 * ln(2 * size / delta) / epsilon**2,
    tail=lambda size, epsilon, m, width: 2 * size * exp(-(epsilon**2 / (2 * width**2)) * m),
)

BoundHolds("bounds.edge", edge, supergraph, "pacverify.runtime:SupergraphLearner")
BoundHolds("bounds.edge_subgraph", edge, subgraph, "pacverify.runtime:SubgraphLearner")
BoundHolds("bounds.realizable", realizable, erm, "pacverify.runtime:ERM")
BoundHolds("bounds.uniform", uniform, erm, "pacverify.runtime:ERM")
BoundHolds("bounds.agnostic", agnostic, erm, "pacverify.runtime:ERM")
