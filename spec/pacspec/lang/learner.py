"""Learners, and the decorators that make claims about them."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeVar, overload

from pacspec.lang.claims import Claim, register, summary_of
from pacspec.lang.errors import SpecError
from pacspec.lang.facts import Provable
from pacspec.lang.logic import named
from pacspec.lang.machine import Machine
from pacspec.lang.ops import Op
from pacspec.lang.runs import RunClaim, Track
from pacspec.lang.scalars import TRUE, Bool, Int, Number, formula
from pacspec.lang.terms import Term, abstract, apply, close, conjoin, make, variable
from pacspec.lang.types import BOOL, INT, REAL, is_finite
from pacspec.lang.value import Value, parameter_names, term_of, trace, type_of, wrap
from pacspec.lang.views import Annotation, C, M, State, Step, X

OtherC = TypeVar("OtherC", bound=Value)
OtherX = TypeVar("OtherX", bound=Value)


class Learner(Annotation, Generic[C, X, M]):
    """A state machine that reads labelled examples. Each function is traced once, here.

    The memory is the hypothesis, unless `hypothesis` reads one from it, or `minimise` gives a
    score of which any minimiser may be the answer. `targets` and `examples` are assumptions.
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
            targets=trace(targets, c, returns=BOOL, what="targets"),
            examples=trace(examples, c, x, returns=BOOL, what="examples"),
            noisy=bool(noisy),
        )
        if any(isinstance(part, Term) and part.free for part in vars(self._machine).values()):
            raise SpecError(f"{name} uses a symbolic value that was made outside it.")

    @property
    def name(self) -> str:
        return self._machine.name

    def __str__(self) -> str:
        return str(self._machine)

    def label(self, concept: C, x: X) -> Bool:
        """What a target or a hypothesis says of an example."""
        machine = self._machine
        g = term_of(concept, machine.concept, "label's first argument")
        example = term_of(x, machine.example, "label's second argument")
        return formula(Op.APPLY, apply(machine.label, g), example)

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
        if not is_finite(machine.concept):
            raise SpecError(
                f"{machine.concept} may be infinite, so {self.name} may have no minimiser to "
                "answer with, and a guarantee about its answers would be empty."
            )
        whole, h = variable("memory", machine.start.type), variable("h", machine.concept)
        memory = self._after(abstract([whole], whole), target, examples, m, labels)
        chosen = conjoin([machine.may_choose(memory, h), apply(condition, h)])
        return formula(Op.EXISTS, abstract([h], chosen))

    def _after(self, read: Term, target: C, examples: Any, m: Int | int, labels: Any) -> Term:
        machine, count = self._machine, term_of(m, INT, "the number of examples")
        g = term_of(target, machine.concept, "the target")
        xs = trace(examples, INT, returns=machine.example, what="examples")
        ys = trace(labels, INT, returns=BOOL, what="labels") if labels else machine.labels(g, xs)
        memory = make(Op.FOLD, machine.start, machine.step(xs, ys), count)
        shown = (xs, ys, count) if labels else (g, xs, count)
        return term_of(named(self.name, wrap(apply(read, memory)), *map(wrap, shown)))

    def with_noise(self, name: str) -> Self:
        """The same machine, shown labels that may be wrong."""
        noisy = copy.copy(self)
        noisy._machine = dataclasses.replace(self._machine, name=name, noisy=True)
        return noisy

    @overload
    def invariant(self, claim: Callable[[State[C, X, M]], Bool], /) -> RunClaim: ...
    @overload
    def invariant(
        self, /, *, using: Sequence[Provable]
    ) -> Callable[[Callable[[State[C, X, M]], Bool]], RunClaim]: ...
    def invariant(self, claim: Any = None, /, *, using: Sequence[Provable] = ()) -> Any:
        """Claim something of every reachable state. `using` lists lemmas for the induction."""
        return self._claim(State, claim, using)

    @overload
    def each_step(self, claim: Callable[[Step[C, X, M]], Bool], /) -> RunClaim: ...
    @overload
    def each_step(
        self, /, *, using: Sequence[Provable]
    ) -> Callable[[Callable[[Step[C, X, M]], Bool]], RunClaim]: ...
    def each_step(self, claim: Any = None, /, *, using: Sequence[Provable] = ()) -> Any:
        """Claim something of every step. `using` lists invariants that the step starts from."""
        return self._claim(Step, claim, using)

    def _claim(self, kind: type[State[C, X, M] | Step[C, X, M]], claim: Any, using: Any) -> Any:
        if claim is None:
            return lambda function: self._claim(kind, function, using)
        if not callable(claim) or len(parameter_names(claim)) != 1:
            raise SpecError(f"a claim is a function of one argument, a {kind.__name__}.")
        view = kind(self._machine)
        body = term_of(claim(view), BOOL, f"the result of {claim.__name__}")
        return RunClaim(
            f"{self.name}.{claim.__name__}",
            summary_of(claim),
            self._machine,
            view._for_every_choice(body),
            of_a_step=kind is Step,
            using=using if isinstance(using, list | tuple) else [using],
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
        learner labels its own examples by its own target, and the labels must agree.
        """
        mine, theirs = self._machine, other._machine
        run = mine.run

        def claim(concept: Callable[[C], OtherC]) -> RunClaim:
            if mine.hypothesis is None or theirs.hypothesis is None or mine.noisy or theirs.noisy:
                raise SpecError("a reduction needs two learners with no free choice and no noise.")
            to_concept = trace(concept, mine.concept, returns=theirs.concept, what=concept.__name__)
            to_example = trace(example, mine.example, returns=theirs.example, what="example")
            target = apply(to_concept, run.target)
            i, x = variable("i", INT), variable("x", mine.example)
            shown = abstract([i], apply(to_example, apply(run.examples, i)))
            memory = variable(f"h_{theirs.name}", theirs.start.type)
            track = Track(memory, theirs.start, theirs.step(shown, theirs.labels(target, shown)))
            translated = apply(to_example, x)
            labels = apply(theirs.label, target, translated), apply(mine.label, run.target, x)
            answers = apply(theirs.hypothesis, memory), apply(mine.hypothesis, run.memory)
            same_labels = conjoin(
                [make(Op.EQ, *labels), apply(theirs.examples, target, translated)]
            )
            body = conjoin([
                make(Op.EQ, answers[0], apply(to_concept, answers[1])),
                close([x], same_labels),
                apply(theirs.targets, target),
            ])  # fmt: skip
            name = f"{self.name}.{concept.__name__}"
            return RunClaim(name, summary_of(concept), mine, body, using=using, beside=[track])

        return claim


def machine_of(learner: Learner[Any, Any, Any]) -> Machine:
    return learner._machine


def claims_beside(learner: Learner[Any, Any, Any]) -> list[Claim]:
    """The claims of the file that made the learner."""
    return list(learner._claims_beside)
