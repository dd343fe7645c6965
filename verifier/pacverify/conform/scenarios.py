"""Runs that are the same on every seed, so that the usual faults never depend on luck."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from random import Random

from pacspec.core.errors import NotComputableError
from pacspec.evaluate.execute import Example
from pacverify.conform.teacher import Batches, Kind, Teacher, Trace, World

MOST_EXHAUSTIVE = 4096
EXHAUSTIVE_STEPS = 3
_FEW = 4  # examples
PAST_A_BYTE = 260  # a counter or an index of eight bits has wrapped by now
LARGE_BATCH = 1030
_DENSITIES = (0.5, 0.0, 1.0, 0.875, None)


def exhaustive_steps(world: World) -> int:
    """The length up to which every run can be tried in this world. It may be 0."""
    machine, universe = world.machine, world.universe
    try:
        targets, examples = (
            universe.count(machine.problem.concept),
            universe.count(machine.problem.example),
        )
    except NotComputableError:
        return 0
    examples *= 2 if machine.problem.noisy else 1
    lengths = range(1, EXHAUSTIVE_STEPS + 1)
    return max((n for n in lengths if targets * examples**n <= MOST_EXHAUSTIVE), default=0)


def every_short_run(
    world: World, one_by_one: bool, for_each_target: bool = False
) -> Iterator[Trace]:
    """Each labelled sequence once. The code never sees the target, so one that fits will do,
    unless a mistake bound depends on which.

    Each comes as one batch. With `one_by_one`, the longest come an example at a time, and also as
    a batch only where there are few.
    """
    machine, universe, steps = world.machine, world.universe, exhaustive_steps(world)
    targets = list(
        filter(world.may_be_target, universe.values(machine.problem.concept) if steps else ())
    )
    tried: set[tuple[Example, ...]] = set()
    for length, target in itertools.product(range(1, steps + 1), targets):
        if for_each_target and one_by_one:
            tried.clear()
        labelled = [
            (x, y)
            for x in universe.values(machine.problem.example)
            if world.may_be_shown(target, x)
            for y in ((False, True) if machine.problem.noisy else (world.label(target, x),))
        ]
        for run in itertools.product(labelled, repeat=length):
            if run not in tried:
                tried.add(run)
                if one_by_one and length == steps > 1:
                    yield Trace(world, target, tuple((example,) for example in run))
                if not one_by_one or length < EXHAUSTIVE_STEPS or len(labelled) <= _FEW:
                    yield Trace(world, target, (run,))


class _Script:
    def __init__(self, world: World, density: float | None, seed: int = 0) -> None:
        self._world = world
        self._rng = Random(seed)
        self._target = world.target(self._rng, density)
        self._teacher = None if self._target is None else Teacher(world, self._target)
        self._batches: list[tuple[Example, ...]] = []

    def draw(self, kind: Kind, count: int = 1) -> list[Example]:
        """Up to `count` examples: fewer, if the teacher runs out."""
        found: list[Example] = []
        while self._teacher and len(found) < count:
            if (example := self._teacher.example(kind, self._rng)) is None:
                break
            found.append(example)
        return found

    def together(self, examples: Sequence[Example]) -> _Script:
        self._batches += [tuple(examples)] if examples else []
        return self

    def singly(self, examples: Sequence[Example]) -> _Script:
        self._batches += [(example,) for example in examples]
        return self

    def each(self, *kinds: Kind) -> _Script:
        return self.singly([example for kind in kinds for example in self.draw(kind)])

    def trace(self) -> Iterator[Trace]:
        batches: Batches = tuple(self._batches)
        if self._teacher:
            yield Trace(self._world, self._target, batches)


def typical_runs(world: World) -> Iterator[Trace]:
    """Each is one batch with a positive in it, if there is any. The first teaches little."""
    for density, lessons in (0.5, 1), (0.0, 6), (1.0, 6), (None, 6):
        script = _Script(world, density)
        examples = script.draw(Kind.MISTAKE, lessons) + script.draw(Kind.NEAR_MISS)
        examples += [] if any(y for _, y in examples) else script.draw(Kind.POSITIVE)
        yield from script.together(examples).trace() if examples else ()


def corner_cases(world: World, densities: Sequence[float | None] = _DENSITIES) -> Iterator[Trace]:
    for density in densities:
        # No positives at first; then small lessons, with near misses between them.
        script = _Script(world, density).each(*[Kind.NEAR_MISS] * 3)
        script.each(Kind.KNOWN, Kind.MISTAKE, Kind.NEAR_MISS, Kind.MISTAKE, Kind.MISLABELLED)
        # A batch in which every row matters. It ends at the target, which may be empty.
        script.together(script.draw(Kind.MISTAKE, min(world.examples.cells, 2 * PAST_A_BYTE)))
        script.each(Kind.KNOWN, Kind.NEAR_MISS, Kind.POSITIVE, Kind.ARBITRARY, Kind.REPEAT)
        yield from script.trace()
        script = _Script(world, density)
        mixed = [Kind.NEAR_MISS, Kind.MISTAKE, Kind.NEAR_MISS, Kind.MISTAKE, Kind.ARBITRARY]
        script.together([example for kind in mixed for example in script.draw(kind)])
        yield from script.each(Kind.POSITIVE, Kind.POSITIVE, Kind.KNOWN).trace()


def long_runs(world: World) -> Iterator[Trace]:
    """Lessons that come after a long time of nothing new, or that are followed by one."""
    for quiet in (Kind.KNOWN, Kind.NEAR_MISS):
        script = _Script(world, None)
        script.singly(script.draw(Kind.MISTAKE) * 2)
        script.singly(script.draw(quiet) * PAST_A_BYTE)
        yield from script.each(Kind.MISTAKE, Kind.POSITIVE).trace()
    script = _Script(world, None)
    yield from script.singly(script.draw(Kind.MISTAKE) * PAST_A_BYTE).each(Kind.MISTAKE).trace()
    script = _Script(world, None)
    script.together(script.draw(Kind.MISTAKE) * 256)
    script.together(script.draw(Kind.KNOWN) * LARGE_BATCH + script.draw(Kind.MISTAKE))
    yield from script.together(
        script.draw(Kind.MISTAKE) + script.draw(Kind.KNOWN) * LARGE_BATCH
    ).trace()


def brief_runs(world: World) -> Iterator[Trace]:
    """For a world so large that each step is dear."""
    for density in (0.5, None):
        yield from (
            _Script(world, density).each(Kind.POSITIVE, Kind.NEAR_MISS, Kind.POSITIVE).trace()
        )


def varied_samples(world: World) -> Iterator[Trace]:
    """Each is one batch of many different values, small or large."""
    for seed, count in enumerate([4, 8] * 8 + [60] * 4):
        script = _Script(world, 0.5, seed)
        yield from script.together(script.draw(Kind.ARBITRARY, count)).trace()
