"""The Markov chain over folds gives what listing every sample gives."""

from fractions import Fraction
from random import Random

import pytest

from pacspec import Distribution, Int, every, exists, ite, total
from pacspec.catalogue.graphs import Edge, Graph
from pacspec.catalogue.subgraph import subgraph
from pacspec.catalogue.supergraph import supergraph
from pacspec.core.errors import NotComputableError
from pacspec.core.types import INT, MapType
from pacspec.evaluate.evaluator import Evaluator
from pacspec.evaluate.sampling import Draws
from pacspec.evaluate.universe import Universe
from pacspec.lang.value import trace, type_of

GRAPH, LAW = type_of(Graph), type_of(Distribution[Graph])
EVENTS = [
    lambda G, S, m: supergraph.after(G, lambda i: S[i], m) == G,
    lambda G, S, m: (
        subgraph.after(G, lambda i: S[i], m) <= ~supergraph.after(~G, lambda i: S[i], m)
    ),
    lambda G, S, m: exists(Edge, lambda e: every(m, lambda i: S[i].has(e))),
    lambda G, S, m: G.some(lambda e: 2 * total(m, lambda i: ite(S[i].has(e), 1, 0)) > m),
    # These read the sample in ways that make no chain.
    lambda G, S, m: every(m, lambda i: S[i] <= S[0]),
    lambda G, S, m: total(m, lambda i: i * S[i].size()) > 3,
    lambda G, S, m: every(m - 1, lambda i: G <= S[i]),
    lambda G, S, m: every(m, lambda i: total(m, lambda j: ite(S[i] == S[j], 1, 0)) <= 2),
]


def probability(event, universe):
    term = trace(lambda G, D, m: D.draws(m).pr(lambda S: event(G, S, m)), GRAPH, LAW, type_of(Int))
    return Evaluator(universe).function(term, 3)


@pytest.mark.parametrize("event", EVENTS)
def test_agrees_with_listing_every_sample(event):
    rng, universe = Random(0), Universe({"vertices": 3})
    holds = Evaluator(universe).function(trace(event, GRAPH, MapType(INT, GRAPH), INT), 3)
    seen = set()
    for _ in range(25):
        target, m = rng.randrange(8), rng.randint(1, 4)
        law = tuple((rng.randrange(8), Fraction(part, 6)) for part in (1, 0, 2, 3))
        listed = sum(mass for sample, mass in Draws(law, m) if holds(target, sample, m))
        assert probability(event, universe)(target, law, m) == listed
        seen.add(listed)
    assert len(seen) > 3


def test_long_runs_are_exact_and_hopeless_ones_are_refused():
    universe, law = Universe({"vertices": 2}), ((0, Fraction(1, 4)), (1, Fraction(3, 4)))
    assert probability(EVENTS[0], universe)(0, law, 500) == 1 - Fraction(3, 4) ** 500
    for event in (EVENTS[0], EVENTS[4]):
        with pytest.raises(NotComputableError):
            probability(event, universe)(0, law, 10**9)
