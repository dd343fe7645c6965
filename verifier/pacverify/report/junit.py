"""A report as JUnit XML."""

from __future__ import annotations

import io

from junitparser import Attr, Error, Failure, JUnitXml, TestCase, TestSuite

from pacverify.report.details import details
from pacverify.report.github import from_the_checkout
from pacverify.report.text import printable
from pacverify.results import Report


class _Case(TestCase):
    file = Attr()
    line = Attr()


def junit(report: Report) -> str:
    """An undecided claim is an error, and never a skipped test, which CI would count as a pass."""
    document = JUnitXml("pacverify")
    for code, results in report.by_code().items():
        suite = TestSuite(printable(code or "claims"))
        for result in results:
            group = printable(code or result.id.rpartition(".")[0])
            case = _Case(printable(result.id), group, round(result.seconds, 3))
            if result.location:
                file, _, case.line = result.location.rpartition(":")
                case.file = printable(from_the_checkout(file))
            if not result.ok:
                kind = Error if result.undecided else Failure
                problem = kind(
                    printable(f"{result.verdict}: {result.statement}"), result.verdict.value
                )
                problem.text = "\n".join(details(result, whole=True))
                case.result = [problem]
            suite.add_testcase(case)
        document.add_testsuite(suite)
    document.update_statistics()  # type: ignore[no-untyped-call]
    written = io.BytesIO()
    document.write(written, pretty=True)
    return written.getvalue().decode()
