"""Attacks are exact. Each test of code is seeded, and has a false-alarm rate of at most 1e-9."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import pacverify
from pacspec.evaluate.universe import Universe
from pacverify.decide.specs import spec_named
from pacverify.measure.attack import Attack
from pacverify.measure.code_rate import CodeAudit
from pacverify.measure.code_runs import count_failures
from pacverify.measure.failure import Failure
from pacverify.results.structure import Structure
from pacverify.runtime import ERM, SupergraphLearner
from tests.outcomes import why_unknown
from tests.sources import patient

USUAL = {"epsilon": "0.1", "delta": "0.05"}


@pytest.mark.parametrize(
    ("learner", "size", "needed"),
    [
        *(("supergraph", {"vertices": n}, m) for n, m in [(3, 39), (4, 54), (5, 74), (10, 227)]),
        ("subgraph", {"vertices": 6}, 97),
        ("supergraph", {"vertices": 40}, 3000),
        ("conjunction", {"size": 6}, 54),
        ("version_space", {"class_size": 1000}, 89),
        ("erm", {"class_size": "2^64"}, 289),
    ],
)
def test_a_find_can_be_rechecked_from_its_file(learner, size, needed, tmp_path):
    given, saved = USUAL | {"samples": needed - 1}, tmp_path / "hard.json"
    (found,) = pacverify.audit(learner, **size, **given, output=saved)
    assert found.verdict == "refuted"
    assert needed <= found.evidence["needs_at_least"] <= found.evidence["proved_from"]
    assert json.loads(saved.read_text()) == found.instance
    (again,) = pacverify.audit(learner, instance=saved, **given)
    assert (again.verdict, again.failure) == ("refuted", found.failure)
    assert found.failure["low"] > 0.05


def test_below_the_bracket_within_it_and_above_it(cli):
    def at(m):
        done = cli(
            *f"audit supergraph --vertices 5 --epsilon 0.1 --delta 0.05 --samples {m}".split()
        )
        return done.returncode, done.stdout

    assert at(65)[0] == 1
    status, shown = at(80)
    reason = "at least 74 examples are needed, and 81 are enough"
    assert (status, reason in shown) == (3, True)
    status, shown = at(81)
    assert (status, shown.split()[0]) == (0, "proved")
    assert "sperner" in shown


def test_a_learner_with_no_theorem_is_never_proved(write):
    spec = write("spec.py", "from pacspec.catalogue.fallacies import noisy")
    (result,) = pacverify.audit(f"{spec}:noisy", vertices=3, samples=10**6, **USUAL)
    assert why_unknown(result).endswith("no proved bound applies")


def test_sizes_past_the_attack_are_proved_or_refused_quickly():
    assert pacverify.audit("subgraph", vertices=1000, samples=10**7, **USUAL).ok
    with pytest.raises(pacverify.InputError, match="vertices: an attack takes at most"):
        pacverify.audit("subgraph", vertices=1000, samples=10, **USUAL)


def attack(n, delta):
    structure, sizes = Structure.MERGES | Structure.CORRECTS, Universe({"vertices": n})
    return Attack(spec_named("supergraph").machine, structure, sizes, Fraction(1, 10), delta)


def test_local_search_improves_a_poor_start():
    search = attack(4, Fraction(1, 20))
    *rare, usual = search.hard.instance.points
    points = [*rare[:3], usual._replace(mass=1 - 3 * rare[0].mass)]
    poor = Failure(replace(search.hard.instance, points=points), Fraction(1, 10))
    assert (
        search.needs(poor).examples + 10
        < search.needs(search.improved(poor, 0, None)).examples
        <= 57
    )


@pytest.mark.parametrize(
    ("formula", "verdict", "said"),
    [
        ("(n * ln(2) + ln(1 / delta)) / epsilon", "refuted", "at n = "),
        ("ln(2 ** (n * n) / delta) / ln(10) / epsilon", "refuted", "at n = 2"),
        ("(n * (n - 1) / 2 * ln(2) + ln(1 / delta)) / epsilon", "tested", "meets a proved bound"),
        ("(n * n / 4 + ln(1 / delta)) / epsilon", "unknown", "are enough"),
        ("1000000 * n / (n - 2)", "unknown", "divides by zero"),
    ],
)
def test_a_formula_in_a_spec_is_attacked(formula, verdict, said, write):
    spec = write(
        "spec.py",
        f"""
        from pacspec import ln, sample_size
        from pacspec.catalogue.supergraph import supergraph
        @sample_size(supergraph)
        def from_a_paper(n, epsilon, delta):
            return {formula}
        """,
    )
    (result,) = pacverify.check(spec)
    assert result.verdict == verdict
    assert said in result.reason
    if told := result.counterexample:
        given = {key: told[key] for key in ("instance", "epsilon", "delta", "samples")}
        assert pacverify.audit("supergraph", **given).results[0].verdict == "refuted"


class Right:
    def fit(self, X, y):
        self.h = X[y].all(axis=0)

    def predict(self, X):
        return X[:, self.h].all(axis=1)


class DropsATenth(Right):
    def fit(self, X, y):
        super().fit(X, y & (np.random.random(len(y)) >= 0.1))


class Peeks(Right):
    """Better than any honest learner, because it knows the target."""

    def fit(self, X, y):
        self.h = np.zeros(X.shape[1], bool)


def same_rate(code, seed):
    def here(blocks):
        return [count_failures(lambda done: None, each, patient(code)) for each in blocks]

    return CodeAudit(attack(5, Fraction(1, 2)).hard, here, seed, runs=3000).same_rate()


def test_dropping_a_tenth_is_rejected_and_right_code_passes_on_every_seed(seeds):
    for seed in seeds(3):
        assert (same_rate(Right, seed).verdict, same_rate(DropsATenth, seed).verdict) == (
            "tested",
            "refuted",
        )
    assert same_rate(Peeks, 0).verdict == "refuted"


def test_sampling_at_the_bound_alone_would_pass_it_and_jobs_change_nothing():
    given = {"vertices": 5, "samples": 530, "code": DropsATenth, "runs": 3000, **USUAL}
    report = pacverify.audit("supergraph", **given)
    assert [result.verdict for result in report] == ["tested", "refuted"]
    assert report.results[1].evidence["power"] > 0.99
    assert report == pacverify.audit("supergraph", **given, jobs=3)


def test_too_few_examples_break_the_guarantee_of_right_code():
    report = pacverify.audit(
        "supergraph", vertices=4, samples=30, code=SupergraphLearner, runs=500, **USUAL
    )
    assert [result.verdict for result in report] == ["refuted", "tested"]


def test_code_may_break_ties_as_it_likes():
    class LastOfEquals(ERM):
        choice_ = property(lambda self: 1 - self.empirical_risks_[::-1].argmin())

    assert pacverify.audit(
        "erm", class_size=2, epsilon=0.1, samples=9, code=LastOfEquals, runs=1000
    ).ok


def test_code_that_crashes_or_a_test_that_cannot_fail_does_not_pass():
    given = {"vertices": 4, "epsilon": 0.1, "samples": 9}
    (result,) = pacverify.audit("supergraph", **given, code=lambda n, examples: 1 / 0, jobs=2)
    assert "ZeroDivisionError" in result.counterexample["error"]
    (result,) = pacverify.audit("supergraph", **given, code=Right, runs=5)
    assert why_unknown(result).startswith("no count could fail")
