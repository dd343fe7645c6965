"""The solver as the prover sees it: three answers, a budget, and a stop for overruns."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction

from pacverify.support.child import Child, ChildLostError


@dataclass(frozen=True)
class Budget:
    """`work` is Z3's own count, the same on every machine. The clock is only a backstop."""

    work: int = 2_000_000
    seconds: float = 20.0  # for all the queries about one claim


class Status(Enum):
    UNSAT = "unsat"
    SAT = "sat"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Answer:
    status: Status
    model: Mapping[str, bool | int | Fraction] = field(default_factory=dict)


class OutOfTimeError(Exception):
    """The claim has used up its time."""


class Solver(Child):
    def __init__(self, budget: Budget, seed: int = 0, name: str = "z3") -> None:
        super().__init__(f"pacverify.kernel.{name}_worker:solve")
        self.budget = budget
        self._seed = seed % 2**32
        self.meanwhile: Iterator[None] = iter(())  # other work, to step through while waiting
        self._jobs = 0
        self._deadline = 0.0

    def begin(self, most_seconds: float = math.inf) -> None:
        """Start on a claim, with a new clock and a solver that remembers no earlier query."""
        self._jobs += 1
        self._deadline = time.monotonic() + min(self.budget.seconds, most_seconds)

    def ask(self, script: str, read: Sequence[str] = (), share: float = 1.0) -> Answer:
        """Whether the assertions can all hold. `share` is the part of the usual work to spend."""
        return self._ask([script], read, share)[0]

    def first_doubt(self, scripts: Sequence[str], share: float = 1.0) -> tuple[int, Status] | None:
        """The first script that may be satisfiable, and what is known of it."""
        # One query in ten asserts `false` outright, and asking costs as much as a real one.
        asked = {at: each for at, each in enumerate(scripts) if "(assert false)" not in each}
        answers = self._ask(list(asked.values()), (), share) if asked else []
        statuses = zip(asked, (answer.status for answer in answers), strict=False)
        return next((each for each in statuses if each[1] is not Status.UNSAT), None)

    def require_time(self) -> None:
        if time.monotonic() >= self._deadline:
            raise self._out_of_time()

    def _ask(self, scripts: Sequence[str], read: Sequence[str], share: float) -> list[Answer]:
        self.require_time()
        work = max(1, int(self.budget.work * share))  # Z3 takes 0 to mean no limit
        self.send(str(self._jobs), scripts, read, work, self._seed)
        started = time.monotonic()
        for _ in self.meanwhile:
            if self.has_news():
                break
        self._deadline += time.monotonic() - started  # that time was spent on other claims
        try:
            answers = self.answer(max(0, self._deadline - time.monotonic()))
        except ChildLostError as lost:
            if lost.overran:
                raise self._out_of_time() from None
            return [Answer(Status.UNKNOWN)]
        return [Answer(Status(status), model) for status, model in answers]

    def _out_of_time(self) -> OutOfTimeError:
        return OutOfTimeError(f"the solver was stopped after {self.budget.seconds:g} s")
