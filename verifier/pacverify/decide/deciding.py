"""Hand each kind of claim to its checker."""

from __future__ import annotations

import functools
import pkgutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pacspec.lang.claims import Claim
from pacspec.lang.in_full import in_full
from pacspec.learning.machine import Machine
from pacverify.decide import ids
from pacverify.decide.context import Context, Job
from pacverify.prove.prover import Prover
from pacverify.results import Finding, Progress, Result, Verdict
from pacverify.results.evidence import Hint, Json, Stuck, Trouble
from pacverify.support.parallel import in_order

# A kind of claim, or of a claim's base class, and its checker, which is loaded on first use.
CHECKERS = {
    "pacspec.lang.provable:Provable": "pacverify.decide.formulas:check_formula",
    "pacspec.lang.theorems:Fallacy": "pacverify.decide.formulas:check_fallacy",
    "pacspec.learning.dimension:Dimension": "pacverify.decide.dimensions:check_dimension",
    "pacspec.learning.guarantees:SampleSize": "pacverify.decide.sample_sizes:check_sample_size",
    "pacspec.learning.code:Implements": "pacverify.decide.conformance:check_implements",
    "pacspec.learning.code:FailsLike": "pacverify.decide.code_audit:check_fails_like",
    "pacspec.learning.bounds:BoundHolds": "pacverify.decide.about_code:check_bound",
    "pacspec.learning.model:ComputesModel": "pacverify.decide.about_code:check_model",
}


@dataclass
class Decider:
    prover: Prover
    known: Sequence[Claim]
    seed: int = 0
    saved: Callable[[str], Sequence[Json]] = lambda id: ()
    progress: Progress | None = None
    _done: dict[Claim, float] = field(default_factory=dict)

    def results(self, claims: Sequence[Claim], jobs: int = 1) -> list[Result]:
        """Proofs go first. Claims about code then go `jobs` at a time."""

        def advance(claim: Claim, share: float) -> None:
            self._done[claim] = share
            if self.progress:
                self.progress(claim.id, sum(self._done.copy().values()) / len(claims))

        def finish(at: int) -> Result:
            claim, pending = claims[at], started[at]
            since = time.monotonic()
            finding = pending if isinstance(pending, Finding) else pending()
            taken = seconds[at] + time.monotonic() - since
            advance(claim, 1)
            stuck = finding.evidence.find(Stuck)
            if claim.hint and not (stuck and stuck.stuck == Trouble.LEMMA):
                finding = finding.plus(Hint(claim.hint))
            result = Result.of(
                finding, claim.id, statements[at], claim.summary, ids.place(claim), claim.machine
            )
            return replace(result, fine_print=in_full(*claim.fine_print()), seconds=taken)

        started, seconds, stated = [], list[float](), _statements(claims)
        self.prover.when_idle(None for _ in map(stated, claims))
        for claim in claims:
            advance(claim, 0)
            tell = functools.partial(advance, claim)
            context = Context(self.prover, self.known, self.seed, self.saved(claim.id), tell)
            since = time.monotonic()
            started.append(_checker(claim)(claim, context))
            seconds.append(time.monotonic() - since)
            advance(claim, isinstance(started[-1], Finding))
        statements = list(map(stated, claims))
        return in_order(finish, range(len(claims)), jobs)


def _checker(claim: Claim) -> Callable[[Claim, Context], Finding | Job]:
    for kind in type(claim).__mro__:
        if home := CHECKERS.get(f"{kind.__module__}:{kind.__qualname__}"):
            checker: Callable[[Claim, Context], Finding | Job] = pkgutil.resolve_name(home)
            return checker
    return lambda claim, context: Finding(
        Verdict.UNKNOWN, f"nothing checks a {type(claim).__name__}"
    )


def _statements(claims: Sequence[Claim]) -> Callable[[Claim], str]:
    """A statement gives its learner's name. Where two learners share one, it gives the rest."""
    named: dict[str, set[Machine]] = {}
    for machine in filter(None, (claim.machine for claim in claims)):
        named.setdefault(machine.name, set()).add(machine.general)

    @functools.cache
    def stated(claim: Claim) -> str:
        if claim.machine and len(named[claim.machine.name]) > 1:
            return f"{claim.text}; the learner has {in_full(*claim.machine.pseudocode())}"
        return claim.text

    return stated
