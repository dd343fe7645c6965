"""Boxes in the plane shatter four points, and no five."""

from collections.abc import Sequence

from pacspec import FALSE, Bool, Proof, forall, given, ite, theorem

from .dimension import Class
from .rectangle import Axis, Box, Point, rectangle

__all__: list[str] = []


@theorem("rectangle")
def vc_dimension(across: Axis, up: Axis) -> Proof:
    """In the plane, boxes have the VC dimension 4."""
    boxes = Class(Box, Point, rectangle.label)

    def point(x: object, y: object) -> Point:
        return Point.of(lambda a: ite(a == across, x, y))  # type: ignore[call-overload]

    def reaching(labels: Sequence[Bool]) -> Box:
        left, right, low, high = (ite(label, 2, 1) for label in labels)
        return Box(empty=FALSE, low=point(-left, -low), high=point(right, high))

    def is_inside(h: Box, x: Point) -> Bool:
        first, second = ((h.low[a] <= x[a]) & (x[a] <= h.high[a]) for a in (across, up))
        return ~h.empty & first & second

    diamond = [point(-2, 0), point(2, 0), point(0, -2), point(0, 2)]
    return (
        given(across != up, forall(Axis, lambda a: (a == across) | (a == up)))
        .show(boxes.has_dimension(4))
        .by(boxes.shatters_these(diamond, reaching), boxes.shatters_no(5, is_inside))
    )
