"""Drive the code and the spec side by side, and judge the code after every batch."""

from __future__ import annotations

import itertools
import operator
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pacspec.evaluate.execute import Example
from pacspec.evaluate.universe import Concrete
from pacverify.conform.goals import Goal
from pacverify.conform.judge import Judge
from pacverify.conform.ledger import Failure
from pacverify.conform.mistakes import most_mistakes
from pacverify.conform.properties import Property
from pacverify.conform.setting import Assume
from pacverify.conform.trace import Trace
from pacverify.conform.world import World
from pacverify.subject.code import CodeError
from pacverify.subject.session import USUAL, Manner

if TYPE_CHECKING:
    from pacverify.conform.bench import Bench

_FEW = 8  # examples in a batch
_SHOWN = 300  # characters of an argument that was overwritten
SHORT = 50  # batches in a run that is judged after each one


def seed_generators(seed: int) -> None:
    """Code that draws from the global generators then does the same thing on every replay."""
    random.seed(seed)
    np.random.seed(seed)


class Trial:
    """One run. What goes wrong is recorded in the ledger, and the run goes on if it can."""

    def __init__(
        self,
        bench: Bench,
        world: World,
        target: Concrete,
        seed: int | None = None,
        manner: Manner = USUAL,
    ) -> None:
        self._bench, self._ledger, self._world, self._target = bench, bench.ledger, world, target
        tally, self._manner = self._ledger.tally, manner
        self._seed = (bench.seed * 1_000_003 + tally.runs) % 2**32 if seed is None else seed
        self._session = bench.session(bench.code, world, manner)
        self._batches: list[tuple[Example, ...]] = []
        self._ready = self._broken = self._is_held_back = False
        self._changes = self._mistakes = 0
        self._examples: list[Example] = []
        self._learned = self._positives = 0
        self._memory = world.start
        self._answers = world.first_answers(self._memory)
        self._reached: set[Goal] = set()  # by examples on which the code is yet to be judged
        side = bench.standard.never_wrongly
        self._judge = Judge(world, target, self._session, self._ledger, side)
        tally.runs += 1
        # Code that was found by trial never undertook to learn from nothing.
        is_spared = bench.assume or bench.code.source.way
        if self._session.takes_no_examples(world.machine) and not is_spared:
            self._step()

    @property
    def is_over(self) -> bool:
        """Whether the code has not answered, or can no longer be judged."""
        return self._broken or (bool(self._learned) and not self._ready)

    def show(self, batch: Sequence[Example], is_judged: bool = True) -> None:
        if self._broken:
            return
        self._batches.append((*(self._batches.pop() if self._is_held_back else ()), *batch))
        if (
            Property.MISTAKE_BOUND in self._ledger.open
            and len(batch) == 1
            and not self._manner.judges_the_fit
        ):
            self._quiz(*batch[0])
        self._follow(batch)
        self._is_held_back = (
            Assume.met_by(len(self._examples), self._positives) < self._bench.assume
        )
        self._ready = False
        is_early = len(self._batches) < self._bench.counted
        is_counted = is_early and Property.MISTAKE_BOUND in self._ledger.open
        if not self._is_held_back and (is_judged or is_counted or self._session.sees_batches):
            self._step(is_judged)

    def _follow(self, batch: Sequence[Example]) -> None:
        """Take the spec through the batch. Where its answers are dear, they wait for the end."""
        world, coverage, memory = self._world, self._ledger.coverage, self._memory
        algorithm = world.machine.algorithm
        is_cheap = algorithm.fold and (algorithm.read or len(batch) <= _FEW)
        for example, copies in itertools.groupby(batch):
            count = len(list(copies))
            self._positives += count * example[1]
            for _ in range(count):
                self._bench.code.heartbeat()
                answers = self._answers if memory is self._memory else ()
                self._reached.update(coverage.reached_by(world, memory, answers, *example))
                if (following := world.update(memory, *example)) == memory:
                    break  # so the other copies change nothing either
                memory = following
                if is_cheap:
                    self._reach(memory)
        if memory is not self._memory:
            self._reach(memory)
        self._examples += batch

    def _reach(self, memory: Concrete) -> None:
        answers = () if self._manner.fit_only else self._world.first_answers(memory)
        self._changes += bool(answers) and answers != self._answers
        self._memory, self._answers = memory, answers

    def guesses(self, examples: Sequence[Concrete]) -> list[bool] | None:
        """What the code says now, if it can be asked."""
        if self._ready:
            try:
                self._judge.asked = examples
                return self._session.predict(examples)
            except CodeError as error:
                self._lose(error)
        return None

    def _quiz(self, x: Concrete, y: bool) -> None:
        assert self._bench.standard.most_mistakes
        if self.guesses([x]) == [not y]:
            self._mistakes += 1
            bound, seen = self._bench.standard.most_mistakes, [*self._examples, (x, y)]
            most = most_mistakes(self._world, bound, self._target, seen)
            if self._mistakes > most:
                detail = f"that is mistake {self._mistakes}, and the bound is {most}"
                self._fail(Property.MISTAKE_BOUND, [(x, not y)], detail=detail)

    def _step(self, is_judged: bool = True) -> None:
        if self._ledger.avoids(self._world, len(self._examples), self._positives):
            return
        new, self._learned = self._examples[self._learned :], len(self._examples)
        # Reseeded where the code starts afresh, so that its last call alone reproduces a fault.
        if not self._session.sees_batches or self._session.model is None:
            seed_generators(self._seed)
        try:
            self._session.learn(new)
            self._session.watch_parameters()
            self._ready = True
            if is_judged:
                for fault in self._judge.faults(self._examples, self._memory, self._answers):
                    self._fail(fault.broken, fault.predictions, detail=fault.detail)
                self._broken = self._judge.has_parted
                self._ledger.coverage.close(set() if self._manner.judges_the_fit else self._reached)
        except CodeError as error:
            self._lose(error)
        else:
            self._count(new)
        if self._session.overwritten and Property.INPUT_UNCHANGED in self._ledger.open:
            name, before, after = self._session.overwritten
            detail = f"{name} was {before!s:.{_SHOWN}}, and is now {after!s:.{_SHOWN}}"
            self._fail(Property.INPUT_UNCHANGED, detail=detail)

    def _count(self, new: Sequence[Example]) -> None:
        tally = self._ledger.tally
        tally.examples += len(new)
        tally.positives += sum(map(operator.itemgetter(1), new))
        tally.changed_h, self._changes = tally.changed_h + self._changes, 0
        tally.longest_run = max(tally.longest_run, len(self._examples))
        for counted, size in self._world.universe.sizes.items():
            tally.largest[counted] = max(size, tally.largest.get(counted, 0))

    def _lose(self, error: CodeError) -> None:
        """Code that is given the whole sample each time may yet answer the next one."""
        self._ready, self._broken = False, self._session.sees_batches
        self._fail(Property.ANSWERS, error=error)

    def _fail(
        self,
        broken: Property,
        predictions: Sequence[Example] = (),
        error: CodeError | None = None,
        detail: str = "",
    ) -> None:
        trace = Trace(self._world, self._target, tuple(self._batches), self._seed, self._manner)
        shown = tuple(predictions), self._session.hypothesis, detail, tuple(self._judge.asked)
        self._ledger.record(Failure(broken, self._bench.session, trace, error, *shown))
