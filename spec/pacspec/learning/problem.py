"""What is to be learned: the targets, the examples and their labels. No learner is named here."""

from __future__ import annotations

import numbers
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import TRUE, Term, abstract, apply, conjoin, variable
from pacspec.core.types import INT, REAL, Type
from pacspec.lang.in_full import Line
from pacspec.lang.parameters import (
    assumptions_of,
    is_parameter,
    parameters_in,
    require_closed,
    require_distinct_names,
)
from pacspec.lang.show import letter, show
from pacspec.lang.value import Value, term_of, wrap


@dataclass(frozen=True, eq=False)
class Problem:
    """Each function is a curried term, closed but for the parameters."""

    concept: Type
    example: Type
    label: Term  # concept, example ↦ Bool
    targets: Term  # concept ↦ whether it may be the target
    examples: Term  # target, example ↦ whether it may be shown
    parameters: tuple[Term, ...] = ()
    noisy: bool = False  # a label that is shown may differ from the target's
    rate: Term | None = None  # how often it does, whatever the example, if that is known

    @property
    def terms(self) -> list[Term]:
        rate = [self.rate] if self.rate else []
        return [self.label, self.targets, self.examples, *self.parameters, *self.givens, *rate]

    @cached_property
    def givens(self) -> tuple[Term, ...]:
        """What is assumed of the parameters."""
        givens = assumptions_of(self.parameters)
        if self.rate is None or not self.rate.free:
            return givens
        rate = wrap(self.rate)
        return *givens, term_of((rate > 0) & (rate <= Fraction(1, 2)))

    @property
    def is_agnostic(self) -> bool:
        """Labels owe nothing to the target, so an answer is judged against the best concept."""
        return self.noisy and self.rate is None

    @property
    def restricts_examples(self) -> bool:
        return self.examples.args[1].args[1] is not TRUE

    def labels(self, target: Term, examples: Term) -> Term:
        i = variable("i", INT)
        return abstract([i], apply(self.label, target, apply(examples, i)))

    def with_noise(self, noisy: object) -> Problem:
        """`noisy` is True, False or a rate."""
        if not isinstance(noisy, Value) and noisy in (True, False, None):
            return replace(self, noisy=bool(noisy), rate=None)
        if not isinstance(noisy, Value | numbers.Real):
            raise SpecError(
                f"noisy is {noisy!r}.", "Write True, False, or a rate such as Fraction(1, 10)."
            )
        rate = term_of(noisy, REAL, "the noise rate")
        is_constant = rate.op is Op.CONSTANT
        if (is_constant and not 0 < rate.payload <= Fraction(1, 2)) or not (
            is_constant or rate.free
        ):
            raise SpecError(
                f"a noise rate is a number above 0 and at most 1/2, and not {show(rate)}.",
                "Write Fraction(1, 10) for one label in ten, or give a parameter.",
            )
        require_closed("the noise rate", rate, self.parameters)
        return replace(self, noisy=True, rate=rate)

    def assumed(self) -> list[Line]:
        g, x = variable("G", self.concept), variable("x", self.example)
        lines: list[Line] = [
            (f"for any {letter(p.payload)}: {p.type}", None) for p in self.parameters
        ]
        assumed = conjoin([*self.givens, apply(self.targets, g), apply(self.examples, g, x)])
        lines += [("assuming", assumed)] * (assumed is not TRUE)
        return lines + [("each label is flipped with probability", self.rate)] * bool(self.rate)

    def lines(self) -> list[Line]:
        g, x = variable("G", self.concept), variable("x", self.example)
        lines: list[Line] = [("label(G, x) =", apply(self.label, g, x))]
        return lines + [("y may differ from label(G, x)", None)] * self.noisy + self.assumed()


def listed_parameters(given: object) -> tuple[Term, ...]:
    """In the order in which they were declared."""
    listed = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(each, Value) and is_parameter(term_of(each)) for each in listed):
        raise SpecError(
            "`parameters` lists what `parameter` has declared.",
            'Write margin = parameter("margin", Real), and then parameters=[margin].',
        )
    parameters = parameters_in(*map(term_of, listed))
    require_distinct_names(parameters)
    return parameters
