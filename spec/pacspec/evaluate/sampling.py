"""Exact probabilities and expectations under finite distributions.

There are far too many samples to list. But where a formula reads its sample only through folds,
one draw at a time, those folds form a Markov chain, and only their states need listing.
"""

from __future__ import annotations

import collections
import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, abstract, apply, as_fold, make, variable
from pacspec.core.types import DistributionType, is_comparable, is_discrete
from pacspec.evaluate.universe import MAX_VALUES, Concrete

if TYPE_CHECKING:
    from pacspec.evaluate.evaluator import Code, Environment, Evaluator

MAX_TRANSITIONS = 5_000_000


@dataclass(frozen=True)
class Draws:
    """The law of `count` independent draws. It lists its samples only when it is asked to."""

    law: Concrete
    count: int

    def __iter__(self) -> Iterator[tuple[Concrete, Fraction]]:
        support = [(outcome, mass) for outcome, mass in self.law if mass]
        if self.count > MAX_VALUES or self.count * math.log(len(support)) > math.log(MAX_VALUES):
            raise NotComputableError(f"there are more than {MAX_VALUES} samples to list")
        for sample in itertools.product(support, repeat=self.count):
            masses = (mass for _, mass in sample)
            yield tuple(outcome for outcome, _ in sample), math.prod(masses, start=Fraction(1))


def expectation(evaluator: Evaluator, distribution: Term, function: Term) -> Code:
    """The mean of a number, or the probability of a formula."""
    if distribution.op is Op.DRAWS:
        try:
            return _Chain(evaluator, distribution, function).expectation
        except _NoChainError:
            pass
    outcome, body = function.args
    law, value = evaluator.compile(distribution), evaluator.compile(body)
    return lambda env: sum(mass * value({**env, outcome: each}) for each, mass in law(env) if mass)


class _NoChainError(Exception):
    """The formula reads its sample in some other way."""


class _Chain:
    def __init__(self, evaluator: Evaluator, draws: Term, function: Term) -> None:
        law, self._count = draws.args
        assert isinstance(law.type, DistributionType)
        self._sample, self._outside = function.args[0], function.free
        self._draw = variable("draw", law.type.outcome)
        self._folds: dict[Term, tuple[Term, Term]] = {}  # for each state: its start and its step
        self._on_states = functools.cache(self._replace_folds)
        self._value = evaluator.compile(self._on_states(function.args[1]))
        self._draws = evaluator.compile(draws)
        self._starts = [evaluator.compile(start) for start, _ in self._folds.values()]
        self._steps = [evaluator.compile(step) for _, step in self._folds.values()]

    def _replace_folds(self, term: Term) -> Term:
        if self._sample not in term.free:
            return term
        if term.op is Op.NAMED:
            return self._on_states(term.args[0])
        if term.op is Op.VARIABLE:
            raise _NoChainError
        if term.op not in (Op.FOLD, Op.TOTAL, Op.EVERY):
            return make(term.op, *map(self._on_states, term.args), payload=term.payload)
        start, step, count = (term if term.op is Op.FOLD else as_fold(term)).args
        # A fold under "for some hypothesis h" becomes a table of folds, with an entry for each h.
        indices = list(term.free - self._outside - {self._sample})
        if count is not self._count or self._sample in start.free:
            raise _NoChainError
        if not all(is_discrete(index.type) for index in indices):
            raise _NoChainError
        state = variable("state", abstract(indices, start).type)
        if not is_comparable(state.type):
            raise _NoChainError
        i = variable("i", count.type)
        advanced = self._on_one_draw(apply(step, apply(state, *indices), i), i)
        self._folds[state] = abstract(indices, start), abstract(indices, advanced)
        return apply(state, *indices)

    def _on_one_draw(self, step: Term, i: Term) -> Term:
        @functools.cache
        def walk(term: Term) -> Term:
            if term.op is Op.APPLY and term.args == (self._sample, i):
                return self._draw
            if term.free.isdisjoint((self._sample, i)):
                return term
            if term.op is Op.NAMED:
                return walk(term.args[0])
            if term.op is Op.VARIABLE:
                raise _NoChainError
            return make(term.op, *map(walk, term.args), payload=term.payload)

        return walk(step)

    def expectation(self, env: Environment) -> Concrete:
        draws = self._draws(env)
        support = [(outcome, Fraction(mass)) for outcome, mass in draws.law if mass]
        whole = math.lcm(*(mass.denominator for _, mass in support))

        def at(state: tuple[Concrete, ...]) -> dict[Term, Concrete]:
            return {**env, **dict(zip(self._folds, state, strict=True))}

        @functools.cache
        def moves(state: tuple[Concrete, ...]) -> list[tuple[Concrete, int]]:
            weights: dict[Concrete, int] = collections.defaultdict(int)
            for outcome, mass in support:
                inputs = {**at(state), self._draw: outcome}
                weights[tuple([step(inputs) for step in self._steps])] += int(mass * whole)
            return list(weights.items())

        ways, work = {tuple(start(env) for start in self._starts): 1}, 0
        for done in range(draws.count):
            # Products get dearer as the numbers grow.
            work += len(ways) * len(support) * (1 + done * whole.bit_length() // 4096)
            if work > MAX_TRANSITIONS or moves.cache_info().currsize > MAX_VALUES:
                raise NotComputableError("the exact probability needs too many steps")
            following: dict[Concrete, int] = collections.defaultdict(int)
            for state, count in ways.items():
                for successor, weight in moves(state):
                    following[successor] += count * weight
            ways = following
        total = sum(count * self._value(at(state)) for state, count in ways.items())
        return total * Fraction(1, whole**draws.count)
