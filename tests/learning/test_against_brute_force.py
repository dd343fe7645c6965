"""Random learners of thresholds, with every mix of the new features, beside plain Python."""

import itertools
import math
from fractions import Fraction
from random import Random
from unittest.mock import Mock

import pytest

import pacverify
from pacspec import Int, Real, ite, parameter
from pacspec.core.errors import NotComputableError
from tests.learning.learners import Level, batch, collector, errors, fits, least

SLACK = parameter("slack", Int, given=lambda slack: slack >= 0)
RATE = parameter("rate", Real)


def wrong_on(sample, cut):
    return sum((x >= cut) != y for x, y in sample)


def random_learner(rng):
    """Its spec, its parameters, its cuts on a sample, and its noise rate."""
    kind, way = rng.choice([Level, Real]), rng.choice(["least", "fits", "slack", "minimise"])
    rate = rng.choice([0, Fraction(1, 5), Fraction(1, 2)]) if way in ("least", "minimise") else 0
    slack, values = rng.randint(0, 2) * (way == "slack"), {}
    more = {"noisy": rate}
    if rate and rng.random() < 0.5:
        more, values = {"noisy": RATE, "parameters": [RATE]}, {"rate": rate}
    if way == "least":
        return least(kind, **more), values, lambda s: [min([x for x, y in s if y] + [9])], rate
    every = range(3 if kind is Level else 4)
    more |= {"candidates": lambda x: [x, x + 1]} if kind is Real else {}
    if way == "minimise":

        def best(sample):
            fewest = min(wrong_on(sample, cut) for cut in every)
            return [cut for cut in every if wrong_on(sample, cut) == fewest]

        return batch(kind, minimise=errors, **more), values, best, rate
    rule = {"allows": fits}
    if way == "slack":
        rule = {"allows": lambda sample, h: errors(sample, h) <= SLACK, "parameters": [SLACK]}
        values = {"slack": slack}
    return (
        batch(kind, **rule, **more),
        values,
        lambda s: [c for c in every if wrong_on(s, c) <= slack],
        0,
    )


@pytest.mark.parametrize("seed", range(24))
def test_exact_failure_probabilities(seed):
    rng = Random(seed)
    learner, values, cuts, rate = random_learner(rng)
    target, m, epsilon = rng.randrange(3), rng.randint(1, 4), Fraction(rng.randint(1, 4), 11)
    weights = [rng.randint(1, 4) for _ in range(3)]
    masses = [Fraction(each, sum(weights)) for each in weights]
    draws = {
        (x, (x >= target) != flip): mass * (rate if flip else 1 - rate)
        for x, mass in enumerate(masses)
        for flip in (False, True)[: 1 + bool(rate)]
    }
    instance = {
        "target": target,
        "distribution": [{"example": x, "mass": p} for x, p in enumerate(masses)],
    }
    instance |= {"levels": 3} if learner.concept is Level else {}
    (result,) = pacverify.audit(
        learner, instance=instance, epsilon=epsilon, samples=m, parameters=values
    )

    def fails(sample):
        counted = cuts(sample)[: 1 if "the first" in result.statement else None]
        errs = (sum(p for x, p in enumerate(masses) if (x >= c) != (x >= target)) for c in counted)
        return max(errs) > epsilon

    samples = filter(fails, itertools.product(draws, repeat=m))
    expected = sum(math.prod(map(draws.get, sample)) for sample in samples)
    assert (result.verdict, result.failure["exact"]) == ("exact", str(expected))


def mistakes_of_collector(target, run):
    return len({x for x in run if x in target})


@pytest.mark.parametrize("seed", range(12))
def test_a_mistake_bound_of_the_run_is_proved_only_if_no_run_breaks_it(seed, decide):
    a, b, c = (Random(seed * 3 + at).randint(-1, 1) for at in range(3))

    def most(s):
        return a * s.count + (b + 1) * s.total(lambda x, y: ite(y, 1, 0)) + c * c

    is_broken = any(
        mistakes_of_collector({0, 1, 2}, run)
        > a * len(run) + (b + 1) * sum(x < 3 for x in run) + c * c
        for length in range(5)
        for run in itertools.product(range(4), repeat=length)
    )
    learner = collector()
    sound = learner.invariant(lambda s: s.h <= s.target)
    fewer = learner.invariant(using=[sound])(
        lambda s: (
            (s.mistakes <= (positives := s.total(lambda x, y: ite(y, 1, 0))))
            & (positives <= s.count)
            & (s.mistakes >= 0)
        )
    )
    verdict = decide(learner.makes_at_most(most, using=[sound, fewer])).verdict
    assert verdict == ("refuted" if is_broken else "proved")


@pytest.mark.parametrize("rule", [{"allows": fits}, {"minimise": errors}])
def test_a_batch_learner_is_simulated_where_it_cannot_be_counted(rule, monkeypatch):
    law = [{"example": x, "mass": mass} for x, mass in enumerate(["1/5", "1/10", "7/10"])]
    given = {
        "instance": {"levels": 3, "target": 1, "distribution": law},
        "epsilon": 0.05,
        "samples": 9,
    }
    (exact,) = pacverify.audit(batch(**rule), **given)
    monkeypatch.setattr("pacverify.measure.simulation.RUNS", 2000)
    monkeypatch.setattr(
        "pacverify.measure.failure.Failure.at", Mock(side_effect=NotComputableError)
    )
    (simulated,) = pacverify.audit(batch(**rule), **given)
    # The interval misses with probability at most 1e-9.
    assert (exact.verdict, simulated.verdict) == ("exact", "tested")
    assert 0.05 < simulated.failure["low"] < exact.failure["low"] < simulated.failure["high"] < 0.6
