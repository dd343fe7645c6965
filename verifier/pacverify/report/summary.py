"""A whole report as lines of text."""

from __future__ import annotations

import collections
import textwrap
from collections.abc import Iterator
from enum import Enum, auto

from pacverify.report import faults
from pacverify.report.details import assumed, details, fine_print, has_a_summary
from pacverify.report.text import Code, Piece, counted, printable
from pacverify.results import Report, Result, Verdict, is_of_the_base, own_axioms
from pacverify.results.evidence import Called, Convention, FoundLemma, LearnsNothing

LEARNS_NOTHING = (
    "Its predictions ignore the labels or the rows: it learns nothing, and earns nothing."
)

_INDENT = " " * 9
_WIDTH = 100
_MOST_FINE_PRINTS = 3


class Detail(Enum):
    FAILURES = auto()  # a claim that holds gets one line
    USUAL = auto()  # nothing is said twice
    ALL = auto()


def lines(report: Report, detail: Detail = Detail.USUAL) -> Iterator[list[Piece]]:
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
            yield from _entry(result, width, detail, told)
    for closing in faults.summary(reached) if groups[1:] else (), _footnotes(reached, detail):
        said = [[(printable(line), "")] for line in closing]
        yield from [[]] * bool(said) + said
    yield []
    yield outcome(report)


def _entry(
    result: Result, width: int, detail: Detail, told: dict[object, str]
) -> Iterator[list[Piece]]:
    """The properties of one piece of code often share their details, which are then told once."""
    colour = "green" if result.ok else "yellow" if result.undecided else "red"
    mark = "Fallacy: " * result.is_fallacy
    headline = f" {result.id:{width}}  {mark}{result.summary or result.statement}"
    own = own_axioms(result.assumes)
    if detail is Detail.ALL:
        said = details(result, whole=True)
        if result.ok and not result.code and has_a_summary(result):
            # The statement has the fine print in it.
            said = [printable(result.statement), *said[bool(fine_print(result)) :]]
    elif detail is Detail.FAILURES and result.ok:
        said = [printable(assumed(own))] if own else []
        headline += " (By a lemma that was found; -v has it.)" * result.evidence.has(FoundLemma)
    else:
        said = details(result, own)
        if result.code and (first := told.setdefault(tuple(said), result.id)) != result.id:
            said = [] if result.ok else [printable(f"as for {first}")]
    yield from [[]] * (not result.ok)
    yield [(f"{result.verdict:8}", colour), (printable(headline), "")]
    yield from ([(_INDENT * (type(line) is not Code) + line, "")] for line in said)


def _footnotes(report: Report, detail: Detail) -> Iterator[str]:
    """What the results' own lines have left out."""
    held = [each for each in report if each.ok and fine_print(each)]
    sharing = collections.defaultdict(list)
    for each in held:
        sharing[each.id.rpartition(".")[0], each.fine_print].append(each.id)
    if detail is Detail.FAILURES and len(sharing) > _MOST_FINE_PRINTS:
        names = ", ".join(dict.fromkeys(name for name, _ in sharing))
        yield from _wrapped(f"These have assumptions of their own, which -v gives: {names}.")
    elif detail is Detail.FAILURES:
        subjects = [name for name, _ in sharing]
        for (name, said), ids in sharing.items():
            yield f"{name if subjects.count(name) == 1 else ', '.join(ids)}: {said}"
    base = sorted({name for each in report for name in each.assumes if is_of_the_base(name)})
    if base and detail is not Detail.ALL:
        names = ", ".join(name.rpartition(".")[2] for name in base)
        yield from _wrapped(
            f"The proofs assume {counted(len(base), 'axiom')} of the base: {names}."
        )


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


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
    parts += [f"{counted(expected, 'fallacy', 'fallacies')} refuted"] * bool(expected)
    objected = sum(bool(result.objections) for result in report)
    tally = ", ".join(parts + [f"{objected} regressed or disputed"] * bool(objected))
    ending = {0: ("ok", "green"), 1: ("FAILED", "red"), 3: ("UNDECIDED", "yellow")}
    return [ending[report.exit_status], (f": {tally}", "")]
