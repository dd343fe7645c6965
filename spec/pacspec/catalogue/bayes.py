"""The best predictor under each of three losses, and its risk, for any finite inputs and labels.

P[x][y] is the probability of input x with label y. Where an input has probability 0, any
prediction will do, so "f is P's conditional mean" is written without dividing by P[x].
"""

from collections.abc import Callable

from pacspec import (
    Bool,
    Element,
    Map,
    Proof,
    Real,
    Reason,
    calc,
    everything,
    for_any,
    forall,
    given,
    have,
    implies,
    ite,
    ln,
    named,
    suppose,
    theorem,
)

from . import sums
from .analysis import ln_product
from .base import exp_ln, exp_tangent

__all__: list[str] = []


class Input(Element):
    """What a predictor sees."""


class Label(Element):
    """What it must predict."""


class Axis(Element, plural="axes"):
    """A coordinate of a label that is a real vector."""


Weights = Map[Label, Real]
Joint = Map[Input, Weights]
Vector = Map[Axis, Real]

INPUTS, LABELS, AXES = everything(Input), everything(Label), everything(Axis)


def mass(w: Weights) -> Real:
    return named("mass", LABELS.sum(lambda y: w[y]), w)


def nonnegative(w: Weights) -> Bool:
    return forall(Label, lambda y: w[y] >= 0)


def is_distribution(P: Joint) -> Bool:
    return forall(Input, lambda x: nonnegative(P[x])) & (INPUTS.sum(lambda x: mass(P[x])) == 1)


def is_most_probable(w: Weights, guess: Label) -> Bool:
    return forall(Label, lambda y: w[y] <= w[guess])


def mistakes(w: Weights, guess: Label) -> Real:
    return LABELS.sum(lambda y: w[y] * ite(y == guess, 0, 1))


@theorem("bayes")
def zero_one(P: Joint, f: Map[Input, Label], g: Map[Input, Label]) -> Proof:
    """Under the 0-1 loss the most probable label is best, with risk 1 − Σₓ max_y P[x][y]."""

    def at(predictor: Map[Input, Label]) -> Callable[[Input], Real]:
        return lambda x: mistakes(P[x], predictor[x])

    most_probable = forall(Input, lambda x: is_most_probable(P[x], f[x]))
    all_else = for_any(Input, lambda x: [sums.all_but_one(LABELS, P[x], p[x]) for p in (f, g)])
    optimal = INPUTS.sum(at(f)) <= INPUTS.sum(at(g))
    risk = INPUTS.sum(at(f)) == 1 - INPUTS.sum(lambda x: P[x][f[x]])
    return (
        given(is_distribution(P), most_probable)
        .show(optimal & risk)
        .by(
            have(
                optimal,
                all_else,
                sums.monotone(INPUTS, at(f), at(g)),
                why="a guess loses all the mass but its own",
            ),
            have(
                risk,
                all_else,
                sums.linear(INPUTS, at(f), lambda x: mass(P[x]), -1, lambda x: P[x][f[x]]),
            ),
        )
    )


def squared_distance(value: Vector, guess: Vector) -> Real:
    return AXES.sum(lambda a: (value[a] - guess[a]) ** 2)


def scatter(w: Weights, v: Map[Label, Vector], guess: Vector) -> Real:
    """The square loss of one guess, weighted over the labels, whose values are v."""
    return LABELS.sum(lambda y: w[y] * squared_distance(v[y], guess))


def is_mean(w: Weights, v: Map[Label, Vector], mean: Vector) -> Bool:
    return forall(Axis, lambda a: mean[a] * mass(w) == LABELS.sum(lambda y: w[y] * v[y][a]))


def variance(w: Weights, v: Map[Label, Vector], mean: Vector) -> Callable[[Axis], Real]:
    """E[Y²] − E[Y]² in one coordinate, times the whole weight."""
    return lambda a: LABELS.sum(lambda y: w[y] * v[y][a] ** 2) - mass(w) * mean[a] ** 2


@theorem("bayes")
def mean_is_nearest(w: Weights, v: Map[Label, Vector], mean: Vector, guess: Vector) -> Proof:
    """At one input: the mean has the least square loss, and that loss is the variance."""

    def along(point: Vector) -> Callable[[Axis], Real]:
        return lambda a: LABELS.sum(lambda y: w[y] * (v[y][a] - point[a]) ** 2)

    def by_axis(point: Vector) -> Reason:
        return sums.swap(LABELS, AXES, w, lambda y, a: (v[y][a] - point[a]) ** 2)

    weighty = have(mass(w) >= 0, sums.nonnegative(LABELS, w))

    def one_axis(a: Axis) -> Reason:
        mine = have(mean[a] * mass(w) == LABELS.sum(lambda y: w[y] * v[y][a]))
        expanded = [sums.squares(LABELS, w, lambda y: v[y][a], p[a]) for p in (mean, guess)]
        excess = along(guess)(a) == along(mean)(a) + mass(w) * (guess[a] - mean[a]) ** 2
        return [
            have(along(mean)(a) == variance(w, v, mean)(a), mine, expanded[0]),
            have(along(mean)(a) <= along(guess)(a), have(excess, mine, expanded), weighty),
        ]

    each = for_any(Axis, one_axis)
    least, spread = scatter(w, v, mean), variance(w, v, mean)
    return (
        given(nonnegative(w), is_mean(w, v, mean))
        .show((least <= scatter(w, v, guess)) & (least == AXES.sum(spread)))
        .by(
            each,
            by_axis(mean),
            by_axis(guess),
            sums.monotone(AXES, along(mean), along(guess)),
            sums.same(AXES, along(mean), spread),
        )
    )


@theorem("bayes")
def square(P: Joint, v: Map[Label, Vector], f: Map[Input, Vector], g: Map[Input, Vector]) -> Proof:
    """Under the square loss E[Y | x] is best, with risk E Var(Y | X), summed over coordinates."""

    def at(predictor: Map[Input, Vector]) -> Callable[[Input], Real]:
        return lambda x: scatter(P[x], v, predictor[x])

    def spread(x: Input) -> Real:
        return AXES.sum(variance(P[x], v, f[x]))

    risk = INPUTS.sum(at(f))
    return (
        given(is_distribution(P), forall(Input, lambda x: is_mean(P[x], v, f[x])))
        .show((risk <= INPUTS.sum(at(g))) & (risk == INPUTS.sum(spread)))
        .by(
            for_any(
                Input,
                lambda x: have(
                    (at(f)(x) <= at(g)(x)) & (at(f)(x) == spread(x)),
                    mean_is_nearest(P[x], v, f[x], g[x]),
                ),
            ),
            sums.monotone(INPUTS, at(f), at(g)),
            sums.same(INPUTS, at(f), spread),
        )
    )


def surprise(weight: Real, probability: Real) -> Real:
    """−weight·ln(probability), where 0·ln 0 is 0."""
    return ite(weight > 0, -weight * ln(probability), 0)


def cross_entropy(w: Weights, q: Weights) -> Real:
    return LABELS.sum(lambda y: surprise(w[y], q[y]))


def entropy(w: Weights) -> Real:
    """The entropy of w scaled to sum to 1, times the whole weight."""
    return cross_entropy(w, w) - surprise(mass(w), mass(w))


def is_law(w: Weights, f: Weights) -> Bool:
    """f is w scaled to sum to 1."""
    return forall(Label, lambda y: (f[y] >= 0) & (f[y] * mass(w) == w[y]))


def has_finite_loss(w: Weights, q: Weights) -> Bool:
    """Any other forecast gives probability 0 to a label that occurs, and has infinite risk."""
    return nonnegative(q) & (mass(q) == 1) & forall(Label, lambda y: implies(w[y] > 0, q[y] > 0))


@theorem("bayes")
def gibbs_term(w: Real, whole: Real, f: Real, q: Real) -> Proof:
    """One term of Gibbs' inequality, from ln t ≤ t − 1 at t = q/f."""
    t = q / f
    bound = suppose(
        w > 0,
        have(
            w * (ln(q) - ln(f)) <= whole * q - w,
            have(
                ln(q) - ln(f) <= t - 1,
                ln_product(t, f),
                exp_ln(t),
                exp_tangent(ln(t)),
                have((f > 0) & (t * f == q)),
            ),
        ),
    )
    split = suppose(w > 0, have(ln(w) == ln(f) + ln(whole), ln_product(f, whole)))
    scale = ite(whole > 0, ln(whole), 0)
    return (
        given(whole >= 0, f >= 0, f * whole == w, q >= 0, implies(w > 0, q > 0))
        .show(
            (surprise(w, f) <= surprise(w, q) + whole * q - w)
            & (surprise(w, f) == surprise(w, w) + scale * w)
        )
        .by(bound, split)
    )


@theorem("bayes")
def gibbs(w: Weights, f: Weights, q: Weights) -> Proof:
    """At one input: the true law has the least log loss, and that loss is its entropy."""
    whole, least = mass(w), cross_entropy(w, f)
    weighty = have(whole >= 0, sums.nonnegative(LABELS, w))
    each = for_any(Label, lambda y: gibbs_term(w[y], whole, f[y], q[y]))

    def slack(y: Label) -> Real:
        return whole * q[y] - w[y]

    def loosened(y: Label) -> Real:
        return surprise(w[y], q[y]) + slack(y)

    def own(y: Label) -> Real:
        return surprise(w[y], f[y])

    scale = ite(whole > 0, ln(whole), 0)
    return (
        given(nonnegative(w), is_law(w, f), has_finite_loss(w, q))
        .show((least <= cross_entropy(w, q)) & (least == entropy(w)))
        .by(
            calc(least)
            .le(LABELS.sum(loosened), weighty, each, sums.monotone(LABELS, own, loosened))
            .eq(
                cross_entropy(w, q) + LABELS.sum(slack),
                sums.linear(LABELS, loosened, lambda y: surprise(w[y], q[y]), 1, slack),
            )
            .eq(
                cross_entropy(w, q),
                sums.linear(LABELS, lambda y: whole * q[y], slack, 1, w),
                sums.scaled(LABELS, whole, q),
                why="q sums to 1",
            ),
            calc(least)
            .eq(
                cross_entropy(w, w) + scale * whole,
                weighty,
                each,
                sums.linear(LABELS, own, lambda y: surprise(w[y], w[y]), scale, w),
            )
            .eq(entropy(w), weighty),
        )
    )


@theorem("bayes")
def log(P: Joint, f: Map[Input, Weights], g: Map[Input, Weights]) -> Proof:
    """Under the log loss the law of Y given x is best, with risk H(Y | X) = H(X, Y) − H(X)."""

    def at(predictor: Map[Input, Weights]) -> Callable[[Input], Real]:
        return lambda x: cross_entropy(P[x], predictor[x])

    def of_input(x: Input) -> Real:
        return surprise(mass(P[x]), mass(P[x]))

    risk = INPUTS.sum(at(f))
    return (
        given(
            is_distribution(P),
            forall(Input, lambda x: is_law(P[x], f[x]) & has_finite_loss(P[x], g[x])),
        )
        .show((risk <= INPUTS.sum(at(g))) & (risk == INPUTS.sum(at(P)) - INPUTS.sum(of_input)))
        .by(
            for_any(
                Input,
                lambda x: have(
                    (at(f)(x) <= at(g)(x)) & (at(f)(x) == at(P)(x) - of_input(x)),
                    gibbs(P[x], f[x], g[x]),
                ),
            ),
            sums.monotone(INPUTS, at(f), at(g)),
            sums.linear(INPUTS, at(f), at(P), -1, of_input),
        )
    )
