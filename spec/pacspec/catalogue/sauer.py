"""Sauer's lemma, by induction on the points."""

from collections.abc import Callable
from typing import Any

from pacspec import (
    Bool,
    Int,
    Map,
    Proof,
    Reason,
    Record,
    Set,
    choose,
    everything,
    for_any,
    forall,
    given,
    have,
    implies,
    induction,
    suppose,
    theorem,
    total,
)

from . import binomials, counting, logic, sums
from .base import Item, sum_empty
from .finite_class import Hypothesis

__all__ = ["few_small_sets", "sauer"]

Points = Set[Item]
Class = Set[Hypothesis]
Says = Callable[[Any, Item], Bool]


class Case(Record):
    H: Class
    k: Int


def labels_so(H: Set[Any], says: Says, points: Points) -> Callable[[Points], Bool]:
    return lambda labels: H.some(lambda h: points.every(lambda p: says(h, p) == labels.has(p)))


def shatters(H: Set[Any], says: Says, points: Points) -> Bool:
    """Whether the class labels these points in every way."""
    return forall(Points, labels_so(H, says, points))


def with_a_twin(H: Class, says: Says, rest: Points, new: Item) -> Class:
    """Those that accept the new point, and that another matches on the rest but not there."""

    def are_twins(g: Hypothesis, h: Hypothesis) -> Bool:
        return ~says(g, new) & rest.every(lambda p: says(g, p) == says(h, p))

    return Class.where(lambda h: says(h, new) & H.some(lambda g: are_twins(g, h)))


@theorem("vc")
def twins_shatter(
    H: Class, labels: Map[Hypothesis, Points], rest: Points, new: Item, some: Points
) -> Proof:
    """What the twins shatter, the class shatters with the new point too."""

    def says(h: Hypothesis, p: Item) -> Bool:
        return labels[h].has(p)

    twins = H & with_a_twin(H, says, rest, new)
    before, after = labels_so(twins, says, some), labels_so(H, says, some.plus(new))

    def by_one_or_the_other(wanted: Points) -> Reason:
        return have(
            implies(forall(Points, before), after(wanted)),
            have(implies(before(wanted), after(wanted))),
            logic.instance(wanted, before),
        )

    return (
        given(some <= rest, ~rest.has(new))
        .show(implies(forall(Points, before), forall(Points, after)))
        .by(for_any(Points, by_one_or_the_other))
    )


@theorem("vc")
def few_labellings(points: Points, H: Class, labels: Map[Hypothesis, Points], k: Int) -> Proof:
    """At most Σ(i < k: C(n, i)) hypotheses differ on n points and shatter no k of them."""

    def says(h: Hypothesis, p: Item) -> Bool:
        return labels[h].has(p)

    def agree(g: Hypothesis, h: Hypothesis, on: Points) -> Bool:
        return on.every(lambda p: says(g, p) == says(h, p))

    def differ(H: Class, on: Points) -> Bool:
        return H.every(lambda g: H.every(lambda h: implies(agree(g, h, on), g == h)))

    def is_small(H: Class, on: Points, k: Int) -> Callable[[Points], Bool]:
        return lambda some: implies((some <= on) & shatters(H, says, some), some.size() < k)

    def premise(H: Class, on: Points, k: Int) -> Bool:
        return (k >= 0) & differ(H, on) & forall(Points, is_small(H, on, k))

    def few(H: Class, on: Points, k: Int) -> Bool:
        return H.size() <= binomials.below(k, on.size())

    def holds(on: Points) -> Callable[[Case], Bool]:
        return lambda case: implies(premise(case.H, on, case.k), few(case.H, on, case.k))

    def claim(on: Points) -> Bool:
        return forall(Case, holds(on))

    def at(H: Class, on: Points, k: Int) -> Reason:
        return logic.instance(Case(H=H, k=k), holds(on))

    def by_cases(on: Points, reasons: Callable[[Class, Int], Reason]) -> Reason:
        def one(H: Class, k: Int) -> Reason:
            none = Points.empty()
            empty = have(
                implies(k == 0, few(H, on, k)),
                logic.instance(none, is_small(H, on, k)),
                [sum_empty(none, lambda p: 1), sum_empty(H, lambda h: 1)],
                sums.last_term(k, lambda i: choose(on.size(), i)),
                why="any class that has a member shatters the empty set",
            )
            return suppose(
                premise(H, on, k),
                have(few(H, on, k), empty, suppose(k >= 1, have(few(H, on, k), reasons(H, k)))),
            )

        return for_any(Case, lambda case: one(case.H, case.k))

    def at_most_one(H: Class, k: Int) -> Reason:
        return [counting.alike(H), sum_empty(Points.empty(), lambda p: 1), binomials.of_none(k)]

    def step(rest: Points, new: Item) -> Reason:
        more = rest.plus(new)

        def in_two(H: Class, k: Int) -> Reason:
            has_twin = with_a_twin(H, says, rest, new)
            twins, others = H & has_twin, H - has_twin

            def with_the_new_point(some: Points) -> Reason:
                return have(
                    is_small(twins, rest, k - 1)(some),
                    twins_shatter(H, labels, rest, new, some),
                    have(implies(some <= rest, (some.plus(new) <= more) & ~some.has(new))),
                    logic.instance(some.plus(new), is_small(H, more, k)),
                    counting.one_more(some.plus(new), some, new),
                )

            return [
                have(few(others, rest, k), have(premise(others, rest, k)), at(others, rest, k)),
                have(
                    few(twins, rest, k - 1),
                    have(
                        premise(twins, rest, k - 1),
                        have(differ(twins, rest)),
                        for_any(Points, with_the_new_point),
                    ),
                    at(twins, rest, k - 1),
                ),
                have(H.size() == twins.size() + others.size(), sums.splits(H, has_twin)),
                counting.one_more(more, rest, new),
                binomials.total_rule(rest.size(), k),
            ]

        return by_cases(more, in_two)

    return (
        given(premise(H, points, k))
        .show(few(H, points, k))
        .by(
            induction(points, claim(points), base=by_cases(Points.empty(), at_most_one), step=step),
            at(H, points, k),
        )
    )


def has_dimension_at_most(H: Set[Points], d: Int) -> Bool:
    return forall(
        Points, lambda some: implies(shatters(H, lambda h, p: h.has(p), some), some.size() <= d)
    )


@theorem("vc")
def sauer(H: Set[Points], d: Int) -> Proof:
    """On n points, a class of VC dimension d has at most C(n, 0) + … + C(n, d) labellings."""
    n = everything(Item).size()
    return (
        given(d >= 0, has_dimension_at_most(H, d))
        .show(H.size() <= total(d + 1, lambda i: choose(n, i)))
        .by(few_labellings(everything(Item), H, Map[Points, Points].of(lambda h: h), d + 1))
    )


@theorem("vc")
def few_small_sets(H: Set[Points], k: Int) -> Proof:
    """Of n points, at most C(n, 0) + … + C(n, k) sets have k members or fewer."""

    def says(h: Points, p: Item) -> Bool:
        return h.has(p)

    def lies_in_a_member(some: Points) -> Reason:
        return have(
            implies(shatters(H, says, some), some.size() <= k),
            logic.instance(some, labels_so(H, says, some)),
            for_any(Points, lambda h: sums.part_is_smaller(h, some)),
        )

    return (
        given(k >= 0, H.every(lambda h: h.size() <= k))
        .show(H.size() <= binomials.below(k + 1, everything(Item).size()))
        .by(have(has_dimension_at_most(H, k), for_any(Points, lies_in_a_member)), sauer(H, k))
    )
