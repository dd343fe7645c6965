"""Facts about finite sums, each by induction on the set."""

from collections.abc import Callable

from pacspec import (
    TRUE,
    Bool,
    Element,
    Int,
    Map,
    Proof,
    Real,
    Reason,
    Set,
    every,
    for_any,
    given,
    implies,
    induction,
    ite,
    theorem,
    total,
)

from . import logic
from .base import Item, sum_empty, sum_insert, sum_same_set

__all__ = [
    "added",
    "all_but_one",
    "at_most",
    "congruent",
    "congruent_totals",
    "constant",
    "counts",
    "last_term",
    "linear",
    "monotone",
    "nonnegative",
    "one_gains",
    "one_term",
    "part_is_smaller",
    "same",
    "scaled",
    "splits",
    "squares",
    "swap",
]

Terms = Map[Item, Real]


class Column(Element):
    """It stands for a second finite type."""


def term_by_term(
    among: Set[Item], formula: Bool, *summands: Callable[[Item], Real | int]
) -> Reason:
    """Induction on a set, where all that is needed is what each sum gains from one element."""
    return induction(
        among,
        formula,
        base=[sum_empty(Set[Item].empty(), f) for f in summands],
        step=lambda rest, e: [sum_insert(rest, e, f) for f in summands],
    )


@theorem("sum")
def counts(among: Set[Item]) -> Proof:
    """A set's size is a sum of ones. It is at least 1 if the set has a member."""
    claim = (among.size() == among.sum(lambda e: 1)) & (
        among.size() >= ite(among.some(lambda e: TRUE), 1, 0)
    )
    return given().show(claim).by(term_by_term(among, claim, lambda e: 1))


@theorem("sum")
def part_is_smaller(whole: Set[Item], part: Set[Item]) -> Proof:
    """A subset has no more elements."""
    none = Set[Item].empty()

    def one(e: Item) -> int:
        return 1

    fits = induction(
        whole,
        (part & whole).sum(one) <= whole.sum(one),
        base=[sum_empty(part & none, one), sum_empty(none, one)],
        step=lambda rest, e: [
            sum_insert(rest, e, one),
            sum_insert(part & rest, e, one),
            sum_same_set(part & rest.plus(e), (part & rest).plus(e), one),
            sum_same_set(part & rest.plus(e), part & rest, one),
        ],
    )
    return (
        given(part <= whole)
        .show(part.size() <= whole.size())
        .by(fits, sum_same_set(part, part & whole, one))
    )


@theorem("sum")
def splits(whole: Set[Item], side: Set[Item]) -> Proof:
    """A set is as large as its two parts together, and only an empty part counts for nothing."""

    def one(e: Item) -> int:
        return 1

    def grows(part: Callable[[Set[Item]], Set[Item]], rest: Set[Item], e: Item) -> Reason:
        return [
            sum_insert(part(rest), e, one),
            sum_same_set(part(rest.plus(e)), part(rest).plus(e), one),
            sum_same_set(part(rest.plus(e)), part(rest), one),
        ]

    none, inside, outside = Set[Item].empty(), whole & side, whole - side
    added = induction(
        whole,
        inside.sum(one) + outside.sum(one) == whole.sum(one),
        base=[sum_empty(each, one) for each in (none, none & side, none - side)],
        step=lambda rest, e: [
            sum_insert(rest, e, one),
            grows(lambda s: s & side, rest, e),
            grows(lambda s: s - side, rest, e),
        ],
    )
    claim = inside.size() + outside.size() == whole.size()
    for part in inside, outside:
        claim &= ite(part.some(lambda e: TRUE), part.size() >= 1, part.size() == 0)
    each = [[counts(part), sum_empty(part, one)] for part in (inside, outside)]
    return given().show(claim).by(added, counts(whole), each)


@theorem("sum")
def monotone(among: Set[Item], f: Terms, g: Terms) -> Proof:
    """Smaller terms have a smaller sum."""
    smaller = among.every(lambda e: f[e] <= g[e])
    claim = among.sum(lambda e: f[e]) <= among.sum(lambda e: g[e])
    return (
        given(smaller)
        .show(claim)
        .by(term_by_term(among, implies(smaller, claim), lambda e: f[e], lambda e: g[e]))
    )


@theorem("sum")
def linear(among: Set[Item], f: Terms, g: Terms, c: Real, k: Terms) -> Proof:
    """If f = g + c·k term by term, then so are the sums."""
    termwise = among.every(lambda e: f[e] == g[e] + c * k[e])
    claim = among.sum(lambda e: f[e]) == among.sum(lambda e: g[e]) + c * among.sum(lambda e: k[e])
    return (
        given(termwise)
        .show(claim)
        .by(
            term_by_term(
                among, implies(termwise, claim), lambda e: f[e], lambda e: g[e], lambda e: k[e]
            )
        )
    )


@theorem("sum")
def same(among: Set[Item], f: Terms, g: Terms) -> Proof:
    """Equal terms have equal sums."""
    return (
        given(among.every(lambda e: f[e] == g[e]))
        .show(among.sum(lambda e: f[e]) == among.sum(lambda e: g[e]))
        .by(linear(among, f, g, 0, g))
    )


@theorem("sum")
def congruent(A: Set[Item], B: Set[Item], f: Terms, g: Terms) -> Proof:
    """Equal terms over equal sets have equal sums. No proof needs to cite this."""
    return (
        given(A == B, A.every(lambda e: f[e] == g[e]))
        .show(A.sum(lambda e: f[e]) == B.sum(lambda e: g[e]))
        .by(same(A, f, g), sum_same_set(A, B, g))
    )


@theorem("sum")
def congruent_totals(n: Int, k: Int, f: Map[Int, Real], g: Map[Int, Real]) -> Proof:
    """Equal terms have equal totals. No proof needs to cite this."""
    termwise = every(n, lambda i: f[i] == g[i])
    first = total(n, lambda i: f[i])
    claim = first == total(n, lambda i: g[i])
    return (
        given(n >= 0, n == k, termwise)
        .show(first == total(k, lambda i: g[i]))
        .by(induction(n, implies(termwise, claim)))
    )


@theorem("sum")
def scaled(among: Set[Item], c: Real, f: Terms) -> Proof:
    """A common factor comes out of a sum."""
    claim = among.sum(lambda e: c * f[e]) == c * among.sum(lambda e: f[e])
    return given().show(claim).by(term_by_term(among, claim, lambda e: c * f[e], lambda e: f[e]))


@theorem("sum")
def nonnegative(among: Set[Item], f: Terms) -> Proof:
    """Terms that are at least 0 sum to at least 0."""
    each, claim = among.every(lambda e: f[e] >= 0), among.sum(lambda e: f[e]) >= 0
    return given(each).show(claim).by(term_by_term(among, implies(each, claim), lambda e: f[e]))


@theorem("sum")
def at_most(among: Set[Item], f: Terms, c: Real) -> Proof:
    """N terms of at most c sum to at most N·c."""
    small, whole = among.every(lambda e: f[e] <= c), among.sum(lambda e: f[e])
    claim = implies(small, whole <= among.sum(lambda e: 1) * c)
    return (
        given(small)
        .show(whole <= among.size() * c)
        .by(term_by_term(among, claim, lambda e: f[e], lambda e: 1), counts(among))
    )


@theorem("sum")
def constant(among: Set[Item], c: Real) -> Proof:
    """N terms of c sum to N·c."""
    claim = among.sum(lambda e: c) == among.size() * c
    return given().show(claim).by(term_by_term(among, claim, lambda e: c, lambda e: 1))


@theorem("sum")
def added(among: Set[Item], f: Terms, g: Terms) -> Proof:
    """The sum of f + g is the sum of f plus the sum of g."""
    both = among.sum(lambda e: f[e] + g[e])
    return (
        given()
        .show(both == among.sum(lambda e: f[e]) + among.sum(lambda e: g[e]))
        .by(linear(among, lambda e: f[e] + g[e], f, 1, g))
    )


@theorem("sum")
def one_term(among: Set[Item], f: Terms, one: Item) -> Proof:
    """Where no term is negative, none is more than the sum."""
    whole = among.sum(lambda e: f[e])
    each, claim = among.every(lambda e: f[e] >= 0), whole >= ite(among.has(one), f[one], 0)
    return (
        given(each, among.has(one))
        .show(f[one] <= whole)
        .by(term_by_term(among, implies(each, claim & (whole >= 0)), lambda e: f[e]))
    )


@theorem("sum")
def one_gains(among: Set[Item], f: Terms, g: Terms, one: Item) -> Proof:
    """Where no term shrinks, the sum gains at least what one term does."""

    def gain(e: Item) -> Real:
        return g[e] - f[e]

    return (
        given(among.every(lambda e: f[e] <= g[e]), among.has(one))
        .show(among.sum(lambda e: f[e]) + gain(one) <= among.sum(lambda e: g[e]))
        .by(one_term(among, gain, one), linear(among, g, f, 1, gain))
    )


@theorem("sum")
def last_term(k: Int, f: Map[Int, Real]) -> Proof:
    """A total of no terms is 0, and any other is its last term more than the one before."""

    def below(n: Int | int) -> Real:
        return total(n, lambda i: f[i])

    before = k - 1
    return (
        given(k >= 0)
        .show(below(k) == ite(k == 0, 0, below(before) + f[before]))
        .by(
            logic.same(0, k, lambda n: below(n) == 0),
            logic.same(before + 1, k, lambda n: below(n) == below(before) + f[before]),
        )
    )


@theorem("sum")
def all_but_one(among: Set[Item], f: Terms, out: Item) -> Proof:
    """Leaving one term out takes it off the sum."""

    def others(e: Item) -> Real:
        return f[e] * ite(e == out, 0, 1)

    claim = among.sum(others) == among.sum(lambda e: f[e]) - ite(among.has(out), f[out], 0)
    return given().show(claim).by(term_by_term(among, claim, others, lambda e: f[e]))


@theorem("sum")
def squares(among: Set[Item], weight: Terms, v: Terms, c: Real) -> Proof:
    """A weighted sum of squared distances from c, multiplied out."""
    summands: list[Callable[[Item], Real]] = [
        lambda e: weight[e] * (v[e] - c) ** 2,
        lambda e: weight[e] * v[e] ** 2,
        lambda e: weight[e] * v[e],
        lambda e: weight[e],
    ]
    distances, second, first, whole = map(among.sum, summands)
    claim = distances == second - 2 * c * first + c * c * whole
    return given().show(claim).by(term_by_term(among, claim, *summands))


@theorem("sum")
def swap(
    rows: Set[Item], columns: Set[Column], weight: Terms, f: Map[Item, Map[Column, Real]]
) -> Proof:
    """A weighted double sum may be taken in either order."""

    def row(among: Set[Column]) -> Callable[[Item], Real]:
        return lambda e: weight[e] * among.sum(lambda c: f[e][c])

    def column(c: Column) -> Real:
        return rows.sum(lambda e: weight[e] * f[e][c])

    none = Set[Column].empty()
    claim = rows.sum(row(columns)) == columns.sum(column)
    return (
        given()
        .show(claim)
        .by(
            induction(
                columns,
                claim,
                base=[
                    sum_empty(none, column),
                    for_any(Item, lambda e: sum_empty(none, lambda c: f[e][c])),
                    linear(rows, row(none), row(none), 1, row(none)),
                ],
                step=lambda rest, new: [
                    sum_insert(rest, new, column),
                    for_any(Item, lambda e: sum_insert(rest, new, lambda c: f[e][c])),
                    linear(
                        rows, row(rest.plus(new)), row(rest), 1, lambda e: weight[e] * f[e][new]
                    ),
                ],
            )
        )
    )
