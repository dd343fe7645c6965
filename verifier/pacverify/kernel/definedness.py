"""Side conditions: what must hold for a term to mean anything.

The solver gives 1/0 and ln(−1) some value, so without these it would prove e·(1/e) = 0 at e = 0.
Formulas are read from left to right: in `a & b` and `implies(a, b)`, b may rely on a.
"""

from __future__ import annotations

from fractions import Fraction

from pacspec.core.ops import PARTIAL, Op
from pacspec.core.terms import (
    TRUE,
    Term,
    abstract,
    apply,
    close,
    conjoin,
    constant,
    is_natural,
    make,
    provided,
    subterms,
    variable,
)
from pacspec.core.types import INT

_ZERO = constant(Fraction(0))


def side_condition(term: Term) -> Term:
    if not any(each.op in PARTIAL for each in subterms(term)):
        return TRUE
    done: dict[Term, Term] = {}

    def defined(term: Term) -> Term:
        if term not in done:
            done[term] = conjoin([*of_parts(term), _own_condition(term)])
        return done[term]

    def below(count: Term, i: Term, condition: Term) -> Term:
        return TRUE if condition is TRUE else make(Op.EVERY, count, abstract([i], condition))

    def of_parts(term: Term) -> list[Term]:
        args = term.args
        match term.op:
            case Op.NAMED:
                return [defined(args[0])]
            case Op.AND | Op.IMPLIES:
                return [provided(args[:at], defined(arg)) for at, arg in enumerate(args)]
            case Op.OR:
                failed = [make(Op.NOT, arg) for arg in args]
                return [provided(failed[:at], defined(arg)) for at, arg in enumerate(args)]
            case Op.ITE:
                test, then, otherwise = args
                return [
                    defined(test),
                    provided([test], defined(then)),
                    provided([make(Op.NOT, test)], defined(otherwise)),
                ]
            case Op.CASE:
                maybe, default, (held, body) = *args[:2], args[2].args
                if defined(default) is defined(body) is TRUE:
                    return [defined(maybe)]
                either = make(Op.CASE, maybe, defined(default), abstract([held], defined(body)))
                return [defined(maybe), either]
            case Op.LAMBDA:
                inside = defined(args[1])
                return [TRUE if inside is TRUE else close([args[0]], inside)]
            case Op.EVERY | Op.TOTAL:
                i, body = args[1].args
                return [defined(args[0]), below(args[0], i, defined(body))]
            case Op.SUM:
                element, body = args[1].args
                inside = provided([apply(args[0], element)], defined(body))
                return [defined(args[0]), TRUE if inside is TRUE else close([element], inside)]
            case Op.FOLD:
                start, step, count = args
                if defined(step) is TRUE:
                    return [defined(start), defined(count)]
                # Each step is asked about the memory that it really meets.
                i, memory = variable("i", INT), step.args[0]
                inside = abstract([memory, step.args[1].args[0]], defined(step.args[1].args[1]))
                met = apply(inside, make(Op.FOLD, start, step, i), i)
                return [defined(start), defined(count), below(count, i, met)]
        return [defined(arg) for arg in args]

    return defined(term)


def _own_condition(term: Term) -> Term:
    if term.op not in PARTIAL:
        return TRUE
    last = term.args[-1]
    if last.op is Op.CONSTANT and last.payload > 0:
        return TRUE
    if term.op is Op.DIV:
        return make(Op.NOT, make(Op.EQ, last, _ZERO))
    return make(Op.LT, _ZERO, last) if term.op is Op.LN else is_natural(last)
