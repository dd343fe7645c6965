"""Weighted majority: a vote of experts, in which each mistake shrinks an expert's weight."""

from collections.abc import Callable
from fractions import Fraction

from pacspec import (
    FALSE,
    TRUE,
    Bool,
    Element,
    Learner,
    Map,
    Real,
    Reason,
    Set,
    State,
    Step,
    everything,
    exp,
    for_any,
    forall,
    have,
    ite,
    ln,
    named,
    parameter,
    suppose,
)

from . import sums
from .analysis import exp_increasing, exp_positive, ln_product, ln_quotient, ln_sign
from .base import exp_add, exp_ln

__all__ = ["Advice", "Expert", "Weights", "weighted_majority"]


class Expert(Element): ...


class Advice(Set[Expert]):
    """The experts who say yes."""


class Weights(Map[Expert, Real]): ...


Moment = State[Expert, Advice, Weights, Weights]
Round = Step[Expert, Advice, Weights, Weights]

EXPERTS = everything(Expert)
N = named("N", EXPERTS.size())
beta = parameter("beta", Real, given=lambda beta: (beta > 0) & (beta < 1), default=Fraction(1, 2))


def saying(w: Weights, x: Advice, y: Bool) -> Callable[[Expert], Real]:
    return lambda e: ite(x.has(e) == y, w[e], 0)


def vote(w: Weights, x: Advice, y: Bool) -> Real:
    return EXPERTS.sum(saying(w, x, y))


def weight(w: Weights) -> Real:
    return named("weight", EXPERTS.sum(lambda e: w[e]), w)


weighted_majority: Learner[Expert, Advice, Weights, Weights] = Learner(
    "weighted-majority",
    parameters=[beta],
    noisy=True,
    concept=Expert,
    example=Advice,
    label=lambda e, x: x.has(e),
    answer=Weights,
    predict=lambda w, x: vote(w, x, TRUE) > vote(w, x, FALSE),
    undecided=lambda w, x: vote(w, x, TRUE) == vote(w, x, FALSE),
    start=Weights.of(lambda e: 1),
    update=lambda w, x, y: Weights.of(lambda e: ite(x.has(e) == y, w[e], beta * w[e])),
)


def loss(s: Moment, e: Expert) -> Real:
    return named("loss", s.total(lambda x, y: ite(weighted_majority.label(e, x) == y, 0, 1)), e)


@weighted_majority.invariant
def positive(s: Moment) -> Bool:
    """Every expert has some weight."""
    return forall(Expert, lambda e: s.h[e] > 0)


@weighted_majority.invariant(
    using=[positive],
    because=lambda s: [ln_sign(1), for_any(Expert, lambda e: ln_product(beta, s.h[e]))],
)
def weighs_by_loss(s: Moment) -> Bool:
    """An expert who has been wrong L times has the weight β^L."""
    return forall(Expert, lambda e: ln(s.h[e]) == loss(s, e) * ln(beta))


def by_sides(s: Round) -> Reason:
    w, x = s.before, s.x

    def if_wrong(side: Bool) -> Reason:
        lost = sums.linear(EXPERTS, s.after, w, beta - 1, saying(w, x, side))
        return [lost, sums.nonnegative(EXPERTS, saying(w, x, side))]

    whole = sums.linear(EXPERTS, w, saying(w, x, TRUE), 1, saying(w, x, FALSE))
    return [whole, if_wrong(TRUE), if_wrong(FALSE)]


@weighted_majority.each_step(using=[positive], because=by_sides)
def mistakes_cost_weight(s: Round) -> Bool:
    """At a mistake, half of the weight or more is multiplied by β."""
    return weight(s.after) <= ite(s.mistake, (1 + beta) / 2, 1) * weight(s.before)


COST = ln(2 / (1 + beta))


def one_more(s: Moment) -> Reason:
    spent = s.mistakes * COST
    return [
        have(exp(COST) * ((1 + beta) / 2) == 1, exp_ln(2 / (1 + beta))),
        exp_add(spent, COST),
        exp_positive(spent),
        sums.at_most(EXPERTS, s.h, 1),
    ]


@weighted_majority.invariant(using=[mistakes_cost_weight], because=one_more)
def little_is_left(s: Moment) -> Bool:
    """After M mistakes, the weights sum to at most N·((1 + β)/2)^M."""
    return exp(s.mistakes * COST) * weight(s.h) <= N


def the_target_has_some(s: Moment) -> Reason:
    own, spent = s.h[s.target], s.mistakes * COST
    facts = (own > 0) & (own <= weight(s.h)) & (exp(spent) * weight(s.h) <= N)
    taking_logs = have(
        spent + ln(own) <= ln(N),
        have(exp(spent) * own <= N, exp_positive(spent)),
        [exp_add(spent, ln(own)), exp_ln(own), exp_ln(N), exp_positive(spent)],
        exp_increasing(ln(N), spent + ln(own)),
    )
    return [
        sums.one_term(EXPERTS, s.h, s.target),
        have(N >= 1, sums.counts(EXPERTS)),
        have(COST > 0, ln_sign(2 / (1 + beta))),
        have(ln(1 / beta) == -ln(beta), ln_quotient(1, beta), ln_sign(1)),
        suppose(facts & (N >= 1), taking_logs),
    ]


mistake_bound = weighted_majority.makes_at_most(
    lambda s: (loss(s, s.target) * ln(1 / beta) + ln(N)) / COST,
    using=[positive, weighs_by_loss, little_is_left],
    because=the_target_has_some,
)
