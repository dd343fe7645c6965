"""One claim, laid out for a reader: the learner, the statement, and the proof or the witness."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from pathlib import Path

from pacspec.catalogue.base import DEEP
from pacspec.display.documents import Block, Kind
from pacspec.display.glossary import glossary
from pacspec.display.sketch import (
    TESTED,
    Sketch,
    definition_blocks,
    heading,
    learner_blocks,
    parameter_blocks,
    statement_blocks,
)
from pacspec.lang.claims import Claim
from pacspec.lang.provable import Provable, claims_under
from pacspec.lang.theorems import Fallacy, Theorem
from pacspec.learning.guarantees import Learns
from pacspec.learning.machine import Machine
from pacverify.report.details import advice, assumed, counts
from pacverify.results import Result, Verdict

_DEEP = "This is a deep theorem. It is cited from the literature, and is not proved here."


def listing(claims: Sequence[Claim]) -> list[Block]:
    def subject(claim: Claim) -> str:
        return claim.id.rpartition(".")[0]

    blocks = [Block(["Claims"], Kind.TITLE)]
    for name, group in itertools.groupby(sorted(claims, key=subject), subject):
        blocks += [heading(name), *(Block([f"{c.id}: {c.summary or c.text}"]) for c in group)]
    return blocks


def machine_under(claim: Claim) -> Machine | None:
    """The learner that the claim is about, if there is just one."""
    if isinstance(claim, Fallacy | Learns):
        return machine_under(claim.claim) if isinstance(claim, Fallacy) else claim.machine
    under = claims_under(claim) if isinstance(claim, Provable) else [claim]
    machines = {each.machine for each in under if each.machine}
    return machines.pop() if len(machines) == 1 else None


def lesson(claim: Claim, result: Result | None, sketch: Sketch) -> list[Block]:
    machine = machine_under(claim)
    verdict = "assumed" if result is None else result.verdict.value
    body = [*(learner_blocks(machine) if machine else []), *argument(claim, result, sketch)]
    key = glossary(body)
    return [
        Block([f"{claim.id}: {verdict}"], Kind.TITLE),
        *([Block([claim.summary])] if claim.summary else []),
        *[Block([_DEEP])] * (claim in DEEP),
        *[Block([f"To read the formulas: {' '.join(key)}"])] * bool(key),
        *body,
        *(
            [Block([f"The proof {assumed(result.assumes)}."])]
            if result is not None and result.assumes
            else []
        ),
        *(Block([line]) for line in _how_to_cite(claim)),
    ]


def _how_to_cite(claim: Claim) -> list[str]:
    """For a theorem that its module offers, and for any of a user's own files."""
    module = claim.namespace
    names = [name for name, value in module.items() if value is claim]
    names = [name for name in names if name in module.get("__all__", names)]
    if not (isinstance(claim, Theorem) and names and "__file__" in module):
        return []
    home = module["__name__"] if module.get("__package__") else Path(module["__file__"]).stem
    arguments = ", ".join(each.payload for each in claim.parameters)
    return [f"To cite it: from {home} import {names[0]}; {names[0]}({arguments})"]


def argument(
    claim: Claim, result: Result | None, sketch: Sketch, story: bool = True
) -> list[Block]:
    stated = claim.claim if isinstance(claim, Fallacy) else claim
    said = statement_blocks(stated) if isinstance(stated, Provable) else [Block([claim.text])]
    if isinstance(stated, Provable) and not isinstance(stated, Learns):
        said = parameter_blocks(stated) + said
    rest: list[Block] = []
    if result is not None and result.counterexample:
        told = [heading("Counterexample"), *(Block([s]) for s in result.counterexample["story"])]
        rest += told * story
    elif isinstance(stated, Provable):
        rest += [heading("Proof"), *sketch.of(stated)]
    elif result is not None and result.verdict is Verdict.TESTED:
        lines = [*filter(None, [result.reason]), *counts(result.evidence)]
        rest += [heading("Evidence, which is not a proof")]
        rest += [Block([line], number=str(at), mark=TESTED) for at, line in enumerate(lines, 1)]
    if result is not None and result.verdict is not Verdict.TESTED and story:
        notes = [result.reason, *advice(result.evidence), claim.hint * (not result.ok)]
        rest += [Block([note]) for note in notes if note]
    if isinstance(claim, Fallacy):
        truth = claim.instead
        rest += [
            heading("What is true"),
            Block([f"{truth.id}: {truth.summary}"], mark=sketch.marks(truth, None)),
        ]
        rest += statement_blocks(truth)
    names = definition_blocks([*said, *rest])
    title = "The fallacy" if isinstance(claim, Fallacy) else "Claim"
    return [heading(title), *said, *[heading("Notation")] * bool(names), *names, *rest]
