"""Any two labels, as a learner's True and False."""

from __future__ import annotations

import sys
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.inputs import Booleans, array_of

TRUTHS = np.array([False, True])


class LabelsError(InputError):
    """They are not the two labels of a binary learner."""


def label_array(y: object, name: str = "y") -> NDArray[Any]:
    if y is None:
        raise InputError("a learner requires y to be passed, but the target y is None")
    labels = array_of(y, name)
    if labels.ndim == 2 and labels.shape[1] == 1:
        kind = getattr(sys.modules.get("sklearn.exceptions"), "DataConversionWarning", UserWarning)
        said = "A column-vector y was passed when a 1d array was expected. It is read as one."
        warnings.warn(said, kind, stacklevel=4)
        return labels[:, 0]
    return labels


def are_truths(classes: NDArray[Any]) -> bool:
    return classes.dtype.kind not in "US" and all(each in (0, 1) for each in classes.tolist())


def classes_in(labels: NDArray[Any], name: str = "y") -> NDArray[Any]:
    """The negative label and then the positive, which is the greater, as in scikit-learn."""
    if labels.dtype == bool:
        return TRUTHS
    if labels.dtype.kind == "c":
        raise LabelsError(f"Complex data not supported, and {name} is complex")
    if (missing := (labels != labels) | (labels == np.array(None))).any():
        at = int(missing.argmax())
        raise LabelsError(f"{name}[{at}] is {labels.item(at)!r}, and a label cannot be missing")
    try:
        found = np.unique(labels)
    except TypeError:
        raise LabelsError(f"{name} has labels of several kinds") from None
    if are_truths(found):
        return TRUTHS.astype(found.dtype)
    shown = ", ".join(map(repr, found[:5].tolist()))
    if any(isinstance(each, float) and each % 1 != 0 for each in found.tolist()):
        raise LabelsError(f"Unknown label type: {name} is continuous. It has {shown}")
    if len(found) > 2:
        raise LabelsError(f"Only binary classification is supported. {name} has {shown}")
    if len(found) < 2:
        raise LabelsError(
            f"{name} has one class, {shown}, which may be the positive or the negative. "
            "Use True and False, or give both to partial_fit as classes=[...]"
        )
    return found


def as_truths(labels: NDArray[Any], classes: NDArray[Any]) -> Booleans:
    if labels.dtype == bool and are_truths(classes):
        return labels
    no, yes = (np.asarray(labels == each, bool) for each in classes)
    if not (valid := no | yes).all():
        at = int(np.argmin(valid))
        raise LabelsError(
            f"y[{at}] is {labels.item(at)!r}, and the labels are {classes.tolist()}. "
            "To name them beforehand, give the first partial_fit classes=[...]"
        )
    return yes
