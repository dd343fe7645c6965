"""Hand claims to the kernel, each frozen as it stands, with the lemmas under it."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from itertools import dropwhile
from types import MappingProxyType
from typing import cast

from pacspec.core.errors import NotComputableError
from pacspec.core.facts import Cited, Derivation, cited_in
from pacspec.lang.provable import Provable
from pacverify.kernel.rules import Kernel, Preview, Proved, StuckError
from pacverify.kernel.solver import OutOfTimeError, Solver
from pacverify.prove.congruence import AIDING_SECONDS, respelled
from pacverify.results.evidence import Trouble


class Derivations:
    def __init__(self, solver: Solver) -> None:
        self._solver, self._kernel = solver, Kernel(solver)
        self._added: dict[Provable, list[Provable]] = {}
        self._frozen: dict[Provable, Derivation] = {}
        self.axioms: dict[Derivation, Provable] = {}

    def _freeze(self, claim: Provable, above: tuple[Provable, ...] = ()) -> Derivation:
        if claim in above:
            raise StuckError(Trouble.CIRCLE, "its citations go round in a circle")
        if claim not in self._frozen:
            lemmas: dict[Cited, Derivation] = {
                each: self._freeze(each, (*above, claim)) for each in claim.lemmas()
            }
            frozen = self._frozen[claim] = Derivation(
                claim.id,
                claim.statement,
                claim.proof,
                MappingProxyType(lemmas),
                claim.location,
                claim.effort,
            )
            if frozen.proof is None:
                self.axioms[frozen] = claim
        return self._frozen[claim]

    def look_ahead(self, claim: Provable) -> Preview:
        return self._kernel.look_ahead(self._freeze(claim))

    def prove(self, claim: Provable) -> Proved | StuckError:
        try:
            outcome = self._kernel.prove(self._freeze(claim))
        except StuckError as circle:
            return circle
        if isinstance(outcome, Proved) or claim in self._added:
            return outcome
        if outcome.kind is Trouble.LEMMA:
            if any(isinstance(self.prove(each), StuckError) for each in claim.lemmas()):
                return self._kernel.prove(self._freeze(claim))
            return self.prove(claim)
        self._added[claim] = []
        return self._respelled(claim, outcome)

    def _respelled(self, claim: Provable, stuck: StuckError) -> Proved | StuckError:
        frozen, proof = self._frozen[claim], None
        if stuck.step and frozen.proof:
            rest = dropwhile(lambda each: each is not stuck.step, self._kernel.obligations(frozen))
            self._solver.begin(AIDING_SECONDS)
            with contextlib.suppress(OutOfTimeError, NotComputableError, RecursionError):
                proof = respelled(self._solver, frozen.proof, list(rest))
        if proof is None:
            return stuck
        added = [cast(Provable, each) for each in cited_in(proof) if each not in frozen.lemmas]
        lemmas = dict(frozen.lemmas)
        lemmas.update((each, self._freeze(each)) for each in added)
        other = replace(frozen, proof=proof, lemmas=MappingProxyType(lemmas))
        outcome = self._kernel.prove(other)
        if isinstance(outcome, StuckError) and outcome.step is None:
            return stuck
        self._added[claim] = added
        self._replace(claim, other)
        return outcome

    def added(self, claim: Provable) -> list[Provable]:
        """The lemmas that its proof cites here, and that its author's does not."""
        return self._added.get(claim, [])

    def prove_as(self, claim: Provable, other: Provable) -> Proved | StuckError:
        """Let the proof of another claim with the very same statement serve for this one."""
        if other.statement is claim.statement and isinstance(self.prove(other), Proved):
            self._added[claim] = self.added(other)
            self._replace(claim, self._frozen[other])
        return self.prove(claim)

    def _replace(self, claim: Provable, frozen: Derivation) -> None:
        """Those that were frozen ahead of their turn may cite the proof that failed."""
        stale = {self._frozen[claim]}
        for each, old in list(self._frozen.items()):
            if each is not claim and not stale.isdisjoint(old.lemmas.values()):
                stale.add(self._frozen.pop(each))
        del self._frozen[claim]  # so that each still comes after its lemmas
        self._frozen[claim] = frozen

    def queries(self, claim: Provable) -> list[str]:
        return self._kernel.queries.get(self._frozen[claim], []) if claim in self._frozen else []
