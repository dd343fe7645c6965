"""Learners in NumPy. They share nothing with the specs that they are tested against."""

from pacverify.runtime.candidate_elimination import CandidateEliminationLearner
from pacverify.runtime.conjunctions import ConjunctionLearner
from pacverify.runtime.decision_lists import DecisionListLearner
from pacverify.runtime.distributions import JointDistribution
from pacverify.runtime.erm import ERM
from pacverify.runtime.find_s import ANY, FindSLearner
from pacverify.runtime.graphs import SubgraphLearner, SupergraphLearner
from pacverify.runtime.halving import HalvingLearner
from pacverify.runtime.k_cnf import KCNFLearner
from pacverify.runtime.losses import cross_entropy, log_loss, square_loss, zero_one_loss
from pacverify.runtime.online import PerceptronLearner, WeightedMajorityLearner, WinnowLearner
from pacverify.runtime.packed import Packed, pack
from pacverify.runtime.rectangles import RectangleLearner
from pacverify.runtime.risks import (
    bayes_predictor,
    bayes_risk,
    empirical_risk,
    is_representative,
    risk,
)
from pacverify.runtime.sparse import Sparse, SparseSubgraphLearner, SparseSupergraphLearner
from pacverify.runtime.stumps import StumpLearner
from pacverify.runtime.thresholds import ThresholdLearner

__all__ = [
    "ANY",
    "ERM",
    "CandidateEliminationLearner",
    "ConjunctionLearner",
    "DecisionListLearner",
    "FindSLearner",
    "HalvingLearner",
    "JointDistribution",
    "KCNFLearner",
    "Packed",
    "PerceptronLearner",
    "RectangleLearner",
    "Sparse",
    "SparseSubgraphLearner",
    "SparseSupergraphLearner",
    "StumpLearner",
    "SubgraphLearner",
    "SupergraphLearner",
    "ThresholdLearner",
    "WeightedMajorityLearner",
    "WinnowLearner",
    "bayes_predictor",
    "bayes_risk",
    "cross_entropy",
    "empirical_risk",
    "is_representative",
    "log_loss",
    "pack",
    "risk",
    "square_loss",
    "zero_one_loss",
]
