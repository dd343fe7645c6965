"""The NumPy learners are held to the specs."""

from pacspec import FailsLike, Implements

from .candidate_elimination import candidate_elimination
from .conjunctions import conjunction
from .decision_list import decision_list
from .erm import erm
from .find_s import find_s
from .halving import halving
from .k_cnf import k_cnf
from .perceptron import perceptron
from .rectangle import rectangle
from .stump import stump
from .subgraph import subgraph
from .supergraph import supergraph
from .threshold import threshold
from .version_space import version_space
from .weighted_majority import weighted_majority
from .winnow import winnow

__all__: list[str] = []

Implements("runtime.supergraph", supergraph, "pacverify.runtime:SupergraphLearner")
Implements("runtime.subgraph", subgraph, "pacverify.runtime:SubgraphLearner")
Implements("runtime.sparse_supergraph", supergraph, "pacverify.runtime:SparseSupergraphLearner")
Implements("runtime.sparse_subgraph", subgraph, "pacverify.runtime:SparseSubgraphLearner")
Implements("runtime.conjunction", conjunction, "pacverify.runtime:ConjunctionLearner")
Implements("runtime.erm", erm, "pacverify.runtime:ERM")
Implements("runtime.version_space", version_space, "pacverify.runtime:ERM")
Implements("runtime.find-s", find_s, "pacverify.runtime:FindSLearner")
Implements("runtime.rectangle", rectangle, "pacverify.runtime:RectangleLearner")
Implements("runtime.halving", halving, "pacverify.runtime:HalvingLearner")
Implements("runtime.stump", stump, "pacverify.runtime:StumpLearner")
Implements("runtime.threshold", threshold, "pacverify.runtime:ThresholdLearner")
Implements("runtime.perceptron", perceptron, "pacverify.runtime:PerceptronLearner")
Implements("runtime.winnow", winnow, "pacverify.runtime:WinnowLearner")
Implements(
    "runtime.weighted-majority", weighted_majority, "pacverify.runtime:WeightedMajorityLearner"
)
Implements("runtime.k-cnf", k_cnf, "pacverify.runtime:KCNFLearner")
Implements("runtime.decision-list", decision_list, "pacverify.runtime:DecisionListLearner")
Implements(
    "runtime.candidate-elimination",
    candidate_elimination,
    "pacverify.runtime:CandidateEliminationLearner",
)

FailsLike("runtime.supergraph_rate", supergraph, "pacverify.runtime:SupergraphLearner")
FailsLike("runtime.subgraph_rate", subgraph, "pacverify.runtime:SubgraphLearner")
