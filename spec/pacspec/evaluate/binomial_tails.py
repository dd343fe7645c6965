"""Recognise the tail of a binomial law, whose terms each follow from the last in a few steps."""

from __future__ import annotations

from pacspec.core.ops import Op
from pacspec.core.terms import Term

Spelled = Term | tuple["Op | Spelled", ...]


def _spelled(term: Term, i: Term) -> Spelled:
    """Down to the parts that do not depend on i."""
    if term is i or i not in term.free:
        return term
    return (term.op, *(_spelled(each, i) for each in term.args))


def binomial_tail(summand: Term) -> tuple[Term, Term, Term] | None:
    """m, p and q, if this is i ↦ C(m, i)·p^i·q^(m − i) up to m, and 0 past it."""
    i, body = summand.args
    match _spelled(body, i):
        case (
            Op.ITE,
            (Op.LE, at, Term() as m),
            (
                Op.MUL,
                (Op.MUL, (Op.CHOOSE, Term() as among, chosen), (Op.POW, Term() as p, hits)),
                (Op.POW, Term() as q, (Op.SUB, whole, misses)),
            ),
            Term(op=Op.CONSTANT, payload=0),
        ) if (
            {at, chosen, hits, misses} == {i}
            and i not in (m, p, q)
            and (among.op, among.args, whole) == (Op.TO_REAL, (m,), m)
        ):
            return m, p, q
    return None
