"""One learning problem: a spec, and a distribution on finitely many labelled examples."""

from __future__ import annotations

import collections
import functools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from pacspec.evaluate.execute import Executable
from pacspec.evaluate.universe import Concrete
from pacverify.results.structure import Structure


class Point(NamedTuple):
    x: Concrete
    y: bool
    mass: Fraction


class Ties(Enum):
    """Which answer counts, where the spec allows several.

    Where that answer is undecided, the worse prediction counts; under BEST, the better.
    """

    FIRST = 0
    BEST = 1
    WORST = -1


class ForbiddenError(ValueError):
    """The learner's spec rules a problem out. `part` is the target, an example or a label."""

    def __init__(self, part: str, why: str) -> None:
        super().__init__(why)
        self.part = part


def require_target(spec: Executable, target: Concrete) -> None:
    if not spec.may_be_target(target):
        raise ForbiddenError(
            "target", f"{spec.machine.name} assumes that this cannot be the target"
        )


def require_example(spec: Executable, target: Concrete, x: Concrete, y: bool) -> None:
    name = spec.machine.name
    if not spec.may_be_shown(target, x):
        raise ForbiddenError("example", f"{name} assumes that it is never shown")
    if not spec.machine.problem.is_agnostic and y != spec.label(target, x):
        noise = "adds its own noise, at its rate" if spec.rate else "allows no noise"
        raise ForbiddenError("label", f"it is not the target's, and {name} {noise}")


@dataclass(frozen=True, eq=False)
class Instance:
    """Making one, or a changed copy of one, raises ForbiddenError unless the spec allows it."""

    spec: Executable
    structure: Structure
    target: Concrete
    points: Sequence[Point]  # each with some mass
    loss: Callable[[Concrete, Point], int | Fraction] | None = None  # or else the 0-1 loss
    ties: Ties = Ties.FIRST

    def __post_init__(self) -> None:
        spec = self.spec
        object.__setattr__(self, "points", tuple(self.points))
        if self.ties is Ties.FIRST and spec.machine.algorithm.may_have_no_answer:
            object.__setattr__(self, "ties", Ties.WORST)  # a contract has no first answer
        if sum(self.weights) != self.whole or min(self.weights, default=0) <= 0:
            raise ForbiddenError("mass", "the masses must be above 0, and sum to 1")
        require_target(spec, self.target)
        for x, y, _ in self.points:
            require_example(spec, self.target, x, y)
        if self.loss and not all(
            bool(self.loss(h, point)) == spec.may_contradict(h, point.x, point.y)
            for h in spec.universe.values(spec.machine.algorithm.hypothesis)
            for point in self.points
        ):
            raise ForbiddenError("label", f"{spec.machine.name} does not err just where it loses")

    @classmethod
    def labelled(
        cls,
        spec: Executable,
        structure: Structure,
        target: Concrete,
        masses: Iterable[tuple[Concrete, Fraction]],
    ) -> Instance:
        """With the target's own labels."""
        points = [Point(x, spec.label(target, x), mass) for x, mass in masses if mass]
        return cls(spec, structure, target, points)

    @functools.cached_property
    def shown(self) -> Sequence[Point]:
        """What the learner draws. At a noise rate, each point also comes with the wrong label."""
        if not (rate := self.spec.rate):
            return self.points
        ways = (False, 1 - rate), (True, rate)
        return [Point(x, y != flip, mass * p) for x, y, mass in self.points for flip, p in ways]

    @functools.cached_property
    def whole(self) -> int:
        """The masses' common denominator. Sums are taken in integers, as parts of this."""
        return math.lcm(*(point.mass.denominator for point in self.shown))

    @functools.cached_property
    def weights(self) -> list[int]:
        """Of what is shown."""
        return [int(point.mass * self.whole) for point in self.shown]

    @functools.cached_property
    def judged_on(self) -> list[tuple[int, Point]]:
        """The points by which an answer is judged, each with its weight."""
        return [(int(point.mass * self.whole), point) for point in self.points]

    def _error_of(self, says: Callable[..., bool]) -> Callable[[Concrete], int | Fraction]:
        loss = self.loss or (lambda h, point: says(h, point.x) != point.y)

        @functools.cache
        def error(h: Concrete) -> int | Fraction:
            self.spec.meter.charge(len(self.points))
            return sum(weight * loss(h, point) for weight, point in self.judged_on)

        return error

    @functools.cached_property
    def error(self) -> Callable[[Concrete], int | Fraction]:
        """The learner's expected loss when it answers h, times `whole`."""
        spec, choose = self.spec, min if self.ties is Ties.BEST else max
        if self.loss or not spec.machine.algorithm.may_be_undecided:
            return self._error_of(spec.predict)
        # Under noise an example can come with both labels, and one prediction must serve for both.
        weights: dict[Concrete, list[int]] = collections.defaultdict(lambda: [0, 0])
        for weight, (x, y, _) in self.judged_on:
            weights[x][y] += weight

        @functools.cache
        def error(h: Concrete) -> int:
            spec.meter.charge(len(weights))
            return sum(
                choose(both[y] for y in (False, True) if spec.may_contradict(h, x, y))
                for x, both in weights.items()
            )

        return error

    @functools.cached_property
    def _least_error(self) -> int | Fraction:
        spec, problem = self.spec, self.spec.machine.problem
        if not problem.is_agnostic:
            return 0
        return min(map(self._error_of(spec.label), spec.universe.values(problem.concept)))

    def tolerated(self, epsilon: Fraction) -> Fraction:
        """The greatest error, times `whole`, that is no failure."""
        return self._least_error + epsilon * self.whole

    def preference(self, h: Concrete) -> int | Fraction:
        return self.ties.value and self.ties.value * self.error(h)

    def fails(self, epsilon: Fraction) -> Callable[[Concrete], bool]:
        """Whether the spec's answer from a memory is a failure."""
        limit = self.tolerated(epsilon)
        too_wrong = functools.cache(lambda h: self.error(h) > limit)
        near = [point.x for point in self.points]
        return lambda memory: too_wrong(min(self.spec.answers(memory, near), key=self.preference))

    def lessons(self) -> list[Concrete]:
        """The memory after each point alone."""
        return [self.spec.update(self.spec.start, point.x, point.y) for point in self.shown]
