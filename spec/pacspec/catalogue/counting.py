"""How many members a set has, at most. A class is counted by writing its members down."""

from typing import Any

from pacspec import (
    FALSE,
    TRUE,
    Bool,
    Map,
    Proof,
    Real,
    Reason,
    Set,
    everything,
    for_any,
    forall,
    given,
    have,
    implies,
    induction,
    ite,
    theorem,
)

from . import logic, sums
from .analysis import power_monotone, power_step
from .base import Item, sum_empty, sum_insert, sum_same_set
from .sums import Column

__all__ = [
    "alike",
    "choices",
    "either",
    "fibres",
    "injection",
    "one_more",
    "patterns",
    "subsets",
    "truths",
]

Choice = Map[Item, Column]


def _one(e: object) -> int:
    return 1


@theorem("count")
def one_more(whole: Set[Item], rest: Set[Item], one: Item) -> Proof:
    """A set with one member more than another is larger by one."""
    return (
        given(~rest.has(one), whole == rest.plus(one))
        .show((whole.size() == rest.size() + 1) & (rest.size() >= 0))
        .by(
            sum_insert(rest, one, _one),
            sum_same_set(whole, rest.plus(one), _one),
            sums.counts(rest),
        )
    )


@theorem("count")
def either(whole: Set[Item], A: Set[Item], B: Set[Item]) -> Proof:
    """A set that two others cover is no larger than the two together."""
    return (
        given(whole <= A | B)
        .show(whole.size() <= A.size() + B.size())
        .by(
            sums.splits(whole, A),
            sums.part_is_smaller(A, whole & A),
            sums.part_is_smaller(B, whole - A),
        )
    )


@theorem("count")
def alike(A: Set[Item]) -> Proof:
    """A set whose members are all equal has one member, or none."""
    none = Set[Item].empty()
    return (
        given(A.every(lambda a: A.every(lambda b: a == b)))
        .show(A.size() == ite(A.some(lambda e: TRUE), 1, 0))
        .by(
            for_any(Item, lambda e: one_more(A, none, e)), sum_empty(none, _one), sum_empty(A, _one)
        )
    )


@theorem("count")
def fibres(A: Set[Item], B: Set[Column], f: Map[Item, Column], c: Real) -> Proof:
    """If f takes A into B, and at most c members to each value, then |A| ≤ |B|·c."""

    def onto(values: Set[Column]) -> Set[Item]:
        return Set[Item].where(lambda a: A.has(a) & values.has(f[a]))

    def fibre(b: Column) -> Set[Item]:
        return Set[Item].where(lambda a: A.has(a) & (f[a] == b))

    def few(values: Set[Column]) -> Bool:
        return values.every(lambda b: fibre(b).size() <= c)

    none = Set[Column].empty()
    counted = induction(
        B,
        implies(few(B), onto(B).size() <= B.size() * c),
        base=[sum_empty(onto(none), _one), sum_empty(none, _one)],
        step=lambda rest, b: [
            either(onto(rest.plus(b)), onto(rest), fibre(b)),
            one_more(rest.plus(b), rest, b),
        ],
    )
    return (
        given(A.every(lambda a: B.has(f[a])), few(B))
        .show(A.size() <= B.size() * c)
        .by(counted, sum_same_set(A, onto(B), _one))
    )


@theorem("count")
def injection(A: Set[Item], B: Set[Column], f: Map[Item, Column]) -> Proof:
    """If f takes A into B, and no two members to one value, then |A| ≤ |B|."""
    apart = A.every(lambda a: A.every(lambda b: implies(f[a] == f[b], a == b)))

    def is_small(b: Column) -> Reason:
        fibre = Set[Item].where(lambda a: A.has(a) & (f[a] == b))
        return have(fibre.size() <= 1, alike(fibre))

    return (
        given(A.every(lambda a: B.has(f[a])), apart)
        .show(A.size() <= B.size())
        .by(fibres(A, B, f, 1), for_any(Column, is_small))
    )


@theorem("count")
def truths() -> Proof:
    """There are two truth values."""
    both, true = everything(Bool), Set[Bool].where(lambda b: b)
    return (
        given()
        .show(both.size() == 2)
        .by(
            one_more(both, true, FALSE),
            have(true.size() == 1, alike(true), logic.example(TRUE, true)),
        )
    )


@theorem("count")
def choices(keys: Set[Item], allowed: Set[Column], rest: Map[Item, Column]) -> Proof:
    """At most c^n maps have one of c values at each of n keys, and agree at the others."""
    c = allowed.size()

    def made(free: Set[Item]) -> Set[Choice]:
        return Set[Choice].where(
            lambda f: forall(Item, lambda e: ite(free.has(e), allowed.has(f[e]), f[e] == rest[e]))
        )

    def step(free: Set[Item], new: Item) -> Reason:
        more, most = free.plus(new), made(free).size()

        def is_no_larger(value: Column) -> Reason:
            fibre = Set[Choice].where(lambda f: made(more).has(f) & (f[new] == value))
            return have(
                fibre.size() <= most,
                injection(fibre, made(free), lambda f, e: ite(e == new, rest[e], f[e])),
            )

        return [
            have(
                made(more).size() <= c * most,
                for_any(Column, is_no_larger),
                fibres(made(more), allowed, lambda f: f[new], most),
            ),
            one_more(more, free, new),
            power_step(c, more.size()),
            sums.counts(allowed),
        ]

    none = Set[Item].empty()
    base = [alike(made(none)), sum_empty(none, _one), power_step(c, none.size())]
    claim = (keys.size() >= 0) & (made(keys).size() <= c ** keys.size())
    return given().show(claim).by(induction(keys, claim, base=base, step=step))


@theorem("count")
def subsets(whole: Set[Item]) -> Proof:
    """A set of n things has at most 2^n subsets."""
    inside = Set[Set[Item]].where(lambda part: part <= whole)
    both, none = everything(Bool), Set[Item].empty()
    chosen = Set[Set[Item]].where(
        lambda f: forall(Item, lambda e: ite(whole.has(e), both.has(f[e]), f[e] == none[e]))
    )
    return (
        given()
        .show((whole.size() >= 0) & (inside.size() <= 2 ** whole.size()))
        .by(choices(whole, both, none), truths(), sum_same_set(inside, chosen, _one))
    )


def is_one_or_all(allowed: Set[Any]) -> Bool:
    """Whether it is a single value, or the wildcard."""
    is_one = allowed.some(lambda u: allowed.every(lambda v: u == v))
    return is_one | ~(~allowed).some(lambda v: TRUE)


@theorem("count")
def singletons(A: Set[Set[Item]], values: Set[Item]) -> Proof:
    """Of n things, at most n sets have just one member."""

    def within(some: Set[Item]) -> Set[Set[Item]]:
        return Set[Set[Item]].where(lambda a: some.some(lambda u: is_just(a, u)))

    def is_just(a: Set[Item], u: Item) -> Bool:
        return forall(Item, lambda v: a.has(v) == (v == u))

    def step(rest: Set[Item], new: Item) -> Reason:
        own = Set[Set[Item]].where(lambda a: is_just(a, new))
        return [
            either(within(rest.plus(new)), within(rest), own),
            have(own.size() <= 1, alike(own)),
            one_more(rest.plus(new), rest, new),
        ]

    none = Set[Item].empty()
    counted = induction(
        values,
        within(values).size() <= values.size(),
        base=[sum_empty(within(none), _one), sum_empty(none, _one)],
        step=step,
    )
    return (
        given(A <= within(values))
        .show(A.size() <= values.size())
        .by(counted, sums.part_is_smaller(within(values), A))
    )


@theorem("count")
def patterns(A: Set[Map[Item, Set[Column]]]) -> Proof:
    """At most (v + 1)^n patterns have one of v values, or the wildcard, at each of n keys."""
    keys, values = everything(Item), everything(Column)
    allowed = Set[Set[Column]].where(is_one_or_all)
    some = Map[Item, Set[Column]].of(lambda e: values)
    full = Set[Set[Column]].where(lambda a: forall(Column, a.has))
    made = Set[Map[Item, Set[Column]]].where(
        lambda f: forall(Item, lambda e: ite(keys.has(e), allowed.has(f[e]), f[e] == some[e]))
    )
    few = have(
        allowed.size() <= values.size() + 1,
        either(allowed, allowed - full, full),
        have((allowed - full).size() <= values.size(), singletons(allowed - full, values)),
        have(full.size() <= 1, alike(full)),
    )
    return (
        given(A.every(lambda f: forall(Item, lambda e: is_one_or_all(f[e]))))
        .show((keys.size() >= 0) & (A.size() <= (values.size() + 1) ** keys.size()))
        .by(
            have(A.size() <= made.size(), sums.part_is_smaller(made, A)),
            choices(keys, allowed, some),
            few,
            have(allowed.size() >= 0, sums.counts(allowed)),
            power_monotone(allowed.size(), values.size() + 1, keys.size()),
        )
    )
