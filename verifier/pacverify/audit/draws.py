"""Exact sums over the outcomes of m independent draws from a few points."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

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


def chance_by_counts(
    masses: Sequence[Fraction], m: int, event: Callable[[Counts], bool]
) -> Fraction:
    """For an event that depends only on how often each point was drawn."""
    weights, whole = _as_integers(masses)

    def outcomes(point: int, left: int) -> Iterator[tuple[Counts, int]]:
        if point == len(weights):
            yield from [] if left else [((), 1)]
            return
        last = not any(weights[point + 1 :])
        for count in [0] if not weights[point] else [left] if last else range(left + 1):
            ways = math.comb(left, count) * weights[point] ** count
            for rest, more in outcomes(point + 1, left - count):
                yield (count, *rest), ways * more

    return Fraction(sum(ways for counts, ways in outcomes(0, m) if event(counts)), whole**m)


def number_of_counts(masses: Sequence[Fraction], m: int) -> int:
    return math.comb(m + sum(mass > 0 for mass in masses) - 1, m)
