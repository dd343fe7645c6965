"""Exact binomial tests and intervals. Every tail is a rigorous interval, rounded to be safe."""

from __future__ import annotations

import bisect
from fractions import Fraction

from flint import arb, fmpq

from pacverify.measure.chance import Chance
from pacverify.support.precision import precision

FALSE_ALARM = Fraction(1, 10**9)
_GRID = 10**7


def at_least(k: int, n: int, p: Fraction) -> Chance:
    """The probability of k or more successes in n trials."""
    if k <= 0 or k > n or p in (0, 1):
        return Chance.exactly(Fraction(k <= n * p))
    if k <= n * p:
        fewer = at_least(n - k + 1, n, 1 - p)
        return Chance(1 - fewer.high, 1 - fewer.low)
    with precision(128):
        yes, no = (arb(fmpq(each.numerator, each.denominator)) for each in (p, 1 - p))
        total = term = arb(n).bin(k) * yes**k * no ** (n - k)
        odds = yes / no
        for i in range(k, n):
            term = term * odds * (n - i) / (i + 1)
            if term * (n << 40) < total:  # past the mean, each term is smaller than the last
                return Chance.within(total + arb(0, (term * n).upper()))
            total += term
        return Chance.within(total)


def most_accepted(n: int, p: Fraction, alarm: Fraction) -> int:
    """The least k such that more than k successes have probability at most `alarm`."""
    return bisect.bisect_left(range(n), True, key=lambda k: at_least(k + 1, n, p).high <= alarm)


def accepted(n: int, p: Chance, alarm: Fraction) -> range:
    """The counts that a two-sided test accepts, for any probability in the interval."""
    return range(
        n - most_accepted(n, 1 - p.low, alarm / 2), most_accepted(n, p.high, alarm / 2) + 1
    )


def power(counts: range, n: int, p: Fraction) -> float:
    """The probability of a count outside the range."""
    return float(at_least(counts.stop, n, p).low + at_least(n - counts.start + 1, n, 1 - p).low)


def interval(k: int, n: int, alarm: Fraction = FALSE_ALARM) -> Chance:
    """The Clopper–Pearson interval, which misses the truth with probability at most `alarm`."""

    def lowest(successes: int) -> Fraction:
        def plausible(step: int) -> bool:
            return at_least(successes, n, Fraction(step, _GRID)).high > alarm / 2

        return Fraction(max(0, bisect.bisect_left(range(_GRID), True, key=plausible) - 1), _GRID)

    return Chance(lowest(k), 1 - lowest(n - k))
