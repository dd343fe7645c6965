"""Proofs as data. Nothing here checks anything: a proof counts only once the kernel accepts it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from pacspec.lang.claims import Claim
from pacspec.lang.errors import Location
from pacspec.lang.show import show
from pacspec.lang.terms import Term, close, provided
from pacspec.lang.types import Sort, Type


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
        return show(self.formula)


class Provable(Claim):
    """A claim that is a formula. One with no proof is an axiom."""

    @property
    def statement(self) -> Statement:
        raise NotImplementedError

    @property
    def proof(self) -> Have | None:
        raise NotImplementedError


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
    parameters = claim.statement.parameters
    return ForAny(parameters, Cite(claim, parameters, {}))


def in_full(claim: Provable) -> Term:
    return close(claim.statement.parameters, claim.statement.formula)
