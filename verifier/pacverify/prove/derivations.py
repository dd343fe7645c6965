"""Hand claims to the kernel, each frozen as it stands, with the lemmas under it."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from types import MappingProxyType

from pacspec.core.facts import Cited, Derivation
from pacspec.core.terms import Term
from pacspec.lang.provable import Provable
from pacverify.kernel.rules import Kernel, Proved, StuckError
from pacverify.kernel.solver import Solver
from pacverify.results.evidence import Trouble


class Derivations:
    def __init__(self, solver: Solver) -> None:
        self._kernel = Kernel(solver)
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
                claim.id, claim.statement, claim.proof, MappingProxyType(lemmas), claim.location
            )
            if frozen.proof is None:
                self.axioms[frozen] = claim
        return self._frozen[claim]

    def look_ahead(self, claim: Provable) -> Generator[None, None, Sequence[Term]]:
        return self._kernel.look_ahead(self._freeze(claim))

    def prove(self, claim: Provable) -> Proved | StuckError:
        try:
            return self._kernel.prove(self._freeze(claim))
        except StuckError as circle:
            return circle

    def prove_as(self, claim: Provable, other: Provable) -> Proved | StuckError:
        """Let the proof of another claim with the very same statement serve for this one."""
        if other.statement is claim.statement and isinstance(self.prove(other), Proved):
            # Those that were frozen ahead of their turn may cite the proof that failed.
            self._frozen = {c: d for c, d in self._frozen.items() if d in self._kernel.queries}
            self._frozen[claim] = self._frozen[other]
        return self.prove(claim)

    def queries(self, claim: Provable) -> list[str]:
        return self._kernel.queries.get(self._frozen[claim], []) if claim in self._frozen else []
