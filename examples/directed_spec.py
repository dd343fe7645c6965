"""Directed graphs. The proofs never ask what an edge is, so one word changes.

pacverify check examples/directed_spec.py
pacverify bound --learner examples/directed_spec.py:directed --vertices 5 --epsilon 0.1 --delta 0.05
"""

from pacspec import (
    Bool,
    Experiment,
    Learner,
    Outcome,
    Pair,
    Real,
    Reason,
    Set,
    State,
    everything,
    ite,
    learns,
)
from pacspec.catalogue import supergraph_pac
from pacspec.catalogue.bounds import edge
from pacspec.catalogue.realizable import finite_class_pac


class Arc(Pair, ordered=True): ...


class Digraph(Set[Arc]): ...


directed = Learner(
    "directed",
    concept=Digraph,
    example=Digraph,
    label=lambda g, x: g <= x,
    start=Digraph.full(),
    update=lambda h, x, y: ite(y, h & x, h),
)


@directed.invariant
def contains_target(s: State[Digraph]) -> Bool:
    """h always contains G."""
    return s.target <= s.h


@directed.invariant(using=[contains_target])
def consistent(s: State[Digraph]) -> Bool:
    """h fits every example seen."""
    return s.every(lambda x, y: directed.label(s.h, x) == y)


finite_class_pac(directed, consistent)


@learns(directed, edge, size=everything(Arc).size())
def pac(run: Experiment[Digraph, Digraph, Outcome], epsilon: Real, delta: Real) -> Reason:
    """The supergraph learner's own theorem, cited with arcs for edges."""
    return supergraph_pac.pac(run.G, run.D, run.shown, epsilon, delta, run.m)
