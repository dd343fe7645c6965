"""A number comes from a proved statement, and every search for one ends."""

from fractions import Fraction

import pytest

import pacverify
from pacspec import (
    Bound,
    Distribution,
    Experiment,
    Guarantee,
    Int,
    Map,
    Outcome,
    Real,
    axiom,
    choose,
    everything,
    exp,
    floor,
    given,
    ite,
    learns,
    ln,
    sample_size,
    total,
)
from pacspec.catalogue.base import pr_complement, pr_nonnegative
from pacspec.catalogue.finite_class import Hypothesis
from pacspec.catalogue.graphs import Graph
from pacverify.report import bounds
from tests.verdicts.learners import eliminator, guarantee_of_eliminator, pruner

USUAL = {"epsilon": "0.1", "delta": "0.05"}


def with_trivial_bound(learner, tail):
    @learns(learner, Bound("trivial", Guarantee.REALIZABLE, tail=tail), size=1)
    def pac(run, epsilon, delta):
        samples, fails = run.D.draws(run.m), run.fails(epsilon)
        return [pr_complement(samples, fails), pr_nonnegative(samples, lambda S: ~fails(S))]

    return learner


def with_assumed_bound(learner, bound):
    @axiom("paper")
    def lemma(G: Graph, D: Distribution[Outcome], X: Map[Outcome, Graph], e: Real, d: Real, m: Int):
        failure = Experiment(learner, G, D, lambda w: X[w], m).failure(e)
        return given(e > 0, m >= 0, bound.enough(everything(Graph).size(), e, d, m)).show(
            failure <= d
        )

    @learns(learner, bound, size=everything(Graph).size())
    def pac(run, epsilon, delta):
        return lemma(run.G, run.D, run.shown, epsilon, delta, run.m)

    return learner


def printed(answer):
    return "\n".join("".join(text for text, _ in line) for line in bounds.lines(answer))


@pytest.mark.parametrize(
    ("noisy", "tail"),
    [
        (True, lambda m: 3 * m),
        (False, lambda epsilon: 1 + epsilon),
        (False, lambda m: 1 + abs(total(m, lambda i: i))),
        (False, lambda m: 1 + abs(floor(2**m))),
        (False, lambda m: 1 + abs(exp(exp(m)))),
        (False, lambda m: 1 + abs(choose(Fraction(1, 2), m * m * 2**63))),
    ],
)
def test_a_bound_that_no_m_meets_gives_no_number(noisy, tail):
    learner = with_trivial_bound(pruner(noisy=noisy), tail)
    answer = pacverify.bound(learner=learner, vertices=2, **USUAL)
    assert [(row.samples, row.vacuous) for row in answer] == [(None, True)]
    assert "no m  trivial" in printed(answer)
    assert pacverify.bound(learner=learner, vertices=2, epsilon="0.1", samples=0)["trivial"].vacuous
    (result,) = pacverify.audit(learner, vertices=2, samples=0, **USUAL)
    assert (result.verdict, result.evidence["proved_from"]) == ("refuted", None)


def test_the_heading_and_the_tail_are_the_theorems():
    learner = eliminator()
    usual = guarantee_of_eliminator(learner)
    boastful = Bound(
        "boastful",
        Guarantee.AGNOSTIC,
        samples=lambda size, epsilon, delta: ln(size / delta) / epsilon,
        tail=lambda m: Fraction(1, 7),
    )

    @learns(learner, boastful, size=everything(Hypothesis).size())
    def again(run, epsilon, delta):
        return usual(run.G, run.D, run.shown, epsilon, delta, run.m)

    row = pacverify.bound(learner=learner, class_size=10, epsilon="0.5", samples=2)["boastful"]
    assert row.question == "the error is at most ε"
    assert row.note == 'its "probability" is 3.679'  # 10/e


def test_a_row_says_what_its_learner_and_its_theorem_assume():
    bound = Bound("assumed", Guarantee.REALIZABLE, tail=lambda m: exp(-m))
    learner = with_assumed_bound(pruner(targets=lambda g: g != Graph.empty()), bound)
    text = printed(pacverify.bound(learner=learner, vertices=3, **USUAL))
    assert "assuming G ≠ ∅" in text
    assert "assumes paper: lemma (your own, and not tested)" in text


@pytest.mark.parametrize(
    ("tail", "samples", "told"),
    [
        (
            lambda m: ite(m >= 10, 0, 1),
            5,
            "contradicts pruner.pac, so an axiom is false: paper.lemma",
        ),
        (
            lambda m: ite((m == 1) | (m >= 90), 0, 1),
            5,
            "39 examples are needed, and 90 are enough (pruner.pac, which assumes paper.lemma)",
        ),
    ],
)
def test_the_ends_of_a_bracket_never_cross(tail, samples, told):
    learner = with_assumed_bound(pruner(), Bound("odd", Guarantee.REALIZABLE, tail=tail))
    (result,) = pacverify.audit(learner, vertices=3, samples=samples, **USUAL)
    assert told in result.reason
    assert result.evidence["needs_at_least"] == 39 <= (result.evidence["proved_from"] or 39)


@pytest.mark.parametrize("update", [lambda h, x, y: h, lambda h, x, y: ite(y, x, h)])
def test_a_learner_that_never_gets_there_is_refuted_with_no_number(update):
    learner = pruner(update=update)
    (result,) = pacverify.audit(learner, vertices=3, samples=10**9, **USUAL)
    assert (result.verdict, result.evidence["needs_at_least"]) == ("refuted", None)
    assert "more examples did not help" in result.reason


def test_a_search_ends_however_many_states_there_are(monkeypatch):
    monkeypatch.setattr("pacverify.measure.attack._SEARCH_BUDGET", 100_000)
    learner = pruner(
        start=0, update=lambda n, x, y: ite(n < 0, n, n + 1), hypothesis=lambda n: Graph.full()
    )
    (result,) = pacverify.audit(learner, vertices=3, samples=5, **USUAL)
    assert (result.verdict, result.evidence["needs_at_least"]) == ("refuted", None)


def test_a_huge_sample_size_is_not_refuted_at_a_smaller_one():
    claim = sample_size(pruner(update=lambda h, x, y: h))(lambda n, epsilon, delta: 10**30)
    (result,) = pacverify.check(claim)
    assert result.verdict == "unknown"
    assert "a huge m" in result.reason


def test_the_graph_learners_lower_bound_is_not_set_beside_another_loss():
    assert pacverify.bound(vertices=4, loss_range=(0, "0.2"), **USUAL).lower_bound is None
    assert pacverify.bound(vertices=4, loss_range=(0, 1), **USUAL).lower_bound == 54


def test_squaring_the_chain_agrees_with_stepping_it(monkeypatch):
    law = [{"graph": [], "mass": "1/3"}, {"graph": [[0, 1]], "mass": "2/3"}]
    given = {"instance": {"vertices": 2, "target": [], "distribution": law}, "epsilon": "0.1"}
    learner = pruner(update=lambda h, x, y: ite(x == Graph.empty(), ~h, h))
    stepped = Fraction(pacverify.audit(learner, **given, samples=7).results[0].failure["exact"])
    monkeypatch.setattr("pacverify.measure.failure.EXACT_BITS", 0)
    squared = pacverify.audit(learner, **given, samples=7).results[0].failure
    assert squared["low"] <= stepped == (1 + Fraction(1, 3) ** 7) / 2 <= squared["high"]
    assert squared["high"] - squared["low"] < 1e-15


def test_a_guarantee_is_vacuous_at_a_size_that_the_assumptions_rule_out():
    bound = Bound("assumed", Guarantee.REALIZABLE, tail=lambda m: exp(-m))
    learner = with_assumed_bound(pruner(targets=lambda g: g.size() >= 2), bound)
    for n, verdict in (2, "vacuous"), (3, "proved"):
        (result,) = pacverify.audit(learner, vertices=n, samples=99, **USUAL)
        (row,) = pacverify.bound(learner=learner, vertices=n, **USUAL)
        assert (result.verdict, row.vacuous) == (verdict, verdict == "vacuous")
    assert pacverify.audit("erm", size=0, samples=9, **USUAL).results[0].verdict == "vacuous"


def test_an_attack_on_a_spec_that_is_too_dear_is_unknown():
    learner = pruner(label=lambda g, x: (total(10**9, lambda i: 1) > 0) & (g <= x))
    (result,) = pacverify.audit(learner, vertices=3, samples=5, **USUAL)
    assert (result.id, result.verdict) == ("pruner.sample_size", "unknown")
    assert "it takes too much work" in result.reason


def test_a_formula_is_not_tested_by_a_bound_that_holds_only_for_a_while(write):
    spec = """
        from pacspec import *
        from pacspec.catalogue.supergraph import supergraph
        window = Bound("window", Guarantee.REALIZABLE, tail=lambda m: ite(m <= 8, 0, 1))
        @axiom("mine")
        def early(p: Real, m: Int): return given(m <= 8).show(p * exp(0) <= 0)
        @axiom("mine")
        def unit(p: Real): return given().show((p * exp(0) == p) | (p > 1))
        @learns(supergraph, window)
        def window_pac(run, epsilon, delta):
            from pacspec.catalogue.probability import between
            p = run.failure(epsilon)
            return [early(p, run.m), unit(p), between(run.D.draws(run.m), run.fails(epsilon))]
        @sample_size(supergraph)
        def one(n, epsilon, delta): return 1 + 0 * epsilon
    """
    report = pacverify.check(write("window.py", spec))
    assert report["supergraph.window_pac"].verdict == "proved"
    assert not report["supergraph.one"].ok
    assert "are more than that" in report["supergraph.one"].reason
