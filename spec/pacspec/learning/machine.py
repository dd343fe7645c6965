"""A learner as data: the traced state machine that every checker reads."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import (
    FALSE,
    TRUE,
    Term,
    abstract,
    apply,
    close,
    conjoin,
    is_natural,
    make,
    sorts_of,
    variable,
)
from pacspec.core.types import BOOL, INT, MapType, Sort, Type, is_finite, may_be_empty
from pacspec.lang.in_full import Line
from pacspec.lang.show import show


@dataclass(frozen=True, eq=False)
class Machine:
    """Each function is a closed, curried term. The state is called memory."""

    name: str
    concept: Type
    example: Type
    label: Term  # concept, example ↦ Bool
    start: Term
    update: Term  # memory, example, label ↦ memory
    hypothesis: Term | None  # memory ↦ concept; None when the hypothesis is a free choice
    score: Term | None  # memory, concept ↦ number, which that choice minimises
    undecided: Term  # hypothesis, example ↦ whether either prediction is right to make
    targets: Term  # concept ↦ whether it may be the target
    examples: Term  # target, example ↦ whether it may be shown
    noisy: bool  # labels are arbitrary, and owe nothing to the target

    @property
    def terms(self) -> list[Term]:
        functions = (
            self.label,
            self.update,
            self.hypothesis,
            self.score,
            self.undecided,
            self.targets,
            self.examples,
        )
        return [self.start, *filter(None, functions)]

    @cached_property
    def sorts(self) -> list[Sort]:
        return sorts_of(*self.terms)

    @cached_property
    def run(self) -> Run:
        return Run(self)

    @property
    def remembers_only_its_hypothesis(self) -> bool:
        return self.hypothesis is not None and self.hypothesis.args[0] is self.hypothesis.args[1]

    @property
    def restricts_examples(self) -> bool:
        return self.examples.args[1].args[1] is not TRUE

    @property
    def may_be_undecided(self) -> bool:
        return self.undecided.args[1].args[1] is not FALSE

    def may_contradict(self, h: Term, x: Term, y: Term) -> Term:
        """The formula that says that, with the answer h, it may predict the label that is not y.

        Mistakes, guarantees, exact probabilities and tests of code all take that from here.
        """
        wrong = make(Op.NOT, make(Op.EQ, apply(self.label, h, x), y))
        return make(Op.OR, apply(self.undecided, h, x), wrong) if self.may_be_undecided else wrong

    def may_err(self, memory: Term, x: Term, y: Term) -> Term:
        """The formula that says that the learner, with its ties broken badly, gets x wrong."""
        if self.hypothesis is not None:
            return self.may_contradict(apply(self.hypothesis, memory), x, y)
        return self.some_choice(memory, lambda h: self.may_contradict(h, x, y))

    def some_choice(self, memory: Term, holds: Callable[[Term], Term]) -> Term:
        if not is_finite(self.concept):
            raise SpecError(
                f"{self.concept} may be infinite, so {self.name} may have no minimiser to "
                "answer with, and a guarantee about its answers would be empty."
            )
        h = variable("h", self.concept)
        return make(Op.EXISTS, abstract([h], conjoin([self.may_choose(memory, h), holds(h)])))

    def may_choose(self, memory: Term, h: Term) -> Term:
        """The formula that says that the learner may answer h."""
        if self.hypothesis is not None:
            return make(Op.EQ, h, apply(self.hypothesis, memory))
        assert self.score is not None
        rival = variable("rival", self.concept)
        scores = apply(self.score, memory, h), apply(self.score, memory, rival)
        return close([rival], make(Op.LE, *scores))

    def step(self, examples: Term, labels: Term) -> Term:
        """memory, i ↦ the memory after example i."""
        memory, i = variable("memory", self.start.type), variable("i", INT)
        return abstract(
            [memory, i], apply(self.update, memory, apply(examples, i), apply(labels, i))
        )

    def labels(self, target: Term, examples: Term) -> Term:
        i = variable("i", INT)
        return abstract([i], apply(self.label, target, apply(examples, i)))

    def _assumed(self) -> list[Line]:
        g, x = variable("G", self.concept), variable("x", self.example)
        assumed = conjoin([apply(self.targets, g), apply(self.examples, g, x)])
        return [("assuming", assumed)] * (assumed is not TRUE)

    def _ties(self) -> list[Line]:
        if not self.may_be_undecided:
            return []
        h, x = variable("h", self.concept), variable("x", self.example)
        return [("predict either label if", apply(self.undecided, h, x))]

    def fine_print(self) -> list[Line]:
        """Its assumptions and its ties, on which every verdict about it rests."""
        return [*self._assumed(), *self._ties()]

    def setting(self) -> list[Line]:
        """What is assumed of the examples and their labels."""
        g, x = variable("G", self.concept), variable("x", self.example)
        lines: list[Line] = [("label(G, x) =", apply(self.label, g, x))]
        return lines + [("y may differ from label(G, x)", None)] * self.noisy + self._assumed()

    def pseudocode(self) -> list[Line]:
        x, y = variable("x", self.example), variable("y", BOOL)
        h, memory = variable("h", self.concept), self.run.memory
        lines = self.setting()
        lines.append((f"start: {memory.payload} ←", self.start))
        lines.append((f"on (x, y): {memory.payload} ←", apply(self.update, memory, x, y)))
        if self.score is not None:
            lines.append(("answer: any h that minimises", apply(self.score, memory, h)))
        elif self.hypothesis is not None and not self.remembers_only_its_hypothesis:
            lines.append(("answer:", apply(self.hypothesis, memory)))
        return lines + self._ties()

    def __str__(self) -> str:
        return "\n  ".join([f"learner {self.name}", *map(line_text, self.pseudocode())])


def line_text(line: Line) -> str:
    return f"{line[0]} {show(line[1])}" if line[1] else line[0]


class Run:
    """The variables of an arbitrary run of a machine: its target, and m labelled examples."""

    def __init__(self, machine: Machine) -> None:
        self.target = variable("G", machine.concept)
        self.examples = variable("x", MapType(INT, machine.example))
        self.length = variable("m", INT)
        if machine.noisy:
            self.labels = variable("y", MapType(INT, BOOL))
            self.parameters: tuple[Term, ...] = self.target, self.examples, self.labels, self.length
        else:
            self.labels = machine.labels(self.target, self.examples)
            self.parameters = self.target, self.examples, self.length
        name = "h" if machine.remembers_only_its_hypothesis else "memory"
        self.memory = variable(name, machine.start.type)
        self._machine = machine

    def premises(self, steps: Term) -> tuple[Term, ...]:
        """What the learner assumes of the target and of the first `steps` examples."""
        i = variable("i", INT)
        shown = apply(self._machine.examples, self.target, apply(self.examples, i))
        if may_be_empty(self._machine.example):  # a run may be empty where no example exists
            exists = make(Op.EXISTS, abstract([variable("x", self._machine.example)], TRUE))
            shown = conjoin([exists, shown])
        formulas = (
            is_natural(self.length),
            apply(self._machine.targets, self.target),
            TRUE if shown is TRUE else make(Op.EVERY, steps, abstract([i], shown)),
        )
        return tuple(formula for formula in formulas if formula is not TRUE)
