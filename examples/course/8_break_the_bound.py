"""A paper says that ln(1/δ)/ε examples serve any graph. Break that, by changing the masses."""

from pacspec import Distribution, Experiment, Goal, Int, Real, fallacy, given, ln
from pacspec.catalogue.graphs import Graph
from pacspec.catalogue.supergraph import supergraph
from pacspec.catalogue.supergraph_pac import realizable_pac

A, B, C = (0, 1), (0, 2), (1, 2)
MASSES = {(B, C): "1/4", (A, C): "1/4", (A, B): "1/4", (A, B, C): "1/4"}
WITNESS = {
    "vertices": 3,
    "G": [],
    "D": [{"outcome": graph, "mass": mass} for graph, mass in MASSES.items()],
    "epsilon": "0.1",
    "delta": "0.05",
    "m": 30,
}


@fallacy(instead=realizable_pac, witness=WITNESS)
def size_does_not_matter(
    G: Graph, D: Distribution[Graph], epsilon: Real, delta: Real, m: Int
) -> Goal:
    """ln(1/δ)/ε examples are enough, however many graphs there are.

    Hint: make each lesson as rare as it can be, while missing it still costs more than ε.
    """
    failure = Experiment(supergraph, G, D, lambda x: x, m).failure(epsilon)
    return given(m >= ln(1 / delta) / epsilon).show(failure <= delta)
