"""Targets, examples and probes, built from the spec.

A random graph is almost never a positive example, and almost never close to one. So everything
here starts from an anchor, such as the target itself, and moves a little way from it.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from random import Random

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term
from pacspec.core.types import Type, is_set
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.parameters import is_met, values_in
from pacspec.evaluate.spaces import DENSITIES, HAIR, Scale, lookalikes, space_of
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.learning.algorithm import Minimise
from pacspec.learning.machine import Machine
from pacverify.subject.rows import Spelling, spelled

MOST_STEPS = 2_000_000  # of evaluating the spec, in one stage of a test
_TRIES = 40
_MOST_POINTS = 8  # distinct examples in a run, where each tuple of them makes a candidate
_GRID = 2**20
_SCALES = {Spelling.CLOSE: Scale(nudge=HAIR), Spelling.WIDE: Scale(step=Fraction(2**34))}
# The cells in all the neighbours of one anchor. Past this, the neighbours are sampled.
_PROBE_BITS = 200_000  # for sets: every neighbour, up to 447 elements
_PROBE_CELLS = 600  # for anything else, where each cell costs far more: up to 24 cells
_FEW_EXAMPLES = 4  # with so few cells, every example is a probe


class Kind(Enum):
    MISTAKE = "one cell from an anchor, where h is wrong: it teaches the least that can be taught"
    NEAR_MISS = "a negative that is one cell from a positive"
    POSITIVE = "any positive"
    KNOWN = "a positive that h already accepts"
    REPEAT = "an earlier example again"
    ARBITRARY = "any example"
    MISLABELLED = "the wrong label, if the spec allows noise"


def _exact_as_floats(value: Concrete) -> Concrete:
    """Code is given floats, so a real such as 1/10 would reach it as another example."""
    if isinstance(value, tuple):
        return tuple(map(_exact_as_floats, value))
    if isinstance(value, Fraction) and value.denominator.bit_count() > 1:
        return Fraction(float(Fraction(round(value * _GRID), _GRID)))
    return value


def _nearest_floats(value: Concrete) -> Concrete:
    if isinstance(value, tuple):
        return tuple(map(_nearest_floats, value))
    return Fraction(float(value)) if isinstance(value, Fraction) else value


def _as_code_has_them(machine: Machine, universe: Universe) -> Mapping[Term, Concrete]:
    """The parameters as floats, so that both meet the same ties, if the assumptions allow."""
    exact = values_in(machine, universe)
    rounded = {each: _nearest_floats(value) for each, value in exact.items()}
    return rounded if all(is_met(g, universe, rounded) for g in machine.problem.givens) else exact


class Outline:
    """Where the edge of a target, or of a hypothesis, runs among the examples."""

    def __init__(self, world: World, type_: Type, says: Callable[..., bool]) -> None:
        self._world, self._type, self.says = world, type_, says
        self.anchors = functools.lru_cache(maxsize=256)(self._anchors)
        self.boundary = functools.lru_cache(maxsize=256)(self._boundary)

    def _anchors(self, concept: Concrete) -> list[Concrete]:
        world = self._world
        parts = lookalikes(world.universe, world.machine.problem.example, self._type, concept)
        return list(dict.fromkeys([*map(_exact_as_floats, parts), *world.landmarks]))

    def _boundary(self, concept: Concrete) -> dict[Concrete, bool]:
        """Examples on both sides of the edge, each with what the concept says of it."""
        examples = self._world.examples
        cells = examples.cells
        chosen: Sequence[int] = range(cells)
        budget = _PROBE_BITS if is_set(self._world.machine.problem.example) else _PROBE_CELLS
        if cells * cells > budget:
            count = max(3, budget // cells // 2)
            chosen = [*Random(hash(concept)).sample(chosen, count), *chosen[-count:]]
        anchors = self.anchors(concept)
        probes = {anchor: self.says(concept, anchor) for anchor in anchors}
        for anchor in anchors:
            near = [x for cell in chosen for x in examples.changed(anchor, cell)]
            labels = [self.says(concept, x) for x in near]
            if cells <= _FEW_EXAMPLES or probes[anchor] or any(labels):
                probes.update(zip(near, labels, strict=True))
        return probes


class World(Executable):
    """A spec in one universe, and what is needed to test code against it there."""

    def __init__(
        self, machine: Machine, sizes: Mapping[str, int], spelling: Spelling = Spelling.PLAIN
    ) -> None:
        universe, problem = spelled(machine, sizes, spelling), machine.problem
        super().__init__(machine, universe, parameters=_as_code_has_them(machine, universe))
        self.spelling = spelling
        self._scale = _SCALES.get(spelling, Scale())
        self.examples = space_of(universe, problem.example, self._scale)
        self.concepts = space_of(universe, problem.concept, self._scale)
        self.landmarks = [self.examples.random(Random(0), density) for density in (1, 0)]
        self.landmarks += map(_exact_as_floats, self._like_parameters(problem.example))
        self.of_target = self.of_answer = Outline(self, problem.concept, self.label)
        if not machine.answers_with_concepts:
            self.of_answer = Outline(self, machine.algorithm.hypothesis, self.predict)
        self.require_least_score = functools.lru_cache(maxsize=256)(
            lambda memory: self.require_enough_candidates(memory, ())
        )
        self.decided = functools.lru_cache(maxsize=256)(self._decided)

    def _like_parameters(self, wanted: Type) -> Iterator[Concrete]:
        for parameter, value in self.parameters.items():
            yield from lookalikes(self.universe, wanted, parameter.type, value)

    def _decided(self, h: Concrete) -> dict[Concrete, bool]:
        """The part of its boundary on which a hypothesis leaves code no choice."""
        if not self.machine.algorithm.may_be_undecided:
            return self.of_answer.boundary(h)
        return {x: y for x, y in self.of_answer.boundary(h).items() if not self.undecided(h, x)}

    def require_enough_candidates(self, memory: Concrete, asked: Sequence[Concrete]) -> None:
        """Before code is refuted for an answer that no candidate gives, look beyond them."""
        algorithm, rng = self.machine.algorithm, Random(0)
        space, answers = (
            space_of(self.universe, algorithm.hypothesis, self._scale),
            self.answers(memory, asked),
        )
        fine = space_of(self.universe, algorithm.hypothesis, Scale(nudge=HAIR / 4))
        others = [space.random(rng, None) for _ in range(10 * _TRIES)]
        for h in self.choices(memory, asked)[: 10 * _TRIES]:
            others += (near for cell in range(fine.cells) for near in fine.changed(h, cell))
        known = {tuple(self.predict(h, x) for x in asked) for h in answers}
        best = self.rule(memory, answers[0])
        for h in others:
            score = self.rule(memory, h)
            is_better = isinstance(algorithm.answers, Minimise) and score < best
            if is_better or (
                score == best and tuple(self.predict(h, x) for x in asked) not in known
            ):
                raise NotComputableError(
                    f"on {self.memory_text(memory)} it may answer {self.answer_text(h)}, and no "
                    "candidate is like that: add to `candidates`"
                )

    def target(self, rng: Random, density: float | None) -> Concrete | None:
        """A concept of about that density or, for None, one learned from a few positives.

        Between the extremes, one that accepts nothing would waste the run.
        """
        allowed = filter(self.may_be_target, self._concepts(rng, density))
        first = next(allowed, None)
        if first is None or density in (0, 1):
            return first
        some = itertools.chain([first], itertools.islice(allowed, 3))
        return next(
            (g for g in some if any(self.label(g, x) for x in self.of_target.anchors(g))), first
        )

    def _concepts(self, rng: Random, density: float | None) -> Iterator[Concrete]:
        """Random values rarely meet a spec's assumptions, so other sources take turns with them."""
        if density is not None:
            yield self.concepts.random(rng, density)
        for _ in range(_TRIES):
            yield from self._learned(rng)
            for landmark in self._like_parameters(self.machine.problem.concept):
                yield self.concepts.mix(
                    landmark, self.concepts.random(rng, rng.choice((0, 1))), rng, 0.5
                )
            yield self.concepts.random(rng, None)
            if self.concepts.cells:
                corner = self.concepts.random(rng, rng.choice((0, 1)))
                yield from self.concepts.changed(corner, rng.randrange(self.concepts.cells))

    def _learned(self, rng: Random) -> Iterator[Concrete]:
        concept, hypothesis = self.machine.problem.concept, self.machine.algorithm.hypothesis
        memory = self.start
        for _ in range(rng.randint(2, 3)):
            memory = self.update(memory, self.examples.random(rng, 0.5), True)
        with contextlib.suppress(UndefinedError):  # no target need give these labels
            h = rng.choice(self.answers(memory))
            yield from itertools.islice(lookalikes(self.universe, concept, hypothesis, h), 1)


Batches = tuple[tuple[Example, ...], ...]


@dataclass(frozen=True)
class Trace:
    world: World
    target: Concrete
    batches: Batches
    seed: int | None = None  # of the global generators; with None, the run is given a new one

    @property
    def examples(self) -> list[Example]:
        return [example for batch in self.batches for example in batch]


def allowed(trace: Trace) -> Trace | None:
    """The trace with the labels that its target gives, if the spec's assumptions allow it."""
    world, target = trace.world, trace.target
    examples = (x for batch in trace.batches for x, _ in batch)
    if not (world.may_be_target(target) and all(world.may_be_shown(target, x) for x in examples)):
        return None
    if world.machine.problem.noisy:
        return trace
    batches = tuple(tuple((x, world.label(target, x)) for x, _ in batch) for batch in trace.batches)
    return replace(trace, batches=batches)


class Teacher:
    """Invents the examples of one run. It follows the spec's memory, to know what h gets wrong."""

    def __init__(self, world: World, target: Concrete) -> None:
        self._world = world
        self._target = target
        self._memory = world.start
        self._shown: list[Concrete] = []
        self._positives = [x for x in world.of_target.anchors(target) if world.label(target, x)]

    def example(self, kind: Kind, rng: Random) -> Example | None:
        """An example of that kind, or None if none was found."""
        world = self._world
        allowed = (x for x in self._candidates(kind, rng) if world.may_be_shown(self._target, x))
        if world.machine.algorithm.candidates and len({*self._shown}) >= _MOST_POINTS:
            allowed = (x for x in allowed if x in self._shown)
        x = next(allowed, None)
        if x is None:
            return None
        y = world.label(self._target, x)
        if y and len(self._positives) < 4 and x not in self._positives:
            self._positives.append(x)
        y ^= kind is Kind.MISLABELLED and world.machine.problem.noisy
        self._memory = world.update(self._memory, x, y)
        self._shown.append(x)
        return x, y

    def _candidates(self, kind: Kind, rng: Random) -> Iterator[Concrete]:
        world, target, label = self._world, self._target, self._world.label
        if kind in (Kind.ARBITRARY, Kind.MISLABELLED):
            yield from (world.examples.random(rng, None) for _ in range(_TRIES))
        elif kind is Kind.REPEAT:
            yield from self._shown and [rng.choice(self._shown)]
        elif kind is Kind.POSITIVE:
            yield from (x for x in self._variations(rng) if label(target, x))
        elif kind is Kind.NEAR_MISS:
            anchors = self._positives or world.of_target.anchors(target)
            near = self._near(anchors, world.of_target, target, rng)
            yield from (x for x in near if not label(target, x))
        else:
            h = world.answers(self._memory)[0]
            if kind is Kind.KNOWN:
                known = [*world.of_answer.anchors(h), *self._positives]
                yield from (
                    x
                    for x in rng.sample(known, len(known))
                    if world.predict(h, x) and label(target, x)
                )
            else:
                edge = self._near(world.of_answer.anchors(h), world.of_answer, h, rng)
                near = itertools.chain(edge, self._positives)
                yield from (x for x in near if world.predict(h, x) != label(target, x))

    def _variations(self, rng: Random) -> Iterator[Concrete]:
        space = self._world.examples
        for _ in range(_TRIES):
            noise = space.random(rng, None)
            if not self._positives:
                yield noise
                continue
            start, other = rng.choice(self._positives), rng.choice([*self._positives, noise])
            yield space.mix(start, other, rng, rng.choice(DENSITIES[1:4]))

    def _near(
        self, anchors: list[Concrete], outline: Outline, concept: Concrete, rng: Random
    ) -> Iterator[Concrete]:
        """Some neighbours of the anchors that the concept accepts, then its whole boundary."""
        world = self._world
        inside = [x for x in anchors if outline.says(concept, x)] or anchors
        for _ in range(_TRIES if world.examples.cells else 0):
            yield from world.examples.changed(
                rng.choice(inside), rng.randrange(world.examples.cells)
            )
        boundary = list(outline.boundary(concept))
        start = rng.randrange(len(boundary))
        yield from boundary[start:] + boundary[:start]
