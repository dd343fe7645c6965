"""How a learner goes about it: what it remembers, what it may answer, and what that predicts."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from pacspec.core.errors import SpecError
from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, Term, abstract, apply, close, conjoin, make, variable
from pacspec.core.types import BOOL, INT, REAL, Type, is_finite
from pacspec.lang.show import show
from pacspec.lang.value import new_variables, parameter_names, term_of, trace, wrap
from pacspec.learning.batches import Batch, batch_of, batch_type

Traceable: TypeAlias = Callable[..., object]


@dataclass(frozen=True, eq=False)
class Fold:
    start: Term
    update: Term  # memory, example, label ↦ memory

    def step(self, examples: Term, labels: Term) -> Term:
        """memory, i ↦ the memory after example i."""
        memory, i = variable("memory", self.start.type), variable("i", INT)
        return abstract(
            [memory, i], apply(self.update, memory, apply(examples, i), apply(labels, i))
        )


@dataclass(frozen=True, eq=False)
class Answers:
    term: Term


class Read(Answers):
    """memory ↦ the one answer."""


class Minimise(Answers):
    """memory, h ↦ a score. Any h with the least may be the answer."""


class Satisfying(Answers):
    """memory, h ↦ whether h may be the answer."""


@dataclass(frozen=True, eq=False)
class Algorithm:
    """Each function is a curried term, closed but for the problem's parameters."""

    hypothesis: Type
    predict: Term  # hypothesis, example ↦ Bool
    undecided: Term  # hypothesis, example ↦ whether either prediction is right to make
    fold: Fold | None  # None if the memory is the whole sample
    answers: Answers
    candidates: tuple[Term, ...] = ()  # each: some examples ↦ a hypothesis

    @property
    def terms(self) -> list[Term]:
        fold = [self.fold.start, self.fold.update] if self.fold else []
        return [*fold, self.predict, self.answers.term, self.undecided, *self.candidates]

    @property
    def memory(self) -> Type:
        return self.answers.term.args[0].type

    @property
    def read(self) -> Term | None:
        """None if the answer is a free choice."""
        return self.answers.term if isinstance(self.answers, Read) else None

    @property
    def remembers_only_its_hypothesis(self) -> bool:
        return self.read is not None and self.read.args[0] is self.read.args[1]

    @property
    def may_be_undecided(self) -> bool:
        return self.undecided.args[1].args[1] is not FALSE

    @property
    def may_have_no_answer(self) -> bool:
        """A contract may be impossible to meet, and an infinite class may have no least score."""
        if isinstance(self.answers, Minimise):
            return not is_finite(self.hypothesis)
        return isinstance(self.answers, Satisfying)

    def memory_after(self, examples: Term, labels: Term, count: Term) -> Term:
        if self.fold is None:
            return batch_of(examples, labels, count)
        return make(Op.FOLD, self.fold.start, self.fold.step(examples, labels), count)

    def may_contradict(self, h: Term, x: Term, y: Term) -> Term:
        """The formula that says that, with the answer h, it may predict the label that is not y.

        Mistakes, guarantees, exact probabilities and tests of code all take that from here.
        """
        wrong = make(Op.NOT, make(Op.EQ, apply(self.predict, h, x), y))
        return make(Op.OR, apply(self.undecided, h, x), wrong) if self.may_be_undecided else wrong

    def may_err(self, memory: Term, x: Term, y: Term) -> Term:
        """The formula that says that the learner, with its ties broken badly, gets x wrong."""
        if self.read is not None:
            return self.may_contradict(apply(self.read, memory), x, y)
        return self.some_choice(memory, lambda h: self.may_contradict(h, x, y))

    def some_choice(self, memory: Term, holds: Callable[[Term], Term]) -> Term:
        h = variable("h", self.hypothesis)
        return make(Op.EXISTS, abstract([h], conjoin([self.may_choose(memory, h), holds(h)])))

    def may_choose(self, memory: Term, h: Term) -> Term:
        """The formula that says that the learner may answer h."""
        rule = self.answers.term
        if isinstance(self.answers, Read):
            return make(Op.EQ, h, apply(rule, memory))
        if isinstance(self.answers, Satisfying):
            return apply(rule, memory, h)
        rival = variable("rival", self.hypothesis)
        return close([rival], make(Op.LE, apply(rule, memory, h), apply(rule, memory, rival)))


def traced_fold(start: object, update: Traceable, memory: Type | None, example: Type) -> Fold:
    """`memory` is the type that it must have, if it is itself the hypothesis."""
    first = term_of(start, what="start")
    if memory is not None and first.type != memory and (first.type, memory) != (INT, REAL):
        raise SpecError(
            f"start, with no `hypothesis=` to read one from it, must be {memory}, "
            f"but `{show(first)}` is {first.type}.",
            f"If that is the type of its answers, give answer={first.type} and predict=.",
        )
    first = term_of(wrap(first), memory)
    return Fold(first, trace(update, first.type, example, BOOL, returns=first.type, what="update"))


def traced_answers(
    rules: Mapping[str, Traceable | None], fold: Fold | None, example: Type, hypothesis: Type
) -> Answers:
    """`rules` has the arguments `hypothesis`, `minimise` and `allows`."""
    given = {name: rule for name, rule in rules.items() if rule is not None}
    if len(given) > 1:
        raise SpecError(
            "a learner takes `{}` or `{}`, not both.".format(*given),
            "Keep the one that says what it may answer.",
        )
    if not given and fold is None:
        raise SpecError(
            "nothing says what the learner answers.",
            "Give start= and update=, or a contract: allows=lambda sample, h: ...",
        )
    name, rule = next(iter(given.items()), ("hypothesis", lambda h: h))
    kind, more, returns = {
        "hypothesis": (Read, (), hypothesis),
        "minimise": (Minimise, (hypothesis,), REAL),
        "allows": (Satisfying, (hypothesis,), BOOL),
    }[name]
    if fold is not None:
        return kind(trace(rule, fold.start.type, *more, returns=returns, what=name))
    variables = new_variables(rule, batch_type(example), *more, what=name)
    said = rule(Batch(variables[0]), *map(wrap, variables[1:]))
    return kind(abstract(variables, term_of(said, returns, f"the result of {name}")))


def traced_candidates(function: Traceable, example: Type, hypothesis: Type) -> tuple[Term, ...]:
    if not callable(function):
        raise SpecError(
            "`candidates` is a function of some examples.", "Write candidates=lambda x: [x, x + 1]."
        )
    variables = [variable(name, example) for name in parameter_names(function)]
    made = function(*map(wrap, variables))
    listed = made if isinstance(made, list | tuple) else [made]
    return tuple(abstract(variables, term_of(h, hypothesis, "a candidate")) for h in listed)
