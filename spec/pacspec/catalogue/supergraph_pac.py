"""The (ε, δ) guarantees of the supergraph learner, from its own invariants."""

from pacspec import (
    Bool,
    Experiment,
    Int,
    Map,
    Outcome,
    Proof,
    Real,
    Reason,
    State,
    calc,
    everything,
    exp,
    for_any,
    forall,
    given,
    have,
    implies,
    learns,
    named,
    suppose,
    theorem,
)

from . import sums
from . import supergraph as sup
from .analysis import enough_draws
from .base import Law, Sample, count_subsets, pr_monotone
from .bounds import edge
from .graphs import Edge, Graph
from .probability import likely_but_unseen, likely_events_are_seen, union_bound
from .realizable import finite_class_pac
from .supergraph import supergraph

__all__ = ["pac", "realizable_pac"]

RandomGraph = Map[Outcome, Graph]

EDGES = everything(Edge)
N = named("N", EDGES.size())
COUNT_OF_GRAPHS = [count_subsets(EDGES), sums.counts(EDGES)]


def corrects(G: Graph, e: Edge, x: Graph) -> Bool:
    """The example makes the supergraph learner delete the edge."""
    return named("corrects", supergraph.label(G, x) & ~x.has(e), x, e)


def chance_of_correction(G: Graph, D: Law, X: RandomGraph, e: Edge) -> Real:
    return named("p", D.pr(lambda w: corrects(G, e, X[w])), e)


@supergraph.invariant(using=[sup.contains_target])
def error_has_witness(s: State[Graph]) -> Bool:
    """Where h errs, it has a wrong edge that the example would correct."""
    return forall(
        Graph,
        lambda x: implies(
            supergraph.label(s.h, x) != supergraph.label(s.target, x),
            (s.h - s.target).some(lambda e: corrects(s.target, e, x)),
        ),
    )


@supergraph.invariant
def stays_until_corrected(s: State[Graph]) -> Bool:
    """An edge stays only while no example corrects it."""
    return s.h.every(lambda e: s.every(lambda x, y: ~corrects(s.target, e, x)))


@theorem("supergraph")
def error_sum(G: Graph, D: Law, X: RandomGraph, S: Sample, m: Int) -> Proof:
    """The error is at most the sum, over the wrong edges, of the chance p(e) of a correction."""
    run = Experiment(supergraph, G, D, lambda w: X[w], m)
    h = run.answer(S)

    def corrected(w: Outcome) -> Bool:
        return (h - G).some(lambda e: corrects(G, e, X[w]))

    bound = (h - G).sum(lambda e: chance_of_correction(G, D, X, e))
    return (
        given(m >= 0)
        .show(run.error(h) <= bound)
        .by(
            calc(run.error(h))
            .le(
                D.pr(corrected),
                error_has_witness(G, run.examples(S), m),
                pr_monotone(D, lambda w: run.wrong(h, w), corrected),
                why="an error needs an example that corrects some wrong edge",
            )
            .le(
                bound,
                union_bound(D, h - G, lambda e, w: corrects(G, e, X[w])),
                why="take the union bound over those edges",
            )
        )
    )


@theorem("supergraph")
def bad_edges(G: Graph, D: Law, X: RandomGraph, t: Real, epsilon: Real, m: Int) -> Proof:
    """Call an edge bad if p(e) ≥ t, where N·t ≤ ε."""
    run, samples = Experiment(supergraph, G, D, lambda w: X[w], m), D.draws(m)

    def chance(e: Edge) -> Real:
        return chance_of_correction(G, D, X, e)

    def bad_edge_survives(S: Sample) -> Bool:
        return EDGES.some(lambda e: likely_but_unseen(D, lambda w: corrects(G, e, X[w]), t, S, m))

    def otherwise_small(S: Sample) -> Reason:
        h = run.answer(S)
        return suppose(
            ~bad_edge_survives(S),
            calc(run.error(h))
            .le((h - G).sum(chance), error_sum(G, D, X, S, m))
            .le(
                (h - G).size() * t,
                sums.at_most(h - G, chance, t),
                stays_until_corrected(G, run.examples(S), m),
                why="if the sample corrects every bad edge, then each wrong edge has p(e) < t",
            )
            .le(epsilon, sums.part_is_smaller(EDGES, h - G)),
        )

    return (
        given(m >= 0, t >= 0, N * t <= epsilon)
        .show(run.failure(epsilon) <= N * exp(-t * m))
        .by(
            calc(run.failure(epsilon))
            .le(
                samples.pr(bad_edge_survives),
                for_any(Sample, otherwise_small),
                pr_monotone(samples, run.fails(epsilon), bad_edge_survives),
                why="so the error is at most N·t",
            )
            .le(
                N * exp(-t * m),
                likely_events_are_seen(D, EDGES, lambda e, w: corrects(G, e, X[w]), t, m),
                why="each of at most N bad edges escapes m draws with probability at most "
                "(1 − t)^m ≤ exp(−tm), and the union bound adds these up",
            )
        )
    )


@learns(supergraph, edge, size=N)
def pac(run: Experiment[Graph, Graph, Outcome], epsilon: Real, delta: Real) -> Reason:
    """After (N/ε)·ln(N/δ) examples, the error is above ε with probability at most δ."""
    G, D, X, m, failure = run.G, run.D, run.shown, run.m, run.failure(epsilon)
    some_edges = suppose(
        N >= 1,
        calc(failure)
        .le(
            edge.tail(N, epsilon, m),
            bad_edges(G, D, X, epsilon / N, epsilon, m),
            why="take t = ε/N",
        )
        .le(delta, enough_draws(N, epsilon / N, delta, m), why="put in the bound on m"),
    )
    no_edges = suppose(
        N <= 0,
        have(
            failure <= 0,
            bad_edges(G, D, X, 0, epsilon, m),
            sums.counts(EDGES),
            why="with no possible edge, nothing can be wrong",
        ),
    )
    return [some_edges, no_edges]


realizable_pac = finite_class_pac(supergraph, sup.consistent, size=2**N, counted=COUNT_OF_GRAPHS)
