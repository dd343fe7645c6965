"""What it means for labels to be flipped at a rate, whatever the example."""

from collections.abc import Callable
from typing import TypeVar

from pacspec.lang.containers import Set
from pacspec.lang.logic import forall
from pacspec.lang.maps import Map
from pacspec.lang.probability import Distribution
from pacspec.lang.proofs import Proof, given
from pacspec.lang.scalars import Bool, Element, Real
from pacspec.lang.theorems import Theorem
from pacspec.lang.value import Value

W = TypeVar("W", bound=Value)
X = TypeVar("X", bound=Value)


class Draw(Element, finite=False): ...


class Shown(Element, finite=False): ...


def _shared_out(
    D: Distribution[W], event: Callable[[W], Bool], flipped: Callable[[W], Bool], rate: Real
) -> Bool:
    # Either half gives the other. With both, a proof need not cite that probabilities add.
    whole = D.pr(event)
    changed = D.pr(lambda w: event(w) & flipped(w)) == rate * whole
    return changed & (D.pr(lambda w: event(w) & ~flipped(w)) == (1 - rate) * whole)


def at_rate(
    D: Distribution[W],
    example: type[X],
    shown: Callable[[W], X],
    flipped: Callable[[W], Bool],
    rate: Real,
) -> Bool:
    events: type[Set[X]] = Set[example]  # type: ignore[valid-type]
    return forall(events, lambda A: _shared_out(D, lambda w: A.has(shown(w)), flipped, rate))


def within_any_set(
    D: Distribution[Draw], X: Map[Draw, Shown], flipped: Set[Draw], rate: Real, A: Set[Shown]
) -> Proof:
    """Labels are flipped at the same rate within any set of examples."""
    return (
        given(at_rate(D, Shown, lambda w: X[w], flipped.has, rate))
        .show(_shared_out(D, lambda w: A.has(X[w]), flipped.has, rate))
        .by()
    )


# The solver cannot put a formula in the place of a set that is quantified, and a citation can.
within = Theorem("noise", within_any_set)
within.withdraw()
