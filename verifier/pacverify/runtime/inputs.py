"""Checks on what callers pass. Each runs before a learner changes, so an error loses nothing."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError

Booleans: TypeAlias = NDArray[np.bool_]


def array_of(values: object, name: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None


def booleans(values: object, name: str) -> Booleans:
    """Accepts True and False, and 1 and 0 of any numeric type."""
    array = array_of(values, name)
    if array.dtype == np.bool_:
        return array
    valid = np.zeros(array.shape, bool) if array.dtype.kind in "US" else (array == 0) | (array == 1)
    if not valid.all():
        place = np.unravel_index(np.argmin(valid), array.shape)
        index = f"[{', '.join(map(str, place))}]" if place else ""
        raise InputError(f"{name}{index} is {array.item(place)!r}, and must be True, False, 1 or 0")
    return array.astype(bool)


def boolean_labels(y: object, examples: int) -> Booleans:
    labels = booleans(y, "y")
    if labels.shape != (examples,):
        raise InputError(
            f"y needs one label for each of {examples} examples, not shape {labels.shape}"
        )
    return labels


def not_fitted(learner: object) -> InputError:
    return InputError(
        f"this {type(learner).__name__} has seen nothing yet: call fit or partial_fit"
    )
