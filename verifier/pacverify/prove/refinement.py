"""Have the kernel prove the theorem about some translated code."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pacspec.core.errors import NotComputableError
from pacspec.core.facts import Derivation, Fact, Statement
from pacspec.core.terms import Term, conjoin
from pacverify.kernel.rules import Kernel, Proved
from pacverify.kernel.solver import Budget, OutOfTimeError, Solver, Status
from pacverify.prove.aiming import aim_at
from pacverify.prove.invariants import NOWHERE, Invariants, have
from pacverify.prove.vacuity import satisfiable
from pacverify.results import Finding
from pacverify.symbolic.theorem import Aim, Obligation, Theorem

BUDGET = Budget(work=400_000)
_GLANCE = 0.05  # of that work


class Unproved(NamedTuple):
    reason: str
    failed: Obligation | None = None
    aim: Aim | None = None


def refines(solver: Solver, theorem: Theorem, persists: bool = True) -> Finding | Unproved:
    """If it persists, it tries again with more givens, and then finds where to aim the tester."""
    found: Finding | Unproved | None = None
    try:
        found = _attempt(solver, theorem, theorem.givens)
        if isinstance(found, Finding) or not persists:
            return found
        again = _attempt(solver, theorem, [*theorem.givens, *theorem.further])
        if isinstance(again, Finding) or not (failed := again.failed or found.failed):
            return again
        found = again if again.failed else found
        return found._replace(aim=aim_at(solver, theorem, failed.formula))
    except (OutOfTimeError, NotComputableError, RecursionError) as limit:
        return found or Unproved(str(limit))


def _attempt(solver: Solver, theorem: Theorem, givens: Sequence[Term]) -> Finding | Unproved:
    solver.begin()
    if satisfiable(solver, givens, _GLANCE) is Status.UNSAT:
        return Unproved("no sample meets what is assumed")
    invariants = Invariants(solver, theorem.guide, givens)
    for is_careful in False, True:
        invariants.settle(is_careful)
        steps: dict[Fact, Obligation] = {
            have(each.formula, *(fact for _, fact in invariants.about(each.formula))): each
            for each in theorem.obligations
        }
        proof = have(conjoin(each.formula for each in theorem.obligations), *steps)
        statement = Statement(tuple(theorem.parameters), tuple(givens), proof.formula)
        outcome = Kernel(solver).prove(Derivation("refines", statement, proof, {}, NOWHERE))
        if isinstance(outcome, Proved):
            return outcome.finding()
        if outcome.step and (failed := steps.get(outcome.step.source)):
            return Unproved(": ".join(filter(None, [failed.place, failed.trouble])), failed)
        why = outcome.detail or outcome.kind
    return Unproved(f"its invariants could not be proved ({why})")
