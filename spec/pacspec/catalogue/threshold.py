"""A threshold on the line: accept whatever is at least the least positive example so far."""

from pacspec import (
    Bool,
    Experiment,
    Learner,
    Maybe,
    Outcome,
    Real,
    Reason,
    State,
    Step,
    for_any,
    have,
    implies,
    ite,
    learns,
)

from .base import Event, Sample, Score, beyond, pr_monotone
from .bounds import one_strip
from .strips import is_wide, strip

__all__ = ["Least", "threshold"]

Least = Maybe[Real]
Moment = State[Real, Real, Least, Least]

threshold: Learner[Real, Real, Least, Least] = Learner(
    "threshold",
    concept=Real,
    example=Real,
    label=lambda t, x: x >= t,
    answer=Least,
    predict=lambda h, x: h.some(lambda t: x >= t),
    start=Least.nothing(),
    update=lambda h, x, y: ite(y & h.every(lambda t: x < t), Least.of(x), h),
)


@threshold.each_step
def includes_the_threshold(s: Step[Real, Real, Least, Least]) -> Bool:
    """An example is negative only if it lies below the threshold."""
    return s.y | (s.x < s.target)


@threshold.invariant
def one_sided(s: Moment) -> Bool:
    """h never calls a negative example positive."""
    return s.h.every(lambda t: t >= s.target)


@threshold.invariant(using=[one_sided])
def consistent(s: Moment) -> Bool:
    """h fits every example seen."""
    return s.every(lambda x, y: threshold.predict(s.h, x) == y)


@threshold.invariant
def tightest(s: Moment) -> Bool:
    """h is one of the positive examples, once there is any."""
    return s.h.every(lambda t: s.some(lambda x, y: y & (x == t)))


@learns(threshold, one_strip)
def pac(run: Experiment[Real, Real, Outcome], epsilon: Real, delta: Real) -> Reason:
    """(1 − ε)^m ≤ δ is enough: h errs only on the positives below all those that it has seen."""
    D, m, fails = run.D, run.m, run.fails(epsilon)
    positive, depth = Event.where(run.label), Score.of(lambda w: -run.shown(w))
    wide = is_wide(D, positive, depth, epsilon, m)

    def only_if_wide(S: Sample) -> Reason:
        return have(
            implies(fails(S), wide(S)),
            [each(run.G, run.examples(S), m) for each in (one_sided, consistent)],
            pr_monotone(D, lambda w: run.wrong(run.answer(S), w), beyond(positive, depth, S, m)),
        )

    return [
        for_any(Sample, only_if_wide),
        pr_monotone(D.draws(m), fails, wide),
        strip(D, positive, depth, epsilon, m),
    ]
