"""Learners, and what a claim about one says."""
