"""The probability that a spec fails on an instance, by the best method that applies."""

from __future__ import annotations

import collections
import contextlib
import functools
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from pacspec.core.errors import NotComputableError
from pacspec.evaluate.universe import Concrete
from pacverify.measure import lattice, rays
from pacverify.measure.chance import EXACT_BITS, Chance, PowerSum
from pacverify.measure.draws import chance_by_counts, number_of_counts, rough_chance_by_counts
from pacverify.measure.instance import Instance
from pacverify.measure.memories import width
from pacverify.measure.merging import has_bits, memory_after
from pacverify.results import Progress
from pacverify.results.structure import Structure
from pacverify.support.precision import precision

MOST_WORK = 5_000_000  # roughly, the numbers or words that the spec may touch
_FEW_STATES = 32


class Measured(NamedTuple):
    chance: Chance
    method: str


class Failure:
    """For one instance and one ε. `effort` is the share of the usual limits that it may use."""

    def __init__(self, instance: Instance, epsilon: Fraction, effort: float = 1.0) -> None:
        self.instance, self.epsilon = instance, epsilon
        self._work = MOST_WORK * effort
        self._dimensions = lattice.MOST_DIMENSIONS + 1 - int(1 / effort).bit_length()

    @functools.cached_property
    def _law(self) -> PowerSum | None:
        if Structure.MERGES in self.instance.structure and has_bits(self.instance):
            with contextlib.suppress(NotComputableError):
                return lattice.failure_law(self.instance, self.epsilon, self._dimensions)
        return rays.failure_law(self.instance, self.epsilon)

    @property
    def has_law(self) -> bool:
        """Whether one sum answers for every m at once."""
        return self._law is not None

    @functools.cached_property
    def step_cost(self) -> int:
        """Roughly, the work of one update, or of one answer."""
        spec = self.instance.spec
        if not spec.machine.algorithm.fold:
            return 4 + self.answer_cost(len(self.instance.shown)) // len(self.instance.shown)
        cells = width(spec.universe, spec.machine.algorithm.memory)
        by_words = has_bits(self.instance) and spec.machine.algorithm.read is not None
        return 4 + (cells // 64 if by_words else cells)

    def answer_cost(self, m: int) -> int:
        """A batch learner's answer gets dearer with its sample, so one is tried."""
        spec, shown = self.instance.spec, self.instance.shown
        if spec.machine.algorithm.fold:
            return self.step_cost
        before, counts = spec.meter.steps, [(m + at) // len(shown) for at in range(len(shown))]
        with spec.meter.allowing(self._work):
            spec.answers(memory_after(self.instance)(counts), [point.x for point in shown])
        return 4 + spec.meter.steps - before

    def at(self, m: int, progress: Progress | None = None) -> Measured:
        """Raises NotComputableError if the instance is too large for an exact method."""
        if self._law:
            is_box = Structure.BOXES in self.instance.structure
            method = "counts along the axes" if is_box else "subset lattice"
            return Measured(self._law.at(m, progress), method)
        instance, fails = self.instance, self.instance.fails(self.epsilon)
        masses = [point.mass for point in instance.shown]
        exactly = m * instance.whole.bit_length() <= EXACT_BITS
        adds = Structure.MERGES in instance.structure and not has_bits(instance)
        if adds or instance.spec.keeps_repeats:
            ways, cost = number_of_counts(masses, m), self.answer_cost(m)
            if ways * cost * 2 <= self._work:
                instance.spec.meter.charge(ways * cost)
                after, done = memory_after(instance), iter(range(ways))

                def event(counts: tuple[int, ...]) -> bool:
                    if progress:
                        progress("counting samples", next(done) / ways)
                    return fails(after(counts))

                if exactly and ways * m * instance.whole.bit_length() <= 400 * self._work:
                    chance = Chance.exactly(chance_by_counts(masses, m, event))
                else:
                    chance = rough_chance_by_counts(masses, m, event)
                return Measured(chance, "counts of the draws")
            if not adds:  # the chain would have a state for each of these ways
                raise NotComputableError("it has too many samples to count")
        return Measured(self._by_chain(m, fails, exactly, progress), "Markov chain")

    def _by_chain(
        self, m: int, fails: Callable[[Concrete], bool], exactly: bool, progress: Progress | None
    ) -> Chance:
        """Follow the distribution of the memory, one draw at a time. It serves any learner."""
        instance, spec, work = self.instance, self.instance.spec, 0

        def spend(amount: int) -> None:
            nonlocal work
            work += amount
            spec.meter.charge(amount)
            if work > self._work:
                raise NotComputableError("it has too many states and steps")

        @functools.cache
        def moves(memory: Concrete) -> list[tuple[Concrete, int]]:
            spend(len(instance.shown) * self.step_cost)
            weights: dict[Concrete, int] = collections.defaultdict(int)
            for point, weight in zip(instance.shown, instance.weights, strict=True):
                weights[spec.update(memory, point.x, point.y)] += weight
            return list(weights.items())

        def failing(one: Any) -> Any:
            if m > self._work:
                raise NotComputableError("it has too many states and steps")
            ways = {spec.start: one}
            for done in range(m):
                dearness = 1 + done * instance.whole.bit_length() // 8192 if exactly else 2
                following: dict[Concrete, Any] = collections.defaultdict(int)
                for memory, count in ways.items():
                    spend(len(moves(memory)) * dearness)
                    for successor, weight in moves(memory):
                        following[successor] += count * weight
                ways = following
                if progress:
                    progress("following the chain", max(done / m, work / self._work))
            spend(len(ways) * len(instance.shown) // 8)
            return sum(count for memory, count in ways.items() if fails(memory))

        if exactly:
            return Chance.exactly(Fraction(failing(1), instance.whole**m))

        from flint import arb, arb_mat

        states = [spec.start]
        for memory in states:
            states += [new for new, _ in moves(memory) if new not in states]
            if len(states) > _FEW_STATES:
                break
        else:  # squaring the matrix of moves reaches any m
            spend(len(states) ** 3 * m.bit_length() // 16)
            with precision(128 + 2 * m.bit_length()):
                rows = (dict(moves(memory)) for memory in states)
                step = arb_mat([[row.get(memory, 0) for memory in states] for row in rows])
                after = (step / instance.whole) ** m
                ends = (after[0, at] for at, memory in enumerate(states) if fails(memory))
                return Chance.within(sum(ends, arb(0)))
        with precision(128):
            return Chance.within(failing(arb(1)) / arb(instance.whole) ** m)
