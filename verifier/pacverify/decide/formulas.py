"""Claims that are formulas go to the prover."""

from __future__ import annotations

from pacspec.lang.provable import Provable
from pacspec.lang.theorems import Fallacy
from pacverify.decide.context import Context
from pacverify.results import Finding


def check_formula(claim: Provable, context: Context) -> Finding:
    return context.prover.replay(claim, context.saved) or context.prover.decide(claim)


def check_fallacy(claim: Fallacy, context: Context) -> Finding:
    return context.prover.decide(claim)
