"""The plan of a test. Small worlds come first, so the first failure is small."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pacspec.core.errors import NotComputableError
from pacspec.core.types import BOOL, leaves
from pacspec.evaluate.parameters import UnfitError, sizes_holding
from pacspec.evaluate.universe import size_for, sizes_for
from pacverify.conform import machine as seeded
from pacverify.conform import scenarios
from pacverify.conform.properties import Property, Standard
from pacverify.conform.teacher import MOST_STEPS, Trace, World
from pacverify.conform.trial import Bench
from pacverify.subject.rows import Spelling, other_spellings

# Numbers of edges, variables or hypotheses. The larger ones are just past a word and a byte.
TINY = (1, 2, 3)
CORNERS = (6, 66, 260)
RANDOM = (6, 15, 66, 130)
_LONG = 15
_OTHER_SORTS = 3
# Bits are handled a word at a time. Any other cell costs a step of Python, so worlds of those get
# the full treatment only while they are small.
_RANDOM_BY_CELL = (3, 6)
_FEW_CELLS = 6
_MANY_VALUES = 40


class Stage(NamedTuple):
    world: World
    run: Callable[[Bench], None]
    basic: bool = False  # worth running even when the predictions are known to be wrong
    patient: bool = False  # right code may well be too slow for it
    exhausts: dict[str, int] | None = None  # the sizes and the length of which it tries every run


class Plan:
    def __init__(self, standard: Standard) -> None:
        machine = self._machine = standard.machine
        self._spellings = [] if standard.plain_values else other_spellings(machine)
        self.skipped: dict[str, None] = {}
        self._world = functools.cache(self._make_world)
        self._by_cell = leaves(machine.problem.example) != {BOOL}

    def small_world(self, spelling: Spelling = Spelling.PLAIN) -> World:
        """Raises NotComputableError if the spec cannot be run at all."""
        worlds = (w for n in (_FEW_CELLS, *reversed(TINY)) for w in self._worlds([n], spelling))
        larger = (w for n in RANDOM for w in self._worlds([n], spelling, others=None))
        if world := next(itertools.chain(worlds, larger), None):
            return world
        raise NotComputableError(f"every size was skipped, such as {next(iter(self.skipped))}")

    def stages(self, with_adversary: bool) -> Iterator[Stage]:
        for world in self._worlds(TINY, others=None):
            if steps := scenarios.exhaustive_steps(world):
                exhausts = {**world.universe.sizes, "steps": steps}
                yield Stage(world, functools.partial(_every_short_run, world), exhausts=exhausts)
        for count in CORNERS:
            full = count <= _FEW_CELLS or not self._by_cell
            for world in self._worlds([count]):
                runs = scenarios.corner_cases if full else scenarios.brief_runs
                yield _scripted(runs, world, basic=True)
        for spelling in (Spelling.PLAIN, Spelling.WIDE) if self._by_cell else ():
            count = _MANY_VALUES if spelling is Spelling.PLAIN else _FEW_CELLS
            if spelling in (Spelling.PLAIN, *self._spellings):
                for world in self._worlds([count], spelling, others=1):
                    yield _scripted(scenarios.varied_samples, world, basic=True)
        for world in self._worlds([_OTHER_SORTS if self._by_cell else _LONG]):
            yield _scripted(scenarios.long_runs, world)
        for world in self._worlds(_RANDOM_BY_CELL if self._by_cell else RANDOM):
            yield Stage(world, functools.partial(seeded.random_runs, world=world))
            if with_adversary:
                yield Stage(world, functools.partial(seeded.adversary, world=world))
        for spelling in self._spellings:
            for world in self._worlds([2], spelling, others=None):
                yield Stage(world, functools.partial(_every_short_run, world))
            yield _scripted(scenarios.corner_cases, self.small_world(spelling), basic=True)
        for sort in self._machine.sorts:
            if size_for(sort, scenarios.PAST_A_BYTE) < scenarios.PAST_A_BYTE:
                sizes = {**self._sizes(_OTHER_SORTS), sort.counted: scenarios.PAST_A_BYTE}
                sizes = sizes_holding(self._machine, sizes)
                if huge := self._world(tuple(sizes.items()), Spelling.PLAIN):
                    yield _scripted(scenarios.brief_runs, huge, patient=True)

    def few_stages(self) -> list[Stage]:
        """For code that must be imported again for each call."""
        return [_scripted(scenarios.corner_cases, self.small_world(), basic=True)]

    def _sizes(self, elements: int) -> dict[str, int]:
        return sizes_for(self._machine.sorts, elements)

    def _worlds(
        self,
        counts: Iterable[int],
        spelling: Spelling = Spelling.PLAIN,
        others: int | None = _OTHER_SORTS,
    ) -> list[World]:
        """One sort grows at a time, since a map between two large sorts would be far too large."""
        choices = [
            tuple({**self._sizes(min(others or count, count)), counted: size}.items())
            for count in counts
            for counted, size in self._sizes(count).items()
        ]
        held = (tuple(sizes_holding(self._machine, dict(each)).items()) for each in choices or [()])
        worlds = (self._world(sizes, spelling) for sizes in dict.fromkeys(held))
        return list(filter(None, worlds))

    def _make_world(self, sizes: tuple[tuple[str, int], ...], spelling: Spelling) -> World | None:
        try:
            world = World(self._machine, dict(sizes), spelling)
            with world.meter.allowing(MOST_STEPS):
                world.of_answer.boundary(world.answers(world.start)[0])
        except NotComputableError as error:
            if all(size <= 2 for _, size in sizes) and not isinstance(error, UnfitError):
                raise
            where = ", ".join(f"{counted}: {size}" for counted, size in sizes)
            self.skipped[f"{where} (the spec cannot be run: {error})"] = None
            return None
        return world


def _scripted(
    runs: Callable[[World], Iterable[Trace]],
    world: World,
    basic: bool = False,
    patient: bool = False,
) -> Stage:
    traces = functools.cache(lambda: list(runs(world)))  # each interface meets the same ones

    def play(bench: Bench) -> None:
        for trace in traces():
            bench.play(trace)

    return Stage(world, play, basic, patient)


def _every_short_run(world: World, bench: Bench) -> None:
    one_by_one = bench.session.sees_batches or Property.MISTAKE_BOUND in bench.ledger.open
    bounds = bench.standard.bound_of(Property.MISTAKE_BOUND) * (
        Property.MISTAKE_BOUND in bench.ledger.open
    )
    for_each_target = any(world.machine.run.target in each.free for each in bounds)
    for trace in scenarios.every_short_run(world, one_by_one, for_each_target):
        bench.play(trace)
