"""Hand each kind of claim to its checker."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pacspec.lang.claims import Claim
from pacspec.lang.in_full import in_full
from pacspec.lang.provable import Provable
from pacspec.lang.theorems import Fallacy
from pacspec.learning.bounds import BoundHolds
from pacspec.learning.code import FailsLike, Implements
from pacspec.learning.guarantees import SampleSize
from pacspec.learning.machine import Machine
from pacverify.decide import ids, specs
from pacverify.errors import InputError
from pacverify.prove.prover import Prover
from pacverify.results import Finding, Progress, Result, Verdict
from pacverify.results.evidence import Hint
from pacverify.subject.running import CALL_SECONDS, MEGABYTES, in_child
from pacverify.support.parallel import in_order

Advance = Callable[[float], None]
Job = Callable[[], Finding]


@dataclass
class Decider:
    prover: Prover
    known: Sequence[Claim]
    seed: int = 0
    saved: Callable[[str], Sequence[Mapping[str, Any]]] = lambda id: ()
    progress: Progress | None = None
    _done: dict[Claim, float] = field(default_factory=dict)

    def results(self, claims: Sequence[Claim], jobs: int = 1) -> list[Result]:
        """Proofs share one solver, and go first. Claims about code then go `jobs` at a time."""

        def advance(claim: Claim, share: float) -> None:
            self._done[claim] = share
            if self.progress:
                self.progress(claim.id, sum(self._done.copy().values()) / len(claims))

        def finish(at: int) -> Result:
            claim, pending = claims[at], started[at]
            finding = pending if isinstance(pending, Finding) else pending()
            advance(claim, 1)
            if claim.hint:
                finding = finding.plus(Hint(claim.hint))
            result = Result.of(finding, claim.id, statements[at], claim.summary, ids.place(claim))
            return replace(
                result, fine_print=in_full(*claim.machine.fine_print()) if claim.machine else ""
            )

        started, statements = [], _statements(claims)
        for claim in claims:
            advance(claim, 0)
            started.append(self._start(claim, functools.partial(advance, claim)))
            advance(claim, isinstance(started[-1], Finding))
        return in_order(finish, range(len(claims)), jobs)

    def _start(self, claim: Claim, advance: Advance) -> Finding | Job:
        prover = self.prover
        if isinstance(claim, Provable):
            return prover.replay(claim, self.saved(claim.id)) or prover.decide(claim)
        if isinstance(claim, Fallacy):
            return prover.decide(claim)
        machine = self._runnable(claim)
        if isinstance(claim, SampleSize):
            from pacverify.decide.sample_sizes import Judge

            theorems = list(dict.fromkeys([*self.known, *specs.claims_in([])]))
            return Judge(prover, machine, theorems).formula(claim, lambda _, n: advance(n))
        if isinstance(claim, FailsLike):
            from pacverify.decide.code_audit import claimed

            structure = prover.structure(claim.machine)
            return lambda: claimed(
                claim, machine, structure, self.seed, lambda _, done: advance(done)
            )
        return lambda: self._about_code(claim, advance)

    def _runnable(self, claim: Claim) -> Machine:
        from pacverify.decide.parameters import at_values

        return claim.machine and at_values(claim.machine, claim.machine.values)  # type: ignore[return-value]

    def _about_code(self, claim: Claim, advance: Advance) -> Finding:
        from pacspec.learning.model import ComputesModel
        from pacverify.conform.properties import Standard
        from pacverify.decide.conformance import conformance
        from pacverify.subject.source import source_of, whole_module

        run: Callable[..., Finding] = functools.partial(
            in_child, seed=self.seed, seconds=CALL_SECONDS, advance=advance
        )
        if isinstance(claim, ComputesModel):
            checker = "pacverify.conform.general_model:conform"
            return run(checker, claim.risks, claim.loss, source=whole_module(claim.module))
        assert isinstance(claim, Implements | BoundHolds)
        source = replace(
            source_of(claim.code, Path(claim.location.file).parent), megabytes=MEGABYTES
        )
        if isinstance(claim, BoundHolds):
            checker = "pacverify.measure.bound_machine:exercise"
            try:
                return run(checker, claim.bound, self._runnable(claim), source=source)
            except InputError as error:
                raise InputError(f"{ids.place(claim)}: {claim.id}: {error}") from None
        standard = Standard.of(self._runnable(claim), claim.mistake_bounds)
        wanted, saved = list(standard.statements), self.saved(claim.id)
        findings = conformance(standard, wanted, saved, source, self.seed, CALL_SECONDS, advance)
        failed = [each for each in findings if findings[each].verdict is Verdict.REFUTED]
        if not failed:
            return min(findings.values(), key=lambda each: each.verdict is Verdict.TESTED)
        reasons = [f"it fails {', '.join(failed)}", findings[failed[0]].reason]
        return replace(findings[failed[0]], reason="; ".join(filter(None, reasons)))


def _statements(claims: Sequence[Claim]) -> list[str]:
    """A statement gives its learner's name. Where two learners share one, it gives the rest."""
    named: dict[str, set[Machine]] = {}
    for machine in filter(None, (claim.machine for claim in claims)):
        named.setdefault(machine.name, set()).add(machine.general)
    return [
        f"{claim.text}; the learner has {in_full(*claim.machine.pseudocode())}"
        if claim.machine and len(named[claim.machine.name]) > 1
        else claim.text
        for claim in claims
    ]
