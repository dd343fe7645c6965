"""The whole test of one piece of code."""

from __future__ import annotations

import contextlib
import inspect
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pacverify.conform import scenarios
from pacverify.conform.bench import Bench
from pacverify.conform.findings import Findings, all_findings, watched_goals
from pacverify.conform.idle import learns_nothing
from pacverify.conform.leaks import leak
from pacverify.conform.ledger import Failure, Ledger
from pacverify.conform.properties import Property, Standard
from pacverify.conform.refutation import is_steady, refutation
from pacverify.conform.setting import Assume
from pacverify.conform.sizing import MOST_STEPS, TOO_DEAR, TooDear
from pacverify.conform.stages import BYTE, Plan, Stage, limits_from
from pacverify.conform.story import saved_trace
from pacverify.results import Finding
from pacverify.results.evidence import (
    Assumable,
    Called,
    Defined,
    Json,
    Leaked,
    LearnsNothing,
    OtherFault,
)
from pacverify.subject.code import CALLS_IN_ALL, TOO_SLOW, Code, CodeError
from pacverify.subject.constants import constants_of
from pacverify.subject.interfaces import sessions_for
from pacverify.subject.scripts import Script
from pacverify.support.stateful import Found

_STALLED = "the test ended early, because the code stalled"
_USUAL_STAGES_LEFT = 15  # the plan is made as it goes, so progress is an estimate
_ABOUT_PREDICTIONS = {
    Property.SAME_PREDICTIONS,
    Property.FITS_SAMPLE,
    Property.ONE_SIDED,
    Property.MISTAKE_BOUND,
    Property.GENERAL_BOUNDARY,
}


class Campaign:
    def __init__(
        self, standard: Standard, wanted: Sequence[Property], code: Code, seed: int
    ) -> None:
        self._standard, self._wanted, self._code, self._seed = standard, wanted, code, seed
        sessions = sessions_for(code, standard.machine)
        learner = code.learner
        body = learner.compiled() if isinstance(learner, Script) else learner
        self._limits = limits_from(constants_of(body), standard.machine)
        self._plan = Plan(standard.setting, self._limits)
        self._skipped: list[str] = []
        self._cut_short: dict[str, None] = {}  # the worlds of stages whose work ran out
        self._ledger = Ledger(wanted, [*standard.goals, *watched_goals(standard)])
        self._unfinished, self._is_slow, self._was_cut_short = "", False, False
        self._is_open = False
        self._exhausted: list[dict[str, int]] = []
        self._stages: list[Stage] = []
        self._to_come: Iterator[Stage] = iter(())
        self._failed_at: dict[Property, int] = {}  # the stage, by its place
        bench = Bench(code, sessions[0], standard, seed, self._ledger, standard.setting.assume)
        self._benches = {s: replace(bench, session=s, limits=self._limits) for s in sessions}

    def run(self, saved: Sequence[Json] = (), only: Callable[[Stage], object] = bool) -> Findings:
        self.search(saved, only)
        failures = self._ledger.failures
        shown = dict.fromkeys([*self._wanted, *({Property.ANSWERS} & {*failures})])
        failed = {p: (self._benches[f.session], f) for p in shown if (f := failures.get(p))}
        # All before any refutation, whose new import would clear the state that the others need.
        steady = {each: is_steady(*failed[each]) for each in failed}
        refutations = {each: refutation(*failed[each], steady[each]) for each in failed}
        skipped = self._all_skipped()
        refuted = {each: finding for each, (finding, _) in refutations.items()}
        has_leak = Property.NO_SHARED_STATE in failures or any(
            finding.evidence.has(Leaked) for finding in refuted.values()
        )
        if refuted and not (self._unfinished or has_leak or self._standard.setting.aim):
            refuted = self._with_other_faults(refutations)
        findings = all_findings(
            self._standard, self._ledger, refuted, self._exhausted, skipped, self._unfinished
        )
        called = Called([session.interface for session in self._benches], self._seed)
        line = Defined(_line_of(self._code.learner))
        idle = [LearnsNothing()] * self._learns_nothing()
        return {each: findings[each].plus(called, line, *idle) for each in shown}

    def _learns_nothing(self) -> bool:
        same = Property.SAME_PREDICTIONS
        if self._unfinished or (same in self._wanted and same not in self._ledger.failures):
            return False
        # With few columns, even a timid learner accepts something.
        worlds = dict.fromkeys([self._plan.worlds.small(), *self._plan.worlds.along([2, 1])])
        return all(learns_nothing(bench, worlds) for bench in self._benches.values())

    def opens(self) -> bool:
        """Make its first calls. False if it stalled on them."""
        with contextlib.suppress(Found):
            self._open()
        return not self._unfinished

    def search(
        self, saved: Sequence[Json] = (), only: Callable[[Stage], object] = bool
    ) -> Mapping[Property, Failure]:
        """The first failure of each property, as it was met."""
        benches, distances = list(self._benches.values()), [BYTE // 2, BYTE, *self._limits]
        try:
            self._open()
            if self._unfinished or not self._ledger.open:
                raise Found(None)
            traces = [saved_trace(self._standard.setting, each, distances) for each in saved]
            for bench, trace in itertools.product(benches, filter(None, traces)):
                bench.play(trace)
            self._run_stages(self._planned(only), benches)
        except Found:
            self._unfinished = self._unfinished or _STALLED * bool(self._ledger.open)
        return self._ledger.failures

    def _all_skipped(self) -> list[str]:
        cramped = dict.fromkeys(
            str(each.world.universe) for each in self._stages if each.world.is_cramped
        )
        return [
            *self._plan.worlds.skipped(),
            *[f"some runs{';'.join(self._cut_short)} ({TOO_DEAR})"] * bool(self._cut_short),
            *(
                f"all but the fit to the sample with {each} (code cannot see every size)"
                for each in cramped
            ),
            *self._skipped,
        ]

    def _planned(self, only: Callable[[Stage], object]) -> Iterator[Stage]:
        """Made as they are needed, since most wrong code fails in the first few."""
        stages = self._plan.stages(Property.MISTAKE_BOUND in self._wanted)
        if self._code.isolated:
            self._skipped.append("most runs, since each needed a new import")
            stages = self._plan.few_stages()
        self._to_come = filter(only, stages)
        return self._from(0)

    def _from(self, start: int) -> Iterator[Stage]:
        yield from self._stages[start:]
        for stage in self._to_come:
            self._stages.append(stage)
            yield stage

    def _run_stages(self, stages: Iterable[Stage], benches: Sequence[Bench]) -> None:
        ledger = benches[0].ledger
        for stage in stages:
            at = len(self._stages) - 1
            self._code.done = at / (at + _USUAL_STAGES_LEFT)
            try:
                if stage.basic or not _is_hopeless(ledger):
                    is_whole = all([self._run_stage(stage, bench) for bench in benches])  # noqa: C419
                    if is_whole and stage.exhausts and ledger is self._ledger:
                        self._exhausted.append(stage.exhausts)
            finally:
                self._failed_at = dict.fromkeys(ledger.failures, at) | self._failed_at

    def _open(self) -> None:
        """Start with a typical sample. Code that stalls on that is not worth waiting for again."""
        if self._is_open:
            return
        self._is_open = True
        with (world := self._plan.worlds.small()).meter.allowing(MOST_STEPS):
            assume = self._standard.setting.assume
            typical = [
                each for each in scenarios.typical_runs(world) if each.meets(False) >= assume
            ]
        for bench in self._benches.values() if typical else ():
            try:
                with world.meter.allowing(MOST_STEPS):
                    found = leak(bench, typical[0], typical[1:])
            except CodeError as error:
                failure = Failure(Property.ANSWERS, bench.session, typical[0], error)
                self._unfinished = _STALLED
                self._ledger.record(failure)
                raise Found(failure) from None
            if found:
                # So that the leak does not pass for a fault of every other kind.
                self._code.isolated = self._code.source.subject.restarts
                self._ledger.record(found)
                return

    def _run_stage(self, stage: Stage, bench: Bench) -> bool:
        """Whether it ran to its end. What was judged before its work ran out still counts."""
        if self._code.spent > CALLS_IN_ALL * self._code.seconds:
            self._unfinished = TOO_SLOW
            raise Found(None)
        if stage.for_objects and not bench.session.is_class:
            return True
        if why := bench.session.cannot_take(stage.world.spelling, stage.world.examples.cells):
            self._skipped += [why] * (why not in self._skipped)
            return False
        try:
            with stage.world.meter.allowing(stage.steps, TooDear):
                # Homework prints all that it sees, or goes over it a thousand times.
                if stage.patient or (stage.is_large and self._code.source.way):
                    self._run_patiently(stage, bench)
                else:
                    stage.run(bench)
        except TooDear:
            self._cut_short[f" with {stage.world.universe}".removesuffix(" with ")] = None
            return False
        return True

    def _run_patiently(self, stage: Stage, bench: Bench) -> None:
        """Code that is too slow for it is not failed, and is not waited for a second time."""
        if self._is_slow:
            return
        ledger = bench.ledger
        aside = Ledger(ledger.open | {Property.ANSWERS})
        aside.tally, aside.coverage, aside.most_stalls = ledger.tally, ledger.coverage, 1
        aside.stalls = list(ledger.stalls)
        try:
            stage.run(replace(bench, ledger=aside))
        except Found:
            pass
        finally:
            for failure in aside.failures.values():
                if failure.error and failure.error.kind in ("hang", "memory"):
                    self._is_slow, trace = True, failure.trace
                    sizes = [str(trace.world.universe), f"examples: {len(trace.examples)}"]
                    sizes += [f"spare columns: {trace.manner.spare}"] * bool(trace.manner.spare)
                    where = ", ".join(filter(None, sizes))
                    self._skipped.append(f"{where}, and larger ({failure.error.what})")
                else:
                    ledger.record(failure)

    def _with_other_faults(
        self, refutations: Mapping[Property, tuple[Finding, Failure]]
    ) -> Findings:
        """Where a failure was on a sample that lacks something, assume that and look again."""
        findings = {each: finding for each, (finding, _) in refutations.items()}
        left = {each: failure for each, (_, failure) in refutations.items()}
        enough = Assume.NOTHING
        for assume in list(Assume)[self._standard.setting.assume + 1 :]:
            spared = [each for each, failure in left.items() if failure.meets() < assume]
            is_dear = any(left[each].stalls() for each in left)
            if not spared or (is_dear and assume is not Assume.SOME_POSITIVE):
                continue
            if assume is Assume.BOTH_LABELS and len(spared) < len(left):
                break  # it would only decide on advice that cannot be given
            found = self._search_again(spared, assume)
            for each in spared:
                was, now = left.pop(each), found.get(each)
                left |= {each: now} if now else {}
                enough = enough if now else assume
                if now and was.meets() < Assume.SOME_POSITIVE <= now.meets():
                    bench = replace(self._benches[now.session], assume=Assume.SOME_POSITIVE)
                    other, left[each] = refutation(bench, now, is_steady(bench, now))
                    findings[each] = findings[each].plus(OtherFault(other.counterexample or {}))
        advice = [] if left or self._was_cut_short else [Assumable(enough.flag)]
        return {each: finding.plus(*advice) for each, finding in findings.items()}

    def _search_again(
        self, wanted: Sequence[Property], assume: Assume
    ) -> Mapping[Property, Failure]:
        """Earlier stages have passed with nothing left out."""
        ledger, unfinished = Ledger(wanted), self._unfinished
        benches = [replace(each, ledger=ledger, assume=assume) for each in self._benches.values()]
        try:
            start = min(self._failed_at.get(each, 0) for each in wanted)
            self._run_stages(self._from(start), benches)
        except Found:
            self._was_cut_short |= bool(ledger.open)
        self._unfinished = unfinished
        self._was_cut_short |= not ledger.failures.keys() <= {*wanted}
        return ledger.failures


def _is_hopeless(ledger: Ledger) -> bool:
    """It has only crashed so far, or everything about its predictions is known to be wrong."""
    if Property.ANSWERS in ledger.failures and not ledger.tally.examples:
        return True
    return Property.SAME_PREDICTIONS in ledger.failures and not ledger.open & _ABOUT_PREDICTIONS


def _line_of(learner: Any) -> int | None:
    with contextlib.suppress(OSError, TypeError, SyntaxError):
        return inspect.getsourcelines(learner)[1]
    return None
