"""Everything that the catalogue's proofs assume. Nothing here mentions a learner."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from pacspec import (
    Bool,
    Distribution,
    Element,
    Goal,
    Int,
    Map,
    Outcome,
    Real,
    Set,
    axiom,
    choose,
    every,
    everything,
    exists,
    exp,
    floor,
    forall,
    given,
    implies,
    ite,
    ln,
    total,
)

__all__ = [
    "blumer",
    "campi_garatti",
    "count_subsets",
    "exp_add",
    "exp_ln",
    "exp_tangent",
    "hoeffding",
    "independent_draws",
    "mean_congruent",
    "mean_of_two_values",
    "pascal",
    "pr_complement",
    "pr_either",
    "pr_impossible",
    "pr_monotone",
    "pr_nonnegative",
    "pr_split",
    "quantile",
    "sperner",
    "sum_empty",
    "sum_insert",
    "sum_same_set",
]


class Item(Element):
    """It stands for any finite type."""


Law = Distribution[Outcome]
Event = Set[Outcome]
Sample = Map[Int, Outcome]
Score = Map[Outcome, Real]


@axiom("base")
def pr_nonnegative(D: Law, A: Event) -> Goal:
    """No probability is negative."""
    return given().show(D.pr(lambda w: A.has(w)) >= 0)


@axiom("base")
def pr_impossible(D: Law, A: Event) -> Goal:
    """An event with no outcomes has probability 0."""
    return given(forall(Outcome, lambda w: ~A.has(w))).show(D.pr(lambda w: A.has(w)) == 0)


@axiom("base")
def pr_complement(D: Law, A: Event) -> Goal:
    """An event happens or it does not."""
    return given().show(D.pr(lambda w: ~A.has(w)) == 1 - D.pr(lambda w: A.has(w)))


@axiom("base")
def pr_monotone(D: Law, A: Event, B: Event) -> Goal:
    """An event is no likelier than one that it implies."""
    return given(forall(Outcome, lambda w: implies(A.has(w), B.has(w)))).show(
        D.pr(lambda w: A.has(w)) <= D.pr(lambda w: B.has(w))
    )


@axiom("base")
def pr_either(D: Law, A: Event, B: Event) -> Goal:
    """P[A or B] ≤ P[A] + P[B]."""
    return given().show(
        D.pr(lambda w: A.has(w) | B.has(w)) <= D.pr(lambda w: A.has(w)) + D.pr(lambda w: B.has(w))
    )


@axiom("base")
def pr_split(D: Law, A: Event, B: Event) -> Goal:
    """An event happens with another or without it."""
    both, alone = D.pr(lambda w: A.has(w) & B.has(w)), D.pr(lambda w: A.has(w) & ~B.has(w))
    return given().show(D.pr(lambda w: A.has(w)) == both + alone)


@axiom("base")
def quantile(D: Law, A: Event, f: Score, t: Real) -> Goal:
    """Some cut has at least t of an event's mass at or above it, and at most t above it."""

    def is_cut(c: Real) -> Bool:
        reaches = D.pr(lambda w: A.has(w) & (f[w] >= c)) >= t
        return reaches & (D.pr(lambda w: A.has(w) & (f[w] > c)) <= t)

    return given(t > 0, D.pr(lambda w: A.has(w)) > t).show(exists(Real, is_cut))


@axiom("base")
def mean_of_two_values(D: Law, A: Event, a: Real, b: Real) -> Goal:
    """The expectation of a quantity that is a on an event, and b off it."""
    p = D.pr(lambda w: A.has(w))
    return given().show(D.mean(lambda w: ite(A.has(w), a, b)) == a * p + b * (1 - p))


@axiom("base")
def mean_congruent(D: Law, f: Map[Outcome, Real], g: Map[Outcome, Real]) -> Goal:
    """An expectation does not depend on how its quantity is written."""
    return given(f == g).show(D.mean(lambda w: f[w]) == D.mean(lambda w: g[w]))


@axiom("base")
def independent_draws(D: Law, A: Event, m: Int) -> Goal:
    """All m draws land in an event with the m-th power of its probability."""
    return given(m >= 0).show(
        D.draws(m).pr(lambda S: every(m, lambda i: A.has(S[i]))) == D.pr(lambda w: A.has(w)) ** m
    )


@axiom("base")
def sum_empty(among: Set[Item], f: Map[Item, Real]) -> Goal:
    """A sum of no terms is 0."""
    return given(among == Set[Item].empty()).show(among.sum(lambda e: f[e]) == 0)


@axiom("base")
def sum_insert(among: Set[Item], new: Item, f: Map[Item, Real]) -> Goal:
    """One more element adds one more term."""
    return given(~among.has(new)).show(
        among.plus(new).sum(lambda e: f[e]) == among.sum(lambda e: f[e]) + f[new]
    )


@axiom("base")
def sum_same_set(A: Set[Item], B: Set[Item], f: Map[Item, Real]) -> Goal:
    """A sum does not depend on how its set is written."""
    return given(A == B).show(A.sum(lambda e: f[e]) == B.sum(lambda e: f[e]))


@axiom("base")
def count_subsets(whole: Set[Item]) -> Goal:
    """N things have 2^N subsets."""
    return given(whole == everything(Item)).show(everything(Set[Item]).size() == 2 ** whole.size())


@axiom("base")
def pascal(n: Real, k: Int) -> Goal:
    """Pascal's triangle: its edges, and the rule for each other entry."""
    rule = choose(n + 1, k + 1) == choose(n, k) + choose(n, k + 1)
    return given(k >= 0).show((choose(n, 0) == 1) & (choose(0, k + 1) == 0) & rule)


@axiom("base")
def exp_add(x: Real, y: Real) -> Goal:
    """exp turns sums into products."""
    return given().show(exp(x + y) == exp(x) * exp(y))


@axiom("base")
def exp_tangent(x: Real) -> Goal:
    """exp lies above its tangent at 0."""
    return given().show(1 + x <= exp(x))


@axiom("base")
def exp_ln(x: Real) -> Goal:
    """exp undoes ln."""
    return given(x > 0).show(exp(ln(x)) == x)


@axiom("base")
def hoeffding(D: Law, f: Map[Outcome, Real], a: Real, b: Real, epsilon: Real, m: Int) -> Goal:
    """Hoeffding's inequality: the mean of m bounded draws is rarely far from its expectation."""
    bounded = forall(Outcome, lambda w: (a <= f[w]) & (f[w] <= b))
    expected = D.mean(lambda w: f[w])
    return given(a < b, bounded, epsilon > 0, m >= 1).show(
        D.draws(m).pr(lambda S: abs(total(m, lambda i: f[S[i]]) / m - expected) >= epsilon)
        <= 2 * exp(-(2 * epsilon**2 / (b - a) ** 2) * m)
    )


@axiom("base")
def sperner(whole: Set[Item], family: Set[Set[Item]]) -> Goal:
    """Sperner's theorem: of N things, at most C(N, ⌊N/2⌋) subsets have none inside another."""
    n = whole.size()
    antichain = family.every(lambda A: (A <= whole) & family.every(lambda B: ~(A < B)))
    return given(antichain).show(family.size() <= choose(n, floor(n / 2)))


def beyond(A: Event, f: Score, S: Sample, m: Int) -> Callable[[Outcome], Bool]:
    """The outcomes of A that score more than every outcome of A in the sample."""
    return lambda w: A.has(w) & every(m, lambda i: implies(A.has(S[i]), f[S[i]] < f[w]))


def mass_beyond(D: Law, A: Event, among: Set[Any], f: Map[Any, Score], S: Sample, m: Int) -> Real:
    """Of the outcomes that are beyond the sample by one or more of several scores."""
    return D.pr(lambda w: among.some(lambda e: beyond(A, f[e], S, m)(w)))


def fewer_than(k: Int, m: Int, p: Real) -> Real:
    """P[Binomial(m, p) < k]."""
    return total(k, lambda i: ite(i <= m, choose(m, i) * p**i * (1 - p) ** (m - i), 0))


@axiom("base")
def campi_garatti(
    D: Law, A: Event, among: Set[Item], f: Map[Item, Score], epsilon: Real, m: Int
) -> Goal:
    """Campi and Garatti (2008), Theorem 1: more than ε lies beyond a sample's k extremes rarely."""
    k = among.size()
    return given(k >= 1, epsilon >= 0, epsilon <= 1, m >= 0).show(
        D.draws(m).pr(lambda S: mass_beyond(D, A, among, f, S, m) > epsilon)
        <= fewer_than(k, m, epsilon)
    )


class Predictor(Element, finite=False):
    """A member of a class that need not be finite."""


Says = Callable[[Any, Any], Bool]


def labels_so(
    H: Set[Any], says: Says, points: Map[Int, Any], k: Int | int, labels: Set[Int]
) -> Bool:
    return H.some(lambda h: every(k, lambda i: says(h, points[i]) == labels.has(i)))


def shatters(H: Set[Any], says: Says, points: Map[Int, Any], k: Int | int) -> Bool:
    """Whether the class labels points[0], …, points[k − 1] in every way."""
    return forall(Set[Int], lambda labels: labels_so(H, says, points, k, labels))


def net_size(d: Real, epsilon: Real, delta: Real | Fraction) -> Real:
    """max((4/ε) log₂(2/δ), (8d/ε) log₂(13/ε))."""
    sure, fine = 4 / epsilon * ln(2 / delta), 8 * d / epsilon * ln(13 / epsilon)
    return ite(sure >= fine, sure, fine) / ln(2)


@axiom("base")
def blumer(
    D: Law, H: Set[Predictor], A: Map[Predictor, Event], d: Int, epsilon: Real, delta: Real, m: Int
) -> Goal:
    """Blumer et al. (1989): a sample meets every likely event of a class of small VC dimension."""

    def is_missed(h: Predictor, S: Sample) -> Bool:
        return every(m, lambda i: ~A[h].has(S[i])) & (D.pr(lambda w: A[h].has(w)) > epsilon)

    small = forall(Sample, lambda points: ~shatters(H, lambda h, w: A[h].has(w), points, d + 1))
    return given(
        d >= 0, small, epsilon > 0, delta > 0, m >= 0, m >= net_size(d, epsilon, delta)
    ).show(D.draws(m).pr(lambda S: H.some(lambda h: is_missed(h, S))) <= delta)


# Theorems with long proofs, which are taken from the literature.
DEEP = hoeffding, sperner, campi_garatti, blumer
