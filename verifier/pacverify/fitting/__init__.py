"""Take a user's sample to a built-in learner."""

# The learners that `learn` takes, each with its `Builtin`, which is loaded on first use.
BUILTINS = {
    "supergraph": "pacverify.fitting.graphs:SUPERGRAPH",
    "subgraph": "pacverify.fitting.graphs:SUBGRAPH",
    "find-s": "pacverify.fitting.patterns:FIND_S",
    "conjunction": "pacverify.fitting.patterns:CONJUNCTION",
    "rectangle": "pacverify.fitting.rectangle:RECTANGLE",
    "stump": "pacverify.fitting.stump:STUMP",
    "threshold": "pacverify.fitting.threshold:THRESHOLD",
    "k-cnf": "pacverify.fitting.formulas:K_CNF",
    "decision-list": "pacverify.fitting.formulas:DECISION_LIST",
    "candidate-elimination": "pacverify.fitting.patterns:CANDIDATE_ELIMINATION",
}
