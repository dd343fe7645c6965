"""The built-in learners and claims. They use only what a user's spec file can use."""

# The modules that hold claims, in the order of the report.
MODULES = ("supergraph", "subgraph", "conjunctions", "erm", "version_space", "runtime", "bounds")
