"""Proofs for readers."""
