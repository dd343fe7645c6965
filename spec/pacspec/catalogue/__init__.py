"""The built-in learners and claims. They use only what a user's spec file can use."""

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
    "subgraph_pac",
    "agnostic",
    "bayes",
    "fallacies",
    "runtime",
    "runtime_model",
    "bounds",
)
