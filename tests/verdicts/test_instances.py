"""Every instance is one that the learner's own spec allows. No verdict here is statistical."""

from dataclasses import replace
from fractions import Fraction

import pytest

import pacverify
from pacspec import (
    Bound,
    BoundHolds,
    Guarantee,
    Int,
    Learner,
    Map,
    Real,
    Record,
    everything,
    exp,
    ite,
    ln,
    sample_size,
)
from pacspec.catalogue import bounds
from pacspec.catalogue.finite_class import Hypothesis, Votes
from pacspec.catalogue.graphs import Edge, Graph
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.universe import Universe
from pacspec.learning.learner import machine_of
from pacverify.measure import bound_machine
from pacverify.measure.instance import ForbiddenError, Instance, Point
from pacverify.measure.problems import Move
from pacverify.results.structure import Structure
from tests.outcomes import why_unknown
from tests.sources import patient
from tests.verdicts.learners import Alive, eliminator, objectors, pruner

USUAL = {"epsilon": "0.1", "delta": "0.05"}
HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("change", "part"),
    [
        ({"target": 0b000}, "target"),
        ({"points": [Point(0b000, False, Fraction(1))]}, "example"),
        ({"points": [Point(0b011, False, Fraction(1))]}, "label"),
        ({"points": [Point(0b011, True, HALF)]}, "mass"),
        ({"points": []}, "mass"),
        ({"loss": lambda h, point: 1}, "label"),
    ],
)
def test_neither_a_new_instance_nor_a_copy_escapes_the_check(change, part):
    learner = pruner(targets=lambda g: g != Graph.empty(), examples=lambda g, x: x != Graph.empty())
    spec = Executable(machine_of(learner), Universe({"vertices": 3}))
    allowed = Instance.labelled(spec, Structure.NONE, 0b001, [(0b011, HALF), (0b110, HALF)])
    assert [point.y for point in allowed.points] == [True, False]
    with pytest.raises(ForbiddenError) as refusal:
        replace(allowed, **change)
    assert refusal.value.part == part


def table(rows, *points):
    law = [{"x": x, "y": y, "mass": Fraction(1, len(points))} for x, y in points]
    return {"hypotheses": rows, "distribution": law}


def test_a_table_means_the_same_whichever_way_the_label_reads_an_example():
    instance = table([[1, 0, 0], [1, 1, 1], [0, 1, 0]], (0, 0), (1, 1), (2, 0))
    for learner in "version_space", objectors():
        (result,) = pacverify.audit(learner, instance=instance, epsilon="0.4", samples=1)
        assert result.failure["exact"] == "2/3"


class Scores(Map[Hypothesis, Real]): ...


@pytest.mark.parametrize(
    ("learner", "why"),
    [
        (eliminator(examples=lambda g, x: x.has(g)), "no target comes with these examples"),
        (eliminator(label=lambda h, x: x == Votes.full()), "neither as the hypotheses that say"),
        (
            Learner(
                "scores",
                concept=Hypothesis,
                example=Scores,
                label=lambda h, x: x[h] > 0,
                start=Scores.of(lambda h: 0),
                update=lambda totals, x, y: totals,
                minimise=lambda totals, h: totals[h],
                noisy=True,
            ),
            "does not err just where it loses",
        ),
    ],
)
def test_a_table_that_the_spec_rules_out_is_refused(learner, why):
    with pytest.raises(pacverify.InputError, match=why):
        pacverify.audit(learner, instance=table([[1], [0]], (0, 0)), epsilon="0.1", samples=1)


def test_an_attack_uses_the_learners_label_and_can_be_rechecked():
    learner = objectors()
    needed = [
        pacverify.audit(each, class_size=4, samples=9, **USUAL).results[0]
        for each in (learner, "version_space")
    ]
    assert [each.evidence["needs_at_least"] for each in needed] == [39, 39]
    (again,) = pacverify.audit(learner, instance=needed[0].instance, samples=9, **USUAL)
    assert (again.verdict, again.failure) == ("refuted", needed[0].failure)


def test_a_true_sample_size_is_not_refuted_and_a_false_one_is():
    def result(learner, formula):
        return pacverify.check(sample_size(learner)(formula)).results[0]

    def unanimous(g, x):
        return Votes.full().every(lambda h: x.has(h) == x.has(g))

    assert "does not break it" in why_unknown(result(objectors(), lambda n, e, d: ln(n / d) / e))
    assert result(objectors(), lambda n, e, d: ln(1 / d) / e).verdict == "refuted"
    assert "no attack" in why_unknown(result(eliminator(examples=unanimous), lambda n, e, d: 0))


def test_an_attack_on_a_learner_that_counts_its_class_is_at_the_size_that_was_asked():
    def update(alive, x, y):
        learned = Alive.where(lambda h: alive.has(h) & (x.has(h) == y))
        return ite(everything(Hypothesis).size() >= 30, learned, alive)

    learner = eliminator(update=update)
    verdicts = [
        pacverify.audit(learner, class_size=n, samples=200, epsilon="0.4", delta="0.05")
        for n in (29, 30)
    ]
    assert [report.results[0].verdict for report in verdicts] == ["refuted", "unknown"]
    assert "at least 12 examples are needed" in verdicts[1].results[0].reason
    assert len(verdicts[1].results[0].instance["hypotheses"]) == 30


CODE = """
class FirstFit:
    def fit(self, X, y):
        self.h = (X != y[:, None]).all(axis=0).nonzero()[0][0] if len(y) else 0

    def predict(self, X):
        return ~X[:, self.h]

class Patient:
    def fit(self, X, y):
        self.h = (~X[y]).sum(axis=0) < 2 if len(y) else None

    def predict(self, X):
        return X[:, self.h].all(axis=1)
"""


def test_a_bound_is_tested_on_the_learners_own_labels(write):
    code, learner = f"{write('code.py', CODE)}:FirstFit", objectors()
    too_bold = Bound("bold", Guarantee.REALIZABLE, tail=lambda epsilon, m: exp(-3 * epsilon * m))
    report = pacverify.check(
        BoundHolds("holds.right", bounds.realizable, learner, code),
        BoundHolds("holds.wrong", too_bold, learner, code),
    )
    assert [result.verdict for result in report] == ["tested", "refuted"]


class Strikes(Record):
    one: Graph
    two: Graph


def test_a_learner_that_needs_repeats_is_not_refuted_for_samples_that_lack_them(write):
    learner = pruner(
        start=Strikes(one=Graph.empty(), two=Graph.empty()),
        update=lambda s, x, y: ite(y, Strikes(one=s.one | ~x, two=s.two | (s.one - x)), s),
        hypothesis=lambda s: ~s.two,
    )
    generous = Bound(
        "generous",
        Guarantee.SET_LEARNER,
        tail=lambda size, epsilon, m: 9 * size * exp(-epsilon * m / 9 / size),
    )
    (result,) = pacverify.check(
        BoundHolds("holds.twice", generous, learner, f"{write('code.py', CODE)}:Patient")
    )
    assert result.verdict == "unknown"
    assert "on repeats" in result.reason


def test_a_bound_is_tested_on_a_function_that_takes_no_empty_sample(write):
    source = """
    def first_fit(rows, labels):
        h = min(h for h in range(len(rows[0])) if [row[h] for row in rows] == labels)
        return lambda row: row[h]
    """
    code = f"{write('code.py', source)}:first_fit"
    report = pacverify.check(
        BoundHolds("holds.exact", bounds.realizable_exact, eliminator(), code),
        BoundHolds("holds.uniform", bounds.uniform, eliminator(), code),
    )
    assert [result.verdict for result in report] == ["tested", "unknown"]
    assert "`empirical_risks_`" in report["holds.uniform"].reason


def test_with_no_instance_each_test_of_code_is_undecided():
    learner = pruner(examples=lambda g, x: x == Graph.full())
    report = pacverify.audit(learner, vertices=3, samples=9, code="math:sqrt", **USUAL)
    assert [(result.id, result.verdict) for result in report] == [
        ("pruner.guarantee", "unknown"),
        ("pruner.failure_rate", "unknown"),
    ]
    assert all("no distribution was found" in result.reason for result in report)


class Sightings(Map[Edge, Int]): ...


class Thrice:
    def fit(self, X, y):
        self.h = (~X[y]).sum(axis=0) < 3

    def predict(self, X):
        return X[:, self.h].all(axis=1)


def test_an_excess_that_whole_samples_do_not_confirm_is_no_refutation(monkeypatch):
    """Two examples cannot show that this learner needs repeats."""
    learner = pruner(
        start=Sightings.of(lambda e: 0),
        update=lambda n, x, y: Sightings.of(lambda e: n[e] + ite(y & ~x.has(e) & (n[e] < 3), 1, 0)),
        hypothesis=lambda n: Graph.where(lambda e: n[e] < 3),
    )
    generous = Bound("generous", Guarantee.SET_LEARNER, samples=lambda: 60, tail=lambda: 1)
    monkeypatch.setattr(bound_machine, "hard_sequences", lambda: [[(Move.CROWD, 0, 0)]])
    monkeypatch.setattr(bound_machine.Walk, "at_random", lambda walk, seed: None)
    found = bound_machine.exercise(id, generous, machine_of(learner), patient(Thrice), 0)
    assert found.verdict == "unknown"
    assert "could not be confirmed on whole samples" in found.reason


def test_a_table_is_refused_for_a_learner_whose_concepts_are_edges():
    learner = Learner(
        "one_edge",
        concept=Edge,
        example=Graph,
        label=lambda e, x: x.has(e),
        start=Graph.full(),
        update=lambda left, x, y: left,
        minimise=lambda left, e: 0,
    )
    with pytest.raises(pacverify.InputError, match="are pairs"):
        pacverify.audit(learner, instance=table([[1], [0]], (0, 0)), epsilon="0.1", samples=1)
