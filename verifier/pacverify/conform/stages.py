"""The plan of a test. Small worlds come first, so the first failure is small."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from pacspec.core.ops import Op
from pacspec.core.terms import subterms
from pacspec.core.types import BOOL, Shape, leaves
from pacspec.learning.machine import Machine
from pacverify.conform import crossings, extremes, scenarios
from pacverify.conform import machine as seeded
from pacverify.conform.bench import Bench
from pacverify.conform.properties import Property
from pacverify.conform.setting import Setting
from pacverify.conform.sizing import MOST_STEPS, REQUIRED, STAGE_STEPS, Worlds
from pacverify.conform.trace import Trace
from pacverify.conform.world import World
from pacverify.subject.boundaries import has_boundaries
from pacverify.subject.constants import LEAST, MOST
from pacverify.subject.spelling import Spelling, cell_sorts, does_arithmetic, other_spellings
from pacverify.symbolic.theorem import Aim

# Numbers of edges, variables or hypotheses.
TINY = (1, 2, 3)
_FEW = 6
WORD, BYTE, LONG = 64, 256, 1024
# Bits are handled a word at a time. Any other cell costs a step of Python, so worlds of those get
# the full treatment only while they are small.
_RANDOM = (6, 15, 66)
_RANDOM_BY_CELL = (3, 6)
_SOME_VALUES = 40
# Of the numbers in the code, so many up to a byte and so many past it are taken for limits.
_SMALL_LIMITS, _LARGE_LIMITS = 8, 4
_MOST_CELLS = 5000
_MOST_VERTICES = 300


class Stage(NamedTuple):
    world: World
    run: Callable[[Bench], None]
    basic: bool = False  # worth running even when the predictions are known to be wrong
    patient: bool = False  # right code may well be too slow for it
    exhausts: dict[str, int] | None = None  # the sizes and the length of which it tries every run
    seeded: bool = False  # whether its runs depend on the seed
    for_objects: bool = False  # a function of the whole sample cannot be called in its manner
    steps: int = STAGE_STEPS  # that it may spend on the spec
    is_large: bool = False


def limits_from(in_code: Sequence[int], machine: Machine) -> list[int]:
    """A number in the code, the spec or a parameter may be a count at which something changes."""
    stated = [t.payload for t in subterms(*machine.algorithm.terms) if t.op is Op.CONSTANT]
    for value in machine.values.values():
        with contextlib.suppress(TypeError, ValueError, OverflowError, ZeroDivisionError):
            stated.append(Fraction(str(value)))
    constants = sorted({*in_code, *(int(n) for n in map(abs, stated) if LEAST <= n <= MOST)})
    small = [each for each in constants if each < BYTE][-_SMALL_LIMITS:]
    return small + [each for each in constants if each > BYTE][-_LARGE_LIMITS:]


class Plan:
    def __init__(self, setting: Setting, limits: Sequence[int] = ()) -> None:
        """`limits` are sizes at which this code may break, beside those at which any may."""
        machine = self._machine = setting.machine
        self.worlds, self._limits = Worlds(setting), limits
        self._spellings = [] if setting.plain_values else other_spellings(machine)
        self._by_cell = leaves(machine.problem.example) != {BOOL}
        values = {sort.counted for sort in cell_sorts(machine)}
        self._values = [each for each in self.worlds.directions if each in values]
        self._columns = [each for each in self.worlds.directions if each not in values]
        self._aim, self._fixed = setting.aim, setting.sizes
        self._planned: set[object] = set()

    def stages(self, with_adversary: bool) -> Iterator[Stage]:
        if self._aim:
            yield from self._aimed(self._aim)
            return
        yield from self._small()
        yield from self._ordinary()
        yield from (each._replace(is_large=True) for each in self._crossing(BYTE, long=LONG))
        for world in self.worlds.along(_RANDOM_BY_CELL if self._by_cell else _RANDOM):
            yield Stage(world, functools.partial(_random_runs, world, []), seeded=True)
            if with_adversary:
                yield Stage(world, functools.partial(seeded.adversary, world=world), seeded=True)
        for spelling in self._spellings:
            yield from self._spelled(spelling)
        for limit in self._limits:
            yield from self._crossing(limit, long=limit, patient=True)
        for sort in self._machine.sorts:
            sizes = [n for n in (*self._limits, BYTE) if n <= _MOST_VERTICES]
            for size in () if sort.shape is Shape.PLAIN else sizes:
                if huge := self.worlds.with_size(sort.counted, crossings.past(size)):
                    yield from self._scripted(scenarios.brief_runs, huge, patient=True)

    def few_stages(self) -> Iterator[Stage]:
        """For code that must be imported again for each call."""
        yield from self._witnessed()
        yield from self._scripted(scenarios.corner_cases, self.worlds.small(), basic=True)

    def _aimed(self, aim: Aim) -> Iterator[Stage]:
        """No smaller than the usual world, in which there is more than one thing to learn."""
        usual = self.worlds.narrow().universe.sizes
        sizes = {counted: max(n, aim.sizes.get(counted, 0)) for counted, n in usual.items()}
        if world := self.worlds.at(sizes | {**self._fixed}):
            runs = functools.partial(crossings.lessons_at, count=aim.examples, places=aim.places)
            for each in runs, scenarios.brief_runs:
                yield from self._scripted(each, world, basic=True, patient=True, shares=4)

    def _small(self) -> Iterator[Stage]:
        for world in self.worlds.even(TINY):
            if steps := scenarios.exhaustive_steps(world):
                exhausts = {**world.universe.sizes, "steps": steps}
                run = functools.partial(_every_short_run, world, steps)
                yield Stage(world, run, exhausts=exhausts, steps=2 * STAGE_STEPS)
        yield from self._witnessed()
        for world in filter(None, self.worlds.required.values()):
            yield from self._scripted(scenarios.small_runs, world, basic=True)

    def _witnessed(self) -> Iterator[Stage]:
        for target, examples, world in self.worlds.witnessed():
            trace = Trace(world, target, tuple((each,) for each in examples))
            play = functools.partial(Bench.play, trace=trace)
            yield Stage(world, play, basic=True, steps=MOST_STEPS)

    def _ordinary(self) -> Iterator[Stage]:
        small = self.worlds.small()
        for world in self.worlds.along([_FEW]):
            yield from self._scripted(scenarios.corner_cases, world, basic=True)
        # Ties are what tell < from ≤, and they are common only among a few small numbers.
        for world in self.worlds.along(TINY[:2], others=2, reach=2) * small.computes_its_edge:
            yield from self._scripted(scenarios.varied_samples, world, (2, 3, 4, 6) * 25)
        yield from self._scripted(scenarios.other_manners, small, basic=True, for_objects=True)
        for world in (
            self.worlds.along([_SOME_VALUES], self._values or [""], others=1) * self._by_cell
        ):
            yield from self._scripted(scenarios.varied_samples, world, basic=True)
        if self._machine.problem.noisy:
            for world in self.worlds.along([2 * _FEW], self._values or [""], others=2):
                yield from self._scripted(scenarios.noisy_samples, world)
        yield from self._far_from_the_start()
        for world in self.worlds.along([WORD + 2], self._columns):
            runs = scenarios.brief_runs if self._by_cell else scenarios.corner_cases
            yield from self._scripted(runs, world, basic=True)

    def _far_from_the_start(self) -> Iterator[Stage]:
        machine = self._machine
        if machine.algorithm.fold and machine.algorithm.read and does_arithmetic(machine):
            runs = extremes.reversals if machine.problem.noisy else extremes.drifts
            for world in self.worlds.along(TINY[1:], self._columns or [""]):
                yield from self._scripted(runs, world)
            if not machine.problem.noisy:
                # With few columns, a weight reaches its threshold before it can overshoot.
                for world in self.worlds.along(
                    [2 if self._by_cell else _FEW + 1], self._columns or [""]
                ):
                    yield from self._scripted(extremes.relapses, world)
                    yield from self._scripted(runs, world)
        tables = [w for w in self.worlds.required.values() if w and w.every_example and w.is_bits]
        for world in () if machine.algorithm.fold else tables:
            yield from () if world.is_cramped else self._scripted(extremes.whole_tables, world)
        for world in () if machine.problem.noisy else tables[-2:]:
            runs = extremes.all_but_one if machine.algorithm.fold else extremes.many_fits
            yield from self._scripted(runs, world, shares=2)
        if has_boundaries(machine):
            for world in self.worlds.along(REQUIRED[2:], self._columns, others=2):
                yield from self._scripted(extremes.rejections, world, shares=4)

    def _crossing(self, limit: int, long: int, patient: bool = False) -> Iterator[Stage]:
        """Each direction apart. Rows are so cheap that there may be `long` of them."""
        scripted = functools.partial(self._scripted, patient=patient)
        narrow, worlds, size = self.worlds.narrow(), self.worlds, crossings.past(limit)
        for rows in dict.fromkeys([limit, long]):
            yield from scripted(crossings.long_batches, narrow, rows)
        yield from scripted(crossings.long_questions, narrow, long, for_objects=True)
        yield from scripted(crossings.many_errors, narrow, limit, shares=2)
        if limit > _MOST_CELLS:
            return
        yield from scripted(crossings.long_streams, narrow, limit)
        if not self._machine.algorithm.candidates:  # each row would multiply them
            for world in worlds.along([2 * limit.bit_length()], self._columns, others=2):
                yield from scripted(crossings.distinct_rows, world, limit)
        if narrow.setting.may_widen:
            for runs in crossings.rows_told_apart, crossings.wide_rows:
                yield from self._scripted(runs, narrow, limit, patient=True)
        distances = (limit // 2, limit)  # a signed type wraps at half
        for world in worlds.along([size], self._columns, others=2, distances=distances):
            yield from scripted(crossings.far_lessons, world)
            yield from scripted(scenarios.brief_runs, world)
            if world.is_bits:
                yield from scripted(scenarios.corner_cases, world, (0.5, 1.0))
                yield from scripted(crossings.many_lessons, world, limit)
        for world in worlds.along([limit], self._columns, others=2) * patient:
            yield from scripted(scenarios.brief_runs, world)
        if self._by_cell:
            count, directions = crossings.with_gaps(limit), self._values or [""]
            for world in worlds.along([count], directions, others=1, reach=count):
                yield from scripted(crossings.many_values, world, shares=2)
                yield from () if self._values else scripted(crossings.many_lessons, world, limit)

    def _spelled(self, spelling: Spelling) -> Iterator[Stage]:
        for world in self.worlds.even([2], spelling):
            if steps := min(2, scenarios.exhaustive_steps(world)):
                yield Stage(world, functools.partial(_every_short_run, world, steps))
        yield from self._scripted(scenarios.small_runs, self.worlds.narrow(spelling), basic=True)
        for world in self.worlds.along([_FEW], self._values or [""], others=1, spelling=spelling):
            yield from self._scripted(scenarios.varied_samples, world, (4, 8) * 4, basic=True)

    def _scripted(
        self,
        runs: Callable[..., Iterable[Trace]],
        world: World,
        *arguments: object,
        basic: bool = False,
        patient: bool = False,
        for_objects: bool = False,
        shares: int = 1,
    ) -> Iterator[Stage]:
        """Nothing, if a dear spec has brought two sizes down to the same world."""
        if (runs, world, arguments) in self._planned:
            return
        self._planned.add((runs, world, arguments))
        made: list[Trace] = []  # each interface meets the same ones
        to_come = iter(runs(world, *arguments))

        def play(bench: Bench) -> None:
            for trace in made:
                bench.play(trace)
            for trace in to_come:
                made.append(trace)
                bench.play(trace)

        yield Stage(
            world,
            play,
            basic,
            patient,
            for_objects=for_objects,
            steps=shares * self.worlds.allowance(world),
        )


def _random_runs(world: World, made: list[Trace], bench: Bench) -> None:
    for trace in made:
        bench.play(trace)
    made += [] if made else seeded.random_runs(bench, world)


def _every_short_run(world: World, steps: int, bench: Bench) -> None:
    is_counted = Property.MISTAKE_BOUND in bench.ledger.open
    bound = bench.standard.most_mistakes if is_counted else None
    one_by_one = bench.session.sees_batches or is_counted
    for trace in scenarios.every_short_run(world, steps, one_by_one, bound):
        bench.play(trace)
