"""The sample bounds."""

from fractions import Fraction

from pacspec import Bound, Guarantee, choose, exp, floor, ite, ln

from .base import fewer_than, net_size

__all__ = [
    "agnostic",
    "antichain",
    "edge",
    "extremes",
    "one_strip",
    "realizable",
    "realizable_exact",
    "strips",
    "uniform",
    "vc",
]

edge = Bound(
    "edge",
    Guarantee.SET_LEARNER,
    samples=lambda size, epsilon, delta: size / epsilon * ln(size / delta),
    tail=lambda size, epsilon, m: size * exp(-(epsilon / size) * m),
)
realizable = Bound(
    "realizable",
    Guarantee.REALIZABLE,
    samples=lambda size, epsilon, delta: ln(size / delta) / epsilon,
    tail=lambda size, epsilon, m: size * exp(-epsilon * m),
)
realizable_exact = Bound(
    "realizable-exact",
    Guarantee.REALIZABLE,
    tail=lambda size, epsilon, m: (size - 1) * (1 - epsilon) ** m,
)
antichain = Bound(
    "antichain",
    Guarantee.SET_LEARNER,
    tail=lambda size, epsilon, m: choose(size, floor(size / 2)) * (1 - epsilon) ** m,
)
uniform = Bound(
    "uniform",
    Guarantee.UNIFORM,
    samples=lambda size, epsilon, delta, width: width**2 * ln(2 * size / delta) / (2 * epsilon**2),
    tail=lambda size, epsilon, m, width: 2 * size * exp(-(2 * epsilon**2 / width**2) * m),
)
agnostic = Bound(
    "agnostic",
    Guarantee.AGNOSTIC,
    samples=lambda size, epsilon, delta, width: 2 * width**2 * ln(2 * size / delta) / epsilon**2,
    tail=lambda size, epsilon, m, width: 2 * size * exp(-(epsilon**2 / (2 * width**2)) * m),
)
one_strip = Bound("strip", Guarantee.REALIZABLE, tail=lambda epsilon, m: (1 - epsilon) ** m)
strips = Bound(
    "strips",
    Guarantee.REALIZABLE,
    samples=lambda sides, epsilon, delta: sides / epsilon * ln(sides / delta),
    tail=lambda sides, epsilon, m: sides * exp(-(epsilon / sides) * m),
)
extremes = Bound(
    "extremes",
    Guarantee.REALIZABLE,
    tail=lambda sides, epsilon, m: fewer_than(floor(sides), m, epsilon),
)
vc = Bound(
    "vc",
    Guarantee.REALIZABLE,
    samples=lambda dimension, epsilon, delta: net_size(dimension, epsilon, delta),
    tail=lambda dimension, epsilon, m: ite(
        m >= net_size(dimension, epsilon, Fraction(2)), 2 * exp(-epsilon * m * ln(2) / 4), 1
    ),
)
