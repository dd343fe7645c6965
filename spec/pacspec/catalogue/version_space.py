"""The version space: the hypotheses of a finite class that no example has ruled out."""

from pacspec import Bool, Learner, Set, State, Step, forall, ite

from .finite_class import Hypothesis, Votes

__all__ = ["version_space"]


class Survivors(Set[Hypothesis]):
    """The hypotheses still in play."""


version_space = Learner(
    "version_space",
    concept=Hypothesis,
    example=Votes,
    label=lambda h, x: x.has(h),
    start=Survivors.full(),
    update=lambda space, x, y: Survivors.where(lambda h: space.has(h) & (x.has(h) == y)),
    minimise=lambda space, h: ite(space.has(h), 0, 1),
)

SpaceState = State[Hypothesis, Votes, Survivors]


def fits(s: SpaceState, h: Hypothesis) -> Bool:
    return s.every(lambda x, y: version_space.label(h, x) == y)


@version_space.invariant
def keeps_target(s: SpaceState) -> Bool:
    """The target never leaves the version space."""
    return s.memory.has(s.target)


@version_space.each_step
def only_shrinks(s: Step[Hypothesis, Votes, Survivors]) -> Bool:
    """A hypothesis that was ruled out never returns."""
    return s.memory_after <= s.memory_before


@version_space.invariant
def holds_those_that_fit(s: SpaceState) -> Bool:
    """The version space is exactly the hypotheses that fit every example seen."""
    return forall(Hypothesis, lambda g: s.memory.has(g) == fits(s, g))


@version_space.invariant(using=[keeps_target, holds_those_that_fit])
def consistent(s: SpaceState) -> Bool:
    """Whichever survivor is chosen, it fits every example seen."""
    return fits(s, s.h)
