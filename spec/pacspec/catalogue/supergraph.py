"""Learning a hidden graph G from its supergraphs."""

from pacspec import Bool, Learner, State, Step, forall, implies, ite

from .conjunctions import Literals, conjunction_learner
from .graphs import Graph

__all__ = ["supergraph"]

supergraph = Learner(
    "supergraph",
    concept=Graph,
    example=Graph,
    label=lambda g, x: g <= x,
    start=Graph.full(),
    update=lambda h, x, y: ite(y, h & x, h),
)


@supergraph.invariant
def contains_target(s: State[Graph]) -> Bool:
    """h always contains G."""
    return s.target <= s.h


@supergraph.each_step
def keeps_true_edges(s: Step[Graph]) -> Bool:
    """No step deletes an edge of G."""
    return (s.target & s.before) <= s.after


@supergraph.each_step
def only_shrinks(s: Step[Graph]) -> Bool:
    """No step adds an edge."""
    return s.after <= s.before


@supergraph.invariant(using=[contains_target])
def one_sided(s: State[Graph]) -> Bool:
    """h never calls a negative example positive."""
    return forall(Graph, lambda x: implies(supergraph.label(s.h, x), supergraph.label(s.target, x)))


@supergraph.invariant(using=[contains_target])
def consistent(s: State[Graph]) -> Bool:
    """h fits every example seen."""
    return s.every(lambda x, y: supergraph.label(s.h, x) == y)


@supergraph.invariant
def tightest(s: State[Graph]) -> Bool:
    """h contains every graph that fits the examples seen, so it accepts the fewest examples."""
    return forall(
        Graph, lambda g: implies(s.every(lambda x, y: supergraph.label(g, x) == y), g <= s.h)
    )


_over_edges = conjunction_learner("monotone_conjunction", Literals[Graph], Graph, negated=False)


@supergraph.reduces_to(_over_edges, example=lambda x: x)
def is_conjunction(g: Graph) -> Literals[Graph]:
    """It is the monotone conjunction learner, with a variable for each possible edge."""
    return Literals(plain=g, negated=Graph.empty())
