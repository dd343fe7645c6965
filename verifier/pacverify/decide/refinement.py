"""Settle `refines`: the kernel may prove it, and only a run of the code can refute it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pacverify.conform.findings import Findings
from pacverify.conform.properties import PARTS_OF_REFINING, Property
from pacverify.kernel.solver import Solver
from pacverify.prove.refinement import BUDGET, Unproved, refines
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Called, Convention, Defined, Runs, Stalled
from pacverify.symbolic.theorem import ASSUMED, Aim, Theorem

OUR_BUG = (
    "the proof passed, and yet a test failed. That is a bug in pacverify: "
    "please report it, with this code"
)


def with_refinement(
    tested: Findings, theorems: Sequence[Theorem] | str, retest: Callable[[Aim], Findings]
) -> Findings:
    """`theorems` has one for each interface, or else says why the code has none."""
    proof = (
        Unproved(theorems) if isinstance(theorems, str) else _proof(theorems, not _fault(tested))
    )
    if isinstance(proof, Unproved) and proof.aim:
        aimed = retest(proof.aim).items()
        tested = {**tested, **{p: each for p, each in aimed if each.verdict is Verdict.REFUTED}}
    fault, evidence = _fault(tested), tested[Property.SAME_PREDICTIONS].evidence
    runs = evidence.find(Runs)
    if isinstance(proof, Unproved):
        found = fault or Finding(Verdict.UNKNOWN, proof.reason)
    elif fault:
        stalled = "it is right if it has the time and the memory, and in a test it had not"
        found = Finding(Verdict.UNKNOWN, stalled if _has_stalled(fault) else OUR_BUG)
    elif not (runs and runs.examples):
        found = Finding(Verdict.UNKNOWN, "the proof passed, but no test ran that could confirm it")
    else:
        found = replace(proof, assumes=tuple(sorted(ASSUMED)))
    shared = [
        each
        for each in (evidence.find(Called), evidence.find(Convention), evidence.find(Defined))
        if each
    ]
    return {**tested, Property.REFINES: found if found is fault else found.plus(*shared)}


def _fault(tested: Mapping[Property, Finding]) -> Finding | None:
    """One that time and memory cannot explain, if there is any."""
    faults = (tested[each] for each in PARTS_OF_REFINING if tested[each].verdict is Verdict.REFUTED)
    return min(faults, key=_has_stalled, default=None)


def _has_stalled(fault: Finding) -> bool:
    return fault.evidence.has(Stalled)


def _proof(theorems: Sequence[Theorem], persists: bool) -> Finding | Unproved:
    with Solver(BUDGET) as solver:
        for theorem in theorems:
            if isinstance(outcome := refines(solver, theorem, persists), Unproved):
                break
    return outcome
