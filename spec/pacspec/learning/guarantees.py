"""What it means for a learner to learn: the experiment, and the two ways to claim a sample size."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pacspec.core.errors import SpecError
from pacspec.core.facts import Have
from pacspec.core.terms import TRUE, Term, apply, revised, variable
from pacspec.core.types import BOOL, INT, REAL, DistributionType, MapType
from pacspec.lang.claims import Claim, Said, docstring_of
from pacspec.lang.in_full import Line, in_full
from pacspec.lang.logic import everything, forall, ite, named
from pacspec.lang.maps import Map
from pacspec.lang.parameters import assumptions_of, require_closed
from pacspec.lang.probability import Distribution
from pacspec.lang.proofs import Proof, Reason, facts_of, given
from pacspec.lang.provable import Provable, cite_in_full, text_of
from pacspec.lang.scalars import Bool, Element, Int, Number, Real
from pacspec.lang.theorems import Theorem, require_subject
from pacspec.lang.value import Value, parameter_names, term_of, trace, type_of, wrap
from pacspec.learning import noise
from pacspec.learning.bounds import SOLVED_FOR, Bound
from pacspec.learning.claiming import some_answer
from pacspec.learning.learner import AnyLearner, Learner, machine_of
from pacspec.learning.machine import Machine
from pacspec.learning.said import about_spec

C = TypeVar("C", bound=Value)
X = TypeVar("X", bound=Value)
W = TypeVar("W", bound=Value)


class Outcome(Element, finite=False):
    """What one draw gives. It stands for any type, finite or not."""


@dataclass(frozen=True, eq=False)
class Experiment(Generic[C, X, W]):
    """A learner sees m independent draws. Draw w shows `shown(w)`, labelled by G or by `labels`."""

    learner: Learner[C, X, Any, Any]
    G: C
    D: Distribution[W]
    shown: Callable[[W], X]
    m: Int
    labels: Callable[[W], Bool] | None = None

    def label(self, w: W) -> Bool:
        return self.labels(w) if self.labels else self.learner.label(self.G, self.shown(w))

    @property
    def _is_agnostic(self) -> bool:
        return self.labels is not None and machine_of(self.learner).problem.rate is None

    def _truth(self, w: W) -> Bool:
        """At a noise rate, an answer is still judged by the target, whose label was not shown."""
        return self.label(w) if self._is_agnostic else self.learner.label(self.G, self.shown(w))

    def wrong(self, h: Value, w: W) -> Bool:
        """With the answer h, the learner may get draw w wrong. A tie counts against it."""
        return self._contradicts(h, w, self._truth(w))

    def _contradicts(self, h: Value, w: W, y: Bool) -> Bool:
        mislabels = self.learner.predict(h, self.shown(w)) != y
        algorithm = machine_of(self.learner).algorithm
        if not algorithm.may_be_undecided:
            return mislabels
        worst = algorithm.may_contradict(*map(term_of, (h, self.shown(w), y)))
        wrong: Bool = wrap(revised(worst, term_of(mislabels)))
        return wrong

    def loss(self, h: Value, w: W) -> Real:
        """By the label that was shown."""
        plain = ite(self.learner.predict(h, self.shown(w)) == self.label(w), 0, 1)
        if not self.learner.may_be_undecided:
            return plain
        worst = ite(self._contradicts(h, w, self.label(w)), 1, 0)
        loss: Real = wrap(revised(term_of(worst), term_of(plain)))
        return loss

    def _risk_of_concept(self, g: C) -> Real:
        """A rival is judged by its label, as a target is. Ties are the learner's own affair."""
        if machine_of(self.learner).answers_with_concepts and not self.learner.may_be_undecided:
            return self.error(g)
        risk = self.D.mean(
            lambda w: ite(self.learner.label(g, self.shown(w)) == self.label(w), 0, 1)
        )
        return named("risk_of_label", risk, g)

    def error(self, h: Value) -> Real:
        if self._is_agnostic:
            return named("risk", self.D.mean(lambda w: self.loss(h, w)), h)
        return named("error", self.D.pr(lambda w: self.wrong(h, w)), h)

    def flipped(self, w: W) -> Bool:
        """Whether the label of draw w is not the target's."""
        return self.label(w) != self.learner.label(self.G, self.shown(w))

    def _rate(self) -> Real:
        if (rate := self.learner.noise_rate) is None:
            raise SpecError(
                f"{self.learner.name} has no noise rate.", "Give it noisy=Fraction(1, 10), say."
            )
        return rate

    def has_noise_at_its_rate(self) -> Bool:
        """That each label is flipped at the learner's rate, whatever the example."""
        return noise.at_rate(self.D, self.learner.example, self.shown, self.flipped, self._rate())

    def noise_within(self, event: Callable[[X], Bool]) -> Reason:
        """Of the mass of this set of examples, the rate's share is flipped and the rest is not."""
        return noise.within(self.D, lambda w: self.shown(w), self.flipped, self._rate(), event)

    def examples(self, S: Map[Int, W]) -> Callable[[Int], X]:
        return lambda i: self.shown(S[i])

    def answer(self, S: Map[Int, W]) -> C:
        h: C = self.learner.after(self.G, self.examples(S), self.m)
        return named("h", h, S)

    def may_answer(self, S: Map[Int, W], holds: Callable[[C], Bool]) -> Bool:
        if not self.labels and machine_of(self.learner).algorithm.read is not None:
            return holds(self.answer(S))
        labels = (lambda i: self.label(S[i])) if self.labels else None
        return self.learner.may_answer(holds, self.G, self.examples(S), self.m, labels)

    def fails(self, epsilon: Real) -> Callable[[Map[Int, W]], Bool]:
        """The answer may have an error above ε or, with any labels, ε more than some concept's."""

        def too_wrong(h: Value) -> Bool:
            if not self._is_agnostic:
                return self.error(h) > epsilon
            concepts = everything(self.learner.concept)
            return ~concepts.every(lambda g: self.error(h) <= self._risk_of_concept(g) + epsilon)

        return lambda S: self.may_answer(S, too_wrong)

    def failure(self, epsilon: Real) -> Real:
        return named("P[fail]", self.D.draws(self.m).pr(self.fails(epsilon)))


Argument = Callable[[Experiment[Any, Any, Outcome], Real, Real], Reason]


Assumption = Callable[[Experiment[Any, Any, Outcome]], Bool]


class Learns(Theorem):
    """As many draws as the bound asks for fail with probability at most δ.

    The author gives only the reasons. The statement is built here, so a checker that finds this
    claim proved knows what it says.
    """

    machine: Machine

    def __init__(
        self,
        learner: AnyLearner,
        bound: Bound,
        quantities: Mapping[str, Number],
        assuming: Assumption | None,
        argument: Argument,
    ) -> None:
        self.learner, self.bound, self._assuming = learner, bound, assuming
        machine, outcome = machine_of(learner), type_of(Outcome)
        self.quantities = {name: term_of(each, REAL, name) for name, each in quantities.items()}
        for name, each in self.quantities.items():
            require_closed(name, each, machine.problem.parameters)
        types = {
            "G": machine.problem.concept,
            "D": DistributionType(outcome),
            "X": MapType(outcome, machine.problem.example),
            **({"Y": MapType(outcome, BOOL)} if machine.problem.noisy else {}),
            "epsilon": REAL,
            "delta": REAL,
            "m": INT,
        }
        self.machine, self._argument = machine, argument
        self._always_about, self._some_answer = machine.problem.parameters, some_answer(learner)
        super().__init__(learner.name, argument, [variable(*each) for each in types.items()])

    @property
    def text(self) -> str:
        return f"{self.machine.name}: {text_of(self.statement)}"

    @property
    def assumed(self) -> tuple[Term, ...]:
        """What it assumes of the distribution, if it is not about every one."""
        _ = self.statement
        return self._assumed

    def fine_print(self, machine: Machine | None = None) -> list[Line]:
        """`machine` is its learner, with values for the parameters."""
        own = (("only where", each) for each in self.assumed)
        return [*(machine or self.machine).fine_print(), *own]

    def _run(self, *values: Any) -> Proof:
        G, D, shown, *said, epsilon, delta, m = values
        labels = (lambda w: said[0].has(w)) if said else None
        run = Experiment(self.learner, G, D, lambda w: shown[w], m, labels)
        machine = machine_of(self.learner)

        def allowed(w: Outcome) -> Bool:
            holds: Bool = wrap(apply(machine.problem.examples, term_of(G), term_of(shown[w])))
            return holds

        assumed = [wrap(apply(machine.problem.targets, term_of(G)))]
        assumed += [forall(Outcome, allowed)] if machine.problem.restricts_examples else []
        assumed += [run.has_noise_at_its_rate()] if machine.problem.rate else []
        rate = machine.problem.givens[len(assumptions_of(machine.problem.parameters)) :]
        own = [self._assuming(run)] if self._assuming else []
        self._assumed = tuple(term_of(each, BOOL, "the result of `given`") for each in own)
        quantities = {name: wrap(each) for name, each in self.quantities.items()}
        givens = given(
            *map(wrap, rate),
            *(each for each in assumed if term_of(each) is not TRUE),
            epsilon > 0,
            delta > 0,
            m >= int(machine.problem.noisy),
            *own,
            self.bound.enough(epsilon=epsilon, delta=delta, m=m, **quantities),
        )
        goal = term_of(run.failure(epsilon) <= delta)
        reasons = facts_of([self._argument(run, epsilon, delta)])
        reasons += tuple(
            cite_in_full(each, machine.problem.parameters) for each in self._some_answer
        )
        return Proof(givens.formulas, Have(goal, reasons, "", self.location))


def learns(
    learner: AnyLearner,
    bound: Bound,
    *,
    size: Number | None = None,
    given: Assumption | None = None,
    **quantities: Number,
) -> Callable[[Argument], Provable]:
    """Claim the learner's (ε, δ) guarantee. The function gives the reasons, from (run, ε, δ).

    Each of the bound's quantities is given by name. `given(run)` is assumed of the distribution.
    It is cited at (G, D, X, epsilon, delta, m), with the labels Y after X if the learner is noisy.
    """
    require_subject(getattr(learner, "name", None), "learns(learner, bound, size=...)")
    if given is not None and not (callable(given) and len(parameter_names(given)) == 1):
        raise SpecError(
            "`given` is a function of the run.", "Write given=lambda run: run.D.pr(...) >= ..."
        )
    for name in quantities.keys() & {*SOLVED_FOR}:
        raise SpecError(f"a guarantee holds for every {name}.", "Leave it out.")
    quantities |= {} if size is None else {"size": size}
    return lambda argument: Learns(learner, bound, quantities, given, argument).stated()


class SampleSize(Claim):
    """A formula with no proof, which `check` attacks."""

    machine: Machine

    def __init__(
        self,
        learner: AnyLearner,
        formula: Callable[[Int, Real, Real], Number],
        parameters: Mapping[str, object] | None,
    ) -> None:
        self.machine = machine_of(learner).fixed(parameters)
        self.formula = trace(formula, INT, REAL, REAL, returns=REAL, what="a sample size")
        require_closed(formula.__name__, self.formula, self.machine.problem.parameters)
        super().__init__(f"{learner.name}.{formula.__name__}", docstring_of(formula))

    @property
    def text(self) -> str:
        names = variable("n", INT), variable("epsilon", REAL), variable("delta", REAL)
        said = f"{self.machine.name}: P[fail] ≤ δ once m ≥", apply(self.formula, *names)
        return in_full(said, *self.machine.fine_print())

    def said(self) -> Said:
        return about_spec(self.text, self.machine, self.formula)


def sample_size(
    learner: AnyLearner, *, parameters: Mapping[str, object] | None = None
) -> Callable[[Callable[[Int, Real, Real], Number]], Claim]:
    """Claim that `formula(n, epsilon, delta)` examples are enough, where n is each sort's size."""
    require_subject(getattr(learner, "name", None), "sample_size(learner)")
    return lambda formula: SampleSize(learner, formula, parameters)
