"""Evaluate a bound's own terms, with no rounding error, and solve them for m, ε or δ."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from pacspec.evaluate.universe import Universe
from pacspec.lang.bounds import QUANTITIES, Bound
from pacspec.lang.terms import Term, constant, substitute
from pacspec.lang.value import term_of, wrap
from pacverify.intervals import TooCloseError, ceiling, decide

T = TypeVar("T")

_DIGITS = 5  # of an ε or a δ that is solved for
_SMALLEST_POWER = -300


def least(holds: Callable[[int], bool]) -> int:
    """The least natural number with a property that all larger ones share."""
    low, high = -1, 0
    while not holds(high):
        low, high = high, max(1, 4 * high)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def _decimal(index: int) -> Fraction:
    """The decimals with _DIGITS digits, in rising order."""
    power, rest = divmod(index, 9 * 10 ** (_DIGITS - 1))
    number: Fraction = (rest + Fraction(10) ** (_DIGITS - 1)) * Fraction(10) ** (
        power + _SMALLEST_POWER - _DIGITS + 1
    )
    return number


@dataclass(frozen=True)
class Sized:
    """A bound for one class. The size is a term, since 2^N may be too long to write out."""

    bound: Bound
    size: Term
    universe: Universe = field(default_factory=lambda: Universe({}))
    width: Fraction = Fraction(1)

    @classmethod
    def of(cls, bound: Bound, size: int) -> Sized:
        return cls(bound, constant(Fraction(size)))

    @functools.cached_property
    def _enough(self) -> Term:
        names = "size", "epsilon", "delta", "m", "width"
        return term_of(self.bound.enough(*(wrap(QUANTITIES[name]) for name in names)))

    def _evaluate(self, term: Term, then: Callable[[Any], T], **given: int | Fraction) -> T:
        sized = substitute(term, {free: self.size for free in term.free if free.payload == "size"})
        values = {free: {"width": self.width, **given}[free.payload] for free in sized.free}
        return decide(sized, values, then, self.universe)

    def enough(self, epsilon: Fraction, delta: Fraction, m: int) -> bool:
        """Whether the theorem's condition holds. What is too close to call does not."""
        try:
            return self._evaluate(self._enough, bool, epsilon=epsilon, delta=delta, m=m)
        except TooCloseError:
            return False

    def samples(self, epsilon: Fraction, delta: Fraction) -> int:
        if self.bound.samples_term is None or self.enough(epsilon, delta, 0):
            return least(lambda m: m > 10**1000 or self.enough(epsilon, delta, m))
        return self._evaluate(self.bound.samples_term, ceiling, epsilon=epsilon, delta=delta)

    def _solved(self, enough: Callable[[Fraction], bool], limit: Fraction) -> Fraction | None:
        found = _decimal(least(lambda at: _decimal(at) >= limit or enough(_decimal(at))))
        return found if found < limit else None

    def epsilon(self, delta: Fraction, m: int) -> Fraction | None:
        """Rounded up. None if the bound promises nothing that the range of the loss does not."""
        return self._solved(lambda epsilon: self.enough(epsilon, delta, m), self.width)

    def delta(self, epsilon: Fraction, m: int) -> Fraction | None:
        """Rounded up. None if it is 1 or more."""
        return self._solved(lambda delta: self.enough(epsilon, delta, m), Fraction(1))

    def tail_covers(self, probability: Fraction, epsilon: Fraction, m: int) -> bool:
        return self._evaluate(
            self.bound.tail_term, lambda tail: bool(tail >= probability), epsilon=epsilon, m=m
        )

    def approximate_tail(self, epsilon: Fraction, m: int) -> float:
        def approximately(tail: Any) -> float:
            return float(tail) if tail < 10**300 else math.inf

        return self._evaluate(self.bound.tail_term, approximately, epsilon=epsilon, m=m)
