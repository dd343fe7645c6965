"""What to say of the properties that no run has refuted."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import replace

from pacverify.conform.goals import Label, Mistake
from pacverify.conform.ledger import Ledger
from pacverify.conform.properties import Property, Standard
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Leaked, Runs, Unreached

Findings = dict[Property, Finding]

_MOST_NAMED = 4


def watched_goals(standard: Standard) -> list[Mistake]:
    """The mistake that the spec seemed never to make. A longer run may yet show it."""
    return [] if standard.never_wrongly is None else [Mistake(standard.never_wrongly)]


def all_findings(
    standard: Standard,
    ledger: Ledger,
    refuted: Mapping[Property, Finding],
    exhausted: list[dict[str, int]],
    skipped: list[str],
    unfinished: str,
) -> Findings:
    tally, crash = ledger.tally, refuted.get(Property.ANSWERS)
    runs = Runs(**dataclasses.asdict(tally), exhaustive=exhausted, skipped=skipped)
    passed = Finding(Verdict.TESTED).plus(runs)

    def undecided(reason: str) -> Finding:
        return replace(passed, verdict=Verdict.UNKNOWN, reason=reason)

    # Code that crashes at some size has been blamed for that, and is judged on the others.
    unreached = [
        str(goal)
        for goal in standard.goals
        if goal in ledger.coverage.open and not (crash and isinstance(goal, Label) and goal.size)
    ]
    findings = dict(refuted)
    if unfinished and (tally.positives or not crash):
        passed = undecided(unfinished)
    elif not tally.positives or not tally.changed_h:
        lacking = "changed h" if tally.positives else "was positive"
        passed = crash or undecided(
            f"the test exercised nothing: none of {tally.examples} examples {lacking}"
        )
    elif unreached:
        more = [f"{len(unreached) - _MOST_NAMED} more"] * (len(unreached) > _MOST_NAMED)
        named = "; ".join(unreached[:_MOST_NAMED] + more)
        advice = ". The spec can bring generators, or an invariant that rules this out"
        is_about_spec = not (crash or any(isinstance(g, Label) for g in ledger.coverage.open))
        passed = undecided(f"no run reached {named}{advice * is_about_spec}").plus(
            Unreached(unreached)
        )
    for goal in watched_goals(standard):
        if goal not in ledger.coverage.open:
            findings[Property.ONE_SIDED] = undecided(f"a long run or a large world has {goal}")
    if Property.GENERAL_BOUNDARY in standard.statements and not ledger.has_seen_a_boundary:
        reason = "it gave no G: a function returns (S, G), and an object has `general_`"
        findings.setdefault(Property.GENERAL_BOUNDARY, crash or undecided(reason))
    if crash:  # no answer is not the spec's answer
        findings.setdefault(Property.SAME_PREDICTIONS, crash)
    leaked = (each for each in refuted.values() if each.evidence.has(Leaked))
    findings.setdefault(Property.NO_SHARED_STATE, next(leaked, passed))
    return {each: findings.get(each, passed) for each in Property}
