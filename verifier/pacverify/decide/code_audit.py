"""Measure how often real code fails, in child processes."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pacspec.core.errors import NotComputableError
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.parameters import sizes_near
from pacspec.evaluate.universe import Universe
from pacspec.learning.code import FailsLike
from pacverify.decide.about_code import source_in
from pacverify.decide.context import Context, Job
from pacverify.decide.parameters import runnable
from pacverify.errors import InputError
from pacverify.measure.attack import Attack
from pacverify.measure.code_rate import CodeAudit
from pacverify.measure.code_runs import Block
from pacverify.measure.failure import Failure
from pacverify.results import Finding, Progress, Verdict
from pacverify.subject.code import CodeError
from pacverify.subject.limits import Limits
from pacverify.subject.running import Watched
from pacverify.subject.source import Source, source_of
from pacverify.support.parallel import in_order
from pacverify.support.typed_numbers import plainly

_CLAIM_RUNS = 3000
_CLAIM_ELEMENTS = 10
_NO_INSTANCE = Finding(Verdict.UNKNOWN, "no distribution was found on which this learner can fail")


def _runner(
    source: Source, jobs: int, progress: Progress | None
) -> Callable[[Sequence[Block]], list[dict[str, int] | CodeError]]:
    def run_blocks(blocks: Sequence[Block]) -> list[dict[str, int] | CodeError]:
        finished = itertools.count(1)

        def run_share(share: Sequence[Block]) -> list[dict[str, int] | CodeError]:
            outcomes = []
            with Watched("pacverify.measure.code_runs:count_failures", source) as child:
                for block in share:
                    outcomes.append(child.answer(block, child.source))
                    if isinstance(outcomes[-1], CodeError):
                        break
                    if progress:
                        progress(source.subject.shown, next(finished) / len(blocks))
            return outcomes

        step = -(-len(blocks) // jobs)
        shares = [blocks[at : at + step] for at in range(0, len(blocks), step)]
        return [outcome for share in in_order(run_share, shares, jobs) for outcome in share]

    return run_blocks


def audited(
    failure: Failure | None,
    code: str | Callable[..., Any],
    epsilon: Fraction,
    m: int,
    delta: Fraction | None,
    runs: int | None,
    jobs: int,
    seed: int,
    limits: Limits,
    progress: Progress | None,
) -> dict[str, tuple[str, Finding]]:
    """The statement and the finding of each test, by its name."""
    source = replace(source_of(code), limits=limits)
    statements = {}
    if delta:
        statements["guarantee"] = (
            f"{source.subject.shown} at ε = {plainly(epsilon)}, after {m:,} examples, "
            f"fails with probability at most δ = {plainly(delta)}"
        )
    statements["failure_rate"] = f"{source.subject.shown} fails as often as the spec does"
    if failure is None:
        return {name: (statement, _NO_INSTANCE) for name, statement in statements.items()}
    if failure.instance.loss:
        raise InputError("loss: code is measured on labels 0 and 1, under the zero_one loss.")
    if delta and not m:
        raise InputError("samples: code needs at least one example.")
    tests = CodeAudit(failure, _runner(source, jobs, progress), seed, runs)
    findings = {"guarantee": tests.guarantee(m, delta)} if delta else {}
    findings["failure_rate"] = tests.same_rate()
    return {name: (statements[name], finding) for name, finding in findings.items()}


def check_fails_like(claim: FailsLike, context: Context) -> Job:
    machine, structure = runnable(claim), context.prover.structure(claim.machine)
    universe = Universe(sizes_near(machine, _CLAIM_ELEMENTS))
    runner = _runner(source_in(claim), 1, lambda _, done: context.advance(done))

    def job() -> Finding:
        try:
            failure = Attack(machine, structure, universe, Fraction(1, 10), Fraction(1, 2)).hard
            return (
                CodeAudit(failure, runner, context.seed, _CLAIM_RUNS).same_rate()
                if failure
                else _NO_INSTANCE
            )
        except (UndefinedError, NotComputableError) as error:
            return Finding(Verdict.UNKNOWN, f"the spec cannot be run: {error}")

    return job
