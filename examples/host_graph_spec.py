"""A graph that lies within a known host. Only the host's edges count towards the bound.

pacverify check examples/host_graph_spec.py
pacverify bound --learner examples/host_graph_spec.py:hosted --vertices 5 \
    --set 'host=[[0,1],[1,2],[2,3],[3,4]]' --epsilon 0.1 --delta 0.05
"""

from pacspec import Learner, Pair, Set, ite, parameter
from pacspec.catalogue.counting import subsets
from pacspec.catalogue.realizable import finite_class_pac


class Edge(Pair): ...


class Graph(Set[Edge]): ...


host = parameter("host", Graph)

hosted = Learner(
    "hosted",
    parameters=[host],
    concept=Graph,
    example=Graph,
    label=lambda g, x: g <= x,
    targets=lambda g: g <= host,
    start=host,
    update=lambda h, x, y: ite(y, h & x, h),
)


@hosted.invariant
def contains_target(s):
    """h always contains G."""
    return s.target <= s.h


@hosted.invariant
def within_host(s):
    """h never leaves the host."""
    return s.h <= host


@hosted.invariant(using=[contains_target])
def consistent(s):
    """h fits every example seen."""
    return s.every(lambda x, y: hosted.label(s.h, x) == y)


# h is always a subgraph of the host, and there are at most 2^|host| of those.
finite_class_pac(
    hosted, consistent, stays=within_host, size=2 ** host.size(), counted=subsets(host)
)
