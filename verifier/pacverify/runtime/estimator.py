"""What makes a learner an estimator of scikit-learn's, without importing that."""

from __future__ import annotations

import inspect
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.inputs import is_sparse
from pacverify.runtime.labels import TRUTHS, are_truths, as_truths, classes_in, label_array


class _Shown(NamedTuple):
    """What its first examples were like."""

    classes: NDArray[Any] = TRUTHS
    names: tuple[str, ...] | None = None
    columns: int | None = None


class Estimator:
    """Subclasses see only True and False, and check their input before they change."""

    _shown = _Shown()  # which also serves pickles that have none

    def _fit(self, X: Any, y: Any) -> object:
        raise NotImplementedError

    def _predict(self, X: Any) -> NDArray[Any]:
        raise NotImplementedError

    def _state(self) -> object:
        """Raises a NotFittedError if it has none."""
        raise NotImplementedError

    def _from_sparse(self, X: Any) -> object:
        return X.toarray()

    @property
    def _is_binary(self) -> bool:
        return True

    def fit(self, X: Any, y: Any) -> Self:
        """Forget everything, and learn from these examples."""
        return self._taught(self._fit, X, y, None, None)

    def _taught(self, learn: Any, X: Any, y: Any, classes: Any, before: _Shown | None) -> Self:
        shown = before or _Shown(TRUTHS, _names_of(X), _width_of(X))
        if self._is_binary:
            labels = label_array(y)
            if classes is not None or not before:
                given = (labels, "y") if classes is None else (label_array(classes), "classes")
                shown = shown._replace(classes=classes_in(*given))
            if before and before.classes.tolist() != shown.classes.tolist():
                raise InputError(f"classes differ from the earlier ones, {before.classes.tolist()}")
            y = as_truths(labels, shown.classes)
        learn(self._rows_in(X, shown), y)
        self._shown = shown
        return self

    def _rows_in(self, X: Any, shown: _Shown) -> object:
        if shown.names and (names := _names_of(X)) and names != shown.names:
            said = ["The feature names should match those that were passed during fit."]
            for what, these, others in [
                ("unseen at fit time", names, shown.names),
                ("seen at fit time, yet now missing", shown.names, names),
            ]:
                if odd := sorted({*these} - {*others}):
                    said += [f"Feature names {what}:", *(f"- {each}" for each in odd[:5])]
            said += ["Feature names must be in the same order as they were in fit."] * (
                not said[1:]
            )
            raise InputError("\n".join([*said, ""]))
        return self._from_sparse(X) if is_sparse(X) else X

    def predict(self, X: Any) -> NDArray[Any]:
        """Booleans if the labels were True and False, or 1 and 0, and else those labels."""
        said, classes = self._predict(self._rows_in(X, self._shown)), self._shown.classes
        return said if are_truths(classes) else classes[said.astype(int)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of these examples that it labels rightly."""
        said, labels = self.predict(X), label_array(y)
        if labels.shape != said.shape or not len(said):
            raise InputError(
                f"y needs one label for each of {len(said)} examples, and at least one"
            )
        return float(np.average(said == labels, weights=sample_weight))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **parameters: Any) -> Self:
        """If any is given, it forgets what it has learned."""
        for name in parameters.keys() - self.get_params().keys():
            raise InputError(f"Invalid parameter {name!r} for {type(self).__name__}")
        if parameters:
            vars(self).update(vars(type(self)(**self.get_params() | parameters)), _shown=_Shown())
        return self

    @property
    def classes_(self) -> NDArray[Any]:
        """The negative label, and the positive."""
        self._state()
        return self._shown.classes.copy()

    @property
    def n_features_in_(self) -> int:
        if self._shown.columns is None:
            raise AttributeError("it has not been fitted on a table")
        return self._shown.columns

    @property
    def feature_names_in_(self) -> NDArray[Any]:
        if self._shown.names is None:
            raise AttributeError("it has not been fitted on a table whose columns have names")
        return np.array(self._shown.names, object)

    def __sklearn_is_fitted__(self) -> bool:
        try:
            self._state()
        except InputError:
            return False
        return True

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        # Most of these learners are for samples that some hypothesis fits.
        own = ClassifierTags(poor_score=True, multi_class=not self._is_binary)
        inputs = InputTags(sparse=True)
        return Tags("classifier", TargetTags(True), classifier_tags=own, input_tags=inputs)

    def __repr__(self) -> str:
        declared = inspect.signature(type(self)).parameters
        given = (f"{k}={v!r}" for k, v in self.get_params().items() if v is not declared[k].default)
        return f"{type(self).__name__}({', '.join(given)})"


class Incremental(Estimator):
    def _partial_fit(self, X: Any, y: Any) -> object:
        raise NotImplementedError

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Learn from these examples too. `classes` has both labels, if the first batch may not."""
        before = self._shown if self.__sklearn_is_fitted__() else None
        return self._taught(self._partial_fit, X, y, classes, before)


def _names_of(X: Any) -> tuple[str, ...] | None:
    names = getattr(X, "columns", None) if hasattr(X, "dtypes") else None
    return None if names is None else tuple(names)


def _width_of(X: Any) -> int | None:
    shape = getattr(X, "shape", None)
    if shape is None and hasattr(X, "__array__"):
        shape = np.asarray(X).shape
    elif isinstance(X, list | tuple) and X and isinstance(X[0], list | tuple | np.ndarray):
        shape = len(X), len(X[0])
    return shape[1] if shape and len(shape) == 2 else None
