"""A learner that forgets to look at the label, and a claim that catches it.

pacverify check examples/broken_spec.py
"""

from pacspec import Bool, Learner, State
from pacspec.catalogue.graphs import Graph

careless = Learner(
    "careless",
    concept=Graph,
    example=Graph,
    label=lambda g, x: g <= x,
    start=Graph.full(),
    update=lambda h, x, y: h & x,
)


@careless.invariant
def contains_target(s: State[Graph]) -> Bool:
    """h always contains G."""
    return s.target <= s.h
