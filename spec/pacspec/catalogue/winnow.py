"""Winnow: a disjunction of few of many variables, learned by doubling and halving weights."""

from collections.abc import Callable
from fractions import Fraction

from pacspec import (
    Bool,
    Int,
    Learner,
    Map,
    Real,
    Reason,
    State,
    Step,
    everything,
    for_any,
    forall,
    have,
    implies,
    ite,
    ln,
    named,
    suppose,
)

from . import sums
from .analysis import ln_monotone, ln_product, ln_sign
from .conjunctions import Assignment, Variable

__all__ = ["Weights", "winnow"]


class Weights(Map[Variable, Real]): ...


Moment = State[Assignment, Assignment, Weights, Weights]
Round = Step[Assignment, Assignment, Weights, Weights]

VARIABLES = everything(Variable)
N = named("n", VARIABLES.size())
HALF = Fraction(1, 2)


def active(w: Weights, x: Assignment) -> Callable[[Variable], Real]:
    return lambda v: ite(x.has(v), w[v], 0)


def says(w: Weights, x: Assignment) -> Bool:
    return VARIABLES.sum(active(w, x)) >= N


def updated(w: Weights, x: Assignment, y: Bool) -> Weights:
    changed = Weights.of(lambda v: ite(x.has(v), ite(y, 2 * w[v], HALF * w[v]), w[v]))
    return ite(says(w, x) == y, w, changed)


winnow: Learner[Assignment, Assignment, Weights, Weights] = Learner(
    "winnow",
    concept=Assignment,
    example=Assignment,
    label=lambda relevant, x: relevant.some(x.has),
    targets=lambda relevant: N >= 1,
    answer=Weights,
    predict=says,
    start=Weights.of(lambda v: 1),
    update=updated,
)


def weight(w: Weights) -> Real:
    return named("weight", VARIABLES.sum(lambda v: w[v]), w)


def doublings(relevant: Assignment, w: Weights) -> Real:
    """Of the relevant variables' weights, times ln 2."""
    return named("doublings", relevant.sum(lambda v: ln(w[v])), w)


@winnow.invariant
def positive(s: Moment) -> Bool:
    """Every variable has some weight."""
    return forall(Variable, lambda v: s.h[v] > 0)


@winnow.each_step(
    using=[positive],
    because=lambda s: for_any(
        Variable, lambda v: sums.one_term(VARIABLES, active(s.before, s.x), v)
    ),
)
def relevant_weights_only_double(s: Round) -> Bool:
    """A relevant variable's weight is never halved, and is doubled only while it is below n."""

    def is_doubled(v: Variable) -> Bool:
        return (s.after[v] == 2 * s.before[v]) & (s.before[v] < N)

    return s.target.every(
        lambda v: ite(s.mistake & s.x.has(v), is_doubled(v), s.after[v] == s.before[v])
    )


@winnow.each_step
def false_alarms_halve(s: Round) -> Bool:
    """A false alarm halves the weights of the true variables, and no others."""
    halved = Weights.of(lambda v: ite(s.x.has(v), s.before[v] / 2, s.before[v]))
    return implies(s.mistake & ~s.y, s.after == halved)


@winnow.invariant(using=[relevant_weights_only_double])
def relevant_weights_are_bounded(s: Moment) -> Bool:
    """A relevant variable's weight is below 2n."""
    return forall(Variable, lambda v: implies(s.target.has(v), s.h[v] < 2 * N))


@winnow.each_step(
    because=lambda s: [
        sums.linear(VARIABLES, s.after, s.before, c, active(s.before, s.x)) for c in (1, -HALF)
    ]
)
def weight_changes(s: Round) -> Bool:
    """A missed positive adds at most n to the weight, and a false alarm takes n/2 or more."""
    return weight(s.after) <= weight(s.before) + ite(s.mistake, ite(s.y, N, -HALF * N), 0)


def one_is_doubled(s: Round) -> Reason:
    def logs(w: Weights) -> Callable[[Variable], Real]:
        return lambda v: ln(w[v])

    return [
        ln_sign(2),
        for_any(Variable, lambda v: ln_product(2, s.before[v])),
        for_any(Variable, lambda v: sums.one_gains(s.target, logs(s.before), logs(s.after), v)),
        sums.same(s.target, logs(s.before), logs(s.after)),
    ]


@winnow.each_step(using=[positive, relevant_weights_only_double], because=one_is_doubled)
def missed_positives_double(s: Round) -> Bool:
    """A missed positive doubles the weight of some relevant variable."""
    gain = ite(s.mistake & s.y, ln(2), 0)
    return doublings(s.target, s.after) >= doublings(s.target, s.before) + gain


@winnow.invariant(
    using=[positive, weight_changes, missed_positives_double],
    because=lambda s: [
        ln_sign(1),
        ln_sign(2),
        sums.at_most(VARIABLES, s.h, 1),
        sums.nonnegative(s.target, lambda v: ln(s.h[v])),
    ],
)
def potential(s: Moment) -> Bool:
    """Each mistake is paid for by a doubling, or by the weight that doublings have added."""
    return s.mistakes + 2 * (weight(s.h) / N) <= 2 + 3 * (doublings(s.target, s.h) / ln(2))


def most_mistakes(relevant: Int) -> Real:
    return 2 + 3 * relevant * (1 + named("log₂", ln(N) / ln(2), N))


def few_doublings(s: Moment) -> Reason:
    r, paid = s.target.size(), doublings(s.target, s.h)
    is_few = paid <= r * (ln(2) + ln(N))
    return [
        ln_sign(2),
        ln_product(2, N),
        for_any(Variable, lambda v: ln_monotone(s.h[v], 2 * N)),
        sums.at_most(s.target, lambda v: ln(s.h[v]), ln(2) + ln(N)),
        sums.nonnegative(VARIABLES, s.h),
        suppose(
            (N >= 1) & (ln(2) > 0) & forall(Variable, lambda v: s.h[v] > 0),
            [
                have(implies(is_few, 2 + 3 * (paid / ln(2)) <= most_mistakes(r))),
                have(implies(weight(s.h) >= 0, weight(s.h) / N >= 0)),
            ],
        ),
    ]


mistake_bound = winnow.makes_at_most(
    lambda s: most_mistakes(s.target.size()),
    using=[positive, relevant_weights_are_bounded, potential],
    because=few_doublings,
)
