"""Samples in users' files."""
