"""The machine rejects wrong bounds. Every probability is exact, so there are no false alarms."""

import itertools
import math
from fractions import Fraction

import pytest

from pacspec import Bound, floor, ln
from pacspec.catalogue import bounds
from pacverify.decide.specs import spec_named
from pacverify.measure.bound_machine import Walk, exercise
from pacverify.measure.draws import chance_by_counts, chance_by_points_seen
from pacverify.measure.settings import Setting
from pacverify.runtime import ERM, SupergraphLearner
from pacverify.subject.code import Code
from pacverify.support.stateful import Found
from tests.sources import patient


def altered(bound, samples=None, tail=None):
    return Bound(
        bound.name,
        bound.guarantee,
        samples=samples or (lambda size, epsilon, delta: bound.samples(size, epsilon, delta)),
        tail=tail or (lambda size, epsilon, m: bound.tail(size, epsilon, m)),
    )


def base_ten(bound):
    return altered(bound, lambda size, epsilon, delta: bound.samples(size, epsilon, delta) / ln(10))


def rounded_down(bound):
    return altered(bound, lambda size, epsilon, delta: floor(bound.samples(size, epsilon, delta)))


WRONG = {
    "realizable without ln|H|": altered(
        bounds.realizable, lambda epsilon, delta: ln(1 / delta) / epsilon
    ),
    "edge without ln N": altered(
        bounds.edge, lambda size, epsilon, delta: size / epsilon * ln(1 / delta)
    ),
    "realizable rounded down": rounded_down(bounds.realizable),
    "edge rounded down": rounded_down(bounds.edge),
    "realizable in base 10": base_ten(bounds.realizable),
    "edge in base 10": base_ten(bounds.edge),
    "uniform in base 10": base_ten(bounds.uniform),
    "agnostic in base 10": base_ten(bounds.agnostic),
    "agnostic at the realizable size": altered(
        bounds.agnostic,
        lambda size, epsilon, delta: bounds.realizable.samples(size, epsilon, delta),
    ),
    "antichain with one minimal set": Bound(
        "edge", bounds.edge.guarantee, tail=lambda epsilon, m: (1 - epsilon) ** m
    ),
    "realizable-exact less one more": Bound(
        "exact",
        bounds.realizable.guarantee,
        tail=lambda size, epsilon, m: bounds.realizable_exact.tail(size - 1, epsilon, m),
    ),
    "realizable tail without |H|": altered(
        bounds.realizable, tail=lambda epsilon, m: bounds.realizable.tail(1, epsilon, m)
    ),
}


def parts(bound):
    return ("supergraph", SupergraphLearner) if bound.name == "edge" else ("erm", ERM)


def finding(bound, code=None):
    spec, runtime = parts(bound)
    return exercise(lambda done: None, bound, spec_named(spec).machine, patient(code or runtime), 0)


@pytest.mark.parametrize("name", WRONG)
def test_wrong_bound_is_refuted(name):
    found = finding(WRONG[name])
    assert found.verdict == "refuted"
    told = found.counterexample
    assert (
        "tail" in name
        or WRONG[name].samples_term is None
        or Fraction(told["failure"]) > Fraction(told["delta"])
    )


@pytest.mark.parametrize(
    "name", ["realizable without ln|H|", "realizable in base 10", "edge rounded down"]
)
def test_the_hypothesis_machine_refutes_without_the_fixed_problems(name):
    bound = WRONG[name]
    spec, runtime = parts(bound)
    setting = Setting(bound.guarantee, spec_named(spec).machine, Code(patient(runtime)))
    with pytest.raises(Found):
        Walk(bound, setting, lambda: None).at_random(seed=0, runs=300)


def test_a_counterexample_can_be_checked_by_brute_force():
    told = finding(WRONG["realizable without ln|H|"]).counterexample
    hypotheses, points = told["instance"]["hypotheses"], told["instance"]["distribution"]
    failure = 0
    for sample in itertools.product(points, repeat=told["samples"]):
        h = next(h for h in hypotheses if all(h[p["x"]] == p["y"] for p in sample))
        error = sum(Fraction(p["mass"]) for p in points if h[p["x"]] != p["y"])
        failure += (error > Fraction(told["epsilon"])) * math.prod(
            Fraction(p["mass"]) for p in sample
        )
    assert failure == Fraction(told["failure"])


@pytest.mark.parametrize("name", ["edge", "realizable", "uniform", "agnostic"])
def test_a_right_bound_is_refuted_when_the_learner_never_updates(name):
    bound = getattr(bounds, name)

    class Lazy(parts(bound)[1]):
        def fit(self, X, y):
            return super().fit(X[:0], y[:0])

    assert finding(bound, Lazy).verdict == "refuted"


def test_exact_sums_agree_with_brute_force():
    masses = [Fraction(1, 2), Fraction(0), Fraction(1, 3), Fraction(1, 6)]
    for m in range(5):
        samples = list(itertools.product(range(4), repeat=m))

        def brute(event, samples=samples):
            hits = (s for s in samples if event([s.count(point) for point in range(4)]))
            return sum(math.prod(masses[point] for point in sample) for sample in hits)

        for event in (lambda c: not c[0], lambda c: bool(c[2]) != bool(c[3])):
            assert chance_by_points_seen(masses, m, event) == brute(event)
        assert chance_by_counts(masses, m, lambda c: c[0] > c[2]) == brute(lambda c: c[0] > c[2])
