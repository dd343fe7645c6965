"""Outcomes as data. Checks return these, and only the front ends print."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from pacverify.results.evidence import Evidence, Json

if TYPE_CHECKING:
    from pacspec.learning.machine import Machine

# Told what is being worked on, and the share of the whole job that is done.
Progress: TypeAlias = Callable[[str, float], None]


BASE = "base"  # the subject of the catalogue's axioms, which no other axiom may have


def is_of_the_base(axiom: str) -> bool:
    return axiom.startswith(f"{BASE}.")


def own_axioms(axioms: Iterable[str]) -> list[str]:
    return [name for name in axioms if not is_of_the_base(name)]


class Verdict(StrEnum):
    PROVED = "proved"
    EXACT = "exact"
    TESTED = "tested"
    REFUTED = "refuted"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"


def in_notebook(shown: object) -> str:
    from pacverify.report.notebook import fragment

    return fragment(shown)


class Counterexample(dict[str, Any]):
    machine: Machine | None = None  # the learner whose run it is, for drawing

    def __reduce__(self) -> tuple[type[Counterexample], tuple[dict[str, Any]]]:
        """A copy or a pickle has the data alone."""
        return Counterexample, (dict(self),)

    def _repr_html_(self) -> str:
        return in_notebook(self)


@dataclass(frozen=True)
class Finding:
    """What a checker found out. Every mapping in it is ready for JSON."""

    verdict: Verdict
    reason: str = ""
    assumes: tuple[str, ...] = ()
    counterexample: Json | None = None  # its "story" tells it in sentences
    evidence: Evidence = field(default_factory=Evidence)
    is_fallacy: bool = False  # the claim is expected to be refuted
    objections: tuple[str, ...] = ()  # each fails it, whatever the verdict: a regression, say
    failure: Json | None = None  # a probability: "exact", "low" and "high"
    instance: Json | None = None  # the problem on which it was measured

    def __post_init__(self) -> None:
        if not isinstance(self.evidence, Evidence):  # a program may give a plain mapping
            object.__setattr__(self, "evidence", Evidence(self.evidence))

    def plus(self, *records: NamedTuple) -> Self:
        """With more evidence."""
        return replace(self, evidence=self.evidence.plus(*records))


NOT_REACHED = Finding(Verdict.UNKNOWN, "not marked: the run was interrupted, and is partial")


@dataclass(frozen=True, kw_only=True)
class Result(Finding):
    """The verdict on one claim."""

    id: str
    statement: str
    summary: str = ""
    location: str = ""  # FILE:LINE of the claim, or of the code under test
    code: str | None = None  # the code under test, as FILE.py:NAME
    fine_print: str = ""  # the learner's assumptions and ties, which the statement has too
    seconds: float = field(default=0.0, compare=False, repr=False)  # for JUnit alone

    @classmethod
    def of(
        cls,
        finding: Finding,
        id: str,
        statement: str,
        summary: str,
        location: str,
        machine: Machine | None = None,
    ) -> Result:
        told = finding.counterexample
        if told:
            told = Counterexample(told)
            told.machine = machine
        found = {**vars(finding), "counterexample": told}
        return cls(**found, id=id, statement=statement, summary=summary, location=location)

    def __bool__(self) -> bool:
        return self.ok

    def _repr_html_(self) -> str:
        return in_notebook(self)

    @property
    def ok(self) -> bool:
        if self.objections or self.is_fallacy:
            return self.verdict is Verdict.REFUTED and not self.objections
        return self.verdict in (Verdict.PROVED, Verdict.EXACT, Verdict.TESTED)

    @property
    def undecided(self) -> bool:
        """Neither as expected nor failed."""
        return self.verdict is Verdict.UNKNOWN and not self.objections

    @property
    def was_reached(self) -> bool:
        """False if the run was interrupted before it."""
        return self.reason != NOT_REACHED.reason

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "statement": self.statement,
            "summary": self.summary,
            "fine_print": self.fine_print,
            "location": self.location,
            "code": self.code,
            "verdict": self.verdict.value,
            "ok": self.ok,
            "is_fallacy": self.is_fallacy,
            "reason": self.reason,
            "objections": list(self.objections),
            "assumes": list(self.assumes),
            "counterexample": self.counterexample,
            "evidence": dict(self.evidence),
            **({"failure": self.failure, "instance": self.instance} if self.failure else {}),
        }


@dataclass(frozen=True)
class Report:
    results: tuple[Result, ...]

    @property
    def ok(self) -> bool:
        return all(result.ok for result in self.results)

    @property
    def partial(self) -> bool:
        return not all(result.was_reached for result in self.results)

    @property
    def exit_status(self) -> int:
        """0 if all is as expected, 1 if anything failed, else 3: something is undecided."""
        return 0 if self.ok else 3 if all(r.ok or r.undecided for r in self.results) else 1

    def __bool__(self) -> bool:
        """So that `assert check(...)` can fail."""
        return self.ok

    def _repr_html_(self) -> str:
        return in_notebook(self)

    def _ipython_key_completions_(self) -> list[str]:
        return [result.id for result in self.results]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __getitem__(self, id: str) -> Result:
        return {result.id: result for result in reversed(self.results)}[id]

    def by_code(self) -> dict[str | None, Report]:
        """The results of `test`, apart for each piece of code."""
        groups: dict[str | None, list[Result]] = {}
        for result in self.results:
            groups.setdefault(result.code, []).append(result)
        return {code: Report(tuple(results)) for code, results in groups.items()}

    def to_json(self) -> dict[str, Any]:
        results = [each.to_json() for each in self.results]
        partial = {"partial": True} if self.partial else {}
        return {"format": 1, "ok": self.ok, **partial, "results": results}


class Interrupted(KeyboardInterrupt):
    """The report has what was finished, and says of the rest that it was not reached."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
