"""What each kind of guarantee means on a small problem, with real code making the choices."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from pacspec.core.errors import NotComputableError
from pacspec.core.types import BOOL, MapType, Sort
from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.parameters import UnfitError
from pacspec.evaluate.universe import Concrete, Universe, size_for
from pacspec.learning.bounds import Guarantee
from pacspec.learning.machine import Machine
from pacverify.errors import InputError
from pacverify.measure import classes
from pacverify.measure.draws import (
    Counts,
    chance_by_counts,
    chance_by_points_seen,
    number_of_counts,
)
from pacverify.measure.failure import Failure
from pacverify.measure.instance import ForbiddenError, Instance, Ties
from pacverify.measure.problems import POINTS, Problem
from pacverify.results.structure import Structure
from pacverify.subject.code import Code
from pacverify.subject.interfaces import sessions_for
from pacverify.subject.session import Session

# Rows that the code may be fitted on for one probability. A problem that needs more is not entered.
_MOST_WORK = 60_000
_ROWS_FOR_A_CALL = 60
_EVEN = Fraction(1, POINTS)


class _Posed(NamedTuple):
    """The part of a problem that the code gets to see."""

    size: int  # of the universe
    points: tuple[Example, ...]


class Setting:
    """The code is fitted once for all the samples that differ only in order.

    With no noise, the same goes for those that differ only in repeats.
    """

    def __init__(self, guarantee: Guarantee, machine: Machine, code: Code) -> None:
        sort = machine.problem.example.key if isinstance(machine.problem.example, MapType) else None
        of_sets = guarantee is Guarantee.SET_LEARNER
        fits = (
            machine.problem.concept == machine.problem.example
            if of_sets
            else classes.class_sort(machine)
        )
        if not (fits and isinstance(sort, Sort) and machine.problem.example == MapType(sort, BOOL)):
            wanted = "sets of the same kind" if of_sets else "sets of concepts"
            raise InputError(f"this bound is tested on a learner whose examples are {wanted}")
        if machine.problem.rate or (of_sets and not machine.answers_with_concepts):
            raise InputError(
                "a bound is tested on a learner that answers with concepts, and has no noise rate"
            )
        self._guarantee, self._machine, self._sort = guarantee, machine, sort
        self._code, self._interface = code, sessions_for(code, machine)[-1]
        self._spec = functools.cache(
            lambda size: Executable(machine, Universe({s.counted: size for s in machine.sorts}))
        )
        self._even = functools.cache(self._with_even_masses)
        self._wrong_points = functools.cache(self._find_wrong_points)
        self._under_noise = guarantee in (Guarantee.UNIFORM, Guarantee.AGNOSTIC)

    def allows(self, problem: Problem) -> bool:
        """Whether the learner's spec does. Nothing else may be asked about any other problem."""
        return self._even(problem.shape) is not None

    def instance(self, problem: Problem) -> Instance:
        even = self._allowed(problem)
        points = (
            p._replace(mass=mass) for p, mass in zip(even.points, problem.masses, strict=True)
        )
        return replace(even, points=[point for point in points if point.mass])

    def size(self, problem: Problem) -> int:
        """What the bound's formula counts."""
        return self._allowed(problem).spec.universe.count(self._sort)

    def affordable(self, problem: Problem, m: int) -> bool:
        work = number_of_counts(problem.masses, m) * (m + _ROWS_FOR_A_CALL)
        return not self._under_noise or work <= _MOST_WORK

    def failure_probability(self, problem: Problem, m: int) -> Fraction:
        posed = self._posed(problem)
        if self._guarantee is not Guarantee.UNIFORM:
            if not m:  # code need not take an empty sample, so the spec answers for it
                return Failure(self.instance(problem), problem.epsilon).at(0).chance.low
            return self._chance(problem, m, functools.partial(self._wrong_points, posed))
        risks = (_risk(problem.masses, h) for h in problem.hypotheses)
        limits = [(m * (risk - problem.epsilon), m * (risk + problem.epsilon)) for risk in risks]

        def fails(counts: Counts) -> bool:
            reported = zip(self._mistakes_reported(posed, counts), limits, strict=True)
            return any(not low <= mistakes <= high for mistakes, (low, high) in reported)

        return chance_by_counts(problem.masses, m, fails) if m else Fraction(1)

    def _chance(self, problem: Problem, m: int, wrong_points: Callable[[Counts], int]) -> Fraction:
        risk = functools.cache(functools.partial(_risk, problem.masses))
        limit = problem.epsilon + (min(map(risk, problem.hypotheses)) if self._under_noise else 0)
        chance = chance_by_counts if self._under_noise else chance_by_points_seen
        return chance(problem.masses, m, lambda counts: risk(wrong_points(counts)) > limit)

    def confirms(self, problem: Problem, m: int, is_too_much: Callable[[Fraction], bool]) -> bool:
        """Whether the code's probability, which is too much, is no artefact of merging samples.

        Either the spec fails too often on whole samples, or the code does what the spec may not.
        """
        if self._guarantee is Guarantee.UNIFORM:
            return True
        spec, points = self._allowed(problem).spec, self._posed(problem).points
        masses = problem.masses

        def worst(counts: Counts) -> int:
            wrong = (
                sum(spec.may_contradict(h, x, y) << at for at, (x, y) in enumerate(points))
                for h in _answers(spec, _sample(points, counts))
            )
            return max(wrong, key=functools.partial(_risk, masses))

        if not is_too_much(self._chance(problem, m, worst)):
            return True
        with contextlib.suppress(NotComputableError):
            whole = Failure(replace(self.instance(problem), ties=Ties.WORST), problem.epsilon)
            return is_too_much(whole.at(m).chance.low)
        return False

    def _allowed(self, problem: Problem) -> Instance:
        instance = self._even(problem.shape)
        assert instance
        return instance

    def _posed(self, problem: Problem) -> _Posed:
        instance = self._allowed(problem)
        size = instance.spec.universe.sizes[self._sort.counted]
        return _Posed(size, tuple((x, y) for x, y, _ in instance.points))

    def _with_even_masses(self, shape: Problem) -> Instance | None:
        of_sets = self._guarantee is Guarantee.SET_LEARNER
        try:
            instance = self._of_sets(shape) if of_sets else self._of_a_class(shape)
        except (ForbiddenError, UnfitError):
            return None
        self._require_mergeable(instance.spec, [(x, y) for x, y, _ in instance.points])
        return instance

    def _of_sets(self, shape: Problem) -> Instance:
        spec = self._spec(size_for(self._sort, 1) + shape.growth)
        target, *points = (self._set(spec, each) for each in (shape.target, *shape.points))
        spare = next((x for x in (*points, target) if spec.may_be_shown(target, x)), target)
        points = [x if spec.may_be_shown(target, x) else spare for x in points]
        return Instance.labelled(spec, Structure.NONE, target, [(x, _EVEN) for x in points])

    def _of_a_class(self, shape: Problem) -> Instance:
        perfect_one_missing = not self._under_noise and 0 not in shape.hypotheses
        hypotheses = (*shape.hypotheses, *[0] * perfect_one_missing)
        inputs = [
            ([y != bool(wrong >> point & 1) for wrong in hypotheses], y, _EVEN)
            for point, y in enumerate(point % 2 == 1 for point in range(POINTS))
        ]
        return classes.from_columns(self._spec(len(hypotheses)), Structure.NONE, inputs)

    def _require_mergeable(self, spec: Executable, points: Sequence[Example]) -> None:
        """A first look, on two examples. `confirms` is what rules out a false refutation."""
        alike: list[tuple[Sequence[Example], Sequence[Example]]]
        alike = [((a, b), (b, a)) for a, b in itertools.combinations(points, 2)]
        alike += [] if self._under_noise else [((a,), (a, a)) for a in points]
        if any(_answers(spec, one) != _answers(spec, other) for one, other in alike):
            raise NotComputableError(
                f"{self._machine.name}'s answer depends on the order of its examples, or on repeats"
            )

    def _set(self, spec: Executable, difference: int) -> int:
        first_guess: int = spec.answers(spec.start)[0]
        return (first_guess ^ difference) % (1 << spec.universe.count(self._sort))

    def _fitted(self, posed: _Posed, counts: Counts) -> Session:
        session = self._interface(self._code, self._spec(posed.size))
        session.learn(_sample(posed.points, counts))
        return session

    def _find_wrong_points(self, posed: _Posed, counts: Counts) -> int:
        predicted = self._fitted(posed, counts).predict([x for x, _ in posed.points])
        return sum(
            (guess != y) << at
            for at, (guess, (_, y)) in enumerate(zip(predicted, posed.points, strict=True))
        )

    def _mistakes_reported(self, posed: _Posed, counts: Counts) -> list[int]:
        model, m = self._fitted(posed, counts).model, sum(counts)
        if not self._code.call("empirical_risks_", hasattr, model, "empirical_risks_"):
            raise NotComputableError("a uniform bound is about the code's `empirical_risks_`")
        return self._code.call(
            "empirical_risks_", lambda: [round(r * m) for r in model.empirical_risks_]
        )


def _risk(masses: Sequence[Fraction], wrong: int) -> Fraction:
    return sum((mass for at, mass in enumerate(masses) if wrong >> at & 1), Fraction(0))


def _sample(points: Sequence[Example], counts: Counts) -> list[Example]:
    return [point for point, n in zip(points, counts, strict=True) for _ in range(n)]


def _answers(spec: Executable, sample: Sequence[Example]) -> Sequence[Concrete]:
    memory = spec.start
    for x, y in sample:
        memory = spec.update(memory, x, y)
    return spec.answers(memory)
