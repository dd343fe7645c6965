"""Angluin and Laird (1988): ERM learns a finite class from labels flipped at a rate below ½."""

from fractions import Fraction

from pacspec import (
    TRUE,
    Bool,
    Int,
    Outcome,
    Proof,
    Real,
    Reason,
    Set,
    for_any,
    given,
    have,
    implies,
    ite,
    theorem,
)

from . import sums
from .agnostic import Task, agnostic_pac
from .base import Event, Law, Sample, mean_of_two_values, pr_impossible, pr_monotone, pr_split
from .finite_class import Hypothesis
from .noise import noisy
from .probability import congruent
from .realizable import Mistakes

__all__ = ["noisy_pac"]


def flips_at_rate(
    D: Law, H: Set[Hypothesis], wrong: Mistakes, flipped: Event, rate: Real | Fraction
) -> Bool:
    """That share of all labels is flipped, and of those that any one hypothesis gets wrong."""

    def is_fair_to(h: Hypothesis) -> Bool:
        both = D.pr(lambda w: wrong[h].has(w) & flipped.has(w))
        return both == rate * D.pr(lambda w: wrong[h].has(w))

    return (D.pr(lambda w: flipped.has(w)) == rate) & H.every(is_fair_to)


def on_shown_labels(
    D: Law, H: Set[Hypothesis], wrong: Mistakes, flipped: Event, m: Int
) -> Task[Hypothesis, Outcome]:
    return Task(D, H, lambda h, w: ite(wrong[h].has(w) != flipped.has(w), Fraction(1), 0), m)


def chooses_badly(
    t: Task[Hypothesis, Outcome], wrong: Mistakes, epsilon: Real | Fraction, S: Sample
) -> Bool:
    return t.H.some(lambda h: t.erm_may_choose(h, S) & (t.D.pr(lambda w: wrong[h][w]) > epsilon))


@theorem("erm")
def noisy_risk(D: Law, wrong: Event, flipped: Event, rate: Real) -> Proof:
    """Under noise at the rate η, the risk is η + (1 − 2η)·error."""
    error, both = D.pr(lambda w: wrong.has(w)), D.pr(lambda w: wrong.has(w) & flipped.has(w))

    def loses(w: Outcome) -> Bool:
        return wrong.has(w) != flipped.has(w)

    return (
        given(D.pr(lambda w: flipped.has(w)) == rate, both == rate * error)
        .show(D.mean(lambda w: ite(loses(w), Fraction(1), 0)) == rate + (1 - 2 * rate) * error)
        .by(
            mean_of_two_values(D, loses, 1, 0),
            [pr_split(D, loses, wrong), pr_split(D, wrong, flipped), pr_split(D, flipped, wrong)],
            congruent(D, lambda w: loses(w) & wrong[w], lambda w: wrong[w] & ~flipped[w]),
            congruent(D, lambda w: loses(w) & ~wrong[w], lambda w: flipped[w] & ~wrong[w]),
            congruent(D, lambda w: flipped[w] & wrong[w], lambda w: wrong[w] & flipped[w]),
        )
    )


@theorem("erm")
def noisy_pac(
    D: Law,
    H: Set[Hypothesis],
    wrong: Mistakes,
    G: Hypothesis,
    flipped: Event,
    rate: Real,
    epsilon: Real,
    delta: Real,
    m: Int,
) -> Proof:
    """After 2·ln(2|H|/δ)/(ε(1 − 2η))² noisy examples, ERM's error is at most ε, but for δ."""
    t, slack = on_shown_labels(D, H, wrong, flipped, m), epsilon * (1 - 2 * rate)

    def fails(S: Sample) -> Bool:
        return chooses_badly(t, wrong, epsilon, S)

    def is_far(h: Hypothesis) -> Reason:
        is_bad = H.has(h) & (D.pr(lambda w: wrong[h].has(w)) > epsilon)
        return have(
            implies(is_bad, t.risk(h) > t.risk(G) + slack),
            [noisy_risk(D, wrong[each], flipped, rate) for each in (h, G)],
            pr_impossible(D, wrong[G]),
        )

    return (
        given(
            H.has(G),
            ~wrong[G].some(lambda w: TRUE),
            flips_at_rate(D, H, wrong, flipped, rate),
            rate < Fraction(1, 2),
            epsilon > 0,
            delta > 0,
            m >= 1,
            noisy.enough(H.size(), epsilon, delta, m, rate=rate),
        )
        .show(D.draws(m).pr(fails) <= delta)
        .by(
            have(
                D.draws(m).pr(fails) <= t.failure(slack),
                for_any(Hypothesis, is_far),
                pr_monotone(D.draws(m), fails, t.erm_fails(slack)),
                why="an error above ε is a risk of more than ε(1 − 2η) above the target's",
            ),
            have((H.size() >= 1) & (slack > 0), sums.counts(H)),
            agnostic_pac(D, H, lambda h, w: t.loss(h, w), 0, 1, slack, delta, m),
        )
    )
