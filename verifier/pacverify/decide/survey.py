"""Find out what a spec can do, so that a test of code can be required to exercise all of it.

Generated runs show most of that. For the rest the solver either finds a run, which the test then
plays, or rules it out. A goal that is neither reached nor ruled out stays, and the test is unknown.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.lang.claims import Claim
from pacspec.learning.runs import MistakeBound, RunClaim
from pacverify.conform import scenarios
from pacverify.conform.goals import Coverage, Goal, Label, Mistake, branches
from pacverify.conform.properties import Standard
from pacverify.conform.setting import Assume, Setting, Witness
from pacverify.conform.sizing import MOST_STEPS, STAGE_STEPS, TooDear, Worlds
from pacverify.conform.trace import Trace, allowed
from pacverify.conform.world import World
from pacverify.kernel.solver import Budget, Solver

if TYPE_CHECKING:
    from pacverify.decide.reaching import Reach


def surveyed(setting: Setting, claims: Sequence[Claim]) -> Standard:
    machine = setting.machine
    own = [c for c in claims if isinstance(c, RunClaim) and c.machine is machine.general]
    most: Term | None = next((c.most for c in own if isinstance(c, MistakeBound)), None)
    with Solver(Budget(work=Budget.work // 4)) as solver:
        survey = _Survey(setting, own, solver)
        with contextlib.suppress(NotComputableError, UndefinedError):  # the test will say so
            survey.carry_out()
    safe = [called for called in (True, False) if Mistake(called) in survey.ruled_out]
    return Standard(
        replace(setting, witnesses=tuple(survey.witnesses)),
        safe[0] if len(safe) == 1 and not machine.problem.noisy else None,
        most,
        tuple(goal for goal in survey.goals if goal not in survey.ruled_out),
    )


class _Survey:
    def __init__(self, setting: Setting, claims: Sequence[RunClaim], solver: Solver) -> None:
        self._setting, self._claims, self._solver = setting, claims, solver
        self._worlds = Worlds(setting)
        self.goals: list[Goal] = [Label(True), Label(False), Mistake(True), Mistake(False)]
        self.goals += branches(setting.machine)
        self._coverage = Coverage(self.goals)
        self.witnesses: list[Witness] = []
        self.ruled_out: set[Goal] = set()

    @functools.cached_property
    def _reach(self) -> Reach:
        from pacverify.decide.reaching import Reach

        return Reach(self._setting, self._claims, self._solver)

    def carry_out(self) -> None:
        required = self._worlds.required
        sized = {Label(y, size): world for size, world in required.items() for y in (True, False)}
        self.goals = list(dict.fromkeys([*self.goals, *sized]))
        self._coverage = Coverage(self.goals)
        small = list(dict.fromkeys(filter(None, required.values())))
        for world in small:
            self._follow(world, scenarios.small_runs(world), self._worlds.allowance(world))
        for label, home in sized.items():
            if home and label in self._coverage.open:
                self._look_for(label, [home])
        for y in True, False:
            mine, others = ([g for g in sized if g.label == side] for side in (y, not y))
            if self.ruled_out.issuperset(mine) and not self.ruled_out.issuperset(others):
                self.ruled_out.add(Label(y))
        if self._left():
            self._follow(world := self._worlds.small(), scenarios.corner_cases(world, [None, 0.5]))
            small.append(world)
        for goal in self._left():
            if goal in self._coverage.open:
                self._look_for(goal, small)

    def _left(self) -> list[Goal]:
        return [goal for goal in self._coverage.open if not isinstance(goal, Label)]

    def _look_for(self, goal: Goal, worlds: Sequence[World]) -> None:
        def reaches(trace: Trace) -> bool:
            self._follow(trace.world, filter(None, map(allowed, [trace])), MOST_STEPS)
            return goal not in self._coverage.open

        if self._reach.rules_out(goal, worlds, self._worlds.at, reaches):
            self.ruled_out.add(goal)

    def _follow(self, world: World, traces: Iterator[Trace], steps: int = STAGE_STEPS) -> None:
        """Keep each run that reaches something new, as far as the last thing that it reaches."""
        with contextlib.suppress(TooDear), world.meter.allowing(steps, TooDear):
            for trace in traces:
                examples, memory, needed, reached = trace.examples, world.start, 0, set[Goal]()
                positives = itertools.accumulate(y for _, y in examples)
                met = [Assume.met_by(at, count) for at, count in enumerate(positives, 1)]
                enough = [at for at, has in enumerate(met, 1) if has >= self._setting.assume]
                for at, (x, y) in enumerate(examples if enough else (), 1):
                    answers = world.first_answers(memory)
                    new = {*self._coverage.reached_by(world, memory, answers, x, y)} - reached
                    needed, reached = max(at, enough[0]) if new else needed, reached | new
                    memory = world.update(memory, x, y)
                if reached:
                    self._coverage.close(reached)
                    run = trace.target, tuple(examples[:needed])
                    self.witnesses.append(Witness(world.universe.sizes, *run))
