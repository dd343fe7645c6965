"""Find concrete values that make a formula true, in the smallest universe that has any."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, subterms
from pacspec.core.types import INT
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.simplify import simplest
from pacspec.evaluate.universe import Concrete, Universe
from pacverify.kernel.smt import FALSE
from pacverify.kernel.solver import Solver, Status
from pacverify.prove.finite import FiniteMeaning
from pacverify.prove.guessing import guessed

T = TypeVar("T")

# Of replaying one model. The solver may well pick a sum of 10⁹ terms.
MOST_STEPS = 20_000_000
_GUESSED_STEPS = 5000  # in one place
_LEAST_SHARE = 1 / 256


@dataclass(frozen=True)
class Witness:
    universe: Universe
    values: Mapping[Term, Concrete]


@dataclass(frozen=True)
class Place:
    """Where to look: a universe, the length of every sequence, and variables that are fixed."""

    universe: Universe
    length: int
    fixed: Mapping[Term, Concrete]


def metered(universe: Universe) -> Evaluator:
    return Evaluator(universe, meter=Meter(MOST_STEPS))


def is_analytic(term: Term) -> bool:
    """Whether it needs intervals, for want of an exact value."""
    return any(each.op in (Op.EXP, Op.LN) for each in subterms(term))


def evaluate(
    term: Term, universe: Universe, values: Mapping[Term, Concrete], then: Callable[[Concrete], T]
) -> T:
    if is_analytic(term):
        from pacverify.support.intervals import decide

        return decide(term, values, then, universe, MOST_STEPS)
    return then(metered(universe).value(term, values))


def holds(formula: Term, universe: Universe, values: Mapping[Term, Concrete]) -> bool:
    """Whether the evaluator, with no help from the solver, finds the formula true."""
    try:
        return evaluate(formula, universe, values, bool)
    except (UndefinedError, NotComputableError):
        return False


class Search:
    def __init__(self, solver: Solver | None, guessing: bool = False) -> None:
        """With no solver, it raises LookupError as soon as it needs one."""
        self._solver = solver
        self._evaluator = functools.cache(metered) if guessing else None
        self._share = 1.0
        self.complete = True  # whether every place tried so far was decided

    def find(
        self, variables: Sequence[Term], formula: Term, places: Iterable[Place]
    ) -> Witness | None:
        """A witness from the first place that has one. It has been replayed in the evaluator."""
        for place in places:
            if self._evaluator:
                evaluator = self._evaluator(place.universe)
                values, is_settled = guessed(
                    evaluator, variables, formula, place.length, place.fixed
                )
                if values is not None:
                    return Witness(place.universe, values)
                if is_settled:
                    continue
            with contextlib.suppress(NotComputableError):
                if (values := self._model(variables, formula, place)) is None:
                    continue
                if holds(formula, place.universe, values):
                    return Witness(place.universe, values)
            # Where the solver is of no help, small numbers often do.
            evaluator = Evaluator(place.universe, meter=Meter(_GUESSED_STEPS))
            values, is_settled = guessed(evaluator, variables, formula, place.length, place.fixed)
            if values is not None:
                return Witness(place.universe, values)
            self.complete &= is_settled
        return None

    def _model(
        self, variables: Sequence[Term], formula: Term, place: Place
    ) -> dict[Term, Concrete] | None:
        if self._solver:  # to build a query can take longer than to answer it
            self._solver.require_time()
        meaning = FiniteMeaning(place.universe, place.length)
        env = {
            each: meaning.embed(each.type, place.fixed[each])
            if each in place.fixed
            else meaning.declare(each)
            for each in variables
        }
        encoded = meaning.encode(formula, env)
        if encoded == FALSE:
            return None
        if self._solver is None:
            raise LookupError
        meaning.script.require(encoded)
        answer = self._solver.ask(str(meaning.script), meaning.unknowns, self._share)
        if answer.status is Status.UNSAT:
            return None
        if answer.status is Status.UNKNOWN:
            # Later places are larger, and on products of reals a unit of work takes very long.
            self._share = max(_LEAST_SHARE, self._share / 16)
            raise NotComputableError("the solver gave up")
        open_ = [each for each in variables if each not in place.fixed]
        return {**place.fixed, **{v: meaning.read(v.type, env[v], answer.model) for v in open_}}


def tidied(witness: Witness, formula: Term, keep: Iterable[Term] = ()) -> Witness:
    """The witness without the edges and large numbers that the solver had no need to choose."""
    kept = {each: witness.values[each] for each in keep if each.type is INT}
    variables = [each for each in witness.values if each not in kept]

    def assignment(values: tuple[Concrete, ...]) -> dict[Term, Concrete]:
        return {**kept, **dict(zip(variables, values, strict=True))}

    values = simplest(
        [each.type for each in variables],
        tuple(witness.values[each] for each in variables),
        lambda candidate: holds(formula, witness.universe, assignment(candidate)),
    )
    return Witness(witness.universe, assignment(values))
