"""A fifth of the labels are flipped, so no hypothesis need fit. Repair what is minimised."""

from fractions import Fraction

from pacspec import Learner, forall, ite
from pacspec.catalogue.agnostic import erm_pac
from pacspec.catalogue.finite_class import Hypothesis, Votes


def mistakes(sample, h):
    return sample.total(lambda x, y: ite(x.has(h) == y, 0, 1))


learner = Learner(
    "exercise",
    noisy=Fraction(1, 5),
    concept=Hypothesis,
    example=Votes,
    label=lambda h, x: x.has(h),
    minimise=lambda sample, h: ite(mistakes(sample, h) == 0, 0, 1),
)


@learner.invariant
def fewest(s):
    """No hypothesis makes fewer mistakes than h.

    Hint: it looks for a hypothesis that fits. What does it do when none does?
    """
    return forall(Hypothesis, lambda g: mistakes(s, s.h) <= mistakes(s, g))


erm_pac(learner, fewest)
