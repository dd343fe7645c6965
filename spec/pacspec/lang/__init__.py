"""Trace Python into terms, and print them."""
