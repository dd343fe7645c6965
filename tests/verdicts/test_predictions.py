"""Guarantees, reductions and probabilities agree on what a learner may predict."""

from fractions import Fraction

import pytest

import pacverify
from pacspec import TRUE, Ordered, given, theorem
from pacspec.catalogue.graphs import Graph
from pacspec.catalogue.supergraph import supergraph
from tests.verdicts.learners import guarantee_of_pruner, pruner


@pytest.mark.parametrize(
    ("undecided", "verdict"),
    [(lambda h, x: ~(h <= x), "unknown"), (lambda h, x: (h == x) & ~(h <= x), "proved")],
)
def test_a_guarantee_must_hold_for_the_worse_prediction(undecided, verdict):
    (result,) = pacverify.check(guarantee_of_pruner(pruner(undecided=undecided)))
    assert result.verdict == verdict
    assert verdict == "proved" or "pruner.decided_on_its_sample" in result.reason


def test_one_prediction_serves_for_both_labels_of_a_noisy_example():
    law = [{"graph": [], "label": y, "mass": mass} for y, mass in [(True, "3/5"), (False, "2/5")]]
    instance = {"vertices": 2, "target": [], "distribution": law}
    learner = pruner(undecided=lambda h, x: TRUE, noisy=True)
    chances = [
        pacverify.audit(learner, instance=instance, epsilon=e, samples=2).results[0].failure
        for e in (Fraction(19, 100), Fraction(1, 5))
    ]
    assert [each["exact"] for each in chances] == ["1", "0"]


def is_full(g):
    return g == Graph.full()


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({"undecided": lambda h, x: h == x}, "refuted"),
        # It labels as the supergraph learner does at each possible target, and nowhere else.
        (
            {"targets": lambda g: ~is_full(g), "label": lambda g, x: (g <= x) & ~is_full(g)},
            "refuted",
        ),
        # Its label is right only at the one target, which is also the one h that it ever has.
        ({"targets": is_full, "label": lambda g, x: (g <= x) & is_full(g)}, "proved"),
        # It differs only on examples that it is never shown.
        (
            {"examples": lambda g, x: ~is_full(x), "label": lambda g, x: (g <= x) & ~is_full(x)},
            "proved",
        ),
    ],
)
def test_a_reduction_relates_predictions(changes, verdict):
    claim = pruner(**changes).reduces_to(supergraph, example=lambda x: x)(lambda g: g)
    assert pacverify.check(claim).results[0].verdict == verdict


class Grade(Ordered): ...


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (lambda a, b, c: given(a <= b, b <= c, c <= a).show(a == c), "proved"),
        (lambda a, b, c: given(a != b).show((a < b) | (b < a)), "proved"),
        (lambda a, b, c: given(~(a < b), ~(b < a), a != b).show(a != b), "vacuous"),
        (lambda a, b, c: given(a <= b, c <= b).show(a == c), "refuted"),
    ],
)
def test_an_ordered_sort_is_totally_ordered(statement, verdict, decide):
    @theorem("grades")
    def claim(a: Grade, b: Grade, c: Grade):
        return statement(a, b, c).by()

    assert decide(claim).verdict == verdict
