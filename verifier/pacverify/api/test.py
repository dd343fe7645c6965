"""`pacverify test`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pacspec.core.terms import Term
from pacspec.lang.in_full import in_full
from pacspec.learning.learner import AnyLearner
from pacverify.api.outputs import Outputs
from pacverify.conform.properties import Property, Standard
from pacverify.decide import specs
from pacverify.decide.conformance import conformance, is_selected, selected_properties, standard_of
from pacverify.errors import InputError
from pacverify.results import NOT_REACHED, Finding, Interrupted, Progress, Report, Result
from pacverify.results.evidence import Defined, Unselected
from pacverify.subject.limits import CALL_SECONDS, MEGABYTES, Limits, require_limits
from pacverify.subject.source import labels_of, sources_of
from pacverify.subject.subjects import Subject
from pacverify.support.files import FileName
from pacverify.support.loading import file_in, short_path
from pacverify.support.parallel import in_order
from pacverify.support.typed_numbers import Typed


def test(
    learner: str | AnyLearner,
    *code: object,
    select: str | Sequence[str] = (),
    labels: str | Sequence[Any] | None = None,
    parameters: Mapping[str, object] | None = None,
    definitions_only: bool = False,
    plain_values: bool = False,
    assume: str | None = None,
    size: Typed | Mapping[str, Typed] | None = None,
    seed: int = 0,
    timeout: float = CALL_SECONDS,
    memory: int = MEGABYTES,
    jobs: int = 1,
    baseline: FileName | None = None,
    update_baseline: bool = False,
    junit: FileName | None = None,
    html: FileName | None = None,
    csv: FileName | None = None,
    gradescope: FileName | None = None,
    points: float | None = None,
    progress: Progress | None = None,
) -> Report:
    """Test classes, functions or estimators against a spec, with a result for each property.

    Either may be given as itself, as FILE.py:NAME or as module:NAME; the learner also by its name
    in the catalogue, and code also as FOLDER:NAME or GLOB:NAME. `timeout` is the seconds that one
    call of the code may take, and `memory` is in MB. `parameters` has values for the learner's.
    `assume` leaves some samples out, and `size` fixes the size of every sort, or of some by name.
    Raises `InputError` if the call is wrong.
    """
    outputs = Outputs("test", baseline, update_baseline, junit, html, csv, gradescope, points)
    with (
        outputs.guarding([file_in(each) for each in (learner, *code)], {}),
        specs.room_for_deep_terms(),
    ):
        require_limits(seed, timeout, jobs)
        sources = sources_of(
            code, definitions_only, Limits.typed(timeout, memory), labels_of(labels)
        )
        if gradescope and sources[1:]:
            raise InputError("--gradescope takes one submission. Use --csv for many.")
        if progress:
            progress(sources[0].subject.shown, 0)
        standard = standard_of(learner, parameters, plain_values, assume, size)
        globs = specs.as_globs(select)
        wanted, done = selected_properties(standard, globs), dict.fromkeys(range(len(sources)), 0.0)

        def key(id: str, subject: Subject) -> str:
            """The same from any working folder."""
            if not (baseline and subject.file):
                return f"{id} of {subject.shown}"
            file = os.path.relpath(subject.file, Path(baseline).resolve().parent)
            return f"{id} of {file}:{subject.name}"

        tested: dict[int, dict[Property, Finding]] = {}

        def mark(at: int) -> None:
            def advance(share: float) -> None:
                done[at] = share
                if progress:
                    progress(sources[at].subject.shown, sum(done.values()) / len(sources))

            ids = (f"{standard.machine.name}.{each}" for each in standard.statements)
            saved = [run for id in ids for run in outputs.saved(key(id, sources[at].subject))]
            tested[at] = conformance(standard, wanted, saved, sources[at], seed, advance)
            advance(1)

        def report() -> Report:
            for at, subject in enumerate(source.subject for source in sources):
                for held, finding in tested.get(at, dict.fromkeys(wanted, NOT_REACHED)).items():
                    result = _result(standard, held, finding, subject, held in wanted)
                    bound: list[Term | str] = [
                        *standard.bound_of(held),
                        *standard.setting.limitations(),
                    ]
                    outputs.add_about_spec(
                        key(result.id, subject), result, standard.machine, held_to=bound
                    )
            return outputs.report(lambda id: is_selected(id, globs))

        try:
            in_order(mark, range(len(sources)), jobs)
        except KeyboardInterrupt:
            raise Interrupted(report()) from None
        return report()


test.__test__ = False  # type: ignore[attr-defined]  # or pytest would collect it wherever it is imported


def _result(
    standard: Standard, held: Property, finding: Finding, subject: Subject, selected: bool
) -> Result:
    evidence = finding.evidence.without(Defined).plus(*[Unselected()] * (not selected))
    line = (finding.evidence.find(Defined) or Defined(None)).line or 1
    location = f"{short_path(str(subject.file))}:{line}" if subject.file else ""
    summary = f"It {standard.statements[held]}."
    fine_print = [
        (each, None) for each in standard.setting.limitations()
    ] + standard.machine.fine_print()
    said = [(f"{subject.shown} {standard.statements[held]}", None), *fine_print]
    result = Result.of(
        replace(finding, evidence=evidence),
        f"{standard.machine.name}.{held}",
        in_full(*said, *(("mistakes ≤", each) for each in standard.bound_of(held))),
        summary,
        location,
    )
    return replace(result, code=subject.shown, fine_print=in_full(*fine_print))
