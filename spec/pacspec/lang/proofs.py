"""How proofs are written. These only build facts; the kernel checks them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from pacspec.core.errors import Location, SpecError, here
from pacspec.core.facts import Fact, ForAny, Have, Induction, Suppose
from pacspec.core.ops import Op
from pacspec.core.terms import Term, abstract, substitute, variable
from pacspec.core.types import BOOL, INT, REAL, MapType, Type, is_set
from pacspec.lang.provable import Provable
from pacspec.lang.scalars import Bool, Number, Real
from pacspec.lang.value import Value, parameter_names, term_of, type_of, wrap

V = TypeVar("V", bound=Value)
Reason: TypeAlias = "Fact | Chain | Sequence[Reason]"


def facts_of(reasons: Iterable[Reason]) -> tuple[Fact, ...]:
    facts: list[Fact] = []
    for reason in reasons:
        if isinstance(reason, Fact):
            facts.append(reason)
        elif isinstance(reason, Chain):
            facts.append(reason.fact())
        elif isinstance(reason, list | tuple):
            facts += facts_of(reason)
        elif isinstance(reason, Provable):
            raise SpecError(f"{reason.id} is cited at no arguments.", "Call it: lemma(x, y).")
        else:
            raise SpecError(
                f"`{reason!r}` is not a fact, so it cannot be a reason.",
                "Establish it with have(formula, reasons...), or assume it in given(...).",
            )
    return tuple(facts)


def _formula(value: object) -> Term:
    return term_of(value, BOOL, "a line of a proof")


def have(formula: Bool, *reasons: Reason, why: str = "") -> Fact:
    """One step: the formula follows from the givens and these reasons."""
    return Have(_formula(formula), facts_of(reasons), why, here())


def _on_new_variables(
    function: Callable[..., Reason], *types: Type
) -> tuple[tuple[Term, ...], tuple[Fact, ...]]:
    if len(names := parameter_names(function)) != len(types):
        raise SpecError(f"this must be a function of {', '.join(map(str, types))}.")
    variables = tuple(map(variable, names, types))
    return variables, facts_of([function(*map(wrap, variables))])


def for_any(kind: type[V], reasons: Callable[[V], Reason]) -> Reason:
    """Facts about an arbitrary value hold for all of them."""
    variables, facts = _on_new_variables(reasons, type_of(kind))
    return [ForAny(variables, fact) for fact in facts]


def suppose(hypothesis: Bool, *reasons: Reason) -> Reason:
    """Facts that are shown with one more assumption follow from it."""
    assumed = _formula(hypothesis)
    return [Suppose(assumed, fact) for fact in facts_of(reasons)]


def induction(
    on: Value, formula: Bool, *, base: Reason = (), step: Callable[..., Reason] | None = None
) -> Fact:
    """The formula, by induction on a parameter: an Int that is at least 0, or a finite set.

    `step(k)` gives the reasons for going from k to k + 1, and `step(s, e)` those for going from s
    to s.plus(e), where e is new. The formula at k, or at s, is assumed there.
    """
    at = term_of(on)
    if at.op is not Op.VARIABLE or not (at.type is INT or is_set(at.type)):
        raise SpecError("induction is on a parameter that is an Int or a Set.")
    types: tuple[Type, ...] = (at.type, at.type.key) if isinstance(at.type, MapType) else (INT,)
    default: Callable[..., Reason] = (lambda k: ()) if at.type is INT else (lambda s, e: ())
    variables, facts = _on_new_variables(step or default, *types)
    bound = variable(at.payload, at.type)
    predicate = abstract([bound], substitute(_formula(formula), {at: bound}))
    return Induction(predicate, at, facts_of([base]), variables, facts, here())


@dataclass(frozen=True, eq=False)
class Chain:
    """a ≤ b = c ≤ d, with each link a step of its own. As a reason it says that a ≤ d."""

    first: Real
    last: Real
    location: Location
    links: tuple[Fact, ...] = ()
    equal: bool = True

    def eq(self, value: Number, *reasons: Reason, why: str = "") -> Chain:
        link = have(self.last == value, *reasons, why=why)
        return Chain(self.first, _real(value), self.location, (*self.links, link), self.equal)

    def le(self, value: Number, *reasons: Reason, why: str = "") -> Chain:
        link = have(self.last <= value, *reasons, why=why)
        return Chain(self.first, _real(value), self.location, (*self.links, link), False)

    def fact(self) -> Fact:
        ends = self.first == self.last if self.equal else self.first <= self.last
        return Have(_formula(ends), self.links, "", self.location)


def _real(value: Number) -> Real:
    number: Real = wrap(term_of(value, REAL))
    return number


def calc(first: Number) -> Chain:
    return Chain(_real(first), _real(first), here())


@dataclass(frozen=True)
class Proof:
    givens: tuple[Term, ...]
    last_step: Have


@dataclass(frozen=True)
class Goal:
    givens: tuple[Term, ...]
    formula: Term

    def by(self, *reasons: Reason, why: str = "") -> Proof:
        return Proof(self.givens, Have(self.formula, facts_of(reasons), why, here()))


@dataclass(frozen=True)
class Givens:
    formulas: tuple[Term, ...]

    def show(self, formula: Bool) -> Goal:
        return Goal(self.formulas, _formula(formula))


def given(*formulas: Bool) -> Givens:
    """The premises of a theorem. Every step may use them, and each may rely on those before it."""
    return Givens(tuple(map(_formula, formulas)))
