"""This learner keeps its invariant by learning nothing. Make it learn monotone disjunctions."""

from pacspec import Bool, Learner, State, ite
from pacspec.catalogue.conjunctions import Assignment
from pacspec.catalogue.realizable import finite_class_pac

learner = Learner(
    "exercise",
    concept=Assignment,
    example=Assignment,
    label=lambda g, x: g.some(x.has),
    start=Assignment.full(),
    update=lambda h, x, y: ite(y, h, h),
)


@learner.invariant
def keeps_target(s: State[Assignment]) -> Bool:
    """h has every variable of the target."""
    return s.target <= s.h


@learner.invariant(using=[keeps_target])
def consistent(s: State[Assignment]) -> Bool:
    """h fits every example seen, which is all that the finite-class theorem asks.

    Hint: in a negative example, can a variable of the target be true?
    """
    return s.every(lambda x, y: learner.label(s.h, x) == y)


finite_class_pac(learner, consistent)
