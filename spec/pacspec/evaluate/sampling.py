"""Exact probabilities and expectations under finite distributions."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from pacspec.evaluate.universe import MAX_VALUES, Concrete, NotComputableError
from pacspec.lang.terms import Term

if TYPE_CHECKING:
    from pacspec.evaluate.evaluator import Code, Evaluator


@dataclass(frozen=True)
class Draws:
    """The law of `count` independent draws. It lists its samples only when it is asked to."""

    law: Concrete
    count: int

    def __iter__(self) -> Iterator[tuple[Concrete, Fraction]]:
        support = [(outcome, mass) for outcome, mass in self.law if mass]
        if self.count * math.log(len(support)) > math.log(MAX_VALUES):
            raise NotComputableError(f"there are more than {MAX_VALUES} samples")
        for sample in itertools.product(support, repeat=self.count):
            masses = (mass for _, mass in sample)
            yield tuple(outcome for outcome, _ in sample), math.prod(masses, start=Fraction(1))


def expectation(evaluator: Evaluator, distribution: Term, function: Term) -> Code:
    """The mean of a number, or the probability of a formula."""
    outcome, body = function.args
    law, value = evaluator.compile(distribution), evaluator.compile(body)
    return lambda env: sum(mass * value({**env, outcome: each}) for each, mass in law(env) if mass)
