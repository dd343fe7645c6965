"""The built-in learners and claims. They use only what a user's spec file can use."""

__all__ = ["supergraph_pac"]

# Checking one claim should not pay for tracing every proof.
TRACE_ON_DEMAND = True

# The modules that hold claims, in the order of the report.
MODULES = (
    "supergraph",
    "subgraph",
    "conjunctions",
    "erm",
    "version_space",
    "analysis",
    "sums",
    "probability",
    "realizable",
    "supergraph_pac",
    "antichain",
    "subgraph_pac",
    "agnostic",
    "find_s",
    "rectangle",
    "halving",
    "stump",
    "derived",
    "bayes",
    "fallacies",
    "runtime",
    "runtime_model",
    "bound_tests",
)

# The learners that commands take by name, each with its module.
LEARNERS = {
    "conjunction": "conjunctions",
    "erm": "erm",
    "find_s": "find_s",
    "halving": "halving",
    "rectangle": "rectangle",
    "stump": "stump",
    "subgraph": "subgraph",
    "supergraph": "supergraph",
    "version_space": "version_space",
}
