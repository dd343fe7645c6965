"""The language in which learners, and claims about them, are written. See docs/language.md."""

from pacspec.core.errors import SpecError
from pacspec.lang.containers import Record, Set
from pacspec.lang.logic import (
    choose,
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
    total,
)
from pacspec.lang.maps import List, Map
from pacspec.lang.maybe import Maybe
from pacspec.lang.parameters import parameter
from pacspec.lang.probability import Distribution
from pacspec.lang.proofs import Goal, Proof, Reason, calc, for_any, given, have, induction, suppose
from pacspec.lang.provable import Provable
from pacspec.lang.scalars import FALSE, TRUE, Bool, Element, Int, Ordered, Pair, Real
from pacspec.lang.theorems import axiom, fallacy, theorem
from pacspec.lang.value import Value
from pacspec.learning.batches import Batch
from pacspec.learning.bounds import Bound, BoundHolds, Guarantee
from pacspec.learning.code import FailsLike, Implements
from pacspec.learning.guarantees import Experiment, Outcome, learns, sample_size
from pacspec.learning.learner import Learner
from pacspec.learning.views import State, Step

__all__ = [
    "FALSE",
    "TRUE",
    "Batch",
    "Bool",
    "Bound",
    "BoundHolds",
    "Distribution",
    "Element",
    "Experiment",
    "FailsLike",
    "Goal",
    "Guarantee",
    "Implements",
    "Int",
    "Learner",
    "List",
    "Map",
    "Maybe",
    "Ordered",
    "Outcome",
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
    "choose",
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
    "learns",
    "ln",
    "named",
    "parameter",
    "sample_size",
    "suppose",
    "theorem",
    "total",
]
