"""Run a learner's spec on concrete values, and tell what it did in the learner's own words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TypeAlias

from pacspec.core.terms import abstract, variable
from pacspec.core.types import BOOL, MapType, Shape, Sort, is_discrete
from pacspec.evaluate.describe import listed, to_text
from pacspec.evaluate.evaluator import Evaluator
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.universe import Concrete, Universe, members
from pacspec.learning.machine import Machine

Example: TypeAlias = tuple[Concrete, bool]


class Executable:
    """A machine in one universe."""

    def __init__(self, machine: Machine, universe: Universe, meter: Meter | None = None) -> None:
        evaluator = Evaluator(universe, meter=meter)
        self.meter = evaluator.meter
        self.machine = machine
        self.universe = universe
        self.start = evaluator.value(machine.start)
        self.label = evaluator.function(machine.label, 2)
        self.update = evaluator.function(machine.update, 3)
        self.undecided = evaluator.function(machine.undecided, 2)
        h, x, y = (variable("", each) for each in (machine.concept, machine.example, BOOL))
        contradicts = abstract([h, x, y], machine.may_contradict(h, x, y))
        self.may_contradict = evaluator.function(contradicts, 3)
        self.may_be_target = evaluator.function(machine.targets, 1)
        self.may_be_shown = evaluator.function(machine.examples, 2)
        self._hypothesis = machine.hypothesis and evaluator.function(machine.hypothesis, 1)
        self._score = machine.score and evaluator.function(machine.score, 2)

    def answers(self, memory: Concrete) -> Sequence[Concrete]:
        """Every hypothesis that the learner may give."""
        if self._hypothesis:
            return [self._hypothesis(memory)]
        assert self._score
        concepts = self.universe.values(self.machine.concept)
        self.meter.charge(len(concepts))
        scores = [self._score(memory, concept) for concept in concepts]
        least = min(scores, default=0)
        return [concept for concept, score in zip(concepts, scores, strict=True) if score == least]

    def may_predict(self, h: Concrete, x: Concrete, y: bool) -> bool:
        return bool(self.may_contradict(h, x, not y))

    def example_text(self, x: Concrete, y: bool) -> str:
        sign = "positive" if y else "negative"
        return f"{sign} example {to_text(self.universe, self.machine.example, x)}"

    def memory_text(self, memory: Concrete) -> str:
        name = self.machine.run.memory.payload
        return f"{name} = {to_text(self.universe, self.machine.start.type, memory)}"

    def setting_text(self, target: Concrete) -> str:
        sizes = f"{self.universe}; " if self.universe.sizes else ""
        return f"{sizes}target G = {to_text(self.universe, self.machine.concept, target)}"

    def step_text(
        self, target: Concrete, before: Concrete, x: Concrete, y: bool, by: str = ""
    ) -> str:
        """For instance "negative example {} deleted true edge 0-1"."""
        after = self.update(before, x, y)
        example = self.example_text(x, y)
        if y != self.label(target, x):
            example = f"mislabelled {example}"
        if by:
            example = f"{example}: {by}"
        if after == before:
            return f"{example} changed nothing"
        concept = self.machine.concept
        if not (
            self.machine.remembers_only_its_hypothesis
            and isinstance(concept, MapType)
            and concept.value is BOOL
            and isinstance(concept.key, Sort)
            and is_discrete(concept)
        ):
            return f"{example} made {self.memory_text(after)}"
        changes = [
            f"{verb} {truth} {self._elements(concept.key, changed & among)}"
            for verb, changed in (("deleted", before & ~after), ("added", after & ~before))
            for truth, among in (("true", target), ("false", ~target))
            if changed & among
        ]
        return f"{example} {' and '.join(changes)}"

    def _elements(self, sort: Sort, mask: int) -> str:
        noun = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", sort.name).lower()
        names = [to_text(self.universe, sort, element) for element in members(mask)]
        plural = sort.counted if sort.shape is Shape.PLAIN else f"{noun}s"
        return f"{plural if names[1:] else noun} {listed(names)}"
