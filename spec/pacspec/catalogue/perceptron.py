"""The perceptron, with no bias term, and Novikoff's bound on its mistakes."""

import math
from collections.abc import Mapping
from fractions import Fraction
from random import Random

from pacspec import Bool, Element, Learner, Map, Real, State, Step, ite, parameter

from . import vectors

__all__ = ["Coordinate", "Vector", "perceptron"]


class Coordinate(Element, plural="dimensions"): ...


class Vector(Map[Coordinate, Real]): ...


radius = parameter("radius", Real, given=lambda radius: radius > 0, default=4)
margin = parameter("margin", Real, given=lambda margin: margin > 0, default=Fraction(1, 2))


def sign(y: Bool) -> Real:
    return ite(y, 1, -1)


def updated(w: Vector, x: Vector, y: Bool) -> Vector:
    return ite(sign(y) * (w @ x) <= 0, w + sign(y) * x, w)


perceptron = Learner(
    "perceptron",
    parameters=[radius, margin],
    concept=Vector,
    example=Vector,
    label=lambda w, x: w @ x > 0,
    undecided=lambda w, x: w @ x == 0,
    targets=lambda u: u @ u <= 1,
    examples=lambda u, x: (x @ x <= radius * radius) & (abs(u @ x) >= margin),
    start=Vector.of(lambda i: 0),
    update=updated,
)


@perceptron.each_step(because=lambda s: vectors.linear(s.target, s.after, s.before, sign(s.y), s.x))
def turns_to_the_target(s: Step[Vector, Vector]) -> Bool:
    """A mistake adds at least the margin to ⟨G, h⟩."""
    return s.target @ s.after >= s.target @ s.before + ite(s.mistake, margin, 0)


@perceptron.each_step(because=lambda s: vectors.moved(s.after, s.before, sign(s.y), s.x))
def grows_slowly(s: Step[Vector, Vector]) -> Bool:
    """A mistake adds at most the radius squared to ‖h‖²."""
    return s.after @ s.after <= s.before @ s.before + ite(s.mistake, radius * radius, 0)


@perceptron.invariant(using=[turns_to_the_target], because=lambda s: vectors.zero(s.h, s.target))
def aligned(s: State[Vector, Vector]) -> Bool:
    """After M mistakes, ⟨G, h⟩ is at least M times the margin."""
    return (s.mistakes >= 0) & (s.target @ s.h >= s.mistakes * margin)


@perceptron.invariant(using=[grows_slowly], because=lambda s: vectors.zero(s.h, s.h))
def short(s: State[Vector, Vector]) -> Bool:
    """After M mistakes, ‖h‖² is at most M times the radius squared."""
    return s.h @ s.h <= s.mistakes * (radius * radius)


mistake_bound = perceptron.makes_at_most(
    (radius / margin) ** 2,
    using=[aligned, short],
    because=lambda s: [vectors.cauchy_schwarz(s.target, s.h), vectors.nonnegative(s.h)],
)


def _direction(rng: Random, count: int, length: float) -> list[float]:
    """No longer than that, in sixteenths, and with few entries where there are many dimensions."""
    entries = [rng.gauss(0, 1) * (rng.random() * count < 6) for _ in range(count)]
    return [int(16 * length * each / (math.hypot(*entries) or 1)) / 16 for each in entries]


@perceptron.generates_targets
def unit_vectors(rng: Random, sizes: Mapping[str, int]) -> list[float]:
    return _direction(rng, sizes["dimensions"], 1)


@perceptron.generates_examples
def beyond_the_margin(
    rng: Random, sizes: Mapping[str, int], target: list[float], radius: float, margin: float
) -> list[float]:
    along = rng.choice([-1, 1]) * math.ceil(rng.uniform(margin, (margin + radius) / 2) * 2) / 2
    across = _direction(rng, sizes["dimensions"], (radius - margin) / 2)
    return [along * u + x for u, x in zip(target, across, strict=True)]
