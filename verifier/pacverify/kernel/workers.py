"""Solver processes, which work through batches of queries while this one builds more."""

from __future__ import annotations

import itertools
import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pacverify.support.child import Child, ChildLostError, await_news

if TYPE_CHECKING:
    from subprocess import Popen

Reply: TypeAlias = Sequence[tuple[str, Mapping[str, bool | int | Fraction]]]

_BACKLOG = 4  # batches for each process, past which another one repays its start


class Call(NamedTuple):
    scripts: tuple[str, ...]  # answered in turn, up to the first that is not "unsat"
    read: tuple[str, ...]
    work: int


@dataclass(eq=False)
class Batch:
    """Calls that go to one process, in turn, for as long as every answer is "unsat".

    Batches with one `context` follow each other in one process. Any other starts afresh, so what
    it gives does not depend on where or when it is run.
    """

    calls: Sequence[Call]
    context: str
    seconds: float
    replies: list[Reply] = field(default_factory=list)
    started: float | None = None
    is_over: bool = False
    overran: bool = False


class Workers:
    def __init__(self, function: str, most: int, seed: int) -> None:
        self._function, self._most, self._seed = function, most, seed
        self._children = [Child(function)]
        self._running: dict[Child, Batch] = {}
        self._waiting: deque[Batch] = deque()
        self._urgent: Batch | None = None
        self.keeps_first = False  # the first process has a context that is still needed

    def start(self) -> Popen[bytes]:
        return self._children[0].start()

    def stop(self) -> None:
        for child in self._children:
            child.stop()
        for batch in (*self._running.values(), *self._waiting):
            batch.is_over = True
        self._running, self._waiting, self._urgent = {}, deque(), None

    def enqueue(self, batch: Batch) -> None:
        self._waiting.append(batch)
        if len(self._children) < self._most and len(self._waiting) > _BACKLOG * len(self._children):
            self._children.append(Child(self._function))

    def promote(self, batch: Batch) -> None:
        if batch in self._waiting:
            self._waiting.remove(batch)
            self._waiting.appendleft(batch)

    def give_to_first(self, batch: Batch) -> None:
        self._urgent, self.keeps_first = batch, True

    def tend(self, wait: bool = False) -> None:
        """Take in what has been answered, stop what has overrun, and keep every process busy."""
        self._hand_out()
        ends = [(each.started or 0) + each.seconds for each in self._running.values()]
        patience = max(0, min(ends) - time.monotonic()) if wait and ends else 0
        answered = await_news(self._running, patience)
        for child, batch in list(self._running.items()):
            if child in answered:
                self._collect(child, batch)
            elif time.monotonic() >= (batch.started or 0) + batch.seconds:
                child.stop()
                batch.is_over = batch.overran = True
            if batch.is_over:
                del self._running[child]
        self._hand_out()

    def _hand_out(self) -> None:
        first = self._children[0]
        if self._urgent and first not in self._running:
            self._begin(first, self._urgent)
            self._urgent = None
        for child in itertools.islice(self._children, int(self.keeps_first), None):
            if self._waiting and child not in self._running:
                self._begin(child, self._waiting.popleft())

    def _begin(self, child: Child, batch: Batch) -> None:
        self._running[child], batch.started = batch, time.monotonic()
        child.send(batch.context, *batch.calls[0], self._seed)

    def _collect(self, child: Child, batch: Batch) -> None:
        batch.is_over = True
        try:
            batch.replies.append(reply := child.answer(0))
        except ChildLostError:
            return
        if len(batch.replies) < len(batch.calls) and reply[-1][0] == "unsat":
            batch.is_over = False
            child.send(batch.context, *batch.calls[len(batch.replies)], self._seed)
