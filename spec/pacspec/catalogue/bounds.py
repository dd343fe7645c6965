"""The finite-class sample bounds."""

from pacspec import Bound, Guarantee, choose, exp, floor, ln

__all__ = ["agnostic", "antichain", "edge", "realizable", "realizable_exact", "uniform"]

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
