"""Marks: an equal share for each property that was selected."""

from __future__ import annotations

import csv
import io
import json

from pacverify.report.text import details, printable
from pacverify.results import NOT_REACHED, Report, Result
from pacverify.results.evidence import Unselected


def _worth(report: Report, points: float | None) -> list[tuple[Result, float]]:
    counts = [not result.evidence.has(Unselected) for result in report]
    each = 1 if points is None else points / sum(counts)
    return [(result, each * counted) for result, counted in zip(report, counts, strict=True)]


def gradescope(report: Report, points: float | None) -> str:
    marks = _worth(report, points)
    tests = [
        {
            "name": printable(f"{result.id}: {result.summary}"),
            "name_format": "text",
            "score": round(worth * result.ok, 4),
            "max_score": round(worth, 4),
            "status": "passed" if result.ok else "failed",
            "output": "\n".join(details(result)),
            "output_format": "text",
            "visibility": "visible",
        }
        for result, worth in marks
    ]
    score = round(sum(worth for result, worth in marks if result.ok), 4)
    note = {"output": NOT_REACHED.reason, "output_format": "text"} if report.partial else {}
    return json.dumps({"score": score, **note, "tests": tests}, indent=2) + "\n"


def gradescope_error(message: str) -> str:
    document = {"score": 0, "output": printable(message), "output_format": "text", "tests": []}
    return json.dumps(document, indent=2) + "\n"


def cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def spreadsheet(report: Report, points: float | None) -> str:
    ids, written = list(dict.fromkeys(result.id for result in report)), io.StringIO()
    writer = csv.writer(written)
    writer.writerow(["submission", "score", "out_of", *map(cell, ids), "first_problem"])
    for code, results in report.by_code().items():
        marks, verdicts = _worth(results, points), {r.id: r.verdict.value for r in results}
        score = sum(worth for result, worth in marks if result.ok)
        writer.writerow([
            cell(code or ""),
            "" if results.partial else f"{round(score, 4):g}",
            f"{round(sum(worth for _, worth in marks), 4):g}",
            *(verdicts.get(id, "") for id in ids),
            cell(next((_problem(result) for result in results if not result.ok), "")),
        ])  # fmt: skip
    return written.getvalue()


def _problem(result: Result) -> str:
    told = result.counterexample or {}
    said = [*result.objections, told.get("error"), result.reason, *told.get("story", [])[-1:]]
    return str(next(filter(None, said), ""))
