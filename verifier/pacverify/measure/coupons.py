"""The hardest distributions known: many rare lessons, of which any few that are missed are costly.

There are `lessons` points of equal mass, and the run fails if `costly` or more are never drawn.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist

from flint import arb, fmpq

from pacverify.measure.chance import Chance
from pacverify.support.precision import precision

MOST_EXACT_LESSONS = 1000
_FEW_LESSONS = 50  # up to here, families are compared exactly
_BITS_SOUGHT = 44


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

    @functools.cached_property
    def _logarithm(self) -> Callable[[int], arb]:
        """Of the probability that one draw misses so many given lessons."""
        mass = fmpq(self.mass.numerator, self.mass.denominator)
        return functools.cache(lambda count: arb(-count * mass).log1p())

    def _missed(self, count: int, m: int) -> arb:
        """The probability that these many given lessons are all missed."""
        if count * self.mass >= 1:
            return arb(int(m == 0))
        return (m * self._logarithm(count)).exp()

    def failure_at_least(self, m: int) -> Fraction:
        """Within rounding of the truth, up to MOST_EXACT_LESSONS."""
        n, j = self.lessons, self.costly
        if n < j:
            return Fraction(0)
        exactly = n <= MOST_EXACT_LESSONS
        with precision(192 + 2 * n * exactly):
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
        """Every smaller number of draws fails more often than δ.

        This one does not, unless it has more than 13 digits: then one that is as near as that.
        """
        if self.lessons < self.costly:
            return 0
        low, high, m = -1, None, max(0, int(self.roughly_needs(delta)))
        step, logarithms = max(1, m >> 10), dict[int, float]()
        for tries in itertools.count():
            failure = self.failure_at_least(m)
            low, high = (m, high) if failure > delta else (low, m)
            near = max(1, low >> _BITS_SOUGHT)
            if high is not None and high - low <= near:
                break
            logarithms |= {m: _ln(failure / delta)} if failure else {}
            match list(logarithms.items())[-2:]:
                case [(before, then), (last, now)] if last == m and then != now and tries < 12:
                    m += round(Fraction(now / (then - now)) * (m - before))  # along the secant
                case _:
                    m = m + step if high is None else max(high - step, (low + high) // 2)
                    step *= 4
            m = max(low + near, m if high is None else min(m, high - near))
        return low + 1

    def roughly_needs(self, delta: Fraction) -> Fraction:
        """An estimate, which only guides the search: a saddlepoint for the time until enough are
        drawn, which is a sum of geometric waits. For very many lessons, its mean.
        """
        n, j, mass = self.lessons, self.costly, float(self.mass)
        z = -NormalDist().inv_cdf(min(max(float(delta), 1e-300), 0.999))
        if n > MOST_EXACT_LESSONS or (n * self.mass >= 1 and n == j):
            return Fraction(math.log((n + 1) / j)) / self.mass
        low, high, draws = -float(j), float(j), 0.0
        for _ in range(24):
            u, rates = (low + high) / 2 or 1e-3, range(j, n + 1)
            rest, mean = 1 - u * mass, sum(1 / (k - u) for k in rates)
            tilt, draws = -math.log1p(-u * mass) / mass, rest * mean
            spread = rest * (rest * sum((k - u) ** -2 for k in rates) - mass * mean)
            gain = tilt * draws + sum(math.log1p(-u / k) for k in rates)
            w, v = math.sqrt(max(2 * gain, 1e-12)), abs(tilt) * math.sqrt(max(spread, 1e-12))
            is_past = math.copysign(w + math.log(v / w) / w, u) > z
            low, high = (low, u) if is_past else (u, high)
        return Fraction(draws) / self.mass


def _ln(number: Fraction) -> float:
    if abs(number - 1) < Fraction(1, 2):
        return math.log1p(number - 1)
    return math.log(number.numerator) - math.log(number.denominator)


def hardest(
    most_lessons: Callable[[int], int], most_costly: int, epsilon: Fraction, delta: Fraction
) -> Coupons | None:
    """`most_lessons(costly)` is how many lessons the class has room for."""

    @functools.cache
    def merit(costly: int) -> tuple[Fraction | int, Fraction | int]:
        coupons = Coupons.of(most_lessons(costly), costly, epsilon)
        if _FEW_LESSONS < most_costly and costly <= coupons.lessons <= MOST_EXACT_LESSONS:
            return coupons.roughly_needs(delta), 0
        needs = coupons.needs(delta)
        return needs, coupons.failure_at_least(needs)

    low, high = 1, most_costly
    while high - low > 12:  # the merit rises and then falls
        left, right = low + (high - low) * 2 // 5, high - (high - low) * 2 // 5
        low, high = (left, high) if merit(left) < merit(right) else (low, right)
    candidates: Iterable[int] = range(low, high + 1)
    best = max(candidates, key=merit, default=None)
    return Coupons.of(most_lessons(best), best, epsilon) if best else None
