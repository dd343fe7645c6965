"""Empirical risk minimisation over a finite class."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.estimator import Incremental
from pacverify.runtime.inputs import array_of, boolean_labels, booleans, not_fitted, wrong_width
from pacverify.runtime.labels import LabelsError
from pacverify.runtime.losses import Loss, loss_of, plain, zero_one_loss
from pacverify.runtime.packed import Packed

_CHUNK_CELLS = 1 << 20


class _Totals(NamedTuple):
    losses: NDArray[np.float64]
    examples: int


class ERM(Incremental):
    """Chooses the first hypothesis with the least total loss.

    A hypothesis is a function of one input, or a table with a prediction for each input. With no
    `hypotheses`, X holds the predictions themselves: column j is what hypothesis j says.

    Under the 0-1 loss the labels are booleans, unless `classes` lists others.
    """

    def __init__(
        self,
        hypotheses: Sequence[Any] | None = None,
        loss: Loss = zero_one_loss,
        classes: Collection[Any] | None = None,
    ) -> None:
        self._hypotheses = None if hypotheses is None else [as_function(h) for h in hypotheses]
        if self._hypotheses == []:
            raise InputError("ERM needs at least one hypothesis")
        self._loss = loss
        self._classes = None if classes is None else {plain(each) for each in classes}
        self._binary = loss is zero_one_loss and classes is None
        self._totals: _Totals | None = None
        self.hypotheses, self.classes = hypotheses, classes

    @property
    def loss(self) -> Loss:
        return self._loss

    @functools.cached_property
    def hypotheses(self) -> Sequence[Any] | None:
        """This and `classes` are for pickles that have no such attributes."""
        return self._hypotheses

    @functools.cached_property
    def classes(self) -> Collection[Any] | None:
        return self._classes

    @property
    def _is_binary(self) -> bool:
        return self._binary

    @property
    def classes_(self) -> NDArray[Any]:
        if self._binary:
            return super().classes_
        if self._classes is None:
            raise AttributeError("only ERM under the 0-1 loss, or with `classes`, has classes")
        self._state()
        return np.array(sorted(self._classes, key=lambda each: (str(type(each)), each)))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Under another loss than the 0-1, its mean with a minus sign, so that more is better."""
        if self._loss is zero_one_loss:
            return super().score(X, y, sample_weight)
        said = self.predict(X)
        losses = [
            float(loss_of(self._loss, *p))
            for p in zip(self._labels(y, len(said)), said, strict=True)
        ]
        return -float(np.average(losses, weights=sample_weight))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if self._loss is not zero_one_loss and self._classes is None:
            tags.estimator_type = tags.classifier_tags = None
        return tags

    def _taught(self, *given: Any) -> Self:
        try:
            return super()._taught(*given)
        except LabelsError as error:
            raise InputError(f"{error}. For other labels, give ERM classes=[...]") from None

    def _fit(self, X: Any, y: Any) -> Self:
        return self._learn(X, y, None)

    def _partial_fit(self, X: Any, y: Any) -> Self:
        return self._learn(X, y, self._totals)

    def _learn(self, x: Any, y: Any, before: _Totals | None) -> Self:
        inputs = self._inputs(x, before)
        labels = self._labels(y, len(inputs))
        size = len(self._hypotheses) if self._hypotheses else _width(inputs)
        losses = np.zeros(size) if before is None else before.losses.copy()
        step = max(1, _CHUNK_CELLS // size)
        for at in range(0, len(inputs), step):
            losses += self._losses(_slice(inputs, at, at + step), labels[at : at + step])
        self._totals = _Totals(losses, len(inputs) + (before.examples if before else 0))
        return self

    def _inputs(self, x: Any, before: _Totals | None) -> Any:
        if self._hypotheses:
            if isinstance(x, Packed):
                return x.unpack()
            if hasattr(x, "edges") or not isinstance(x, Collection):
                raise InputError(f"X must be a list of inputs, not one {type(x).__name__}")
            return array_of(x, "X") if hasattr(x, "__array__") else list(x)
        if not isinstance(x, Packed):
            x = booleans(x, "X") if self._binary else array_of(x, "X")
            if x.ndim < 2 or (self._binary and x.ndim > 2):
                raise InputError(
                    f"X needs a row of predictions for each example, not shape {x.shape}"
                )
        if _width(x) == 0:
            raise InputError("ERM needs at least one hypothesis, and X has no columns")
        if before is not None and _width(x) != len(before.losses):
            raise wrong_width(_width(x), len(before.losses))
        return x

    def _labels(self, y: Any, examples: int) -> Any:
        if self._binary:
            return boolean_labels(y, examples)
        if not isinstance(y, Collection) or len(y) != examples:
            raise InputError(f"y needs one label for each of {examples} examples")
        labels = [plain(label) for label in y]
        for at, label in enumerate(labels):
            if self._classes is not None and label not in self._classes:
                raise InputError(f"y[{at}] is {label!r}, which is not among the classes")
        return labels

    def _losses(self, inputs: Any, labels: Any) -> Any:
        """The total loss of each hypothesis."""
        rows = [[h(x) for h in self._hypotheses] for x in inputs] if self._hypotheses else inputs
        if self._binary:
            try:
                predictions = booleans(rows, "the table of predictions")
            except InputError as error:
                raise LabelsError(str(error)) from None
            if predictions.ndim != 2:
                raise InputError("each hypothesis must predict one boolean for each input")
            return np.count_nonzero(predictions != labels[:, None], axis=0)
        table = [
            [loss_of(self._loss, label, prediction) for prediction in row]
            for row, label in zip(rows, labels, strict=True)
        ]
        return [_sum(column) for column in zip(*table, strict=True)]

    def _predict(self, X: Any) -> NDArray[Any]:
        inputs, choice = self._inputs(X, self._state()), self.choice_
        if not self._hypotheses:
            return np.array(_slice(inputs, 0, len(inputs))[:, choice])
        predictions = [self._hypotheses[choice](x) for x in inputs]
        if self._binary:
            return booleans(predictions, "the predictions")
        # NumPy would turn a mixture of text and numbers into text.
        mixed = len({isinstance(each, str) for each in predictions}) > 1
        return np.array(predictions, dtype=object if mixed else None)

    def _state(self) -> _Totals:
        if self._totals is None:
            raise not_fitted(self)
        return self._totals

    @property
    def choice_(self) -> int:
        """The position of the chosen hypothesis."""
        return int(np.argmin(self._state().losses))

    @property
    def empirical_risks_(self) -> NDArray[np.float64]:
        """The mean loss of each hypothesis on the examples seen."""
        return self._state().losses / max(1, self._state().examples)


def as_function(hypothesis: Any) -> Callable[[Any], Any]:
    if callable(hypothesis):
        return hypothesis  # type: ignore[no-any-return]
    if not isinstance(hypothesis, Collection) or isinstance(hypothesis, str):
        raise InputError(f"a hypothesis is a function or a table, not {hypothesis!r}")
    table = dict(hypothesis if hasattr(hypothesis, "keys") else enumerate(hypothesis))
    return _Table(table)


class _Table:
    def __init__(self, predictions: dict[Any, Any]) -> None:
        self._predictions = predictions

    def __call__(self, x: Any) -> Any:
        if (key := plain(x)) not in self._predictions:
            raise InputError(f"a hypothesis has no prediction for the input {key!r}")
        return self._predictions[key]


def _sum(losses: Sequence[Any]) -> float:
    try:
        return math.fsum(losses)
    except OverflowError:
        return math.inf


def _width(x: Any) -> int:
    return int(x.columns if isinstance(x, Packed) else x.shape[1])


def _slice(x: Any, start: int, stop: int) -> Any:
    return (
        Packed(x.words[start:stop], x.columns).unpack() if isinstance(x, Packed) else x[start:stop]
    )
