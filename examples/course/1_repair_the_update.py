"""Repair this learner. It should learn a hidden graph from its supergraphs."""

from pacspec import Bool, Learner, State, ite
from pacspec.catalogue.graphs import Graph

learner = Learner(
    "exercise",
    concept=Graph,
    example=Graph,
    label=lambda g, x: g <= x,
    start=Graph.full(),
    update=lambda h, x, y: ite(y, h & x, h - x),
)


@learner.invariant
def consistent(s: State[Graph]) -> Bool:
    """h fits every example seen.

    Hint: a negative example lacks some edge of G. Does it say which?
    """
    return s.every(lambda x, y: learner.label(s.h, x) == y)
