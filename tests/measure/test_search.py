import math
from fractions import Fraction
from random import Random

import pytest

import pacverify
from pacspec import choose, ite, total
from pacspec.catalogue.base import fewer_than
from pacspec.core.terms import variable
from pacspec.core.types import INT, REAL
from pacspec.evaluate.binomial_tails import binomial_tail
from pacspec.evaluate.universe import Universe
from pacspec.lang.value import term_of, wrap
from pacverify.measure.search import crossing, least_near
from pacverify.support.intervals import roughly


def test_any_guess_leads_to_the_least_number():
    rng = Random(0)
    for _ in range(500):
        fewest, most = sorted(rng.sample(range(200), 2))
        first, guess = rng.randrange(220), rng.randint(fewest, most)
        expected = next((n for n in range(fewest, most + 1) if n >= first), None)
        assert least_near(first.__le__, guess, most, fewest) == expected


def test_a_crossing_of_hundreds_of_digits_takes_dozens_of_steps():
    asked, root = [], 7**400

    def gap(m):
        asked.append(m)
        return 1 - Fraction(m, root)

    assert crossing(gap, 1, 10**1000) == root
    assert len(asked) < 40
    assert crossing(gap, 1, 10**100) is None


@pytest.mark.parametrize("epsilon", ["1e-6", "3e-17", "1e-60"])
def test_a_guess_changes_no_sample_size(epsilon, monkeypatch):
    guessed = pacverify.bound(vertices=6, epsilon=epsilon, delta="1e-7")
    monkeypatch.setattr("pacverify.measure.sizes._SMALL", 0)
    assert pacverify.bound(vertices=6, epsilon=epsilon, delta="1e-7") == guessed


def test_a_binomial_tail_by_ratios_is_the_sum_of_its_terms():
    rng, (k, m, p) = Random(0), map(variable, "kmp", (INT, INT, REAL))
    tail = term_of(fewer_than(wrap(k), wrap(m), wrap(p)))
    near_miss = total(wrap(k), lambda i: ite(i <= wrap(m), choose(wrap(m), i) * 2**i * 3**i, 0))
    assert binomial_tail(tail.args[1])
    assert not binomial_tail(term_of(near_miss).args[1])
    for _ in range(20):
        count, draws = rng.randrange(-1, 60), rng.choice([0, 5, 40, 90])
        chance = rng.choice([0, 1, Fraction(rng.randrange(1, 2**200), 2**200 + 1)])
        exact = sum(
            math.comb(draws, i) * chance**i * (1 - chance) ** (draws - i)
            for i in range(min(count, draws + 1))
        )
        found = roughly(tail, {k: count, m: draws, p: Fraction(chance)}, Universe({}), 80, 100)
        assert abs(found - exact) <= exact * Fraction(1, 2**60)
