"""This claim is true, and says nothing. Repair its guard."""

from pacspec import Bool, Step, implies
from pacspec.catalogue.graphs import Graph
from pacspec.catalogue.supergraph import supergraph


@supergraph.each_step
def mistakes_teach(s: Step[Graph]) -> Bool:
    """When h is wrong about an example, that example changes it.

    Hint: this learner errs on one side only. Which side?
    """
    says = supergraph.label(s.before, s.x)
    return implies(says & ~s.y, s.after != s.before)
