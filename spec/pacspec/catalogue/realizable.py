"""Any learner that fits its sample learns a finite class that holds the target."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pacspec import (
    Bool,
    Distribution,
    Int,
    Learner,
    Map,
    Proof,
    Provable,
    Real,
    Reason,
    Set,
    Value,
    calc,
    everything,
    for_any,
    given,
    have,
    named,
    theorem,
)

from . import conjunctions, sums, version_space
from .analysis import enough_draws
from .base import Event, Law, Outcome, Sample, pr_monotone
from .bounds import realizable
from .finite_class import Hypothesis
from .probability import likely_but_unseen, likely_events_are_seen, never

__all__ = ["Experiment", "finite_class_pac", "realizable_pac"]

C = TypeVar("C", bound=Value)
X = TypeVar("X", bound=Value)
W = TypeVar("W", bound=Value)


def fits_but_fails(
    D: Law, H: Set[C], wrong: Callable[[C, Outcome], Bool], epsilon: Real, m: Int
) -> Callable[[Sample], Bool]:
    """Some hypothesis makes no mistake on the sample, and yet has error above ε."""
    return lambda S: H.some(
        lambda h: never(lambda w: wrong(h, w), S, m) & (D.pr(lambda w: wrong(h, w)) > epsilon)
    )


@theorem("erm")
def realizable_tail(
    D: Law, H: Set[Hypothesis], wrong: Map[Hypothesis, Event], epsilon: Real, m: Int
) -> Proof:
    """A hypothesis with error above ε fits m examples with probability at most |H|·e^(−εm)."""
    samples, fails = D.draws(m), fits_but_fails(D, H, lambda h, w: wrong[h].has(w), epsilon, m)

    def survives(S: Sample) -> Bool:
        return H.some(lambda h: likely_but_unseen(D, lambda w: wrong[h].has(w), epsilon, S, m))

    return (
        given(m >= 0)
        .show(samples.pr(fails) <= realizable.tail(H.size(), epsilon, m))
        .by(
            pr_monotone(samples, fails, survives),
            likely_events_are_seen(D, H, lambda h, w: wrong[h].has(w), epsilon, m),
            why="its mistakes are a likely event that the sample missed",
        )
    )


@theorem("erm")
def realizable_pac(
    D: Law, H: Set[Hypothesis], wrong: Map[Hypothesis, Event], epsilon: Real, delta: Real, m: Int
) -> Proof:
    """After ln(|H|/δ)/ε examples, whatever fits them has error at most ε, but for δ."""
    size = H.size()
    failure = D.draws(m).pr(fits_but_fails(D, H, lambda h, w: wrong[h].has(w), epsilon, m))
    return (
        given(
            size >= 1, epsilon > 0, delta > 0, m >= 0, m >= realizable.samples(size, epsilon, delta)
        )
        .show(failure <= delta)
        .by(
            calc(failure)
            .le(realizable.tail(size, epsilon, m), realizable_tail(D, H, wrong, epsilon, m))
            .le(delta, enough_draws(size, epsilon, delta, m))
        )
    )


@dataclass(frozen=True, eq=False)
class Experiment(Generic[C, X, W]):
    """A learner is shown m independent examples, labelled by G. Draw w shows `shown(w)`."""

    learner: Learner[C, X, Any]
    G: C
    D: Distribution[W]
    shown: Callable[[W], X]
    m: Int

    def wrong(self, h: C, w: W) -> Bool:
        return self.learner.label(h, self.shown(w)) != self.learner.label(self.G, self.shown(w))

    def error(self, h: C) -> Real:
        return named("error", self.D.pr(lambda w: self.wrong(h, w)), h)

    def examples(self, S: Map[Int, W]) -> Callable[[Int], X]:
        return lambda i: self.shown(S[i])

    def answer(self, S: Map[Int, W]) -> C:
        return self.learner.after(self.G, self.examples(S), self.m)

    def fails(self, epsilon: Real) -> Callable[[Map[Int, W]], Bool]:
        return lambda S: self.learner.may_answer(
            lambda h: self.error(h) > epsilon, self.G, self.examples(S), self.m
        )

    def failure(self, epsilon: Real) -> Real:
        """The probability that the learner may answer with an error above ε."""
        return self.D.draws(self.m).pr(self.fails(epsilon))


def finite_class_pac(
    learner: Learner[Any, Any, Any],
    consistent: Provable,
    size: Real | None = None,
    counted: Reason = (),
) -> Provable:
    """The theorem LEARNER.realizable_pac, from the invariant that h fits every example seen.

    The bound counts the learner's concepts. It may use `size`, if `counted` shows them equal.
    """
    concept: Any = learner.concept
    example: Any = learner.example

    def pac(
        G: concept, D: Law, X: Map[Outcome, example], epsilon: Real, delta: Real, m: Int
    ) -> Proof:
        run, H = Experiment(learner, G, D, lambda w: X[w], m), everything(concept)
        count = H.size() if size is None else size
        fooled = fits_but_fails(D, H, run.wrong, epsilon, m)
        only_if_fooled = for_any(
            Sample,
            lambda S: have(
                ~run.fails(epsilon)(S) | fooled(S),
                consistent(G, run.examples(S), m),
                why="the answer fits the sample",
            ),
        )
        return (
            given(epsilon > 0, delta > 0, m >= 0, m >= realizable.samples(count, epsilon, delta))
            .show(run.failure(epsilon) <= delta)
            .by(
                have(
                    run.failure(epsilon) <= D.draws(m).pr(fooled),
                    only_if_fooled,
                    pr_monotone(D.draws(m), run.fails(epsilon), fooled),
                ),
                have((count == H.size()) & (count >= 1), sums.counts(H), counted),
                counted,
                realizable_pac(D, H, run.wrong, epsilon, delta, m),
            )
        )

    pac.__name__ = "realizable_pac"
    pac.__doc__ = "It fits its sample and its class is finite, so ln(|H|/δ)/ε examples are enough."
    return theorem(learner.name)(pac)


finite_class_pac(conjunctions.conjunction, conjunctions.consistent)
finite_class_pac(version_space.version_space, version_space.consistent)
