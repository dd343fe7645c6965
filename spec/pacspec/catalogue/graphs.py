"""Graphs on a known set of vertices."""

from pacspec import Pair, Set

__all__ = ["Edge", "Graph"]


class Edge(Pair):
    """A possible edge."""


class Graph(Set[Edge]):
    """A graph is the set of its edges."""
