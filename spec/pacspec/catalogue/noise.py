"""Classification noise: each label is flipped with probability η, whatever the example."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from pacspec import Bool, Bound, Experiment, Guarantee, Outcome, Real, Reason, Value, have, ite

from .base import mean_of_two_values, pr_complement, pr_either, pr_monotone
from .bounds import agnostic

__all__: list[str] = []

Event = Callable[[Outcome], Bool]

noisy = Bound(
    "noisy",
    Guarantee.REALIZABLE,
    samples=lambda size, rate, epsilon, delta: agnostic.samples(
        size, epsilon * (1 - 2 * rate), delta
    ),
    tail=lambda size, rate, epsilon, m: agnostic.tail(size, epsilon * (1 - 2 * rate), m),
)


def shown_loss(run: Experiment[Any, Any, Outcome], h: Value, w: Outcome) -> Real:
    """`run.loss`, spelled as the base's axiom about expectations spells it."""
    return ite(run.loss(h, w) == 0, Fraction(0), Fraction(1))


def risk_under_noise(run: Experiment[Any, Any, Outcome], rate: Real, h: Value) -> Reason:
    """The risk on the labels that are shown is η + (1 − 2η)·error."""
    D, learner, error = run.D, run.learner, run.error(h)

    def errs(x: Value) -> Bool:
        return learner.predict(h, x) != learner.label(run.G, x)

    def agrees(w: Outcome) -> Bool:
        return run.loss(h, w) == 0

    def at_most(event: Event, share: Real, if_wrong: Event, if_right: Event) -> Reason:
        def wrong(w: Outcome) -> Bool:
            return errs(run.shown(w)) & if_wrong(w)

        def right(w: Outcome) -> Bool:
            return ~errs(run.shown(w)) & if_right(w)

        return have(
            D.pr(event) <= share * error + (1 - share) * (1 - error),
            have(
                D.pr(event) <= D.pr(wrong) + D.pr(right),
                pr_monotone(D, event, lambda w: wrong(w) | right(w)),
                pr_either(D, wrong, right),
            ),
            run.noise_within(errs),
            run.noise_within(lambda x: ~errs(x)),
            pr_complement(D, lambda w: errs(run.shown(w))),
        )

    def kept(w: Outcome) -> Bool:
        return ~run.flipped(w)

    return have(
        D.mean(lambda w: shown_loss(run, h, w)) == rate + (1 - 2 * rate) * error,
        at_most(agrees, rate, run.flipped, kept),
        at_most(lambda w: ~agrees(w), 1 - rate, kept, run.flipped),
        pr_complement(D, agrees),
        mean_of_two_values(D, agrees, 0, 1),
        why="a flip turns a right prediction into a loss, and a wrong one into none",
    )
