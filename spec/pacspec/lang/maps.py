"""Maps, and the two kinds that have more to them: vectors and lists."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Self

from pacspec.core import terms
from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import abstract, apply, make, variable
from pacspec.core.types import BOOL, REAL, MapType, Sort, Type, is_set
from pacspec.lang.containers import K, Parametrised, Set, V, map_type
from pacspec.lang.scalars import TRUE, Bool, Number, Real, real
from pacspec.lang.value import Value, term_of, trace, wrap, wraps


@wraps(lambda type_: isinstance(type_, MapType) and not is_set(type_))
class Map(Parametrised, Generic[K, V]):
    """A value for every key. A map to Real is a vector, with +, -, * and @."""

    @classmethod
    def _type_from(cls, *arguments: Type) -> Type:
        return MapType(*arguments)

    @classmethod
    def of(cls, value: Callable[[K], V | Number]) -> Self:
        """The map that has `value(k)` at each key k."""
        type_ = map_type(cls)
        built: Self = wrap(trace(value, type_.key, returns=type_.value, what="a map's function"))
        return built

    def __getitem__(self, key: K | int) -> V:
        found: V = wrap(apply(self._term, term_of(key, map_type(self).key, "the key")))
        return found

    def first(self, where: Callable[[V], Bool], says: Callable[[V], Bool], otherwise: Bool) -> Bool:
        """What the first entry that satisfies `where` says. The keys must be `Ordered`."""
        type_ = map_type(self)
        if not (isinstance(type_.key, Sort) and type_.key.ordered):
            raise SpecError(
                f"{type_.key} has no order, so no entry of this map is the first.",
                "Declare a List[Position, ...], with class Position(Ordered).",
            )
        picks = trace(where, type_.value, returns=BOOL, what="`where`")
        value = trace(says, type_.value, returns=BOOL, what="`says`")
        places: Set[Any] = wrap(trace(lambda at: wrap(apply(picks, term_of(self[at]))), type_.key))

        def is_first_and_says_so(at: Any) -> Bool:
            said: Bool = wrap(apply(value, term_of(self[at])))
            return said & places.every(lambda other: at <= other)

        return places.some(is_first_and_says_so) | (otherwise & ~places.some(lambda at: TRUE))

    def _pointwise(self, entry: Callable[[Any], Number]) -> Self:
        type_ = map_type(self)
        if type_.value is not REAL:
            raise SpecError(f"+, -, * and @ are for maps to Real, and this is {type_}.")
        built: Self = wrap(trace(entry, type_.key, returns=REAL))
        return built

    def _beside(self, other: object) -> tuple[Map[Any, Real], Map[Any, Real]]:
        return wrap(self._term), wrap(term_of(other, self._term.type, "the other vector"))

    def __add__(self, other: Map[K, V]) -> Self:
        a, b = self._beside(other)
        return self._pointwise(lambda i: a[i] + b[i])._written("({0} + {1})", a, b)

    def __sub__(self, other: Map[K, V]) -> Self:
        a, b = self._beside(other)
        return self._pointwise(lambda i: a[i] - b[i])._written("({0} − {1})", a, b)

    def __mul__(self, factor: Number) -> Self:
        a, c = wrap(self._term), wrap(term_of(factor, REAL, "a vector's factor (a @ b is ⟨a, b⟩)"))
        return self._pointwise(lambda i: c * a[i])._written("({0})·{1}", c, a)

    __rmul__ = __mul__

    def __neg__(self) -> Self:
        return self * -1

    def __matmul__(self, other: Map[K, V]) -> Real:
        """The inner product."""
        a, b = self._beside(other)
        products = self._pointwise(lambda i: a[i] * b[i])._term
        everywhere = abstract([variable("i", map_type(self).key)], terms.TRUE)
        return real(
            Op.NAMED, make(Op.SUM, everywhere, products), a._term, b._term, payload="⟨{0}, {1}⟩"
        )

    def _written(self, template: str, *parts: Value) -> Self:
        built: Self = wrap(make(Op.NAMED, self._term, *map(term_of, parts), payload=template))
        return built


class List(Map[K, V]):
    """An entry for each element of an `Ordered` sort, whose size is the length."""

    @classmethod
    def _type_from(cls, *arguments: Type) -> Type:
        if not (isinstance(arguments[0], Sort) and arguments[0].ordered):
            raise SpecError(
                "a list takes an Ordered sort for its positions, and then the type of its entries.",
                "Write class Position(Ordered): ..., and List[Position, Rule].",
            )
        return MapType(*arguments)
