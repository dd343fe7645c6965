"""Immutable, typed terms: the one source that is proved, executed and printed."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Final, SupportsIndex

from pacspec.core.errors import SpecError
from pacspec.core.ops import Op, result_type
from pacspec.core.types import BOOL, INT, REAL, Sort, Type, retype, sorts_in

_CLOSED: frozenset[Term] = frozenset()


class Term:
    """Terms compare by identity, so each variable differs from every other, whatever its name."""

    __slots__ = ("args", "depth", "free", "op", "payload", "type")

    def __init__(
        self, op: Op, type_: Type, args: tuple[Term, ...] = (), payload: Any = None
    ) -> None:
        """The payload is a name, a constant's value, or a record's name and field names."""
        free, depth = frozenset([self]) if op is Op.VARIABLE else _CLOSED, 0
        for arg in args:
            if not arg.free <= free:
                free = arg.free if free <= arg.free else free | arg.free
            if arg.depth > depth:
                depth = arg.depth
        self.op: Final = op
        self.type: Final[Type] = type_
        self.args: Final[tuple[Term, ...]] = args
        self.payload: Final = payload
        self.free: Final[frozenset[Term]] = free - args[0].free if op is Op.LAMBDA else free
        self.depth: Final[int] = depth + 1

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """TRUE and FALSE are told by identity, so they must stay themselves in another process."""
        return {TRUE: "TRUE", FALSE: "FALSE"}.get(self) or object.__reduce_ex__(self, protocol)


class Role(str):
    """A name, such as h′, for whatever the learner makes of its examples.

    A claim that uses one says the same thing after the learner's update has been rewritten.
    """


class Alias(str):
    """A name that an author chose. It can hide anything, so a full statement defines it."""


class Answer(Role, Alias):
    """What a learner answers, in a theorem that is otherwise not about any one learner."""


class Revised(str):
    """Marks a term that `revised` made."""


def revised(now: Term, formerly: Term) -> Term:
    """It means, and prints as, `now`. The oldest baselines hold a digest of `formerly`."""
    return make(Op.NAMED, now, formerly, payload=Revised())


def variable(name: str, type_: Type) -> Term:
    return Term(Op.VARIABLE, type_, payload=name)


def constant(value: bool | int | Fraction) -> Term:
    type_ = BOOL if isinstance(value, bool) else INT if isinstance(value, int) else REAL
    return Term(Op.CONSTANT, type_, payload=value)


TRUE, FALSE = constant(True), constant(False)


def make(op: Op, *args: Term, payload: Any = None) -> Term:
    """Build a term, checking its type. A function applied to an argument is reduced at once."""
    return _reduced(op, result_type(op, [arg.type for arg in args], payload), args, payload)


def _reduced(op: Op, type_: Type, args: tuple[Term, ...], payload: Any) -> Term:
    if op is Op.APPLY and args[0].op is Op.LAMBDA:
        bound, body = args[0].args
        return substitute(body, {bound: args[1]})
    if op is Op.FIELD and args[0].op is Op.RECORD:
        position: int = args[0].payload[1].index(payload)
        return args[0].args[position]
    if op is Op.TO_REAL and args[0].op is Op.CONSTANT:
        return constant(Fraction(args[0].payload))
    return Term(op, type_, args, payload)


def apply(function: Term, *arguments: Term) -> Term:
    for argument in arguments:
        function = make(Op.APPLY, function, argument)
    return function


def abstract(variables: Iterable[Term], body: Term) -> Term:
    """The curried function of `variables` that gives `body`."""
    for bound in reversed(list(variables)):
        body = make(Op.LAMBDA, bound, body)
    return body


def close(variables: Iterable[Term], formula: Term) -> Term:
    """`formula` for all values of `variables`."""
    for bound in reversed(list(variables)):
        formula = make(Op.FORALL, abstract([bound], formula))
    return formula


def conjoin(formulas: Iterable[Term]) -> Term:
    parts = [formula for formula in formulas if formula is not TRUE]
    return make(Op.AND, *parts) if len(parts) > 1 else parts[0] if parts else TRUE


def provided(premises: Iterable[Term], conclusion: Term) -> Term:
    premise = conjoin(premises)
    if premise is TRUE or conclusion is TRUE:
        return conclusion
    return make(Op.IMPLIES, premise, conclusion)


def successor(n: Term) -> Term:
    return make(Op.ADD, n, constant(1))


def is_natural(n: Term) -> Term:
    return make(Op.LE, constant(0), n)


def empty_set(element: Type) -> Term:
    return abstract([variable("e", element)], FALSE)


def with_element(members: Term, element: Term) -> Term:
    other = variable("e", element.type)
    singleton = abstract([other], make(Op.EQ, other, element))
    return make(Op.UNION, members, make(Op.NAMED, singleton, element, payload="{{{0}}}"))


def as_fold(term: Term) -> Term:
    """A POW, a TOTAL or an EVERY as the fold that it means."""
    so_far, i = variable("so_far", term.type), variable("i", INT)
    if term.op is Op.POW:
        base, count = term.args
        start, step = constant(Fraction(1)), make(Op.MUL, so_far, base)
    else:
        count, item = term.args
        start = TRUE if term.op is Op.EVERY else constant(Fraction(0) if term.type is REAL else 0)
        step = make(Op.AND if term.op is Op.EVERY else Op.ADD, so_far, apply(item, i))
    return make(Op.FOLD, start, abstract([so_far, i], step), count)


def substitute(
    term: Term, values: Mapping[Term, Term], sorts: Mapping[Sort, Type] | None = None
) -> Term:
    """Replace free variables by terms, and sorts by types.

    Every binder on the way gets a new variable, so nothing that is put in can be captured.
    """
    for old, new in values.items():
        wanted = retype(old.type, sorts) if sorts else old.type
        if wanted is not new.type and wanted != new.type:
            raise SpecError(f"`{old.payload}` must be {wanted}, and this is {new.type}.")
    done: dict[object, Term] = {}

    def walk(term: Term, values: Mapping[Term, Term]) -> Term:
        op, args = term.op, term.args
        key = (term, *map(values.get, term.free))
        if (built := done.get(key)) is None:
            if op is Op.LAMBDA:
                type_ = retype(args[0].type, sorts) if sorts else args[0].type
                values = {**values, args[0]: variable(args[0].payload, type_)}
            parts = []
            for arg in args:
                is_touched = arg.args and (sorts or not arg.free.isdisjoint(values))
                parts.append(walk(arg, values) if is_touched else values.get(arg, arg))
            # With no sort replaced, every argument has kept its type, and so has the whole.
            type_ = result_type(op, [p.type for p in parts], term.payload) if sorts else term.type
            built = done[key] = _reduced(op, type_, tuple(parts), term.payload)
        return built

    is_touched = term.args and (sorts or not term.free.isdisjoint(values))
    result = walk(term, values) if is_touched else values.get(term, term)
    done.clear()  # `walk` refers to itself, so only a sweep for garbage would free this
    return result


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm once, parents first and left to right."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.args))


def sorts_of(*terms: Term) -> list[Sort]:
    types = dict.fromkeys(term.type for term in subterms(*terms) if term.op is Op.VARIABLE)
    return list(dict.fromkeys(itertools.chain.from_iterable(map(sorts_in, types))))
