"""The built-in learners and claims. They use only what a user's spec file can use."""

__all__ = ["supergraph_pac"]

# Checking one claim should not pay for tracing every proof.
TRACE_ON_DEMAND = True

# The modules that hold claims, in the order of the report, each with any learner that commands take
# by name.
MODULES = {
    "supergraph": "supergraph",
    "subgraph": "subgraph",
    "conjunctions": "conjunction",
    "erm": "erm",
    "version_space": "version_space",
    "logic": "",
    "analysis": "",
    "sums": "",
    "vectors": "",
    "counting": "",
    "binomials": "",
    "order": "",
    "probability": "",
    "realizable": "",
    "supergraph_pac": "",
    "antichain": "",
    "subgraph_pac": "",
    "agnostic": "",
    "find_s": "find-s",
    "rectangle": "rectangle",
    "halving": "halving",
    "stump": "stump",
    "strips": "",
    "threshold": "threshold",
    "rectangle_pac": "",
    "sauer": "",
    "vc": "",
    "rectangle_vc": "",
    "perceptron": "perceptron",
    "winnow": "winnow",
    "weighted_majority": "weighted-majority",
    "k_cnf": "k-cnf",
    "decision_list": "decision-list",
    "candidate_elimination": "candidate-elimination",
    "derived": "",
    "tight_counts": "",
    "noisy_erm": "",
    "bayes": "",
    "fallacies": "",
    "course_fallacies": "",
    "runtime": "",
    "runtime_model": "",
    "bound_tests": "",
}

LEARNERS = dict(sorted((name, module) for module, name in MODULES.items() if name))
