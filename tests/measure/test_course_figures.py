"""The sample sizes of a first course, at ε = 0.1 and δ = 0.05, and their formulas elsewhere."""

import math
from fractions import Fraction
from itertools import count
from random import Random

import pytest

import pacverify
from pacverify.measure import coupons

USUAL = {"epsilon": "0.1", "delta": "0.05"}


def sizes(**given):
    return {row.theorem: row.samples for row in pacverify.bound(**{**USUAL, **given})}


def test_a_threshold_needs_29_where_the_textbook_asks_for_30():
    assert sizes(learner="threshold") == {"threshold.pac": 29}
    assert math.ceil(math.log(1 / 0.05) / 0.1) == 30


@pytest.mark.parametrize(("d", "truth", "textbook"), [(1, 46, 74), (2, 76, 176), (3, 103, 288)])
def test_boxes(d, truth, textbook):
    found = sizes(learner="rectangle", size=d)
    assert found == {"rectangle.tight_pac": truth, "rectangle.pac": textbook}


def test_a_bound_that_is_out_of_reach_leaves_the_other():
    assert list(sizes(learner="rectangle", size=50_000)) == ["rectangle.pac"]


def test_a_box_of_no_dimensions_has_no_bound():
    assert {row.samples for row in pacverify.bound(learner="rectangle", size=0, **USUAL)} == {None}


@pytest.mark.parametrize(("d", "m"), [(1, 562), (2, 1124), (4, 2248), (6, 3371)])
def test_vc_bound(d, m):
    assert sizes(vc_dimension=d) == {"vc.realizable_pac": m}


def test_noise():
    assert sizes(class_size=1000, noise="0.2") == {"erm.noisy_pac": 5888}
    assert sizes(vertices=3, noise=0)["erm.noisy_pac"] == sizes(class_size=8)["erm.agnostic_pac"]


def test_classes_are_counted_tightly_beside_the_looser_counts():
    found = sizes(learner="conjunction", size=10)
    assert found == {"conjunction.tight_pac": 140, "conjunction.realizable_pac": 169}
    found = sizes(learner="find-s", size={"attributes": 6, "values": 2})
    assert found["find-s.tight_pac"] == math.ceil(10 * math.log(20 * (3**6 + 1)))
    clauses = 1 + 20 + 190 + 1140
    found = sizes(learner="k-cnf", size=10, parameters={"k": 3})
    assert found == {"k-cnf.realizable_pac": math.ceil(10 * math.log(20 * 2**clauses))}


def test_each_formula_agrees_with_floats_at_random_values():
    rng = Random(0)
    for _ in range(30):
        e, d, rate = (Fraction(rng.randint(1, 499), 1000) for _ in range(3))
        k = rng.randint(0, 500)
        vc = max(4 / e * math.log2(2 / d), 8 * k / e * math.log2(13 / e))
        assert sizes(epsilon=e, delta=d, vc_dimension=k) == {"vc.realizable_pac": math.ceil(vc)}
        noisy = 2 * math.log(2 * (k + 1) / d) / (e * (1 - 2 * rate)) ** 2
        found = sizes(epsilon=e, delta=d, class_size=k + 1, noise=rate)
        assert found == {"erm.noisy_pac": math.ceil(noisy)}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"class_size": 5, "noise": "1/2"}, "below 1/2"),
        ({"class_size": 5, "noise": "-0.1"}, "at least 0"),
        ({"noise": "0.1"}, "one of --vertices and --class-size"),
        ({"learner": "erm", "class_size": 5, "noise": "0.1"}, "own rate is in its spec"),
        ({"vc_dimension": 2, "noise": "0.1"}, "labels with no noise"),
        ({"vc_dimension": 2, "class_size": 5}, "stands for the class"),
        ({"vc_dimension": "1.5"}, "vc-dimension"),
    ],
)
def test_a_wrong_call_is_refused(given, said):
    with pytest.raises(pacverify.InputError, match=said):
        sizes(**given)


@pytest.mark.parametrize(
    ("learner", "size", "truth"),
    [("threshold", None, 29), ("rectangle", 1, 46), ("rectangle", 2, 76), ("rectangle", 3, 103)],
)
def test_the_attack_comes_within_2_percent_of_the_truth(learner, size, truth):
    (result,) = pacverify.audit(learner, size=size, samples=math.ceil(0.98 * truth) - 1, **USUAL)
    assert result.verdict == "refuted"
    assert 0.98 * truth <= result.evidence["needs_at_least"] <= truth
    assert result.evidence["proved_from"] == truth


def test_the_search_for_a_lower_bound_finds_the_first_safe_size():
    rng = Random(0)
    for _ in range(60):
        n, e = rng.choice([1, 2, 5, 12, 1500]), Fraction(rng.randint(5, 99), 100)
        family = coupons.Coupons.of(n, rng.randint(1, n), e)
        delta = rng.choice([Fraction(rng.randint(1, 99), 100), Fraction(1, 10**9)])
        needs = family.needs(delta)
        fails = (m for m in count(max(0, needs - 40)) if family.failure_at_least(m) <= delta)
        assert next(fails) == needs


def test_the_estimate_picks_a_family_that_is_as_hard_as_any():
    e, d = Fraction(1, 10), Fraction(1, 20)
    best = max(coupons.Coupons.of(105, costly, e).needs(d) for costly in range(1, 106))
    assert coupons.hardest(lambda costly: 105, 105, e, d).needs(d) == best
