"""Hypothesis types, contracts, mistake bounds, noise rates and open bounds."""

import contextlib
import math
from fractions import Fraction

import pytest

import pacverify
from pacspec import (
    FALSE,
    TRUE,
    Bound,
    Guarantee,
    Implements,
    Maybe,
    Real,
    axiom,
    everything,
    exists,
    forall,
    given,
    ite,
    learns,
    parameter,
    sample_size,
    theorem,
)
from pacspec.catalogue.agnostic import erm_pac
from pacspec.catalogue.realizable import finite_class_pac
from pacspec.core.errors import NotComputableError
from pacverify.conform.campaign import Campaign
from pacverify.decide.conformance import standard_of
from pacverify.gate.meaning import meaning_of
from pacverify.subject.code import Code
from tests.learning.learners import Item, Items, Level, batch, collector, errors, fits, least
from tests.outcomes import why_unknown
from tests.sources import patient

USUAL = {"epsilon": 0.1, "delta": 0.05}


def found(learner, code, held, only=lambda stage: stage.basic):
    standard = standard_of(learner)
    wanted = [each for each in standard.statements if each == held]
    with contextlib.closing(Code(patient(code))) as loaded:
        return Campaign(standard, wanted, loaded, 0).run(only=only)[held]


def cut_at(choose):
    """Code that puts the cut between the greatest negative and the least positive."""

    def learn(rows, labels):
        low = max((x for (x,), y in zip(rows, labels, strict=True) if not y), default=-math.inf)
        high = min((x for (x,), y in zip(rows, labels, strict=True) if y), default=math.inf)
        return lambda row: choose(low, high, row[0])

    return learn


AT_THE_POSITIVE = cut_at(lambda low, high, x: x >= high)
PAST_THE_NEGATIVE = cut_at(lambda low, high, x: x > low)
ONLY_AT_THE_POSITIVE = cut_at(lambda low, high, x: x == high or x > high + 1)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (lambda m: m.every(lambda v: exists(Item, lambda e: e == v)), "proved"),
        (lambda m: (m == Maybe[Item].nothing()) | m.some(lambda v: TRUE), "proved"),
        (lambda m: exists(Item, lambda e: TRUE), "refuted"),
        (lambda m: exists(Maybe[Item], lambda other: other != m), "refuted"),
    ],
)
def test_there_is_one_nothing_and_it_shows_no_value_to_exist(statement, verdict, decide):
    @theorem("maybe")
    def claim(m: Maybe[Item]):
        return given().show(statement(m)).by()

    assert decide(claim).verdict == verdict


def test_a_guard_on_a_value_that_never_comes_is_vacuous(decide):
    idle = least(update=lambda h, x, y: h)
    empty = idle.invariant(lambda s: s.h == Maybe[Level].nothing())
    assert (
        decide(idle.invariant(using=[empty])(lambda s: s.h.every(lambda t: FALSE))).verdict
        == "vacuous"
    )


def test_the_class_that_is_counted_is_that_of_the_answers():
    learner = least()
    consistent = learner.invariant(lambda s: s.every(lambda x, y: learner.predict(s.h, x) == y))
    finite_class_pac(learner, consistent)
    (row,) = pacverify.bound(learner=learner, size=1, **USUAL)
    assert row.samples == 37  # ln(2/δ)/ε: the one level, and nothing


def test_code_is_held_to_predict_and_not_to_label():
    assert found(least(Real), AT_THE_POSITIVE, "same_predictions").verdict == "tested"
    told = found(least(Real), PAST_THE_NEGATIVE, "same_predictions").counterexample
    assert told["spec_answers"] == [None]


def test_mutants_of_a_prediction_and_of_a_contract_are_tried():
    own, contract = least(), batch(allows=fits)
    claims = own.invariant(lambda s: s.h.every(lambda t: t >= s.target)), contract.always_answers()
    changes = [each.evidence.get("mutant", "") for each in pacverify.check(*claims, mutate=True)]
    assert {"predict", "answer"} <= {change.partition("(")[0] for change in changes}


@pytest.mark.parametrize("rule", [{"allows": fits}, {"minimise": errors}])
def test_any_answer_that_meets_a_contract_passes_and_no_other(rule):
    learner = batch(Real, **rule, candidates=lambda x: [x, x + 1])
    codes = AT_THE_POSITIVE, PAST_THE_NEGATIVE, ONLY_AT_THE_POSITIVE
    verdicts = [found(learner, code, "same_predictions").verdict for code in codes]
    assert verdicts == ["tested", "tested", "refuted"]


def test_too_few_candidates_refute_nothing():
    learner = batch(
        Real,
        allows=lambda sample, h: sample.every(lambda x, y: ~y | (x >= h)),
        candidates=lambda x: x - 100,
    )
    result = pacverify.test(learner, AT_THE_POSITIVE, select="same_*").results[0]
    assert "add to `candidates`" in why_unknown(result)
    poor = batch(Real, minimise=errors, candidates=lambda x: x)
    with pytest.raises(NotComputableError, match="add to `candidates`"):
        found(
            poor,
            cut_at(lambda low, high, x: x >= (high if high < math.inf else low)),
            "fits_sample",
        )
    result = pacverify.test(batch(Real, allows=fits), AT_THE_POSITIVE, select="same_*").results[0]
    assert "Real has infinitely many values" in why_unknown(result)


def test_a_contract_that_cannot_be_met_earns_no_guarantee(decide):
    learner = batch(allows=lambda sample, h: fits(sample, h) & (sample.count < 2))
    answers = learner.always_answers(lambda s: s.target)
    consistent = learner.invariant(lambda s: s.every(lambda x, y: (x >= s.h) == y))
    assert [decide(each).verdict for each in (answers, consistent)] == ["refuted", "proved"]
    for claim in finite_class_pac(learner, consistent), learner.makes_at_most(2):
        assert why_unknown(decide(claim)).startswith("it rests on batch.always_answers")


def forgetful(rows, labels):
    """It remembers only the last positive."""
    last = [row for row, y in zip(rows, labels, strict=True) if y][-1:]
    return lambda row: row in last


def remembers(rows, labels):
    return lambda row: any(y and seen == row for seen, y in zip(rows, labels, strict=True))


@pytest.mark.parametrize(
    ("most", "verdict"),
    [
        (lambda s: s.target.size(), "refuted"),
        (lambda s: ite(s.every(lambda x, y: y), s.target.size(), s.count), "refuted"),
        (lambda s: s.total(lambda x, y: ite(y, 1, 0)), "tested"),
    ],
)
def test_code_is_held_to_a_bound_of_the_target_or_the_run(most, verdict):
    learner = collector()
    learner.makes_at_most(most)
    short = {"only": lambda stage: stage.basic or (stage.exhausts or {}).get("items") in (1, 2)}
    assert found(learner, forgetful, "mistake_bound", **short).verdict == verdict
    assert found(learner, remembers, "mistake_bound", **short).verdict == "tested"


def test_the_gate_sees_a_looser_bound_of_the_run():
    def said(most):
        learner = collector()
        learner.makes_at_most(most)
        return meaning_of(Implements("a.b", learner, "a:b").said()).statement.full_digest

    assert said(lambda s: s.count) == said(lambda s: s.count) != said(lambda s: s.target.size())


def noisy_erm(rate, **more):
    learner = batch(minimise=errors, noisy=rate, **more)
    fewest = learner.invariant(lambda s: forall(Level, lambda g: errors(s, s.h) <= errors(s, g)))
    return learner, erm_pac(learner, fewest)


def test_a_rate_is_not_taken_for_any_noise(decide):
    rows = [
        pacverify.bound(learner=noisy_erm(noisy)[0], size=1000, **USUAL).bounds[0]
        for noisy in (True, Fraction(1, 5))
    ]
    assert [(row.samples, row.question[:9]) for row in rows] == [
        (2120, "the risk "),
        (5888, "the error"),
    ]
    any_rate = parameter("rate", Real)
    for _, theorem_ in noisy_erm(Fraction(1, 2)), noisy_erm(any_rate, parameters=[any_rate]):
        assert decide(theorem_).evidence["stuck"] in ("step", "side condition")


def test_an_instance_at_a_rate_has_the_targets_labels_and_code_meets_the_noise():
    learner, entry = least(Real, noisy=Fraction(1, 4)), {"example": 0, "mass": "1/2"}
    instance = {"target": 1, "distribution": [entry, {"example": 1, "mass": "1/2"}]}
    given = {"epsilon": 0.1, "samples": 4, "instance": instance, "runs": 2000}
    assert pacverify.audit(learner, code=AT_THE_POSITIVE, **given).ok
    assert (
        pacverify.audit(learner, code=cut_at(lambda low, high, x: x >= 1), **given).exit_status == 1
    )
    nothing = pacverify.audit(learner, code=cut_at(lambda low, high, x: False), **given)
    assert nothing.exit_status == 1
    entry["label"] = True
    with pytest.raises(pacverify.InputError, match="adds its own noise"):
        pacverify.audit(learner, **given)


def test_a_rate_of_failure_that_idle_code_would_match_tests_nothing():
    instance = {"target": 0, "distribution": [{"example": 0, "mass": 1}]}
    idle, code = least(Real, update=lambda h, x, y: h), cut_at(lambda low, high, x: False)
    (result,) = pacverify.audit(
        idle, instance=instance, epsilon=0.1, samples=1, code=code, runs=200
    )
    assert why_unknown(result).startswith("code that always fails would pass too")


def test_a_theorem_about_some_distributions_says_so_and_proves_no_sample_size():
    def guarantee(**assuming):
        learner = collector()
        easy = Bound("easy", Guarantee.REALIZABLE, samples=lambda each, k: each * k, tail=lambda: 1)

        @learns(learner, easy, k=everything(Item).size(), each=2, **assuming)
        def pac(run, epsilon, delta):
            return mine(run.failure(epsilon), delta)

        return learner

    @axiom("mine")
    def mine(p: Real, delta: Real):
        return given().show(p <= delta)

    asked = {"size": 5, "samples": 10, **USUAL}
    assert pacverify.audit(guarantee(), **asked).results[0].verdict == "proved"
    learner = guarantee(given=lambda run: run.D.pr(run.label) == 0)
    (row,) = pacverify.bound(learner=learner, size=5, **USUAL)
    assert (row.samples, "only where P[w ~ D: X[w] ∈ G] = 0" in row.conditions) == (10, True)
    late = guarantee(
        given=lambda run: (run.m >= 3 * everything(Item).size()) & (run.D.pr(run.label) >= 0)
    )
    assert pacverify.bound(learner=late, size=5, **USUAL).bounds[0].samples == 15
    assert pacverify.audit(learner, **asked).results[0].verdict == "refuted"
    assert pacverify.check(sample_size(learner)(lambda n, e, d: 2 * n)).exit_status == 1


@pytest.mark.parametrize("noisy", [True, Fraction(1, 5)])
def test_erm_has_its_guarantee_when_a_concept_is_a_set(decide, noisy):
    def misses(sample, h):
        return sample.total(lambda x, y: ite(h.has(x) == y, 0, 1))

    learner = collector(start=None, update=None, minimise=misses, noisy=noisy)
    fewest = learner.invariant(lambda s: forall(Items, lambda g: misses(s, s.h) <= misses(s, g)))
    assert decide(erm_pac(learner, fewest)).verdict == "proved"
    worst = collector(start=None, update=None, minimise=lambda s, h: -misses(s, h), noisy=noisy)
    assert decide(erm_pac(worst, worst.invariant(lambda s: s.h == s.h))).evidence["stuck"] == "step"
