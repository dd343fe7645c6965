"""Equal sums need no citation, unequal ones are not taken for equal, and a gap is named."""

from random import Random

import pytest

import pacverify
from pacspec import (
    Distribution,
    Element,
    Int,
    Map,
    Outcome,
    Real,
    Set,
    exp,
    given,
    ite,
    ln,
    theorem,
    total,
)
from pacspec.catalogue import sums
from pacverify.kernel import z3_worker
from tests.outcomes import why_unknown


class Item(Element): ...


BODIES = [
    (0, lambda a, b: a + b),
    (0, lambda a, b: b + a),
    (0, lambda a, b: 2 * a - (a - b)),
    (1, lambda a, b: a - b),
    (1, lambda a, b: -(b - a)),
    (2, lambda a, b: abs(a - b)),
    (2, lambda a, b: ite(a < b, b - a, a - b)),
]
KINDS = {
    "sum": lambda v, body: v["A"].sum(lambda e: body(v["f"][e], v["g"][e])),
    "total": lambda v, body: total(v["n"], lambda i: body(v["p"][i], v["q"][i])),
    "pr": lambda v, body: v["D"].pr(lambda w: body(v["X"][w], v["Y"][w]) > 1),
    "mean": lambda v, body: v["D"].mean(lambda w: body(v["X"][w], v["Y"][w])),
}


def claim_that(goal, *reasons):
    def spelled(
        A: Set[Item],
        f: Map[Item, Real],
        g: Map[Item, Real],
        n: Int,
        p: Map[Int, Real],
        q: Map[Int, Real],
        D: Distribution[Outcome],
        X: Map[Outcome, Real],
        Y: Map[Outcome, Real],
    ):
        values = dict(locals())
        return given(n >= 0).show(goal(values)).by([each(values) for each in reasons])

    claim = theorem("t")(spelled)
    claim.withdraw()
    return claim


@pytest.mark.parametrize("kind", KINDS)
def test_two_spellings_are_equal_just_when_their_bodies_are(kind, decide):
    pairs = [(a, b) for at, a in enumerate(BODIES) for b in BODIES[:at]]
    alike = [pair for pair in pairs if pair[0][0] == pair[1][0]]
    for (i, one), (j, other) in alike + Random(kind).sample(pairs, 4):
        finding = decide(
            claim_that(lambda v, a=one, b=other: KINDS[kind](v, a) == KINDS[kind](v, b))
        )
        assert (finding.verdict == "proved") == (i == j)
        assert i != j or all(name.startswith("base.") for name in finding.assumes)
        assert i != j or kind == "total" or finding.assumes


def test_a_lemma_serves_in_any_spelling(decide):
    def goal(v):
        return v["A"].sum(lambda e: v["f"][e] + v["f"][e]) == 2 * v["A"].sum(lambda e: v["f"][e])

    assert decide(claim_that(goal, lambda v: sums.scaled(v["A"], 2, v["f"]))).verdict == "proved"
    assert "too few facts cited" in why_unknown(decide(claim_that(goal)))


def test_a_failed_step_shows_the_nearest_cited_term_and_where_it_differs(decide):
    def goal(v):
        return v["A"].sum(lambda e: 3 * v["f"][e]) == 3 * v["A"].sum(lambda e: v["f"][e])

    finding = decide(
        claim_that(
            goal,
            lambda v: sums.constant(v["A"], 2),
            lambda v: sums.nonnegative(v["A"], lambda e: 2 * v["f"][e]),
        )
    )
    assert "budget" not in why_unknown(finding)
    assert finding.evidence["gaps"][:1] == [
        {"term": "Σ(e ∈ A: 3·f[e])", "nearest": "Σ(e ∈ A: 2·f[e])", "differs": ["3", "2"]}
    ]


def test_a_term_that_nothing_speaks_of_is_named(decide):
    finding = decide(claim_that(lambda v: exp(ln(v["n"] + 1)) >= v["n"]))
    assert "too few facts cited" in why_unknown(finding)
    assert finding.evidence["gaps"][0] == {
        "term": "exp(ln(n + 1))",
        "nearest": None,
        "differs": None,
    }


def test_the_added_citations_are_among_the_queries_that_are_written(tmp_path):
    claim = claim_that(lambda v: KINDS["sum"](v, BODIES[0][1]) == KINDS["sum"](v, BODIES[1][1]))
    assert pacverify.check(claim, emit_smt=tmp_path, solver="both")
    assert (tmp_path / "sum.congruent.1.smt2").exists()


def test_leaving_quantifiers_uninterpreted_keeps_every_model():
    script = """(declare-sort S1 0)
(declare-fun f2 (S1 Int) Bool)
(define-fun t3 ((x1 Int)) Bool (forall ((x0 S1)) (f2 x0 x1)))
(define-fun t4 () Bool (forall ((x0 Int)) (t3 x0)))
(assert (t3 1))
"""

    def status(ending):
        weaker = z3_worker._with_atoms(script + ending)
        assert weaker.count("forall") == 1
        return z3_worker.solve(None, "test", [weaker], (), 10**5, 0)[0][0]

    assert status("(assert (not (t3 1)))") == "unsat"
    assert status("(assert (not (t3 2)))") == "sat"
    assert status("(assert t4)(assert (not (t3 2)))") == "unsat"


def test_explain_prints_the_import_line_of_a_lemma():
    line = str(pacverify.explain("sum.linear")).splitlines()[-1]
    assert line.split(": ")[1].startswith("from pacspec.catalogue.sums import linear; linear(among")
    assert "deep theorem" in str(pacverify.explain("base.blumer"))
    assert "deep theorem" not in str(pacverify.explain("base.quantile"))
