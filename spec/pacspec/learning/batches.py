"""A whole sample, as a batch learner sees it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, NoReturn, TypeVar

from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, abstract, apply, make, subterms, variable
from pacspec.core.types import BOOL, INT, REAL, MapType, RecordType, Type
from pacspec.lang.scalars import Bool, Int, Number, Real, formula, real
from pacspec.lang.value import Value, trace, wrap

X = TypeVar("X", bound=Value)

_FIELDS = "Batch", ("examples", "labels", "count")


def batch_type(example: Type) -> RecordType:
    return RecordType(*_FIELDS, (MapType(INT, example), MapType(INT, BOOL), INT))


def batch_of(examples: Term, labels: Term, count: Term) -> Term:
    return make(Op.RECORD, examples, labels, count, payload=_FIELDS)


def counts_repeats(*terms: Term) -> bool:
    """Whether functions of a batch can tell how often an example came. None can tell when."""
    uses = [(term, arg) for term in subterms(*terms) for arg in term.args]
    counted = [term for term, arg in uses if arg.op is Op.FIELD and arg.payload == "count"]
    if any(term.op is not Op.EVERY for term in counted):
        return True
    places = {term.args[1].args[0] for term in counted}
    return any(arg in places and term.op not in (Op.LAMBDA, Op.APPLY) for term, arg in uses)


class Batch(Generic[X]):
    """Labelled examples, in no order."""

    def __init__(self, term: Term) -> None:
        self._examples, self._labels, self._count = (
            make(Op.FIELD, term, payload=name) for name in _FIELDS[1]
        )
        self.count: Int = wrap(self._count)

    def every(self, holds: Callable[[X, Bool], Bool]) -> Bool:
        """`holds(x, y)` for every example."""
        return formula(Op.EVERY, self._count, self._each(holds, BOOL))

    def some(self, holds: Callable[[X, Bool], Bool]) -> Bool:
        """`holds(x, y)` for some example."""
        return ~self.every(lambda x, y: ~holds(x, y))

    def total(self, value: Callable[[X, Bool], Number]) -> Real:
        """The sum of `value(x, y)` over the examples."""
        return real(Op.TOTAL, self._count, self._each(value, REAL))

    def _each(self, function: Callable[..., object], returns: Type) -> Term:
        i = variable("i", INT)
        x = apply(self._examples, i)
        traced = trace(function, x.type, BOOL, returns=returns, what="the function")
        return abstract([i], apply(traced, x, apply(self._labels, i)))

    def __iter__(self) -> NoReturn:
        raise SpecError(
            "a sample may have any size, so Python cannot loop over it.",
            "Write sample.every(lambda x, y: ...), sample.some(...), sample.total(...) or "
            "sample.count.",
        )

    __len__ = __iter__
