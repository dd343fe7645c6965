"""`pacverify check`."""

from __future__ import annotations

import functools
import importlib.util
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pacverify.api.running import CALL_SECONDS, in_child, require_limits
from pacverify.errors import InputError
from pacverify.prove.solver import Budget, Solver
from pacverify.results import Finding, Progress, Report, Result

if TYPE_CHECKING:
    from pacspec.lang.claims import Claim
    from pacverify.prove.prover import Prover


def check(
    *files: str | os.PathLike[str],
    select: str | Sequence[str] = (),
    seed: int = 0,
    timeout: float = Budget.seconds,
    mutate: bool = False,
    solver: str = "z3",
    emit_smt: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Report:
    """Check the claims in the spec files, or the whole catalogue.

    `select` holds globs of claim ids. `timeout` is the seconds that the solver may spend on one
    attempt at a claim. Raises `InputError` if the call or a file is wrong.
    """
    require_limits(seed, timeout)
    if solver not in ("z3", "both"):
        raise InputError(f"the solver is z3 or both, not {solver!r}.")
    if solver == "both" and not importlib.util.find_spec("cvc5"):
        raise InputError("--solver both needs cvc5. Install it with: pip install cvc5")
    budget = Budget(seconds=timeout)
    with Solver(budget, seed) as z3, Solver(budget, seed, "cvc5") as cvc5:
        # Z3 loads in its own process while the specs load in this one.
        z3.start()
        from pacverify.api import specs
        from pacverify.prove.prover import Prover

        with specs.room_for_deep_terms():
            globs = [select] if isinstance(select, str) else select
            known = specs.claims_in(files)
            claims = specs.selected(known, globs)
            prover = Prover(z3, claims, cvc5 if solver == "both" else None)
            results = []
            for at, claim in enumerate(claims):

                def advance(share: float, at: int = at, id: str = claim.id) -> None:
                    if progress:
                        progress(id, (at + share) / len(claims))

                advance(0)
                finding = _decide(claim, known, prover, seed, advance)
                results.append(
                    Result.of(finding, claim.id, claim.text, claim.summary, specs.place(claim))
                )
            if emit_smt is not None:
                from pacverify.api.smt_files import made_folder, write_queries

                write_queries(made_folder(emit_smt), prover, claims)
            if mutate:
                from pacverify.api.mutate import mutation_results

                results += list(mutation_results(z3, claims, results, progress))
    return Report(tuple(results))


def _decide(
    claim: Claim,
    known: Sequence[Claim],
    prover: Prover,
    seed: int,
    advance: Callable[[float], None],
) -> Finding:
    from pacspec.lang.bounds import BoundHolds
    from pacspec.lang.code import FailsLike, Implements
    from pacspec.lang.facts import Provable
    from pacspec.lang.guarantees import SampleSize
    from pacspec.lang.model import ComputesModel
    from pacspec.lang.theorems import Fallacy

    if isinstance(claim, Provable | Fallacy):
        return prover.decide(claim)
    if isinstance(claim, SampleSize):
        from pacverify.api.sample_sizes import Judge
        from pacverify.api.specs import claims_in

        judge = Judge(prover, claim.machine, list(dict.fromkeys([*known, *claims_in([])])))
        return judge.formula(claim, lambda doing, share: advance(share))
    if isinstance(claim, FailsLike):
        from pacverify.api.code_audit import claimed

        return claimed(claim, prover.structure(claim.machine), seed, lambda _, done: advance(done))
    from pacverify.subject.code import source_of, whole_module

    run = functools.partial(in_child, seed=seed, seconds=CALL_SECONDS, advance=advance)
    if isinstance(claim, ComputesModel):
        checker = "pacverify.conform.general_model:conform"
        return run(checker, claim.risks, claim.loss, source=whole_module(claim.module))
    assert isinstance(claim, Implements | BoundHolds)
    source = source_of(claim.code, Path(claim.location.file).parent)
    if isinstance(claim, BoundHolds):
        return run(
            "pacverify.measure.bound_machine:exercise", claim.bound, claim.machine, source=source
        )
    return run("pacverify.conform.campaign:conform", claim.machine, source=source)
