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


def table(values: object, columns: int | None, kind: type[float | object]) -> NDArray[Any]:
    """Rows of numbers, or of values of any kind. NaN equals nothing, so it is refused."""
    rows = np.asarray(values, object) if kind is object else array_of(values, "X")
    if rows.shape == (0,) and columns is not None:
        rows = rows.reshape(0, columns)
    if rows.ndim != 2:
        raise InputError(f"X needs rows of one length, so two dimensions, not shape {rows.shape}")
    if columns not in (None, rows.shape[1]):
        raise InputError(f"X has {rows.shape[1]} columns, and this learner has {columns}")
    try:
        if kind is float and rows.dtype.kind in "USc":
            raise TypeError(f"it holds {rows.dtype.name}")
        rows = rows.astype(kind, copy=False)
        unequal = np.argwhere(rows != rows)
    except (TypeError, ValueError, OverflowError) as error:
        wanted = "real numbers" if kind is float else "values that can be compared"
        raise InputError(f"X must hold {wanted}: {error}") from None
    if len(unequal):
        raise InputError(f"X{unequal[0].tolist()} is NaN")
    return rows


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
