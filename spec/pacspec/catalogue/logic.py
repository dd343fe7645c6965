"""Steps that the solver takes for itself with elements and numbers, and not with sets and maps."""

from pacspec import Element, Proof, Set, exists, forall, given, theorem

__all__ = ["example", "instance", "same"]


class Thing(Element, finite=False):
    """It stands for any type."""


@theorem("logic")
def instance(one: Thing, P: Set[Thing]) -> Proof:
    """What holds of everything holds of this one."""
    return given(forall(Thing, lambda e: P.has(e))).show(P.has(one)).by()


@theorem("logic")
def example(one: Thing, P: Set[Thing]) -> Proof:
    """What holds of this one holds of something."""
    return given(P.has(one)).show(exists(Thing, lambda e: P.has(e))).by()


@theorem("logic")
def same(one: Thing, other: Thing, P: Set[Thing]) -> Proof:
    """What holds of a value holds of any that equals it."""
    return given(one == other, P.has(one)).show(P.has(other)).by()
