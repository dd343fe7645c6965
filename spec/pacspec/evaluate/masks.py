"""Evaluate a condition on all the elements of a sort at once, where it only tests membership."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING

from pacspec.core.ops import PARTIAL, Op
from pacspec.core.terms import Term, subterms
from pacspec.core.types import BOOL, Sort

if TYPE_CHECKING:
    from pacspec.evaluate.evaluator import Code, Evaluator

_MOST_PARTS = 200


# On integers ~ sets infinitely many bits, so the result is cut to the sort's size at the end.
_RULES: dict[Op, Callable[..., int]] = {
    Op.NOT: operator.invert,
    Op.AND: lambda *parts: functools.reduce(operator.and_, parts),
    Op.OR: lambda *parts: functools.reduce(operator.or_, parts),
    Op.IMPLIES: lambda a, b: ~a | b,
    Op.EQ: lambda a, b: ~(a ^ b),
    Op.ITE: lambda test, a, b: test & a | ~test & b,
}


class _OneAtATimeError(Exception):
    pass


def as_mask(evaluator: Evaluator, condition: Term) -> Code | None:
    """Code for the set of the elements that satisfy the condition, or None."""
    element, body = condition.args
    if body.type is not BOOL or not isinstance(element.type, Sort):
        return None
    # All the parts are evaluated, so none may rely on a guard to be defined.
    if any(term.op in PARTIAL for term in subterms(body)):
        return None
    full = (1 << len(evaluator.universe.values(element.type))) - 1
    parts_left = _MOST_PARTS

    def mask(term: Term) -> Code:
        nonlocal parts_left
        parts_left -= 1
        if parts_left < 0 or term.type is not BOOL:
            raise _OneAtATimeError
        if element not in term.free:
            holds = evaluator.compile(term)
            return lambda env: full if holds(env) else 0
        if term.op is Op.APPLY and term.args[1] is element and element not in term.args[0].free:
            return evaluator.compile(term.args[0])
        if term.op is Op.EQ and element in term.args:
            others = [evaluator.compile(arg) for arg in term.args if element not in arg.free]
            if others:
                return lambda env: 1 << others[0](env)
        if term.op not in _RULES:
            raise _OneAtATimeError
        rule, parts = _RULES[term.op], [mask(arg) for arg in term.args]
        return lambda env: rule(*[part(env) for part in parts])

    try:
        uncut = mask(body)
    except _OneAtATimeError:
        return None
    return lambda env: uncut(env) & full
