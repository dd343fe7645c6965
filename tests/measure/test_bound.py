import json
import math
from fractions import Fraction

import pytest

import pacverify
from pacverify.measure import coupons
from tests.measure.known import SAMPLE_SIZES


@pytest.mark.parametrize(("method", "size", "epsilon", "delta", "loss_range", "m"), SAMPLE_SIZES)
def test_known_sample_sizes(method, size, epsilon, delta, loss_range, m):
    given = {"vertices" if isinstance(size, int) else "class_size": size, "loss_range": loss_range}
    assert pacverify.bound(**given, epsilon=epsilon, delta=delta)[method].samples == m


@pytest.mark.parametrize(
    ("n", "needed", "sizes"),
    [
        (3, 39, [39, 51, 123]),
        (4, 54, [57, 72, 288]),
        (5, 74, [81, 100, 530]),
        (6, 97, [112, 134, 856]),
        (10, 227, [305, 342, 3062]),
    ],
)
def test_the_bracket_for_graphs(n, needed, sizes):
    bounds = pacverify.bound(vertices=n, epsilon=0.1, delta=0.05)
    assert [bounds[name].samples for name in ("antichain", "realizable", "edge")] == sizes
    assert bounds.lower_bound == needed


@pytest.mark.parametrize("n", [0, 1, 2, 7, 50, 1000])
@pytest.mark.parametrize(("epsilon", "delta"), [("0.9", "0.9"), ("0.1", "0.05"), ("1e-9", "1e-9")])
def test_no_upper_bound_is_below_the_lower(n, epsilon, delta):
    bounds = pacverify.bound(vertices=n, epsilon=epsilon, delta=delta)
    realizable = [row.samples for row in bounds][:4]
    assert realizable == sorted(realizable)
    assert min(n, 2) - 1 <= bounds.lower_bound <= realizable[0]


def test_cantelli_is_below_the_exact_probability(monkeypatch):
    family = coupons.Coupons.of(45, 18, Fraction(1, 10))
    exact = [family.failure_at_least(m) for m in range(0, 300, 20)]
    monkeypatch.setattr(coupons, "MOST_EXACT_LESSONS", 0)
    rough = [family.failure_at_least(m) for m in range(0, 300, 20)]
    assert all(a <= b + Fraction(1, 10**20) for a, b in zip(rough, exact, strict=True))
    assert rough[5] > 0.8


def test_solving_for_epsilon_or_delta_rounds_up_by_a_hair():
    row = pacverify.bound(class_size=973, delta="0.05", samples=99)["realizable"]
    assert 0 <= row.epsilon - math.log(973 / 0.05) / 99 < 1e-6
    row = pacverify.bound(class_size=973, epsilon="0.1", samples=99)["realizable"]
    assert 0 <= row.delta - 973 * math.exp(-9.9) < 1e-6
    for row in pacverify.bound(vertices=5, delta="0.05", samples=3000):
        assert (
            pacverify.bound(vertices=5, delta="0.05", epsilon=row.epsilon)[row.method].samples
            <= 3000
        )


def test_vacuous_bounds_say_so(cli):
    row = pacverify.bound(class_size=1, epsilon="0.01", samples=1000)["uniform"]
    assert (row.vacuous, row.delta, row.note) == (True, 1, 'its "probability" is 1.637')
    assert all(
        row.vacuous
        for row in pacverify.bound(vertices=100, delta=0.05, samples=10)
        if row.method == "realizable"
    )
    narrow = pacverify.bound(class_size=9, epsilon=0.5, delta=0.1, loss_range=("1/4", "1/2"))
    assert {row.method: row.vacuous for row in narrow} == {"agnostic": True, "uniform": True}
    assert "vacuous" in cli("bound", "--class-size", 1, "--epsilon", 0.01, "--samples", 1000).stdout


def test_the_command_names_theorems_that_are_proved_from_what_it_lists(cli):
    done = cli("bound", "--vertices", 50, "--epsilon", "1/10", "--delta", "5e-2", "--json")
    rows = {row["method"]: row for row in json.loads(done.stdout)["bounds"]}
    assert (len(rows), rows["realizable"]["samples"]) == (6, 8522)
    report = pacverify.check(select=[row["theorem"] for row in rows.values()])
    for row in rows.values():
        result = report[row["theorem"]]
        assert (result.verdict, list(result.assumes)) == ("proved", row["assumes"])


def test_a_learners_own_bound():
    _, row = pacverify.bound(learner="conjunction", size=500, epsilon=0.1, delta=0.05)
    assert row.samples == math.ceil(10 * (500 * math.log(4) + math.log(20)))


def test_a_learners_bound_that_is_not_proved_is_not_offered(write):
    spec = write(
        "spec.py",
        """
        from pacspec import *
        from pacspec.catalogue.bounds import realizable
        from pacspec.catalogue.supergraph import supergraph
        @learns(supergraph, realizable, size=1)
        def wishful(run, epsilon, delta):
            return []
        """,
    )
    with pytest.raises(pacverify.InputError, match="wishful is not proved"):
        pacverify.bound(learner=f"{spec}:supergraph", vertices=5, epsilon=0.1, delta=0.05)
    (result,) = pacverify.audit(
        f"{spec}:supergraph", vertices=5, epsilon=0.1, delta=0.05, samples=40
    )
    assert result.verdict == "refuted"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"epsilon": 0}, "epsilon must lie"),
        ({"epsilon": "1"}, "epsilon must lie"),
        ({"delta": "-0.1"}, "delta must lie"),
        ({"delta": "nan"}, "delta is 'nan'"),
        ({"delta": "1/0"}, "delta is '1/0'"),
        ({"delta": "0,05"}, "Write a finite number"),
        ({"delta": "1e-999999999"}, "delta has more than"),
        ({"delta": None}, "exactly two"),
        ({"samples": 5}, "exactly two"),
        ({"vertices": 2.5}, "vertices must be a whole number"),
        ({"vertices": 10**7}, "vertices must be a whole number"),
        ({"class_size": 4}, "one of --vertices and --class-size"),
        ({"vertices": None, "class_size": "0"}, "class-size must be"),
        ({"vertices": None, "class_size": "2^2^2"}, "exponent of class-size"),
        ({"loss_range": (1, 1)}, "loss-range"),
        ({"loss_range": (0, "inf")}, "No bound applies to an unbounded loss"),
        ({"learner": "erm"}, "erm takes --class-size K"),
    ],
)
def test_wrong_input_names_its_field(changes, message):
    with pytest.raises(pacverify.InputError, match=message):
        pacverify.bound(**{"vertices": 5, "epsilon": 0.1, "delta": 0.05} | changes)
