"""Learners, and the decorators that make claims about them."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeVar, overload

from pacspec.core.errors import SpecError
from pacspec.core.facts import Fact
from pacspec.core.ops import Op
from pacspec.core.terms import Answer, Term, abstract, apply, make, variable
from pacspec.core.types import BOOL, INT, REAL
from pacspec.lang.claims import Claim, docstring_of, register
from pacspec.lang.logic import named
from pacspec.lang.proofs import Reason, facts_of
from pacspec.lang.provable import Provable
from pacspec.lang.scalars import FALSE, TRUE, Bool, Int, Number, formula
from pacspec.lang.show import show
from pacspec.lang.value import Value, parameter_names, term_of, trace, type_of, wrap
from pacspec.learning.machine import Machine
from pacspec.learning.reductions import reduction
from pacspec.learning.runs import MistakeBound, RunClaim, Traced
from pacspec.learning.views import Annotation, C, M, State, Step, X

OtherC = TypeVar("OtherC", bound=Value)
OtherX = TypeVar("OtherX", bound=Value)


class Learner(Annotation, Generic[C, X, M]):
    """A state machine that reads labelled examples. Each function is traced once, here.

    The memory is the hypothesis, unless `hypothesis` reads one from it, or `minimise` gives a
    score of which any minimiser may be the answer. Where h is `undecided`, code may predict either
    label. `targets` and `examples` are assumptions.
    """

    def __init__(
        self,
        name: str,
        *,
        concept: type[C],
        example: type[X],
        label: Callable[[C, X], Bool],
        start: M | int,
        update: Callable[[M, X, Bool], M],
        hypothesis: Callable[[M], C] | None = None,
        minimise: Callable[[M, C], Number] | None = None,
        undecided: Callable[[C, X], Bool] = lambda h, x: FALSE,
        targets: Callable[[C], Bool] = lambda g: TRUE,
        examples: Callable[[C, X], Bool] = lambda g, x: TRUE,
        noisy: bool = False,
    ) -> None:
        if not isinstance(name, str) or not name:
            raise SpecError("a learner needs a name.", 'Write Learner("my_learner", concept=...).')
        if hypothesis and minimise:
            raise SpecError("a learner takes `hypothesis` or `minimise`, not both.")
        self.concept, self.example = concept, example
        self._claims_beside = register()
        c, x = type_of(concept), type_of(example)
        what = "start, with no `hypothesis=` to read one from it,"
        first = term_of(start, what="start") if hypothesis or minimise else term_of(start, c, what)
        memory = first.type
        read: Callable[[M], object] = hypothesis or (lambda h: h)
        self._machine = Machine(
            name=name,
            concept=c,
            example=x,
            label=trace(label, c, x, returns=BOOL, what="label"),
            start=first,
            update=trace(update, memory, x, BOOL, returns=memory, what="update"),
            hypothesis=None if minimise else trace(read, memory, returns=c, what="hypothesis"),
            score=trace(minimise, memory, c, returns=REAL, what="minimise") if minimise else None,
            undecided=trace(undecided, c, x, returns=BOOL, what="undecided"),
            targets=trace(targets, c, returns=BOOL, what="targets"),
            examples=trace(examples, c, x, returns=BOOL, what="examples"),
            noisy=bool(noisy),
        )
        if any(isinstance(part, Term) and part.free for part in vars(self._machine).values()):
            raise SpecError(f"{name} uses a symbolic value that was made outside it.")

    @property
    def name(self) -> str:
        return self._machine.name

    @property
    def may_be_undecided(self) -> bool:
        """Whether it was given `undecided`."""
        return self._machine.may_be_undecided

    def __str__(self) -> str:
        return str(self._machine)

    def _repr_markdown_(self) -> str:
        from pacspec.display.notebook import learner_markdown

        return learner_markdown(self._machine)

    def label(self, concept: C, x: X) -> Bool:
        """What a target or a hypothesis says of an example."""
        return self._about_example("label", self._machine.label, concept, x)

    def undecided(self, h: C, x: X) -> Bool:
        """Whether a learner that answers h may predict either label for the example."""
        return self._about_example("undecided", self._machine.undecided, h, x)

    def _about_example(self, what: str, function: Term, concept: C, x: X) -> Bool:
        g = term_of(concept, self._machine.concept, f"{what}'s first argument")
        example = term_of(x, self._machine.example, f"{what}'s second argument")
        return formula(Op.APPLY, apply(function, g), example)

    def after(self, target: C, examples: Callable[[Int], X], m: Int | int) -> C:
        """The hypothesis after examples(0), …, examples(m − 1), labelled by the target."""
        machine = self._machine
        if machine.hypothesis is None or machine.noisy:
            raise SpecError(f"{self.name} has no one answer to a target.", "Use may_answer.")
        answer: C = wrap(self._after(machine.hypothesis, target, examples, m, None))
        return answer

    def may_answer(
        self,
        holds: Callable[[C], Bool],
        target: C,
        examples: Callable[[Int], X],
        m: Int | int,
        labels: Callable[[Int], Bool] | None = None,
    ) -> Bool:
        """Whether some hypothesis that the learner may give after m examples satisfies `holds`."""
        machine = self._machine
        condition = trace(holds, machine.concept, returns=BOOL, what="the condition")
        if machine.hypothesis is not None:
            answer = self._after(machine.hypothesis, target, examples, m, labels)
            return formula(Op.APPLY, condition, answer)
        whole = variable("memory", machine.start.type)
        memory = self._after(abstract([whole], whole), target, examples, m, labels)
        chosen: Bool = wrap(machine.some_choice(memory, lambda h: apply(condition, h)))
        return chosen

    def _after(self, read: Term, target: C, examples: Any, m: Int | int, labels: Any) -> Term:
        machine, count = self._machine, term_of(m, INT, "the number of examples")
        g = term_of(target, machine.concept, "the target")
        xs = trace(examples, INT, returns=machine.example, what="examples")
        ys = trace(labels, INT, returns=BOOL, what="labels") if labels else machine.labels(g, xs)
        memory = make(Op.FOLD, machine.start, machine.step(xs, ys), count)
        shown = (xs, ys, count) if labels else (g, xs, count)
        call = term_of(named(self.name, wrap(apply(read, memory)), *map(wrap, shown)))
        return make(Op.NAMED, *call.args, payload=Answer(call.payload))

    def with_noise(self, name: str) -> Self:
        """The same machine, shown labels that may be wrong."""
        noisy = copy.copy(self)
        noisy._machine = dataclasses.replace(self._machine, name=name, noisy=True)
        return noisy

    @overload
    def invariant(self, claim: Callable[[State[C, X, M]], Bool], /) -> RunClaim: ...
    @overload
    def invariant(
        self,
        /,
        *,
        using: Sequence[Provable] = (),
        because: Callable[[State[C, X, M]], Reason] | None = None,
    ) -> Callable[[Callable[[State[C, X, M]], Bool]], RunClaim]: ...
    def invariant(self, claim: Any = None, /, *, using: Any = (), because: Any = None) -> Any:
        """Claim something of every reachable state.

        `using` lists lemmas for the induction, and `because` gives reasons about a state.
        """
        return self._claim(State, claim, using, because)

    @overload
    def each_step(self, claim: Callable[[Step[C, X, M]], Bool], /) -> RunClaim: ...
    @overload
    def each_step(
        self,
        /,
        *,
        using: Sequence[Provable] = (),
        because: Callable[[Step[C, X, M]], Reason] | None = None,
    ) -> Callable[[Callable[[Step[C, X, M]], Bool]], RunClaim]: ...
    def each_step(self, claim: Any = None, /, *, using: Any = (), because: Any = None) -> Any:
        """Claim something of every step, from the invariants in `using` and reasons about it."""
        return self._claim(Step, claim, using, because)

    def makes_at_most(
        self,
        mistakes: Number,
        *,
        using: Sequence[Provable] = (),
        because: Callable[[State[C, X, M]], Reason] | None = None,
    ) -> RunClaim:
        """Claim LEARNER.mistake_bound. The number may depend on the sizes of sorts alone."""
        most = term_of(mistakes, REAL, "the number of mistakes")
        if most.free:
            raise SpecError("a mistake bound may depend on the sizes of sorts alone.")

        def mistake_bound(s: State[C, X, M]) -> Bool:
            return s.mistakes <= mistakes

        mistake_bound.__doc__ = f"On any examples, it makes at most {show(most)} mistakes."
        claim: MistakeBound = self._claim(State, mistake_bound, using, because, MistakeBound)
        claim.most = most
        return claim

    def _claim(
        self,
        view: type[State[C, X, M] | Step[C, X, M]],
        claim: Any,
        using: Any,
        because: Any,
        kind: type[RunClaim] = RunClaim,
    ) -> Any:
        if claim is None:
            return lambda function: self._claim(view, function, using, because)
        for what, function in ("a claim", claim), ("`because`", because or claim):
            if not callable(function) or len(parameter_names(function)) != 1:
                raise SpecError(f"{what} is a function of one argument, a {view.__name__}.")

        def traced() -> Traced:
            machine = self._machine
            seen = view(machine)
            body = term_of(claim(seen), BOOL, f"the result of {claim.__name__}")

            def reasons_at(count: Term) -> Sequence[Fact]:
                return facts_of([because(view(machine, count))]) if because else ()

            return Traced(machine, seen._for_every_choice(body), (), reasons_at)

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


def machine_of(learner: Learner[Any, Any, Any]) -> Machine:
    return learner._machine


def claims_beside(learner: Learner[Any, Any, Any]) -> list[Claim]:
    """The claims of the file that made the learner."""
    return list(learner._claims_beside)


def replace_machine(learner: Learner[Any, Any, Any], machine: Machine) -> None:
    learner._machine = machine
