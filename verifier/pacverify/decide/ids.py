"""An id names one claim. Otherwise a verdict, or a list of axioms, could pass for another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pacspec import catalogue
from pacspec.lang.claims import Claim
from pacspec.lang.provable import Provable, claims_under
from pacspec.lang.theorems import Fallacy
from pacspec.learning.code import Implements
from pacverify.errors import InputError
from pacverify.results import is_of_the_base
from pacverify.support.loading import short_path


def place(claim: Claim) -> str:
    return f"{short_path(claim.location.file)}:{claim.location.line}"


def require_distinct(claims: Iterable[Claim]) -> None:
    """Of claims that each get a verdict."""
    first: dict[str, Claim] = {}
    for claim in claims:
        if first.setdefault(claim.id, claim) is not claim:
            raise _clash(first[claim.id], claim)


def require_unambiguous(claims: Iterable[Claim]) -> None:
    """Of claims that are only used. A file that is imported twice makes each of them twice."""
    first: dict[str, Claim] = {}
    for claim in claims:
        other = first.setdefault(claim.id, claim)
        if other is not claim and (other.text, _is_axiom(other)) != (claim.text, _is_axiom(claim)):
            raise _clash(other, claim)


def require_clear_footing(claims: Sequence[Claim]) -> None:
    """The same of all that the user's claims rest on, and no axiom of theirs is of the base."""
    own = [claim for claim in claims if not _is_built_in(claim)]
    for claim in own:
        if isinstance(claim, Implements):
            require_unambiguous(claim.mistake_bounds)
    under = list(dict.fromkeys(each for claim in own for each in _under(claim)))
    for claim in under:
        if _is_axiom(claim) and is_of_the_base(claim.id) and not _is_built_in(claim):
            raise InputError(
                f"{place(claim)}: {claim.id} would pass for one of the catalogue's tested axioms. "
                'Give it a subject of your own, as in @axiom("mine").'
            )
    # A lemma of the catalogue's appears in no result, so a user's claim may have its id.
    require_unambiguous([*own, *(c for c in under if _is_axiom(c) or not _is_built_in(c))])


def _under(claim: Claim) -> Iterator[Claim]:
    if isinstance(claim, Provable):
        yield from claims_under(claim)
    elif isinstance(claim, Fallacy):
        yield from claims_under(claim.claim)[1:] + claims_under(claim.instead)


def _is_axiom(claim: Claim) -> bool:
    return isinstance(claim, Provable) and claim.proof is None


def _is_built_in(claim: Claim) -> bool:
    return claim.namespace.get("__package__") == catalogue.__name__


def _clash(first: Claim, second: Claim) -> InputError:
    first, second = sorted([first, second], key=lambda claim: not _is_built_in(claim))
    return InputError(
        f"{place(second)}: {second.id} is already claimed at {place(first)}. Rename one."
    )
