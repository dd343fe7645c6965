"""Theorems, axioms and fallacies."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from pacspec.core.errors import Location, SpecError
from pacspec.core.facts import Have, Statement
from pacspec.core.terms import Term, variable
from pacspec.lang.claims import Claim, Said, docstring_of
from pacspec.lang.containers import annotations_of
from pacspec.lang.parameters import assumptions_of, parameters_in, require_distinct_names
from pacspec.lang.proofs import Goal, Proof
from pacspec.lang.provable import Provable, text_of
from pacspec.lang.value import parameter_names, type_of, wrap


def _annotated(function: Callable[..., object]) -> Iterator[Term]:
    annotations = annotations_of(function)
    for name in parameter_names(function):
        if name not in annotations:
            raise SpecError(f"the parameter `{name}` needs a type.", f"Write {name}: Real, say.")
        yield variable(name, type_of(annotations[name]))


class Theorem(Provable):
    """A statement and its proof, both traced from one function."""

    _always_about: tuple[Term, ...] = ()  # parameters, even if the statement ignores them
    _is_being_traced = False
    _returns: type[Proof | Goal] = Proof
    _ending = "given(...).show(...).by(...)"

    def __init__(
        self,
        subject: str,
        function: Callable[..., object],
        parameters: Sequence[Term] | None = None,
    ) -> None:
        self._parameters = tuple(_annotated(function) if parameters is None else parameters)
        self._function = function
        super().__init__(f"{subject}.{function.__name__}", docstring_of(function))

    def stated(self) -> Self:
        """Trace it now, while its variables have the values that its author sees.

        A package that never rebinds a name may put this off, with `TRACE_ON_DEMAND = True`.
        """
        module = sys.modules.get(self._function.__module__)
        package = sys.modules.get(getattr(module, "__package__", None) or "")
        if not getattr(package, "TRACE_ON_DEMAND", False):
            _ = self.statement
        return self

    def _run(self, *values: Any) -> object:
        return self._function(*values)

    @property
    def parameters(self) -> tuple[Term, ...]:
        # A theorem that is being traced has been cited in a circle, which the prover reports.
        return self._parameters if self._is_being_traced else self.statement.parameters

    @cached_property
    def _traced(self) -> Proof:
        self._is_being_traced = True
        try:
            result = self._run(*map(wrap, self._parameters))
        finally:
            self._is_being_traced = False
        if not isinstance(result, self._returns):
            raise SpecError(f"{self.id} must return {self._ending}.", location=self.location)
        return result if isinstance(result, Proof) else result.by()

    @cached_property
    def statement(self) -> Statement:
        givens, goal = self._traced.givens, self._traced.last_step.formula
        declared = parameters_in(*givens, goal, *self._always_about)
        require_distinct_names(variables := (*self._parameters, *declared), self.location)
        statement = Statement(variables, (*assumptions_of(declared), *givens), goal)
        if not statement.formula.free <= {*variables}:
            raise SpecError(
                f"{self.id} uses a symbolic value that was made outside it.", "", self.location
            )
        return statement

    @property
    def proof(self) -> Have | None:
        return self._traced.last_step

    @property
    def text(self) -> str:
        return text_of(self.statement)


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
        super().__init__(
            f"fallacy.{claim.id.rpartition('.')[2]}", f"{claim.summary}\n\n{claim.hint}"
        )
        self.location: Location = claim.location
        self.claim, self.machine = claim, claim.machine
        self.instead = instead
        self.witness = witness

    @property
    def text(self) -> str:
        return self.claim.text

    def said(self) -> Said:
        return self.claim.said()

    def lemmas(self) -> Sequence[Provable]:
        return [*self.claim.lemmas(), self.instead]

    def finish_tracing(self) -> None:
        self.claim.finish_tracing()
        self.instead.finish_tracing()


def require_subject(subject: object, usage: str) -> None:
    if not isinstance(subject, str):
        raise SpecError("the first part of the id is missing.", f"Write @{usage}.")


def theorem(subject: str) -> Callable[[Callable[..., Proof]], Provable]:
    """Claim `subject.name` for all values of the function's typed parameters, and all sizes."""
    require_subject(subject, 'theorem("subject")')
    return lambda function: Theorem(subject, function).stated()


def axiom(subject: str) -> Callable[[Callable[..., Goal]], Provable]:
    """Assume a statement. Every result that rests on it says so."""
    require_subject(subject, 'axiom("subject")')
    return lambda function: Axiom(subject, function).stated()


def fallacy(
    *, instead: Provable, witness: Mapping[str, Any] | None = None
) -> Callable[[Provable | Callable[..., Goal]], Claim]:
    """Expect a claim, or a function that returns a statement, to be false.

    `witness` has the size of each sort and a value for each parameter.
    Without it, one is searched for.
    """

    def expect(claim: Provable | Callable[..., Goal]) -> Claim:
        stated = claim if isinstance(claim, Provable) else Conjecture("fallacy", claim).stated()
        return Fallacy(stated, instead, witness)

    return expect
