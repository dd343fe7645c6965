"""first_release.json is this spec's baseline, as the first release wrote it. Change neither."""

from pacspec import (
    Bound,
    BoundHolds,
    Distribution,
    Experiment,
    FailsLike,
    Guarantee,
    Implements,
    Int,
    Learner,
    Map,
    Outcome,
    Real,
    axiom,
    everything,
    exp,
    given,
    ite,
    learns,
    named,
    sample_size,
)
from pacspec.catalogue.bounds import realizable
from pacspec.catalogue.graphs import Edge, Graph
from pacspec.catalogue.realizable import finite_class_pac
from pacspec.catalogue.supergraph import supergraph

PARTS = {
    "concept": Graph,
    "example": Graph,
    "label": lambda g, x: g <= x,
    "start": Graph.full(),
    "update": lambda h, x, y: ite(y, h & x, h),
}
tied = Learner("tied", **PARTS, undecided=lambda h, x: (h == x) & ~(h <= x))
plain = Learner("plain", **PARTS)
SIZE = everything(Graph).size()


@tied.invariant
def consistent(s):
    return (s.target <= s.h) & s.every(lambda x, y: tied.label(s.h, x) == y)


finite_class_pac(tied, consistent)


@tied.reduces_to(supergraph, example=lambda x: x)
def is_supergraph(g):
    return g


@axiom("paper")
def lemma(G: Graph, D: Distribution[Outcome], X: Map[Outcome, Graph], e: Real, d: Real, m: Int):
    failure = Experiment(plain, G, D, lambda w: X[w], m).failure(e)
    return given(e > 0, d > 0, m >= 0, realizable.enough(SIZE, e, d, m)).show(failure <= d)


@learns(plain, realizable, size=SIZE)
def pac(run, epsilon, delta):
    return lemma(run.G, run.D, run.shown, epsilon, delta, run.m)


@sample_size(plain)
def plenty(n, epsilon, delta):
    return (n * n + 1 / delta) / epsilon


CODE = "pacverify.runtime:SupergraphLearner"
plain.makes_at_most(named("N", everything(Edge).size()))
hidden = Bound(
    "hidden",
    Guarantee.SET_LEARNER,
    tail=lambda size, epsilon, m: named("tail", size * exp(-epsilon * m / size)),
)
BoundHolds("code.bound", hidden, plain, CODE)
FailsLike("code.rate", plain, CODE)
Implements("code.conforms", plain, CODE)
