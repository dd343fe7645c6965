"""What happens to a command's results: the gate, and the files that were asked for."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from pacverify.errors import InputError
from pacverify.files import FileName, require_writable, write_text
from pacverify.results import Report, Result

if TYPE_CHECKING:
    from pacspec.lang.claims import Claim
    from pacspec.lang.machine import Machine
    from pacverify.api.exhibits import Audited
    from pacverify.gate.baseline import Baseline, Record
    from pacverify.prove.prover import Prover


@dataclass
class Outputs:
    """Enter it before the work, so that a slip in a file's name does not waste that."""

    command: str
    baseline: FileName | None = None
    update_baseline: bool = False
    junit: FileName | None = None
    html: FileName | None = None
    csv: FileName | None = None
    gradescope: FileName | None = None
    points: float | None = None
    results: list[Result] = field(default_factory=list)
    subjects: dict[str, Claim | Machine] = field(default_factory=dict)  # by the result's id
    _gate: Baseline | None = None
    _records: list[Record] = field(default_factory=list)

    def __enter__(self) -> Self:
        for file in filter(None, (self.junit, self.html, self.csv, self.gradescope)):
            require_writable(file)
        if self.points is not None and not 0 < self.points < math.inf:
            raise InputError(f"points must be above 0, not {self.points}.")
        if self.update_baseline and not self.baseline:
            raise InputError("--update-baseline needs the file: give --baseline FILE too.")
        if self.baseline is not None:
            from pacverify.gate.baseline import Baseline

            self._gate = Baseline(self.baseline, self.command, self.update_baseline)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """A student whose file has the wrong name is told so, where they will look."""
        if self.gradescope and isinstance(error, InputError):
            from pacverify.report import grades

            write_text(self.gradescope, grades.gradescope_error(str(error)))

    def saved(self, key: str) -> list[dict[str, Any]]:
        """Earlier counterexamples."""
        return self._gate.saved(key) if self._gate else []

    def add_about_claim(self, result: Result, claim: Claim) -> None:
        self.results.append(result)
        self.subjects[result.id] = claim
        if self._gate:
            from pacspec.lang.facts import Provable, claims_under
            from pacverify.gate.baseline import Record
            from pacverify.gate.meaning import meaning_of

            under = claims_under(claim) if isinstance(claim, Provable) else []
            axioms = {c.id: meaning_of(c).statement for c in under if c.id in result.assumes}
            self._records.append(Record(result.id, result, meaning_of(claim), axioms))

    def add_about_spec(
        self, key: str, result: Result, machine: Machine, compared: bool = True
    ) -> None:
        """With `compared`, a change to the spec is a change to the statement."""
        self.results.append(result)
        self.subjects[result.id] = machine
        if self._gate:
            from pacverify.gate.baseline import Record
            from pacverify.gate.meaning import about_spec

            meaning = about_spec(result.summary, machine if compared else None, result.id)
            self._records.append(Record(key, result, meaning))

    def report(
        self,
        selects: Callable[[str], bool] = bool,
        prover: Prover | None = None,
        audited: Audited | None = None,
    ) -> Report:
        """`selects` says which of the baseline's ids should be among the results."""
        results = self._gate.judged(self._records, selects) if self._gate else self.results
        report = Report(tuple(results))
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
            write_text(self.html, self._page(report, prover, audited))
        return report

    def _page(self, report: Report, prover: Prover | None, audited: Audited | None) -> str:
        from pacverify.api.exhibits import exhibits
        from pacverify.prove.prover import Prover
        from pacverify.prove.solver import Budget, Solver
        from pacverify.report.page import page

        with Solver(Budget()) as spare:
            shown = exhibits(report, self.subjects, prover or Prover(spare), audited)
        return page(self.command, report, shown)
