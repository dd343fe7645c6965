"""What there is to say of a result, below its headline."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from pacverify.report import faults
from pacverify.report.text import Code, printable, signs
from pacverify.results import BASE, Result
from pacverify.results.evidence import (
    Assumable,
    BreakingStep,
    Comparisons,
    Evidence,
    FoundLemma,
    Gaps,
    Hint,
    Instead,
    Json,
    OtherFault,
    Power,
    Problems,
    Runs,
    ShatteredSet,
    Trials,
    Uncalled,
)

_LONGEST_PROGRAM = 1500
_LONGEST_STATEMENT = 400
_MOST_LABELLINGS = 16


def details(result: Result, axioms: Sequence[str] | None = None, whole: bool = False) -> list[str]:
    """It names only these `axioms`, if they are given. With `whole`, nothing long is cut."""
    lines = _details(result, result.assumes if axioms is None else axioms, whole)
    return [Code(printable(each)) if type(each) is Code else printable(each) for each in lines]


def has_a_summary(result: Result) -> bool:
    """If so, its headline is not its statement."""
    return result.summary not in ("", result.statement)


def fine_print(result: Result) -> str:
    """What its learner assumes, unless its headline says so."""
    return result.fine_print * has_a_summary(result)


def _details(result: Result, axioms: Sequence[str], whole: bool) -> Iterator[str]:
    if not result.ok and not result.code:
        if result.location:
            yield f"at {result.location}"
        if has_a_summary(result):
            is_cut = not whole and len(result.statement) > _LONGEST_STATEMENT
            cut = f"{result.statement[:_LONGEST_STATEMENT]} … (-v has it all)"
            yield cut if is_cut else result.statement
    elif fine_print(result):
        yield result.fine_print
    yield from result.objections
    if result.reason:
        yield result.reason
    story = (result.counterexample or {}).get("story", [])
    yield from (each if type(each) is Code else f"  {each}" for each in advice(result.evidence))
    yield from (f"  {line}" for line in story)
    yield from _program(result.counterexample or {}, whole)
    if uncalled := result.evidence.find(Uncalled):
        yield from (f"  tried {each}" for each in uncalled.tried)
        yield "say how with --call and --read, or test an adapter in its place:"
        yield from _code(uncalled.adapter)
    if other := result.evidence.find(OtherFault):
        yield "it also fails on a sample that has a positive example:"
        yield from (f"  {line}" for line in other.other_fault["story"])
        yield from _program(other.other_fault, whole)
    if spared := result.evidence.find(Assumable):
        lacking = faults.LACKING[spared.passes_assuming]
        yield f"only {lacking} failed: to leave such out, give --assume {spared.passes_assuming}"
    if beside := result.evidence.find(Instead):
        truth = beside.instead
        if result.ok:
            yield f"true instead: {truth['id']}: {truth['summary'] or truth['statement']}"
        else:
            yield f"a fallacy must be refuted, and the claim beside it, {truth['id']}, proved"
    if axioms:
        yield assumed(axioms, is_of_code=bool(result.code))
    yield from counts(result.evidence)
    if not result.ok and (hint := result.evidence.find(Hint)):
        yield hint.hint


def _program(counterexample: Json, whole: bool) -> Iterator[str]:
    if python := counterexample.get("python"):
        if len(python) > _LONGEST_PROGRAM and not whole:
            yield "-v and --json have Python that reproduces it"
        else:
            yield "to reproduce it, in the code's own folder:"
            yield from _code(python)


def _code(program: str) -> Iterator[Code]:
    """At Python's own prompt, an indented block must end with an empty line."""
    for line, following in itertools.pairwise([*program.splitlines(), "#"]):
        yield Code(line)
        if line.startswith(" ") and following[:1].strip():
            yield Code("")


def assumed(axioms: Sequence[str], is_of_code: bool = False) -> str:
    subjects = itertools.groupby(axioms, key=lambda name: name.rpartition(".")[0])
    return "assumes " + "; ".join(
        f"{subject}: {', '.join(name.rpartition('.')[2] for name in names)}"
        + " (your own, and not tested)" * (subject != BASE and not is_of_code)
        for subject, names in subjects
    )


def advice(evidence: Evidence) -> Iterator[str]:
    """About a step that lacks a fact, or an induction that lacks a lemma."""
    gaps, state = evidence.find(Gaps), evidence.find(BreakingStep)
    for gap in gaps.gaps if gaps and not state else ():  # a state says what is lacking, and better
        yield f"nothing cited speaks of  {gap['term']}"
        yield from [f"the nearest cited is     {gap['nearest']}"] * bool(gap["nearest"])
        if parts := gap["differs"]:
            yield f"which has  {parts[1]}  in place of  {parts[0]}"
    if shown := evidence.find(ShatteredSet):
        yield from _labellings(shown.shattered)
    if found := evidence.find(FoundLemma):
        yield from _code(found.lemma)
    if state:
        yield from state.breaking_step["story"]


def _labellings(shattered: Json) -> Iterator[str]:
    ways = shattered["labellings"]
    yield f"a shattered set: {', '.join(shattered['names']) or 'no points'}"
    for way in ways[:_MOST_LABELLINGS] * bool(shattered["names"]):
        yield f"  {signs(way['labels'])}  by {way['name']}"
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
