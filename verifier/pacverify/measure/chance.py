"""A probability that is known exactly, or only to lie in an interval."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from pacverify.results import Progress
from pacverify.support.precision import precision

if TYPE_CHECKING:
    from flint import arb

EXACT_BITS = 100_000  # past this, a denominator is not worth working out
_EXACT_WORK = 2_000_000_000  # bits, in all the terms of one sum
_PRINTED_DIGITS = 4000
_TINY = Fraction(1, 2**4000)  # far below any δ that can be given


@dataclass(frozen=True)
class Chance:
    low: Fraction
    high: Fraction

    @classmethod
    def exactly(cls, value: Fraction) -> Chance:
        return cls(value, value)

    @classmethod
    def within(cls, ball: arb) -> Chance:
        """From one of flint's intervals."""

        def fraction(end: arb) -> Fraction:
            mantissa, exponent = map(int, end.man_exp())
            negligible = mantissa <= 0 or exponent + mantissa.bit_length() < -4000
            return Fraction(0) if negligible else mantissa * Fraction(2) ** exponent

        return cls(fraction(ball.lower()), min(Fraction(1), fraction(ball.upper()) or _TINY))

    def exceeds(self, limit: Fraction) -> bool | None:
        """None if the interval cannot tell."""
        return True if self.low > limit else False if self.high <= limit else None

    def to_json(self) -> dict[str, Any]:
        """The floats are rounded outwards."""
        low, high = float(self.low), float(self.high)
        short = self.low == self.high and self.low.denominator < 10**_PRINTED_DIGITS
        return {
            "exact": str(self.low) if short else None,
            "low": math.nextafter(low, 0) if low > self.low else low,
            "high": math.nextafter(high, 1) if high < self.high else high,
        }

    def __str__(self) -> str:
        told = self.to_json()
        low, high = f"{told['low']:.12g}", f"{told['high']:.12g}"
        if told["exact"] and len(told["exact"]) <= 30:
            return str(self.low) + f" ({high})" * (self.low.denominator > 1)
        if low == high:
            return f"about {low}"
        return f"between {told['low']:.6g} and {told['high']:.6g}"


@dataclass(frozen=True)
class PowerSum:
    """Σ c·(a/whole)^m, which is a failure probability for every m at once. The a rise."""

    coefficients: Sequence[int]
    bases: Sequence[int]
    whole: int

    def at(self, m: int, progress: Progress | None = None) -> Chance:
        if all(a in (0, self.whole) for a in self.bases):
            m = min(m, 1)
        terms, bits = zip(self.coefficients, self.bases, strict=True), m * self.whole.bit_length()
        if bits <= EXACT_BITS and len(self.bases) * bits * (1 + bits // 4000) <= _EXACT_WORK:
            return Chance.exactly(Fraction(sum(c * a**m for c, a in terms), self.whole**m))

        from flint import arb

        # The terms cancel, so the precision must cover the coefficients as well as the answer.
        rest = sum(map(abs, self.coefficients))
        with precision(rest.bit_length() + m.bit_length() + 128):
            total = arb(0)
            for done, (c, a) in enumerate(reversed(list(terms))):
                power = (arb(a) / self.whole) ** m
                if done % 1024 == 1023:
                    if rest * power * 2**80 < total:  # the terms that are left are all smaller
                        return Chance.within(total + arb(0, (rest * power).upper()))
                    if progress:
                        progress("summing", done / len(self.bases))
                total += c * power
                rest -= abs(c)
            return Chance.within(total)
