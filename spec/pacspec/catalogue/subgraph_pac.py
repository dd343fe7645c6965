"""The (ε, δ) guarantees of the subgraph learner, through its duality with supergraphs."""

from pacspec import (
    Bool,
    Int,
    Proof,
    Real,
    calc,
    for_any,
    given,
    have,
    theorem,
)

from . import subgraph as sub
from . import supergraph_pac
from .base import Law, Outcome, Sample, pr_monotone
from .graphs import Edge, Graph
from .probability import union_bound
from .realizable import Experiment, finite_class_pac
from .subgraph import subgraph
from .supergraph import supergraph
from .supergraph_pac import COUNT_OF_GRAPHS, N, RandomGraph, enough_for_edges


@theorem("subgraph")
def pac(G: Graph, D: Law, X: RandomGraph, epsilon: Real, delta: Real, m: Int) -> Proof:
    """The same number of examples serves, because it is the supergraph learner on complements."""
    run = Experiment(subgraph, G, D, lambda w: X[w], m)
    dual = Experiment(supergraph, ~G, D, lambda w: ~X[w], m)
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
        given(*enough_for_edges(epsilon, delta, m))
        .show(run.failure(epsilon) <= delta)
        .by(
            calc(run.failure(epsilon))
            .le(
                dual.failure(epsilon),
                no_more_errors,
                pr_monotone(D.draws(m), run.fails(epsilon), dual.fails(epsilon)),
            )
            .le(delta, supergraph_pac.pac(~G, D, lambda w: ~X[w], epsilon, delta, m))
        )
    )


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
