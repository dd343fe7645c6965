"""The only code that can conclude that a claim is proved.

It has five rules, one for each kind of fact, and one oracle: a formula follows from others when
the solver finds them, with its negation, unsatisfiable. It works out for itself what each fact
establishes, and takes nothing on the word of the code that built the proof.
"""

from __future__ import annotations

import functools
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, assert_never

from pacspec.core.errors import Location, NotComputableError, SpecError
from pacspec.core.facts import Cite, Derivation, Fact, ForAny, Have, Induction, Suppose
from pacspec.core.ops import Op
from pacspec.core.terms import (
    TRUE,
    Term,
    apply,
    close,
    conjoin,
    constant,
    empty_set,
    is_natural,
    make,
    provided,
    substitute,
    successor,
    with_element,
)
from pacspec.core.types import BOOL, INT, MapType, is_finite
from pacverify.kernel.abstract import AbstractMeaning
from pacverify.kernel.definedness import side_condition
from pacverify.kernel.instances import refutation
from pacverify.kernel.solver import OutOfTimeError, Solver, Status
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Trouble

Preview: TypeAlias = Generator[None, None, tuple[Sequence[str], Sequence[Term]]]


@dataclass(frozen=True)
class Proved:
    assumes: frozenset[Derivation]  # every axiom under it
    cited: tuple[Term, ...]  # the instances of other claims that its own proof cites

    def finding(self) -> Finding:
        """The verdict `proved` is made here, and nowhere else."""
        return Finding(Verdict.PROVED, assumes=tuple(sorted({each.id for each in self.assumes})))


# A step of a proof: its formula, or an induction's predicate and whether it is the base.
Place = Term | tuple[Term, bool]


@dataclass
class StuckError(Exception):
    """The proof was not accepted. That is no evidence that the claim is false."""

    kind: Trouble
    detail: str = ""
    formula: Term | None = None
    location: Location | None = None
    accepted: frozenset[Place] = frozenset()  # the steps that had been checked before it
    step: Obligation | None = None


@dataclass(frozen=True, eq=False)
class _Context:
    """The variables in scope and the hypotheses in force."""

    scope: tuple[Term, ...]
    hypotheses: tuple[Term, ...]
    established: dict[Fact, Term] = field(default_factory=dict)

    def admit(self, *terms: Term) -> None:
        for stray in (free for term in terms for free in term.free.difference(self.scope)):
            raise StuckError(Trouble.MALFORMED, f"`{stray.payload}` is used outside its scope")

    def fixing(self, variables: Sequence[Term]) -> _Context:
        for each in variables:
            if each.op is not Op.VARIABLE or each in self.scope or variables.count(each) > 1:
                raise StuckError(
                    Trouble.MALFORMED, "it generalises over something that is not arbitrary"
                )
        return _Context((*self.scope, *variables), self.hypotheses)

    def supposing(self, *hypotheses: Term) -> _Context:
        self.admit(*hypotheses)
        return _Context(self.scope, (*self.hypotheses, *hypotheses))


@dataclass(frozen=True)
class Obligation:
    """The goal, and its side condition, must follow from the context's hypotheses and the facts."""

    kind: Trouble
    goal: Term
    condition: Term
    context: _Context
    facts: Sequence[Term]
    location: Location
    source: Fact

    @property
    def place(self) -> Place:
        if isinstance(self.source, Induction):
            return self.source.predicate, self.kind is Trouble.BASE
        return self.goal

    @property
    def known(self) -> list[Term]:
        return [*self.context.hypotheses, *self.facts]

    @functools.cached_property
    def whole_script(self) -> str:
        return self.script(conjoin([self.condition, self.goal]))

    def script(self, formula: Term) -> str:
        meaning = AbstractMeaning()
        for each in self.context.scope:  # a variable in scope shows that its type has a value
            meaning.encode(each, {})
        for assertion in refutation(self.known, formula):
            meaning.require(assertion)
        return meaning.finish()


class Kernel:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._outcomes: dict[Derivation, Proved | StuckError] = {}
        self._read = functools.cache(_Reading)
        self.queries: dict[Derivation, list[str]] = {}  # a proof stands on each being unsatisfiable

    def look_ahead(self, claim: Derivation) -> Preview:
        """Build its queries a piece at a time, and give them with the instances that it cites."""
        yield
        scripts = []
        for obligation in self._read(claim).obligations:
            yield
            scripts.append(obligation.whole_script)
        return scripts, self._read(claim).cited

    def obligations(self, claim: Derivation) -> Sequence[Obligation]:
        return tuple(self._read(claim).obligations)

    def prove(self, claim: Derivation) -> Proved | StuckError:
        if claim not in self._outcomes:
            self._outcomes[claim] = self._check(claim)
        return self._outcomes[claim]

    def _check(self, claim: Derivation) -> Proved | StuckError:
        assumes: set[Derivation] = {claim} if claim.proof is None else set()
        for lemma in claim.lemmas.values():
            outcome = self.prove(lemma)
            if isinstance(outcome, StuckError):
                return StuckError(Trouble.LEMMA, lemma.id)
            assumes |= outcome.assumes
        try:
            reading = self._read(claim)
            self._discharge(reading.obligations, self.queries.setdefault(claim, []), claim.effort)
        except StuckError as stuck:
            return stuck
        except SpecError as ill_typed:
            return StuckError(Trouble.MALFORMED, ill_typed.problem)
        except (OutOfTimeError, NotComputableError, RecursionError) as limit:
            return StuckError(Trouble.BUDGET, str(limit))
        return Proved(frozenset(assumes), tuple(reading.cited))

    def _discharge(self, obligations: Sequence[Obligation], asked: list[str], effort: int) -> None:
        """One query for each obligation. Its parts are asked about apart only if that fails."""
        self._solver.begin()
        whole = obligations
        while obligations:
            scripts = [each.whole_script for each in obligations]
            done, _ = self._solver.first_doubt(scripts, effort) or (len(scripts), None)
            asked += scripts[:done]
            for each in obligations[done : done + 1]:
                for formula, kind in (
                    (each.goal, each.kind),
                    (each.condition, Trouble.SIDE_CONDITION),
                ):
                    asked.append(each.script(formula))
                    if (status := self._solver.ask(asked[-1]).status) is not Status.UNSAT:
                        detail = "the solver gave up" if status is Status.UNKNOWN else ""
                        accepted = {o.place for o in whole} - {o.place for o in obligations[done:]}
                        raise StuckError(
                            kind, detail, formula, each.location, frozenset(accepted), each
                        )
            obligations = obligations[done + 1 :]


class _Reading:
    """One proof, reduced to the obligations on which it stands. Its lemmas are already proved."""

    def __init__(self, claim: Derivation) -> None:
        self._lemmas = claim.lemmas
        self.obligations: list[Obligation] = []
        self.cited: list[Term] = []
        statement, proof = claim.statement, claim.proof
        context = _Context((), ()).fixing(statement.parameters)
        context.admit(statement.formula)
        if proof is None:
            return
        if proof.formula is not statement.goal:
            raise StuckError(Trouble.MALFORMED, "its proof ends in something else")
        context = context.supposing(*statement.givens)
        self.establish(proof, context)
        givens = conjoin(statement.givens)
        if side_condition(givens) is not TRUE:
            self._follows(givens, proof.reasons, context, Trouble.STEP, proof, claim.location)

    def establish(self, fact: Fact, context: _Context) -> Term:
        """The formula that the fact shows to follow from the context's hypotheses."""
        if fact not in context.established:
            context.established[fact] = self._apply_rule(fact, context)
        return context.established[fact]

    def _apply_rule(self, fact: Fact, context: _Context) -> Term:
        match fact:
            case Cite():
                return self._cite(fact, context)
            case Have():
                self._follows(fact.formula, fact.reasons, context, Trouble.STEP, fact)
                return fact.formula
            case ForAny():
                before = len(self.cited)
                inside = self.establish(fact.fact, context.fixing(fact.variables))
                self.cited[before:] = [close(fact.variables, c) for c in self.cited[before:]]
                return close(fact.variables, inside)
            case Suppose():
                inner = context.supposing(fact.hypothesis)
                return provided([fact.hypothesis], self.establish(fact.fact, inner))
            case Induction():
                return self._induction(fact, context)
            case _:
                assert_never(fact)

    def _cite(self, fact: Cite, context: _Context) -> Term:
        if fact.claim not in self._lemmas:
            raise StuckError(
                Trouble.MALFORMED, f"it cites {fact.claim.id}, which is not among its lemmas"
            )
        statement = self._lemmas[fact.claim].statement
        context.admit(*fact.arguments)
        for sort, type_ in fact.sorts.items():
            if sort.finite and not is_finite(type_):
                raise StuckError(
                    Trouble.MALFORMED,
                    f"{fact.claim.id} needs a finite {sort}, and {type_} may be infinite",
                )
        values = dict(zip(statement.parameters, fact.arguments, strict=True))
        self.cited.append(substitute(statement.formula, values, fact.sorts))
        return self.cited[-1]

    def _induction(self, fact: Induction, context: _Context) -> Term:
        predicate, at = fact.predicate, fact.at
        context.admit(predicate, at)
        # One more variable would let the step assume, for nothing, that its sort is inhabited.
        if len(fact.variables) != (1 if at.type is INT else 2):
            raise StuckError(Trouble.MALFORMED, "its induction step has the wrong variables")
        inner = context.fixing(fact.variables)
        so_far = fact.variables[0]
        if at.type is INT:
            first, following = constant(0), successor(so_far)
            may_step, in_range = is_natural(so_far), is_natural(at)
        elif isinstance(at.type, MapType) and at.type.value is BOOL and is_finite(at.type):
            element = fact.variables[1]
            first, following = empty_set(at.type.key), with_element(so_far, element)
            may_step, in_range = make(Op.NOT, apply(so_far, element)), TRUE
        else:
            raise StuckError(
                Trouble.MALFORMED, f"induction needs an Int or a finite set, not {at.type}"
            )
        self._follows(apply(predicate, first), fact.base, context, Trouble.BASE, fact)
        inner = inner.supposing(may_step, apply(predicate, so_far))
        self._follows(apply(predicate, following), fact.step, inner, Trouble.INDUCTION, fact)
        return provided([in_range], apply(predicate, at))

    def _follows(
        self,
        goal: Term,
        reasons: Sequence[Fact],
        context: _Context,
        kind: Trouble,
        source: Have | Induction,
        location: Location | None = None,
    ) -> None:
        context.admit(goal)
        facts = [self.establish(reason, context) for reason in reasons]
        if (condition := side_condition(goal)) is not TRUE:
            # Each earlier step had to show its own side condition, so those may be relied on.
            facts += [side_condition(each.formula) for each in reasons if isinstance(each, Have)]
        self.obligations.append(
            Obligation(kind, goal, condition, context, facts, location or source.location, source)
        )
