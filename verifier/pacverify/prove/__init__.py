"""Proofs, and counterexamples to claims. The only user of Z3."""
