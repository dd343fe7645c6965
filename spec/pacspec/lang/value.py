"""Symbolic values: typed handles on terms, which refuse to be used as Python values."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypeVar

from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, abstract, constant, make, variable
from pacspec.core.types import INT, REAL, MaybeType, Type
from pacspec.lang.show import show

if TYPE_CHECKING:
    from pacspec.lang.scalars import Bool

MAX_DEPTH = 200
MAX_CONSTANT_BITS = 10_000

V = TypeVar("V", bound="Value")
_wrappers: list[tuple[Callable[[Type], bool], type[Value]]] = []


class Value:
    """Anything that a spec can talk about. It stands for a value, and does not hold one."""

    _type: ClassVar[Type | None] = None
    _term: Term

    def __init__(self, *args: object) -> None:
        raise SpecError(
            f"{type(self).__name__}(...) does not make a value.",
            "Write a number as it is, a formula as TRUE or FALSE, a set as Graph.empty(), "
            "Graph.full() or Graph.where(...), and a map as Totals.of(...). A sort may be empty, "
            "so its elements have no names: start from Maybe[...].nothing(), or from a set.",
        )

    def __eq__(self, other: Self | int | Fraction) -> Bool:  # type: ignore[override]
        equal: Bool = wrap(make(Op.EQ, *same_type(self, other)))
        return equal

    def __ne__(self, other: Self | int | Fraction) -> Bool:  # type: ignore[override]
        return ~(self == other)

    def __repr__(self) -> str:
        return show(self._term)

    def __bool__(self) -> NoReturn:
        raise SpecError(
            f"`{self!r}` has no truth value yet, so Python's `if`, `and`, `or`, `not` and `in` "
            "cannot test it.",
            "Write ite(c, a, b) for `a if c else b`, a & b for `and`, a | b for `or`, ~a for `not` "
            "and s.has(e) for `in`.\nPut each comparison in brackets: (a <= b) & (b <= c).",
        )

    def __contains__(self, element: object) -> NoReturn:
        raise SpecError(
            "Python's `in` must answer True or False, and a symbolic value cannot.",
            "Write s.has(e) for `e in s`, and ~s.has(e) for `e not in s`.",
        )

    def __iter__(self) -> NoReturn:
        raise SpecError(
            f"`{self!r}` may have any size, so Python cannot loop over it.",
            "Write s.every(lambda e: ...), s.some(lambda e: ...) or Graph.where(lambda e: ...).",
        )

    def __len__(self) -> NoReturn:
        raise SpecError(f"`{self!r}` has no length yet.", "Write s.size() for len(s).")

    def __hash__(self) -> NoReturn:
        raise SpecError(
            f"`{self!r}` has no value yet, so a Python set or dict cannot hold it.",
            "Use a Set or a Map, or compare with (x == a) | (x == b).",
        )

    def __float__(self) -> NoReturn:
        raise SpecError(
            f"`{self!r}` has no value yet, so Python cannot turn it into a number.",
            "Use ln, exp and floor from pacspec in place of `math`, and ite(c, 1, 0) to count.",
        )

    __int__ = __index__ = __float__


def wraps(accepts: Callable[[Type], bool]) -> Callable[[type[V]], type[V]]:
    """Make a class the handle for terms of the types that `accepts` picks."""

    def register(wrapper: type[V]) -> type[V]:
        _wrappers.append((accepts, wrapper))
        return wrapper

    return register


def wrap(term: Term) -> Any:
    if term.depth > MAX_DEPTH:
        raise SpecError(
            f"this expression is nested more than {MAX_DEPTH} levels deep.",
            "Replace the Python loop that builds it by forall, exists or a Set or Map.",
        )
    value = object.__new__(next(wrapper for accepts, wrapper in _wrappers if accepts(term.type)))
    object.__setattr__(value, "_term", term)
    return value


def type_of(declared: object) -> Type:
    """The type that a class such as `Real` or `Set[Edge]` declares."""
    if isinstance(declared, type) and issubclass(declared, Value) and declared._type is not None:
        return declared._type
    raise SpecError(
        f"{getattr(declared, '__name__', declared)} is not a complete type of the spec language.",
        "Use Bool, Int, Real, Set[...], Map[..., ...], Maybe[...], or your own Element or Record.",
    )


def term_of(value: object, wanted: Type | None = None, what: str = "this") -> Term:
    """The term for a symbolic value or an exact number; an integer may serve as a real."""
    term = value._term if isinstance(value, Value) else _number(value, what)
    if wanted is REAL and term.type is INT:
        return make(Op.TO_REAL, term)
    if wanted is not None and term.type != wanted:
        same_name = " (another type of the same name)" if str(wanted) == str(term.type) else ""
        raise SpecError(
            f"{what} must be {wanted}, but `{show(term)}` is {term.type}{same_name}.",
            _conversion(term.type, wanted),
        )
    return term


def _conversion(found: Type, wanted: Type) -> str:
    if isinstance(found, MaybeType):
        return "It may be nothing: write m.some(lambda v: ...), m.every(...) or m.or_else(default)."
    return f"Write {wanted}.of(...), or {wanted}.nothing()." * isinstance(wanted, MaybeType)


def _number(value: object, what: str) -> Term:
    if isinstance(value, bool):
        raise SpecError(
            f"{what} is Python's own {value}, not a formula.",
            "If you mean the constant, write TRUE or FALSE. If it came from `is`, write ==.",
        )
    if isinstance(value, float):
        raise SpecError(
            f"{value!r} is a float, which is not exact.",
            f'Write Fraction("{value!r}"), or Fraction(1, 3) for a ratio.',
        )
    if value is None:
        raise SpecError(
            f"{what} is None.", "Is a `return` missing? No value is written Maybe[...].nothing()."
        )
    if not isinstance(value, int | Fraction):
        raise SpecError(f"{what} is a Python {type(value).__name__}, not a symbolic value.")
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_CONSTANT_BITS:
        raise SpecError(f"this constant has more than {MAX_CONSTANT_BITS} bits.")
    return constant(value)


def same_type(a: object, b: object) -> tuple[Term, Term]:
    left, right = term_of(a, what="one side"), term_of(b, what="one side")
    wanted = REAL if {left.type, right.type} == {INT, REAL} else left.type
    return term_of(a, wanted), term_of(b, wanted, "the second of these two values")


def parameter_names(function: Callable[..., object]) -> list[str]:
    """The parameters that a call must fill. Those with defaults only carry loop variables."""
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.default is each.empty]


def new_variables(function: Callable[..., object], *types: Type, what: str) -> list[Term]:
    if not callable(function) or len(names := parameter_names(function)) != len(types):
        expected = ", ".join(map(str, types))
        raise SpecError(f"{what} must be a function of {len(types)} argument(s): {expected}.")
    return [variable(name, type_) for name, type_ in zip(names, types, strict=True)]


def trace(
    function: Callable[..., object], *types: Type, returns: Type | None = None, what: str = "this"
) -> Term:
    """Run a Python function on new variables, and keep what it builds as a curried term."""
    variables = new_variables(function, *types, what=what)
    result = function(*map(wrap, variables))
    return abstract(variables, term_of(result, returns, f"the result of {what}"))
