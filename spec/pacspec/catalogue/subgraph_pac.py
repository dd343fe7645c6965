"""The (ε, δ) guarantees of the subgraph learner, through its duality with supergraphs."""

from pacspec import (
    Bool,
    Experiment,
    Int,
    Outcome,
    Proof,
    Provable,
    Real,
    Reason,
    for_any,
    given,
    have,
    learns,
    theorem,
)

from . import subgraph as sub
from . import sums, supergraph_pac
from .antichain import antichain_pac as supergraph_antichain_pac
from .base import Law, Sample, pr_monotone
from .bounds import antichain, edge
from .graphs import Edge, Graph
from .probability import union_bound
from .realizable import finite_class_pac
from .subgraph import subgraph
from .supergraph import supergraph
from .supergraph_pac import COUNT_OF_GRAPHS, EDGES, N, RandomGraph

__all__: list[str] = []

Run = Experiment[Graph, Graph, Outcome]


def complemented(run: Run) -> Run:
    return Experiment(supergraph, ~run.G, run.D, lambda w: ~run.shown(w), run.m)


@theorem("subgraph")
def fails_no_more_often(G: Graph, D: Law, X: RandomGraph, epsilon: Real, m: Int) -> Proof:
    """It fails no more often than the supergraph learner does on the complements."""
    run = Experiment(subgraph, G, D, lambda w: X[w], m)
    dual = complemented(run)
    no_more_errors = for_any(
        Sample,
        lambda S: have(
            run.error(run.answer(S)) <= dual.error(dual.answer(S)),
            sub.complements_supergraph(G, run.examples(S), m),
            pr_monotone(
                D, lambda w: run.wrong(run.answer(S), w), lambda w: dual.wrong(dual.answer(S), w)
            ),
            why="the two learners err on the same draws",
        ),
    )
    return (
        given(m >= 0)
        .show(run.failure(epsilon) <= dual.failure(epsilon))
        .by(no_more_errors, pr_monotone(D.draws(m), run.fails(epsilon), dual.fails(epsilon)))
    )


def by_duality(guarantee: Provable, run: Run, epsilon: Real, delta: Real) -> Reason:
    dual = complemented(run)
    return [
        fails_no_more_often(run.G, run.D, run.shown, epsilon, run.m),
        guarantee(dual.G, run.D, dual.shown, epsilon, delta, run.m),
    ]


@learns(subgraph, edge, size=N)
def pac(run: Run, epsilon: Real, delta: Real) -> Reason:
    """The same number of examples serves, because it is the supergraph learner on complements."""
    return by_duality(supergraph_pac.pac, run, epsilon, delta)


@learns(subgraph, antichain, size=N)
def antichain_pac(run: Run, epsilon: Real, delta: Real) -> Reason:
    """So does the antichain bound."""
    return [by_duality(supergraph_antichain_pac, run, epsilon, delta), sums.counts(EDGES)]


@theorem("subgraph")
def error_sum(G: Graph, D: Law, X: RandomGraph, S: Sample, m: Int) -> Proof:
    """The error is at most the sum, over missing edges, of the chance that a positive has one."""
    run = Experiment(subgraph, G, D, lambda w: X[w], m)
    h = run.answer(S)

    def shows(e: Edge, w: Outcome) -> Bool:
        return subgraph.label(G, X[w]) & X[w].has(e)

    return (
        given(m >= 0)
        .show(run.error(h) <= (G - h).sum(lambda e: D.pr(lambda w: shows(e, w))))
        .by(
            sub.within_target(G, run.examples(S), m),
            pr_monotone(
                D, lambda w: run.wrong(h, w), lambda w: (G - h).some(lambda e: shows(e, w))
            ),
            union_bound(D, G - h, shows),
        )
    )


finite_class_pac(subgraph, sub.consistent, size=2**N, counted=COUNT_OF_GRAPHS)
