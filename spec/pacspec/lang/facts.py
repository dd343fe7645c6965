"""Proofs as data. Nothing here checks anything: a proof counts only once the kernel accepts it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias, assert_never

from pacspec.lang.claims import Claim
from pacspec.lang.errors import Location, SpecError
from pacspec.lang.in_full import in_full
from pacspec.lang.terms import Term, provided
from pacspec.lang.types import MapType, Sort, Type, match_sorts, retype, sorts_in
from pacspec.lang.value import parameter_names, term_of, trace, wrap


@dataclass(frozen=True)
class Statement:
    """For all values of the parameters and all sizes of the sorts, the givens imply the goal."""

    parameters: tuple[Term, ...]
    givens: tuple[Term, ...]
    goal: Term

    @property
    def formula(self) -> Term:
        return provided(self.givens, self.goal)

    def __str__(self) -> str:
        return in_full(("", self.formula), for_all=self.parameters)


class Provable(Claim):
    """A claim that is a formula. One with no proof is an axiom."""

    @property
    def parameters(self) -> tuple[Term, ...]:
        return self.statement.parameters

    def __call__(self, *arguments: object) -> Fact:
        """Cite the claim at these arguments. Their types decide what its sorts stand for."""
        if len(arguments) != len(self.parameters):
            names = ", ".join(each.payload for each in self.parameters)
            raise SpecError(f"{self.id} takes {len(self.parameters)} argument(s): {names}.")
        sorts: dict[Sort, Type] = {}
        terms = [_argument(*pair, sorts) for pair in zip(arguments, self.parameters, strict=True)]
        return Cite(self, tuple(terms), {old: new for old, new in sorts.items() if old != new})

    def finish_tracing(self) -> None:
        for claim in claims_under(self):
            _ = claim.statement

    def retrace(self) -> None:
        """Run the author's functions again, because a learner that they use has changed."""
        for cached in ("_traced", "statement", "proof"):
            vars(self).pop(cached, None)

    @property
    def statement(self) -> Statement:
        raise NotImplementedError

    @property
    def proof(self) -> Have | None:
        raise NotImplementedError


class Unaided(Provable):
    """A checker's own statement, which must follow from the reasons in one solver query."""

    def __init__(self, id: str, statement: Statement, reasons: tuple[Fact, ...] = ()) -> None:
        super().__init__(id, "")
        self.withdraw()
        self._statement, self._proof = statement, Have(statement.goal, reasons, "", self.location)

    @property
    def statement(self) -> Statement:
        return self._statement

    @property
    def proof(self) -> Have:
        return self._proof


@dataclass(frozen=True, eq=False)
class Cite:
    """A claim at particular arguments, with types for its sorts."""

    claim: Provable
    arguments: tuple[Term, ...]
    sorts: Mapping[Sort, Type]


@dataclass(frozen=True, eq=False)
class Have:
    """A formula that follows from the hypotheses in force and the reasons, in one solver query."""

    formula: Term
    reasons: tuple[Fact, ...]
    why: str
    location: Location


@dataclass(frozen=True, eq=False)
class ForAny:
    """A fact about new variables, of which nothing is assumed, holds for all their values."""

    variables: tuple[Term, ...]
    fact: Fact


@dataclass(frozen=True, eq=False)
class Suppose:
    """A fact shown under one more hypothesis is an implication."""

    hypothesis: Term
    fact: Fact


@dataclass(frozen=True, eq=False)
class Induction:
    """`predicate` holds at `at`, a natural number or a finite set.

    `variables` are those that the step's reasons speak of: (k) for the step from k to k + 1, or
    (set, element) for the step that adds an element.
    """

    predicate: Term
    at: Term
    base: tuple[Fact, ...]
    variables: tuple[Term, ...]
    step: tuple[Fact, ...]
    location: Location


Fact: TypeAlias = Cite | Have | ForAny | Suppose | Induction


def cite_in_full(claim: Provable) -> Fact:
    """The claim for all values of its parameters."""
    parameters = claim.parameters
    return ForAny(parameters, Cite(claim, parameters, {}))


def lemmas_of(proof: Fact | None) -> list[Provable]:
    """The claims that a proof cites directly, in order."""
    lemmas: dict[Provable, None] = {}
    seen: set[Fact] = set()
    stack = [] if proof is None else [proof]
    while stack:
        fact = stack.pop()
        if fact in seen:
            continue
        seen.add(fact)
        match fact:
            case Cite():
                lemmas[fact.claim] = None
            case Have():
                stack += reversed(fact.reasons)
            case ForAny() | Suppose():
                stack.append(fact.fact)
            case Induction():
                stack += reversed((*fact.base, *fact.step))
            case _:
                assert_never(fact)
    return list(lemmas)


def _argument(given: object, parameter: Term, sorts: dict[Sort, Type]) -> Term:
    """A Python function may stand for a set or a map, if earlier arguments fix its keys."""
    if callable(given):
        keys: list[Type] = []
        wanted = retype(parameter.type, sorts)
        while isinstance(wanted, MapType) and len(keys) < len(parameter_names(given)):
            keys.append(wanted.key)
            wanted = wanted.value
        term = trace(
            given,
            *keys,
            returns=None if any(sorts_in(wanted)) else wanted,
            what=f"`{parameter.payload}`",
        )
    else:
        term = term_of(given)
    match_sorts(parameter.type, term.type, sorts)
    return term_of(wrap(term), retype(parameter.type, sorts), f"`{parameter.payload}`")


def claims_under(claim: Provable) -> list[Provable]:
    """The claim, and everything that its proof cites, directly or not."""
    found = {claim: None}
    pending = [claim]
    while pending:
        new = [lemma for lemma in lemmas_of(pending.pop().proof) if lemma not in found]
        found |= dict.fromkeys(new)
        pending += new
    return list(found)
