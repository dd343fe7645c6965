"""The language in which learners, and claims about them, are written. See docs/language.md."""

from pacspec.lang.bounds import Bound, BoundHolds, Guarantee
from pacspec.lang.code import Implements
from pacspec.lang.containers import Map, Record, Set
from pacspec.lang.errors import SpecError
from pacspec.lang.facts import Provable
from pacspec.lang.learner import Learner
from pacspec.lang.logic import (
    every,
    everything,
    exists,
    exp,
    floor,
    forall,
    implies,
    ite,
    ln,
    named,
    product,
    total,
)
from pacspec.lang.probability import Distribution
from pacspec.lang.proofs import Goal, Proof, Reason, calc, for_any, given, have, induction, suppose
from pacspec.lang.scalars import FALSE, TRUE, Bool, Element, Int, Pair, Real
from pacspec.lang.theorems import axiom, fallacy, theorem
from pacspec.lang.value import Value
from pacspec.lang.views import State, Step

__all__ = [
    "FALSE",
    "TRUE",
    "Bool",
    "Bound",
    "BoundHolds",
    "Distribution",
    "Element",
    "Goal",
    "Guarantee",
    "Implements",
    "Int",
    "Learner",
    "Map",
    "Pair",
    "Proof",
    "Provable",
    "Real",
    "Reason",
    "Record",
    "Set",
    "SpecError",
    "State",
    "Step",
    "Value",
    "axiom",
    "calc",
    "every",
    "everything",
    "exists",
    "exp",
    "fallacy",
    "floor",
    "for_any",
    "forall",
    "given",
    "have",
    "implies",
    "induction",
    "ite",
    "ln",
    "named",
    "product",
    "suppose",
    "theorem",
    "total",
]
