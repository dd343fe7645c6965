"""The solver as the prover sees it: three answers, a budget, and a stop for overruns."""

from __future__ import annotations

import itertools
import math
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from pacverify.kernel.workers import Batch, Call, Workers

if TYPE_CHECKING:
    from subprocess import Popen


@dataclass(frozen=True)
class Budget:
    """`work` is Z3's own count, the same for one build on any machine. The clock is a backstop."""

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


class Solver:
    def __init__(self, budget: Budget, seed: int = 0, name: str = "z3", jobs: int = 1) -> None:
        self._workers = Workers(f"pacverify.kernel.{name}_worker:solve", jobs, seed % 2**32)
        self.budget = budget
        self.meanwhile: Iterator[None] = iter(())  # other work, to step through while waiting
        self._contexts = map(str, itertools.count())
        self._context = next(self._contexts)
        self._foreseen: defaultdict[Call, deque[Batch]] = defaultdict(deque)  # by the first call
        self._opening: Batch | None = None  # the foreseen batch that this claim has kept to
        self._calls = 0  # about this claim
        self._deadline = 0.0

    def start(self) -> Popen[bytes]:
        return self._workers.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._workers.stop()
        self._foreseen.clear()

    def begin(self, most_seconds: float = math.inf) -> None:
        """Start on a claim, with a new clock and a solver that remembers no earlier query."""
        self._context, self._opening, self._calls = next(self._contexts), None, 0
        self._workers.keeps_first = False
        self._deadline = time.monotonic() + min(self.budget.seconds, most_seconds)

    def foresee(self, *steps: tuple[Sequence[str], float]) -> None:
        """Start on the scripts, with their shares, about which some claim will first ask."""
        calls = [self._call(list(_open(scripts).values()), (), share) for scripts, share in steps]
        if calls := [each for each in calls if each.scripts]:
            batch = Batch(calls, next(self._contexts), self.budget.seconds)
            self._foreseen[calls[0]].append(batch)
            self._workers.enqueue(batch)

    def ask(self, script: str, read: Sequence[str] = (), share: float = 1.0) -> Answer:
        """Whether the assertions can all hold. `share` is the part of the usual work to spend."""
        return self._ask(self._call([script], read, share))[0]

    def first_doubt(self, scripts: Sequence[str], share: float = 1.0) -> tuple[int, Status] | None:
        """The first script that may be satisfiable, and what is known of it."""
        asked = _open(scripts)
        answers = self._ask(self._call(list(asked.values()), (), share)) if asked else []
        statuses = zip(asked, (answer.status for answer in answers), strict=False)
        return next((each for each in statuses if each[1] is not Status.UNSAT), None)

    def require_time(self) -> None:
        if time.monotonic() >= self._deadline:
            raise self._out_of_time()

    def _call(self, scripts: Sequence[str], read: Sequence[str], share: float) -> Call:
        work = max(1, int(self.budget.work * share))  # Z3 takes 0 to mean no limit
        return Call(tuple(scripts), tuple(read), work)

    def _ask(self, call: Call) -> list[Answer]:
        self.require_time()
        batch, place = self._batch_with(call)
        self._await(batch)
        if place < len(batch.replies):
            return [Answer(Status(status), model) for status, model in batch.replies[place]]
        if batch.overran:
            self._deadline = 0
            raise self._out_of_time()
        return [Answer(Status.UNKNOWN)]

    def _batch_with(self, call: Call) -> tuple[Batch, int]:
        place, self._calls = self._calls, self._calls + 1
        if not place and self._foreseen.get(call):
            self._opening = self._foreseen[call].popleft()
            self._workers.promote(self._opening)
            return self._opening, 0
        opening = self._opening
        was_sent = opening and place < len(opening.replies) + opening.overran
        if opening and was_sent and opening.calls[place] == call:
            return opening, place
        batch, self._opening = Batch([call], self._context, self._deadline - time.monotonic()), None
        self._workers.give_to_first(batch)
        return batch, 0

    def _await(self, batch: Batch) -> None:
        """The claim's clock runs only while nothing but its own queries are waited for."""
        try:
            while not batch.is_over:
                since = time.monotonic()
                self._workers.tend()
                is_idle = not batch.is_over and next(self.meanwhile, True)
                is_own_time = is_idle and batch.started is not None
                if is_idle:
                    self._workers.tend(wait=True)
                self._deadline += 0 if is_own_time else time.monotonic() - since
        except BaseException:
            self.__exit__()  # an answer that nobody collected must never be taken for another
            raise

    def _out_of_time(self) -> OutOfTimeError:
        return OutOfTimeError(f"the solver was stopped after {self.budget.seconds:g} s")


def _open(scripts: Sequence[str]) -> dict[int, str]:
    """One query in ten asserts `false` outright, and asking costs as much as a real one."""
    return {at: each for at, each in enumerate(scripts) if "(assert false)" not in each}
