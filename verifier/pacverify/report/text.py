"""A report as lines of text, each in pieces that a terminal may colour."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from pacverify.results import Report, Result, Verdict

Piece = tuple[str, str]  # text, and a colour or ""

_INDENT = " " * 9


def printable(text: str) -> str:
    """Users' text cannot move the cursor, change the colour or start a line of its own."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def lines(report: Report) -> Iterator[list[Piece]]:
    """Failures come last, where they stay on the screen."""
    width = min(40, max((len(result.id) for result in report), default=0))
    for result in sorted(report, key=lambda result: not result.ok):
        colour = "green" if result.ok else "yellow" if result.undecided else "red"
        if not result.ok:
            yield []
        mark = "Fallacy: " * result.is_fallacy
        headline = f" {result.id:{width}}  {mark}{result.summary or result.statement}"
        yield [(f"{result.verdict:8}", colour), (printable(headline), "")]
        for detail in _details(result):
            yield [(_INDENT + printable(detail), "")]
    yield []
    expected = sum(result.is_fallacy and result.ok for result in report)
    counts = collections.Counter(r.verdict for r in report if not (r.is_fallacy and r.ok))
    parts = [f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict]]
    parts += [f"{expected} {'fallacy' if expected == 1 else 'fallacies'} refuted"] * bool(expected)
    tally = ", ".join(parts)
    ending = {0: ("ok", "green"), 1: ("FAILED", "red"), 3: ("UNDECIDED", "yellow")}
    yield [ending[report.exit_status], (f": {tally}", "")]


def _details(result: Result) -> Iterator[str]:
    if not result.ok:
        if result.location not in result.statement:
            yield f"at {result.location}"
        if result.summary not in ("", result.statement):
            yield result.statement
    if result.reason:
        yield result.reason
    yield from (f"  {line}" for line in result.evidence.get("lemma", "").splitlines())
    for told in (result.counterexample, result.evidence.get("breaking_step")):
        story = (told or {}).get("story", [])
        if result.ok and story:  # an expected counterexample takes less room
            story = ["; ".join(story[:-1]), story[-1]]
        yield from (f"  {line}" for line in story)
    if result.is_fallacy:
        truth = result.evidence["instead"]
        if result.ok:
            yield f"true instead: {truth['id']}: {truth['summary'] or truth['statement']}"
        else:
            yield f"a fallacy must be refuted, and the claim beside it, {truth['id']}, proved"
    if result.assumes:
        subjects = itertools.groupby(result.assumes, key=lambda name: name.rpartition(".")[0])
        yield "assumes " + "; ".join(
            f"{subject}: {', '.join(name.rpartition('.')[2] for name in names)}"
            for subject, names in subjects
        )
    yield from _counts(result.evidence)


def _counts(evidence: Mapping[str, Any]) -> Iterator[str]:
    if "runs" in evidence:
        largest = ", ".join(f"{size} {counted}" for counted, size in evidence["largest"].items())
        yield (
            f"{evidence['runs']:,} runs of {' and '.join(evidence['interfaces'])}"
            + f", up to {largest}" * bool(largest)
        )
        yield "{examples:,} examples: {positives:,} positive, {changed_h:,} changed h".format_map(
            evidence
        )
        yield from (f"skipped {each}" for each in evidence["skipped"])
    if "power" in evidence:
        yield "power {power:.2f} against {power_against}".format_map(evidence)
    if "false_alarm_rate" in evidence:
        yield "chance of a false alarm: at most {false_alarm_rate:g}".format_map(evidence)
    if "comparisons" in evidence:
        yield "{comparisons:,} values compared after {moves:,} moves".format_map(evidence)
    if "problems" in evidence:
        yield (
            f"{evidence['problems']} problems, solved exactly; the worst fails with "
            f"{evidence['closest_share_of_delta']:.1%} of δ at the bound's sample size"
        )
