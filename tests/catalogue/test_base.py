"""Each axiom is true on concrete numbers and finite spaces, and a slip in typing it would show.

The values are exact or good to 40 digits, so there are no false alarms.
"""

import importlib
from fractions import Fraction

import pytest

from pacspec.catalogue import MODULES, base
from pacspec.lang.theorems import Axiom
from tests.catalogue.concrete import trials

AXIOMS = {name: each for name, each in vars(base).items() if isinstance(each, Axiom)}


def coins(rng, universe):
    """Values in [a, b] that sit at its ends, where Hoeffding's inequality is tightest."""
    a, width = rng.choice([-1, 0, 2]), rng.choice([1, 1, 3])
    f = tuple(
        a + width * rng.choice([0, 0, 1, 1, Fraction(1, 2)])
        for _ in range(universe.sizes["outcomes"])
    )
    return {"a": a, "b": a + width, "f": f, "epsilon": width * Fraction(rng.randint(1, 6), 10)}


def layers(rng, universe):
    """Often all the subsets of one size, which is where Sperner's theorem is tight."""
    n = universe.sizes["items"]
    sizes = rng.sample(range(n + 1), rng.choice([1, 1, min(2, n + 1)]))
    layer = sum(1 << subset for subset in range(1 << n) if subset.bit_count() in sizes)
    return {"family": layer, "whole": (1 << n) - 1} if rng.random() < 0.7 else {}


def cuts(rng, universe):
    return {"A": (1 << universe.sizes["outcomes"]) - rng.choice([1, 1, 2]) or 1}


def extremes(rng, universe):
    """Every outcome is in the event, and an ε just under a mass is where the bound is tightest."""
    outcomes, items = ((1 << universe.sizes[name]) - 1 for name in ("outcomes", "items"))
    epsilon = Fraction(rng.randint(1, 9), 10) - Fraction(1, 100)
    return {"A": outcomes, "among": rng.randint(0, items) or items, "epsilon": epsilon}


def nets(rng, universe):
    """A dimension that short sequences can show, and an ε for which some tens of draws will do."""
    return {
        "d": rng.choice([0, 0, 1, 2]),
        "epsilon": Fraction(rng.randint(6, 9), 10) - Fraction(1, 100),
        "delta": Fraction(1, rng.choice([2, 10, 100])),
        "m": rng.choice([1, 20, 50, 120]),
    }


FILLS = {
    "hoeffding": coins,
    "sperner": layers,
    "quantile": cuts,
    "campi_garatti": extremes,
    "blumer": nets,
    "mean_congruent": lambda rng, universe: (
        dict.fromkeys("fg", coins(rng, universe)["f"]) if rng.random() < 0.5 else {}
    ),
}

SLIPS = [
    ("pr_nonnegative", "A.has(w)) >= 0)", "A.has(w)) > 0)"),
    ("pr_impossible", "given(forall(Outcome, lambda w: ~A.has(w)))", "given()"),
    ("pr_complement", "== 1 - D.pr", "== 1 + D.pr"),
    ("pr_monotone", "implies(A.has(w), B.has(w))", "implies(B.has(w), A.has(w))"),
    ("pr_either", "B.has(w)) <= D.pr", "B.has(w)) == D.pr"),
    ("pr_split", "== both + alone", "== both - alone"),
    ("quantile", "(f[w] > c)) <= t", "(f[w] >= c)) <= t"),
    ("quantile", "given(t > 0, D.pr(lambda w: A.has(w)) > t)", "given(t > 0)"),
    ("mean_congruent", "given(f == g)", "given()"),
    ("pascal", "choose(n, k) + choose(n, k + 1)", "choose(n, k) * choose(n, k + 1)"),
    ("pascal", "(choose(0, k + 1) == 0)", "(choose(0, k) == 0)"),
    ("campi_garatti", "fewer_than(k, m, epsilon)", "fewer_than(k - 1, m, epsilon)"),
    ("campi_garatti", "f[S[i]] < f[w]", "f[S[i]] <= f[w]"),
    ("blumer", "m >= net_size(d, epsilon, delta)", "m >= d"),
    (
        "blumer",
        "(D.pr(lambda w: A[h].has(w)) > epsilon)",
        "(D.pr(lambda w: A[h].has(w)) < epsilon)",
    ),
    ("mean_of_two_values", "a * p + b * (1 - p)", "b * p + a * (1 - p)"),
    ("independent_draws", "A.has(w)) ** m", "A.has(w)) * m"),
    ("sum_empty", "f[e]) == 0)", "f[e]) == 1)"),
    ("sum_insert", "given(~among.has(new))", "given()"),
    ("sum_same_set", "given(A == B)", "given(A <= B)"),
    ("count_subsets", "2 ** whole.size()", "whole.size() ** 2"),
    ("exp_add", "exp(x) * exp(y)", "exp(x) + exp(y)"),
    ("exp_tangent", "1 + x <= exp(x)", "1 + x < exp(x)"),
    ("exp_ln", "exp(ln(x)) == x", "exp(ln(x)) == ln(x)"),
    ("hoeffding", "<= 2 * exp(", "<= exp("),
    ("hoeffding", "(2 * epsilon**2 /", "(4 * epsilon**2 /"),
    ("hoeffding", "(b - a) ** 2", "(b - a)"),
    ("sperner", "floor(n / 2)", "floor(n / 4)"),
    ("sperner", "~(A < B)", "~(A < A)"),
]


def test_the_base_is_small_and_is_all_that_the_catalogue_assumes():
    assert len(AXIOMS) <= 24
    assert {name for name, _, _ in SLIPS} == set(AXIOMS)
    for name in MODULES:
        values = vars(importlib.import_module(f"pacspec.catalogue.{name}")).values()
        assert {each for each in values if isinstance(each, Axiom)} <= set(AXIOMS.values())


@pytest.mark.parametrize("name", AXIOMS)
def test_axiom_holds(name):
    truths = list(trials(AXIOMS[name].statement, 400, FILLS.get(name)))
    assert len(truths) >= 50
    assert all(truths)


@pytest.mark.parametrize(("name", "old", "new"), SLIPS)
def test_a_mistyped_axiom_is_caught(name, old, new, edited_catalogue):
    claims = edited_catalogue("base", old, new)
    package = claims["sum.counts"]._function.__module__.rpartition(".")[0]
    mistyped = getattr(importlib.import_module(f"{package}.base"), name)
    assert not all(trials(mistyped.statement, 400, FILLS.get(name)))
