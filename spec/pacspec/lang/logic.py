"""What specs write in place of Python's `if`, `all`, `any`, `sum` and `math`."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar, overload

from pacspec.core.ops import Op
from pacspec.core.terms import Alias, make
from pacspec.core.types import BOOL, INT, REAL
from pacspec.lang.containers import Set
from pacspec.lang.scalars import Bool, Int, Number, Real, formula, real
from pacspec.lang.value import Value, same_type, term_of, trace, type_of, wrap

V = TypeVar("V", bound=Value)


@overload
def ite(condition: Bool, then: Int | int, otherwise: Int | int) -> Int: ...
@overload
def ite(condition: Bool, then: Number, otherwise: Number) -> Real: ...
@overload
def ite(condition: Bool, then: V, otherwise: V) -> V: ...
def ite(condition: Bool, then: object, otherwise: object) -> Value:
    """`then` if the condition holds, else `otherwise`."""
    test = term_of(condition, BOOL, "the condition of ite")
    chosen: Value = wrap(make(Op.ITE, test, *same_type(then, otherwise)))
    return chosen


def implies(premise: Bool, conclusion: Bool) -> Bool:
    sides = [term_of(side, BOOL, "each side of implies") for side in (premise, conclusion)]
    return formula(Op.IMPLIES, *sides)


def forall(kind: type[V], holds: Callable[[V], Bool]) -> Bool:
    return formula(Op.FORALL, trace(holds, type_of(kind), returns=BOOL, what="forall's condition"))


def exists(kind: type[V], holds: Callable[[V], Bool]) -> Bool:
    return formula(Op.EXISTS, trace(holds, type_of(kind), returns=BOOL, what="exists' condition"))


def every(count: Int | int, holds: Callable[[Int], Bool]) -> Bool:
    """`holds(i)` for each i from 0 to count − 1."""
    condition = trace(holds, INT, returns=BOOL, what="every's condition")
    return formula(Op.EVERY, term_of(count, INT, "the count"), condition)


def total(count: Int | int, value: Callable[[Int], Number]) -> Real:
    """The sum of `value(i)` for i from 0 to count − 1."""
    summand = trace(value, INT, returns=REAL, what="the summand")
    return real(Op.TOTAL, term_of(count, INT, "the count"), summand)


def everything(kind: type[V]) -> Set[V]:
    """The set of all values of a type."""
    members: Set[V] = Set[kind].full()  # type: ignore[valid-type]
    return members


def exp(x: Number) -> Real:
    return real(Op.EXP, term_of(x, REAL))


def ln(x: Number) -> Real:
    """The natural logarithm. A proof that uses it must show that x is positive."""
    return real(Op.LN, term_of(x, REAL))


def choose(n: Number, k: Int | int) -> Real:
    """The binomial coefficient. A proof that uses it must show that k is at least 0."""
    return real(Op.CHOOSE, term_of(n, REAL), term_of(k, INT, "the second argument of choose"))


def floor(x: Number) -> Int:
    rounded: Int = wrap(make(Op.FLOOR, term_of(x, REAL)))
    return rounded


def named(name: str, value: V, *arguments: Value | int | Fraction) -> V:
    """The same value, printed as `name(arguments)`. The name changes nothing that is checked."""
    template = name.replace("{", "{{").replace("}", "}}")
    if arguments:
        template += "(" + ", ".join(f"{{{index}}}" for index in range(len(arguments))) + ")"
    terms = map(term_of, (value, *arguments))
    shown: V = wrap(make(Op.NAMED, *terms, payload=Alias(template)))
    return shown
