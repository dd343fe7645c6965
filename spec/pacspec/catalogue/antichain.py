"""A tighter guarantee for the supergraph learner: only minimal sets of wrong edges matter."""

from pacspec import (
    TRUE,
    Bool,
    Experiment,
    Outcome,
    Real,
    Reason,
    Set,
    calc,
    for_any,
    forall,
    have,
    implies,
    learns,
    named,
    suppose,
)

from . import sums
from .analysis import power_monotone
from .base import Sample, pr_monotone, sperner
from .bounds import antichain
from .graphs import Graph
from .order import has_minimal
from .probability import never, one_is_missed
from .supergraph import supergraph
from .supergraph_pac import EDGES, N, corrects, error_has_witness, stays_until_corrected

__all__: list[str] = []

Graphs = Set[Graph]


@learns(supergraph, antichain, size=N)
def antichain_pac(run: Experiment[Graph, Graph, Outcome], epsilon: Real, delta: Real) -> Reason:
    """C(N, ⌊N/2⌋)(1 − ε)^m ≤ δ is enough, since minimal costly sets of edges form an antichain."""
    G, D, m, samples = run.G, run.D, run.m, run.D.draws(run.m)

    def hits(W: Graph, w: Outcome) -> Bool:
        return W.some(lambda e: corrects(G, e, run.shown(w)))

    def costly(W: Graph) -> Bool:
        return named("costly", D.pr(lambda w: hits(W, w)) > epsilon, W)

    minimal = named(
        "Minimal",
        Graphs.where(lambda W: costly(W) & forall(Graph, lambda V: implies(V < W, ~costly(V)))),
    )

    def one_survives(S: Sample) -> Bool:
        return minimal.some(lambda W: never(lambda w: hits(W, w), S, m))

    def after_a_failure(S: Sample) -> Reason:
        h = run.answer(S)
        inside = Graphs.where(lambda W: (W <= h) & costly(W))
        itself = have(
            costly(h),
            error_has_witness(G, run.examples(S), m),
            pr_monotone(D, lambda w: run.wrong(h, w), lambda w: hits(h, w)),
        )
        least = have(
            minimal.some(lambda W: W <= h),
            have(inside.some(lambda W: TRUE), itself),
            has_minimal(inside, lambda W, V: V < W),
        )
        return suppose(
            run.fails(epsilon)(S),
            have(one_survives(S), least, stays_until_corrected(G, run.examples(S), m)),
        )

    chain = (
        calc(run.failure(epsilon))
        .le(
            samples.pr(one_survives),
            for_any(Sample, after_a_failure),
            pr_monotone(samples, run.fails(epsilon), one_survives),
            why="a failure leaves some minimal costly set of edges uncorrected",
        )
        .le(minimal.size() * (1 - epsilon) ** m, one_is_missed(D, minimal, hits, epsilon, m))
        .le(
            antichain.tail(N, epsilon, m),
            sperner(EDGES, minimal),
            sums.counts(EDGES),
            power_monotone(0, 1 - epsilon, m),
            why="no minimal set lies inside another",
        )
    )
    return [chain, sums.counts(EDGES)]
