"""Make a failing run small: fewer examples, fewer vertices, and then fewer edges."""

from __future__ import annotations

import dataclasses
import functools
import itertools
import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from pacspec.core.errors import NotComputableError
from pacspec.core.types import MapType, MaybeType, RecordType, Shape, Sort, Type
from pacspec.evaluate.execute import Example
from pacspec.evaluate.simplify import simpler
from pacspec.evaluate.universe import MAX_VALUES, Concrete, Universe
from pacverify.conform.bench import Bench
from pacverify.conform.ledger import Failure
from pacverify.conform.trace import Trace, allowed
from pacverify.conform.world import World
from pacverify.subject.session import USUAL

T = TypeVar("T")

# Counted in cells shown to the code, and not by the clock, so that the result is repeatable.
BUDGET = 6_000_000
_CELLS_FOR_A_CALL = 150
_CELLS_FOR_A_STEP = 8  # of evaluating the spec
_COST_OF_IMPORTS = 200
_TARGETS = 8
_PATIENCE = 4  # time limits for one call. Only slow code meets this before the budget.


def shrunk(bench: Bench, failure: Failure) -> Failure:
    """The smallest failure of the same kind that the budget finds."""
    left, improved = BUDGET // (_COST_OF_IMPORTS if bench.code.isolated else 1), True
    if failure.trace.world.examples.cells > MAX_VALUES:  # it was aimed at, as the least that fails
        return failure
    tried: set[object] = set()
    deadline = time.monotonic() + _PATIENCE * bench.code.seconds
    while improved:
        improved = False
        for reductions in (_plainer_manner, _fewer_examples, _fewer_elements, _simpler_values):
            candidates = reductions(failure.trace)
            while left > 0 and (candidate := next(candidates, None)) is not None:
                key = (
                    *candidate.world.universe.sizes.values(),
                    candidate.target,
                    candidate.batches,
                    candidate.manner,
                )
                meter = candidate.world.meter
                before = meter.steps if candidate.world is failure.trace.world else 0
                if key in tried or (trace := allowed(candidate)) is None:
                    continue
                tried.add(key)
                cells = trace.world.examples.cells
                left -= sum(_CELLS_FOR_A_CALL + cells * (1 + len(b)) for b in [(), *trace.batches])
                again = bench.failure_on(trace, failure.property)
                left -= _CELLS_FOR_A_STEP * (meter.steps - before)
                left *= time.monotonic() < deadline
                if again and again.is_like(failure):
                    failure, improved = again, True
                    candidates = reductions(failure.trace)
    return failure


def _without_runs(items: Sequence[T], most: int = 8) -> Iterator[list[T]]:
    """The items less one stretch of them, long stretches first, and a few of each length."""
    length = len(items)
    while length:
        starts = range(0, len(items), length)
        if len(starts) > 4 * most:
            starts = range(0, len(items), len(items) // most)
        for start in dict.fromkeys([len(items) - length, *starts]):
            yield [*items[:start], *items[start + length :]]
        length //= 2


def _plainer_manner(trace: Trace) -> Iterator[Trace]:
    manner = trace.manner
    yield dataclasses.replace(trace, manner=USUAL)
    yield dataclasses.replace(trace, manner=manner._replace(one_buffer=False))
    yield dataclasses.replace(trace, manner=manner._replace(spare_varies=False))
    for fewer in (manner.spare >> at for at in range(1, manner.spare.bit_length())):
        yield dataclasses.replace(trace, manner=manner._replace(spare=manner.spare - fewer))
    for kept in filter(None, _without_runs(manner.earlier)):
        yield dataclasses.replace(trace, manner=manner._replace(earlier=tuple(kept)))


def _fewer_examples(trace: Trace) -> Iterator[Trace]:
    numbered = [(at, example) for at, batch in enumerate(trace.batches) for example in batch]
    for kept in _without_runs(numbered):
        batches: dict[int, list[Concrete]] = {}
        for at, example in kept:
            batches.setdefault(at, []).append(example)
        yield dataclasses.replace(trace, batches=tuple(map(tuple, batches.values())))
    if len(trace.batches) < len(numbered) <= 16:  # a fault that needs no batch is told without one
        yield dataclasses.replace(trace, batches=tuple((example,) for _, example in numbered))


def _simpler_values(trace: Trace) -> Iterator[Trace]:
    machine = trace.world.machine
    for target in simpler(machine.problem.concept, trace.target):
        yield dataclasses.replace(trace, target=target)
    # Equal examples change together, which keeps a long run of repeats cheap.
    for old in dict.fromkeys(x for batch in trace.batches for x, _ in batch):
        for new in simpler(machine.problem.example, old):
            batches = tuple(tuple((new if x == old else x, y) for x, y in b) for b in trace.batches)
            yield dataclasses.replace(trace, batches=batches)


def _fewer_elements(trace: Trace) -> Iterator[Trace]:
    machine, old = trace.world.machine, trace.world.universe
    for counted, size in old.sizes.items():
        is_fixed = counted in trace.world.setting.sizes
        for kept in () if is_fixed else _without_runs(range(size), most=2 if size > 32 else 8):
            new = Universe({**old.sizes, counted: len(kept)})
            if any(new.count(sort) == 0 for sort in machine.sorts):
                continue
            restrict = _Restriction(old, new, kept).value
            try:
                earlier, *batches = (
                    tuple((restrict(machine.problem.example, x), y) for x, y in batch)
                    for batch in (trace.manner.earlier, *trace.batches)
                )
                target = restrict(machine.problem.concept, trace.target)
                world, manner = (
                    trace.world.resized(new.sizes),
                    trace.manner._replace(earlier=earlier),
                )
                if not earlier or _is_realisable(world, earlier):
                    yield Trace(world, target, tuple(batches), trace.seed, manner)
            except NotComputableError:
                continue


def _is_realisable(world: World, sample: Sequence[Example]) -> bool:
    """Its own target is not kept, so one that fits it is looked for."""
    rng = Random(0)
    fitting = world.learned_from([x for x, y in sample if y], rng)
    targets = itertools.chain(fitting, (world.target(rng, None) for _ in range(_TARGETS)))
    runs = (Trace(world, g, (tuple(sample),)) for g in targets if g is not None)
    return any(allowed(run) == run for run in runs)


class _Restriction:
    """Carries values into a universe that keeps only some of the vertices or elements."""

    def __init__(self, old: Universe, new: Universe, kept: list[int]) -> None:
        self._old, self._new, self._kept = old, new, kept
        self.value = functools.cache(self._value)
        self._origins = functools.cache(self._find_origins)

    def _find_origins(self, key: Type) -> list[int]:
        """For each value of the type in the new universe, its position in the old."""
        old, new, kept = self._old, self._new, self._kept
        if new.count(key) == old.count(key):
            return list(range(new.count(key)))
        if not isinstance(key, Sort):
            raise NotComputableError(f"{key} cannot be restricted")
        if key.shape is Shape.PLAIN:
            return kept
        position = {pair: at for at, pair in enumerate(old.pairs(key))}
        return [position[kept[u], kept[v]] for u, v in new.pairs(key)]

    def _value(self, type_: Type, value: Concrete) -> Concrete:
        match type_:
            case RecordType(fields=fields):
                return tuple(map(self._value, fields, value))
            case MapType(key, entry):
                entries = self._old.entries(type_, value)
                kept = [entries[at] for at in self._origins(key)]
                nested = isinstance(entry, Sort | MapType | RecordType | MaybeType)
                return self._new.tabulate(
                    type_, [self._value(entry, e) for e in kept] if nested else kept
                )
            case MaybeType(held):
                return tuple(self._value(held, each) for each in value)
            case Sort():
                if value not in self._origins(type_):
                    raise NotComputableError("the value names an element that was removed")
                return self._origins(type_).index(value)
        return value
