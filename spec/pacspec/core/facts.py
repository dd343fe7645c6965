"""Proofs as data. Nothing here checks anything: a proof counts only once the kernel accepts it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol, TypeAlias, assert_never

from pacspec.core.errors import Location
from pacspec.core.terms import Term, provided
from pacspec.core.types import Sort, Type


@dataclass(frozen=True)
class Statement:
    """For all values of the parameters and all sizes of the sorts, the givens imply the goal."""

    parameters: tuple[Term, ...]
    givens: tuple[Term, ...]
    goal: Term

    @property
    def formula(self) -> Term:
        return provided(self.givens, self.goal)


class Cited(Protocol):
    """What a proof names as a lemma. To the kernel it is only a key of `Derivation.lemmas`."""

    id: str


@dataclass(frozen=True, eq=False)
class Cite:
    """A claim at particular arguments, with types for its sorts."""

    claim: Cited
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


@dataclass(frozen=True, eq=False)
class Derivation:
    """All that the kernel reads of a claim. It cannot change, and so it cannot cite itself."""

    id: str
    statement: Statement
    proof: Have | None  # an axiom has none
    lemmas: Mapping[Cited, Derivation]
    location: Location
    effort: int = 1  # times the usual work, for each step


def cited_in(proof: Fact | None) -> list[Cited]:
    """The claims that a proof cites directly, in order."""
    lemmas: dict[Cited, None] = {}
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
