"""Classes and objects in the manner of scikit-learn, or of river."""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.universe import Concrete
from pacspec.learning.machine import Machine
from pacverify.subject.answers import read_labels
from pacverify.subject.boundaries import read_boundary
from pacverify.subject.code import Code, CodeError, parameters_of
from pacverify.subject.rows import array
from pacverify.subject.session import USUAL, Manner, Session, Write, is_constructor

_WATCHED = 4  # code may keep a view of an early batch, and write to it in a later call


class _Estimator(Session):
    is_class = True
    arguments = "X, y"
    general_text = "model.general_"
    method: ClassVar[str]

    def __init__(self, code: Code, spec: Executable, manner: Manner = USUAL) -> None:
        super().__init__(code, spec, manner)
        self._buffers: dict[str, dict[str, Any]] = {}
        self._handed: list[tuple[str, Any, Any]] = []

    @classmethod
    def fits(cls, offered: object, is_estimator: bool, machine: Machine) -> bool:
        return hasattr(offered, "predict") and hasattr(offered, cls.method)

    def _construct(self) -> None:
        learner = self._code.learner
        make = functools.partial(_unfitted, learner, self._code.source.arguments)
        if is_constructor(learner, self._spec.machine):
            make = functools.partial(learner, **self._keywords())
        self.model, self._handed = self._code.call("the constructor", make), []

    def _construction(self) -> str:
        learner, source = self._code.learner, self._code.source
        if is_constructor(learner, self._spec.machine):
            return f"model = {self._call_text()}"
        if hasattr(learner, "__sklearn_clone__"):
            changed = f".set_params(**{source.arguments})" * bool(source.arguments)
            return f"from sklearn.base import clone; model = clone({source.subject.name}){changed}"
        if hasattr(learner, "learn_one") and hasattr(learner, "clone"):
            return f"model = {source.subject.name}.clone({source.arguments or ''})"
        return f"model = {source.subject.name}"

    def _classes(self) -> dict[str, Any]:
        """scikit-learn's `partial_fit` must be told of every label on its first call."""
        kind: Any = type(self.model)
        wanted = takes_classes(kind, self.method)
        return {"classes": sorted(self._code.source.labels)} if wanted else {}

    def _call(self, what: str, function: Callable[..., Any], **arrays: Any) -> Any:
        if self.manner.one_buffer:
            arrays, self._handed = self._refilled(what, arrays), []
        handed = [(name, given.copy(), given) for name, given in arrays.items()]
        answer = self._code.call(what, function, *arrays.values())
        for name, before, after in self._handed + handed:
            if before.shape != after.shape or before.tobytes() != after.tobytes():
                self._watch(name, before.tolist(), after.tolist())
        self._handed += handed if what != "predict" and len(self._handed) < 2 * _WATCHED else []
        return answer

    def _refilled(self, what: str, arrays: dict[str, Any]) -> dict[str, Any]:
        """The arrays of the last such call with the new contents, if those fit."""
        old = self._buffers.get(what)
        if old and all(_is_like(old[name], new) for name, new in arrays.items()):
            for name, new in arrays.items():
                old[name][...] = new
            return old
        self._buffers[what] = arrays
        return arrays

    def _array(self, examples: Sequence[Concrete]) -> Any:
        return array(self._widening.universe, self._spec.machine.problem.example, examples)

    def _fit(self, examples: Sequence[Example]) -> None:
        yes, no = self._code.source.labels
        labels = np.array([yes if y else no for _, y in examples])
        classes = self._classes()

        def fit(rows: Any, labels: Any) -> None:
            getattr(self.model, self.method)(rows, labels, **classes)

        self._call(self.method, fit, X=self._array([x for x, _ in examples]), y=labels)

    def _predict(self, examples: Sequence[Concrete]) -> list[bool]:
        def predict(rows: Any) -> Any:
            return np.array(self.model.predict(rows))

        answer = self._call("predict", predict, X=self._array(examples))
        return read_labels(answer, len(examples), self._code.source.labels)

    def boundary(self) -> set[Concrete] | None:
        def read() -> set[Concrete] | None:
            is_there = inspect.getattr_static(self.model, "general_", None) is not None
            return read_boundary(self._spec, self.model.general_) if is_there else None

        found: set[Concrete] | None = self._code.call("general_", read)
        return found

    def _as_python(
        self, batches: Sequence[Sequence[Example]], asked: Sequence[Concrete], write: Write
    ) -> list[str]:
        lines = ["import numpy as np", self._construction()]
        with contextlib.suppress(CodeError):
            self._construct()
        classes = "".join(f", {key}={value}" for key, value in self._classes().items())
        last = None
        whole = [*filter(None, [self.manner.earlier]), [e for b in batches for e in b]]
        for batch in batches if self.sees_batches else whole:
            rows = write([self._row(x) for x, _ in batch])
            labels = write([self._label(y) for _, y in batch])
            given = self._array([x for x, _ in batch]), np.array([self._label(y) for _, y in batch])
            if self.manner.one_buffer and last and all(map(_is_like, last, given)):
                lines.append(f"X[:], y[:] = {rows}, {labels}")
            else:
                lines.append(f"X, y = {_array_text(rows, given[0])}, np.array({labels})")
            lines.append(f"model.{self.method}(X, y{classes})")
            last = given
        rows = write([self._row(x) for x in asked])
        return [*lines, f"model.predict({_array_text(rows, self._array(asked))})"]


class PartialFit(_Estimator):
    interface = "partial_fit(X, y)"
    method = "partial_fit"
    sees_batches = True

    @classmethod
    def suits(cls, manner: Manner) -> bool:
        return not manner.earlier

    def _learn(self, batch: Sequence[Example]) -> None:
        if self.model is None:
            self._construct()
        self._fit(batch)


class Fit(_Estimator):
    interface = "fit(X, y)"
    method = "fit"

    @classmethod
    def suits(cls, manner: Manner) -> bool:
        return bool(manner.earlier) or not manner.one_buffer

    def _learn(self, batch: Sequence[Example]) -> None:
        self._seen += batch
        self._construct()
        if self.manner.earlier:
            self._fit(self.manner.earlier)
        self._fit(self._seen)


class LearnOne(_Estimator):
    """A row is a dictionary from each column's place to its cell."""

    interface = "learn_one(x, y)"
    method = "learn_one"
    arguments = "pairs"
    sees_batches = True

    @classmethod
    def fits(cls, offered: object, is_estimator: bool, machine: Machine) -> bool:
        return hasattr(offered, "predict_one") and hasattr(offered, cls.method)

    @classmethod
    def suits(cls, manner: Manner) -> bool:
        return not (manner.earlier or manner.one_buffer)

    def _each(self, what: str, examples: Sequence[Concrete], *labels: Sequence[Any]) -> list[Any]:
        rows = [dict(enumerate(self._row(x))) for x in examples]
        handed = [each.copy() for each in rows]
        found = self._code.call(what, lambda: list(map(getattr(self.model, what), handed, *labels)))
        self._watch("x", rows, handed)
        return found

    def _learn(self, batch: Sequence[Example]) -> None:
        if self.model is None:
            self._construct()
        self._each(self.method, [x for x, _ in batch], [self._label(y) for _, y in batch])

    def _predict(self, examples: Sequence[Concrete]) -> list[bool]:
        said = np.fromiter(self._each("predict_one", examples), object)
        is_plain = all(isinstance(each, bool | np.bool_) for each in said)
        return read_labels(
            said.astype(bool) if is_plain else said, len(said), self._code.source.labels
        )

    def _as_python(
        self, batches: Sequence[Sequence[Example]], asked: Sequence[Concrete], write: Write
    ) -> list[str]:
        examples = [example for batch in batches for example in batch]
        return [
            self._construction(),
            f"rows = {write([self._row(x) for x, _ in examples])}",
            f"labels = {write([self._label(y) for _, y in examples])}",
            "pairs = [(dict(enumerate(row)), y) for row, y in zip(rows, labels)]",
            "for x, y in pairs: model.learn_one(x, y)",
            f"asked = {write(list(map(self._row, asked)))}",
            "[model.predict_one(dict(enumerate(row))) for row in asked]",
        ]


def _unfitted(estimator: Any, arguments: Mapping[str, object]) -> Any:
    """A copy, as its library would make one: without what it has learned."""
    if hasattr(estimator, "__sklearn_clone__"):
        return estimator.__sklearn_clone__().set_params(**arguments)
    if hasattr(estimator, "learn_one") and hasattr(estimator, "clone"):
        return estimator.clone(*[dict(arguments)] * bool(arguments))
    return copy.deepcopy(estimator)


def _is_like(old: Any, new: Any) -> bool:
    return bool((old.shape, old.dtype) == (new.shape, new.dtype))


def _array_text(rows: str, like: Any) -> str:
    return f"np.array({rows}{', object' * (like.dtype == object)})"


@functools.lru_cache(maxsize=8)
def takes_classes(kind: type, method: str) -> bool:
    """An estimator that wraps another takes them among its **params."""
    signature = parameters_of(getattr(kind, method, None))
    passes_on = method == "partial_fit" and hasattr(kind, "get_params")
    return any(p.name == "classes" or (passes_on and p.kind is p.VAR_KEYWORD) for p in signature)
