"""Find lemmas for an induction: guess many, and drop those that do not hold up (Houdini).

Nothing here is trusted. What it finds is proved again by the kernel.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pacspec.core.terms import Term, close, conjoin, constant, successor
from pacspec.learning.runs import RunClaim, Traced
from pacverify.kernel.instances import refutation
from pacverify.kernel.solver import Solver, Status
from pacverify.prove.sampled import SampledRuns
from pacverify.prove.vacuity import satisfiable

MOST_SURVIVORS = 60
_SHARE = 0.02  # of the usual work: a guess that is hard to prove is a poor lemma


class Support(NamedTuple):
    lemmas: list[Term]
    stands_alone: bool  # the lemmas are inductive without the claim
    claim: RunClaim  # the same statement, with the lemmas in use


def support(solver: Solver, claim: RunClaim, guesses: Sequence[Term]) -> Support | None:
    """A few of the guesses that carry the claim's induction. Earlier ones are preferred."""
    runs = SampledRuns(claim)
    if not guesses or runs.refute(claim, claim.body):
        return None
    steps = _Steps(solver, claim)
    kept = [guess for guess in guesses if not runs.refute(claim, guess)][:MOST_SURVIVORS]
    kept = [guess for guess in kept if steps.starts(guess)]
    while (fewer := [guess for guess in kept if steps.keeps(guess, kept)]) != kept:
        kept = fewer
    if not steps.carry(kept):
        return None
    # Halves first, because nearly all the guesses are of no use.
    run = len(kept)
    while run := run // 2:
        for at in reversed(range(0, len(kept), run)):
            if steps.carry(rest := kept[:at] + kept[at + run :]):
                kept = rest
    alone = all(steps.keeps(guess, kept, with_claim=False) for guess in kept)
    whole = Traced(claim.machine, conjoin(kept + [claim.body] * (not alone)), claim.beside)
    lemma = RunClaim.unlisted(f"{claim.id}_lemma", whole, using=claim.using)
    lemma.summary = "A lemma that the prover found."
    return Support(kept, alone, claim.restated(claim.body, [lemma]))


class _Steps:
    def __init__(self, solver: Solver, claim: RunClaim) -> None:
        self._solver, self._claim = solver, claim
        self._now = claim.machine.run.length
        self._next = successor(self._now)

    def _follows(self, goal: Term, assumed: Sequence[Term], *counts: Term) -> bool:
        claim = self._claim
        facts = [*claim.machine.run.premises(counts[-1]), *assumed]
        for lemma in claim.using:
            if not isinstance(lemma, RunClaim):
                facts.append(close(lemma.parameters, lemma.statement.formula))
                continue
            at = counts[:-1] if lemma.of_a_step else counts
            facts += [lemma.at(lemma.body, count) for count in at]
        return satisfiable(self._solver, refutation(facts, goal), _SHARE) is Status.UNSAT

    def starts(self, guess: Term) -> bool:
        return self._follows(self._claim.at(guess, constant(0)), [], constant(0))

    def keeps(self, guess: Term, among: Sequence[Term], with_claim: bool = True) -> bool:
        claim = self._claim
        known = [*among, *[claim.body] * (with_claim and not claim.of_a_step)]
        before = [claim.at(each, self._now) for each in known]
        return self._follows(claim.at(guess, self._next), before, self._now, self._next)

    def carry(self, lemmas: Sequence[Term]) -> bool:
        """Whether the lemmas give the claim, and are kept by every step."""
        claim = self._claim
        if claim.of_a_step:
            known = [claim.at(each, count) for each in lemmas for count in (self._now, self._next)]
            gives = self._follows(claim.at(claim.body, self._now), known, self._now, self._next)
        else:
            gives = self.keeps(claim.body, lemmas)
        return gives and all(self.keeps(each, lemmas) for each in lemmas)
