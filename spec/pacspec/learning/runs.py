"""Claims about every run of a learner, and the induction that is tried as their proof.

The memory after m examples is a fold over them. So an invariant is an ordinary statement about
the target, the examples and m, and its proof goes through the same kernel as any theorem's.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pacspec.core.errors import SpecError
from pacspec.core.facts import Cite, Fact, Have, Induction, Statement
from pacspec.core.ops import PARTIAL, Op
from pacspec.core.terms import (
    Term,
    abstract,
    constant,
    make,
    substitute,
    subterms,
    successor,
    variable,
)
from pacspec.core.types import INT
from pacspec.lang.claims import Said
from pacspec.lang.in_full import in_full
from pacspec.lang.parameters import require_closed
from pacspec.lang.provable import Provable, cite_in_full
from pacspec.learning.algorithm import Fold
from pacspec.learning.machine import Machine
from pacspec.learning.said import setting_of

if TYPE_CHECKING:
    from pacspec.learning.learner import AnyLearner


@dataclass(frozen=True)
class Track:
    """One machine that a claim follows along the run. A reduction follows two."""

    memory: Term  # the variable that stands for its memory in the claim
    start: Term
    step: Term  # memory, i ↦ memory

    @classmethod
    def of(cls, memory: Term, fold: Fold, examples: Term, labels: Term) -> Track:
        return cls(memory, fold.start, fold.step(examples, labels))

    def after(self, count: Term) -> Term:
        return make(Op.FOLD, self.start, self.step, count)


@dataclass(frozen=True)
class Traced:
    """What an author's functions make of one machine."""

    machine: Machine
    body: Term
    beside: Sequence[Track] = ()
    reasons_at: Callable[[Term], Sequence[Fact]] = lambda count: ()
    inductive: Term | None = None  # the part of the body that needs induction, if not all of it
    rests_on: Sequence[Provable] = ()  # it would say nothing without these


class RunClaim(Provable):
    """The body holds after any m examples or, with `of_a_step`, across the example that follows."""

    def __init__(
        self,
        id: str,
        docstring: str,
        trace: Callable[[], Traced],
        *,
        of_a_step: bool = False,
        using: Sequence[Provable] = (),
        learner: AnyLearner | None = None,
    ) -> None:
        self.learner = learner
        self.id, self.of_a_step, self.using, self._trace = id, of_a_step, tuple(using), trace
        self.retrace()
        for lemma in using:
            if not isinstance(lemma, Provable):
                raise SpecError("`using` takes a list of claims.", "Write using=[other_claim].")
            if isinstance(lemma, RunClaim) and lemma.machine is not self.machine:
                raise SpecError(f"{lemma.id} is about another learner, so {id} cannot use it.")
        super().__init__(id, docstring)

    @classmethod
    def unlisted(
        cls, id: str, traced: Traced, of_a_step: bool = False, using: Sequence[Provable] = ()
    ) -> RunClaim:
        """A checker's own claim, which belongs to no file."""
        claim = cls(id, "", lambda: traced, of_a_step=of_a_step, using=using)
        claim.withdraw()
        return claim

    def retrace(self) -> None:
        super().retrace()
        traced = self._trace()
        machine, run = traced.machine, traced.machine.run
        self.machine: Machine = machine
        self.body, self._reasons_at = traced.body, traced.reasons_at
        self._inductive, self._rests_on = traced.inductive, traced.rests_on
        fold, self.beside = machine.algorithm.fold, tuple(traced.beside)
        own = [Track.of(run.memory, fold, run.examples, run.labels)] if fold else []
        self.tracks = (*own, *self.beside)
        require_closed(self.id, self.body, [*run.parameters, *(t.memory for t in self.tracks)])

    @property
    def text(self) -> str:
        when = "in every step" if self.of_a_step else "after any examples"
        noise = ", however labelled" if self.machine.problem.noisy else ""
        said = f"{self.machine.name}, {when}{noise}:", self.body
        return in_full(said, *self.machine.fine_print())

    def said(self) -> Said:
        variables = [*self.machine.run.parameters, *(track.memory for track in self.tracks)]
        others = [track.memory.payload for track in self.beside]  # named for the learner
        body = abstract(variables, self.body)
        return Said(self.text, [self.of_a_step, body], others, setting_of(self.machine))

    def restated(self, body: Term, lemmas: Sequence[Provable] = ()) -> RunClaim:
        """A claim like this one, with another body, and with these lemmas beside its own."""
        other = copy.copy(self)
        Provable.retrace(other)
        other.body, other.using = body, (*self.using, *lemmas)
        if body is self.body:
            vars(other)["statement"] = self.statement
        else:
            other._inductive = None
        return other

    def by_whole_induction(self) -> RunClaim | None:
        """The same claim, if its own induction carries only a part of it."""
        if self._inductive is None:
            return None
        other = self.restated(self.body)
        other._inductive = None
        return other

    def at(self, body: Term, count: Term) -> Term:
        """A formula about the memories, as one about the first `count` examples."""
        memories = {track.memory: track.after(count) for track in self.tracks}
        return substitute(body, {**memories, self.machine.run.length: count})

    def statement_of(self, body: Term) -> Statement:
        """What it would mean for `body` to hold wherever this claim says that its own does."""
        run = self.machine.run
        steps = successor(run.length) if self.of_a_step else run.length
        return Statement(run.parameters, run.premises(steps), self.at(body, run.length))

    @cached_property
    def statement(self) -> Statement:
        return self.statement_of(self.body)

    @cached_property
    def proof(self) -> Have:
        m = self.machine.run.length
        reasons = tuple(self._reasons_at(m))  # an invariant's side conditions may need these
        reasons += tuple(Cite(each, self.machine.run.parameters, {}) for each in self._rests_on)
        if self.of_a_step:
            reasons += self.lemmas_at(m, successor(m))
        else:
            k = variable("k", INT)
            carried = self.statement
            if self._inductive:
                carried = self.statement_of(self._inductive)
            if self._inductive or (self.using and _may_be_undefined(self.body)):
                reasons += self.lemmas_at(m)
            predicate = abstract([k], substitute(carried.formula, {m: k}))
            base, step = (
                (*self.lemmas_at(*counts), *(f for n in counts for f in self._reasons_at(n)))
                for counts in ([constant(0)], [k, successor(k)])
            )
            reasons += (Induction(predicate, m, base, (k,), step, self.location),)
        return Have(self.statement.goal, reasons, "", self.location)

    def lemmas_at(self, *counts: Term) -> tuple[Fact, ...]:
        run = self.machine.run
        facts: list[Fact] = []
        for lemma in self.using:
            if isinstance(lemma, RunClaim):
                facts += [Cite(lemma, run.arguments(count), {}) for count in counts]
            else:
                facts.append(cite_in_full(lemma, self.machine.problem.parameters))
        return tuple(facts)


def _may_be_undefined(body: Term) -> bool:
    return any(
        each.op in PARTIAL and each.args[-1].op is not Op.CONSTANT for each in subterms(body)
    )


class MistakeBound(RunClaim):
    """The learner never makes more than `most` mistakes. `test` holds code to that too."""

    most: Term
