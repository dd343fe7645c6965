"""Checks on what callers pass. Each runs before a learner changes, so an error loses nothing."""

import functools
import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError

Booleans: TypeAlias = NDArray[np.bool_]


class NotFittedError(InputError, AttributeError):
    """What it has learned is asked for, and it has learned nothing."""


class _NotNumbersError(InputError, TypeError):
    """scikit-learn expects a TypeError."""


def is_sparse(values: object) -> bool:
    """As SciPy's matrices are."""
    return hasattr(values, "tocoo")


def array_of(values: object, name: str, kind: type[object] | None = None) -> NDArray[Any]:
    try:
        array = np.asarray(values, kind)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None
    missing = getattr(sys.modules.get("pandas"), "NA", None)
    if array.dtype == object and missing is not None and type(missing) in {*map(type, array.flat)}:
        at = np.unravel_index([each is missing for each in array.flat].index(True), array.shape)
        raise InputError(f"{name}{[*map(int, at)]} is pd.NA. Fill it in, or drop its row")
    return array


def wrong_width(given: int, known: int | None) -> InputError:
    return InputError(f"X has {given} features, but it is expecting {known} features as input")


def table(values: object, columns: int | None, kind: type[float | object]) -> NDArray[Any]:
    """Rows of numbers, or of values of any kind. NaN equals nothing, so it is refused."""
    rows = array_of(values, "X", object if kind is object else None)
    if rows.shape == (0,) and columns is not None:
        rows = rows.reshape(0, columns)
    if rows.ndim != 2:
        raise InputError(
            f"X needs rows of one length, so two dimensions, not shape {rows.shape}. "
            "Reshape your data"
        )
    if columns not in (None, rows.shape[1]):
        raise wrong_width(rows.shape[1], columns)
    try:
        if kind is float and rows.dtype.kind in "USc":
            is_complex = rows.dtype.kind == "c"
            raise TypeError(
                "Complex data not supported" if is_complex else f"it holds {rows.dtype.name}"
            )
        rows = rows.astype(kind, copy=False)
        unequal = np.argwhere(rows != rows)
    except (TypeError, ValueError, OverflowError) as error:
        wanted = "real numbers" if kind is float else "values that can be compared"
        raise _NotNumbersError(f"X must hold {wanted}: {error}") from None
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


@functools.cache
def _also(theirs: type[Exception]) -> type[NotFittedError]:
    reduced = {"__reduce__": lambda error: (NotFittedError, error.args)}
    return type("NotFittedError", (NotFittedError, theirs), reduced)


def not_fitted(learner: object) -> InputError:
    """It is scikit-learn's own error too, where a program could be catching that."""
    theirs = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", None)
    kind = _also(theirs) if theirs else NotFittedError
    return kind(f"this {type(learner).__name__} has seen nothing yet: call fit or partial_fit")
