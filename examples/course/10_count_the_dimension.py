"""A band has two ends, so its VC dimension is 2. Is it?

Hint: this band may accept its inside or its outside. Add `--html page.html` to see the points.
"""

from pacspec import Bool, Learner, Real, Record
from pacspec.catalogue.dimension import vc_dimension


class Band(Record):
    low: Real
    high: Real
    inside: Bool


def says(h, x):
    return ((h.low <= x) & (x <= h.high)) == h.inside


learner = Learner(
    "exercise",
    concept=Band,
    example=Real,
    label=says,
    allows=lambda sample, h: sample.every(lambda x, y: says(h, x) == y),
)

vc_dimension(learner, dimension=2)
