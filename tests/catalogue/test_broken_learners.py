"""Each claim is shown a broken learner, made by editing the catalogue's own text."""

import pytest

import pacverify
from pacspec.lang.code import Implements
from pacspec.lang.runs import RunClaim
from pacverify.api.specs import claims_in

UPDATES = {
    "supergraph": "ite(y, h & x, h)",
    "subgraph": "ite(y, h | x, h)",
    "conjunctions": "ite(y, concept(plain=h.plain & x, negated=h.negated - x), h)",
    "erm": "Totals.of(lambda h: totals[h] + loss(h, x, y))",
    "version_space": "Survivors.where(lambda h: space.has(h) & (x.has(h) == y))",
}
CARELESS_CONJUNCTION = "concept(plain=h.plain & x, negated=h.negated - x)"

BROKEN = [
    ("supergraph.contains_target", "supergraph", "h & x"),
    ("supergraph.keeps_true_edges", "supergraph", "h & x"),
    ("supergraph.only_shrinks", "supergraph", "ite(y, x, h)"),
    ("supergraph.one_sided", "supergraph", "h & x"),
    ("supergraph.consistent", "supergraph", "h"),
    ("supergraph.consistent", "supergraph", "ite(y, x, h)"),
    ("supergraph.tightest", "supergraph", "ite(y, Graph.empty(), h)"),
    ("supergraph.is_conjunction", "supergraph", "h"),
    ("supergraph.is_conjunction", "conjunctions", "h"),
    ("supergraph.error_has_witness", "supergraph", "h & x"),
    ("supergraph.stays_until_corrected", "supergraph", "h"),
    ("subgraph.within_target", "subgraph", "h | x"),
    ("subgraph.adds_only_true_edges", "subgraph", "h | x"),
    ("subgraph.only_grows", "subgraph", "ite(y, x, h)"),
    ("subgraph.one_sided", "subgraph", "h | x"),
    ("subgraph.consistent", "subgraph", "h"),
    ("subgraph.tightest", "subgraph", "ite(y, Graph.full(), h)"),
    ("subgraph.negates_conjunction", "subgraph", "h"),
    ("subgraph.negates_conjunction", "conjunctions", CARELESS_CONJUNCTION),
    ("subgraph.complements_supergraph", "subgraph", "ite(y, x, h)"),
    ("subgraph.complements_supergraph", "supergraph", "h"),
    ("conjunction.keeps_true_literals", "conjunctions", CARELESS_CONJUNCTION),
    ("conjunction.only_drops_literals", "conjunctions", "ite(y, concept(plain=x, negated=~x), h)"),
    ("conjunction.one_sided", "conjunctions", CARELESS_CONJUNCTION),
    ("conjunction.consistent", "conjunctions", "h"),
    ("conjunction.tightest", "conjunctions", "concept(plain=h.plain - x, negated=h.negated)"),
    ("erm.counts_mistakes", "erm", "Totals.of(lambda h: loss(h, x, y))"),
    ("erm.least_empirical_risk", "erm", "totals"),
    ("erm.least_empirical_risk", "erm", "Totals.of(lambda h: totals[h] - loss(h, x, y))"),
    ("version_space.keeps_target", "version_space", "space & Survivors.where(x.has)"),
    ("version_space.only_shrinks", "version_space", "Survivors.where(lambda h: x.has(h) == y)"),
    ("version_space.holds_those_that_fit", "version_space", "space"),
    ("version_space.consistent", "version_space", "space"),
]


@pytest.mark.parametrize(("id", "module", "update"), BROKEN)
def test_claim_refutes_a_broken_update(id, module, update, edited_catalogue, decide):
    finding = decide(edited_catalogue(module, UPDATES[module], update)[id])
    assert finding.verdict == "refuted"
    assert finding.counterexample["story"]


def test_no_claim_about_runs_is_left_out():
    claims = [claim for claim in claims_in([]) if type(claim) is RunClaim]
    assert {claim.id for claim in claims} == {id for id, _, _ in BROKEN}


def test_containing_the_target_is_true_of_a_learner_that_never_learns(edited_catalogue, decide):
    claims = edited_catalogue("supergraph", UPDATES["supergraph"], "h")
    assert decide(claims["supergraph.contains_target"]).verdict == "proved"
    assert decide(claims["supergraph.consistent"]).verdict == "refuted"


def test_erm_that_maximises_is_refuted(edited_catalogue, decide):
    claims = edited_catalogue("erm", "totals[h],\n)\n\nErm", "-totals[h],\n)\n\nErm")
    assert decide(claims["erm.least_empirical_risk"]).verdict == "refuted"


@pytest.mark.parametrize(
    "claim", [each for each in claims_in([]) if type(each) is Implements], ids=lambda c: c.id
)
def test_runtime_claim_refutes_a_learner_that_never_updates(claim, write):
    module, name = claim.code.split(":")
    code = write(
        "lazy.py",
        f"""
        from {module} import {name}
        class Lazy({name}):
            def fit(self, X, y):
                return super().fit(X[:0], y[:0])
            partial_fit = fit
        """,
    )
    (result,) = pacverify.test(claim.machine.name, f"{code}:Lazy")
    assert result.verdict == "refuted"
    assert result.counterexample["error"] is None
