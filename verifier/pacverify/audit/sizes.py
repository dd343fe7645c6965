"""Evaluate a bound's own terms, with no rounding error."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from pacspec.lang.bounds import Bound
from pacspec.lang.terms import Term
from pacverify.intervals import decide

T = TypeVar("T")


def _evaluate(term: Term, given: Mapping[str, int | Fraction], then: Callable[[Any], T]) -> T:
    return decide(term, {free: {"width": 1, **given}[free.payload] for free in term.free}, then)


def sample_size(bound: Bound, **given: int | Fraction) -> int:
    """The least whole number of draws that is at least the bound's formula."""
    return max(0, _evaluate(bound.samples_term, given, math.ceil))


def within_tail(probability: Fraction, bound: Bound, **given: int | Fraction) -> bool:
    return _evaluate(bound.tail_term, given, lambda tail: bool(tail >= probability))


def approximate_tail(bound: Bound, **given: int | Fraction) -> float:
    return _evaluate(bound.tail_term, given, float)
