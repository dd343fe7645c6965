"""What happens to a command's results: the gate, and the files that were asked for."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pacverify.api import destinations
from pacverify.errors import InputError
from pacverify.results import Report, Result
from pacverify.support.files import FileName, write_text

if TYPE_CHECKING:
    from pacspec.core.terms import Term
    from pacspec.lang.claims import Claim
    from pacspec.learning.machine import Machine
    from pacverify.api.plotted import Question
    from pacverify.gate.baseline import Baseline, Record
    from pacverify.prove.prover import Prover


@dataclass
class Outputs:
    command: str
    baseline: FileName | None = None
    update_baseline: bool = False
    junit: FileName | None = None
    html: FileName | None = None
    csv: FileName | None = None
    gradescope: FileName | None = None
    points: float | None = None
    pages: FileName | None = None
    results: list[Result] = field(default_factory=list)
    subjects: dict[str, Claim | Machine] = field(default_factory=dict)  # by the result's id
    _gate: Baseline | None = None
    _page_files: Mapping[str, Path] = field(default_factory=dict)  # by the code that each is about
    _records: list[Record] = field(default_factory=list)

    @contextlib.contextmanager
    def guarding(self, inputs: Sequence[object], others: destinations.Files) -> Iterator[None]:
        """Around the whole command. `others` are the files that it writes for itself."""
        outputs = {option: getattr(self, option) for option in destinations.REPORTS} | {**others}
        if self.update_baseline:
            outputs["baseline"] = self.baseline
        else:
            inputs = [*inputs, self.baseline]
        try:
            with destinations.guarded(outputs, inputs):
                self._open()
                yield
        except InputError as error:
            # A student whose file has the wrong name is told so, where they will look.
            if self.gradescope and "gradescope" not in destinations.refusals(outputs, inputs):
                from pacverify.report import grades

                write_text(self.gradescope, grades.gradescope_error(str(error)))
            raise

    def _open(self) -> None:
        if self.points is not None and not 0 < self.points < math.inf:
            raise InputError(f"points must be above 0, not {self.points}.")
        if self.update_baseline and not self.baseline:
            raise InputError("--update-baseline needs the file: give --baseline FILE too.")
        if self.baseline is not None:
            from pacverify.gate.baseline import Baseline

            self._gate = Baseline(self.baseline, self.command, self.update_baseline)

    def expect_pages(self, submissions: Sequence[str]) -> None:
        if self.pages:
            self._page_files = destinations.pages_in(self.pages, submissions)

    def saved(self, key: str) -> list[dict[str, Any]]:
        """Earlier counterexamples."""
        return self._gate.saved(key) if self._gate else []

    def add_about_claim(self, result: Result, claim: Claim, axioms: Mapping[str, Claim]) -> None:
        """`axioms` has, by id, at least those that the result lists."""
        self.results.append(result)
        self.subjects[result.id] = claim
        if self._gate:
            from pacverify.gate.baseline import Record
            from pacverify.gate.meaning import meaning_of

            under = {id: meaning_of(axioms[id].said()).statement for id in result.assumes}
            self._records.append(Record(result.id, result, meaning_of(claim.said()), under))

    def add_about_spec(
        self,
        key: str,
        result: Result,
        machine: Machine,
        compared: bool = True,
        held_to: Sequence[Term | str] = (),
    ) -> None:
        """With `compared`, a change to the spec, or to `held_to`, is a change to the statement."""
        self.results.append(result)
        self.subjects[result.id] = machine
        if self._gate:
            from pacspec.lang.claims import Said
            from pacspec.learning.said import about_spec
            from pacverify.gate.baseline import Record
            from pacverify.gate.meaning import meaning_of
            from pacverify.symbolic.theorem import ASSUMED

            said = about_spec(result.summary, machine, result.id, held_to)
            said = said if compared else Said(result.summary, [result.id])
            under = {
                id: meaning_of(Said(ASSUMED[id], [ASSUMED[id]])).statement
                for id in result.assumes
                if id in ASSUMED
            }
            self._records.append(Record(key, result, meaning_of(said), under))

    def report(
        self,
        selects: Callable[[str], bool] = bool,
        prover: Prover | None = None,
        asked: Question | None = None,
    ) -> Report:
        """`selects` says which of the baseline's ids should be among the results."""
        report = Report(tuple(self.results))
        if self._gate and not report.partial:
            report = Report(tuple(self._gate.judged(self._records, selects)))
        if self.junit:
            from pacverify.report.junit import junit

            write_text(self.junit, junit(report))
        if self.csv or self.gradescope:
            from pacverify.report import grades

            for file, render in (
                (self.csv, grades.spreadsheet),
                (self.gradescope, grades.gradescope),
            ):
                if file:
                    write_text(file, render(report, self.points))
        if self.html:
            write_text(self.html, self._page(report, prover, asked))
        for code, own in report.by_code().items() if self.pages else ():
            if code and not own.partial:
                from pacverify.api.exhibits import assumptions
                from pacverify.report.page import Exhibits, page

                shown = Exhibits(grounds=assumptions(own))
                write_text(self._page_files[code], page(self.command, own, shown))
        return report

    def _page(self, report: Report, prover: Prover | None, asked: Question | None) -> str:
        from pacverify.api.exhibits import exhibits
        from pacverify.kernel.solver import Budget, Solver
        from pacverify.prove.prover import Prover
        from pacverify.report.page import Exhibits, page

        if report.partial:  # whoever interrupted is waiting
            return page(self.command, report, Exhibits())
        with Solver(Budget()) as spare:
            shown = exhibits(report, self.subjects, prover or Prover(spare), asked)
        return page(self.command, report, shown)
