"""What stands behind a verdict. Checkers and reports use the records, and users the mapping."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias, TypeVar

R = TypeVar("R")
Json: TypeAlias = Mapping[str, Any]


class Evidence(dict[str, Any]):
    """The fields of its records, ready for JSON."""

    records: tuple[object, ...] = ()

    @classmethod
    def of(cls, *records: object) -> Evidence:
        evidence = cls(field for record in records for field in vars(record).items())
        evidence.records = records
        return evidence

    def plus(self, *records: object) -> Evidence:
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


@dataclass(frozen=True)
class Stuck:
    stuck: str  # a Trouble
    stuck_at: str  # FILE:LINE of the step, or the id of the lemma


@dataclass(frozen=True)
class FoundLemma:
    lemma: str  # code to paste


@dataclass(frozen=True)
class BreakingStep:
    breaking_step: Json


@dataclass(frozen=True)
class Instead:
    instead: Mapping[str, str]  # the id, summary and statement of the truth beside a fallacy


@dataclass(frozen=True)
class Hint:
    hint: str


@dataclass(frozen=True)
class Mutants:
    killed: int
    equivalent: int
    others: int


@dataclass(frozen=True)
class OneMutant:
    mutant: str


@dataclass(frozen=True)
class Called:
    interfaces: list[str]
    seed: int


@dataclass(frozen=True)
class Defined:
    line: int | None  # of the code under test


@dataclass(frozen=True)
class Unselected:
    """A crash is reported though it was not asked about, and is worth no marks."""

    selected: bool = False


@dataclass(frozen=True)
class Leaked:
    needs_earlier_runs: bool = True


@dataclass(frozen=True)
class Runs:
    runs: int
    examples: int
    positives: int
    changed_h: int
    predictions: int
    longest_run: int
    largest: dict[str, int]
    exhaustive: list[dict[str, int]]
    skipped: list[str]


@dataclass(frozen=True)
class Comparisons:
    moves: int
    comparisons: int
    infinite: int
    seed: int


@dataclass(frozen=True)
class Problems:
    problems: int
    could_fail: int
    closest_share_of_delta: float
    seed: int


@dataclass(frozen=True)
class Computed:
    method: str


@dataclass(frozen=True)
class Trials:
    trials: int
    failures: int | dict[str, int]  # of code, for each interface
    false_alarm_rate: float
    seed: int


@dataclass(frozen=True)
class Power:
    samples: int
    accepted: list[int]  # the least and the greatest number of failures
    power: float
    power_against: str


@dataclass(frozen=True)
class Enough:
    proved_from: int | None
    theorem: str | None


@dataclass(frozen=True)
class Needed:
    needs_at_least: int | None


@dataclass(frozen=True)
class Settings:
    settings: int
    undecided: int
