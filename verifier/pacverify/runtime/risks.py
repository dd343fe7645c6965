"""True and empirical risk, and the best that any predictor can do."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import Any

from pacverify.errors import InputError
from pacverify.runtime.distributions import JointDistribution, labelled
from pacverify.runtime.erm import as_function
from pacverify.runtime.losses import (
    Loss,
    coordinates,
    log_loss,
    loss_of,
    square_loss,
    zero_one_loss,
)

Weights = dict[Any, Any]


def _mean(hypothesis: Any, loss: Loss, weighted: Iterable[tuple[tuple[Any, Any], Any]]) -> Any:
    h = as_function(hypothesis)
    losses = [(mass, loss_of(loss, y, h(x))) for (x, y), mass in weighted]
    # A mass too small for a float would turn an infinite loss into NaN.
    if any(value == math.inf for _, value in losses):
        return math.inf
    return sum(mass * value for mass, value in losses)


def risk(hypothesis: Any, distribution: JointDistribution, loss: Loss = zero_one_loss) -> Any:
    """The expected loss of a function of one input, or of a table."""
    return _mean(hypothesis, loss, distribution.masses.items())


def empirical_risk(
    hypothesis: Any, X: Collection[Any], y: Collection[Any], loss: Loss = zero_one_loss
) -> Any:
    """The mean loss on a sample."""
    pairs = labelled(X, y)
    return _mean(hypothesis, loss, ((pair, Fraction(1, len(pairs))) for pair in pairs))


def is_representative(
    hypotheses: Iterable[Any],
    X: Collection[Any],
    y: Collection[Any],
    distribution: JointDistribution,
    epsilon: Any,
    loss: Loss = zero_one_loss,
) -> bool:
    """Whether each hypothesis has empirical and true risk within ε. Infinite risks never are."""
    if not 0 <= epsilon < math.inf:
        raise InputError(f"epsilon must be a finite number, at least 0, not {epsilon!r}")
    # The float 0.3 is a little under 3/10, and a gap of exactly 3/10 is meant to pass.
    limit = Fraction(str(epsilon))
    risks = ((empirical_risk(h, X, y, loss), risk(h, distribution, loss)) for h in hypotheses)
    return all(math.inf not in pair and abs(pair[0] - pair[1]) <= limit for pair in risks)


def _most_probable(weights: Weights) -> Any:
    return max(weights, key=weights.__getitem__)


def _share(part: Any, weights: Weights) -> Any:
    return (Fraction(part) if isinstance(part, int) else part) / sum(weights.values())


def _average(weights: Weights) -> Any:
    vectors = [coordinates(y) for y in weights]
    if len(set(map(len, vectors))) > 1:
        raise InputError("the labels differ in their number of coordinates")
    mean = tuple(
        _share(
            sum(mass * value for mass, value in zip(weights.values(), axis, strict=True)), weights
        )
        for axis in zip(*vectors, strict=True)
    )
    return mean if isinstance(next(iter(weights)), tuple) else mean[0]


def _law(weights: Weights) -> Weights:
    return {y: _share(mass, weights) for y, mass in weights.items()}


_BEST: dict[Loss, Callable[[Weights], Any]] = {
    zero_one_loss: _most_probable,
    square_loss: _average,
    log_loss: _law,
}


def bayes_predictor(distribution: JointDistribution, loss: Loss = zero_one_loss) -> dict[Any, Any]:
    """A table of the best prediction for each input that has any mass.

    That is the first most probable label, the mean label, or the distribution of the label.
    """
    if loss not in _BEST:
        raise InputError(
            "a Bayes predictor is known for zero_one_loss, square_loss and log_loss only"
        )
    return {x: _BEST[loss](weights) for x, weights in distribution.by_input().items()}


def bayes_risk(distribution: JointDistribution, loss: Loss = zero_one_loss) -> Any:
    """The least risk of any predictor."""
    return risk(bayes_predictor(distribution, loss), distribution, loss)
