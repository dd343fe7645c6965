"""Everything that the catalogue's proofs assume. Nothing here mentions a learner."""

from pacspec import (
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
    "count_subsets",
    "exp_add",
    "exp_ln",
    "exp_tangent",
    "hoeffding",
    "independent_draws",
    "mean_of_two_values",
    "pr_complement",
    "pr_either",
    "pr_impossible",
    "pr_monotone",
    "pr_nonnegative",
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
def mean_of_two_values(D: Law, A: Event, a: Real, b: Real) -> Goal:
    """The expectation of a quantity that is a on an event, and b off it."""
    p = D.pr(lambda w: A.has(w))
    return given().show(D.mean(lambda w: ite(A.has(w), a, b)) == a * p + b * (1 - p))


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
