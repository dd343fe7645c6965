"""Claims that are formulas, and how one cites another."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import cast

from pacspec.core.errors import SpecError
from pacspec.core.facts import Cite, Fact, ForAny, Have, Statement, cited_in
from pacspec.core.terms import Term, abstract
from pacspec.core.types import MapType, Sort, Type, match_sorts, retype, sorts_in
from pacspec.lang.claims import Claim, Said
from pacspec.lang.in_full import in_full
from pacspec.lang.parameters import is_parameter
from pacspec.lang.value import parameter_names, term_of, trace, wrap


class Provable(Claim):
    """A claim that is a formula. One with no proof is an axiom."""

    effort = 1  # times the usual work, for each of its steps

    @property
    def parameters(self) -> tuple[Term, ...]:
        return self.statement.parameters

    def __call__(self, *arguments: object) -> Fact:
        """Cite the claim at these arguments. Their types decide what its sorts stand for.

        What `parameter` declared comes last, and stands for itself unless a value is given.
        """
        if len(arguments) > len(self.parameters) or not all(
            map(is_parameter, left_out := self.parameters[len(arguments) :])
        ):
            names = [each.payload for each in self.parameters if not is_parameter(each)]
            raise SpecError(f"{self.id} takes {len(names)} argument(s): {', '.join(names)}.")
        arguments += tuple(map(wrap, left_out))
        sorts: dict[Sort, Type] = {}
        terms = [_argument(*pair, sorts) for pair in zip(arguments, self.parameters, strict=True)]
        return Cite(self, tuple(terms), {old: new for old, new in sorts.items() if old != new})

    def said(self) -> Said:
        return Said(self.text, [abstract(self.parameters, self.statement.formula)])

    def lemmas(self) -> Sequence[Provable]:
        """In the order in which its proof cites them."""
        return cast(list[Provable], cited_in(self.proof))

    @property
    def is_axiom(self) -> bool:
        return self.proof is None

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


def cite_in_full(claim: Provable, fixed: Collection[Term]) -> Fact:
    """The claim for all values of its parameters, but for those that are fixed already."""
    free = tuple(each for each in claim.parameters if each not in fixed)
    return ForAny(free, Cite(claim, claim.parameters, {}))


def text_of(statement: Statement) -> str:
    return in_full(("", statement.formula), for_all=statement.parameters)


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


def claims_under(claim: Claim) -> list[Provable]:
    """The claim, if it is a formula, and everything that it rests on, directly or not."""
    found = dict.fromkeys([claim] if isinstance(claim, Provable) else [])
    pending = [claim]
    while pending:
        new = [lemma for lemma in pending.pop().lemmas() if lemma not in found]
        found |= dict.fromkeys(new)
        pending += new
    return list(found)
