"""An id names one claim. Otherwise a verdict, or a list of axioms, could pass for another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pacspec import catalogue
from pacspec.lang.claims import Claim
from pacspec.lang.provable import claims_under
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
        if other is not claim and (other.text, other.is_axiom) != (claim.text, claim.is_axiom):
            raise _clash(other, claim)


def require_clear_footing(claims: Sequence[Claim]) -> None:
    """The same of all that the user's claims rest on, and no axiom of theirs is of the base."""
    own = [claim for claim in claims if not _is_built_in(claim)]
    for claim in own:
        if isinstance(claim, Implements):
            require_unambiguous(claim.mistake_bounds)
    under = list(dict.fromkeys(each for claim in own for each in claims_under(claim)))
    for claim in under:
        if claim.is_axiom and is_of_the_base(claim.id) and not _is_built_in(claim):
            raise InputError(
                f"{place(claim)}: {claim.id} would pass for one of the catalogue's tested axioms. "
                'Give it a subject of your own, as in @axiom("mine").'
            )
    # A lemma of the catalogue's appears in no result, so a user's claim may have its id.
    require_unambiguous([*own, *(c for c in under if c.is_axiom or not _is_built_in(c))])


def _is_built_in(claim: Claim) -> bool:
    return claim.namespace.get("__package__") == catalogue.__name__


def _clash(first: Claim, second: Claim) -> InputError:
    first, second = sorted([first, second], key=lambda claim: not _is_built_in(claim))
    return InputError(
        f"{place(second)}: {second.id} is already claimed at {place(first)}. Rename one."
    )
