"""Marks: an equal share for each property that was selected."""

from __future__ import annotations

import csv
import io
import itertools
import json

from pacverify.report.details import details
from pacverify.report.faults import fault_of
from pacverify.report.summary import LEARNS_NOTHING, called_as
from pacverify.report.text import printable
from pacverify.results import NOT_REACHED, Report, Result
from pacverify.results.evidence import LearnsNothing, Uncalled, Unselected

_REMARKS = "fault", "review", "called_as"


def _worth(report: Report, points: float | None) -> list[tuple[Result, float]]:
    counts = [not result.evidence.has(Unselected) for result in report]
    each = 1 if points is None else points / sum(counts)
    return [(result, each * counted) for result, counted in zip(report, counts, strict=True)]


def _earned(result: Result, worth: float) -> float:
    return worth * (result.ok and not result.evidence.has(LearnsNothing))


def _review(own: Report) -> str:
    """Why a person should look at it, if one should."""
    return next((result.reason for result in own if result.undecided), "")


def gradescope(report: Report, points: float | None) -> str:
    marks = _worth(report, points)
    tests = [
        {
            "name": printable(f"{result.id}: {result.summary}"),
            "name_format": "text",
            "score": round(_earned(result, worth), 4),
            "max_score": round(worth, 4),
            "status": "passed" if _earned(result, 1) else "failed",
            "output": "\n".join(details(result)),
            "output_format": "text",
            "visibility": "visible",
        }
        for result, worth in marks
    ]
    score, said = round(sum(itertools.starmap(_earned, marks)), 4), ""
    if report.partial:
        said = NOT_REACHED.reason
    elif review := _review(report):
        said = printable(f"This score is provisional, and a person should look at it: {review}")
    elif report.results[0].evidence.has(LearnsNothing):
        said = LEARNS_NOTHING
    note = {"output": said, "output_format": "text"} if said else {}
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
    writer.writerow(["submission", "score", "out_of", *map(cell, ids), "first_problem", *_REMARKS])
    for code, results in report.by_code().items():
        marks, verdicts = _worth(results, points), {r.id: r.verdict.value for r in results}
        score = sum(itertools.starmap(_earned, marks))
        is_unmarked = results.partial or results.results[0].evidence.has(Uncalled)
        writer.writerow([
            cell(code or ""),
            "" if is_unmarked else f"{round(score, 4):g}",
            f"{round(sum(worth for _, worth in marks), 4):g}",
            *(verdicts.get(id, "") for id in ids),
            cell(next((_problem(result) for result in results if not result.ok), "")),
            cell("" if results.partial else fault_of(results)),
            cell(_review(results)),
            cell(called_as(results)),
        ])  # fmt: skip
    return written.getvalue()


def _problem(result: Result) -> str:
    told = result.counterexample or {}
    said = [*result.objections, told.get("error"), result.reason, *told.get("story", [])[-1:]]
    return str(next(filter(None, said), ""))
