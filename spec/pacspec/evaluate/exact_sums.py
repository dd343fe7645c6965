"""Sums of fractions, put in their lowest terms once, where Python would do so at every step."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

from pacspec.evaluate.universe import Concrete

_EXACT = (int, Fraction)


def sum_of_products(pairs: Iterable[tuple[Concrete, Concrete]]) -> Concrete:
    """Any other kind of number, such as an interval, is added in its own way."""
    top, bottom, others = 0, 1, []
    for a, b in pairs:
        if type(a) in _EXACT and type(b) in _EXACT:
            if (below := a.denominator * b.denominator) != bottom and bottom % below:
                common = math.lcm(bottom, below)
                top, bottom = top * (common // bottom), common
            top += a.numerator * b.numerator * (bottom // below)
        else:
            others.append(a if type(b) is int and b == 1 else a * b)
    return sum(others, top if bottom == 1 else Fraction(top, bottom))
