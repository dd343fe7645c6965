"""Drive the code and the spec side by side, and compare their predictions after every batch."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pacspec.evaluate.universe import Concrete
from pacverify.conform.teacher import World
from pacverify.stateful import Found
from pacverify.subject.code import Code, CodeError
from pacverify.subject.interfaces import Example, Session

_RECENT = 4  # the latest examples are probes too
Batches = tuple[tuple[Example, ...], ...]


@dataclass(frozen=True)
class Trace:
    world: World
    target: Concrete
    batches: Batches


@dataclass(frozen=True)
class Failure:
    """The trace ends at the batch after which the code went wrong."""

    trace: Trace
    kind: str  # "prediction", or the kind of a CodeError
    error: str = ""
    predictions: tuple[Example, ...] = ()  # by the code; no hypothesis of the spec's makes them all
    returned: Concrete = None  # the code's hypothesis, if it shows one


@dataclass
class Tally:
    runs: int = 0
    examples: int = 0
    positives: int = 0
    changed_h: int = 0
    predictions: int = 0
    longest_run: int = 0
    largest: dict[str, int] = field(default_factory=dict)


@dataclass
class Bench:
    """One interface of one piece of code, and the count of what it has been put through."""

    code: Code
    learner: Any
    session: type[Session]
    seed: int
    tally: Tally = field(default_factory=Tally)
    heartbeat: Callable[[], None] = lambda: None

    def replay(self, trace: Trace) -> Failure | None:
        try:
            trial = Trial(self, trace.world, trace.target)
            for batch in trace.batches:
                trial.show(batch)
        except Found as found:
            assert isinstance(found.find, Failure)
            return found.find
        return None


class Trial:
    """One run. It raises `Found` with a `Failure` as soon as the code goes wrong."""

    def __init__(self, bench: Bench, world: World, target: Concrete) -> None:
        # Code that draws from the global generators does the same thing on every replay.
        random.seed(bench.seed)
        np.random.seed(bench.seed % 2**32)
        self._bench = bench
        self._world = world
        self._target = target
        self._session = bench.session(bench.code, bench.learner, world)
        self._batches: list[tuple[Example, ...]] = []
        self._examples: list[Concrete] = []
        self._memory = world.start
        self._answers = world.answers(world.start)
        bench.tally.runs += 1
        for counted, size in world.universe.sizes.items():
            bench.tally.largest[counted] = max(size, bench.tally.largest.get(counted, 0))
        if self._session.takes_no_examples:
            self._compare(())

    def show(self, batch: Sequence[Example]) -> None:
        world, tally = self._world, self._bench.tally
        for x, y in batch:
            memory = world.update(self._memory, x, y)
            if memory != self._memory:
                answers = world.answers(memory)
                tally.changed_h += answers != self._answers
                self._memory, self._answers = memory, answers
            tally.positives += y
            self._examples.append(x)
        tally.examples += len(batch)
        tally.longest_run = max(tally.longest_run, len(self._examples))
        self._batches.append(tuple(batch))
        self._compare(batch)

    def _compare(self, batch: Sequence[Example]) -> None:
        world, session = self._world, self._session
        self._bench.heartbeat()
        try:
            session.learn(batch)
            if session.hypothesis is not None and session.hypothesis in self._answers:
                self._bench.tally.predictions += 1
                return
            expected = self._probes()
            probes = list(expected)
            predicted = session.predict(probes)
        except CodeError as error:
            raise Found(Failure(self._trace(), error.kind, error.what)) from None
        self._bench.tally.predictions += len(probes)
        if predicted == list(expected.values()):
            return
        # With a free choice, one hypothesis must explain all the predictions at once.
        against: dict[Concrete, bool] = {}
        for h in self._answers:
            given = zip(probes, predicted, strict=True)
            if any(world.label(h, x) != y for x, y in against.items()):
                continue
            if (
                differs := next(((x, y) for x, y in given if world.label(h, x) != y), None)
            ) is None:
                return
            against[differs[0]] = differs[1]
        raise Found(
            Failure(self._trace(), "prediction", "", tuple(against.items()), session.hypothesis)
        )

    def _probes(self) -> dict[Concrete, bool]:
        """Examples that the spec's assumptions allow, with the labels of its first answer."""
        world, h = self._world, self._answers[0]
        extra = [*self._examples[-_RECENT:], *world.anchors(self._target)]
        if self._session.hypothesis is not None:
            extra += world.boundary(self._session.hypothesis)
        probes = world.boundary(h) | {x: world.label(h, x) for x in extra}
        if world.machine.restricts_examples:
            return {x: y for x, y in probes.items() if world.may_be_shown(self._target, x)}
        return probes

    def _trace(self) -> Trace:
        return Trace(self._world, self._target, tuple(self._batches))
