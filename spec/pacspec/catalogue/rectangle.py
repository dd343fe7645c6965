"""The tightest axis-aligned box around the positive examples, in any number of dimensions."""

from pacspec import (
    FALSE,
    TRUE,
    Bool,
    Element,
    Learner,
    Map,
    Real,
    Record,
    State,
    Step,
    forall,
    implies,
    ite,
)

__all__ = ["Axis", "Box", "Point", "rectangle"]


class Axis(Element, plural="dimensions"): ...


class Point(Map[Axis, Real]): ...


class Box(Record):
    """Its faces belong to it. An empty box ignores its corners."""

    empty: Bool
    low: Point
    high: Point


def stretched(h: Box, x: Point) -> Box:
    return Box(
        empty=FALSE,
        low=Point.of(lambda a: ite(h.empty | (x[a] < h.low[a]), x[a], h.low[a])),
        high=Point.of(lambda a: ite(h.empty | (x[a] > h.high[a]), x[a], h.high[a])),
    )


ORIGIN = Point.of(lambda a: 0)

rectangle = Learner(
    "rectangle",
    concept=Box,
    example=Point,
    label=lambda g, x: ~g.empty & forall(Axis, lambda a: (g.low[a] <= x[a]) & (x[a] <= g.high[a])),
    start=Box(empty=TRUE, low=ORIGIN, high=ORIGIN),
    update=lambda h, x, y: ite(y, stretched(h, x), h),
)


def within(small: Box, large: Box) -> Bool:
    faces = forall(
        Axis, lambda a: (large.low[a] <= small.low[a]) & (small.high[a] <= large.high[a])
    )
    return small.empty | (~large.empty & faces)


def fits(s: State[Box, Point], box: Box) -> Bool:
    return s.every(lambda x, y: rectangle.label(box, x) == y)


@rectangle.invariant
def within_target(s: State[Box, Point]) -> Bool:
    """h always lies within the target."""
    return within(s.h, s.target)


@rectangle.each_step
def only_grows(s: Step[Box, Point]) -> Bool:
    """No step moves a face inwards."""
    return within(s.before, s.after)


@rectangle.invariant(using=[within_target])
def one_sided(s: State[Box, Point]) -> Bool:
    """h never calls a negative example positive."""
    return forall(Point, lambda x: implies(rectangle.label(s.h, x), rectangle.label(s.target, x)))


@rectangle.invariant(using=[within_target])
def consistent(s: State[Box, Point]) -> Bool:
    """h fits every example seen."""
    return fits(s, s.h)


@rectangle.invariant
def tightest(s: State[Box, Point]) -> Bool:
    """h lies within every box that fits the examples seen."""
    return forall(Box, lambda box: implies(fits(s, box), within(s.h, box)))
