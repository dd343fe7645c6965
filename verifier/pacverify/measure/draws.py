"""Exact sums over the outcomes of m independent draws from a few points."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from pacverify.measure.chance import Chance
from pacverify.support.precision import precision

Counts = tuple[int, ...]


def _as_integers(masses: Sequence[Fraction]) -> tuple[list[int], int]:
    whole = math.lcm(*(mass.denominator for mass in masses))
    return [int(mass * whole) for mass in masses], whole


def chance_by_points_seen(
    masses: Sequence[Fraction], m: int, event: Callable[[Counts], bool]
) -> Fraction:
    """For an event that depends only on which points were drawn. Its counts are 0 or 1."""
    weights, whole = _as_integers(masses)
    points = range(len(weights))
    subsets = range(1 << len(weights))
    ways = [sum(weights[i] for i in points if subset >> i & 1) ** m for subset in subsets]
    for i in points:  # from "only these were drawn" to "exactly these were drawn"
        for subset in subsets:
            if subset >> i & 1:
                ways[subset] -= ways[subset ^ 1 << i]
    hits = (ways[s] for s in subsets if ways[s] and event(tuple(s >> i & 1 for i in points)))
    return Fraction(sum(hits), whole**m)


def _samples_by_counts(
    weights: Sequence[Any], m: int, choose: Callable[[int, int], Any]
) -> Iterator[tuple[Counts, Any]]:
    """Each way of sharing m draws among the points, with its weight."""
    if len(weights) == 1:
        yield from [((m,), weights[0] ** m)] if weights[0] or not m else []
        return
    counts = [0] if not weights[0] else range(m + 1) if any(weights[1:]) else [m]
    for count in counts:
        ways = choose(m, count) * weights[0] ** count
        for rest, more in _samples_by_counts(weights[1:], m - count, choose):
            yield (count, *rest), ways * more


def chance_by_counts(
    masses: Sequence[Fraction], m: int, event: Callable[[Counts], bool]
) -> Fraction:
    """For an event that depends only on how often each point was drawn."""
    weights, whole = _as_integers(masses)
    samples = _samples_by_counts(weights, m, math.comb)
    return Fraction(sum(ways for counts, ways in samples if event(counts)), whole**m)


def rough_chance_by_counts(
    masses: Sequence[Fraction], m: int, event: Callable[[Counts], bool]
) -> Chance:
    """The same, as an interval. No mass may be 0."""
    from flint import arb

    with precision(128):
        balls = [arb(mass.numerator) / mass.denominator for mass in masses]
        samples = _samples_by_counts(balls, m, lambda n, k: arb(n).bin(k))
        return Chance.within(sum((ways for counts, ways in samples if event(counts)), arb(0)))


def number_of_counts(masses: Sequence[Fraction], m: int) -> int:
    return math.comb(m + sum(mass > 0 for mass in masses) - 1, m)
