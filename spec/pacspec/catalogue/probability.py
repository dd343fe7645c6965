"""The union bound, and how rarely a sample misses something likely."""

from collections.abc import Callable

from pacspec import (
    Bool,
    Int,
    Map,
    Outcome,
    Proof,
    Real,
    Set,
    calc,
    every,
    exp,
    for_any,
    given,
    have,
    induction,
    theorem,
)

from . import sums
from .analysis import exp_positive, power_below_exp, power_monotone
from .base import (
    Event,
    Item,
    Law,
    Sample,
    independent_draws,
    pr_complement,
    pr_either,
    pr_impossible,
    pr_monotone,
    pr_nonnegative,
    sum_empty,
    sum_insert,
)

__all__ = [
    "between",
    "congruent",
    "covered",
    "likely_events_are_seen",
    "one_is_missed",
    "rarely_missed",
    "union_bound",
    "union_of_rare",
]


@theorem("probability")
def congruent(D: Law, A: Event, B: Event) -> Proof:
    """Equal events are equally likely. No proof needs to cite this."""
    return (
        given(A == B)
        .show(D.pr(lambda w: A.has(w)) == D.pr(lambda w: B.has(w)))
        .by(pr_monotone(D, A, B), pr_monotone(D, B, A))
    )


@theorem("probability")
def covered(D: Law, A: Event, B: Event, C: Event) -> Proof:
    """An event that implies one of two others is no likelier than the two together."""
    return (
        given(A <= B | C)
        .show(D.pr(lambda w: A.has(w)) <= D.pr(lambda w: B.has(w)) + D.pr(lambda w: C.has(w)))
        .by(pr_either(D, B, C), pr_monotone(D, A, lambda w: B.has(w) | C.has(w)))
    )


@theorem("probability")
def between(D: Law, A: Event) -> Proof:
    """A probability lies between 0 and 1."""
    p = D.pr(lambda w: A.has(w))
    return (
        given()
        .show((0 <= p) & (p <= 1))
        .by(pr_nonnegative(D, A), pr_nonnegative(D, lambda w: ~A.has(w)), pr_complement(D, A))
    )


@theorem("probability")
def union_bound(D: Law, among: Set[Item], A: Map[Item, Event]) -> Proof:
    """One of several events happens with at most the sum of their probabilities."""

    def one_of(events: Set[Item]) -> Callable[[Outcome], Bool]:
        return lambda w: events.some(lambda e: A[e].has(w))

    def chance(e: Item) -> Real:
        return D.pr(lambda w: A[e].has(w))

    none = Set[Item].empty()
    claim = D.pr(one_of(among)) <= among.sum(chance)
    return (
        given()
        .show(claim)
        .by(
            induction(
                among,
                claim,
                base=[pr_impossible(D, one_of(none)), sum_empty(none, chance)],
                step=lambda rest, e: [
                    pr_monotone(D, one_of(rest.plus(e)), lambda w: one_of(rest)(w) | A[e].has(w)),
                    pr_either(D, one_of(rest), lambda w: A[e].has(w)),
                    sum_insert(rest, e, chance),
                ],
            )
        )
    )


@theorem("probability")
def union_of_rare(D: Law, among: Set[Item], A: Map[Item, Event], c: Real) -> Proof:
    """One of N events, each of probability at most c, happens with probability at most N·c."""

    def chance(e: Item) -> Real:
        return D.pr(lambda w: A[e].has(w))

    return (
        given(among.every(lambda e: chance(e) <= c))
        .show(D.pr(lambda w: among.some(lambda e: A[e].has(w))) <= among.size() * c)
        .by(union_bound(D, among, lambda e, w: A[e].has(w)), sums.at_most(among, chance, c))
    )


def never(happens: Callable[[Outcome], Bool], S: Sample, m: Int) -> Bool:
    return every(m, lambda i: ~happens(S[i]))


@theorem("probability")
def rarely_missed(D: Law, A: Event, p: Real, m: Int) -> Proof:
    """m draws all miss an event of probability at least p with probability at most (1 − p)^m."""
    q = D.pr(lambda w: A.has(w))
    missed = D.draws(m).pr(lambda S: never(A.has, S, m))
    rest = [pr_complement(D, A), pr_nonnegative(D, lambda w: ~A.has(w))]
    return (
        given(q >= p, m >= 0)
        .show((missed <= (1 - p) ** m) & (p <= 1))
        .by(
            calc(missed)
            .eq((1 - q) ** m, independent_draws(D, lambda w: ~A.has(w), m), rest[0])
            .le((1 - p) ** m, power_monotone(1 - q, 1 - p, m), rest),
            rest,
        )
    )


@theorem("probability")
def one_is_missed(D: Law, among: Set[Item], A: Map[Item, Event], p: Real, m: Int) -> Proof:
    """Of N events as likely as p, m draws miss one with probability at most N·(1 − p)^m."""
    samples = D.draws(m)
    return (
        given(m >= 0, among.every(lambda e: D.pr(lambda w: A[e].has(w)) >= p))
        .show(
            samples.pr(lambda S: among.some(lambda e: never(A[e].has, S, m)))
            <= among.size() * (1 - p) ** m
        )
        .by(
            for_any(Item, lambda e: rarely_missed(D, lambda w: A[e].has(w), p, m)),
            union_of_rare(samples, among, lambda e, S: never(A[e].has, S, m), (1 - p) ** m),
        )
    )


def likely_but_unseen(
    D: Law, happens: Callable[[Outcome], Bool], p: Real, S: Sample, m: Int
) -> Bool:
    return (D.pr(happens) >= p) & never(happens, S, m)


@theorem("probability")
def likely_events_are_seen(D: Law, among: Set[Item], A: Map[Item, Event], p: Real, m: Int) -> Proof:
    """Of N events, m draws miss one as likely as p with probability at most N·e^(−pm)."""
    samples = D.draws(m)

    def missed(e: Item) -> Callable[[Sample], Bool]:
        return lambda S: likely_but_unseen(D, lambda w: A[e].has(w), p, S, m)

    each = for_any(
        Item,
        lambda e: have(
            samples.pr(missed(e)) <= exp(-p * m),
            rarely_missed(D, lambda w: A[e].has(w), p, m),
            pr_monotone(samples, missed(e), lambda S: never(A[e].has, S, m)),
            pr_impossible(samples, missed(e)),
            power_below_exp(p, m),
            exp_positive(-p * m),
            why="a likely event is rarely missed, and an unlikely one does not count",
        ),
    )
    return (
        given(m >= 0)
        .show(
            samples.pr(lambda S: among.some(lambda e: missed(e)(S))) <= among.size() * exp(-p * m)
        )
        .by(each, union_of_rare(samples, among, lambda e, S: missed(e)(S), exp(-p * m)))
    )
