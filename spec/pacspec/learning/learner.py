"""Learners, and the decorators that make claims about them."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, Self, TypeAlias, TypeVar, cast, overload

from pacspec.core.errors import SpecError
from pacspec.core.facts import Fact
from pacspec.core.ops import Op
from pacspec.core.terms import Answer, Term, apply, make, subterms
from pacspec.core.types import BOOL, INT, REAL
from pacspec.lang.claims import Claim, docstring_of, register
from pacspec.lang.logic import named
from pacspec.lang.parameters import parameters_in, require_closed, require_distinct_names
from pacspec.lang.proofs import Reason, facts_of
from pacspec.lang.provable import Provable
from pacspec.lang.scalars import FALSE, TRUE, Bool, Int, Number, Real, formula
from pacspec.lang.show import show
from pacspec.lang.value import Value, parameter_names, term_of, trace, type_of, wrap
from pacspec.learning.algorithm import (
    Algorithm,
    Minimise,
    Traceable,
    traced_answers,
    traced_candidates,
    traced_fold,
)
from pacspec.learning.machine import Machine
from pacspec.learning.problem import Problem, listed_parameters
from pacspec.learning.reductions import reduction
from pacspec.learning.runs import MistakeBound, RunClaim, Traced
from pacspec.learning.views import Annotation, C, H, M, State, Step, X

OtherC = TypeVar("OtherC", bound=Value)
OtherX = TypeVar("OtherX", bound=Value)


class Learner(Annotation, Generic[C, X, M, H]):
    """A problem, and a way to learn it. Each function is traced once, here.

    With `start` and `update` it is a state machine, and without them it sees the whole sample.
    The memory is the hypothesis, unless `hypothesis` reads one from it, `minimise` gives a score of
    which any minimiser may be the answer, or `allows` says which answers will do.
    docs/language.md has every argument.
    """

    @overload
    def __init__(
        self: Learner[C, X, M, C],
        name: str,
        *,
        concept: type[C],
        example: type[X],
        label: Callable[[C, X], Bool],
        start: M | int | None = ...,
        update: Callable[[M, X, Bool], M] | None = ...,
        predict: Callable[[C, X], Bool] | None = ...,
        hypothesis: Callable[[M], C] | None = ...,
        minimise: Callable[[M, C], Number] | None = ...,
        allows: Callable[[M, C], Bool] | None = ...,
        candidates: Traceable | None = ...,
        undecided: Callable[[C, X], Bool] = ...,
        targets: Callable[[C], Bool] = ...,
        examples: Callable[[C, X], Bool] = ...,
        noisy: bool | Number = ...,
        parameters: Sequence[Value] = ...,
    ) -> None: ...
    @overload
    def __init__(
        self,
        name: str,
        *,
        concept: type[C],
        example: type[X],
        answer: type[H],
        predict: Callable[[H, X], Bool],
        start: M | int | None = ...,
        **others: Any,
    ) -> None: ...
    def __init__(  # type: ignore[misc]
        self,
        name: str,
        *,
        concept: type[C],
        example: type[X],
        label: Callable[[C, X], Bool],
        start: M | int | None = None,
        update: Callable[[M, X, Bool], M] | None = None,
        answer: type[H] | None = None,
        predict: Callable[[H, X], Bool] | None = None,
        hypothesis: Callable[[M], H] | None = None,
        minimise: Callable[[M, H], Number] | None = None,
        allows: Callable[[M, H], Bool] | None = None,
        candidates: Traceable | None = None,
        undecided: Callable[[H, X], Bool] = lambda h, x: FALSE,
        targets: Callable[[C], Bool] = lambda g: TRUE,
        examples: Callable[[C, X], Bool] = lambda g, x: TRUE,
        noisy: bool | Number = False,
        parameters: Sequence[Value] = (),
    ) -> None:
        if not isinstance(name, str) or not name:
            raise SpecError("a learner needs a name.", 'Write Learner("my_learner", concept=...).')
        self.concept, self.example, self.answer = concept, example, cast(type[H], answer or concept)
        self._claims_beside = register()
        self._always_answers: RunClaim | None = None
        c, x, h = type_of(concept), type_of(example), type_of(self.answer)
        problem = Problem(
            c,
            x,
            trace(label, c, x, returns=BOOL, what="label"),
            trace(targets, c, returns=BOOL, what="targets"),
            trace(examples, c, x, returns=BOOL, what="examples"),
            listed_parameters(parameters),
        ).with_noise(noisy)
        if h != c and predict is None:
            raise SpecError(
                f"{name} answers with {h}, and `label` says only what {c} makes of an example.",
                "Give predict=lambda h, x: ...",
            )
        if (start is None) != (update is None):
            raise SpecError(
                "`start` and `update` go together.",
                "Give both, or neither for a batch learner. No value yet is Maybe[...].nothing().",
            )
        rules = {"hypothesis": hypothesis, "minimise": minimise, "allows": allows}
        own = None if any(rules.values()) else h
        fold = None if update is None else traced_fold(start, update, own, x)
        algorithm = Algorithm(
            h,
            trace(predict, h, x, returns=BOOL, what="predict") if predict else problem.label,
            trace(undecided, h, x, returns=BOOL, what="undecided"),
            fold,
            traced_answers(rules, fold, x, h),
            () if candidates is None else traced_candidates(candidates, x, h),
        )
        if candidates is not None and (fold or algorithm.read or not algorithm.candidates):
            raise SpecError(
                "`candidates` lists some answers for a batch learner to choose from.",
                "Give it with `allows` or `minimise`, and with no `start` or `update`.",
            )
        self._machine = Machine(name, problem, algorithm)
        for term in self._machine.terms:
            require_closed(name, term, problem.parameters)

    @property
    def name(self) -> str:
        return self._machine.name

    @property
    def may_be_undecided(self) -> bool:
        """Whether it was given `undecided`."""
        return self._machine.algorithm.may_be_undecided

    @property
    def noise_rate(self) -> Real | None:
        """The probability that a label is flipped, if `noisy` gave one."""
        rate = self._machine.problem.rate
        return None if rate is None else cast(Real, wrap(rate))

    def __str__(self) -> str:
        return str(self._machine)

    def _repr_markdown_(self) -> str:
        from pacspec.display.notebook import learner_markdown

        return learner_markdown(self._machine)

    def label(self, concept: C, x: X) -> Bool:
        """What a target says of an example."""
        problem, machine = self._machine.problem, self._machine
        if term_of(concept).type == machine.algorithm.hypothesis != problem.concept:
            raise SpecError(
                f"`label` is about a target, and `{concept!r}` is a hypothesis of {self.name}.",
                "Write learner.predict(h, x).",
            )
        return _about_example("label", problem.label, concept, x)

    def predict(self, h: H, x: X) -> Bool:
        """What a hypothesis says of an example. With no `predict` of its own, that is its label."""
        return _about_example("predict", self._machine.algorithm.predict, h, x)

    def undecided(self, h: H, x: X) -> Bool:
        """Whether a learner that answers h may predict either label for the example."""
        return _about_example("undecided", self._machine.algorithm.undecided, h, x)

    def after(self, target: C, examples: Callable[[Int], X], m: Int | int) -> H:
        """The hypothesis after examples(0), …, examples(m − 1), labelled by the target."""
        machine = self._machine
        if machine.algorithm.read is None or machine.problem.noisy:
            raise SpecError(f"{self.name} has no one answer to a target.", "Use may_answer.")
        answer: H = wrap(self._after(target, examples, m, None))
        return answer

    def may_answer(
        self,
        holds: Callable[[H], Bool],
        target: C,
        examples: Callable[[Int], X],
        m: Int | int,
        labels: Callable[[Int], Bool] | None = None,
    ) -> Bool:
        """Whether some hypothesis that the learner may give after m examples satisfies `holds`."""
        algorithm = self._machine.algorithm
        condition = trace(holds, algorithm.hypothesis, returns=BOOL, what="the condition")
        after = self._after(target, examples, m, labels)
        if algorithm.read is not None:
            return formula(Op.APPLY, condition, after)
        some_answer(self)
        chosen: Bool = wrap(algorithm.some_choice(after, lambda h: apply(condition, h)))
        return chosen

    def _after(
        self,
        target: C,
        examples: Callable[[Int], X],
        m: Int | int,
        labels: Callable[[Int], Bool] | None,
    ) -> Term:
        """The answer or, where that is a free choice, the memory."""
        problem, algorithm = self._machine.problem, self._machine.algorithm
        count, g = (
            term_of(m, INT, "the number of examples"),
            term_of(target, problem.concept, "the target"),
        )
        xs = trace(examples, INT, returns=problem.example, what="examples")
        ys = trace(labels, INT, returns=BOOL, what="labels") if labels else problem.labels(g, xs)
        after = algorithm.memory_after(xs, ys, count)
        if algorithm.read is not None:
            after = apply(algorithm.read, after)
        elif algorithm.fold is None:  # a contract is part of the statement, so no name hides it
            return after
        shown = (*((xs, ys, count) if labels else (g, xs, count)), *problem.parameters)
        call = term_of(named(self.name, wrap(after), *map(wrap, shown)))
        return make(Op.NAMED, *call.args, payload=Answer(call.payload))

    def with_noise(self, name: str, rate: Number | None = None) -> Self:
        """The same machine, shown labels that may be wrong: any of them, or each at that rate."""
        noisy, problem = copy.copy(self), self._machine.problem
        if isinstance(rate, Value):
            problem = replace(problem, parameters=parameters_in(*problem.parameters, term_of(rate)))
            require_distinct_names(problem.parameters)
        problem = problem.with_noise(True if rate is None else rate)
        noisy._machine = Machine(name, problem, self._machine.algorithm)
        noisy._always_answers = None
        return noisy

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
        most = mistake_limit(self._machine, mistakes)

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
            f"{self.name}.{claim.__name__}",
            docstring_of(claim),
            traced,
            of_a_step=view is Step,
            using=using if isinstance(using, list | tuple) else [using],
            learner=self,
        )

    def reduces_to(
        self,
        other: Learner[OtherC, OtherX, Any],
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
            f"{self.name}.{concept.__name__}",
            docstring_of(concept),
            lambda: reduction(self._machine, other._machine, concept, example),
            using=using,
            learner=self,
        )


AnyLearner: TypeAlias = Learner[Any, Any, Any, Any]


def _about_example(what: str, function: Term, concept: Value, x: Value) -> Bool:
    first, second = function.args[0], function.args[1].args[0]
    g = term_of(concept, first.type, f"{what}'s first argument")
    return formula(
        Op.APPLY, apply(function, g), term_of(x, second.type, f"{what}'s second argument")
    )


def _require_one_argument(what: str, function: object, view: type) -> None:
    if not callable(function) or len(parameter_names(function)) != 1:
        raise SpecError(f"{what} is a function of one argument, a {view.__name__}.")


def mistake_limit(machine: Machine, mistakes: object) -> Term:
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


def some_answer(learner: AnyLearner) -> list[Provable]:
    """What must be proved for a claim about the learner's worst answer to say anything."""
    algorithm = learner._machine.algorithm
    if not algorithm.may_have_no_answer:
        return []
    if learner._always_answers is None:
        why = "its contract may be impossible to meet"
        if isinstance(algorithm.answers, Minimise):
            why = f"{algorithm.hypothesis} may be infinite, so that it may have no minimiser"
        raise SpecError(
            f"{learner.name} may have no answer, since {why}. A guarantee about its answers, or a "
            "count of its mistakes, would then be empty.",
            "Claim first that it has one: learner.always_answers(lambda s: s.target), say.",
        )
    return [learner._always_answers]


def machine_of(learner: AnyLearner) -> Machine:
    return learner._machine


def claims_beside(learner: AnyLearner) -> list[Claim]:
    """The claims of the file that made the learner."""
    return list(learner._claims_beside)


def replace_machine(learner: AnyLearner, machine: Machine) -> None:
    learner._machine = machine
