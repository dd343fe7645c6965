"""A Hypothesis machine that wanders over small problems, and holds a sample bound to each.

Every probability is an exact fraction, so nothing here is sampled and no alarm is false.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable
from fractions import Fraction

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from pacspec.core.errors import NotComputableError
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.learning.bounds import Bound
from pacspec.learning.machine import Machine
from pacverify.measure.instance_file import written
from pacverify.measure.problems import Move, Problem, hard_sequences
from pacverify.measure.settings import Setting
from pacverify.measure.sizes import Sized
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Evidence, Json, Problems
from pacverify.subject.code import Code, CodeError
from pacverify.subject.source import Source
from pacverify.support.intervals import TooCloseError
from pacverify.support.stateful import Found, explore

RUNS = 15
STEPS = 20
_MOST_DRAWS = 100_000  # past this, an exact probability is too long a fraction


class Walk:
    """Makes moves, and raises `Found` with a counterexample where the bound is exceeded."""

    def __init__(self, bound: Bound, setting: Setting, heartbeat: Callable[[], None]) -> None:
        self._bound, self._setting, self._heartbeat = bound, setting, heartbeat
        self._checked: set[Problem] = set()
        self.could_fail = 0  # problems on which the learner fails at all, at the bound's size
        self.unconfirmed = 0  # probabilities that looked too large, and may not be
        self.closest = Fraction(0)  # the greatest such failure probability, as a share of δ

    @property
    def problems(self) -> int:
        return len(self._checked)

    def move(self, problem: Problem, move: Move, a: int, b: int) -> Problem:
        """The next problem; or the same one, if the next is too large to work out exactly."""
        new, setting = problem.after(move, a, b), self._setting
        if new in self._checked or not setting.allows(new):
            return new
        sized = Sized.of(self._bound, setting.size(new), premises=())
        enough = sized.samples(new.epsilon, new.delta)
        if not setting.affordable(new, max(enough or 0, new.draws)):
            return problem
        self._heartbeat()
        if enough is not None and enough <= _MOST_DRAWS:
            failure = setting.failure_probability(new, enough)
            if failure > new.delta:
                limit = f"δ = {new.delta}, at the bound's own sample size"
                self._exceeded(new, enough, failure, limit, lambda p: p > new.delta)
            self.could_fail += failure > 0
            self.closest = max(self.closest, failure / new.delta)

        def is_past_the_tail(probability: Fraction) -> bool:
            with contextlib.suppress(TooCloseError):  # log₁₀ 10, say, is never shown to be just 1
                return not sized.tail_covers(probability, new.epsilon, new.draws)
            return False

        if is_past_the_tail(failure := setting.failure_probability(new, new.draws)):
            limit = f"the bound's tail, {sized.claimed_tail(new.epsilon, new.draws):.6g}"
            self._exceeded(new, new.draws, failure, limit, is_past_the_tail)
        self._checked.add(new)
        return new

    def _exceeded(
        self,
        problem: Problem,
        m: int,
        failure: Fraction,
        limit: str,
        is_too_much: Callable[[Fraction], bool],
    ) -> None:
        if self._setting.confirms(problem, m, is_too_much):
            raise Found(self._told(problem, m, failure, limit))
        self.unconfirmed += 1

    def _told(self, problem: Problem, m: int, failure: Fraction, limit: str) -> Json:
        instance = written(self._setting.instance(problem))
        return {
            "instance": instance,
            "epsilon": str(problem.epsilon),
            "delta": str(problem.delta),
            "samples": m,
            "failure": str(failure) if failure.denominator.bit_length() < 13_000 else None,
            "story": [
                *(f"{key}: {json.dumps(value)}" for key, value in instance.items()),
                f"at ε = {problem.epsilon}, {m} draws fail with probability {float(failure):.6g}",
                f"that is more than {limit}",
            ],
        }

    def through_hard_problems(self) -> None:
        for moves in hard_sequences():
            problem = Problem()
            for move in moves:
                problem = self.move(problem, *move)

    def at_random(self, seed: int, runs: int = RUNS) -> None:
        walk = self

        class Bounds(RuleBasedStateMachine):
            problem = Problem()

            @rule(
                move=st.sampled_from(Move), a=st.integers(0, 23), b=st.just(0) | st.integers(0, 63)
            )
            def make_move(self, move: Move, a: int, b: int) -> None:
                self.problem = walk.move(self.problem, move, a, b)

        explore(Bounds, runs=runs, steps=STEPS, seed_=seed)


def exercise(
    note: Callable[[float | str], None],
    bound: Bound,
    machine: Machine,
    source: Source,
    seed: int,
) -> Finding:
    """Run in a child process."""
    with contextlib.closing(Code(source, note)) as code:
        try:
            walk = Walk(bound, Setting(bound.guarantee, machine, code), code.heartbeat)
            walk.through_hard_problems()
            walk.at_random(seed)
        except Found as found:
            assert isinstance(found.find, dict)
            return Finding(Verdict.REFUTED, counterexample=found.find)
        except CodeError as error:
            return error.finding()
        except (UndefinedError, NotComputableError) as error:
            return Finding(Verdict.UNKNOWN, f"the bound cannot be tested: {error}")
    closest = round(float(walk.closest), 4)
    evidence = Evidence.of(Problems(walk.problems, walk.could_fail, closest, seed))
    if walk.unconfirmed:
        reason = "it seems to be exceeded, but that could not be confirmed on whole samples"
        return Finding(Verdict.UNKNOWN, reason, evidence=evidence)
    if not walk.could_fail:
        return Finding(
            Verdict.UNKNOWN, "the test exercised nothing: no problem could fail", evidence=evidence
        )
    return Finding(Verdict.TESTED, evidence=evidence)
