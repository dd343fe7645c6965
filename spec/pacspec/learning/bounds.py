"""Sample bounds as terms, so that the formula that is proved is the one that is evaluated."""

from collections.abc import Callable
from enum import Enum
from typing import Any

from pacspec.core.errors import SpecError
from pacspec.core.terms import Term, substitute, variable
from pacspec.core.types import INT, REAL
from pacspec.lang.in_full import Line
from pacspec.lang.logic import implies
from pacspec.lang.scalars import Bool, Int, Number, Real
from pacspec.lang.show import show
from pacspec.lang.value import parameter_names, term_of, wrap
from pacspec.learning.code import AboutCode
from pacspec.learning.learner import Learner

QUANTITIES = {
    "size": variable("size", REAL),  # of the class, or of the set that the hypothesis is drawn from
    "width": variable("width", REAL),  # of the range of the loss
    "epsilon": variable("epsilon", REAL),
    "delta": variable("delta", REAL),
    "m": variable("m", INT),
}


class Guarantee(Enum):
    """What a bound promises, and so what its `size` counts and what a failure is."""

    SET_LEARNER = "the error of a learner of sets; size is the number of possible elements"
    REALIZABLE = "the error of a consistent learner; size is the number of hypotheses"
    UNIFORM = "the gap between empirical and true risk; size is the number of hypotheses"
    AGNOSTIC = "ERM's risk above the best in the class; size is the number of hypotheses"


class Bound:
    """`samples` draws fail with probability at most δ, and any m draws with at most `tail`.

    Each function names the quantities that it needs: size, width, epsilon, delta, m. With no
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
        self.samples_term = _traced(samples, "samples", forbidden="m") if samples else None
        self.tail_term = _traced(tail, "tail", forbidden="delta")

    def samples(self, size: Number, epsilon: Number, delta: Number, width: Number = 1) -> Real:
        if self.samples_term is None:
            raise SpecError(f"the {self.name} bound has no formula for m.", "Use enough(...).")
        return _at(self.samples_term, size=size, epsilon=epsilon, delta=delta, width=width)

    def tail(self, size: Number, epsilon: Number, m: Int | int, width: Number = 1) -> Real:
        return _at(self.tail_term, size=size, epsilon=epsilon, m=m, width=width)

    def enough(self, size: Real, epsilon: Real, delta: Real, m: Int, width: Number = 1) -> Bool:
        """That m draws meet the bound. Theorems assume this formula, and `bound` solves it."""
        if self.samples_term is None:
            return (epsilon <= 1) & (self.tail(size, epsilon, m, width) <= delta)
        # With no possible edge there is one graph, and no example is needed.
        return implies(size >= 1, m >= self.samples(size, epsilon, delta, width))

    def __str__(self) -> str:
        once = f", and ≤ δ once m ≥ {show(self.samples_term)}" if self.samples_term else ""
        return f"P[fail] ≤ {show(self.tail_term)}{once}"


def _traced(function: Callable[..., Number], what: str, forbidden: str) -> Term:
    allowed = [name for name in QUANTITIES if name != forbidden]
    names = parameter_names(function)
    if not set(names) <= set(allowed):
        raise SpecError(f"the arguments of `{what}` must be among {', '.join(allowed)}.")
    return term_of(function(*[wrap(QUANTITIES[name]) for name in names]), REAL, what)


def _at(term: Term, **given: Number) -> Real:
    values = {
        free: term_of(given[free.payload], free.type) for free in term.free if free.payload in given
    }
    instance: Real = wrap(substitute(term, values))
    return instance


class BoundHolds(AboutCode):
    """On small instances, with `code` making the learner's choices, the bound is never exceeded."""

    def __init__(self, id: str, bound: Bound, learner: Learner[Any, Any, Any], code: str) -> None:
        summary = f"Exact failure probabilities stay within the {bound.name} bound."
        super().__init__(id, learner, code, summary)
        self.bound = bound

    @property
    def headline(self) -> str:
        return f"{self.code} as {self.machine.name}: {self.bound}"

    def lines(self) -> list[Line]:
        bound = self.bound
        lines: list[Line] = [(f"{self.code} as {self.machine.name}: P[fail] ≤", bound.tail_term)]
        lines += [("P[fail] ≤ δ once m ≥", bound.samples_term)] * bool(bound.samples_term)
        return [*lines, (f"it bounds {bound.guarantee.value}", None)]
