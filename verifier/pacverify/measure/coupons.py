"""The hardest distributions known: many rare lessons, of which any few that are missed are costly.

There are `lessons` points of equal mass, and the run fails if `costly` or more are never drawn.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, ctx, fmpq

from pacverify.measure.chance import Chance
from pacverify.measure.sizes import SEARCHED, least

MOST_EXACT_LESSONS = 1000


def just_over(number: Fraction, digits: int = 8) -> Fraction:
    """The next decimal above, with so many digits."""
    unit = Fraction(10) ** (len(str(number.numerator)) - len(str(number.denominator)) - digits)
    return (number // unit + 1) * unit


@dataclass(frozen=True)
class Coupons:
    lessons: int
    costly: int
    mass: Fraction

    @classmethod
    def of(cls, most_lessons: int, costly: int, epsilon: Fraction) -> Coupons:
        mass = min(Fraction(1), just_over(epsilon / costly))
        return cls(min(most_lessons, 1 // mass), costly, mass)

    def _missed(self, count: int, m: int) -> arb:
        """The probability that these many given lessons are all missed."""
        rest = 1 - count * self.mass
        return arb(fmpq(rest.numerator, rest.denominator)) ** m

    def failure_at_least(self, m: int) -> Fraction:
        """Within rounding of the truth, up to MOST_EXACT_LESSONS."""
        n, j = self.lessons, self.costly
        if n < j:
            return Fraction(0)
        exactly = n <= MOST_EXACT_LESSONS
        with ctx.workprec(128 + 2 * n * exactly + 2 * self.mass.denominator.bit_length()):
            if exactly:  # inclusion and exclusion
                total, ways = arb(0), math.comb(n, j)
                for k in range(j, n + 1):
                    total += ways * self._missed(k, m)
                    ways = -ways * (n - k) * k // ((k + 1) * (k + 1 - j))
                return Chance.within(total).low
            # Cantelli's inequality, from the mean and the variance of the number missed.
            mean = n * self._missed(1, m)
            variance, gap = mean + n * (n - 1) * self._missed(2, m) - mean**2, mean - (j - 1)
            return Chance.within(gap**2 / (variance + gap**2)).low if gap > 0 else Fraction(0)

    def needs(self, delta: Fraction) -> int:
        """Every smaller number of draws fails more often than δ."""
        needs = least(lambda m: self.failure_at_least(m) <= delta, SEARCHED)
        assert needs is not None  # every lesson has some mass
        return needs


def hardest(
    most_lessons: Callable[[int], int], most_costly: int, epsilon: Fraction, delta: Fraction
) -> Coupons | None:
    """`most_lessons(costly)` is how many lessons the class has room for."""

    @functools.cache
    def merit(costly: int) -> tuple[int, Fraction]:
        coupons = Coupons.of(most_lessons(costly), costly, epsilon)
        needs = coupons.needs(delta)
        return needs, coupons.failure_at_least(needs)

    low, high = 1, most_costly
    while high - low > 12:  # the merit rises and then falls
        left, right = low + (high - low) * 2 // 5, high - (high - low) * 2 // 5
        low, high = (left, high) if merit(left) < merit(right) else (low, right)
    candidates: Iterable[int] = range(low, high + 1)
    best = max(candidates, key=merit, default=None)
    return Coupons.of(most_lessons(best), best, epsilon) if best else None
