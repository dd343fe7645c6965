"""The sample bounds that `pacverify bound` offers, each with the theorem that proves it."""

from typing import NamedTuple

from pacspec import Bound, Provable

from . import agnostic, antichain, bounds, noise, noisy_erm, realizable, supergraph_pac, vc

__all__: list[str] = []


class Method(NamedTuple):
    bound: Bound
    theorem: Provable
    conditions: str
    assumes: tuple[str, ...] | None = None  # as the prover found, if it was asked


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
BY_DIMENSION = Method(bounds.vc, vc.realizable_pac, _CONSISTENT)
UNDER_NOISE = Method(
    noise.noisy,
    noisy_erm.noisy_pac,
    "ERM; some hypothesis has no error, and each label is flipped at that rate, whatever the input",
)
