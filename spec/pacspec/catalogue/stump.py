"""Decision stumps: ERM over one threshold on one feature, facing either way."""

from pacspec import Bool, Element, Learner, Map, Ordered, Real, Record, State, forall, ite

__all__ = ["Feature", "Level", "Measurements", "Stump", "stump"]


class Feature(Element): ...


class Level(Ordered):
    """A value that a measurement can have. There are finitely many, as there are of floats."""


class Measurements(Map[Feature, Level]): ...


class Stump(Record):
    feature: Feature
    cut: Level
    above: Bool  # whether the positive side is at or above the cut


class Totals(Map[Stump, Real]):
    """The mistakes of each stump so far."""


def says(h: Stump, x: Measurements) -> Bool:
    return (x[h.feature] >= h.cut) == h.above


stump = Learner(
    "stump",
    concept=Stump,
    example=Measurements,
    label=says,
    noisy=True,
    start=Totals.of(lambda h: 0),
    update=lambda totals, x, y: Totals.of(lambda h: totals[h] + ite(says(h, x) == y, 0, 1)),
    minimise=lambda totals, h: totals[h],
)

StumpState = State[Stump, Measurements, Totals]


def mistakes(s: StumpState, h: Stump) -> Real:
    return s.total(lambda x, y: ite(stump.label(h, x) == y, 0, 1))


@stump.invariant
def counts_mistakes(s: StumpState) -> Bool:
    """The running totals are the numbers of mistakes on the examples seen."""
    return forall(Stump, lambda g: s.memory[g] == mistakes(s, g))


@stump.invariant(using=[counts_mistakes])
def least_empirical_risk(s: StumpState) -> Bool:
    """No threshold, on any feature and facing either way, makes fewer mistakes than h."""
    return forall(Stump, lambda g: mistakes(s, s.h) <= mistakes(s, g))
