"""Empirical risk minimisation over a finite class, with the 0-1 loss and any labels at all."""

from pacspec import Bool, Learner, Map, Real, State, forall, ite

from .finite_class import Hypothesis, Votes

__all__ = ["erm"]


class Totals(Map[Hypothesis, Real]):
    """The loss of each hypothesis so far."""


def loss(h: Hypothesis, x: Votes, y: Bool) -> Real:
    return ite(x.has(h) == y, 0, 1)


erm = Learner(
    "erm",
    concept=Hypothesis,
    example=Votes,
    label=lambda h, x: x.has(h),
    noisy=True,
    start=Totals.of(lambda h: 0),
    update=lambda totals, x, y: Totals.of(lambda h: totals[h] + loss(h, x, y)),
    minimise=lambda totals, h: totals[h],
)

ErmState = State[Hypothesis, Votes, Totals]


def mistakes(s: ErmState, h: Hypothesis) -> Real:
    return s.total(lambda x, y: ite(erm.label(h, x) == y, 0, 1))


@erm.invariant
def counts_mistakes(s: ErmState) -> Bool:
    """The running totals are the numbers of mistakes on the examples seen."""
    return forall(Hypothesis, lambda g: s.memory[g] == mistakes(s, g))


@erm.invariant(using=[counts_mistakes])
def least_empirical_risk(s: ErmState) -> Bool:
    """However ties are broken, no hypothesis does better on the sample than ERM's choice."""
    return forall(Hypothesis, lambda g: mistakes(s, s.h) <= mistakes(s, g))


any_loss_erm = Learner(
    "any_loss_erm",
    concept=Hypothesis,
    example=Totals,  # what each hypothesis loses on the example, under any loss
    label=lambda h, x: x[h] == 0,
    noisy=True,
    start=Totals.of(lambda h: 0),
    update=lambda totals, x, y: Totals.of(lambda h: totals[h] + x[h]),
    minimise=lambda totals, h: totals[h],
)
