"""Examples of one or two numbers, and the regions that hypotheses accept among them."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Context
from fractions import Fraction
from random import Random

from pacspec.core.errors import NotComputableError
from pacspec.core.types import INT, REAL, MapType, RecordType, Sort, Type
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.universe import Concrete, Universe, to_numbers
from pacverify.report.drawing import Drawing, Shape, shape

_SIZE, _LEFT, _BELOW = 200, 34, 32
_BAND = 36  # the height of a picture of one number
_CELLS = 12  # along an axis, beside those that a region's own numbers make
_HAIR = Fraction(1, 1000)  # of an axis
_HALVINGS = 7
_SPOT_CHECKS = 80

Accepts = Callable[[Concrete, Concrete], object]  # a hypothesis or a target, and an example


def axes_of(universe: Universe, example: Type) -> dict[str, Type]:
    """The numbers that an example is, by name. Nothing, if it is anything else."""
    axes: dict[str, Type] = {"x": example}
    if isinstance(example, RecordType):
        axes = dict(zip(example.names, example.fields, strict=True))
    elif isinstance(example, MapType) and isinstance(example.key, Sort):
        axes = {f"x[{at}]": example.value for at in range(universe.count(example.key))}
    return axes if {*axes.values()} <= {REAL, INT} else {}


def briefly(number: Fraction | int, digits: int = 3) -> str:
    """Even a number that is too large to be a float."""
    context = Context(prec=digits)
    near = context.divide(number.numerator, number.denominator).normalize(context)
    is_plain = -4 <= near.adjusted() < max(5, digits)
    return (f"{near:f}" if is_plain else f"{near:e}").replace("-", "−")


def _require_coarse(
    inside: Callable[..., bool], across: Sequence[Fraction], up: Sequence[Fraction]
) -> None:
    """A region finer than the grid, such as the even numbers, would be drawn as wide bands."""
    rng, surprises = Random(0), 0
    cells = list(itertools.product(itertools.pairwise(across), itertools.pairwise(up)))
    for xs, ys in rng.choices(cells, k=_SPOT_CHECKS):
        within = (a + (b - a) * Fraction(rng.randint(1, 96), 97) for a, b in (xs, ys))
        surprises += inside(*within) not in {inside(x, y) for x in xs for y in ys}
    if surprises > _SPOT_CHECKS // 20:
        raise NotComputableError("its regions are too fine for a picture")


class Plane:
    """One view for a whole run. It has the `examples` in it, and reaches as far as the `values`."""

    def __init__(
        self,
        universe: Universe,
        example: Type,
        examples: Sequence[Concrete],
        values: Iterable[Concrete] = (),
    ) -> None:
        self._axes, self._is_bare = axes_of(universe, example), example in (REAL, INT)
        numbers = [Fraction(n) for each in (*examples, *values) for n in to_numbers(each)]
        numbers = numbers or [Fraction(0)]
        low, high = min(numbers), max(numbers)
        margin = (high - low) / 8 or 1 + abs(low) / 2
        # Both axes have one scale, so that angles are true.
        self._low, self._span = low - margin, high - low + 2 * margin
        self._ends = low, high
        self._height = _SIZE if len(self._axes) == 2 else _BAND
        self.region = functools.cache(self._region)

    def _share(self, number: Concrete) -> Fraction:
        return Fraction(number - self._low) / self._span

    def _spot(self, shares: Sequence[Fraction]) -> tuple[float, float]:
        up = shares[1] if shares[1:] else Fraction(1, 2)
        return _LEFT + float(shares[0]) * _SIZE, 1 + float(1 - up) * self._height

    def _region(self, accepts: Accepts, value: Concrete) -> str:
        """An SVG path round what is accepted. Its edge is found by asking, so any class will do."""
        import contourpy

        @functools.cache
        def inside(*shares: Fraction) -> bool:
            numbers = (self._low + share * self._span for share in shares)
            pairs = zip(numbers, self._axes.values(), strict=False)
            x = tuple(round(number) if type_ is INT else number for number, type_ in pairs)
            try:
                return bool(accepts(value, x[0] if self._is_bare else x))
            except UndefinedError:
                return False

        # Corners lie at the value's own numbers, and a box may be too thin for an even grid.
        own = (self._share(n) + by * _HAIR for n in to_numbers(value)[:8] for by in (-1, 0, 1))
        cells = _CELLS if len(self._axes) == 2 else 4 * _CELLS
        ticks = [Fraction(at, cells) for at in range(cells + 1)]
        if INT in self._axes.values() and self._span <= 4 * cells:
            first = math.ceil(self._low)
            ticks += (self._share(first + at) for at in range(math.ceil(self._span)))
        across = sorted({each for each in (*ticks, *own) if 0 <= each <= 1})
        up = across if len(self._axes) == 2 else [Fraction(0), Fraction(1)]
        _require_coarse(inside, across, up)

        def on_the_edge(column: float, row: float) -> tuple[float, float]:
            a, b = ((across[way(column)], up[way(row)]) for way in (math.floor, math.ceil))
            for _ in range(_HALVINGS * (inside(*a) != inside(*b))):
                middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
                a, b = (middle, b) if inside(*middle) == inside(*a) else (a, middle)
            return self._spot(a)

        grid = contourpy.contour_generator(
            z=[[inside(x, y) for x in across] for y in up], fill_type="OuterOffset"
        )
        loops = (
            corners[start:end]
            for corners, starts in zip(*grid.filled(0.5, 2), strict=True)
            for start, end in itertools.pairwise(starts)
        )
        spots = (("{:.1f} {:.1f}".format(*on_the_edge(*each)) for each in loop) for loop in loops)
        return "".join(f"M{'L'.join(loop)}Z" for loop in spots)

    def dot(self, x: Concrete, label: bool, style: str = "") -> list[Shape]:
        """With a `style`, a ring goes round it."""
        cx, cy = self._spot([self._share(each) for each in to_numbers(x)])
        ring = [shape("circle", f"ring {style}", cx=cx, cy=cy, r=9)] * bool(style)
        return [*ring, shape("circle", "positive" if label else "negative", cx=cx, cy=cy, r=4)]

    def drawing(self, caption: str, description: str, shapes: Sequence[Shape]) -> Drawing:
        # The mat hides a region's outline where it only follows the edge of the view.
        frame = [
            shape("rect", style, x=_LEFT, y=1, width=_SIZE, height=self._height)
            for style in ("mat", "border")
        ]
        first, *second = self._axes
        bottom = self._height + 12
        low, high = self._ends
        digits = next((n for n in range(3, 9) if briefly(low, n) != briefly(high, n)), 3)
        names = {each: briefly(each, digits) for each in self._ends}
        if low != high and names[low] == names[high]:
            names[high] = f"+{briefly(high - low)}"
        for number, name in names.items():
            x, y = self._spot([self._share(number)] * 2)
            frame.append(shape("text", "tick", name, x=x, y=bottom))
            frame.append(shape("line", "tick", x1=x, y1=bottom - 11, x2=x, y2=bottom - 7))
            if second:
                frame.append(shape("text", "tick left", name, x=_LEFT - 6, y=y))
                frame.append(shape("line", "tick", x1=_LEFT - 4, y1=y, x2=_LEFT, y2=y))
        frame.append(shape("text", "tick", first[:16], x=_LEFT + _SIZE / 2, y=bottom + 12))
        for name in second:
            place = f"translate({_LEFT - 26} {_SIZE // 2}) rotate(-90)"
            frame.append(shape("text", "tick", name[:16], transform=place))
        size = _LEFT + _SIZE + 6, self._height + _BELOW
        layers = sorted([*frame, *shapes], key=lambda each: each.tag != "path")
        return Drawing(caption, description, layers, *size, "plane")
