"""A value that may be missing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, NoReturn, Self, TypeVar

from pacspec.core import terms
from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, abstract, make, variable
from pacspec.core.types import BOOL, MaybeType, Type
from pacspec.lang.containers import Parametrised
from pacspec.lang.scalars import Bool, Number, formula
from pacspec.lang.value import Value, term_of, trace, type_of, wrap, wraps

V = TypeVar("V", bound=Value)


@wraps(lambda type_: isinstance(type_, MaybeType))
class Maybe(Parametrised, Generic[V]):
    """One value or none. It is read as a set of at most one member is."""

    @classmethod
    def _type_from(cls, *arguments: Type) -> Type:
        return MaybeType(*arguments)

    @classmethod
    def nothing(cls) -> Self:
        built: Self = wrap(make(Op.NOTHING, terms.empty_set(_held(type_of(cls)))))
        return built

    @classmethod
    def of(cls, value: V | Number) -> Self:
        built: Self = wrap(make(Op.SOME, term_of(value, _held(type_of(cls)), "the value")))
        return built

    def some(self, holds: Callable[[V], Bool]) -> Bool:
        """There is a value, and it satisfies `holds`."""
        return formula(Op.CASE, self._term, terms.FALSE, self._condition(holds))

    def every(self, holds: Callable[[V], Bool]) -> Bool:
        """If there is a value, it satisfies `holds`."""
        return formula(Op.CASE, self._term, terms.TRUE, self._condition(holds))

    def or_else(self, default: V | Number) -> V:
        held = variable("v", _held(self._term.type))
        otherwise = term_of(default, held.type, "the default")
        value: V = wrap(make(Op.CASE, self._term, otherwise, abstract([held], held)))
        return value

    def _condition(self, holds: Callable[[V], Bool]) -> Term:
        return trace(holds, _held(self._term.type), returns=BOOL, what="the condition")

    def _may_be_nothing(self, *other: object) -> NoReturn:
        raise SpecError(
            f"`{self!r}` may be nothing, so it cannot be used as the value that it holds.",
            "Write m.some(lambda v: ...), m.every(lambda v: ...) or m.or_else(default).",
        )

    if not TYPE_CHECKING:
        __lt__ = __le__ = __gt__ = __ge__ = __add__ = __sub__ = __mul__ = _may_be_nothing
        __radd__ = __rsub__ = __rmul__ = __truediv__ = __neg__ = __getitem__ = _may_be_nothing


def _held(type_: Type) -> Type:
    assert isinstance(type_, MaybeType)
    return type_.value
