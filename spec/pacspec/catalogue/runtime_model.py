"""The runtime's losses, risks, Bayes predictors and ERM are held to the terms of the theorems."""

from pacspec import Bool, Int, Map, Real, Set, ite, ln
from pacspec.learning.model import ComputesModel, Formula, LossSpec, Predicts, Risks

from . import bayes
from .agnostic import Loss, task
from .base import Law, Sample
from .bayes import AXES, Label, Vector, Weights
from .finite_class import Hypothesis

__all__: list[str] = []

Class = Set[Hypothesis]
Values = Map[Label, Vector]


@Formula
def risk(D: Law, H: Class, loss: Loss, h: Hypothesis, m: Int) -> Real:
    return task(D, H, loss, m).risk(h)


@Formula
def empirical_risk(D: Law, H: Class, loss: Loss, S: Sample, h: Hypothesis, m: Int) -> Real:
    return task(D, H, loss, m).empirical_risk(h, S)


@Formula
def representative(D: Law, H: Class, loss: Loss, S: Sample, epsilon: Real, m: Int) -> Bool:
    return task(D, H, loss, m).representative(S, epsilon)


@Formula
def erm_may_choose(D: Law, H: Class, loss: Loss, S: Sample, h: Hypothesis, m: Int) -> Bool:
    return task(D, H, loss, m).erm_may_choose(h, S)


@Formula
def zero_one(y: Label, guess: Label) -> Real:
    return ite(y == guess, 0, 1)


@Formula
def is_most_probable(w: Weights, guess: Label) -> Bool:
    return bayes.is_most_probable(w, guess)


@Formula
def all_other_mass(w: Weights, guess: Label) -> Real:
    return bayes.mass(w) - w[guess]


@Formula
def square(v: Values, y: Label, guess: Vector) -> Real:
    return bayes.squared_distance(v[y], guess)


@Formula
def is_mean(w: Weights, v: Values, guess: Vector) -> Bool:
    return bayes.is_mean(w, v, guess)


@Formula
def variance(w: Weights, v: Values, guess: Vector) -> Real:
    return AXES.sum(bayes.variance(w, v, guess))


@Formula
def log(y: Label, guess: Weights) -> Real:
    return -ln(guess[y])


@Formula
def is_law(w: Weights, guess: Weights) -> Bool:
    return bayes.is_law(w, guess)


@Formula
def entropy(w: Weights) -> Real:
    return bayes.entropy(w)


@Formula
def lopsided(v: Values, y: Label, guess: Vector) -> Real:
    """Guessing too low costs thrice as much, so the order of the arguments matters."""
    return AXES.sum(lambda a: ite(guess[a] < v[y][a], 3, 1) * abs(v[y][a] - guess[a]))


_RISKS = Risks(("hypotheses", "outcomes"), risk, empirical_risk, representative, erm_may_choose)
_SIZES = "labels", "axes"

for _name, _words, _loss in [
    (
        "zero_one_loss",
        "the 0-1 loss",
        LossSpec(
            "zero_one_loss", _SIZES, Predicts.LABEL, zero_one, (is_most_probable, all_other_mass)
        ),
    ),
    (
        "square_loss",
        "the square loss",
        LossSpec("square_loss", _SIZES, Predicts.VECTOR, square, (is_mean, variance)),
    ),
    (
        "log_loss",
        "the log loss",
        LossSpec("log_loss", _SIZES, Predicts.DISTRIBUTION, log, (is_law, entropy)),
    ),
    ("own_loss", "a user's own loss", LossSpec(None, _SIZES, Predicts.VECTOR, lopsided)),
]:
    _summary = f"The runtime's risks and choices under {_words} are the spec's."
    ComputesModel(f"runtime.{_name}", _summary, "pacverify.runtime", _RISKS, _loss)
