"""Hold code to a spec, in a child process."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pacspec.learning.code import Implements
from pacspec.learning.learner import AnyLearner, claims_beside
from pacverify.conform.properties import Property, Standard
from pacverify.decide import specs
from pacverify.decide.about_code import source_in
from pacverify.decide.context import Context, Job
from pacverify.decide.parameters import runnable
from pacverify.errors import InputError
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Json
from pacverify.subject.running import in_child
from pacverify.subject.source import Source


def standard_of(
    learner: str | AnyLearner, parameters: Mapping[str, object] | None = None
) -> Standard:
    spec = specs.spec_named(learner)
    return Standard.of(spec.at(parameters), [*spec.own_claims, *claims_beside(spec.learner)])


def is_selected(id: str, globs: Sequence[str]) -> bool:
    return any(specs.matches(name, globs) for name in (id, id.rpartition(".")[2]))


def selected_properties(standard: Standard, globs: Sequence[str]) -> list[Property]:
    ids = {each: f"{standard.machine.name}.{each}" for each in standard.statements}
    for glob in globs:
        if not any(is_selected(id, [glob]) for id in ids.values()):
            raise InputError(f"no property matches {glob!r}. This learner has {', '.join(ids)}.")
    return [p for p, id in ids.items() if is_selected(id, globs)]


def conformance(
    standard: Standard,
    wanted: Sequence[Property],
    saved: Sequence[Json],
    source: Source,
    seed: int,
    advance: Callable[[float], None],
) -> dict[Property, Finding]:
    checker = "pacverify.conform.campaign:conform"
    answer = in_child(checker, standard, wanted, saved, source=source, seed=seed, advance=advance)
    return dict.fromkeys(wanted, answer) if isinstance(answer, Finding) else dict(answer)


def check_implements(claim: Implements, context: Context) -> Job:
    standard, source = Standard.of(runnable(claim), claim.mistake_bounds), source_in(claim)

    def job() -> Finding:
        wanted = list(standard.statements)
        findings = conformance(
            standard, wanted, context.saved, source, context.seed, context.advance
        )
        failed = [each for each in findings if findings[each].verdict is Verdict.REFUTED]
        if not failed:
            return min(findings.values(), key=lambda each: each.verdict is Verdict.TESTED)
        reasons = [f"it fails {', '.join(failed)}", findings[failed[0]].reason]
        return replace(findings[failed[0]], reason="; ".join(filter(None, reasons)))

    return job
