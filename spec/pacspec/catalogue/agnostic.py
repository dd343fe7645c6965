"""With a bounded loss, ERM learns every finite class, whatever the distribution."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, Generic, TypeVar

from pacspec import (
    Bool,
    Distribution,
    Experiment,
    Int,
    Learner,
    Map,
    Outcome,
    Proof,
    Provable,
    Real,
    Reason,
    Set,
    Value,
    calc,
    exp,
    for_any,
    forall,
    given,
    have,
    implies,
    induction,
    ite,
    learns,
    named,
    theorem,
    total,
)

from . import sums
from .analysis import enough_draws, power_above_line
from .base import (
    Event,
    Law,
    Predictor,
    Sample,
    hoeffding,
    independent_draws,
    mean_of_two_values,
    pr_complement,
    pr_impossible,
    pr_monotone,
)
from .bounds import agnostic, uniform
from .finite_class import Hypothesis, class_of, require_target_in_class
from .noise import noisy, risk_under_noise, shown_loss
from .probability import never, union_of_rare

__all__ = ["erm_pac"]

C = TypeVar("C", bound=Value)
W = TypeVar("W", bound=Value)


@dataclass(frozen=True, eq=False)
class Task(Generic[C, W]):
    """A class H, a distribution on labelled examples, the loss of each h on each, and m draws."""

    D: Distribution[W]
    H: Set[C]
    loss: Callable[[C, W], Real]
    m: Int

    def risk(self, h: C) -> Real:
        return named("risk", self.D.mean(lambda w: self.loss(h, w)), h)

    def empirical_risk(self, h: C, S: Map[Int, W]) -> Real:
        return named("empirical_risk", total(self.m, lambda i: self.loss(h, S[i])) / self.m, h, S)

    def gap(self, h: C, S: Map[Int, W]) -> Real:
        return abs(self.empirical_risk(h, S) - self.risk(h))

    def representative(self, S: Map[Int, W], epsilon: Real) -> Bool:
        return self.H.every(lambda h: self.gap(h, S) <= epsilon)

    def unrepresentative(self, epsilon: Real) -> Real:
        """The probability of a sample that is not ε-representative."""
        missed = self.D.draws(self.m).pr(lambda S: ~self.representative(S, epsilon))
        return named("P[unrepresentative]", missed, epsilon)

    def erm_may_choose(self, h: C, S: Map[Int, W]) -> Bool:
        least = self.H.every(lambda g: self.empirical_risk(h, S) <= self.empirical_risk(g, S))
        return self.H.has(h) & least

    def within(self, h: C, epsilon: Real) -> Bool:
        """h is within ε of the best in the class."""
        return self.H.every(lambda g: self.risk(h) <= self.risk(g) + epsilon)

    def erm_fails(self, epsilon: Real) -> Callable[[Map[Int, W]], Bool]:
        return lambda S: self.H.some(lambda h: self.erm_may_choose(h, S) & ~self.within(h, epsilon))

    def failure(self, epsilon: Real) -> Real:
        """The probability that ERM, with its ties broken in the worst way, is not within ε."""
        return named("P[ERM fails]", self.D.draws(self.m).pr(self.erm_fails(epsilon)), epsilon)


AnyLoss = Map[Predictor, Map[Outcome, Real]]
Loss = Map[Hypothesis, Map[Outcome, Real]]


def task(D: Law, H: Set[C], loss: Map[C, Map[Outcome, Real]], m: Int) -> Task[C, Outcome]:
    return Task(D, H, lambda h, w: loss[h][w], m)


def bounded(H: Set[Hypothesis], loss: Loss, a: Real | int, b: Real | int) -> Bool:
    return H.every(lambda h: forall(Outcome, lambda w: (a <= loss[h][w]) & (loss[h][w] <= b)))


@theorem("erm")
def representative_suffices(
    D: Law, H: Set[Predictor], loss: AnyLoss, S: Sample, h: Predictor, epsilon: Real, m: Int
) -> Proof:
    """On an ε/2-representative sample, ERM is within ε of the best in the class."""
    t = task(D, H, loss, m)
    return (
        given(m >= 1, t.representative(S, epsilon / 2), t.erm_may_choose(h, S))
        .show(t.within(h, epsilon))
        .by(why="from risk to empirical risk costs ε/2, and so does the way back")
    )


@theorem("erm")
def learns_if_uniform(
    D: Law, H: Set[Predictor], loss: AnyLoss, epsilon: Real, delta: Real, m: Int
) -> Proof:
    """Uniform convergence at ε/2 implies that ERM learns the class, finite or not, to within ε."""
    t = task(D, H, loss, m)
    return (
        given(m >= 1, t.unrepresentative(epsilon / 2) <= delta)
        .show(t.failure(epsilon) <= delta)
        .by(
            for_any(
                Sample,
                lambda S: have(
                    implies(t.erm_fails(epsilon)(S), ~t.representative(S, epsilon / 2)),
                    for_any(
                        Predictor, lambda h: representative_suffices(D, H, loss, S, h, epsilon, m)
                    ),
                ),
            ),
            pr_monotone(
                D.draws(m), t.erm_fails(epsilon), lambda S: ~t.representative(S, epsilon / 2)
            ),
        )
    )


@theorem("erm")
def uniform_tail(
    D: Law, H: Set[Hypothesis], loss: Loss, a: Real, b: Real, epsilon: Real, m: Int
) -> Proof:
    """Hoeffding's inequality for each hypothesis, and a union bound over the class."""
    t, samples = task(D, H, loss, m), D.draws(m)
    each = 2 * exp(-(2 * epsilon**2 / (b - a) ** 2) * m)

    def some_gap(S: Sample) -> Bool:
        return H.some(lambda h: t.gap(h, S) >= epsilon)

    return (
        given(a < b, bounded(H, loss, a, b), epsilon > 0, m >= 1)
        .show(t.unrepresentative(epsilon) <= uniform.tail(H.size(), epsilon, m, b - a))
        .by(
            calc(t.unrepresentative(epsilon))
            .le(
                samples.pr(some_gap),
                pr_monotone(samples, lambda S: ~t.representative(S, epsilon), some_gap),
            )
            .le(
                H.size() * each,
                for_any(Hypothesis, lambda h: hoeffding(D, lambda w: loss[h][w], a, b, epsilon, m)),
                union_of_rare(samples, H, lambda h, S: t.gap(h, S) >= epsilon, each),
            )
        )
    )


@theorem("erm")
def uniform_convergence(
    D: Law, H: Set[Hypothesis], loss: Loss, a: Real, b: Real, epsilon: Real, delta: Real, m: Int
) -> Proof:
    """(b − a)²·ln(2|H|/δ)/(2ε²) draws are ε-representative, but for δ."""
    size, missed = H.size(), task(D, H, loss, m).unrepresentative(epsilon)
    rate = 2 * epsilon**2 / (b - a) ** 2
    return (
        given(
            a < b,
            bounded(H, loss, a, b),
            size >= 1,
            epsilon > 0,
            delta > 0,
            m >= 1,
            uniform.enough(size, epsilon, delta, m, b - a),
        )
        .show(missed <= delta)
        .by(
            calc(missed)
            .le(uniform.tail(size, epsilon, m, b - a), uniform_tail(D, H, loss, a, b, epsilon, m))
            .le(delta, enough_draws(2 * size, rate, delta, m))
        )
    )


@theorem("erm")
def agnostic_tail(
    D: Law, H: Set[Hypothesis], loss: Loss, a: Real, b: Real, epsilon: Real, m: Int
) -> Proof:
    """ERM is not within ε of the best with probability at most 2|H|·exp(−mε²/(2(b − a)²))."""
    failure, half = (
        task(D, H, loss, m).failure(epsilon),
        uniform.tail(H.size(), epsilon / 2, m, b - a),
    )
    tail = agnostic.tail(H.size(), epsilon, m, b - a)
    return (
        given(a < b, bounded(H, loss, a, b), epsilon > 0, m >= 1)
        .show(failure <= tail)
        .by(
            calc(failure)
            .le(
                half,
                uniform_tail(D, H, loss, a, b, epsilon / 2, m),
                learns_if_uniform(D, H, loss, epsilon, half, m),
            )
            .eq(
                tail, have(2 * (epsilon / 2) ** 2 / (b - a) ** 2 == epsilon**2 / (2 * (b - a) ** 2))
            )
        )
    )


@theorem("erm")
def agnostic_pac(
    D: Law, H: Set[Hypothesis], loss: Loss, a: Real, b: Real, epsilon: Real, delta: Real, m: Int
) -> Proof:
    """After 2(b − a)²·ln(2|H|/δ)/ε² draws, ERM is within ε of the best in the class, but for δ."""
    size = H.size()
    return (
        given(
            a < b,
            bounded(H, loss, a, b),
            size >= 1,
            epsilon > 0,
            delta > 0,
            m >= 1,
            agnostic.enough(size, epsilon, delta, m, b - a),
        )
        .show(task(D, H, loss, m).failure(epsilon) <= delta)
        .by(
            have(m >= uniform.samples(size, epsilon / 2, delta, b - a)),
            uniform_convergence(D, H, loss, a, b, epsilon / 2, delta, m),
            learns_if_uniform(D, H, loss, epsilon, delta, m),
        )
    )


def erm_pac(learner: Learner[Any, Any, Any], least_empirical_risk: Provable) -> Provable:
    """The theorem LEARNER.pac, from the invariant that no concept makes fewer mistakes than h.

    At a noise rate below ½ it is about the error against the target, which is never shown.
    """
    require_target_in_class(
        learner, "Leave out `answer`, or prove a bound of your own with `learns`."
    )
    H, concept, rate = class_of(learner), learner.concept, learner.noise_rate

    def pac(run: Experiment[Any, Any, Outcome], epsilon: Real, delta: Real) -> Reason:
        """It minimises mistakes over a finite class, so it has ERM's guarantee, for any labels."""
        D, m, fails = run.D, run.m, run.fails(epsilon)
        t = Task(D, H, run.loss if rate is None else partial(shown_loss, run), m)
        slack = epsilon if rate is None else epsilon * (1 - 2 * rate)

        def is_far(h: Value) -> Reason:
            assert rate is not None
            return have(
                implies(run.error(h) > epsilon, t.risk(h) > t.risk(run.G) + slack),
                risk_under_noise(run, rate, h),
                risk_under_noise(run, rate, run.G),
                pr_impossible(D, lambda w: run.wrong(run.G, w)),
            )

        def is_alike(S: Sample, h: Value) -> Reason:
            counted = total(m, lambda i: run.loss(h, S[i]))
            return induction(m, total(m, lambda i: t.loss(h, S[i])) == counted)

        def is_lower(S: Sample, h: Value, g: Value) -> Reason:
            mine, other = total(m, lambda i: t.loss(h, S[i])), total(m, lambda i: t.loss(g, S[i]))
            return have(implies(mine <= other, mine / m <= other / m))

        def is_erm(S: Sample) -> Reason:
            return have(
                implies(fails(S), t.erm_fails(slack)(S)),
                least_empirical_risk(run.G, run.examples(S), lambda i: run.label(S[i]), m),
                for_any(concept, lambda h: for_any(concept, lambda g: is_lower(S, h, g))),
                []
                if rate is None
                else [for_any(concept, is_far), for_any(concept, lambda h: is_alike(S, h))],
            )

        return [
            have(
                run.failure(epsilon) <= t.failure(slack),
                have(t.failure(slack) == t.failure(slack), why="this is defined, as m ≥ 1"),
                for_any(Sample, is_erm),
                pr_monotone(D.draws(m), fails, t.erm_fails(slack)),
                why="whatever it answers has least empirical risk",
            ),
            have(H.size() >= 1, sums.counts(H)),
            agnostic_pac(D, H, lambda h, w: t.loss(h, w), 0, 1, slack, delta, m),
        ]

    if rate is None:
        return learns(learner, agnostic, size=H.size())(pac)
    pac.__doc__ = "It minimises mistakes, so at a noise rate η its error is at most ε, but for δ."
    return learns(learner, noisy, size=H.size(), rate=rate)(pac)


@theorem("erm")
def needs_bounded_loss(D: Law, rare: Event, huge: Real, m: Int) -> Proof:
    """For any m, a loss can have any risk and yet be 0 on the whole sample half of the time."""
    p, samples = D.pr(lambda w: rare.has(w)), D.draws(m)

    def loss(w: Outcome) -> Real:
        return ite(rare.has(w), huge, 0)

    def looks_perfect(S: Sample) -> Bool:
        return total(m, lambda i: loss(S[i])) == 0

    def unseen(S: Sample) -> Bool:
        return never(rare.has, S, m)

    return (
        given(m >= 1, p > 0, p * m <= Fraction(1, 2))
        .show((D.mean(loss) == huge * p) & (samples.pr(looks_perfect) >= Fraction(1, 2)))
        .by(
            mean_of_two_values(D, rare, huge, 0),
            calc(Fraction(1, 2))
            .le((1 - p) ** m, power_above_line(p, m))
            .eq(
                samples.pr(unseen),
                independent_draws(D, lambda w: ~rare.has(w), m),
                pr_complement(D, rare),
            )
            .le(
                samples.pr(looks_perfect),
                for_any(Sample, lambda S: induction(m, implies(unseen(S), looks_perfect(S)))),
                pr_monotone(samples, unseen, looks_perfect),
            ),
        )
    )
