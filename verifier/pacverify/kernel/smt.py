"""Build SMT-LIB 2 text. Its names are generated, so no text of a user's reaches the solver."""

from __future__ import annotations

import functools
import itertools
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from pacspec.core.errors import NotComputableError

MAX_EXPRESSIONS = 200_000
_INLINE_LENGTH = 80
_COMMANDS = {"S": "declare-sort", "f": "declare-fun", "t": "define-fun"}
_BOUND = re.compile(r"(v\d+)")  # no other name or keyword has a v before a digit
_text, _sort = operator.attrgetter("text"), operator.attrgetter("sort")


class Expr(NamedTuple):
    text: str
    sort: str
    bound: frozenset[tuple[str, str]] = frozenset()  # the quantified variables in it, with sorts
    value: bool | int | Fraction | None = None  # if it is a literal


_expr = functools.partial(tuple.__new__, Expr)  # of all four fields, in a third of the time
_UNBOUND: frozenset[tuple[str, str]] = frozenset()
TRUE, FALSE = Expr("true", "Bool", value=True), Expr("false", "Bool", value=False)
_ON_LITERALS: dict[str, Callable[..., bool | int]] = {
    "=": operator.eq,
    "<=": operator.le,
    "<": operator.lt,
    "+": operator.add,
    "-": operator.sub,
}


@functools.lru_cache(maxsize=256, typed=True)
def literal(value: bool | int | Fraction) -> Expr:
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, int):
        text, sort = str(abs(value)), "Int"
    else:
        text, sort = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)", "Real"
    return Expr(f"(- {text})" if value < 0 else text, sort, value=value)


class Script:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._names = itertools.count()
        self._symbols: dict[object, str] = {}
        self._required: set[Expr] = set()
        self._built = 0

    def __str__(self) -> str:
        return "\n".join(self._lines)

    def _symbol(self, key: object, prefix: str, declaration: str) -> str:
        """The one name for `key`. `declaration` is what follows that name when it is declared."""
        if (name := self._symbols.get(key)) is None:
            name = self._symbols[key] = f"{prefix}{next(self._names)}"
            self._lines.append(f"({_COMMANDS[prefix]} {name} {declaration})")
        return name

    def sort(self, key: object) -> str:
        return self._symbol(("sort", key), "S", "0")

    def uninterpreted(self, key: object, sort: str, *args: Expr) -> Expr:
        """A function of which the solver knows only that equal arguments give equal values."""
        signature = f"({' '.join(map(_sort, args))}) {sort}"
        return self.call(self._symbol((key, signature), "f", signature), sort, *args)

    def bound_variable(self, sort: str) -> Expr:
        name = f"v{next(self._names)}"
        return Expr(name, sort, frozenset([(name, sort)]))

    def require(self, formula: Expr) -> None:
        assert formula.sort == "Bool" and not formula.bound
        if formula != TRUE:
            self._lines.append(f"(assert {formula.text})")
            self._required.add(formula)

    def is_natural(self, number: Expr) -> Expr:
        """0 ≤ number. Where that is required already, a test of it would only hide like terms."""
        formula = self.call("<=", "Bool", literal(0), number)
        return TRUE if formula in self._required else formula

    def call(self, function: str, sort: str, *args: Expr) -> Expr:
        if not args:
            return _expr((function, sort, _UNBOUND, None))
        if args[0].value is not None and function in _ON_LITERALS and args[1].value is not None:
            return literal(_ON_LITERALS[function](args[0].value, args[1].value))
        text = f"({function} {' '.join(map(_text, args))})"
        self._built += 1
        if self._built > MAX_EXPRESSIONS:
            raise NotComputableError(f"the query has more than {MAX_EXPRESSIONS} parts")
        bound = args[0].bound
        for arg in args:
            if arg.bound is not bound and arg.bound:
                bound = bound | arg.bound if bound else arg.bound
        built = _expr((text, sort, bound, None))
        # Long expressions get names, so that the script grows only as fast as the term does.
        # What its variables are called must not decide that, or like formulas would part.
        if len(text) <= _INLINE_LENGTH or (bound and len(_BOUND.sub("v", text)) <= _INLINE_LENGTH):
            return built
        return self._define(built, quantified=())

    def forall(self, variables: Sequence[Expr], body: Expr) -> Expr:
        used = [each.text for each in variables if each.bound <= body.bound]
        return self._define(body, quantified=used) if used else body

    def _define(self, body: Expr, quantified: Sequence[str]) -> Expr:
        """Name an expression, with its variables numbered in order of appearance.

        Two formulas that differ only in their variables then share a name, and the solver does
        not have to discover that they are the same.
        """
        sorts = dict(body.bound)
        pieces = _BOUND.split(body.text)  # every second one is a variable
        numbered = {name: f"x{at}" for at, name in enumerate(dict.fromkeys(pieces[1::2]))}
        outer = [name for name in numbered if name not in quantified]

        def binders(names: Iterable[str]) -> str:
            return "(" + " ".join([f"({numbered[name]} {sorts[name]})" for name in names]) + ")"

        pieces[1::2] = map(numbered.__getitem__, pieces[1::2])
        text = "".join(pieces)
        if quantified:
            text = f"(forall {binders(quantified)} {text})"
        definition = f"{binders(outer)} {body.sort} {text}"
        name = self._symbol(definition, "t", definition)
        use = f"({name} {' '.join(outer)})" if outer else name
        return Expr(use, body.sort, frozenset([(each, sorts[each]) for each in outer]))

    def not_(self, formula: Expr) -> Expr:
        if formula.value is not None:
            return literal(not formula.value)
        return self.call("not", "Bool", formula)

    def all(self, formulas: Iterable[Expr]) -> Expr:
        return self._join("and", formulas, neutral=TRUE, decisive=FALSE)

    def any(self, formulas: Iterable[Expr]) -> Expr:
        return self._join("or", formulas, neutral=FALSE, decisive=TRUE)

    def _join(self, name: str, formulas: Iterable[Expr], neutral: Expr, decisive: Expr) -> Expr:
        parts = dict.fromkeys(formulas)
        if decisive in parts:
            return decisive
        parts.pop(neutral, None)
        return self.call(name, "Bool", *parts) if len(parts) > 1 else next(iter(parts), neutral)

    def implies(self, premise: Expr, conclusion: Expr) -> Expr:
        return self.any([self.not_(premise), conclusion])

    def equal(self, a: Expr, b: Expr) -> Expr:
        return TRUE if a == b else self.call("=", "Bool", a, b)

    def ite(self, condition: Expr, then: Expr, otherwise: Expr) -> Expr:
        if condition.value is not None or then == otherwise:
            return otherwise if condition.value is False else then
        return self.call("ite", then.sort, condition, then, otherwise)

    def below(self, index: Expr, count: Expr) -> Expr:
        """0 ≤ index < count."""
        return self.all(
            [self.call("<=", "Bool", literal(0), index), self.call("<", "Bool", index, count)]
        )
