"""Each fault from the field is found, and is charged to the right property."""

import contextlib
import re

import pytest

import pacverify
from pacverify.conform.bench import Bench
from pacverify.conform.ledger import Ledger
from pacverify.conform.machine import adversary
from pacverify.conform.properties import Property
from pacverify.conform.world import World
from pacverify.subject.code import Code
from pacverify.subject.estimators import PartialFit
from pacverify.support.stateful import Found
from tests.conform.running import HERE, basic, findings, printed_by, refuted, standard
from tests.sources import patient


@pytest.mark.parametrize(
    ("spec", "name", "labels", "spelling"),
    [
        ("find-s", "starts_from_the_first_row", [False], "plain"),
        ("find-s", "wildcard_means_unset", [True] * 3, "plain"),
        ("find-s", "text_zero_means_unset", [False], "digits"),
        ("find-s", "zero_means_unset", [False], "numbers"),
        ("rectangle", "box_with_a_tolerance", [True], "close"),
        ("stump", "stump_faces_one_way", [False], "plain"),
    ],
)
def test_a_wrong_prediction_is_small_and_reproduces(spec, name, labels, spelling):
    only = bool if spelling == "plain" else basic
    found = findings(spec, f"field.py:{name}", "same_predictions", only=only)["same_predictions"]
    told = found.counterexample
    assert ([step["label"] for step in told["steps"]], told["spelling"]) == (labels, spelling)
    (line,) = printed_by(told)
    if spec != "find-s":  # which prints the textbook's list
        assert re.findall("True|False", line) == [str(p["label"]) for p in told["predictions"]]


@pytest.mark.parametrize(
    ("spec", "name", "broken"),
    [
        ("find-s", "find_s", set()),
        ("rectangle", "box", set()),
        ("stump", "stump", set()),
        ("find-s", "needs_a_positive", {"answers", "same_predictions"}),
        ("rectangle", "box_needs_examples", {"answers", "same_predictions"}),
        ("find-s", "writes_over_the_first_row", {"input_unchanged"}),
        ("find-s", "two_faults", {"answers", "same_predictions", "input_unchanged"}),
        ("find-s", "starts_from_the_first_row", {"same_predictions", "fits_sample", "one_sided"}),
        ("find-s", "wildcard_means_unset", {"same_predictions", "fits_sample"}),
        ("find-s", "remembers_calls", {"no_shared_state"}),
        ("supergraph", "ListOnTheClass", {"no_shared_state"}),
        ("supergraph", "HypothesisOnTheClass", {"no_shared_state"}),
    ],
)
def test_one_fault_hides_no_other_and_is_blamed_for_no_other(spec, name, broken):
    found = findings(spec, f"field.py:{name}", only=basic)
    assert refuted(found) == broken
    assert {found[each].verdict for each in found.keys() - broken} == {"tested"}
    if "answers" in broken:
        assert not any(step["label"] for step in found["answers"].counterexample["steps"])
        with pytest.raises((IndexError, ValueError)):
            printed_by(found["answers"].counterexample)
    if "no_shared_state" in broken:
        told = found["no_shared_state"].counterexample
        assert "state leaks between" in "".join(told["story"])
        before, after = printed_by(told)
        assert before != after


def test_code_that_expects_other_labels_is_pointed_to_the_option():
    found = findings("find-s", "field.py:expects_yes", "same_predictions", labels=("Yes", "No"))
    assert "no positive example had any effect" in found["same_predictions"].reason
    assert "--labels" in found["same_predictions"].reason
    assert not refuted(findings("find-s", "field.py:expects_yes", only=basic, labels=("yes", "no")))


def test_a_fault_on_some_seeds_comes_with_one():
    (found,) = findings("find-s", "field.py:randomised_search", "fits_sample").values()
    assert f"some seeds only, such as {found.counterexample['seed']}" in found.reason
    assert f"random.seed({found.counterexample['seed']})" in found.counterexample["python"]


def test_waiting_for_a_positive_fails_that_check_and_the_others_still_run():
    found = findings("conjunction", "field.py:conjunction_from_an_oracle", seconds=1, only=basic)
    assert "did not return within 1 s" in found["answers"].counterexample["error"]
    assert found["fits_sample"].verdict == found["one_sided"].verdict == "tested"


def test_halving_that_prunes_only_on_mistakes_keeps_the_bound():
    wanted, short = ("same_predictions", "mistake_bound"), lambda s: s.exhausts or s.basic
    found = findings("halving", "field.py:LazyHalving", *wanted, only=short)
    assert (refuted(found), found["mistake_bound"].verdict) == ({"same_predictions"}, "tested")
    (found,) = findings("halving", "field.py:FollowsOneSurvivor", "mistake_bound").values()
    assert found.counterexample["story"][-1] == "that is mistake 2, and the bound is 1"


def test_the_adversary_breaks_a_bound_in_a_large_class():
    spec, code = standard("halving"), Code(patient("field.py:FollowsOneSurvivor", HERE))
    bench = Bench(code, PartialFit, spec, 0, Ledger([Property.MISTAKE_BOUND]))
    with contextlib.closing(code), pytest.raises(Found):
        adversary(bench, World(spec.setting, {"hypotheses": 66}))


def test_a_tree_that_splits_by_gini_is_not_erm():
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(max_depth=1)
    (result,) = pacverify.test("stump", tree, select="fits_sample", plain_values=True)
    told = result.counterexample["story"][-1]
    by_code, by_spec = map(
        int, re.search(r"(\d+) by the code, and (\d+) by the spec", told).groups()
    )
    assert by_code > by_spec > 0


def test_an_estimator_is_told_the_classes_in_its_own_labels():
    code = "sklearn.naive_bayes:BernoulliNB"
    (result,) = pacverify.test("conjunction", code, select="same_predictions", labels="1,-1")
    assert result.counterexample["error"] is None
    assert result.evidence["interfaces"] == ["partial_fit(X, y)", "fit(X, y)"]
    assert "classes=[-1, 1]" in result.counterexample["python"]


@pytest.mark.parametrize(
    ("spec", "optional"),
    [
        ("supergraph", {"one_sided"}),
        ("find-s", {"one_sided"}),
        ("rectangle", {"one_sided"}),
        ("halving", {"mistake_bound"}),
        ("version_space", set()),
        ("stump", set()),
    ],
)
def test_code_is_held_only_to_what_its_spec_has(spec, optional):
    assert {*standard(spec).statements} & {"one_sided", "mistake_bound"} == optional


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("find-s", "matches_substrings"),
        ("rectangle", "box_from_a_sentinel"),
        ("stump", "stump_on_a_grid"),
        ("stump", "stump_on_few_values"),
    ],
)
def test_shortcuts_that_small_even_values_would_hide(spec, name):
    assert refuted(findings(spec, f"field.py:{name}", "same_predictions", only=basic))


def test_plain_values_spare_code_that_assumes_them():
    code = f"{HERE / 'field.py'}:text_zero_means_unset"
    assert pacverify.test("find-s", code, select="same*", plain_values=True).ok
