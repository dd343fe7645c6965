"""The ways of calling a learner's code. Each is driven alike: it learns a batch, then predicts."""

from __future__ import annotations

import functools
import inspect
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np

from pacspec.evaluate.execute import Executable
from pacspec.evaluate.universe import Concrete, Universe, members
from pacspec.lang.machine import Machine
from pacspec.lang.types import BOOL, MapType, Shape, Sort
from pacverify.subject.code import Code, CodeError
from pacverify.subject.rows import array, row

Example: TypeAlias = tuple[Concrete, bool]


class Session:
    """One life of the code, from its first example to its last."""

    interface: ClassVar[str]
    takes_no_examples: ClassVar[bool] = False  # whether it can be asked before it has seen any
    sees_batches: ClassVar[bool] = False  # whether the grouping of the examples reaches the code

    def __init__(self, code: Code, learner: Any, spec: Executable) -> None:
        self._code = code
        self._learner = learner
        self._spec = spec
        self._seen: list[Example] = []
        self.model: Any = None
        self.hypothesis: Concrete = None  # set if the code hands back a value of the spec's type

    def learn(self, batch: Sequence[Example]) -> None:
        raise NotImplementedError

    def predict(self, examples: Sequence[Concrete]) -> list[bool]:
        def predict(rows: Any) -> Any:
            return np.asarray(self.model.predict(rows))

        return _labels(self._code.call("predict", predict, self._array(examples)), len(examples))

    def _array(self, examples: Sequence[Concrete]) -> Any:
        return array(self._spec.universe, self._spec.machine.example, examples)

    def _fit(self, method: str, examples: Sequence[Example]) -> None:
        labels = np.array([y for _, y in examples], bool)
        rows = self._array([x for x, _ in examples])
        self._code.call(method, getattr(self.model, method), rows, labels)


class PartialFit(Session):
    interface = "partial_fit(X, y)"
    sees_batches = True

    def learn(self, batch: Sequence[Example]) -> None:
        if self.model is None:
            self.model = self._code.call("the constructor", self._learner)
        self._fit("partial_fit", batch)


class Fit(Session):
    interface = "fit(X, y)"

    def learn(self, batch: Sequence[Example]) -> None:
        self._seen += batch
        self.model = self._code.call("the constructor", self._learner)
        self._fit("fit", self._seen)


class RowFunction(Session):
    interface = "f(rows, labels)"
    takes_no_examples = True

    def _row(self, x: Concrete) -> list[Any]:
        return row(self._spec.universe, self._spec.machine.example, x)

    def learn(self, batch: Sequence[Example]) -> None:
        self._seen += [(self._row(x), y) for x, y in batch]
        rows, labels = [list(x) for x, _ in self._seen], [y for _, y in self._seen]
        self.model = self._code.call("the function", self._learner, rows, labels)
        if not callable(self.model):
            raise _bad_answer("the function", self.model, "a function of one row")

    def predict(self, examples: Sequence[Concrete]) -> list[bool]:
        def predict(rows: list[list[Any]]) -> Any:
            return np.asarray([self.model(each) for each in rows])

        rows = self._array(examples).tolist()
        return _labels(self._code.call("the hypothesis", predict, rows), len(examples))


class GraphFunction(Session):
    interface = "f(n, examples)"
    takes_no_examples = True

    def learn(self, batch: Sequence[Example]) -> None:
        universe, edge = self._spec.universe, edge_sort(self._spec.machine)
        assert edge is not None
        pairs = universe.pairs(edge)
        self._seen += [(frozenset([pairs[at] for at in members(x)]), y) for x, y in batch]
        n = universe.sizes[edge.counted]

        def learn(examples: list[Any]) -> int:
            # A generator runs the code's own lines as it is read, so reading is guarded too.
            return _graph(self._learner(n, examples), n, _positions(universe, edge))

        examples = [(set(edges), y) for edges, y in self._seen]
        self.hypothesis = self._code.call("the function", learn, examples)

    def predict(self, examples: Sequence[Concrete]) -> list[bool]:
        return [self._spec.label(self.hypothesis, x) for x in examples]


def edge_sort(machine: Machine) -> Sort | None:
    """The sort of edges, if the learner's concepts and examples are both graphs."""
    match machine.concept:
        case MapType(Sort() as edge, entry) if entry is BOOL and edge.shape is not Shape.PLAIN:
            return edge if machine.example == machine.concept else None
    return None


def sessions_for(learner: Any, machine: Machine) -> list[type[Session]]:
    """Every interface that the code offers."""
    if not inspect.isclass(learner):
        return [GraphFunction if edge_sort(machine) else RowFunction]
    offered = {"partial_fit": PartialFit, "fit": Fit}
    found = [session for method, session in offered.items() if hasattr(learner, method)]
    if not found or not hasattr(learner, "predict"):
        raise CodeError("interface", "a class needs predict(X), and partial_fit(X, y) or fit(X, y)")
    return found


@functools.lru_cache(maxsize=4)
def _positions(universe: Universe, edge: Sort) -> dict[tuple[int, int], int]:
    positions = {pair: at for at, pair in enumerate(universe.pairs(edge))}
    return {(v, u): at for (u, v), at in positions.items()} | positions


def _graph(answer: Any, n: int, positions: dict[tuple[int, int], int]) -> int:
    edges = answer.edges() if hasattr(answer, "edges") else answer
    if not isinstance(edges, Iterable) or isinstance(edges, str):
        raise _bad_answer("the function", answer, "pairs of vertices, or a networkx graph")
    bits = bytearray(len(positions) // 8 + 1)
    for edge in edges:
        try:
            at = positions[tuple(edge)]
        except (KeyError, TypeError):
            raise _bad_answer(
                "the function", edge, f"a pair of distinct vertices below {n}"
            ) from None
        bits[at // 8] |= 1 << at % 8
    return int.from_bytes(bits, "little")


def _labels(answer: Any, count: int) -> list[bool]:
    if answer.shape != (count,):
        got = f"shape {answer.shape}" if answer.ndim else reprlib.repr(answer.tolist())
        raise CodeError(
            "answer", f"predict returned {got} for {count} rows, not one label for each"
        )
    labels: list[Any] = answer.tolist()
    if answer.dtype == bool:
        return labels
    for label in labels:
        if not isinstance(label, int | float | np.number | np.bool_) or label not in (0, 1):
            raise _bad_answer("predict", label, "True or False")
    return [bool(label) for label in labels]


def _bad_answer(what: str, answer: object, wanted: str) -> CodeError:
    return CodeError(
        "answer", f"{what} returned {reprlib.repr(answer)} where {wanted} was expected"
    )
