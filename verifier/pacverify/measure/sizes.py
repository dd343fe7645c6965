"""Evaluate a bound's own terms, with no rounding error, and solve them for m, ε or δ."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, conjoin, constant, make, sorts_of, substitute, subterms
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.lang.parameters import is_parameter
from pacspec.lang.provable import Provable
from pacspec.lang.value import term_of, wrap
from pacspec.learning.bounds import QUANTITIES, SOLVED_FOR, Bound
from pacspec.learning.guarantees import Learns
from pacverify.measure.search import crossing, least, least_near
from pacverify.support.intervals import Decider, TooCloseError, ceiling, roughly

T = TypeVar("T")

SEARCHED = 10**1000  # the greatest m that is tried
MOST_STEPS = 20_000  # in one evaluation of a formula that has a sum or a fold in it
_SMALL = Fraction(1, 2**16)  # an ε below which m is worth guessing
_DIGITS = 5  # of an ε or a δ that is solved for
_SMALLEST_POWER = -300
_LARGEST_TAIL = Fraction(10**300)


def _decimal(index: int) -> Fraction:
    """The decimals with _DIGITS digits, in rising order."""
    power, rest = divmod(index, 9 * 10 ** (_DIGITS - 1))
    number: Fraction = (rest + Fraction(10) ** (_DIGITS - 1)) * Fraction(10) ** (
        power + _SMALLEST_POWER - _DIGITS + 1
    )
    return number


def premises_of(theorem: Provable) -> tuple[Term, ...]:
    """What it assumes of ε, δ, m and the parameters alone, such as m ≥ 1."""
    own = {
        each: QUANTITIES[each.payload] for each in theorem.parameters if each.payload in SOLVED_FOR
    }
    own |= {each: each for each in theorem.parameters if is_parameter(each)}
    # Others that count a sort are the bound itself, which `Sized` states at its own size.
    givens = [each for each in theorem.statement.givens if not sorts_of(each)]
    givens += theorem.assumed if isinstance(theorem, Learns) else ()
    parts = dict.fromkeys(part for each in givens for part in _conjuncts(each))
    return tuple(substitute(each, own) for each in parts if each.free <= own.keys())


def _conjuncts(formula: Term) -> list[Term]:
    if formula.op is Op.NAMED:
        return _conjuncts(formula.args[0])
    return (
        [c for part in formula.args for c in _conjuncts(part)]
        if formula.op is Op.AND
        else [formula]
    )


@dataclass(frozen=True)
class Sized:
    """A bound for one class. Each quantity is a term, since 2^N may be too long to write out.

    Every answer but those of `tail_covers` and `claimed_tail` meets the condition `enough`.
    """

    bound: Bound
    quantities: Mapping[str, Term]
    premises: tuple[Term, ...]  # of the theorem that proves the bound
    universe: Universe = field(default_factory=lambda: Universe({}))
    width: Fraction = Fraction(1)
    parameters: Mapping[Term, Concrete] = field(default_factory=dict)

    @classmethod
    def of(cls, bound: Bound, size: int, premises: tuple[Term, ...]) -> Sized:
        return cls(bound, {"size": constant(Fraction(size))}, premises)

    def _sized(self, term: Term) -> Term:
        # By name, since a bound that was sent to another process has variables of its own.
        own = (free for free in term.free if not is_parameter(free))
        sized = substitute(
            term, {v: self.quantities[v.payload] for v in own if v.payload in self.quantities}
        )
        if strange := [s for s in sorts_of(sized) if s.counted not in self.universe.sizes]:
            raise NotComputableError(f"it counts {strange[0].counted}, which have no size here")
        return sized

    @functools.cached_property
    def _enough(self) -> Term:
        names = *self.quantities, *SOLVED_FOR, "width"
        enough = term_of(
            self.bound.enough(**{name: wrap(self.bound.variables[name]) for name in names})
        )
        return self._sized(conjoin([*self.premises, enough]))

    @functools.cached_property
    def _decider(self) -> Decider:
        return Decider(self.universe)

    def _values(self, sized: Term, **given: int | Fraction) -> Mapping[Term, Concrete]:
        named = {"width": self.width, **given}
        values = {free: named[free.payload] for free in sized.free if not is_parameter(free)}
        return {**values, **self.parameters}

    def _evaluate(self, sized: Term, then: Callable[[Concrete], T], **given: int | Fraction) -> T:
        return self._decider.decide(sized, self._values(sized, **given), then, MOST_STEPS)

    def enough(self, epsilon: Fraction, delta: Fraction, m: int) -> bool:
        """Whether the theorem's premises hold. What is too close to call does not."""
        try:
            return self._evaluate(self._enough, bool, epsilon=epsilon, delta=delta, m=m)
        except (TooCloseError, UndefinedError):
            return False

    def samples(self, epsilon: Fraction, delta: Fraction, fewest: int = 0) -> int | None:
        """None if no m from `fewest` on was found that is enough."""
        enough = functools.partial(self.enough, epsilon, delta)
        if enough(fewest):
            return fewest
        if self.bound.samples_term is not None:
            with contextlib.suppress(TooCloseError, UndefinedError):
                formula = self._sized(self.bound.samples_term)
                m = self._evaluate(formula, ceiling, epsilon=epsilon, delta=delta)
                if m > fewest and enough(m):
                    return m

        def within_reach_and_enough(m: int) -> bool:
            with contextlib.suppress(NotComputableError):
                return enough(m)
            return False

        is_dear = epsilon < _SMALL or any(each.op is Op.TOTAL for each in subterms(self._enough))
        if is_dear and (guess := self._guess(epsilon, delta)) and guess > fewest:
            return least_near(within_reach_and_enough, guess, SEARCHED, fewest)
        return least(within_reach_and_enough, SEARCHED, fewest)

    def _guess(self, epsilon: Fraction, delta: Fraction) -> int | None:
        """Where the tail falls to δ. Halving would take a step for each bit of that number."""

        def gap(m: int) -> Fraction:
            values = self._values(logarithm, epsilon=epsilon, m=m)
            return roughly(logarithm, values, self.universe, 2 * m.bit_length() + 64, MOST_STEPS)

        with contextlib.suppress(NotComputableError, UndefinedError):
            logarithm = make(
                Op.LN, make(Op.DIV, self._sized(self.bound.tail_term), constant(delta))
            )
            return crossing(gap, math.ceil(1 / epsilon), SEARCHED)
        return None

    def _solved(self, enough: Callable[[Fraction], bool], limit: Fraction) -> Fraction | None:
        at = least(lambda at: _decimal(at) >= limit or enough(_decimal(at)), SEARCHED)
        return _decimal(at) if at is not None and _decimal(at) < limit else None

    def epsilon(self, delta: Fraction, m: int) -> Fraction | None:
        """Rounded up. None if the bound promises nothing that the range of the loss does not."""
        return self._solved(lambda epsilon: self.enough(epsilon, delta, m), self.width)

    def delta(self, epsilon: Fraction, m: int) -> Fraction | None:
        """Rounded up. None if it is 1 or more."""
        return self._solved(lambda delta: self.enough(epsilon, delta, m), Fraction(1))

    def proved_tail(self, epsilon: Fraction, m: int) -> float:
        """The least δ, even above 1, that the theorem gives. `Bound.tail` need not be proved."""
        least = self._solved(lambda delta: self.enough(epsilon, delta, m), _LARGEST_TAIL)
        return math.inf if least is None else float(least)

    def tail_covers(self, probability: Fraction, epsilon: Fraction, m: int) -> bool:
        tail = self._sized(self.bound.tail_term)
        return self._evaluate(tail, lambda tail: bool(tail >= probability), epsilon=epsilon, m=m)

    def claimed_tail(self, epsilon: Fraction, m: int) -> float:
        """For telling of a tail that a probability has exceeded."""
        return self._evaluate(self._sized(self.bound.tail_term), float, epsilon=epsilon, m=m)
