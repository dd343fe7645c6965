"""What a test has found out so far."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pacspec.evaluate.execute import Example
from pacspec.evaluate.universe import Concrete
from pacverify.conform.goals import Coverage, Goal
from pacverify.conform.properties import Property
from pacverify.conform.setting import Assume
from pacverify.conform.trace import Trace
from pacverify.conform.world import World
from pacverify.subject.code import CodeError
from pacverify.support.stateful import Found

if TYPE_CHECKING:
    from pacverify.subject.session import Session

MOST_STALLS = 3


@dataclass(frozen=True)
class Failure:
    """The trace ends at the batch after which the code went wrong."""

    property: Property
    session: type[Session]
    trace: Trace
    error: CodeError | None = None
    predictions: tuple[Example, ...] = ()  # by the code, on the examples that show the fault
    returned: Concrete = None  # the code's hypothesis, if it shows one
    detail: str = ""
    asked: tuple[Concrete, ...] = ()  # all the rows of the last question

    def meets(self) -> Assume:
        return self.trace.meets(self.session.sees_batches)

    def is_like(self, other: Failure) -> bool:
        return (self.error and self.error.kind) == (other.error and other.error.kind)

    def stalls(self) -> bool:
        return self.error is not None and self.error.stalls


@dataclass
class Tally:
    runs: int = 0
    examples: int = 0  # that the code learned from, and then answered
    positives: int = 0
    changed_h: int = 0
    predictions: int = 0
    longest_run: int = 0
    largest: dict[str, int] = field(default_factory=dict)


class Ledger:
    """The first failure of each property. It raises `Found` when there is no more to look for."""

    def __init__(self, wanted: Iterable[Property], goals: Iterable[Goal] = ()) -> None:
        self.coverage = Coverage(goals)
        self.open = set(wanted)
        self.failures: dict[Property, Failure] = {}
        self.tally = Tally()
        self.has_seen_a_boundary = False
        self.most_stalls = MOST_STALLS
        self.stalls: list[Trace] = []

    def record(self, failure: Failure) -> None:
        self.failures.setdefault(failure.property, failure)
        self.open.discard(failure.property)
        if failure.stalls():
            self.stalls.append(failure.trace)
        if not self.open or (failure.stalls() and len(self.stalls) >= self.most_stalls):
            raise Found(failure)

    def avoids(self, world: World, examples: int, positives: int) -> bool:
        """Whether the code has stalled on a sample like this, or on a smaller one."""
        return any(
            world.examples.cells >= stall.world.examples.cells and examples >= len(stall.examples)
            if any(y for _, y in stall.examples)
            else not positives
            for stall in self.stalls
        )
