"""A class's submissions, grouped by what is wrong with them."""

from __future__ import annotations

from collections.abc import Iterator

from pacverify.report.text import signs
from pacverify.results import Report, Verdict
from pacverify.results.evidence import Assumable, LearnsNothing, OtherFault, Uncalled

LACKING = {
    "nonempty": "the empty sample",
    "some-positive": "samples with no positive example",
    "both-labels": "samples that lack a label",
}
PASSES = "passes"
_MOST_LABELS = 8
_MOST_NAMED = 12


def fault_of(own: Report) -> str:
    """Code with the same fault fails the same properties, on the same shortest run."""
    first, failed = own.results[0].evidence, [each for each in own if not each.ok]
    if first.has(Uncalled):
        return "could not be called"
    if first.has(LearnsNothing):
        return "learns nothing"
    refuted = [each for each in failed if each.verdict is Verdict.REFUTED]
    names = ", ".join(each.id.rpartition(".")[2] for each in refuted or failed)
    if not refuted:
        is_undecided = all(each.undecided for each in failed)
        return PASSES if not failed else f"{'undecided' if is_undecided else 'regressed'}: {names}"
    if spared := refuted[0].evidence.find(Assumable):
        return f"fails only on {LACKING[spared.passes_assuming]}"
    other = refuted[0].evidence.find(OtherFault)
    told = other.other_fault if other else refuted[0].counterexample or {}
    if "steps" not in told:
        return "cannot be run"
    if own.results[1:] and all((each.counterexample or {}).get("error") for each in own):
        return "never answers"
    labels = signs(step["label"] for step in told["steps"])
    count = len(told["steps"])
    sample = f"a sample labelled {labels}" if 0 < count <= _MOST_LABELS else f"{count:,} examples"
    return f"fails {names}, first on {sample}"


def summary(report: Report) -> Iterator[str]:
    """The commonest first."""
    groups: dict[str, list[str]] = {}
    for code, own in report.by_code().items():
        groups.setdefault(fault_of(own), []).append(code or "")
    for fault, codes in sorted(groups.items(), key=lambda group: -len(group[1])):
        yield f"{len(codes):4}  {fault}"
        more = [f"and {len(codes) - _MOST_NAMED} more"] * (len(codes) > _MOST_NAMED)
        yield f"      {', '.join(codes[:_MOST_NAMED] + more)}"
