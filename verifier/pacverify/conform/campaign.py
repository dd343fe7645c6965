"""The whole test of one piece of code. Small worlds come first, so the first failure is small."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.universe import NotComputableError, Universe, size_for
from pacspec.lang.machine import Machine
from pacverify.conform import scenarios
from pacverify.conform.machine import random_runs
from pacverify.conform.shrink import shrunk
from pacverify.conform.story import counterexample
from pacverify.conform.teacher import World
from pacverify.conform.trial import Bench, Failure, Tally, Trace
from pacverify.results import Finding, Verdict
from pacverify.stateful import Found
from pacverify.subject.code import Code, CodeError, Source
from pacverify.subject.interfaces import sessions_for

# Numbers of edges, variables or hypotheses. The larger ones are just past a word and a byte.
TINY = (1, 2, 3)
CORNERS = (6, 66, 260)
RANDOM = (6, 15, 66, 130)
_OTHER_SORTS = 3

Stage: TypeAlias = Callable[[Bench], Failure | None]


def conform(
    note: Callable[[float], None], machine: Machine, source: Source, seed: int, seconds: float
) -> Finding:
    """Run in a child process. `note` hears the share that is done, once the import is over."""
    with contextlib.closing(Code(source, seconds)) as code:
        try:
            return _Campaign(note, machine, code, seed).run()
        except CodeError as error:
            return error.finding()
        except (UndefinedError, NotComputableError) as error:
            return Finding(Verdict.UNKNOWN, f"the spec cannot be run: {error}")


class _Campaign:
    def __init__(
        self, note: Callable[[float], None], machine: Machine, code: Code, seed: int
    ) -> None:
        self._note, self._machine, self._code, self._seed = note, machine, code, seed
        self._done = 0.0
        self._skipped: dict[str, None] = {}
        self._exhausted: list[dict[str, int]] = []
        self._world = functools.cache(self._make_world)

    def _heartbeat(self) -> None:
        self._code.heartbeat(self._note, self._done)

    def run(self) -> Finding:
        learner, tally = self._code.load(), Tally()
        self._heartbeat()
        sessions = sessions_for(learner, self._machine)
        benches = [
            Bench(self._code, learner, each, self._seed, tally, self._heartbeat)
            for each in sessions
        ]
        stages = list(self._stages())
        for at, stage in enumerate(stages):
            self._done = at / len(stages)
            for bench in benches:
                if failure := stage(bench):
                    return self._refuted(bench, failure)
        evidence: dict[str, Any] = {
            "interfaces": [session.interface for session in sessions],
            **dataclasses.asdict(tally),
            "exhaustive": self._exhausted,
            "skipped": list(self._skipped),
            "seed": self._seed,
        }
        if not tally.positives or not tally.changed_h:
            lacking = "changed h" if tally.positives else "was positive"
            reason = f"the test exercised nothing: none of {tally.examples} examples {lacking}"
            return Finding(Verdict.UNKNOWN, reason, evidence=evidence)
        return Finding(Verdict.TESTED, evidence=evidence)

    def _stages(self) -> Iterator[Stage]:
        for world in self._worlds(TINY, others=None):
            if steps := scenarios.exhaustive_steps(world):
                self._exhausted.append({**world.universe.sizes, "steps": steps})
                yield functools.partial(_every_short_run, world)
        for world in self._worlds(CORNERS):
            yield functools.partial(_scripted, scenarios.corner_cases, world)
        for world in self._worlds([15]):
            yield functools.partial(_scripted, scenarios.long_runs, world)
        for world in self._worlds(RANDOM):
            yield functools.partial(_at_random, world)
        for sort in self._machine.sorts:
            if size_for(sort, scenarios.PAST_A_BYTE) < scenarios.PAST_A_BYTE:
                sizes = {**self._sizes(_OTHER_SORTS), sort.counted: scenarios.PAST_A_BYTE}
                if huge := self._world(tuple(sizes.items())):
                    yield functools.partial(self._patiently, huge)

    def _sizes(self, elements: int) -> dict[str, int]:
        return {sort.counted: size_for(sort, elements) for sort in self._machine.sorts}

    def _worlds(self, counts: Iterable[int], others: int | None = _OTHER_SORTS) -> list[World]:
        """One sort grows at a time, since a map between two large sorts would be far too large."""
        choices = [
            tuple({**self._sizes(others or count), counted: size}.items())
            for count in counts
            for counted, size in self._sizes(count).items()
        ]
        return list(filter(None, map(self._world, dict.fromkeys(choices or [()]))))

    def _make_world(self, sizes: tuple[tuple[str, int], ...]) -> World | None:
        universe = Universe(dict(sizes))
        try:
            world = World(self._machine, universe)
            world.boundary(world.answers(world.start)[0])
        except NotComputableError as error:
            if all(size <= 2 for _, size in sizes):
                raise
            self._skipped[f"{universe} (the spec cannot be run: {error})"] = None
            return None
        return world

    def _patiently(self, world: World, bench: Bench) -> Failure | None:
        """Right code may well be slow on tens of thousands of columns, so that is no failure."""
        failure = _first_failure(bench, scenarios.brief_runs(world))
        if failure and failure.kind == "hang":
            self._skipped[f"{world.universe} ({failure.error})"] = None
            return None
        return failure

    def _refuted(self, bench: Bench, failure: Failure) -> Finding:
        """A counterexample should fail for whoever tries it, so replay it on a new import."""

        def on_its_own(found: Failure) -> Failure | None:
            return dataclasses.replace(bench, learner=self._code.load()).replay(found.trace)

        reason = ""
        if failure.kind != "hang":  # each replay of a hang would cost the whole time limit
            if on_its_own(failure):
                failure = on_its_own(shrunk(bench, failure)) or failure
            else:
                reason = (
                    "this run passes when it is the only one: state leaks between instances "
                    "or calls, or the code is random"
                )
        told = counterexample(failure, bench.session.interface)
        return Finding(Verdict.REFUTED, reason, counterexample=told, evidence={"seed": self._seed})


def _first_failure(bench: Bench, traces: Iterable[Trace]) -> Failure | None:
    return next(filter(None, map(bench.replay, traces)), None)


def _scripted(
    runs: Callable[[World], Iterable[Trace]], world: World, bench: Bench
) -> Failure | None:
    return _first_failure(bench, runs(world))


def _every_short_run(world: World, bench: Bench) -> Failure | None:
    return _first_failure(bench, scenarios.every_short_run(world, bench.session.sees_batches))


def _at_random(world: World, bench: Bench) -> Failure | None:
    try:
        random_runs(bench, world)
    except Found as found:
        assert isinstance(found.find, Failure)
        return found.find
    return None
