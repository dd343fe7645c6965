"""Binomial coefficients, from Pascal's rule."""

from collections.abc import Callable

from pacspec import (
    Bool,
    Int,
    Proof,
    Real,
    Reason,
    choose,
    for_any,
    forall,
    given,
    implies,
    induction,
    ite,
    theorem,
    total,
)

from . import sums
from .base import pascal

__all__ = ["below", "nonnegative", "of_none", "total_rule"]


def below(k: Int | int, n: Real | int) -> Real:
    """C(n, 0) + … + C(n, k − 1): the number of subsets with fewer than k of n things."""
    return total(k, lambda i: choose(n, i))


def _by_rows(n: Int, holds: Callable[[Int | int, Int], Bool]) -> Reason:
    """Induction down the triangle, where an entry needs only the two above it."""

    def row(at: Int | int) -> Bool:
        return forall(Int, lambda k: implies(k >= 0, holds(at, k)))

    def entries(at: Int | int) -> Reason:
        return for_any(Int, lambda k: [pascal(at, k - 1), pascal(at + 1, 0), pascal(at, 0)])

    return induction(n, row(n), base=entries(0), step=entries)


@theorem("binomial")
def nonnegative(n: Int, k: Int) -> Proof:
    """No coefficient is negative, and there is no way to choose more things than there are."""

    def holds(n: Int | int, k: Int) -> Bool:
        return (choose(n, k) >= 0) & implies(k > n, choose(n, k) == 0)

    return given(n >= 0, k >= 0).show(holds(n, k)).by(_by_rows(n, holds))


@theorem("binomial")
def of_none(k: Int) -> Proof:
    """No things have one subset."""
    claim = below(k, 0) == ite(k == 0, 0, 1)
    return (
        given(k >= 0)
        .show(claim)
        .by(induction(k, claim, step=lambda j: [pascal(0, j - 1), pascal(0, 0)]))
    )


@theorem("binomial")
def total_rule(n: Real, k: Int) -> Proof:
    """Pascal's rule holds of the sums of a row's first entries too."""
    claim = below(k, n + 1) == ite(k == 0, 0, below(k, n) + below(k - 1, n))

    def step(j: Int) -> Reason:
        rules = [pascal(n, j - 1), pascal(n, 0), pascal(n + 1, 0)]
        return [rules, sums.last_term(j, lambda i: choose(n, i))]

    return given(k >= 0).show(claim).by(induction(k, claim, step=step))
