"""How learners and claims show themselves in a notebook."""

from __future__ import annotations

from pacspec.display.documents import Block, Kind, as_markdown
from pacspec.display.sketch import (
    Sketch,
    definition_blocks,
    heading,
    learner_blocks,
    line_blocks,
    parameter_blocks,
    statement_blocks,
)
from pacspec.lang.claims import Claim
from pacspec.lang.provable import Provable
from pacspec.learning.machine import Machine


def learner_markdown(machine: Machine) -> str:
    return as_markdown(learner_blocks(machine))


def claim_markdown(claim: Claim) -> str:
    """Nothing has been checked here, and each step says so. `pacverify.explain` checks them."""
    blocks = [Block([claim.id], Kind.TITLE), Block([claim.summary])]
    if not isinstance(claim, Provable):
        return as_markdown([*blocks, Block([claim.text])])
    said = [*parameter_blocks(claim), *statement_blocks(claim)]
    said += line_blocks(claim.fine_print())
    proof = [heading("Proof"), *Sketch().of(claim)]
    return as_markdown([*blocks, *said, *definition_blocks(said), *proof])
