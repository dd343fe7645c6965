"""Claims about every run of a learner, and the induction that is tried as their proof.

The memory after m examples is a fold over them. So an invariant is an ordinary statement about
the target, the examples and m, and its proof goes through the same kernel as any theorem's.
"""

from __future__ import annotations

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pacspec.lang.errors import SpecError
from pacspec.lang.facts import Cite, Fact, Have, Induction, Provable, Statement, cite_in_full
from pacspec.lang.machine import Machine
from pacspec.lang.ops import Op
from pacspec.lang.show import show
from pacspec.lang.terms import (
    Term,
    abstract,
    constant,
    make,
    substitute,
    successor,
    variable,
)
from pacspec.lang.types import INT


@dataclass(frozen=True)
class Track:
    """One machine that a claim follows along the run. A reduction follows two."""

    memory: Term  # the variable that stands for its memory in the claim
    start: Term
    step: Term  # memory, i ↦ memory

    def after(self, count: Term) -> Term:
        return make(Op.FOLD, self.start, self.step, count)


class RunClaim(Provable):
    """`body` holds after any m examples or, with `of_a_step`, across the example that follows."""

    def __init__(
        self,
        id: str,
        summary: str,
        machine: Machine,
        body: Term,
        *,
        of_a_step: bool = False,
        using: Sequence[Provable] = (),
        beside: Sequence[Track] = (),
    ) -> None:
        run = machine.run
        for lemma in using:
            if not isinstance(lemma, Provable):
                raise SpecError("`using` takes a list of claims.", "Write using=[other_claim].")
            if isinstance(lemma, RunClaim) and lemma.machine is not machine:
                raise SpecError(f"{lemma.id} is about another learner, so {id} cannot use it.")
        self.machine: Machine = machine
        self.body = body
        self.of_a_step = of_a_step
        self.using = tuple(using)
        own = Track(run.memory, machine.start, machine.step(run.examples, run.labels))
        self.tracks = (own, *beside)
        if not body.free <= {*run.parameters, *(track.memory for track in self.tracks)}:
            raise SpecError(f"{id} uses a symbolic value that was made outside it.")
        super().__init__(id, summary)

    @property
    def text(self) -> str:
        when = "in every step" if self.of_a_step else "after any examples"
        noise = ", however labelled" if self.machine.noisy else ""
        return f"{self.machine.name}, {when}{noise}: {show(self.body)}"

    def restated(self, body: Term) -> RunClaim:
        """A claim like this one, with another body and with this one's lemmas."""
        other = copy.copy(self)
        vars(other).pop("statement", None)
        vars(other).pop("proof", None)
        other.body = body
        return other

    def statement_of(self, body: Term) -> Statement:
        """What it would mean for `body` to hold wherever this claim says that its own does."""
        run = self.machine.run
        steps = successor(run.length) if self.of_a_step else run.length
        goal = substitute(body, {track.memory: track.after(run.length) for track in self.tracks})
        return Statement(run.parameters, run.premises(steps), goal)

    @cached_property
    def statement(self) -> Statement:
        return self.statement_of(self.body)

    @cached_property
    def proof(self) -> Have:
        m = self.machine.run.length
        if self.of_a_step:
            reasons = self._lemmas_at(m, successor(m))
        else:
            k = variable("k", INT)
            predicate = abstract([k], substitute(self.statement.formula, {m: k}))
            base, step = self._lemmas_at(constant(0)), self._lemmas_at(k, successor(k))
            reasons = (Induction(predicate, m, base, (k,), step, self.location),)
        return Have(self.statement.goal, reasons, "", self.location)

    def _lemmas_at(self, *counts: Term) -> tuple[Fact, ...]:
        history = self.machine.run.parameters[:-1]
        facts: list[Fact] = []
        for lemma in self.using:
            if isinstance(lemma, RunClaim):
                facts += [Cite(lemma, (*history, count), {}) for count in counts]
            else:
                facts.append(cite_in_full(lemma))
        return tuple(facts)
