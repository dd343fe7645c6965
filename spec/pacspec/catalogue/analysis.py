"""Facts about exp, ln and powers, from the three in the base."""

from pacspec import Int, Proof, Real, calc, exp, given, have, induction, ite, ln, theorem

from . import logic
from .base import exp_add, exp_ln, exp_tangent

__all__ = [
    "doubling",
    "enough_draws",
    "exp_increasing",
    "exp_positive",
    "ln_monotone",
    "ln_power",
    "ln_product",
    "ln_quotient",
    "ln_sign",
    "ln_tangent",
    "power_above_line",
    "power_below_exp",
    "power_grows",
    "power_monotone",
    "power_step",
]


@theorem("real")
def exp_positive(x: Real) -> Proof:
    """exp is positive, and exp(−x) is its reciprocal."""
    one = have(exp(0) == 1, exp_add(0, 0), exp_tangent(0))
    inverse = have(exp(x) * exp(-x) == 1, exp_add(x, -x), one)
    return (
        given()
        .show((exp(x) > 0) & (exp(x) * exp(-x) == 1) & (exp(0) == 1))
        .by(one, inverse, exp_tangent(x), exp_tangent(-x), why="one of x and −x is at least 0")
    )


@theorem("real")
def exp_increasing(x: Real, y: Real) -> Proof:
    """exp is strictly increasing."""
    return (
        given(x < y)
        .show(exp(x) < exp(y))
        .by(exp_add(x, y - x), exp_tangent(y - x), exp_positive(x), why="exp(y − x) is more than 1")
    )


@theorem("real")
def ln_product(x: Real, y: Real) -> Proof:
    """ln turns products into sums."""
    left, right = ln(x * y), ln(x) + ln(y)
    same = have(exp(left) == exp(right), exp_add(ln(x), ln(y)), exp_ln(x), exp_ln(y), exp_ln(x * y))
    return (
        given(x > 0, y > 0)
        .show(left == right)
        .by(same, exp_increasing(left, right), exp_increasing(right, left))
    )


@theorem("real")
def power_below_exp(p: Real, m: Int) -> Proof:
    """(1 − p)^m ≤ e^(−pm)."""
    claim = (0 <= (1 - p) ** m) & ((1 - p) ** m <= exp(-p * m))
    return (
        given(p <= 1, m >= 0)
        .show((1 - p) ** m <= exp(-p * m))
        .by(
            induction(
                m,
                claim,
                base=exp_tangent(0),
                step=lambda k: (
                    calc((1 - p) ** (k + 1))
                    .le(exp(-p * k) * exp(-p), exp_tangent(-p), why="1 − p ≤ e^(−p)")
                    .eq(exp(-p * (k + 1)), exp_add(-p * k, -p))
                ),
            )
        )
    )


@theorem("real")
def power_monotone(a: Real, b: Real, m: Int) -> Proof:
    """A smaller number, if it is at least 0, has a smaller power."""
    claim = (0 <= a**m) & (a**m <= b**m)
    return given(0 <= a, a <= b, m >= 0).show(claim).by(induction(m, claim))


@theorem("real")
def power_above_line(p: Real, m: Int) -> Proof:
    """Bernoulli's inequality: (1 − p)^m ≥ 1 − pm."""
    claim = (1 - p) ** m >= 1 - p * m
    return given(0 <= p, p <= 1, m >= 0).show(claim).by(induction(m, claim))


@theorem("real")
def enough_draws(size: Real, rate: Real, delta: Real, m: Int) -> Proof:
    """size·e^(−rate·m) is at most δ once rate·m reaches ln(size/δ)."""
    needed = ln(size / delta)
    grown = have(
        size / delta <= exp(rate * m), exp_ln(size / delta), exp_increasing(needed, rate * m)
    )
    return (
        given(size > 0, delta > 0, rate * m >= needed)
        .show(size * exp(-rate * m) <= delta)
        .by(grown, exp_positive(rate * m))
    )


@theorem("real")
def doubling(t: Real) -> Proof:
    """2^t, which is exp(t·ln 2), is positive, starts at 1, and doubles with each step of t."""
    power = exp(t * ln(2))
    return (
        given()
        .show((ln(2) > 0) & (power > 0) & (exp(0) == 1) & (exp((t + 1) * ln(2)) == 2 * power))
        .by(
            have(ln(2) > 0, exp_ln(2), exp_increasing(ln(2), 0), exp_positive(0)),
            have(exp((t + 1) * ln(2)) == power * 2, exp_add(t * ln(2), ln(2)), exp_ln(2)),
            exp_positive(t * ln(2)),
        )
    )


@theorem("real")
def ln_monotone(x: Real, y: Real) -> Proof:
    """ln is strictly increasing."""
    return (
        given(x > 0, y > 0)
        .show((x <= y) == (ln(x) <= ln(y)))
        .by(exp_ln(x), exp_ln(y), exp_increasing(ln(y), ln(x)), exp_increasing(ln(x), ln(y)))
    )


@theorem("real")
def ln_sign(x: Real) -> Proof:
    """ln x is negative below 1, 0 at 1, and positive above it."""
    return (
        given(x > 0)
        .show(((ln(x) > 0) == (x > 1)) & ((ln(x) < 0) == (x < 1)))
        .by(ln_product(1, 1), ln_monotone(x, 1), ln_monotone(1, x))
    )


@theorem("real")
def ln_quotient(x: Real, y: Real) -> Proof:
    """ln turns quotients into differences."""
    return (
        given(x > 0, y > 0)
        .show(ln(x / y) == ln(x) - ln(y))
        .by(have(x / y * y == x), have(x / y > 0), ln_product(x / y, y))
    )


@theorem("real")
def ln_tangent(x: Real) -> Proof:
    """ln lies below its tangent at 1."""
    return given(x > 0).show(ln(x) <= x - 1).by(exp_tangent(ln(x)), exp_ln(x))


@theorem("real")
def ln_power(x: Real, n: Int) -> Proof:
    """ln(x^n) = n·ln x."""
    claim = (x**n > 0) & (ln(x**n) == n * ln(x))
    return (
        given(x > 0, n >= 0)
        .show(claim)
        .by(induction(n, claim, base=ln_product(1, 1), step=lambda k: ln_product(x**k, x)))
    )


@theorem("real")
def power_step(x: Real, n: Int) -> Proof:
    """x^0 is 1, and any other power is x times the one before."""
    before = n - 1
    return (
        given(n >= 0)
        .show(x**n == ite(n == 0, 1, x**before * x))
        .by(
            logic.same(0, n, lambda k: x**k == 1),
            logic.same(before + 1, n, lambda k: x**k == x**before * x),
        )
    )


@theorem("real")
def power_grows(x: Real, k: Int, n: Int) -> Proof:
    """A number of at least 1 has a larger power at a larger exponent."""
    return (
        given(x >= 1, 0 <= k, k <= n)
        .show((1 <= x**k) & (x**k <= x**n))
        .by(
            ln_power(x, k),
            ln_power(x, n),
            have((0 <= k * ln(x)) & (k * ln(x) <= n * ln(x)), ln_sign(x)),
            ln_sign(x**k),
            ln_monotone(x**k, x**n),
        )
    )
