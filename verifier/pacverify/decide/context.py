"""What every checker of a claim is given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pacspec.lang.claims import Claim
from pacverify.prove.prover import Prover
from pacverify.results import Finding
from pacverify.results.evidence import Json

# Work that needs no solver, and so may run beside other such work.
Job: TypeAlias = Callable[[], Finding]


@dataclass(frozen=True)
class Context:
    prover: Prover
    known: Sequence[Claim]  # those of the same call
    seed: int
    saved: Sequence[Json]  # the claim's earlier counterexamples
    advance: Callable[[float], None]  # is told the share of this claim's work that is done
