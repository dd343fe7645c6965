"""A learner as data: the problem and the algorithm that every checker reads."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import (
    TRUE,
    Term,
    abstract,
    apply,
    conjoin,
    is_natural,
    make,
    sorts_of,
    variable,
)
from pacspec.core.types import BOOL, INT, MapType, Sort, may_be_empty
from pacspec.lang.in_full import Line
from pacspec.lang.parameters import Parameter
from pacspec.lang.show import letter, show
from pacspec.learning.algorithm import Algorithm, Minimise
from pacspec.learning.batches import batch_of
from pacspec.learning.problem import Problem


@dataclass(frozen=True, eq=False)
class Machine:
    name: str
    problem: Problem
    algorithm: Algorithm
    # To be run, it needs a value for each parameter. Each is plain data, to be read at any size.
    values: Mapping[str, object] = field(default_factory=dict)
    unfixed: Machine | None = None  # the same machine with no values, which claims are about

    @property
    def general(self) -> Machine:
        return self.unfixed or self

    def fixed(self, given: Mapping[str, object] | None) -> Machine:
        """At these values, and at the defaults of the other parameters."""
        declared: dict[str, Parameter] = {
            str(p.payload): p.payload for p in self.problem.parameters
        }
        if not isinstance(given := given or {}, Mapping):
            raise SpecError("`parameters` maps names to values.", 'Write {"margin": 1}, say.')
        for name in given.keys() - declared.keys():
            has = f"It has {', '.join(declared)}." if declared else "It has none."
            raise SpecError(f"{self.name} has no parameter `{name}`.", has)
        for name, each in declared.items():
            if name not in given and each.default is None:
                raise SpecError(
                    f"{self.name} cannot be run until its parameter `{name}` has a value.",
                    f'Give --set {name}=VALUE, or parameters={{"{name}": ...}} in Python, '
                    "or declare a default=.",
                    each.location,
                )
        values = {name: given.get(name, each.default) for name, each in declared.items()}
        return replace(self, values=values, unfixed=self.general) if values else self

    @property
    def terms(self) -> list[Term]:
        """The first of them decide the order in which sizes are listed and searched."""
        start = [self.algorithm.fold.start] if self.algorithm.fold else []
        return [*start, self.problem.label, *self.algorithm.terms, *self.problem.terms]

    @cached_property
    def sorts(self) -> list[Sort]:
        return sorts_of(*self.terms)

    @cached_property
    def run(self) -> Run:
        return self.unfixed.run if self.unfixed else Run(self)

    @property
    def answers_with_concepts(self) -> bool:
        """Whether a hypothesis is a concept, and predicts as one labels."""
        return self.algorithm.predict is self.problem.label

    def _ties(self) -> list[Line]:
        if not self.algorithm.may_be_undecided:
            return []
        h, x = variable("h", self.algorithm.hypothesis), variable("x", self.problem.example)
        return [("predict either label if", apply(self.algorithm.undecided, h, x))]

    def fine_print(self) -> list[Line]:
        """Its assumptions and its ties, on which every verdict about it rests."""
        assumed = self.problem.assumed()
        if self.values:
            at = (f"{letter(name)} = {data_text(value)}" for name, value in self.values.items())
            assumed[: len(self.problem.parameters)] = [(f"at {', '.join(at)}", None)]
        return [*assumed, *self._ties()]

    def pseudocode(self) -> list[Line]:
        algorithm, lines = self.algorithm, self.problem.lines()
        x, y = variable("x", self.problem.example), variable("y", BOOL)
        h, memory, fold = variable("h", algorithm.hypothesis), self.run.memory, algorithm.fold
        if fold:
            lines.append((f"start: {memory.payload} ←", fold.start))
            lines.append((f"on (x, y): {memory.payload} ←", apply(fold.update, memory, x, y)))
        rule = apply(algorithm.answers.term, memory)
        if algorithm.read is None:
            way = "that minimises" if isinstance(algorithm.answers, Minimise) else "such that"
            lines.append((f"answer: any h {way}", apply(rule, h)))
        elif not algorithm.remembers_only_its_hypothesis:
            lines.append(("answer:", rule))
        if not self.answers_with_concepts:
            lines.append(("predict(h, x) =", apply(algorithm.predict, h, x)))
        return lines + self._ties()

    def __str__(self) -> str:
        return "\n  ".join([f"learner {self.name}", *map(line_text, self.pseudocode())])


def line_text(line: Line) -> str:
    return f"{line[0]} {show(line[1])}" if line[1] else line[0]


def data_text(data: object) -> str:
    if isinstance(data, Mapping):
        return "{" + ", ".join(f"{name}: {data_text(each)}" for name, each in data.items()) + "}"
    if isinstance(data, list | tuple):
        return "[" + ", ".join(map(data_text, data)) + "]"
    if isinstance(data, set | frozenset):
        return "[" + ", ".join(sorted(map(data_text, data))) + "]"
    return "nothing" if data is None else str(data).lower()


class Run:
    """The variables of an arbitrary run of a machine: its target, and m labelled examples."""

    def __init__(self, machine: Machine) -> None:
        problem, algorithm = machine.problem, machine.algorithm
        self.target = variable("G", problem.concept)
        self.examples = variable("x", MapType(INT, problem.example))
        self.length = variable("m", INT)
        self._history: tuple[Term, ...] = self.target, self.examples
        if problem.noisy:
            self.labels = variable("y", MapType(INT, BOOL))
            self._history += (self.labels,)
        else:
            self.labels = problem.labels(self.target, self.examples)
        self._problem = problem
        self.parameters = self.arguments(self.length)
        if algorithm.fold:
            name = "h" if algorithm.remembers_only_its_hypothesis else "memory"
            self.memory = variable(name, algorithm.memory)
        else:
            self.memory = batch_of(self.examples, self.labels, self.length)

    def arguments(self, count: Term) -> tuple[Term, ...]:
        """Those at which a claim about runs speaks of this one, after `count` examples."""
        return *self._history, count, *self._problem.parameters

    def premises(self, steps: Term) -> tuple[Term, ...]:
        """What the learner assumes of its parameters, the target and the first `steps` examples."""
        problem, i = self._problem, variable("i", INT)
        shown = apply(problem.examples, self.target, apply(self.examples, i))
        if may_be_empty(problem.example):  # a run may be empty where no example exists
            exists = make(Op.EXISTS, abstract([variable("x", problem.example)], TRUE))
            shown = conjoin([exists, shown])
        formulas = (
            *problem.givens,
            is_natural(self.length),
            apply(problem.targets, self.target),
            TRUE if shown is TRUE else make(Op.EVERY, steps, abstract([i], shown)),
        )
        return tuple(formula for formula in formulas if formula is not TRUE)
