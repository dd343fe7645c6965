"""`pacverify explain`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pacspec.display import documents
from pacspec.display.documents import Block
from pacspec.lang.claims import Claim
from pacspec.lang.provable import claims_under
from pacverify.decide import specs
from pacverify.decide.deciding import Decider
from pacverify.errors import InputError
from pacverify.kernel.solver import Budget, Solver
from pacverify.prove.prover import Prover
from pacverify.report.lesson import lesson, listing
from pacverify.results import Progress, Report
from pacverify.support.files import FileName

_FORMATS = {
    "text": documents.as_text,
    "markdown": documents.as_markdown,
    "latex": documents.as_latex,
}


@dataclass(frozen=True)
class Explanation:
    """`str` gives it in the format that was asked for."""

    report: Report  # has the claim's result; it is empty for an axiom, and for a list of claims
    _blocks: Sequence[Block]
    _format: str

    def __str__(self) -> str:
        return _FORMATS[self._format](self._blocks)

    def _repr_markdown_(self) -> str:
        return documents.as_markdown(self._blocks)

    def to_json(self) -> dict[str, Any]:
        return {**self.report.to_json(), "text": str(self)}


def explain(
    id: str | Claim | None = None,
    *files: FileName,
    format: str = "text",
    open: str | Sequence[str] = (),
    progress: Progress | None = None,
) -> Explanation:
    """Check one claim of the files or of the catalogue, and lay out its proof or counterexample.

    `open` holds globs of the lemmas to prove in full. With no id, the claims are listed. Raises
    `InputError` if the call or a file is wrong.
    """
    if format not in _FORMATS:
        raise InputError(f"the format is one of {', '.join(_FORMATS)}, not {format!r}.")
    with specs.room_for_deep_terms(), Solver(Budget()) as solver:
        known = specs.claims_in([id] if isinstance(id, Claim) else files)
        if id is None:
            return Explanation(Report(()), listing(known), format)
        claim, globs = id if isinstance(id, Claim) else _named(id, known), specs.as_globs(open)
        specs.selected(claims_under(claim), globs)
        prover = Prover(solver)
        results = (
            [] if claim.is_axiom else Decider(prover, known, progress=progress).results([claim])
        )
        sketch = prover.sketch(lambda lemma: bool(globs) and specs.matches(lemma.id, globs))
        blocks = lesson(claim, next(iter(results), None), sketch)
    return Explanation(Report(tuple(results)), blocks, format)


def _named(id: str, known: Sequence[Claim]) -> Claim:
    """Lemmas from other files, and axioms, can be asked about too."""
    claims = {claim.id: claim for claim in known}
    if id not in claims:
        under = (each for c in known for each in claims_under(c))
        claims |= {claim.id: claim for claim in under}
    if id not in claims:
        raise InputError(f"there is no claim {id!r}.{specs.suggestion(id, claims, False)}")
    return claims[id]
