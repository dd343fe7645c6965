"""Run a learner's spec on concrete values, and tell what it did in the learner's own words."""

from __future__ import annotations

import bisect
import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TypeAlias

from pacspec.core.terms import Term, abstract, variable
from pacspec.core.types import BOOL, MapType, Shape, Sort, Type, is_discrete
from pacspec.evaluate.describe import listed, to_json, to_text
from pacspec.evaluate.evaluator import Environment, Evaluator, UndefinedError
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.parameters import values_in
from pacspec.evaluate.spaces import space_of
from pacspec.evaluate.universe import Concrete, Universe, members
from pacspec.lang.show import letter
from pacspec.learning.algorithm import Minimise, Read
from pacspec.learning.batches import counts_repeats
from pacspec.learning.machine import Machine

Example: TypeAlias = tuple[Concrete, bool]


class Executable:
    """A machine in one universe."""

    def __init__(
        self,
        machine: Machine,
        universe: Universe,
        meter: Meter | None = None,
        parameters: Environment | None = None,
    ) -> None:
        problem, algorithm = machine.problem, machine.algorithm
        self.parameters = values_in(machine, universe) if parameters is None else parameters
        evaluator = Evaluator(universe, meter=meter, parameters=self.parameters)
        self.meter = evaluator.meter
        self.machine = machine
        self.universe = universe
        self.label = evaluator.function(problem.label, 2)
        self.may_be_target = evaluator.function(problem.targets, 1)
        self.may_be_shown = evaluator.function(problem.examples, 2)
        self.rate = Fraction(evaluator.value(problem.rate) if problem.rate else 0)
        self.start: Concrete = (), (), 0
        self.update: Callable[[Concrete, Concrete, bool], Concrete] = self._with_example
        if algorithm.fold:
            self.start = evaluator.value(algorithm.fold.start)
            self.update = evaluator.function(algorithm.fold.update, 3)
        self.keeps_repeats = not algorithm.fold and counts_repeats(algorithm.answers.term)
        self.predict = evaluator.function(algorithm.predict, 2)
        self.undecided = evaluator.function(algorithm.undecided, 2)
        h, x, y = (variable("", each) for each in (algorithm.hypothesis, problem.example, BOOL))
        contradicts = abstract([h, x, y], algorithm.may_contradict(h, x, y))
        self.may_contradict = evaluator.function(contradicts, 3)
        self._answers = algorithm.answers
        self.rule = evaluator.function(algorithm.answers.term, 1 if algorithm.read else 2)
        self._arity = (
            _arity(algorithm.candidates[0], algorithm.hypothesis) if algorithm.candidates else 0
        )
        self._makers = [evaluator.function(each, self._arity) for each in algorithm.candidates]

    def _with_example(self, batch: Concrete, x: Concrete, y: bool) -> Concrete:
        """A batch has no order, so it is kept sorted, and equal samples are one memory."""
        xs, ys, count = batch
        at = bisect.bisect_left(range(count), (x, y), key=lambda i: (xs[i], ys[i]))
        if not self.keeps_repeats and (xs[at : at + 1], ys[at : at + 1]) == ((x,), (y,)):
            return batch
        self.meter.charge(1 + count // 64)
        return (*xs[:at], x, *xs[at:]), (*ys[:at], y, *ys[at:]), count + 1

    def batch(self, counts: Mapping[Example, int]) -> Concrete:
        """A batch learner's memory after each example has come so many times."""
        most = math.inf if self.keeps_repeats else 1
        self.meter.charge(count := int(sum(min(n, most) for n in counts.values())))
        seen = [each for each in sorted(counts) for _ in range(int(min(counts[each], most)))]
        return tuple(x for x, _ in seen), tuple(y for _, y in seen), count

    def choices(self, memory: Concrete, near: Iterable[Concrete] = ()) -> Sequence[Concrete]:
        """The class; or its candidates, from the sample and the examples that will be asked."""
        if not self._makers:
            return self.universe.values(self.machine.algorithm.hypothesis)
        points = dict.fromkeys([*memory[0], *near])
        if not points:
            points[space_of(self.universe, self.machine.problem.example).random(Random(0), 0)] = (
                None
            )
        self.meter.charge(len(points) ** self._arity * len(self._makers))
        tuples = itertools.product(points, repeat=self._arity)
        return list(dict.fromkeys(make(*xs) for xs in tuples for make in self._makers))

    def answers(self, memory: Concrete, near: Iterable[Concrete] = ()) -> Sequence[Concrete]:
        """Every hypothesis that the learner may give, of its `choices`."""
        if isinstance(self._answers, Read):
            return [self.rule(memory)]
        choices = self.choices(memory, near)
        self.meter.charge(len(choices))
        scores = [self.rule(memory, h) for h in choices]
        best = min(scores, default=0) if isinstance(self._answers, Minimise) else True
        if choices and best not in scores:
            which = "none of its candidates" if self._makers else "no hypothesis"
            raise UndefinedError(f"{which} meets the contract on {self.memory_text(memory)}")
        return [h for h, score in zip(choices, scores, strict=True) if score == best]

    def may_predict(self, h: Concrete, x: Concrete, y: bool) -> bool:
        return bool(self.may_contradict(h, x, not y))

    def example_text(self, x: Concrete, y: bool) -> str:
        sign = "positive" if y else "negative"
        return f"{sign} example {to_text(self.universe, self.machine.problem.example, x)}"

    def answer_text(self, h: Concrete) -> str:
        return to_text(self.universe, self.machine.algorithm.hypothesis, h)

    def parameters_json(self) -> dict[str, object]:
        """The field of a counterexample or an instance, if there are any."""
        values = {
            v.payload: to_json(self.universe, v.type, self.parameters[v]) for v in self.parameters
        }
        return {"parameters": {str(name): each for name, each in values.items()}} if values else {}

    def memory_text(self, memory: Concrete) -> str:
        if self.machine.algorithm.fold is None:
            examples = [self.example_text(x, y) for x, y in zip(*memory[:2], strict=True)]
            return f"the sample ({listed(examples) or 'no examples'})"
        name = self.machine.run.memory.payload
        return f"{name} = {to_text(self.universe, self.machine.algorithm.memory, memory)}"

    def setting_text(self, target: Concrete) -> str:
        sizes = f"{self.universe}; " if self.universe.sizes else ""
        for each, value in self.parameters.items():
            sizes += f"{letter(each.payload)} = {to_text(self.universe, each.type, value)}; "
        return f"{sizes}target G = {to_text(self.universe, self.machine.problem.concept, target)}"

    def step_text(
        self, target: Concrete, before: Concrete, x: Concrete, y: bool, by: str = ""
    ) -> str:
        """For instance "negative example {} deleted true edge 0-1"."""
        after = self.update(before, x, y)
        example = self.example_text(x, y)
        if y != self.label(target, x):
            example = f"mislabelled {example}"
        if self.machine.algorithm.fold is None:
            return example
        if by:
            example = f"{example}: {by}"
        if after == before:
            return f"{example} changed nothing"
        concept = self.machine.problem.concept
        if not (
            self.machine.algorithm.remembers_only_its_hypothesis
            and self.machine.algorithm.hypothesis == concept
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


def _arity(function: Term, result: Type) -> int:
    return 0 if function.type == result else 1 + _arity(function.args[1], result)
