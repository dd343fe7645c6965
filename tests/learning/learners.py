"""Small learners of each new kind."""

from pacspec import Element, Learner, Maybe, Ordered, Real, Set, ite, parameter
from pacspec.catalogue.graphs import Graph


class Level(Ordered): ...


class Item(Element): ...


Items = Set[Item]
GAP = parameter("gap", Real, given=lambda gap: gap > 0)
HOST = parameter("host", Graph)


def climber(gap=GAP, **changes):
    parts = {
        "parameters": [gap],
        "concept": Real,
        "example": Real,
        "label": lambda t, x: x >= t,
        "targets": lambda t: t >= 0,
        "examples": lambda t, x: (x >= t) | (x <= t - gap),
        "start": 0,
        "update": lambda h, x, y: ite(~y & (x >= h), x + gap, h),
    }
    return Learner("climb", **parts | changes)


def hosted():
    return Learner(
        "hosted",
        parameters=[HOST],
        concept=Graph,
        example=Graph,
        label=lambda g, x: g <= x,
        targets=lambda g: g <= HOST,
        start=HOST,
        update=lambda h, x, y: ite(y, h & x, h),
    )


def least(kind=Level, **changes):
    parts = {
        "concept": kind,
        "example": kind,
        "label": lambda t, x: x >= t,
        "answer": Maybe[kind],
        "predict": lambda h, x: h.some(lambda t: x >= t),
        "start": Maybe[kind].nothing(),
        "update": lambda h, x, y: ite(y & h.every(lambda t: x < t), Maybe[kind].of(x), h),
    }
    return Learner("least", **parts | changes)


def fits(sample, h):
    return sample.every(lambda x, y: (x >= h) == y)


def errors(sample, h):
    return sample.total(lambda x, y: ite((x >= h) == y, 0, 1))


def batch(kind=Level, **rule):
    return Learner("batch", concept=kind, example=kind, label=lambda t, x: x >= t, **rule)


def collector(**changes):
    """It errs once on each member of the target."""
    parts = {
        "concept": Items,
        "example": Item,
        "label": lambda g, x: g.has(x),
        "start": Items.empty(),
        "update": lambda h, x, y: ite(y, h.plus(x), h),
    }
    return Learner("collector", **parts | changes)
