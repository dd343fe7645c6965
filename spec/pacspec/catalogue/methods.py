"""The sample bounds that `pacverify bound` offers, each with the theorem that proves it."""

from typing import NamedTuple

from pacspec import Bound, Provable

from . import agnostic, antichain, bounds, realizable, supergraph_pac

__all__: list[str] = []


class Method(NamedTuple):
    bound: Bound
    theorem: Provable
    conditions: str


_GRAPHS = "the supergraph or subgraph learner; labels with no noise"
_CONSISTENT = "any learner that fits its sample; 0-1 loss; some hypothesis has no error"

METHODS = (
    Method(bounds.antichain, antichain.antichain_pac, _GRAPHS),
    Method(bounds.edge, supergraph_pac.pac, _GRAPHS),
    Method(bounds.realizable_exact, realizable.realizable_exact_pac, _CONSISTENT),
    Method(bounds.realizable, realizable.realizable_pac, _CONSISTENT),
    Method(bounds.uniform, agnostic.uniform_convergence, "any distribution; a bounded loss"),
    Method(bounds.agnostic, agnostic.agnostic_pac, "ERM; any distribution; a bounded loss"),
)
