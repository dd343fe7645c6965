"""Theorems, axioms and fallacies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from pacspec.lang.claims import Claim, summary_of
from pacspec.lang.containers import annotations_of
from pacspec.lang.errors import Location, SpecError
from pacspec.lang.facts import Have, Provable, Statement
from pacspec.lang.proofs import Goal, Proof
from pacspec.lang.terms import Term, variable
from pacspec.lang.value import parameter_names, type_of, wrap


class Theorem(Provable):
    """Its function runs only when it is needed, so a theorem may come before its lemmas."""

    _returns: type[Proof | Goal] = Proof
    _ending = "given(...).show(...).by(...)"

    def __init__(self, subject: str, function: Callable[..., Proof | Goal]) -> None:
        annotations, names = annotations_of(function), parameter_names(function)
        for name in names:
            if name not in annotations:
                raise SpecError(
                    f"the parameter `{name}` needs a type.", f"Write {name}: Real, say."
                )
        self._parameters = tuple(variable(name, type_of(annotations[name])) for name in names)
        self._function = function
        super().__init__(f"{subject}.{function.__name__}", summary_of(function))

    @property
    def parameters(self) -> tuple[Term, ...]:
        return self._parameters

    @cached_property
    def _traced(self) -> Proof:
        result = self._function(*map(wrap, self._parameters))
        if not isinstance(result, self._returns):
            raise SpecError(f"{self.id} must return {self._ending}.", location=self.location)
        return result if isinstance(result, Proof) else result.by()

    @cached_property
    def statement(self) -> Statement:
        statement = Statement(self._parameters, self._traced.givens, self._traced.last_step.formula)
        if not statement.formula.free <= {*self._parameters}:
            raise SpecError(
                f"{self.id} uses a symbolic value that was made outside it.", "", self.location
            )
        return statement

    @property
    def proof(self) -> Have | None:
        return self._traced.last_step

    @property
    def text(self) -> str:
        return str(self.statement)


class Conjecture(Theorem):
    """A statement that comes with no proof, so only the solver's one try could prove it."""

    _returns = Goal
    _ending = "given(...).show(...)"


class Axiom(Conjecture):
    def __init__(self, subject: str, function: Callable[..., Goal]) -> None:
        super().__init__(subject, function)
        self.withdraw()

    @property
    def proof(self) -> None:
        return None


class Fallacy(Claim):
    """A claim that is expected to be refuted. It cannot be cited."""

    def __init__(
        self, claim: Provable, instead: Provable, witness: Mapping[str, Any] | None
    ) -> None:
        if not isinstance(instead, Provable):
            raise SpecError("`instead` must be the claim that is true.")
        claim.withdraw()
        super().__init__(f"fallacy.{claim.id.rpartition('.')[2]}", claim.summary)
        self.location: Location = claim.location
        self.claim = claim
        self.instead = instead
        self.witness = witness

    @property
    def text(self) -> str:
        return self.claim.text

    def finish_tracing(self) -> None:
        self.claim.finish_tracing()
        self.instead.finish_tracing()


def _require_subject(subject: object, decorator: str) -> None:
    if not isinstance(subject, str):
        raise SpecError("the first part of the id is missing.", f'Write @{decorator}("subject").')


def theorem(subject: str) -> Callable[[Callable[..., Proof]], Provable]:
    """Claim `subject.name` for all values of the function's typed parameters, and all sizes."""
    _require_subject(subject, "theorem")
    return lambda function: Theorem(subject, function)


def axiom(subject: str) -> Callable[[Callable[..., Goal]], Provable]:
    """Assume a statement. Every result that rests on it says so."""
    _require_subject(subject, "axiom")
    return lambda function: Axiom(subject, function)


def fallacy(
    *, instead: Provable, witness: Mapping[str, Any] | None = None
) -> Callable[[Provable | Callable[..., Goal]], Claim]:
    """Expect a claim, or a function that returns a statement, to be false.

    `witness` has the size of each sort and a value for each parameter.
    Without it, one is searched for.
    """

    def expect(claim: Provable | Callable[..., Goal]) -> Claim:
        stated = claim if isinstance(claim, Provable) else Conjecture("fallacy", claim)
        return Fallacy(stated, instead, witness)

    return expect
