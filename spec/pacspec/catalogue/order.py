"""Finite orders have extreme members."""

from collections.abc import Callable
from typing import Any

from pacspec import (
    TRUE,
    Bool,
    Map,
    Proof,
    Set,
    everything,
    forall,
    given,
    implies,
    induction,
    theorem,
)

from .base import Item

__all__ = ["between_bounds", "has_minimal", "under_a_maximal"]


@theorem("order")
def has_minimal(among: Set[Item], below: Map[Item, Set[Item]]) -> Proof:
    """A finite set that is not empty has a member with no other member below it."""
    transitive = forall(Item, lambda a: below[a].every(lambda b: below[b] <= below[a]))
    claim = implies(
        among.some(lambda e: TRUE), among.some(lambda e: among.every(lambda f: ~below[e].has(f)))
    )
    return (
        given(forall(Item, lambda a: ~below[a].has(a)), transitive)
        .show(claim)
        .by(induction(among, claim))
    )


def maximal(among: Set[Any], within: Callable[[Any, Any], Bool]) -> Callable[[Any], Bool]:
    return lambda a: among.has(a) & ~among.some(lambda b: within(a, b) & ~within(b, a))


def is_preorder(items: Set[Any], within: Callable[[Any, Any], Bool]) -> Bool:
    def passes_on(a: Any, b: Any) -> Bool:
        return items.every(lambda c: implies(within(a, b) & within(b, c), within(a, c)))

    return items.every(lambda a: within(a, a) & items.every(lambda b: passes_on(a, b)))


@theorem("order")
def under_a_maximal(among: Set[Item], over: Map[Item, Set[Item]], one: Item) -> Proof:
    """In a finite order, each member of a set lies under one that no other is above."""

    def within(a: Item, b: Item) -> Bool:
        return over[a].has(b)

    higher = Set[Item].where(lambda a: among.has(a) & within(one, a))
    return (
        given(is_preorder(everything(Item), within), among.has(one))
        .show(Set[Item].where(maximal(among, within)).some(lambda a: within(one, a)))
        .by(has_minimal(higher, lambda a, b: within(a, b) & ~within(b, a)))
    )


@theorem("order")
def between_bounds(among: Set[Item], over: Map[Item, Set[Item]], one: Item, is_high: Bool) -> Proof:
    """A set with no gaps holds just what is high enough, and under one of its maximal members."""

    def within(a: Item, b: Item) -> Bool:
        return over[a].has(b)

    no_gap = forall(
        Item, lambda a: implies(is_high & among.has(a) & within(one, a), among.has(one))
    )
    is_low = Set[Item].where(maximal(among, within)).some(lambda a: within(one, a))
    return (
        given(is_preorder(everything(Item), within), no_gap, implies(among.has(one), is_high))
        .show((is_high & is_low) == among.has(one))
        .by(under_a_maximal(among, over, one))
    )
