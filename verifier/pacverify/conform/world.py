"""A spec at one size, with what is needed to test code against it there."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import TRUE, subterms
from pacspec.core.types import BOOL, INT, REAL, Type, is_discrete, leaves
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.spaces import HAIR, Scale, as_floats, lookalikes, space_of
from pacspec.evaluate.universe import Concrete
from pacspec.learning.algorithm import Minimise
from pacverify.conform.outline import Outline
from pacverify.conform.probes import Probes
from pacverify.conform.setting import Setting
from pacverify.conform.supply import Supply, generators_in
from pacverify.subject.rows import as_code_has_them
from pacverify.subject.spelling import SCALES, Spelling, does_arithmetic, spelled

TRIES = 40
_FEW_EXAMPLES = 16  # with so few, each is a probe
_MOST_VALUES = 6000  # of an example that is a single cell, for the same
_PROBED = 256  # hypotheses, whose probes each interface then finds ready
_STOCK, _WIDE_STOCK = 6, 2  # examples of each label, for one target
_WIDE = 64  # cells
_MOST_AIMED_AT = 1 << 20  # elements, for the few runs that a failed proof asks for


class World(Executable):
    def __init__(
        self,
        setting: Setting,
        sizes: Mapping[str, int],
        spelling: Spelling = Spelling.PLAIN,
        reach: int = Scale().reach,
        distances: Sequence[int] = (),
        meter: Meter | None = None,
    ) -> None:
        """Probes are also so many cells from each anchor as `distances` says."""
        machine = setting.machine
        universe, problem = spelled(machine, sizes, spelling), machine.problem
        if setting.aim:
            universe.most_elements = _MOST_AIMED_AT
        super().__init__(machine, universe, meter, as_code_has_them(machine, universe))
        self.setting, self.spelling, self.reach = setting, spelling, reach
        self._scale = SCALES.get(spelling, Scale())._replace(reach=reach)
        self.examples = space_of(universe, problem.example, self._scale)
        self.concepts = space_of(universe, problem.concept, self._scale)
        self.distances = [each for each in distances if each <= self.examples.cells]
        self.landmarks = [self.examples.random(Random(0), density) for density in (1, 0)]
        self.landmarks += map(as_floats, self._like_parameters(problem.example))
        said = subterms(problem.label, machine.algorithm.predict)
        self.is_bits = leaves(problem.example) == {BOOL}
        self.weighs_cells = any(term.op is Op.SUM for term in said)
        has_numbers = not leaves(problem.example).isdisjoint((INT, REAL))
        self.computes_its_edge = has_numbers and does_arithmetic(machine)
        self.of_target = self.of_answer = Outline(self, problem.concept, self.label)
        if not machine.answers_with_concepts:
            self.of_answer = Outline(self, machine.algorithm.hypothesis, self.predict)
        generators = generators_in(setting.generators)
        self._targets = Supply(self, problem.concept, generators.get("targets"))
        self.supply = Supply(self, problem.example, generators.get("examples"))
        self.is_narrow = problem.restricts_examples or self.supply.has_generator
        self.witnesses = [each for each in setting.witnesses if each.sizes == universe.sizes]
        # The teacher and then each interface take the same steps.
        self.update = functools.lru_cache(maxsize=1024)(self.update)
        self.first_answers = functools.lru_cache(maxsize=256)(self.answers)
        self.require_least_score = functools.lru_cache(maxsize=256)(
            lambda memory: self.require_enough_candidates(memory, ())
        )
        self.decided = functools.lru_cache(maxsize=256)(self._decided)
        self.probes_for = functools.lru_cache(maxsize=_PROBED)(functools.partial(Probes, self))
        self.stock = functools.lru_cache(maxsize=64)(self._stock)
        self.far_from = functools.lru_cache(maxsize=64)(self._far_from)

    def resized(self, sizes: Mapping[str, int]) -> World:
        return World(self.setting, sizes, self.spelling, self.reach, self.distances)

    @functools.cached_property
    def every_example(self) -> Sequence[Concrete]:
        """All of them, if there are few."""
        type_, cells = self.machine.problem.example, self.examples.cells
        if cells > _FEW_EXAMPLES or not is_discrete(type_):
            return ()
        is_few = self.universe.count(type_) <= (_MOST_VALUES if cells == 1 else _FEW_EXAMPLES)
        return self.universe.values(type_) if is_few else ()

    @functools.cached_property
    def is_cramped(self) -> bool:
        """A size that code cannot see is below one that it can, so its class may be larger."""
        sizes, hidden = self.universe.sizes, self.setting.hidden
        return self.machine.algorithm.read is None and any(
            sizes[a] < sizes[b] for a in hidden for b in sizes.keys() - hidden
        )

    def _far_from(self, anchor: Concrete, cells: int) -> Concrete:
        """The example that differs from the anchor in its first so many cells."""
        return self.examples.spliced(self.examples.opposite(anchor), anchor, cells)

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
        others = [space.random(rng, None) for _ in range(10 * TRIES)]
        for h in self.choices(memory, asked)[: 10 * TRIES]:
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

    def _stock(self, target: Concrete) -> list[Example]:
        """Some examples of each label that may be shown, where most may not be."""
        if not self.is_narrow:
            return []
        rng, found = Random(0), dict[Concrete, bool]()
        given = [x for each in self.witnesses if each.target == target for x, _ in each.examples]
        most = _STOCK if self.examples.cells <= _WIDE else _WIDE_STOCK
        offered = [*given, *self.of_target.anchors(target), self.examples.random(rng, None)]
        for _ in range(TRIES):
            for x in map(as_floats, offered):
                if x not in found and self.may_be_shown(target, x):
                    y = self.label(target, x)
                    found |= {x: y} if sum(y == each for each in found.values()) < most else {}
            if len(found) == 2 * most:
                break
            offered = [*self.supply.candidates(rng, list(found), target)]
            offered.append(self.examples.random(rng, None))
        return list(found.items())

    def target(self, rng: Random, density: float | None) -> Concrete | None:
        """A concept of about that density or, for None, one learned from a few positives.

        Between the extremes, one with examples of one label only would waste the run.
        """
        allowed = filter(self.may_be_target, self._concepts(rng, density))
        first = next(allowed, None)
        if first is None or (density in (0, 1) and not self.is_narrow):
            return first
        some = itertools.chain([first], itertools.islice(allowed, 3))
        known = (each.target for each in self.witnesses)
        return next(filter(self._teaches, itertools.chain(some, known)), first)

    def targets_at_the_end(self) -> Iterator[Concrete]:
        """Those that are blank but for the last cell, which code with a cap on columns loses."""
        for nudge in (Fraction(1), Fraction(1, 2)) if self.concepts.cells else ():
            blank = Scale(nudge=nudge, among=(0,))
            space = space_of(self.universe, self.machine.problem.concept, blank)
            near = space.changed(space.random(Random(0), 0), space.cells - 1)
            yield from filter(self._teaches, filter(self.may_be_target, near))

    def _teaches(self, target: Concrete) -> bool:
        if self.is_narrow:
            return len({y for _, y in self.stock(target)}) == 2
        return any(self.label(target, x) for x in self.of_target.anchors(target))

    def _concepts(self, rng: Random, density: float | None) -> Iterator[Concrete]:
        """Random values rarely meet a spec's assumptions, so other sources take turns with them."""
        known = [each.target for each in self.witnesses]
        is_assumed = self.machine.problem.targets.args[1] is not TRUE
        if self._targets.has_generator:
            yield next(self._targets.candidates(rng, known))
        if density is not None:
            yield self.concepts.random(rng, density)
        for _ in range(TRIES):
            positives = (self.examples.random(rng, 0.5) for _ in range(rng.randint(2, 3)))
            yield from self.learned_from(positives, rng)
            for landmark in self._like_parameters(self.machine.problem.concept):
                yield self.concepts.mix(
                    landmark, self.concepts.random(rng, rng.choice((0, 1))), rng, 0.5
                )
            yield self.concepts.random(rng, None)
            if self.concepts.cells:
                corner = self.concepts.random(rng, rng.choice((0, 1)))
                yield from self.concepts.changed(corner, rng.randrange(self.concepts.cells))
            if is_assumed or self.is_narrow:
                yield from self._targets.candidates(rng, known)
        yield from known

    def learned_from(self, positives: Iterable[Concrete], rng: Random) -> Iterator[Concrete]:
        """A concept that is likely to accept them all, if the spec's answer is like one."""
        concept, hypothesis = self.machine.problem.concept, self.machine.algorithm.hypothesis
        with contextlib.suppress(UndefinedError):  # no target need give these labels
            memory = self.start
            for x in positives:
                memory = self.update(memory, x, True)
            h = rng.choice(self.first_answers(memory))
            yield from itertools.islice(lookalikes(self.universe, concept, hypothesis, h), 1)
