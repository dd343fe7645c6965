"""`pacverify check --emit-smt`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from pacspec.lang.claims import Claim
from pacverify.errors import InputError
from pacverify.prove.prover import Prover
from pacverify.support.files import FileName, write_text

_HEADER = "; The proof needs this to be unsat.\n(set-info :smt-lib-version 2.6)\n(set-logic ALL)"


def write_queries(folder: FileName, prover: Prover, claims: Sequence[Claim]) -> None:
    """Those of the claims, and of every lemma under them."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"the folder {folder} cannot be made: {error.strerror}.") from None
    under = (each for c in claims for each in prover.claims_under(c))
    for claim in dict.fromkeys(under):
        for at, query in enumerate(prover.queries(claim), 1):
            name = f"{quote(claim.id, safe='')}.{at}.smt2"
            write_text(Path(folder, name), f"{_HEADER}\n{query}\n(check-sat)\n")
