"""Real numbers as rigorous intervals, for the terms that use exp and ln."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeVar

from flint import arb, fmpq

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term
from pacspec.evaluate.evaluator import MAX_EXACT_BITS, Evaluator
from pacspec.evaluate.universe import Concrete, Universe
from pacverify.support.precision import precision

T = TypeVar("T")

PRECISIONS = (64, 256, 2048, 16384)


class TooCloseError(NotComputableError):
    """Two intervals overlap, so the comparison is undecided at this precision."""


def _ball(number: Interval | int | Fraction) -> arb:
    if isinstance(number, Interval):
        return number.ball
    return arb(fmpq(number.numerator, number.denominator))


def _arithmetic(combine: Callable[[arb, arb], arb]) -> Callable[[Interval, Concrete], Interval]:
    return lambda self, other: Interval(combine(self.ball, _ball(other)))


def _comparison(
    yes: Callable[[arb, arb], bool], no: Callable[[arb, arb], bool]
) -> Callable[[Interval, Concrete], bool]:
    """Overlapping balls make a comparison and its opposite both false, so ask for each."""

    def compare(self: Interval, other: Concrete) -> bool:
        a, b = self.ball, _ball(other)
        if yes(a, b) or no(a, b):
            return yes(a, b)
        raise TooCloseError("two real numbers are too close to tell apart")

    return compare


class Interval:
    """A real number that is known to lie in a ball. A comparison is certain, or it raises."""

    def __init__(self, ball: arb) -> None:
        self.ball = ball

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda a, b: b - a)
    __truediv__ = _arithmetic(operator.truediv)
    __rtruediv__ = _arithmetic(lambda a, b: b / a)
    __le__ = _comparison(operator.le, operator.gt)
    __lt__ = _comparison(operator.lt, operator.ge)
    __ge__ = _comparison(operator.ge, operator.lt)
    __gt__ = _comparison(operator.gt, operator.le)
    __eq__ = _comparison(operator.eq, operator.ne)

    def __pow__(self, exponent: int) -> Interval:
        return Interval(self.ball**exponent)

    def __floor__(self) -> int:
        if self.ball.is_finite() and abs(self.ball) > arb(2) ** MAX_EXACT_BITS:
            raise NotComputableError(f"a number has more than {MAX_EXACT_BITS} bits")
        unique = self.ball.floor().unique_fmpz()
        if unique is None:
            raise TooCloseError("a real number is too close to an integer to round")
        return int(unique)

    def __ceil__(self) -> int:
        return -math.floor(Interval(-self.ball))

    def __float__(self) -> float:
        return float(self.ball)


class _Analysis:
    def __init__(self, bits: int) -> None:
        # Only exact numbers can show a tie, so more of them are kept as the precision rises.
        self.exact_bits = 64 * bits

    def power(self, base: Concrete, exponent: int) -> Concrete:
        return Interval(_ball(base)) ** exponent

    def choose(self, n: Concrete, k: int) -> Concrete:
        if k >= 2**63:
            raise NotComputableError("it chooses too many things to count")
        return Interval(_ball(n).bin(k))

    def binomial_tail(self, hits: range, m: int, p: Concrete, q: Concrete) -> Concrete:
        total, term, odds = arb(0), _ball(q) ** m, _ball(p) / _ball(q)
        for i in hits:
            total, term = total + term, term * odds * (m - i) / (i + 1)
        return Interval(total)

    def exp(self, x: Concrete) -> Concrete:
        return 1 if not isinstance(x, Interval) and x == 0 else Interval(_ball(x).exp())

    def ln(self, x: Concrete) -> Concrete:
        return 0 if not isinstance(x, Interval) and x == 1 else Interval(_ball(x).log())


def ceiling(number: Concrete) -> int:
    return int(math.ceil(number))  # noqa: RUF046


def decide(
    term: Term,
    values: Mapping[Term, Concrete],
    then: Callable[[Concrete], T],
    universe: Universe | None = None,
    most_steps: float = math.inf,
) -> T:
    """Evaluate a term and apply `then`, raising the precision until the outcome is certain."""
    return Decider(universe or Universe({})).decide(term, values, then, most_steps)


class Decider:
    """As `decide`, where one term is asked about often: it is compiled once."""

    def __init__(self, universe: Universe) -> None:
        self._evaluator = functools.cache(lambda bits: Evaluator(universe, _Analysis(bits)))

    def decide(
        self,
        term: Term,
        values: Mapping[Term, Concrete],
        then: Callable[[Concrete], T],
        most_steps: float = math.inf,
    ) -> T:
        def attempt(bits: int) -> T:
            evaluator = self._evaluator(bits)
            with precision(bits), evaluator.meter.allowing(most_steps):
                return then(evaluator.value(term, values))

        for bits in PRECISIONS[:-1]:
            try:
                return attempt(bits)
            except TooCloseError:
                continue
        return attempt(PRECISIONS[-1])


def roughly(
    term: Term, values: Mapping[Term, Concrete], universe: Universe, bits: int, most_steps: float
) -> Fraction:
    """Worked out to so many bits, with no guarantee: it may guide a search, and decides nothing."""
    evaluator = Evaluator(universe, _Analysis(0))
    with precision(bits), evaluator.meter.allowing(most_steps):
        middle = _ball(evaluator.value(term, values)).mid()
    if not middle.is_finite() or abs(int(middle.man_exp()[1])) > MAX_EXACT_BITS:
        raise NotComputableError("it has no finite value")
    mantissa, exponent = map(int, middle.man_exp())
    return mantissa * Fraction(2) ** exponent
