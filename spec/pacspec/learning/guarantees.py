"""What it means for a learner to learn: the experiment, and the two ways to claim a sample size."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pacspec.core.errors import SpecError
from pacspec.core.facts import Have
from pacspec.core.terms import TRUE, apply, revised, variable
from pacspec.core.types import BOOL, INT, REAL, DistributionType, MapType
from pacspec.lang.claims import Claim, docstring_of
from pacspec.lang.containers import Map
from pacspec.lang.in_full import in_full
from pacspec.lang.logic import everything, forall, ite, named
from pacspec.lang.probability import Distribution
from pacspec.lang.proofs import Proof, Reason, facts_of, given
from pacspec.lang.provable import Provable, text_of
from pacspec.lang.scalars import Bool, Element, Int, Number, Real
from pacspec.lang.theorems import Theorem, require_subject
from pacspec.lang.value import Value, term_of, trace, type_of, wrap
from pacspec.learning.bounds import Bound
from pacspec.learning.learner import Learner, machine_of
from pacspec.learning.machine import Machine

C = TypeVar("C", bound=Value)
X = TypeVar("X", bound=Value)
W = TypeVar("W", bound=Value)


class Outcome(Element, finite=False):
    """What one draw gives. It stands for any type, finite or not."""


@dataclass(frozen=True, eq=False)
class Experiment(Generic[C, X, W]):
    """A learner sees m independent draws. Draw w shows `shown(w)`, labelled by G or by `labels`."""

    learner: Learner[C, X, Any]
    G: C
    D: Distribution[W]
    shown: Callable[[W], X]
    m: Int
    labels: Callable[[W], Bool] | None = None

    def label(self, w: W) -> Bool:
        return self.labels(w) if self.labels else self.learner.label(self.G, self.shown(w))

    def wrong(self, h: C, w: W) -> Bool:
        """With the answer h, the learner may get draw w wrong. A tie counts against it."""
        mislabels = self.learner.label(h, self.shown(w)) != self.label(w)
        machine = machine_of(self.learner)
        if not machine.may_be_undecided:
            return mislabels
        worst = machine.may_contradict(*map(term_of, (h, self.shown(w), self.label(w))))
        wrong: Bool = wrap(revised(worst, term_of(mislabels)))
        return wrong

    def loss(self, h: C, w: W) -> Real:
        if not machine_of(self.learner).may_be_undecided:
            return self._loss_of_concept(h, w)
        losses = ite(self.wrong(h, w), 1, 0), self._loss_of_concept(h, w)
        loss: Real = wrap(revised(*map(term_of, losses)))
        return loss

    def _loss_of_concept(self, g: C, w: W) -> Real:
        return ite(self.learner.label(g, self.shown(w)) == self.label(w), 0, 1)

    def _risk_of_concept(self, g: C) -> Real:
        """A rival is judged by its label, as a target is. Ties are the learner's own affair."""
        if not machine_of(self.learner).may_be_undecided:
            return self.error(g)
        return named("risk_of_label", self.D.mean(lambda w: self._loss_of_concept(g, w)), g)

    def error(self, h: C) -> Real:
        if self.labels:
            return named("risk", self.D.mean(lambda w: self.loss(h, w)), h)
        return named("error", self.D.pr(lambda w: self.wrong(h, w)), h)

    def examples(self, S: Map[Int, W]) -> Callable[[Int], X]:
        return lambda i: self.shown(S[i])

    def answer(self, S: Map[Int, W]) -> C:
        return named("h", self.learner.after(self.G, self.examples(S), self.m), S)

    def may_answer(self, S: Map[Int, W], holds: Callable[[C], Bool]) -> Bool:
        if not self.labels and machine_of(self.learner).hypothesis is not None:
            return holds(self.answer(S))
        labels = (lambda i: self.label(S[i])) if self.labels else None
        return self.learner.may_answer(holds, self.G, self.examples(S), self.m, labels)

    def fails(self, epsilon: Real) -> Callable[[Map[Int, W]], Bool]:
        """The answer may have an error above ε or, under noise, ε more than some concept's."""

        def too_wrong(h: C) -> Bool:
            if not self.labels:
                return self.error(h) > epsilon
            concepts = everything(self.learner.concept)
            return ~concepts.every(lambda g: self.error(h) <= self._risk_of_concept(g) + epsilon)

        return lambda S: self.may_answer(S, too_wrong)

    def failure(self, epsilon: Real) -> Real:
        return named("P[fail]", self.D.draws(self.m).pr(self.fails(epsilon)))


Argument = Callable[[Experiment[Any, Any, Outcome], Real, Real], Reason]


class Learns(Theorem):
    """As many draws as the bound asks for fail with probability at most δ.

    The author gives only the reasons. The statement is built here, so a checker that finds this
    claim proved knows what it says.
    """

    machine: Machine

    def __init__(
        self, learner: Learner[Any, Any, Any], bound: Bound, size: Number, argument: Argument
    ) -> None:
        self.learner, self.bound, self.size = learner, bound, term_of(size, REAL, "the size")
        machine, outcome = machine_of(learner), type_of(Outcome)
        types = {
            "G": machine.concept,
            "D": DistributionType(outcome),
            "X": MapType(outcome, machine.example),
            **({"Y": MapType(outcome, BOOL)} if machine.noisy else {}),
            "epsilon": REAL,
            "delta": REAL,
            "m": INT,
        }
        self.machine, self._argument = machine, argument
        super().__init__(learner.name, argument, [variable(*each) for each in types.items()])

    @property
    def text(self) -> str:
        return f"{self.machine.name}: {text_of(self.statement)}"

    def _run(self, *values: Any) -> Proof:
        G, D, shown, *noise, epsilon, delta, m = values
        labels = (lambda w: noise[0].has(w)) if noise else None
        run = Experiment(self.learner, G, D, lambda w: shown[w], m, labels)
        machine = machine_of(self.learner)

        def allowed(w: Outcome) -> Bool:
            holds: Bool = wrap(apply(machine.examples, term_of(G), term_of(shown[w])))
            return holds

        assumed = [wrap(apply(machine.targets, term_of(G)))]
        assumed += [forall(Outcome, allowed)] if machine.restricts_examples else []
        givens = given(
            *(each for each in assumed if term_of(each) is not TRUE),
            epsilon > 0,
            delta > 0,
            m >= int(machine.noisy),
            self.bound.enough(wrap(self.size), epsilon, delta, m),
        )
        goal = term_of(run.failure(epsilon) <= delta)
        reasons = facts_of([self._argument(run, epsilon, delta)])
        return Proof(givens.formulas, Have(goal, reasons, "", self.location))


def learns(
    learner: Learner[Any, Any, Any], bound: Bound, *, size: Number
) -> Callable[[Argument], Provable]:
    """Claim the learner's (ε, δ) guarantee. The function gives the reasons, from (run, ε, δ).

    It is cited at (G, D, X, epsilon, delta, m), with the labels Y after X if the learner is noisy.
    """
    require_subject(getattr(learner, "name", None), "learns(learner, bound, size=...)")
    return lambda argument: Learns(learner, bound, size, argument).stated()


class SampleSize(Claim):
    """A formula with no proof, which `check` attacks."""

    machine: Machine

    def __init__(
        self, learner: Learner[Any, Any, Any], formula: Callable[[Int, Real, Real], Number]
    ) -> None:
        self.machine = machine_of(learner)
        self.formula = trace(formula, INT, REAL, REAL, returns=REAL, what="a sample size")
        if self.formula.free:
            raise SpecError(f"{formula.__name__} uses a symbolic value that was made outside it.")
        super().__init__(f"{learner.name}.{formula.__name__}", docstring_of(formula))

    @property
    def text(self) -> str:
        names = variable("n", INT), variable("epsilon", REAL), variable("delta", REAL)
        said = f"{self.machine.name}: P[fail] ≤ δ once m ≥", apply(self.formula, *names)
        return in_full(said, *self.machine.fine_print())


def sample_size(
    learner: Learner[Any, Any, Any],
) -> Callable[[Callable[[Int, Real, Real], Number]], Claim]:
    """Claim that `formula(n, epsilon, delta)` examples are enough, where n is each sort's size."""
    require_subject(getattr(learner, "name", None), "sample_size(learner)")
    return lambda formula: SampleSize(learner, formula)
