"""Halving: predict by a majority of the hypotheses that have never been wrong."""

from pacspec import (
    Bool,
    Learner,
    Reason,
    Set,
    State,
    Step,
    everything,
    exists,
    exp,
    forall,
    implies,
    ite,
    ln,
    named,
)

from . import sums
from .analysis import doubling, exp_increasing
from .base import exp_ln
from .finite_class import Hypothesis, Votes

__all__ = ["Committee", "halving"]


class Committee(Set[Hypothesis]):
    """It predicts by majority. A target is a committee of one."""


halving = Learner(
    "halving",
    concept=Committee,
    example=Votes,
    label=lambda c, x: (c & x).size() > (c - x).size(),
    start=Committee.full(),
    update=lambda h, x, y: ite(y, h & x, h - x),
    undecided=lambda h, x: (h & x).size() == (h - x).size(),
    targets=lambda c: exists(Hypothesis, lambda g: c == Committee.empty().plus(g)),
)

SIZE = named("|H|", everything(Hypothesis).size())


def votes(committee: Committee, x: Votes) -> Reason:
    return sums.splits(committee, x)


@halving.each_step(because=lambda s: votes(s.target, s.x))
def target_is_right(s: Step[Committee, Votes]) -> Bool:
    """The label is the vote of the target's one member."""
    return s.target.every(lambda g: s.x.has(g) == s.y)


@halving.each_step(because=lambda s: votes(s.before, s.x))
def follows_the_majority(s: Step[Committee, Votes]) -> Bool:
    """h calls an example positive when more than half of its members do."""
    return halving.label(s.before, s.x) == (2 * (s.before & s.x).size() > s.before.size())


@halving.invariant(using=[target_is_right])
def keeps_target(s: State[Committee, Votes]) -> Bool:
    """The target is never dropped."""
    return s.target <= s.h


@halving.invariant
def holds_those_that_fit(s: State[Committee, Votes]) -> Bool:
    """h is exactly the hypotheses that have never been wrong."""
    return forall(Hypothesis, lambda g: s.h.has(g) == s.every(lambda x, y: x.has(g) == y))


@halving.each_step(because=lambda s: votes(s.before, s.x))
def mistakes_halve(s: Step[Committee, Votes]) -> Bool:
    """A mistake drops at least half of the hypotheses, however a tie is broken."""
    left, had = s.after.size(), s.before.size()
    return (left <= had) & implies(s.mistake, 2 * left <= had)


@halving.invariant(using=[mistakes_halve], because=lambda s: doubling(s.mistakes))
def few_are_left(s: State[Committee, Votes]) -> Bool:
    """After M mistakes, at most |H|/2^M hypotheses are left."""
    return exp(s.mistakes * ln(2)) * s.h.size() <= SIZE


def one_is_left(s: State[Committee, Votes]) -> Reason:
    return [
        sums.counts(s.h),
        sums.counts(everything(Hypothesis)),
        doubling(s.mistakes),
        exp_ln(SIZE),
        exp_increasing(ln(SIZE), s.mistakes * ln(2)),
    ]


mistake_bound = halving.makes_at_most(
    named("log₂", ln(SIZE) / ln(2), SIZE), using=[keeps_target, few_are_left], because=one_is_left
)
