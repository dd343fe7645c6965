"""Claims about code that one stateful machine tests, in a child process."""

from __future__ import annotations

from pathlib import Path

from pacspec.learning.bounds import BoundHolds
from pacspec.learning.code import AboutCode
from pacspec.learning.model import ComputesModel
from pacverify.decide import ids
from pacverify.decide.context import Context, Job
from pacverify.decide.parameters import runnable
from pacverify.errors import InputError
from pacverify.results import Finding
from pacverify.subject.running import in_child
from pacverify.subject.source import Source, source_of, whole_module


def source_in(claim: AboutCode) -> Source:
    return source_of(claim.code, Path(claim.location.file).parent)


def check_bound(claim: BoundHolds, context: Context) -> Job:
    machine, source = runnable(claim), source_in(claim)

    def job() -> Finding:
        try:
            return _run(
                "pacverify.measure.bound_machine:exercise", source, context, claim.bound, machine
            )
        except InputError as error:
            raise InputError(f"{ids.place(claim)}: {claim.id}: {error}") from None

    return job


def check_model(claim: ComputesModel, context: Context) -> Job:
    checker, source = "pacverify.conform.general_model:conform", whole_module(claim.module)
    return lambda: _run(checker, source, context, claim.risks, claim.loss)


def _run(checker: str, source: Source, context: Context, *spec: object) -> Finding:
    finding: Finding = in_child(
        checker,
        *spec,
        source=source,
        seed=context.seed,
        advance=context.advance,
    )
    return finding
