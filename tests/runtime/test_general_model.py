import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor

from pacverify import InputError
from pacverify.conform.general_model import conform
from pacverify.decide.specs import claims_in
from pacverify.runtime import (
    ERM,
    JointDistribution,
    bayes_predictor,
    bayes_risk,
    cross_entropy,
    empirical_risk,
    is_representative,
    log_loss,
    risk,
    square_loss,
    zero_one_loss,
)
from pacverify.subject.limits import Limits
from pacverify.subject.source import whole_module

COIN = JointDistribution({(0, False): "3/10", (0, True): "7/10"})


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    x, y, vectors = rng.integers(0, 4, 101), rng.integers(0, 3, 101), rng.normal(size=(101, 2))
    guesses, points, forecasts = (
        rng.integers(0, 3, 4),
        rng.normal(size=(4, 2)),
        rng.dirichlet([1] * 3, 4),
    )
    assert empirical_risk(guesses, x, y) == pytest.approx(metrics.zero_one_loss(y, guesses[x]))
    assert empirical_risk(forecasts, x, y, log_loss) == pytest.approx(
        metrics.log_loss(y, forecasts[x])
    )
    by_axis = metrics.mean_squared_error(vectors, points[x], multioutput="raw_values")
    assert empirical_risk(points, x, vectors, square_loss) == pytest.approx(by_axis.sum())

    classes, reals = JointDistribution.from_sample(x, y), JointDistribution.from_sample(x, vectors)
    modes, laws, means = np.zeros(101), np.zeros((101, 3)), np.zeros((101, 2))
    for at in range(4):  # at each input, the Bayes predictor is a dummy estimator
        here = x == at
        prior, mean = (
            DummyClassifier().fit(x[here], y[here]),
            DummyRegressor().fit(x[here], vectors[here]),
        )
        modes[here], laws[here], means[here] = (
            prior.predict([at]),
            prior.predict_proba([at]),
            mean.predict([at]),
        )
        assert [bayes_predictor(classes, log_loss)[at][k] for k in range(3)] == pytest.approx(
            laws[here][0]
        )
        assert bayes_predictor(reals, square_loss)[at] == pytest.approx(means[here][0])
    assert bayes_risk(classes) == pytest.approx(metrics.zero_one_loss(y, modes))
    assert bayes_risk(classes, log_loss) == pytest.approx(metrics.log_loss(y, laws))
    assert bayes_risk(reals, square_loss) == pytest.approx(
        2 * metrics.mean_squared_error(vectors, means)
    )


def test_an_infinite_loss_stays_infinite_and_no_mass_means_no_loss():
    certain = {False: 0, True: 1}
    assert log_loss(False, certain) == risk([certain], COIN, log_loss) == math.inf
    assert risk([certain], JointDistribution({(0, False): 0, (0, True): 1}), log_loss) == 0
    tiny = Fraction(1, 10**400)
    assert (
        risk([certain], JointDistribution({(0, False): tiny, (0, True): 1 - tiny}), log_loss)
        == math.inf
    )
    assert log_loss(0, [tiny, 1 - tiny]) == pytest.approx(400 * math.log(10))
    assert not is_representative([[certain]], [0], [False], COIN, 100, log_loss)
    learner = ERM([[certain], [{False: 0.001, True: 0.999}]], log_loss).fit(
        [0] * 9, [True] * 8 + [False]
    )
    assert (learner.choice_, learner.empirical_risks_[0]) == (1, math.inf)


def test_cross_entropy():
    assert cross_entropy([0.5, 0.5, 0], [0.25, 0.75, 0]) == pytest.approx(math.log(16 / 3) / 2)
    assert cross_entropy({"a": 1}, {"a": 0.25, "b": 0.75}) == log_loss("a", {"a": 0.25, "b": 0.75})


def test_a_gap_of_exactly_epsilon_is_representative():
    assert is_representative([[True]], [0], [True], COIN, 0.3)
    assert not is_representative([[True]], [0], [True], COIN, 0.299)


def test_multiclass_erm():
    learner = ERM([["a", "a"], ["b", 1]], classes=["a", "b", 1]).fit([0, 1], ["b", 1])
    assert learner.predict([0, 1]).tolist() == ["b", 1]
    with pytest.raises(InputError, match="not among the classes"):
        learner.partial_fit([0, 0, 0], ["a", "a", "c"])
    assert learner.choice_ == 1


def test_the_oracle_draws_from_the_distribution():
    """By Hoeffding's inequality, a right sampler fails this with probability below 1e-9."""
    oracle = COIN.oracle(seed=0)
    for labels in (COIN.sample(12_000, seed=0)[1], [oracle()[1] for _ in range(12_000)]):
        assert abs(np.mean(labels) - 0.7) < 0.031
    assert COIN.sample(20, seed=1) == COIN.sample(20, seed=1) != COIN.sample(20, seed=2)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: JointDistribution({(0, 0): "1/2"}), "sum to 1/2"),
        (lambda: JointDistribution({(0, 0): 2, (0, 1): -1}), "is -1"),
        (lambda: JointDistribution({(0, 0): math.nan}), "NaN"),
        (lambda: JointDistribution({(0, math.nan): 1}), "NaN"),
        (lambda: JointDistribution({(0, 0): "half"}), "not a mass"),
        (lambda: JointDistribution({0: 1}), "each pair"),
        (lambda: COIN.sample(-1), "number of draws"),
        (lambda: zero_one_loss(0, math.nan), "NaN"),
        (lambda: square_loss([1, 2], np.array([1, math.nan])), "NaN"),
        (lambda: square_loss([1, 2], [1]), "2 coordinates"),
        (lambda: square_loss("a", 1), "finite numbers"),
        (lambda: log_loss(0, [0.5, 0.6]), "sum to 1.1"),
        (lambda: log_loss(2, [0.5, 0.5]), "no probability for the label 2"),
        (lambda: risk([0], COIN, lambda y, guess: math.nan), "is nan"),
        (lambda: risk([0], COIN, lambda y, guess: -1), "is -1"),
        (
            lambda: ERM([[0], [1]], lambda y, guess: math.nan if guess else 1).fit([0], [0]),
            "is nan",
        ),
        (lambda: ERM([[0]], square_loss).fit([0], [math.nan]), "NaN"),
        (lambda: ERM([["a"]]).fit([0], ["a"]), "classes="),
        (lambda: empirical_risk([0], [], []), "empty sample"),
        (lambda: empirical_risk([0], [0], [0, 1]), "same length"),
        (lambda: is_representative([[0]], [0], [0], COIN, math.nan), "epsilon"),
        (lambda: bayes_risk(COIN, lambda y, guess: 0), "known for"),
    ],
)
def test_refused(action, message):
    with pytest.raises(InputError, match=message):
        action()


FAULTS = [
    (
        "zero_one_loss",
        "def bayes_predictor(P, loss):\n"
        "  return {x: min(w, key=w.get) for x, w in P.by_input().items()}",
    ),
    (
        "zero_one_loss",
        "def is_representative(H, X, y, P, e, loss):\n"
        "  return real.is_representative(H[:1], X, y, P, e, loss)",
    ),
    (
        "zero_one_loss",
        "def is_representative(H, X, y, P, e, loss):\n"
        "  return real.is_representative(H, X, y, P, e * 0.999, loss)",
    ),
    (
        "zero_one_loss",
        "class ERM(real.ERM):\n"
        "  choice_ = property(lambda s: len(r := s.empirical_risks_) - 1 - r[::-1].argmin())",
    ),
    ("square_loss", "def square_loss(y, guess): return real.square_loss(y, guess) / numpy.size(y)"),
    ("square_loss", "def bayes_risk(P, loss): return 0"),
    (
        "square_loss",
        "def empirical_risk(h, X, y, loss): return len(X) * real.empirical_risk(h, X, y, loss)",
    ),
    ("log_loss", "def risk(h, P, loss): return min(36.04, real.risk(h, P, loss))"),
    ("log_loss", "def bayes_risk(P, loss): return real.bayes_risk(P, loss) / numpy.log(2)"),
    ("own_loss", "def risk(h, P, loss): return real.risk(h, P, real.square_loss)"),
    ("own_loss", "class ERM(real.ERM):\n  def partial_fit(self, X, y): self.fit(X, y)"),
]


@pytest.mark.parametrize(("loss", "fault"), FAULTS, ids=range(len(FAULTS)))
def test_the_stateful_test_refutes_a_faulty_runtime(loss, fault, write, tmp_path, monkeypatch):
    name = f"faulty_{FAULTS.index((loss, fault))}"
    write(
        f"{name}.py",
        f"import numpy\nimport pacverify.runtime as real\nfrom pacverify.runtime import *\n{fault}",
    )
    monkeypatch.syspath_prepend(tmp_path)
    claim = next(each for each in claims_in([]) if each.id == f"runtime.{loss}")
    finding = conform(
        lambda done: None,
        claim.risks,
        claim.loss,
        replace(whole_module(name), limits=Limits(60, None)),
        0,
    )
    assert "the spec says" in finding.counterexample["story"][-1]
