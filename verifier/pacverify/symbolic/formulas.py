"""Build terms, folding constants and sharing equal ones. Each rewrite here keeps the meaning."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from pacspec.core import types
from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, constant, make, subterms, variable
from pacspec.core.types import BOOL, INT, Basic, MapType, Type

FEW = 8  # cases, up to which they are spelled out
_shared = functools.lru_cache(maxsize=1 << 16, typed=True)


class Size(str):
    """The name of a variable that is never negative."""


@_shared
def node(op: Op, *args: Term, payload: Any = None) -> Term:
    return make(op, *args, payload=payload)


@_shared
def number(value: bool | int | Fraction) -> Term:
    return TRUE if value is True else FALSE if value is False else constant(value)


ZERO, ONE = number(0), number(1)


def known(term: Term) -> Any:
    return term.payload if term.op is Op.CONSTANT else None


def outcomes(term: Term) -> set[Term]:
    """What it may come to, whatever its conditions are."""
    found, seen, waiting = set[Term](), set[Term](), [term]
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen.add(each)
            waiting += each.args[1:] if each.op is Op.ITE else ()
            found.update([each] * (each.op is not Op.ITE))
    return found


def not_(formula: Term) -> Term:
    if formula.op is Op.CONSTANT:
        return number(not formula.payload)
    if formula.op is Op.OR:
        return all_of(*map(not_, formula.args))
    return formula.args[0] if formula.op is Op.NOT else node(Op.NOT, formula)


def _joined(op: Op, neutral: Term, decisive: Term, *formulas: Term) -> Term:
    parts = dict.fromkeys(p for each in formulas for p in (each.args if each.op is op else [each]))
    if decisive in parts or any(each.op is Op.NOT and each.args[0] in parts for each in parts):
        return decisive
    parts.pop(neutral, None)
    return node(op, *parts) if len(parts) > 1 else next(iter(parts), neutral)


all_of = functools.partial(_joined, Op.AND, TRUE, FALSE)
any_of = functools.partial(_joined, Op.OR, FALSE, TRUE)


def implies(premise: Term, conclusion: Term) -> Term:
    return any_of(not_(premise), conclusion)


def ite(test: Term, then: Term, otherwise: Term) -> Term:
    if test.op is Op.CONSTANT or then is otherwise:
        return otherwise if known(test) is False else then
    return test if (then, otherwise) == (TRUE, FALSE) else node(Op.ITE, test, then, otherwise)


def either(test: Term, then: Term, otherwise: Term) -> Term:
    """As `ite`, of formulas, and with no constant left in it."""
    if Op.CONSTANT not in (then.op, otherwise.op) or then is otherwise:
        return ite(test, then, otherwise)
    if TRUE in (then, otherwise):
        return any_of(test, otherwise) if then is TRUE else implies(test, then)
    return all_of(not_(test), otherwise) if then is FALSE else all_of(test, then)


def _binary(op: Op, on_constants: Callable[[Any, Any], Any], a: Term, b: Term) -> Term:
    if a.op is b.op is Op.CONSTANT:
        return number(on_constants(a.payload, b.payload))
    if op in (Op.EQ, Op.LE, Op.LT):
        if a is b:
            return number(op is not Op.LT)
        for choice, other in (a, b), (b, a):
            if (
                other.op is Op.CONSTANT
                and choice.op is Op.ITE
                and any(not t.free for t in choice.args[1:])
            ):
                test, *sides = choice.args
                pairs = ((each, b) if choice is a else (a, each) for each in sides)
                return either(test, *(_binary(op, on_constants, *pair) for pair in pairs))
    if op is Op.LE and known(a) == 0 and isinstance(b.payload, Size):
        return TRUE
    return node(op, a, b)


eq = functools.partial(_binary, Op.EQ, operator.eq)
le = functools.partial(_binary, Op.LE, operator.le)
lt = functools.partial(_binary, Op.LT, operator.lt)
mul = functools.partial(_binary, Op.MUL, operator.mul)


def add(a: Term, b: Term) -> Term:
    for one, other in (a, b), (b, a):
        if known(one) == 0:
            return other
        if other.op is Op.SUB and other.args[1] is one:
            return other.args[0]
    return _binary(Op.ADD, operator.add, a, b)


def sub(a: Term, b: Term) -> Term:
    if a.op is Op.ADD and b in a.args:
        return a.args[a.args[0] is b]
    return a if known(b) == 0 else _binary(Op.SUB, operator.sub, a, b)


def between(first: Term, index: Term, stop: Term) -> Term:
    return all_of(le(first, index), lt(index, stop))


def function(variables: Sequence[Term], body: Term) -> Term:
    return functools.reduce(lambda rest, each: node(Op.LAMBDA, each, rest), variables[::-1], body)


def unknown(name: str, arguments: Sequence[Term], result: Type) -> Term:
    """A new variable, for a function of arguments like those."""
    return variable(
        name, functools.reduce(lambda t, a: MapType(a.type, t), arguments[::-1], result)
    )


@_shared
def at(table: Term, *keys: Term) -> Term:
    if not keys:
        return table
    if table.op is Op.LAMBDA:
        return at(put(table.args[1], {table.args[0]: keys[0]}), *keys[1:])
    return at(node(Op.APPLY, table, keys[0]), *keys[1:])


def solutions(unknown: Term, left: Term, right: Term) -> Iterator[Term]:
    """The value of a variable at which, and only at which, the two sides are equal."""
    for side, other in (left, right), (right, left):
        if unknown in other.free:
            continue
        if side is unknown:
            yield other
        elif side.op in (Op.ADD, Op.SUB) and unknown in side.free:
            a, b = side.args
            if unknown in a.free:
                yield from solutions(unknown, a, (sub if side.op is Op.ADD else add)(other, b))
            else:
                yield from solutions(
                    unknown, b, sub(other, a) if side.op is Op.ADD else sub(a, other)
                )


def _candidates(bound: Term, parts: Sequence[Term]) -> list[Term] | None:
    """A few values, among which is any that makes all the parts true."""
    for value in (v for p in parts if p.op is Op.EQ for v in solutions(bound, *p.args)):
        return [value]
    if bound.type is not INT:
        return [TRUE, FALSE] if bound.type is BOOL else None
    lows = [known(p.args[0]) for p in parts if p.op is Op.LE and p.args[1] is bound]
    highs = [known(p.args[1]) for p in parts if p.op is Op.LT and p.args[0] is bound]
    spans = [(a, b) for a in lows for b in highs if None not in (a, b) and b - a <= FEW]
    return list(map(number, range(*spans[0]))) if spans else None


def exists(variables: Sequence[Term], body: Term) -> Term:
    variables = [
        each for each in variables if each in body.free or not isinstance(each.type, Basic)
    ]
    if body is FALSE or not variables:
        return body
    parts = body.args if body.op is Op.AND else [body]
    for bound in variables:
        if (values := _candidates(bound, parts)) is not None:
            rest = [each for each in variables if each is not bound]
            return any_of(*(exists(rest, put(body, {bound: each})) for each in values))
    for part in (each for each in parts if each.op is Op.EXISTS):
        if any(t.op is Op.EQ and {*variables} & {*t.args} for t in subterms(part)):
            inner = variable("i", part.args[0].args[0].type)  # its equation then comes to the top
            opened = (at(part.args[0], inner) if each is part else each for each in parts)
            return exists([*variables, inner], all_of(*opened))
    for bound in reversed(variables):
        body = node(Op.EXISTS, function([bound], body))
    return body


def for_all(variables: Sequence[Term], body: Term) -> Term:
    return not_(exists(variables, not_(body)))


def is_finite(keys: frozenset[Term], *parts: Term) -> bool:
    """Whether plainly only so many values of the keys make all the parts true."""
    keys, whole = frozenset(each for each in keys if not types.is_finite(each.type)), all_of(*parts)
    if not keys or whole is FALSE:
        return True
    parts = whole.args if whole.op is Op.AND else (whole,)
    for key in keys:
        equal = (v for p in parts if p.op is Op.EQ for v in solutions(key, *p.args))
        orders = [p.args for p in parts if p.op in (Op.LE, Op.LT) and key.type is INT]
        ends = {
            a is key
            for a, b in orders
            if key in (a, b) and (b if a is key else a).free.isdisjoint(keys)
        }
        if len(ends) == 2 or any(each.free.isdisjoint(keys) for each in equal):
            return is_finite(keys - {key}, *parts)
    for part in (each for each in parts if each.free & keys):
        rest = [each for each in parts if each is not part]
        if part.op is Op.EXISTS:
            inner = variable("i", part.args[0].args[0].type)
            return is_finite(keys | {inner}, at(part.args[0], inner), *rest)
        if part.op in (Op.OR, Op.ITE):
            return all(is_finite(keys, each, *rest) for each in part.args[part.op is Op.ITE :])
    return False


_BUILDERS: Mapping[Op, Callable[..., Term]] = {
    **{Op.NOT: not_, Op.AND: all_of, Op.OR: any_of, Op.ITE: ite, Op.APPLY: at},
    **{Op.EQ: eq, Op.LE: le, Op.LT: lt, Op.ADD: add, Op.SUB: sub, Op.MUL: mul},
}


def put(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free variables. Nothing that is put in is captured."""
    done: dict[Term, Term] = {}

    def walk(term: Term) -> Term:
        if term.free.isdisjoint(values):
            return term
        if term not in done:
            done[term] = rebuilt(term)
        return done[term]

    def rebuilt(term: Term) -> Term:
        if term.op is Op.VARIABLE:
            return values[term]
        if term.op is Op.LAMBDA:
            bound, body = term.args
            if bound not in values and all(bound not in each.free for each in values.values()):
                return function([bound], walk(body))
            other = variable(bound.payload, bound.type)
            return function([other], put(body, {**values, bound: other}))
        if term.op in _BUILDERS:
            return _BUILDERS[term.op](*map(walk, term.args))
        return node(term.op, *map(walk, term.args), payload=term.payload)

    return walk(term)
