"""`pacverify check --mutate`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacspec.lang.claims import Claim
from pacspec.lang.provable import Provable, claims_under
from pacspec.learning.learner import machine_of
from pacspec.learning.machine import Machine
from pacverify.decide import ids
from pacverify.errors import InputError
from pacverify.kernel.solver import Solver
from pacverify.prove.mutation import Mutation, learner_of
from pacverify.results import Finding, Progress, Result, Verdict
from pacverify.results.evidence import Evidence, Mutants, OneMutant


def mutation_results(
    solver: Solver, claims: Sequence[Claim], results: Sequence[Result], progress: Progress | None
) -> Iterator[tuple[Machine, Result]]:
    """For each learner, a result for each mutant that is not dealt with, or one that all are."""
    provable = [claim for claim in claims if isinstance(claim, Provable)]
    failed = {result.id for result in results if not result.ok}
    learners = {learner: claim for claim in provable[::-1] if (learner := learner_of(claim))}
    if not learners:
        raise InputError("--mutate needs a selected claim about a learner, such as an invariant.")
    for learner, first in reversed(learners.items()):
        name, place, machine = learner.name, ids.place(first), machine_of(learner)
        rejected = f"Every mutant of {name} is rejected by a claim, or is proved equivalent."
        own = [claim for claim in provable if learner in map(learner_of, claims_under(claim))]
        if failed & {claim.id for claim in own}:
            finding = Finding(Verdict.UNKNOWN, "its claims must be proved first")
            yield machine, Result.of(finding, f"{name}.mutants", rejected, rejected, place)
            continue

        def advance(done: float, doing: str = f"mutating {name}") -> None:
            if progress:
                progress(doing, done)

        killed, equivalent, others = Mutation(solver, learner, own).run(advance)
        counts = Evidence.of(Mutants(killed, equivalent, len(others)))
        if not others:
            reason = f"{killed} rejected, {equivalent} equivalent"
            finding = Finding(Verdict.EXACT, reason, evidence=counts)
            yield machine, Result.of(finding, f"{name}.mutants", rejected, rejected, place)
        for at, (change, finding) in enumerate(others.items(), 1):
            statement = f"Some claim should fail if {change}"
            finding = replace(finding, evidence=counts.plus(OneMutant(change)))
            yield machine, Result.of(finding, f"{name}.mutant_{at}", statement, statement, place)
