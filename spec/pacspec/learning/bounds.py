"""Sample bounds as terms, so that the formula that is proved is the one that is evaluated."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Enum

from pacspec.core.errors import SpecError
from pacspec.core.terms import Term, abstract, substitute, variable
from pacspec.core.types import INT, REAL
from pacspec.lang.claims import Part
from pacspec.lang.in_full import Line
from pacspec.lang.logic import implies
from pacspec.lang.scalars import Bool, Int, Number, Real
from pacspec.lang.show import show
from pacspec.lang.value import parameter_names, term_of, wrap
from pacspec.learning.code import AboutCode
from pacspec.learning.learner import AnyLearner

# A bound may speak of any other quantity too. These have a meaning that the commands know.
QUANTITIES = {
    "size": variable("size", REAL),  # of the class, or of the set that the hypothesis is drawn from
    "width": variable("width", REAL),  # of the range of the loss
    "epsilon": variable("epsilon", REAL),
    "delta": variable("delta", REAL),
    "m": variable("m", INT),
}
SOLVED_FOR = ("epsilon", "delta", "m")


class Guarantee(Enum):
    """What a bound promises, and so what its `size` counts and what a failure is."""

    SET_LEARNER = "the error of a learner of sets; size is the number of possible elements"
    REALIZABLE = "the error of a consistent learner; size is the number of hypotheses"
    UNIFORM = "the gap between empirical and true risk; size is the number of hypotheses"
    AGNOSTIC = "ERM's risk above the best in the class; size is the number of hypotheses"


class Bound:
    """`samples` draws fail with probability at most δ, and any m draws with at most `tail`.

    Each function names what it needs: epsilon, delta, m, and any quantities, such as size. With no
    `samples`, the sample size is the least m whose tail is at most δ.
    """

    def __init__(
        self,
        name: str,
        guarantee: Guarantee,
        *,
        tail: Callable[..., Number],
        samples: Callable[..., Number] | None = None,
    ) -> None:
        self.name = name
        self.guarantee = guarantee
        self.variables = dict(QUANTITIES)
        self.samples_term = self._traced(samples, "samples", forbidden="m") if samples else None
        self.tail_term = self._traced(tail, "tail", forbidden="delta")

    def _traced(self, function: Callable[..., Number], what: str, forbidden: str) -> Term:
        names = parameter_names(function)
        if forbidden in names:
            raise SpecError(
                f"`{what}` cannot take {forbidden}.",
                "`tail` bounds δ after m draws, and `samples` gives m for a δ.",
            )
        variables = [self.variables.setdefault(name, variable(name, REAL)) for name in names]
        term = term_of(function(*map(wrap, variables)), REAL, what)
        for stray in term.free.difference(variables):
            raise SpecError(
                f"`{what}` uses `{stray.payload}`, which is not among its arguments.",
                f"Make it one, and give its value as learns(..., {stray.payload}=...).",
            )
        return term

    @property
    def quantities(self) -> list[str]:
        """Those that its formulas use, beside ε, δ and m."""
        used = self.tail_term.free | (self.samples_term or self.tail_term).free
        return [
            name for name, each in self.variables.items() if each in used and name not in SOLVED_FOR
        ]

    def _at(self, term: Term, **given: Number | None) -> Real:
        for name in given.keys() - self.variables.keys():
            raise SpecError(
                f"the {self.name} bound has no quantity `{name}`.",
                f"It has {', '.join(self.quantities) or 'none'}.",
            )
        values: dict[Term, Term] = {}
        for name, each in self.variables.items():
            if each in term.free and given.get(name) is None:
                raise SpecError(f"the {self.name} bound needs `{name}`.", f"Give {name}=...")
            values |= {each: term_of(given[name], each.type, name)} if each in term.free else {}
        instance: Real = wrap(substitute(term, values))
        return instance

    def samples(
        self,
        size: Number | None = None,
        epsilon: Number | None = None,
        delta: Number | None = None,
        width: Number = 1,
        **others: Number,
    ) -> Real:
        if self.samples_term is None:
            raise SpecError(f"the {self.name} bound has no formula for m.", "Use enough(...).")
        return self._at(
            self.samples_term, size=size, epsilon=epsilon, delta=delta, width=width, **others
        )

    def tail(
        self,
        size: Number | None = None,
        epsilon: Number | None = None,
        m: Int | int | None = None,
        width: Number = 1,
        **others: Number,
    ) -> Real:
        return self._at(self.tail_term, size=size, epsilon=epsilon, m=m, width=width, **others)

    def enough(
        self,
        size: Number | None = None,
        epsilon: Number | None = None,
        delta: Number | None = None,
        m: Int | int | None = None,
        width: Number = 1,
        **others: Number,
    ) -> Bool:
        """That m draws meet the bound. Theorems assume this formula, and `bound` solves it."""
        if epsilon is None or delta is None or m is None:
            raise SpecError("`enough` needs epsilon, delta and m.", "Give them by name.")
        if self.samples_term is None:
            is_small = self.tail(size, epsilon, m, width, **others) <= delta
            return (_symbolic(epsilon) <= 1) & is_small
        is_many = _symbolic(m) >= self.samples(size, epsilon, delta, width, **others)
        # With no possible edge there is one graph, and no example is needed.
        return is_many if size is None else implies(_symbolic(size) >= 1, is_many)

    def __str__(self) -> str:
        once = f", and ≤ δ once m ≥ {show(self.samples_term)}" if self.samples_term else ""
        return f"P[fail] ≤ {show(self.tail_term)}{once}"


def _symbolic(number: Number) -> Real:
    symbolic: Real = wrap(term_of(number))
    return symbolic


class BoundHolds(AboutCode):
    """On small instances, with `code` making the learner's choices, the bound is never exceeded."""

    def __init__(
        self,
        id: str,
        bound: Bound,
        learner: AnyLearner,
        code: str,
        *,
        parameters: Mapping[str, object] | None = None,
    ) -> None:
        if others := [name for name in bound.quantities if name not in QUANTITIES]:
            raise SpecError(
                f"the problems that test a bound have a size, and no `{others[0]}`.",
                "Prove this bound with `learns`, or attack it with `sample_size`.",
            )
        summary = f"Exact failure probabilities stay within the {bound.name} bound."
        super().__init__(id, learner, code, summary, parameters=parameters)
        self.bound = bound

    @property
    def headline(self) -> str:
        return f"{self.code} as {self.machine.name}: {self.bound}"

    def lines(self) -> list[Line]:
        bound = self.bound
        lines: list[Line] = [(f"{self.code} as {self.machine.name}: P[fail] ≤", bound.tail_term)]
        lines += [("P[fail] ≤ δ once m ≥", bound.samples_term)] * bool(bound.samples_term)
        return [*lines, (f"it bounds {bound.guarantee.value}", None)]

    def held_to(self) -> Sequence[Part]:
        terms = filter(None, [self.bound.tail_term, self.bound.samples_term])
        return [self.bound.guarantee.name, *(abstract(QUANTITIES.values(), each) for each in terms)]
