"""The whole test of one piece of code."""

from __future__ import annotations

import contextlib
import dataclasses
import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from pacspec.core.errors import NotComputableError
from pacspec.evaluate.evaluator import UndefinedError
from pacverify.conform import scenarios
from pacverify.conform.leaks import leak
from pacverify.conform.ledger import Failure, Ledger
from pacverify.conform.properties import Property, Standard
from pacverify.conform.refutation import is_steady, refutation
from pacverify.conform.stages import Plan, Stage
from pacverify.conform.story import saved_trace
from pacverify.conform.teacher import MOST_STEPS
from pacverify.conform.trial import Bench
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Called, Defined, Json, Leaked, Runs
from pacverify.subject.code import CALLS_IN_ALL, TOO_SLOW, Code, CodeError
from pacverify.subject.interfaces import sessions_for
from pacverify.subject.source import Source
from pacverify.support.stateful import Found

_ABOUT_PREDICTIONS = {
    Property.SAME_PREDICTIONS,
    Property.FITS_SAMPLE,
    Property.ONE_SIDED,
    Property.MISTAKE_BOUND,
}

Findings: TypeAlias = dict[Property, Finding]


class _TooDear(BaseException):
    """Not an Exception, which Hypothesis would take for a failure to replay."""


def conform(
    note: Callable[[float | str], None],
    standard: Standard,
    wanted: Sequence[Property],
    saved: Sequence[Json],
    source: Source,
    seed: int,
) -> Findings | Finding:
    """Run in a child process. One finding stands for all the properties.

    `saved` holds earlier counterexamples. A crash is reported even if it was not asked about.
    """
    with contextlib.closing(Code(source, note)) as code:
        try:
            return Campaign(standard, wanted, code, seed).run(saved)
        except CodeError as error:
            return error.finding()
        except (UndefinedError, NotComputableError) as error:
            return Finding(Verdict.UNKNOWN, f"the spec cannot be run: {error}")


class Campaign:
    def __init__(
        self, standard: Standard, wanted: Sequence[Property], code: Code, seed: int
    ) -> None:
        self._machine, self._wanted, self._code, self._seed = standard.machine, wanted, code, seed
        self._plan, self._ledger = Plan(standard), Ledger(wanted)
        self._unfinished = ""
        self._too_dear: int | None = None  # the cells of an example, in the least such world
        self._exhausted: list[dict[str, int]] = []
        sessions = sessions_for(code, standard.machine)
        self._benches = {s: Bench(code, s, standard, seed, self._ledger) for s in sessions}

    def run(self, saved: Sequence[Json] = (), only: Callable[[Stage], bool] = bool) -> Findings:
        try:
            self._open()
            traces = [trace for each in saved if (trace := saved_trace(self._machine, each))]
            for bench in self._benches.values():
                for trace in traces:
                    bench.play(trace)
            stages = list(filter(only, self._stages()))
            for at, stage in enumerate(stages):
                self._code.done = at / len(stages)
                if stage.basic or not self._is_hopeless():
                    self._run_if_affordable(stage)
        except Found:
            self._unfinished = self._unfinished or "the test ended early, because the code stalled"
        return self._findings()

    def _is_hopeless(self) -> bool:
        """It has only crashed so far, or everything about its predictions is known to be wrong."""
        ledger = self._ledger
        if Property.ANSWERS in ledger.failures and not ledger.tally.examples:
            return True
        return Property.SAME_PREDICTIONS in ledger.failures and not ledger.open & _ABOUT_PREDICTIONS

    def _stages(self) -> list[Stage]:
        if self._code.isolated:
            self._plan.skipped["most runs, since each needed a new import"] = None
            return self._plan.few_stages()
        return list(self._plan.stages(Property.MISTAKE_BOUND in self._wanted))

    def _open(self) -> None:
        """Start with a typical sample. Code that stalls on that is not worth waiting for again."""
        with (world := self._plan.small_world()).meter.allowing(MOST_STEPS):
            typical = list(scenarios.typical_runs(world))
        for bench in self._benches.values() if typical else ():
            try:
                with world.meter.allowing(MOST_STEPS):
                    found = leak(bench, typical[0], typical[1:])
            except CodeError as error:
                failure = Failure(Property.ANSWERS, bench.session, typical[0], error)
                self._ledger.record(failure)
                raise Found(failure) from None
            if found:
                # So that the leak does not pass for a fault of every other kind.
                self._code.isolated = self._code.source.subject.restarts
                self._ledger.record(found)
                return

    def _run_if_affordable(self, stage: Stage) -> None:
        """After a stage that the spec makes too dear, no world as large is entered."""
        world = stage.world
        if self._too_dear is None or world.examples.cells < self._too_dear:
            try:
                with world.meter.allowing(MOST_STEPS, _TooDear):
                    self._run_stage(stage)
                self._exhausted += filter(None, [stage.exhausts])
                return
            except _TooDear:
                self._too_dear = world.examples.cells
        self._plan.skipped[f"runs with {world.universe} (the spec takes too much work)"] = None

    def _run_stage(self, stage: Stage) -> None:
        ledger = self._ledger
        for bench in self._benches.values():
            if self._code.spent > CALLS_IN_ALL * self._code.seconds:
                self._unfinished = TOO_SLOW
                raise Found(None)
            if not stage.patient:
                stage.run(bench)
                continue
            aside = Ledger(ledger.open | {Property.ANSWERS})
            aside.tally, aside.most_stalls = ledger.tally, 1
            with contextlib.suppress(Found):
                stage.run(replace(bench, ledger=aside))
            for failure in aside.failures.values():
                if failure.error and failure.error.kind in ("hang", "memory"):
                    where = failure.trace.world.universe
                    self._plan.skipped[f"{where} ({failure.error.what})"] = None
                else:
                    ledger.record(failure)

    def _findings(self) -> Findings:
        tally, failures = self._ledger.tally, self._ledger.failures
        shown = dict.fromkeys([*self._wanted, *({Property.ANSWERS} & {*failures})])
        called = Called([session.interface for session in self._benches], self._seed)
        line, skipped = Defined(_line_of(self._code.learner)), list(self._plan.skipped)
        runs = Runs(**dataclasses.asdict(tally), exhaustive=self._exhausted, skipped=skipped)
        passed = Finding(Verdict.TESTED).plus(runs)
        failed = {p: (self._benches[f.session], f) for p in shown if (f := failures.get(p))}
        # All before any refutation, whose new import would clear the state that the others need.
        steady = {each: is_steady(*failed[each]) for each in failed}
        findings = {each: refutation(*failed[each], steady[each]) for each in failed}
        if self._unfinished and (tally.positives or Property.ANSWERS not in findings):
            passed = replace(passed, verdict=Verdict.UNKNOWN, reason=self._unfinished)
        elif (
            self._too_dear is not None and self._too_dear <= self._plan.small_world().examples.cells
        ):
            reason = "the spec takes too much work to evaluate, even in small worlds"
            passed = replace(passed, verdict=Verdict.UNKNOWN, reason=reason)
        elif not tally.positives or not tally.changed_h:
            lacking = "changed h" if tally.positives else "was positive"
            reason = f"the test exercised nothing: none of {tally.examples} examples {lacking}"
            passed = findings.get(Property.ANSWERS) or replace(
                passed, verdict=Verdict.UNKNOWN, reason=reason
            )
        if Property.ANSWERS in findings:  # no answer is not the spec's answer
            findings.setdefault(Property.SAME_PREDICTIONS, findings[Property.ANSWERS])
        leaked = (each for each in findings.values() if each.evidence.has(Leaked))
        findings.setdefault(Property.NO_SHARED_STATE, next(leaked, passed))
        judged = {each: findings.get(each, passed) for each in shown}
        return {each: finding.plus(called, line) for each, finding in judged.items()}


def _line_of(learner: Any) -> int | None:
    with contextlib.suppress(OSError, TypeError, SyntaxError):
        return inspect.getsourcelines(learner)[1]
    return None
