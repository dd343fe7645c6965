"""What each kind of guarantee means on a small problem, with real code making the choices."""

from __future__ import annotations

import functools
from fractions import Fraction
from typing import Any, NamedTuple

from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.universe import Universe, size_for
from pacspec.lang.bounds import Guarantee
from pacspec.lang.machine import Machine
from pacspec.lang.types import BOOL, MapType, Sort
from pacverify.errors import InputError
from pacverify.measure.draws import (
    Counts,
    chance_by_counts,
    chance_by_points_seen,
    number_of_counts,
)
from pacverify.measure.instance import Instance, Point
from pacverify.measure.instance_file import written
from pacverify.measure.problems import POINTS, Problem
from pacverify.structure import Structure
from pacverify.subject.code import Code
from pacverify.subject.interfaces import Fit

# Rows that the code may be fitted on for one probability. A problem that needs more is not entered.
_MOST_WORK = 60_000
_ROWS_FOR_A_CALL = 60


class _Posed(NamedTuple):
    """The part of a problem that the code gets to see."""

    size: int  # of the universe
    points: tuple[Example, ...]


class Setting:
    def __init__(self, guarantee: Guarantee, machine: Machine, code: Code) -> None:
        sort = machine.example.key if isinstance(machine.example, MapType) else None
        concept = machine.example if guarantee is Guarantee.SET_LEARNER else sort
        if not isinstance(sort, Sort) or (machine.concept, machine.example) != (
            concept,
            MapType(sort, BOOL),
        ):
            wanted = (
                "sets of the same kind"
                if guarantee is Guarantee.SET_LEARNER
                else "sets of concepts"
            )
            raise InputError(f"this bound is tested on a learner whose examples are {wanted}")
        self._guarantee, self._machine, self._sort = guarantee, machine, sort
        self._code = code
        self._spec = functools.cache(
            lambda size: Executable(machine, Universe({sort.counted: size}))
        )
        self._wrong_points = functools.cache(self._find_wrong_points)
        self._under_noise = guarantee in (Guarantee.UNIFORM, Guarantee.AGNOSTIC)

    def size(self, problem: Problem) -> int:
        """What the bound's formula counts."""
        return self._spec(self._posed(problem).size).universe.count(self._sort)

    def affordable(self, problem: Problem, m: int) -> bool:
        work = number_of_counts(problem.masses, m) * (m + _ROWS_FOR_A_CALL)
        return not self._under_noise or work <= _MOST_WORK

    def failure_probability(self, problem: Problem, m: int) -> Fraction:
        posed, hypotheses = self._posed(problem), self._hypotheses(problem)

        @functools.cache
        def risk(wrong: int) -> Fraction:
            return sum((p for at, p in enumerate(problem.masses) if wrong >> at & 1), Fraction(0))

        if self._guarantee is Guarantee.UNIFORM:
            limits = [
                (m * (risk(h) - problem.epsilon), m * (risk(h) + problem.epsilon))
                for h in hypotheses
            ]

            def fails(counts: Counts) -> bool:
                reported = zip(self._mistakes_reported(posed, counts), limits, strict=True)
                return any(not low <= mistakes <= high for mistakes, (low, high) in reported)

            return chance_by_counts(problem.masses, m, fails) if m else Fraction(1)
        limit = problem.epsilon + (min(map(risk, hypotheses)) if self._under_noise else 0)
        # With no noise, a repeated example tells the learner nothing new.
        chance = chance_by_counts if self._under_noise else chance_by_points_seen
        return chance(
            problem.masses, m, lambda counts: risk(self._wrong_points(posed, counts)) > limit
        )

    def _hypotheses(self, problem: Problem) -> tuple[int, ...]:
        perfect_one_missing = not self._under_noise and 0 not in problem.hypotheses
        return (*problem.hypotheses, 0) if perfect_one_missing else problem.hypotheses

    def _posed(self, problem: Problem) -> _Posed:
        if self._guarantee is Guarantee.SET_LEARNER:
            size = size_for(self._sort, 1) + problem.growth
            spec = self._spec(size)
            target, *points = (self._set(spec, each) for each in (problem.target, *problem.points))
            return _Posed(size, tuple((x, spec.label(target, x)) for x in points))
        hypotheses = self._hypotheses(problem)
        labels = [point % 2 == 1 for point in range(POINTS)]
        votes = [
            sum((y ^ wrong >> point & 1) << at for at, wrong in enumerate(hypotheses))
            for point, y in enumerate(labels)
        ]
        return _Posed(len(hypotheses), tuple(zip(votes, labels, strict=True)))

    def _set(self, spec: Executable, difference: int) -> int:
        first_guess: int = spec.answers(spec.start)[0]
        return (first_guess ^ difference) % (1 << spec.universe.count(self._sort))

    def _fitted(self, posed: _Posed, counts: Counts) -> Fit:
        session = Fit(self._code, self._spec(posed.size))
        session.learn(
            [point for point, n in zip(posed.points, counts, strict=True) for _ in range(n)]
        )
        return session

    def _find_wrong_points(self, posed: _Posed, counts: Counts) -> int:
        predicted = self._fitted(posed, counts).predict([x for x, _ in posed.points])
        return sum(
            (guess != y) << at
            for at, (guess, (_, y)) in enumerate(zip(predicted, posed.points, strict=True))
        )

    def _mistakes_reported(self, posed: _Posed, counts: Counts) -> list[int]:
        model, m = self._fitted(posed, counts).model, sum(counts)
        return self._code.call(
            "empirical_risks_", lambda: [round(r * m) for r in model.empirical_risks_]
        )

    def instance(self, problem: Problem) -> dict[str, Any]:
        """The problem as data that a reader can check."""
        posed = self._posed(problem)
        spec, target = self._spec(posed.size), None
        if self._guarantee is Guarantee.SET_LEARNER:
            target = self._set(spec, problem.target)
        points = [Point(*posed.points[at], mass) for at, mass in enumerate(problem.masses) if mass]
        return written(Instance(spec, Structure.NONE, target, points))
