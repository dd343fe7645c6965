"""One learning problem: a spec, and a distribution on finitely many labelled examples."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from pacspec.evaluate.execute import Executable
from pacspec.evaluate.universe import Concrete
from pacverify.structure import Structure


class Point(NamedTuple):
    x: Concrete
    y: bool
    mass: Fraction


class Ties(Enum):
    """Which answer counts, where the spec allows several."""

    FIRST = 0
    BEST = 1
    WORST = -1


@dataclass(frozen=True, eq=False)
class Instance:
    spec: Executable
    structure: Structure
    target: Concrete
    points: Sequence[Point]  # each with some mass
    loss: Callable[[Concrete, Point], int | Fraction] | None = None  # or else the 0-1 loss
    ties: Ties = Ties.FIRST

    @functools.cached_property
    def whole(self) -> int:
        """The masses' common denominator. Sums are taken in integers, as parts of this."""
        return math.lcm(*(point.mass.denominator for point in self.points))

    @functools.cached_property
    def weights(self) -> list[int]:
        return [int(point.mass * self.whole) for point in self.points]

    @functools.cached_property
    def error(self) -> Callable[[Concrete], int | Fraction]:
        """A hypothesis's expected loss, times `whole`."""
        loss = self.loss or (lambda h, point: self.spec.label(h, point.x) != point.y)
        pairs = list(zip(self.weights, self.points, strict=True))
        return functools.cache(lambda h: sum(weight * loss(h, point) for weight, point in pairs))

    @functools.cached_property
    def _least_error(self) -> int | Fraction:
        machine = self.spec.machine
        return (
            min(map(self.error, self.spec.universe.values(machine.concept))) if machine.noisy else 0
        )

    def tolerated(self, epsilon: Fraction) -> Fraction:
        """The greatest error, times `whole`, that is no failure."""
        return self._least_error + epsilon * self.whole

    def preference(self, h: Concrete) -> int | Fraction:
        return self.ties.value and self.ties.value * self.error(h)

    def fails(self, epsilon: Fraction) -> Callable[[Concrete], bool]:
        """Whether the spec's answer from a memory is a failure."""
        limit = self.tolerated(epsilon)
        too_wrong = functools.cache(lambda h: self.error(h) > limit)
        return lambda memory: too_wrong(min(self.spec.answers(memory), key=self.preference))

    def lessons(self) -> list[Concrete]:
        """The memory after each point alone."""
        return [self.spec.update(self.spec.start, point.x, point.y) for point in self.points]
