"""An infinite class of your own, with its guarantee.

pacverify check examples/interval_spec.py
pacverify bound --learner examples/interval_spec.py:interval --epsilon 0.1 --delta 0.05
"""

from pacspec import Learner, Real, Record, ite
from pacspec.catalogue.dimension import vc_pac


class Interval(Record):
    low: Real
    high: Real


def stretched(h, x):
    empty = h.low > h.high
    return Interval(
        low=ite(empty | (x < h.low), x, h.low), high=ite(empty | (x > h.high), x, h.high)
    )


interval = Learner(
    "interval",
    concept=Interval,
    example=Real,
    label=lambda c, x: (c.low <= x) & (x <= c.high),
    start=Interval(low=1, high=0),
    update=lambda h, x, y: ite(y, stretched(h, x), h),
)


@interval.invariant
def within_target(s):
    """h is empty, or lies within the target."""
    return (s.h.low > s.h.high) | ((s.target.low <= s.h.low) & (s.h.high <= s.target.high))


@interval.invariant(using=[within_target])
def consistent(s):
    """h fits every example seen."""
    return s.every(lambda x, y: interval.label(s.h, x) == y)


vc_pac(interval, consistent)
