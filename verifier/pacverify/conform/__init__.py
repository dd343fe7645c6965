"""Stateful tests of code against a learner's spec. Everything here is derived from that spec."""
