"""`pacverify test`."""

from __future__ import annotations

import functools
import os
import threading
import time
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
from pacverify.subject.conventions.way import Way
from pacverify.subject.conventions.wishes import wishes_of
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
    call: str | Sequence[str] = (),
    read: str | Sequence[str] = (),
    arguments: Mapping[str, object] | None = None,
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
    pages: FileName | None = None,
    progress: Progress | None = None,
    prove: bool = False,
) -> Report:
    """Test classes, functions or estimators against a spec, with a result for each property.

    Either may be given as itself, as FILE.py:NAME or as module:NAME; the learner also by its name
    in the catalogue, and code also as a notebook, a folder or a glob, with or without :NAME. How
    code is called is found by trial, where `labels`, `call` and `read` do not say. `arguments`
    are given to it by name. `timeout` is the seconds that one
    call of the code may take, and `memory` is in MB. `parameters` has values for the learner's.
    `assume` leaves some samples out, and `size` fixes the size of every sort, or of some by name.
    `prove` adds the result `refines`: a proof of the code itself, for every size and sample.
    Raises `InputError` if the call is wrong.
    """
    outputs = Outputs(
        "test", baseline, update_baseline, junit, html, csv, gradescope, points, pages
    )
    with (
        outputs.guarding([file_in(each) for each in (learner, *code)], {}),
        specs.room_for_deep_terms(),
    ):
        require_limits(seed, timeout, jobs)
        sources = sources_of(
            code,
            definitions_only,
            limits=Limits.typed(timeout, memory),
            labels=labels_of(labels),
            arguments=dict(arguments or {}),
            wishes=wishes_of(call, read, labels is not None),
        )
        outputs.expect_pages([each.subject.shown for each in sources])
        if gradescope and sources[1:]:
            raise InputError("--gradescope takes one submission. Use --csv for many.")
        if progress:
            progress(sources[0].subject.shown, 0)
        standard = standard_of(learner, parameters, plain_values, assume, size, prove)
        standards = dict.fromkeys(range(len(sources)), standard)  # code may have a size of its own

        @functools.cache
        def at_size(sizes: tuple[tuple[str, int], ...]) -> Standard:
            fixed = {**standard.setting.sizes, **dict(sizes)}
            return standard_of(learner, parameters, plain_values, assume, fixed, prove)

        globs = specs.as_globs(select)
        wanted, done = selected_properties(standard, globs), dict.fromkeys(range(len(sources)), 0.0)

        def key(id: str, subject: Subject) -> str:
            """The same from any working folder."""
            if not (baseline and subject.file):
                return f"{id} of {subject.shown}"
            file = os.path.relpath(subject.file, Path(baseline).resolve().parent)
            return f"{id} of {file}:{subject.name}"

        surveying = threading.Lock()  # terms are not made in two threads at once
        tested: dict[int, dict[Property, Finding]] = {}
        seconds: dict[int, float] = {}  # for each property, since one run serves them all

        def mark(at: int) -> None:
            def advance(share: float) -> None:
                done[at] = share
                if progress:
                    progress(sources[at].subject.shown, sum(done.values()) / len(sources))

            ids = (f"{standard.machine.name}.{each}" for each in standard.statements)
            saved = [run for id in ids for run in outputs.saved(key(id, sources[at].subject))]
            source, since = sources[at], time.monotonic()
            while isinstance(
                found := conformance(standards[at], wanted, saved, source, seed, advance), Way
            ):
                with surveying:
                    standards[at], source = at_size(found.size), source.settled(found)
            tested[at], seconds[at] = found, (time.monotonic() - since) / len(found)
            advance(1)

        def report() -> Report:
            for at, subject in enumerate(source.subject for source in sources):
                for held, finding in tested.get(at, dict.fromkeys(wanted, NOT_REACHED)).items():
                    result = _result(standards[at], held, finding, subject, held in wanted)
                    result = replace(result, seconds=seconds.get(at, 0.0))
                    bound: list[Term | str] = [
                        *standard.bound_of(held),
                        *standards[at].setting.limitations(),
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
        standard.machine,
    )
    return replace(result, code=subject.shown, fine_print=in_full(*fine_print))
