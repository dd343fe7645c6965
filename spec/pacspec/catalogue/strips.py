"""How much mass can lie beyond the most extreme examples of a sample. It holds with atoms."""

from collections.abc import Callable

from pacspec import (
    Bool,
    Int,
    Map,
    Outcome,
    Proof,
    Real,
    Reason,
    Set,
    calc,
    exp,
    for_any,
    given,
    have,
    implies,
    suppose,
    theorem,
)

from . import bounds
from .analysis import power_below_exp, power_monotone
from .base import (
    Event,
    Item,
    Law,
    Sample,
    Score,
    beyond,
    mass_beyond,
    pr_impossible,
    pr_monotone,
    quantile,
)
from .probability import never, rarely_missed, union_of_rare

__all__ = ["several", "strip"]


def is_wide(D: Law, A: Event, f: Score, t: Real, m: Int) -> Callable[[Sample], Bool]:
    return lambda S: D.pr(beyond(A, f, S, m)) > t


@theorem("probability")
def strip(D: Law, A: Event, f: Score, t: Real, m: Int) -> Proof:
    """More than t of an event lies beyond its sample with probability at most (1 − t)^m."""
    samples, wide = D.draws(m), is_wide(D, A, f, t, m)
    claim = samples.pr(wide) <= (1 - t) ** m

    def at_the_cut(c: Real) -> Reason:
        def reaches(w: Outcome) -> Bool:
            return A.has(w) & (f[w] >= c)

        def passes(w: Outcome) -> Bool:
            return A.has(w) & (f[w] > c)

        return suppose(
            (D.pr(reaches) >= t) & (D.pr(passes) <= t),
            have(
                claim,
                for_any(Sample, lambda S: pr_monotone(D, beyond(A, f, S, m), passes)),
                pr_monotone(samples, wide, lambda S: never(reaches, S, m)),
                rarely_missed(D, reaches, t, m),
                why="one draw at or above the cut leaves at most t beyond it",
            ),
        )

    light = have(
        claim,
        for_any(Sample, lambda S: pr_monotone(D, beyond(A, f, S, m), A)),
        pr_impossible(samples, wide),
        power_monotone(0, 1 - t, m),
        why="the whole event has too little mass",
    )
    return (
        given(t > 0, t <= 1, m >= 0)
        .show(claim)
        .by(
            suppose(D.pr(lambda w: A.has(w)) <= t, light),
            quantile(D, A, f, t),
            for_any(Real, at_the_cut),
        )
    )


@theorem("probability")
def several(
    D: Law, A: Event, among: Set[Item], f: Map[Item, Score], epsilon: Real, m: Int
) -> Proof:
    """More than ε lies beyond a sample's k extremes with probability at most k·e^(−εm/k)."""
    k, samples = among.size(), D.draws(m)
    t = epsilon / k

    def fails(S: Sample) -> Bool:
        return mass_beyond(D, A, among, f, S, m) > epsilon

    def wide(e: Item, S: Sample) -> Bool:
        return is_wide(D, A, f[e], t, m)(S)

    def only_if_one_is_wide(S: Sample) -> Reason:
        return have(
            implies(fails(S), among.some(lambda e: wide(e, S))),
            have(k * t == epsilon),
            union_of_rare(D, among, lambda e, w: beyond(A, f[e], S, m)(w), t),
        )

    def is_rare(e: Item) -> Reason:
        return have(
            samples.pr(lambda S: wide(e, S)) <= exp(-t * m),
            have((t > 0) & (t <= 1)),
            strip(D, A, f[e], t, m),
            power_below_exp(t, m),
        )

    return (
        given(k >= 1, epsilon > 0, epsilon <= 1, m >= 0)
        .show(samples.pr(fails) <= bounds.strips.tail(epsilon=epsilon, m=m, sides=k))
        .by(
            calc(samples.pr(fails))
            .le(
                samples.pr(lambda S: among.some(lambda e: wide(e, S))),
                for_any(Sample, only_if_one_is_wide),
                pr_monotone(samples, fails, lambda S: among.some(lambda e: wide(e, S))),
                why="k strips of mass at most ε/k have at most ε",
            )
            .le(
                k * exp(-t * m),
                for_any(Item, is_rare),
                union_of_rare(samples, among, wide, exp(-t * m)),
            )
        )
    )
