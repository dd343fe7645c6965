"""The decorators by which a learner makes claims about its runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, overload

from pacspec.core.errors import SpecError
from pacspec.core.facts import Fact
from pacspec.core.terms import Term, subterms
from pacspec.core.types import BOOL, REAL
from pacspec.lang.claims import docstring_of
from pacspec.lang.parameters import require_closed
from pacspec.lang.proofs import Reason, facts_of
from pacspec.lang.provable import Provable
from pacspec.lang.scalars import TRUE, Bool, Number
from pacspec.lang.show import show
from pacspec.lang.value import Value, parameter_names, term_of, wrap
from pacspec.learning.algorithm import Minimise
from pacspec.learning.machine import Machine
from pacspec.learning.reductions import reduction
from pacspec.learning.runs import MistakeBound, RunClaim, Traced
from pacspec.learning.views import Annotation, C, H, M, State, Step, X

if TYPE_CHECKING:
    from pacspec.learning.learner import AnyLearner

OtherC = TypeVar("OtherC", bound=Value)
OtherX = TypeVar("OtherX", bound=Value)


class Claiming(Annotation, Generic[C, X, M, H]):
    _machine: Machine
    _always_answers: RunClaim | None = None

    @overload
    def invariant(self, claim: Callable[[State[C, X, M, H]], Bool], /) -> RunClaim: ...
    @overload
    def invariant(
        self,
        /,
        *,
        using: Sequence[Provable] = (),
        because: Callable[[State[C, X, M, H]], Reason] | None = None,
    ) -> Callable[[Callable[[State[C, X, M, H]], Bool]], RunClaim]: ...
    def invariant(self, claim: Any = None, /, *, using: Any = (), because: Any = None) -> Any:
        """Claim something of every reachable state.

        `using` lists lemmas for the induction, and `because` gives reasons about a state.
        """
        return self._claim(State, claim, using, because)

    @overload
    def each_step(self, claim: Callable[[Step[C, X, M, H]], Bool], /) -> RunClaim: ...
    @overload
    def each_step(
        self,
        /,
        *,
        using: Sequence[Provable] = (),
        because: Callable[[Step[C, X, M, H]], Reason] | None = None,
    ) -> Callable[[Callable[[Step[C, X, M, H]], Bool]], RunClaim]: ...
    def each_step(self, claim: Any = None, /, *, using: Any = (), because: Any = None) -> Any:
        """Claim something of every step, from the invariants in `using` and reasons about it."""
        return self._claim(Step, claim, using, because)

    def makes_at_most(
        self,
        mistakes: Number | Callable[[State[C, X, M, H]], Number],
        *,
        using: Sequence[Provable] = (),
        because: Callable[[State[C, X, M, H]], Reason] | None = None,
    ) -> RunClaim:
        """Claim LEARNER.mistake_bound: a number, or a function of the state that gives one.

        It may depend on sizes, the parameters, the target and the examples seen.
        """
        most = _mistake_limit(self._machine, mistakes)

        def mistake_bound(s: State[C, X, M, H]) -> Bool:
            return s.mistakes <= (mistakes(s) if callable(mistakes) else mistakes)

        mistake_bound.__doc__ = f"On any examples, it makes at most {show(most)} mistakes."
        claim: MistakeBound = self._claim(State, mistake_bound, using, because, MistakeBound)
        claim.most = most
        return claim

    def always_answers(
        self,
        witness: Callable[[State[C, X, M, H]], H | Number] | None = None,
        *,
        using: Sequence[Provable] = (),
        because: Callable[[State[C, X, M, H]], Reason] | None = None,
    ) -> RunClaim:
        """Claim LEARNER.always_answers: after any examples, some hypothesis may be the answer.

        `witness` gives one, such as the target. Guarantees and counts of mistakes rest on this.
        """

        def always_answers(s: State[C, X, M, H]) -> Bool:
            """On any examples, there is an answer that it may give."""
            algorithm = self._machine.algorithm
            if witness is None:
                said = algorithm.some_choice(s._memory, lambda h: term_of(TRUE))
            else:
                said = algorithm.may_choose(
                    s._memory, term_of(witness(s), algorithm.hypothesis, "the witness")
                )
            if any(choice in said.free for choice, _ in s._choices):
                raise SpecError(
                    "the witness uses `s.h`, which is the answer that is to be shown to exist.",
                    "Make it from the target, the memory or the examples.",
                )
            holds: Bool = wrap(said)
            return holds

        _require_one_argument("the witness", witness or always_answers, State)
        claim: RunClaim = self._claim(State, always_answers, using, because)
        self._always_answers = claim
        return claim

    def _claim(
        self,
        view: type[State[C, X, M, H] | Step[C, X, M, H]],
        claim: Any,
        using: Any,
        because: Any,
        kind: type[RunClaim] = RunClaim,
    ) -> Any:
        if claim is None:
            return lambda function: self._claim(view, function, using, because)
        _require_one_argument("a claim", claim, view)
        _require_one_argument("`because`", because or claim, view)
        under: list[Provable] = []

        def traced() -> Traced:
            machine = self._machine
            seen = view(machine)
            body = term_of(claim(seen), BOOL, f"the result of {claim.__name__}")

            def reasons_at(count: Term) -> Sequence[Fact]:
                return facts_of([because(view(machine, count))]) if because else ()

            if seen._counts_mistakes and not under:
                under.extend(some_answer(self))
            return Traced(machine, seen._for_every_choice(body), (), reasons_at, rests_on=under)

        return kind(
            f"{self._machine.name}.{claim.__name__}",
            docstring_of(claim),
            traced,
            of_a_step=view is Step,
            using=using if isinstance(using, list | tuple) else [using],
            learner=cast("AnyLearner", self),
        )

    def reduces_to(
        self,
        other: Claiming[OtherC, OtherX, Any, Any],
        *,
        example: Callable[[X], OtherX],
        using: Sequence[Provable] = (),
    ) -> Callable[[Callable[[C], OtherC]], RunClaim]:
        """Claim that `other` does, step for step, what this learner does.

        The decorated function translates concepts, and `example` translates examples. Each
        learner labels its own examples by its own target. On every example that this learner may
        be shown, the labels must agree, and so must what the two may predict.
        """
        return lambda concept: RunClaim(
            f"{self._machine.name}.{concept.__name__}",
            docstring_of(concept),
            lambda: reduction(self._machine, other._machine, concept, example),
            using=using,
            learner=cast("AnyLearner", self),
        )


def _require_one_argument(what: str, function: object, view: type) -> None:
    if not callable(function) or len(parameter_names(function)) != 1:
        raise SpecError(f"{what} is a function of one argument, a {view.__name__}.")


def _mistake_limit(machine: Machine, mistakes: object) -> Term:
    """Code is held to it too, so it cannot speak of the spec's own state."""
    if callable(mistakes):
        _require_one_argument("a mistake bound", mistakes, State)
        state: State[Any, Any, Any, Any] = State(machine)
        mistakes = mistakes(state)
        own = {machine.run.memory, term_of(state.h)}
        if state._counts_mistakes or not own.isdisjoint(subterms(term_of(mistakes))):
            raise SpecError(
                "a mistake bound cannot depend on `s.h`, `s.memory` or `s.mistakes`, which code "
                "does not share with its spec.",
                "Use s.target, s.count, s.total(...) and the parameters; or claim an invariant.",
            )
    most = term_of(mistakes, REAL, "the number of mistakes")
    require_closed("the mistake bound", most, machine.run.parameters)
    return most


def some_answer(learner: Claiming[Any, Any, Any, Any]) -> list[Provable]:
    """What must be proved for a claim about the learner's worst answer to say anything."""
    algorithm = learner._machine.algorithm
    if not algorithm.may_have_no_answer:
        return []
    if learner._always_answers is None:
        why = "its contract may be impossible to meet"
        if isinstance(algorithm.answers, Minimise):
            why = f"{algorithm.hypothesis} may be infinite, so that it may have no minimiser"
        raise SpecError(
            f"{learner._machine.name} may have no answer, since {why}. A guarantee about its "
            "answers, or a count of its mistakes, would then be empty.",
            "Claim first that it has one: learner.always_answers(lambda s: s.target), say.",
        )
    return [learner._always_answers]
