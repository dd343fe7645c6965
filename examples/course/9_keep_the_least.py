"""Repair this learner of thresholds. Its guarantee follows as soon as it fits its sample."""

from pacspec import Learner, Maybe, Real, ite
from pacspec.catalogue.dimension import vc_pac

Least = Maybe[Real]

learner = Learner(
    "exercise",
    concept=Real,
    example=Real,
    label=lambda t, x: x >= t,
    answer=Least,
    predict=lambda h, x: h.some(lambda t: x >= t),
    start=Least.nothing(),
    update=lambda h, x, y: ite(y, Least.of(x), h),
)


@learner.invariant
def cautious(s):
    """h never goes below the target."""
    return s.h.every(lambda t: t >= s.target)


@learner.invariant(using=[cautious])
def consistent(s):
    """h fits every example seen.

    Hint: which positives should move h? `h.every(f)` says that f holds of h's value, if it has one.
    """
    return s.every(lambda x, y: learner.predict(s.h, x) == y)


vc_pac(learner, consistent)
