"""Sets and records."""

from __future__ import annotations

import functools
import inspect
import typing
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, dataclass_transform

from pacspec.core import terms
from pacspec.core.errors import SpecError, is_of_the_language
from pacspec.core.ops import Op
from pacspec.core.terms import Term, abstract, apply, make, variable
from pacspec.core.types import BOOL, REAL, MapType, RecordType, Type, is_set
from pacspec.lang.scalars import Bool, Int, Number, Real, formula, real
from pacspec.lang.value import Value, term_of, trace, type_of, wrap, wraps

K = TypeVar("K", bound=Value)
V = TypeVar("V", bound=Value)


class Parametrised(Value):
    """`Set[Edge]` and its like are real classes, which know their type."""

    @classmethod
    def _type_from(cls, *arguments: Type) -> Type:
        raise NotImplementedError

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = [name for name in vars(cls) if not name.startswith("_")]
        if own and not is_of_the_language(cls.__module__):
            raise SpecError(
                f"{cls.__name__} only declares a type, so its values cannot have `{own[0]}`.",
                "Write a plain function in place of a method, and give fields no defaults.",
            )

    if not TYPE_CHECKING:

        @classmethod
        @functools.cache
        def __class_getitem__(cls, key):
            arguments = key if isinstance(key, tuple) else (key,)
            if any(a is Any or isinstance(a, TypeVar) or typing.get_args(a) for a in arguments):
                # Only an annotation can leave a type open.
                return Generic.__dict__["__class_getitem__"].__get__(None, cls)(key)
            wanted = len(getattr(cls, "__parameters__", ()))
            if len(arguments) != wanted:
                raise SpecError(f"{cls.__name__}[...] takes {wanted} type(s).")
            type_ = cls._type_from(*map(type_of, arguments))
            return type(cls.__name__, (cls,), {"_type": type_, "__module__": cls.__module__})


def map_type(declared: type[Value] | Value) -> MapType:
    type_ = declared._term.type if isinstance(declared, Value) else type_of(declared)
    assert isinstance(type_, MapType)
    return type_


@wraps(is_set)
class Set(Parametrised, Generic[K]):
    """Any subset of a type. It has &, |, ^, -, ~ and <=."""

    @classmethod
    def _type_from(cls, *arguments: Type) -> Type:
        return MapType(arguments[0], BOOL)

    @classmethod
    def where(cls, member: Callable[[K], Bool]) -> Self:
        """The set of the elements that satisfy `member`."""
        built: Self = wrap(trace(member, map_type(cls).key, returns=BOOL, what="`where`"))
        return built

    @classmethod
    def empty(cls) -> Self:
        built: Self = wrap(terms.empty_set(map_type(cls).key))
        return built

    @classmethod
    def full(cls) -> Self:
        built: Self = wrap(abstract([variable("e", map_type(cls).key)], terms.TRUE))
        return built

    def has(self, element: K) -> Bool:
        return formula(Op.APPLY, self._term, term_of(element, map_type(self).key, "the element"))

    __getitem__ = has  # a Map[K, Bool] is a set

    def plus(self, element: K) -> Self:
        """This set with one more element."""
        added = term_of(element, map_type(self).key, "the element")
        built: Self = wrap(terms.with_element(self._term, added))
        return built

    def every(self, holds: Callable[[K], Bool]) -> Bool:
        return self._quantify(Op.FORALL, Op.IMPLIES, holds)

    def some(self, holds: Callable[[K], Bool]) -> Bool:
        return self._quantify(Op.EXISTS, Op.AND, holds)

    def _quantify(self, quantifier: Op, link: Op, holds: Callable[[K], Bool]) -> Bool:
        element, body = trace(holds, map_type(self).key, returns=BOOL, what="the condition").args
        return formula(
            quantifier, abstract([element], make(link, apply(self._term, element), body))
        )

    def sum(self, value: Callable[[K], Number]) -> Real:
        summand = trace(value, map_type(self).key, returns=REAL, what="the summand")
        return real(Op.SUM, self._term, summand)

    def size(self) -> Int:
        count = make(Op.FLOOR, self.sum(lambda e: 1)._term)
        built: Int = wrap(make(Op.NAMED, count, self._term, payload="|{0}|"))
        return built

    def _other(self, other: object) -> Term:
        return term_of(other, self._term.type, "the other set (are the comparisons in brackets?)")

    def __and__(self, other: Set[K]) -> Self:
        built: Self = wrap(make(Op.INTERSECTION, self._term, self._other(other)))
        return built

    def __or__(self, other: Set[K]) -> Self:
        built: Self = wrap(make(Op.UNION, self._term, self._other(other)))
        return built

    def __invert__(self) -> Self:
        built: Self = wrap(make(Op.COMPLEMENT, self._term))
        return built

    def __sub__(self, other: Set[K]) -> Self:
        built: Self = wrap(
            make(Op.INTERSECTION, self._term, make(Op.COMPLEMENT, self._other(other)))
        )
        return built

    def __xor__(self, other: Set[K]) -> Self:
        return (self | other) - (self & other)

    def __le__(self, other: Set[K]) -> Bool:
        return formula(Op.SUBSET, self._term, self._other(other))

    def __ge__(self, other: Set[K]) -> Bool:
        return formula(Op.SUBSET, self._other(other), self._term)

    def __lt__(self, other: Set[K]) -> Bool:
        return (self <= other) & (self != other)

    def __gt__(self, other: Set[K]) -> Bool:
        return (self >= other) & (self != other)


def annotations_of(declared: Callable[..., object]) -> dict[str, Any]:
    try:
        return inspect.get_annotations(declared, eval_str=True)
    except NameError as error:
        raise SpecError(
            f"an annotation of {declared.__name__} cannot be read: {error}.",
            "Declare its types before it, at the top level of the file.",
        ) from None


@wraps(lambda type_: isinstance(type_, RecordType))
@dataclass_transform(kw_only_default=True, eq_default=False, frozen_default=True)
class Record(Parametrised):
    """Subclass this and annotate its fields, as for a dataclass."""

    _fields: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._fields = {**cls._fields, **annotations_of(cls)}
        if not any(isinstance(field, TypeVar) for field in cls._fields.values()):
            cls._type = cls._type_from()

    @classmethod
    def _type_from(cls, *arguments: Type) -> Type:
        given = dict(zip(getattr(cls, "__parameters__", ()), arguments, strict=False))
        fields = tuple(given.get(field) or type_of(field) for field in cls._fields.values())
        return RecordType(cls.__name__, tuple(cls._fields), fields)

    def __init__(self, *unnamed: object, **values: object) -> None:
        name = type(self).__name__
        if unnamed or values.keys() != self._fields.keys():
            shape = ", ".join(f"{field}=..." for field in self._fields)
            raise SpecError(f"{name} needs each of its fields, by name.", f"Write {name}({shape}).")
        fields = [
            term_of(values[field], None if isinstance(kind, TypeVar) else type_of(kind), field)
            for field, kind in self._fields.items()
        ]
        term = make(Op.RECORD, *fields, payload=(name, tuple(self._fields)))
        object.__setattr__(self, "_term", term)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            type_ = self._term.type
            if name not in type_.names:
                raise SpecError(f"{type_} has no `{name}`.", f"It has {', '.join(type_.names)}.")
            return wrap(make(Op.FIELD, self._term, payload=name))

        def __setattr__(self, name, value):
            raise SpecError(
                "a record cannot be changed.",
                f"Build a new one: {self._term.type}({name}=..., ...).",
            )
