"""Attacks on the kernel. None may end in `proved`, and too few facts never end in `refuted`."""

import pytest

import pacverify
from pacspec import (
    FALSE,
    TRUE,
    Distribution,
    Element,
    Experiment,
    Int,
    Learner,
    Map,
    Real,
    Set,
    SpecError,
    axiom,
    calc,
    everything,
    exists,
    exp,
    fallacy,
    for_any,
    forall,
    given,
    have,
    induction,
    ite,
    ln,
    suppose,
    theorem,
)
from pacspec.catalogue import base, sums
from pacspec.catalogue.analysis import exp_positive
from pacspec.catalogue.graphs import Edge, Graph
from pacspec.catalogue.realizable import finite_class_pac
from pacspec.catalogue.supergraph import supergraph
from pacspec.core.facts import ForAny, Induction
from pacspec.core.terms import variable
from pacspec.lang.theorems import Theorem
from pacspec.lang.value import term_of, type_of
from tests.outcomes import why_unknown

claim = theorem("test")


class Thing(Element): ...


def test_a_right_proof_lists_every_axiom_under_it(decide):
    @claim
    def above_zero(x: Real):
        return given().show(exp(x) > 0).by(exp_positive(x))

    finding = decide(above_zero)
    assert (finding.verdict, finding.assumes) == ("proved", ("base.exp_add", "base.exp_tangent"))


def test_a_false_step_is_named_though_the_theorem_is_true(decide):
    @claim
    def detour(x: Real):
        return given(x >= 2).show(x <= x * x).by(calc(x).le(x - 1).le(x * x))

    finding = decide(detour)
    assert finding.verdict == "unknown"
    assert "test_kernel.py:" in finding.reason
    assert finding.reason.endswith("this step: x ≤ x − 1")


def test_too_few_facts_is_unknown(decide):
    @claim
    def tangent(x: Real):
        return given().show(1 + x <= exp(x)).by()

    @claim
    def hard(epsilon: Real, m: Int):
        return (
            given(epsilon > 0, epsilon < 1, m >= 0)
            .show((1 - epsilon) ** m * (1 + epsilon * m) <= 1)
            .by()
        )

    for each in (tangent, hard):
        finding = decide(each)
        assert (finding.verdict, finding.counterexample) == ("unknown", None)
        assert "too few facts" in finding.reason


def test_a_false_theorem_is_refuted_only_by_evaluation(decide):
    @claim
    def squares_grow(x: Real):
        return given(x > 0).show(x <= x * x).by()

    finding = decide(squares_grow)
    assert finding.verdict == "refuted"
    assert "/" in finding.counterexample["values"]["x"]


@pytest.mark.parametrize(
    "statement",
    [
        lambda x, n: given(x == 0).show(x * (1 / x) == 0),
        lambda x, n: given().show(1 / x == 1 / x),
        lambda x, n: given(x >= 0).show(ln(x) == ln(x)),
        lambda x, n: given(ln(x) > 0).show(ln(x) > -1),
        lambda x, n: given(n == -1).show(2**n == 2**n),
        lambda x, n: given().show((1 / x == 1 / x) | (x == 0)),
        lambda x, n: given().show(forall(Real, lambda y: x / y == x / y)),
    ],
)
def test_a_missing_side_condition(statement, decide):
    @claim
    def partial(x: Real, n: Int):
        return statement(x, n).by()

    finding = decide(partial)
    assert finding.verdict == "unknown"
    assert "side condition" in finding.reason


def test_a_side_condition_is_needed_in_each_step_and_may_come_from_a_guard(decide):
    @claim
    def sloppy(x: Real):
        return given().show(x == x).by(have(1 / x == 1 / x))

    @claim
    def careful(x: Real):
        return given().show(ite(x > 0, x * (1 / x), 1) == 1).by()

    assert "side condition" in decide(sloppy).reason
    assert decide(careful).verdict == "proved"


def test_a_lemma_gives_nothing_where_its_givens_fail(decide):
    @claim
    def root(x: Real):
        return (
            given(x == -1)
            .show(FALSE | (exp(ln(x * x)) == x))
            .by(base.exp_ln(x), base.exp_ln(x * x))
        )

    assert decide(root).verdict == "refuted"


def test_circular_proofs(decide):
    def claim(function):  # traced on demand, which is the only way to write a circle
        return Theorem("test", function)

    @claim
    def itself(x: Real):
        return given().show(exp(x) > 0).by(itself(x))

    @claim
    def chicken(x: Real):
        return given().show(exp(x) > 0).by(egg(x))

    @claim
    def egg(x: Real):
        return given().show(exp(x) > 0).by(for_any(Real, chicken))

    for each in (itself, chicken, egg):
        finding = decide(each)
        assert finding.verdict == "unknown"
        assert "circle" in finding.reason


def test_a_theorem_whose_lemma_fails_is_not_proved(decide):
    @claim
    def unproved(x: Real):
        return given().show(exp(x) > 0).by()

    @claim
    def empty(x: Real):
        return given(x < x).show(FALSE).by()

    for lemma in (unproved, empty):

        @claim
        def leaning(x: Real, lemma=lemma):
            return given().show(x == x).by(lemma(x))

        assert decide(leaning).reason == f"it rests on {lemma.id}, which is not proved"


def test_contradictory_givens(decide):
    @claim
    def plain(x: Real):
        return given(x > 1, x < 0).show(x == 7).by()

    @claim
    def against_an_axiom(x: Real):
        return given(exp(x) < 0).show(x == 7).by(have(FALSE, exp_positive(x)))

    @claim
    def only_with_nothing(s: Set[Thing]):
        return given(s == everything(Thing), s == Set[Thing].empty()).show(~s.some(s.has)).by()

    for each in (plain, against_an_axiom, only_with_nothing):
        assert decide(each).verdict == "vacuous"


def test_a_contradictory_axiom_does_not_save_a_wrong_learner(decide):
    @axiom("mine")
    def complete_and_empty(g: Graph):
        return given().show(forall(Edge, g.has) & ~exists(Edge, g.has))

    wrong = supergraph.invariant(using=[complete_and_empty])(lambda s: s.h == Graph.empty())
    finding = decide(wrong)
    assert (finding.verdict, finding.assumes) == ("vacuous", ("mine.complete_and_empty",))


def test_an_induction_with_no_base(decide):
    @claim
    def all_positive(n: Int):
        return given(n >= 0).show(exp(n) > 0).by(induction(n, n >= 1), exp_positive(n))

    @claim
    def never_empty(s: Set[Thing]):
        return given().show(s == s).by(induction(s, s.some(lambda e: TRUE)))

    for each in (all_positive, never_empty):
        assert "the base case" in decide(each).reason


def test_an_induction_with_no_step_or_past_its_range(decide):
    @claim
    def all_small(n: Int):
        return given(n >= 0).show(n <= 5).by(induction(n, n <= 5))

    @claim
    def no_negatives(n: Int):
        return given().show(n >= 0).by(induction(n, n >= 0))

    @claim
    def step_by_the_givens(n: Int, k: Int):
        return given(n == 0, k == 3).show(k == 0).by(induction(n, n == 0))

    for each in (all_small, no_negatives, step_by_the_givens):
        assert decide(each).verdict == "refuted"


def test_induction_on_a_set_that_may_be_infinite(decide):
    @claim
    def bounded(s: Set[Real]):
        has_top = exists(Real, lambda top: s.every(lambda x: x <= top))
        return given().show(has_top).by(induction(s, has_top))

    assert "finite set" in decide(bounded).reason


def test_a_cited_argument_is_not_captured(decide):
    @claim
    def has_a_larger(x: Real):
        return given().show(exists(Real, lambda y: y > x)).by()

    @claim
    def captured(y: Real):
        return (
            given()
            .show(exists(Real, lambda y: y > y))
            .by(has_a_larger(y), for_any(Real, lambda y: has_a_larger(y)))
        )

    assert decide(has_a_larger).verdict == "proved"
    assert why_unknown(decide(captured)).split(";")[0].endswith("for this step: ∃y. y > y")


def test_a_variable_cannot_leave_its_scope(decide):
    @claim
    def inhabited(e: Thing):
        return given().show(exists(Thing, lambda other: TRUE)).by()

    @claim
    def smuggled(x: Real):
        leaked = []
        for_any(Thing, lambda e: leaked.append(e) or [])
        return given().show(exists(Thing, lambda e: TRUE) | (exp(x) > 0)).by(inhabited(leaked[0]))

    assert "outside its scope" in decide(smuggled).reason


def test_what_holds_of_any_element_does_not_show_that_there_is_one(decide):
    @claim
    def something(x: Real):
        there_is = exists(Thing, lambda e: TRUE)
        return given().show(there_is).by(for_any(Thing, lambda e: have(there_is)))

    assert decide(something).counterexample["things"] == 0


def test_a_fact_is_not_kept_after_its_supposition_ends(decide):
    @claim
    def reused(x: Real):
        positive = have(x > 0)
        return given().show(x > 0).by(suppose(x > 1, positive), positive)

    assert decide(reused).verdict == "refuted"


def test_forged_facts(decide):
    @claim
    def generalises_a_parameter(x: Real):
        forged = ForAny((term_of(x),), have(x > 0))
        return given(x > 0).show(x > 0).by(forged)

    @claim
    def extra_variable(n: Int):
        honest = induction(n, n >= 0)
        extra = (*honest.variables, variable("e", type_of(Thing)))
        return given().show(n == n).by(Induction(**vars(honest) | {"variables": extra}))

    assert "not arbitrary" in decide(generalises_a_parameter).reason
    assert "wrong variables" in decide(extra_variable).reason


def test_a_finite_sort_cannot_stand_for_the_reals(decide):
    @claim
    def has_a_top(s: Set[Thing], f: Map[Thing, Real]):
        top = exists(Real, lambda top: s.every(lambda e: f[e] <= top))
        return given().show(top | TRUE).by()

    @claim
    def reals(x: Real):
        return given().show(x == x).by(has_a_top(everything(Real), lambda y: y))

    assert "Real may be infinite" in decide(reals).reason
    threshold = Learner(
        "t",
        concept=Real,
        example=Real,
        label=lambda t, x: x <= t,
        start=0,
        update=lambda h, x, y: h,
    )
    with pytest.raises(SpecError, match="Real may be infinite"):
        finite_class_pac(threshold, threshold.invariant(lambda s: TRUE)).finish_tracing()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda x: given().show(x == x).by(x == x), "is not a fact"),
        (lambda x: given().show(x == x).by(exp_positive), "cited at no arguments"),
        (lambda x: given().show(x == x).by(exp_positive(x, x)), "takes 1 argument"),
        (lambda x: given().show(x == x).by(sums.counts(x)), "`among` must be Set"),
        (lambda x: given().show(x == x).by(induction(x, x == x)), "an Int or a Set"),
        (lambda x: given().show(x == x), r"must return given\(...\).show\(...\).by"),
    ],
)
def test_mistakes_in_writing_a_proof(body, message):
    def slip(x: Real):
        return body(x)

    with pytest.raises(SpecError, match=message):
        claim(slip)


def below_one(D: base.Law, A: base.Event, p: Real):
    return given(p >= 0).show(D.pr(lambda w: A.has(w)) <= p)


COIN = [{"outcome": 0, "mass": "1/2"}, {"outcome": 1, "mass": "1/2"}]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({}, ""),
        ({"p": "1/2"}, "does not refute it"),
        ({"p": -1}, "does not satisfy p ≥ 0"),
        ({"p": 0.25}, "not a value of Real"),
        ({"A": [2]}, "not a value of Outcome"),
        ({"D": COIN * 2}, "sum to 1"),
        ({"D": [{"outcome": 0, "mass": 2}, {"outcome": 1, "mass": -1}]}, "at least 0"),
        ({"q": 1}, "exactly outcomes, D, A, p"),
    ],
)
def test_a_fallacy_is_refuted_only_by_a_true_witness(changes, reason, decide):
    witness = {"outcomes": 2, "D": COIN, "A": [0], "p": "1/4"} | changes
    finding = decide(fallacy(instead=exp_positive, witness=witness)(below_one))
    assert finding.verdict == ("unknown" if reason else "refuted")
    assert reason in finding.reason


def test_a_fallacy_that_is_true_fails_the_run(write):
    spec = write(
        "spec.py",
        """
        from pacspec import *
        from pacspec.catalogue.supergraph import supergraph, consistent
        @fallacy(instead=consistent)
        @supergraph.invariant
        def true(s):
            return s.target <= s.h
        """,
    )
    report = pacverify.check(spec)
    assert [(r.id, r.verdict, r.ok) for r in report] == [("fallacy.true", "proved", False)]
    assert report.exit_status == 1


def test_a_theorem_sees_its_variables_as_they_were_when_it_was_written(decide):
    least = 100

    @claim
    def many(n: Int):
        return given(n >= 0).show(n >= least).by()

    least = 0
    assert decide(many).verdict == "refuted"


def test_a_learner_that_may_have_no_answer_gets_no_guarantee():
    silent = Learner(
        "silent",
        concept=Real,
        example=Real,
        label=lambda t, x: x <= t,
        start=0,
        update=lambda s, x, y: s,
        minimise=lambda s, h: h,
    )
    with pytest.raises(SpecError, match="may have no minimiser"):

        @claim
        def perfect(G: Real, D: Distribution[Real]):
            return given().show(Experiment(silent, G, D, lambda x: x, 0).failure(0) == 0).by()


def test_vacuity_does_not_depend_on_the_spelling(decide):
    @claim
    def seven(x: Real):
        return given(exp(x) < 0).show(x == 7).by(for_any(Real, exp_positive))

    assert decide(seven).verdict == "vacuous"
    assert decide(supergraph.invariant(lambda s: ~(s.count < 0) | FALSE)).verdict == "vacuous"


def test_a_sequence_of_nothing_refutes_nothing(decide):
    def has_an_entry(S):
        return exists(Thing, lambda e: e == S[0])

    tautology = supergraph.invariant(lambda s: forall(Map[Int, Thing], has_an_entry))
    assert "the induction did not go through; no run" in why_unknown(decide(tautology))

    @fallacy(instead=exp_positive, witness={"things": 0, "S": []})
    def same(S: Map[Int, Thing]):
        return given().show(has_an_entry(S))

    assert "[] is not a value of Map[Int, Thing]" in why_unknown(decide(same))


def test_a_fallacy_needs_its_true_statement_proved(decide):
    @claim
    def also_false(x: Real):
        return given().show(x < x).by()

    @fallacy(instead=also_false)
    def positive(x: Real):
        return given().show(x > 0)

    assert decide(positive).reason == "it is false, but test.also_false is not proved either"


@pytest.mark.parametrize("update", [lambda h, x, y: h + 1 / x, lambda h, x, y: h * h + exp(x)])
def test_a_learner_that_cannot_be_run_still_gets_its_counterexample(update, decide):
    learner = Learner("odd", concept=Real, example=Real, label=Real.__le__, start=2, update=update)
    finding = decide(learner.invariant(lambda s: s.every(lambda x, y: x > 0)))
    assert finding.verdict == "refuted"
