"""Losses. Each takes the true label and then the prediction, and fractions stay exact."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from pacverify.errors import InputError

Loss: TypeAlias = Callable[[Any, Any], Any]

_TOLERANCE = 1e-6  # wide enough for probabilities that were computed in float32


def plain(value: Any) -> Any:
    """A label or an input that can be compared and hashed: vectors become tuples."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return tuple(map(plain, value))
    if value != value:
        raise InputError("NaN is not a label, an input or a prediction")
    return value


def zero_one_loss(label: Any, prediction: Any) -> int:
    return int(plain(label) != plain(prediction))


def square_loss(label: Any, prediction: Any) -> Any:
    """The squared distance between two numbers or two vectors."""
    y, guess = coordinates(label), coordinates(prediction)
    if len(y) != len(guess):
        raise InputError(f"the label has {len(y)} coordinates, and the prediction has {len(guess)}")
    return sum((a - b) * (a - b) for a, b in zip(y, guess, strict=True))


def coordinates(value: Any) -> tuple[Any, ...]:
    value = plain(value)
    vector = value if isinstance(value, tuple) else (value,)
    if not all(isinstance(each, numbers.Real) and abs(each) != math.inf for each in vector):
        raise InputError(f"the square loss needs finite numbers, not {value!r}")
    return vector


def log_loss(label: Any, prediction: Any) -> float:
    """−ln of the probability given to the label. It is never clipped, so it may be infinite.

    A prediction maps labels to probabilities, or lists those of the labels 0, 1, 2 and so on.
    """
    label = plain(label)
    if not isinstance(prediction, Mapping) and label not in probabilities(prediction):
        raise InputError(f"the prediction lists no probability for the label {label!r}")
    return cross_entropy({label: 1}, prediction)


def cross_entropy(truth: Any, prediction: Any) -> float:
    """The mean log loss of `prediction` when labels are drawn from `truth`."""
    guess = probabilities(prediction)
    return math.fsum(p * _surprise(guess.get(y, 0)) for y, p in probabilities(truth).items() if p)


def _surprise(p: Any) -> float:
    if p == 0:
        return math.inf
    if isinstance(p, numbers.Rational):  # it may be too small for a float
        return math.log(p.denominator) - math.log(p.numerator)
    return max(0.0, -math.log(p))


def probabilities(law: Any) -> dict[Any, Any]:
    if not isinstance(law, Iterable) or isinstance(law, str):
        raise InputError(f"{law!r} is not a distribution: give each label a probability")
    pairs = law.items() if isinstance(law, Mapping) else enumerate(law)
    masses = {plain(outcome): plain(mass) for outcome, mass in pairs}
    for outcome, mass in masses.items():
        if not isinstance(mass, numbers.Real) or mass < 0:
            raise InputError(f"the probability of {outcome!r} is {mass!r}")
    whole = sum(masses.values())
    if abs(whole - 1) > (0 if isinstance(whole, numbers.Rational) else _TOLERANCE):
        raise InputError(f"the probabilities sum to {whole}, not to 1")
    return masses


def loss_of(loss: Loss, label: Any, prediction: Any) -> Any:
    """One value of any loss, a user's own included. NaN would pass every comparison unnoticed."""
    value = loss(plain(label), prediction)
    value = value.item() if isinstance(value, np.generic) else value
    if not isinstance(value, numbers.Real) or value != value or value < 0:
        raise InputError(
            f"the loss of {prediction!r} on the label {label!r} is {value!r}; it must be 0 or more"
        )
    return value
