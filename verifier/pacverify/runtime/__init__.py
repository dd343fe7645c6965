"""Learners in NumPy. They share nothing with the specs that they are tested against."""

from pacverify.runtime.conjunctions import ConjunctionLearner
from pacverify.runtime.erm import ERM
from pacverify.runtime.graphs import SubgraphLearner, SupergraphLearner
from pacverify.runtime.losses import cross_entropy, log_loss, square_loss, zero_one_loss
from pacverify.runtime.packed import Packed, pack

__all__ = [
    "ERM",
    "ConjunctionLearner",
    "Packed",
    "SubgraphLearner",
    "SupergraphLearner",
    "cross_entropy",
    "log_loss",
    "pack",
    "square_loss",
    "zero_one_loss",
]
