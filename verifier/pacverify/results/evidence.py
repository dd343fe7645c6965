"""What stands behind a verdict. Checkers and reports use the records, and users the mapping."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias, TypedDict, TypeVar

R = TypeVar("R")
Json: TypeAlias = Mapping[str, Any]


class Evidence(dict[str, Any]):
    """The fields of its records, ready for JSON."""

    records: tuple[NamedTuple, ...] = ()

    @classmethod
    def of(cls, *records: NamedTuple) -> Evidence:
        evidence = cls(field for record in records for field in record._asdict().items())
        evidence.records = records
        return evidence

    def plus(self, *records: NamedTuple) -> Evidence:
        return Evidence.of(*self.records, *records)

    def without(self, kind: type) -> Evidence:
        return Evidence.of(*(each for each in self.records if not isinstance(each, kind)))

    def has(self, kind: type) -> bool:
        return self.find(kind) is not None

    def find(self, kind: type[R]) -> R | None:
        return next((each for each in self.records if isinstance(each, kind)), None)


class Trouble(StrEnum):
    """Why the kernel did not accept a proof."""

    STEP = "step"
    BASE = "base"
    INDUCTION = "induction"
    SIDE_CONDITION = "side condition"
    LEMMA = "lemma"
    CIRCLE = "circle"
    BUDGET = "budget"
    MALFORMED = "malformed"


class Stuck(NamedTuple):
    stuck: str  # a Trouble
    stuck_at: str  # FILE:LINE of the step, or the id of the lemma


class Gap(TypedDict):
    term: str  # of a step that did not follow; nothing that it cites speaks of this
    nearest: str | None  # of the cited terms
    differs: list[str] | None  # the part of each in which they differ


class Gaps(NamedTuple):
    gaps: list[Gap]


class ShatteredSet(NamedTuple):
    shattered: Json  # its points, and a hypothesis for each labelling of them


class FoundLemma(NamedTuple):
    lemma: str  # code to paste


class BreakingStep(NamedTuple):
    breaking_step: Json


class Instead(NamedTuple):
    instead: Mapping[str, str]  # the id, summary and statement of the truth beside a fallacy


class Hint(NamedTuple):
    hint: str


class Mutants(NamedTuple):
    killed: int
    equivalent: int
    others: int


class OneMutant(NamedTuple):
    mutant: str


class Called(NamedTuple):
    interfaces: list[str]
    seed: int


class Convention(NamedTuple):
    """What was found by trial, or given, where it is not what the manual's interfaces have."""

    name: str  # of the class or function; a script has none
    labels: list[object]
    call: str | None
    read: str | None
    arguments: dict[str, str]


class Uncalled(NamedTuple):
    tried: list[str]
    adapter: str  # code to finish


class LearnsNothing(NamedTuple):
    """Its predictions ignore the labels or the rows, so it is worth no marks."""

    learns_nothing: bool = True


class Defined(NamedTuple):
    line: int | None  # of the code under test


class Unselected(NamedTuple):
    """A crash is reported though it was not asked about, and is worth no marks."""

    selected: bool = False


class Stalled(NamedTuple):
    """The code ran out of time or of memory, or took its process with it."""

    stalled: bool = True


class Leaked(NamedTuple):
    needs_earlier_runs: bool = True


class OtherFault(NamedTuple):
    other_fault: Json  # a counterexample with a positive example, beside one that has none


class Assumable(NamedTuple):
    passes_assuming: str  # a value of --assume


class Unreached(NamedTuple):
    unreached: list[str]


class Runs(NamedTuple):
    runs: int
    examples: int
    positives: int
    changed_h: int
    predictions: int
    longest_run: int
    largest: dict[str, int]
    exhaustive: list[dict[str, int]]
    skipped: list[str]


class Comparisons(NamedTuple):
    moves: int
    comparisons: int
    infinite: int
    seed: int


class Problems(NamedTuple):
    problems: int
    could_fail: int
    closest_share_of_delta: float
    seed: int


class Computed(NamedTuple):
    method: str


class Trials(NamedTuple):
    trials: int
    failures: int | dict[str, int]  # of code, for each interface
    false_alarm_rate: float
    seed: int


class Power(NamedTuple):
    samples: int
    accepted: list[int]  # the least and the greatest number of failures
    power: float
    power_against: str


class Enough(NamedTuple):
    proved_from: int | None
    theorem: str | None


class Needed(NamedTuple):
    needs_at_least: int | None


class Settings(NamedTuple):
    settings: int
    undecided: int
