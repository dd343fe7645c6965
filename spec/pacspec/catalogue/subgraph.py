"""Learning a hidden graph G from its subgraphs."""

from pacspec import Bool, Learner, State, Step, forall, implies, ite

from .conjunctions import Literals, conjunction_learner
from .graphs import Graph
from .supergraph import supergraph

__all__ = ["subgraph"]

subgraph = Learner(
    "subgraph",
    concept=Graph,
    example=Graph,
    label=lambda g, x: x <= g,
    start=Graph.empty(),
    update=lambda h, x, y: ite(y, h | x, h),
)


@subgraph.invariant
def within_target(s: State[Graph]) -> Bool:
    """h always lies within G."""
    return s.h <= s.target


@subgraph.each_step
def adds_only_true_edges(s: Step[Graph]) -> Bool:
    """No step adds an edge outside G."""
    return (s.after - s.before) <= s.target


@subgraph.each_step
def only_grows(s: Step[Graph]) -> Bool:
    """No step deletes an edge."""
    return s.before <= s.after


@subgraph.invariant(using=[within_target])
def one_sided(s: State[Graph]) -> Bool:
    """h never calls a negative example positive."""
    return forall(Graph, lambda x: implies(subgraph.label(s.h, x), subgraph.label(s.target, x)))


@subgraph.invariant(using=[within_target])
def consistent(s: State[Graph]) -> Bool:
    """h fits every example seen."""
    return s.every(lambda x, y: subgraph.label(s.h, x) == y)


@subgraph.invariant
def tightest(s: State[Graph]) -> Bool:
    """h lies within every graph that fits the examples seen, so it accepts the fewest examples."""
    return forall(
        Graph, lambda g: implies(s.every(lambda x, y: subgraph.label(g, x) == y), s.h <= g)
    )


_over_edges = conjunction_learner("negated_conjunction", Literals[Graph], Graph, plain=False)


@subgraph.reduces_to(_over_edges, example=lambda x: x)
def negates_conjunction(g: Graph) -> Literals[Graph]:
    """It is the conjunction learner over the literals "e is absent": h has the dropped ones."""
    return Literals(plain=Graph.empty(), negated=~g)


@subgraph.reduces_to(supergraph, example=lambda x: ~x)
def complements_supergraph(g: Graph) -> Graph:
    """Complement every graph and keep the labels: it is the supergraph learner, step for step."""
    return ~g
