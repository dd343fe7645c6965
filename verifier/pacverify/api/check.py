"""`pacverify check`."""

from __future__ import annotations

import contextlib
import importlib.util
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pacverify.api.outputs import Outputs
from pacverify.errors import InputError
from pacverify.kernel.solver import Budget, Solver
from pacverify.results import Progress, Report
from pacverify.subject.limits import MOST_JOBS, require_limits
from pacverify.support.files import FileName
from pacverify.support.parallel import cores

if TYPE_CHECKING:
    from pacspec.lang.claims import Claim


def check(
    *files: FileName | Claim,
    select: str | Sequence[str] = (),
    seed: int = 0,
    timeout: float = Budget.seconds,
    jobs: int | None = None,
    mutate: bool = False,
    solver: str = "z3",
    emit_smt: FileName | None = None,
    baseline: FileName | None = None,
    update_baseline: bool = False,
    junit: FileName | None = None,
    html: FileName | None = None,
    progress: Progress | None = None,
) -> Report:
    """Check the claims in the spec files, or the whole catalogue. A claim may stand for a file.

    `select` holds globs of claim ids. `timeout` is the seconds that the solver may spend on one
    attempt at a claim. `jobs` is by default the number of cores.
    Raises `InputError` if the call or a file is wrong.
    """
    budget, jobs = Budget(seconds=timeout), min(cores(), MOST_JOBS) if jobs is None else jobs
    outputs = Outputs("check", baseline, update_baseline, junit, html)
    with (
        outputs.guarding(files, {"emit-smt": emit_smt}),
        _solvers(solver, budget, seed, jobs) as (z3, cvc5),
    ):
        # Z3 loads in its own process while the specs load in this one.
        z3.start()
        from pacverify.decide import specs
        from pacverify.decide.deciding import Decider
        from pacverify.prove.prover import Prover

        with specs.room_for_deep_terms():
            globs = specs.as_globs(select)
            known = specs.claims_in(files, globs)
            claims = specs.selected(known, globs)
            prover = Prover(z3, claims, cvc5)
            results = Decider(prover, known, seed, outputs.saved, progress).results(claims, jobs)
            for claim, result in zip(claims, results, strict=True):
                outputs.add_about_claim(result, claim, prover.axioms)
            if emit_smt is not None:
                from pacverify.api.smt_files import write_queries

                write_queries(emit_smt, prover, claims)
            if mutate:
                from pacverify.decide.mutate import mutation_results

                for machine, result in mutation_results(z3, claims, results, progress):
                    outputs.add_about_spec(result.id, result, machine, compared=False)
            return outputs.report(lambda id: specs.matches(id, globs), prover)


@contextlib.contextmanager
def _solvers(
    choice: str, budget: Budget, seed: int, jobs: int
) -> Iterator[tuple[Solver, Solver | None]]:
    require_limits(seed, budget.seconds, jobs)
    if choice not in ("z3", "both"):
        raise InputError(f"the solver is z3 or both, not {choice!r}.")
    if choice == "both" and not importlib.util.find_spec("cvc5"):
        raise InputError("--solver both needs cvc5. Install it with: pip install cvc5")
    with Solver(budget, seed, jobs=jobs) as z3, Solver(budget, seed, "cvc5") as cvc5:
        yield z3, cvc5 if choice == "both" else None
