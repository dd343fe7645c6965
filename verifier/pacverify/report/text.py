"""A report as lines of text, each in pieces that a terminal may colour."""

from __future__ import annotations

import collections
import itertools
import re
from collections.abc import Iterator, Sequence

from pacverify.report import faults
from pacverify.results import BASE, Report, Result, Verdict
from pacverify.results.evidence import (
    Assumable,
    BreakingStep,
    Called,
    Comparisons,
    Convention,
    Evidence,
    FoundLemma,
    Gaps,
    Hint,
    Instead,
    Json,
    LearnsNothing,
    OtherFault,
    Power,
    Problems,
    Runs,
    ShatteredSet,
    Trials,
    Uncalled,
)

Piece = tuple[str, str]  # text, and a colour or ""

LEARNS_NOTHING = (
    "Its predictions ignore the labels or the rows: it learns nothing, and earns nothing."
)

_INDENT = " " * 9
_LONGEST_PROGRAM = 1500
_MOST_LABELLINGS = 16


def printable(text: str) -> str:
    """Users' text cannot drive the terminal, start a line of its own or command a CI runner."""
    if not text.isprintable():
        from pacspec.display import documents

        text = documents.printable(text)
    return re.sub(r"^(\s*:):", r"\1 :", text).replace("##[", "## [")


def lines(report: Report) -> Iterator[list[Piece]]:
    """Failures come last, where they stay on the screen."""
    width = min(40, max((len(result.id) for result in report), default=0))
    reached = Report(tuple(result for result in report if result.was_reached))
    groups = sorted(reached.by_code().items(), key=lambda group: not group[1].ok)
    for at, (code, group) in enumerate(groups):
        told: dict[object, str] = {}
        if code:
            yield from [[]] * bool(at)
            yield from ([(printable(line), "")] for line in heading(code, group))
        for result in sorted(group, key=lambda result: not result.ok):
            yield from _entry(result, width, told)
    if groups[1:]:
        yield []
        yield from ([(printable(line), "")] for line in faults.summary(reached))
    yield []
    yield outcome(report)


def overview(report: Report) -> list[str]:
    """For the top of a page: how its one piece of code was called, or a class's faults."""
    match [*report.by_code().items()]:
        case [(str(code), own)]:
            return list(heading(code, own))
        case [_, _, *_] if not report.partial:
            return list(faults.summary(report))
    return []


def heading(code: str, own: Report) -> Iterator[str]:
    called = called_as(own)
    yield code + f", called as {called}" * bool(called)
    if own.results[0].evidence.has(LearnsNothing):
        yield LEARNS_NOTHING


def called_as(own: Report) -> str:
    evidence = own.results[0].evidence
    parts = [" and ".join(ways.interfaces)] if (ways := evidence.find(Called)) else []
    if found := evidence.find(Convention):
        is_named = not found.name or (own.results[0].code or "").endswith(f":{found.name}")
        parts += [] if is_named else [f"{'where f is' if 'f(' in parts[0] else 'on'} {found.name}"]
        parts += ["with labels {!r} and {!r}".format(*found.labels)]
        parts += (f"{name}={value}" for name, value in found.arguments.items() if not found.call)
    return ", ".join(parts)


def outcome(report: Report) -> list[Piece]:
    if report.partial:
        marked = [not each.partial for each in report.by_code().values()]
        tally = f": these results are partial, with {sum(marked)} of {len(marked)} marked"
        return [("INTERRUPTED", "yellow"), (tally, "")]
    expected = sum(result.is_fallacy and result.ok for result in report)
    found = collections.Counter(
        r.verdict for r in report if not (r.objections or (r.is_fallacy and r.ok))
    )
    parts = [f"{found[verdict]} {verdict}" for verdict in Verdict if found[verdict]]
    parts += [f"{expected} {'fallacy' if expected == 1 else 'fallacies'} refuted"] * bool(expected)
    objected = sum(bool(result.objections) for result in report)
    tally = ", ".join(parts + [f"{objected} regressed or disputed"] * bool(objected))
    ending = {0: ("ok", "green"), 1: ("FAILED", "red"), 3: ("UNDECIDED", "yellow")}
    return [ending[report.exit_status], (f": {tally}", "")]


def _entry(result: Result, width: int, told: dict[object, str]) -> Iterator[list[Piece]]:
    """The properties of one piece of code often share their details, which are then told once."""
    colour = "green" if result.ok else "yellow" if result.undecided else "red"
    mark = "Fallacy: " * result.is_fallacy
    headline = f" {result.id:{width}}  {mark}{result.summary or result.statement}"
    yield from [[]] * (not result.ok)
    yield [(f"{result.verdict:8}", colour), (printable(headline), "")]
    said = tuple(details(result))
    if result.code and (first := told.setdefault(said, result.id)) != result.id:
        said = () if result.ok else (f"as for {first}",)
    yield from ([(_INDENT + detail, "")] for detail in said)


def details(result: Result) -> list[str]:
    """All that there is to say below a result's headline."""
    return [printable(line) for line in _details(result)]


def _details(result: Result) -> Iterator[str]:
    if not result.ok and not result.code:
        if result.location:
            yield f"at {result.location}"
        if result.summary not in ("", result.statement):
            yield result.statement
    elif result.fine_print and result.summary not in ("", result.statement):
        yield result.fine_print
    yield from result.objections
    if result.reason:
        yield result.reason
    story = (result.counterexample or {}).get("story", [])
    if result.ok and story:  # an expected counterexample takes less room
        story = ["; ".join(story[:-1]), story[-1]]
    yield from (f"  {line}" for line in (*advice(result.evidence), *story))
    yield from _program(result.counterexample or {})
    if uncalled := result.evidence.find(Uncalled):
        yield from (f"  tried {each}" for each in uncalled.tried)
        yield "say how with --call and --read, or test an adapter in its place:"
        yield from (f"  {line}" for line in uncalled.adapter.splitlines())
    if other := result.evidence.find(OtherFault):
        yield "it also fails on a sample that has a positive example:"
        yield from (f"  {line}" for line in other.other_fault["story"])
        yield from _program(other.other_fault)
    if spared := result.evidence.find(Assumable):
        lacking = faults.LACKING[spared.passes_assuming]
        yield f"only {lacking} failed: to leave such out, give --assume {spared.passes_assuming}"
    if beside := result.evidence.find(Instead):
        truth = beside.instead
        if result.ok:
            yield f"true instead: {truth['id']}: {truth['summary'] or truth['statement']}"
        else:
            yield f"a fallacy must be refuted, and the claim beside it, {truth['id']}, proved"
    if result.assumes:
        yield assumed(result.assumes, is_of_code=bool(result.code))
    yield from counts(result.evidence)
    if not result.ok and (hint := result.evidence.find(Hint)):
        yield hint.hint


def _program(counterexample: Json) -> Iterator[str]:
    if python := counterexample.get("python"):
        if len(python) > _LONGEST_PROGRAM:
            yield "--json has Python that reproduces it"
        else:
            yield "to reproduce it, in the code's own folder:"
            yield from (f"  {line}" for line in python.splitlines())


def assumed(axioms: Sequence[str], is_of_code: bool = False) -> str:
    subjects = itertools.groupby(axioms, key=lambda name: name.rpartition(".")[0])
    return "assumes " + "; ".join(
        f"{subject}: {', '.join(name.rpartition('.')[2] for name in names)}"
        + " (your own, and not tested)" * (subject != BASE and not is_of_code)
        for subject, names in subjects
    )


def advice(evidence: Evidence) -> Iterator[str]:
    """About a step that lacks a fact, or an induction that lacks a lemma."""
    for gap in (evidence.find(Gaps) or Gaps([])).gaps:
        yield f"nothing cited speaks of  {gap['term']}"
        yield from [f"the nearest cited is     {gap['nearest']}"] * bool(gap["nearest"])
        if parts := gap["differs"]:
            yield f"which has  {parts[1]}  in place of  {parts[0]}"
    if shown := evidence.find(ShatteredSet):
        yield from _labellings(shown.shattered)
    if found := evidence.find(FoundLemma):
        yield from found.lemma.splitlines()
    if state := evidence.find(BreakingStep):
        yield from state.breaking_step["story"]


def _labellings(shattered: Json) -> Iterator[str]:
    ways = shattered["labellings"]
    yield f"a shattered set: {', '.join(shattered['names']) or 'no points'}"
    for way in ways[:_MOST_LABELLINGS] * bool(shattered["names"]):
        yield f"  {' '.join('+' if y else '−' for y in way['labels'])}  by {way['name']}"
    if len(ways) > _MOST_LABELLINGS:
        yield f"  … {len(ways) - _MOST_LABELLINGS} more; --json has every labelling"


def counts(evidence: Evidence) -> Iterator[str]:
    if runs := evidence.find(Runs):
        largest = ", ".join(f"{size} {counted}" for counted, size in runs.largest.items())
        yield (
            f"{runs.runs:,} runs, {runs.examples:,} examples: {runs.positives:,} positive, "
            f"{runs.changed_h:,} changed h" + f"; up to {largest}" * bool(largest)
        )
        yield from (f"skipped {each}" for each in runs.skipped)
    if power := evidence.find(Power):
        yield f"power {power.power:.2f} against {power.power_against}"
    if trials := evidence.find(Trials):
        yield f"chance of a false alarm: at most {trials.false_alarm_rate:g}"
    if compared := evidence.find(Comparisons):
        yield f"{compared.comparisons:,} values compared after {compared.moves:,} moves"
    if walk := evidence.find(Problems):
        yield (
            f"{walk.problems} problems, solved exactly; the worst fails with "
            f"{walk.closest_share_of_delta:.1%} of δ at the bound's sample size"
        )
