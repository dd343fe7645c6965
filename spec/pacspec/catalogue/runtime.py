"""The NumPy learners are held to the specs."""

from pacspec import FailsLike, Implements

from .conjunctions import conjunction
from .erm import erm
from .find_s import find_s
from .halving import halving
from .rectangle import rectangle
from .stump import stump
from .subgraph import subgraph
from .supergraph import supergraph
from .version_space import version_space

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

FailsLike("runtime.supergraph_rate", supergraph, "pacverify.runtime:SupergraphLearner")
FailsLike("runtime.subgraph_rate", subgraph, "pacverify.runtime:SubgraphLearner")
