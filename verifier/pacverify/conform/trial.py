"""Drive the code and the spec side by side, and judge the code after every batch."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pacspec.core.terms import Term
from pacspec.evaluate.execute import Example
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.learning.algorithm import Minimise
from pacverify.conform.ledger import Failure, Ledger
from pacverify.conform.properties import Property, Standard
from pacverify.conform.teacher import Trace, World
from pacverify.subject.code import Code, CodeError
from pacverify.subject.session import Session
from pacverify.support.stateful import Found

_RECENT = 8  # the latest examples are probes too
_SHOWN = 300  # characters of an argument that was overwritten


@dataclass(frozen=True)
class Bench:
    """One interface of one piece of code."""

    code: Code
    session: type[Session]
    standard: Standard
    seed: int
    ledger: Ledger

    def play(self, trace: Trace) -> None:
        trial = Trial(self, trace.world, trace.target, trace.seed)
        for batch in trace.batches:
            trial.show(batch)

    def failure_on(self, trace: Trace, wanted: Property) -> Failure | None:
        """Of one property, and off the record."""
        ledger = Ledger([wanted])
        with contextlib.suppress(Found):
            dataclasses.replace(self, ledger=ledger).play(trace)
        return ledger.failures.get(wanted)


def seed_generators(seed: int) -> None:
    """Code that draws from the global generators then does the same thing on every replay."""
    random.seed(seed)
    np.random.seed(seed)


class Trial:
    """One run. What goes wrong is recorded in the ledger, and the run goes on if it can."""

    def __init__(
        self, bench: Bench, world: World, target: Concrete, seed: int | None = None
    ) -> None:
        self._bench, self._ledger, self._world, self._target = bench, bench.ledger, world, target
        tally = self._ledger.tally
        self._seed = (bench.seed * 1_000_003 + tally.runs) % 2**32 if seed is None else seed
        self._session = bench.session(bench.code, world)
        self._batches: list[tuple[Example, ...]] = []
        self._examples: list[Example] = []
        self._learned = self._positives = self._changes = self._mistakes = 0
        self._memory = world.start
        self._answers = world.answers(world.start)
        self._ready = self._broken = False
        tally.runs += 1
        if self._session.takes_no_examples(world.machine):
            self._step()

    def show(self, batch: Sequence[Example]) -> None:
        if self._broken:
            return
        world = self._world
        self._batches.append(tuple(batch))
        if Property.MISTAKE_BOUND in self._ledger.open and len(batch) == 1:
            self._quiz(*batch[0])
        memory = self._memory
        for at, (x, y) in enumerate(batch, 1):
            self._bench.code.heartbeat()
            memory = world.update(memory, x, y)
            if (world.machine.algorithm.fold or at == len(batch)) and memory != self._memory:
                answers = world.answers(memory)
                self._changes += answers != self._answers
                self._memory, self._answers = memory, answers
            self._positives += y
        self._examples += batch
        self._step()

    def guesses(self, examples: Sequence[Concrete]) -> list[bool] | None:
        """What the code says now, if it can be asked."""
        if self._ready:
            try:
                return self._session.predict(examples)
            except CodeError as error:
                self._lose(error)
        return None

    def _quiz(self, x: Concrete, y: bool) -> None:
        assert self._bench.standard.most_mistakes
        if self.guesses([x]) == [not y]:
            self._mistakes += 1
            most = self._most_mistakes(
                self._bench.standard.most_mistakes, [*self._examples, (x, y)]
            )
            if self._mistakes > most:
                detail = f"that is mistake {self._mistakes}, and the bound is {most}"
                self._fail(Property.MISTAKE_BOUND, [(x, not y)], detail=detail)

    def _most_mistakes(self, bound: Term, seen: Sequence[Example]) -> int:
        run, world = self._world.machine.run, self._world
        xs, ys = zip(*seen, strict=True)
        values = {run.target: self._target, run.examples: xs, run.labels: ys, run.length: len(seen)}
        used = (
            each for each in (*values.items(), *world.parameters.items()) if each[0] in bound.free
        )
        return _rounded_down(bound, tuple(used), world.universe)

    def _step(self) -> None:
        self._ready = False
        if self._broken or self._ledger.avoids(self._world, len(self._examples), self._positives):
            return
        new, self._learned = self._examples[self._learned :], len(self._examples)
        # Reseeded where the code starts afresh, so that its last call alone reproduces a fault.
        if not self._session.sees_batches or self._session.model is None:
            seed_generators(self._seed)
        try:
            self._session.learn(new)
            self._session.watch_parameters()
            self._ready = True
            self._judge()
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
        tally.positives += sum(y for _, y in new)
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
        trace = Trace(self._world, self._target, tuple(self._batches), self._seed)
        shown = tuple(predictions), self._session.hypothesis, detail
        self._ledger.record(Failure(broken, self._bench.session, trace, error, *shown))

    def _judge(self) -> None:
        session, wanted = self._session, self._ledger.open
        if session.hypothesis is not None and session.hypothesis in self._answers:
            self._ledger.tally.predictions += 1
            return
        algorithm = self._world.machine.algorithm
        # A candidate that only beats the other candidates would excuse code that does no better.
        if (
            algorithm.candidates
            and isinstance(algorithm.answers, Minimise)
            and len(self._examples) <= 2
        ):
            self._world.require_least_score(self._memory)
        expected = self._probes()
        predicted = self._ask(list(expected))
        if predicted == expected or not (against := self._unexplained(predicted, self._answers)):
            return
        if self._world.machine.algorithm.candidates:  # the probes tell more answers apart
            answers = self._world.answers(self._memory, predicted)
            if not (against := self._unexplained(predicted, answers)):
                return
            self._world.require_enough_candidates(self._memory, list(predicted))
        # Only code that differs from the spec can have the other faults.
        if Property.SAME_PREDICTIONS in wanted:
            self._fail(Property.SAME_PREDICTIONS, against)
        if Property.FITS_SAMPLE in wanted and self._examples:
            self._judge_fit()
        if Property.ONE_SIDED in wanted:
            self._judge_side(predicted)

    def _ask(self, examples: Sequence[Concrete]) -> dict[Concrete, bool]:
        self._ledger.tally.predictions += len(examples)
        return dict(zip(examples, self._session.predict(examples) if examples else [], strict=True))

    def _probes(self) -> dict[Concrete, bool]:
        """Examples on which the spec is decided, with the labels of its first answer."""
        world, h = self._world, self._answers[0]
        extra = [*(x for x, _ in self._examples[-_RECENT:]), *world.of_target.anchors(self._target)]
        if self._session.hypothesis is not None:
            extra += world.of_answer.boundary(self._session.hypothesis)
        known = world.decided(h)
        extra = [x for x in extra if x not in known and not world.undecided(h, x)]
        probes = known | {x: world.predict(h, x) for x in extra}
        if world.machine.problem.restricts_examples:
            return {x: y for x, y in probes.items() if world.may_be_shown(self._target, x)}
        return probes

    def _unexplained(
        self, predicted: dict[Concrete, bool], answers: Sequence[Concrete]
    ) -> list[Example]:
        """Predictions that no one hypothesis of the spec's makes all at once, if there are any."""
        may_predict, against = self._world.may_predict, list[Example]()
        for h in answers:
            if all(may_predict(h, *each) for each in against):
                differs = next((e for e in predicted.items() if not may_predict(h, *e)), None)
                if differs is None:
                    return []
                against.append(differs)
        return against

    def _judge_fit(self) -> None:
        world, seen = self._world, self._examples
        predicted = self._ask(list(dict.fromkeys(x for x, _ in seen)))
        if not (wrong := [(x, predicted[x]) for x, y in seen if predicted[x] != y]):
            return
        counts = (sum(world.may_contradict(h, x, y) for x, y in seen) for h in self._answers)
        if all((most := count) < len(wrong) for count in counts):
            detail = f"mistakes on this sample: {len(wrong)} by the code, and {most} by the spec"
            self._fail(Property.FITS_SAMPLE, list(dict.fromkeys(wrong)), detail=detail)

    def _judge_side(self, predicted: dict[Concrete, bool]) -> None:
        world, safe = self._world, self._bench.standard.never_wrongly
        near = [
            x for x in world.of_target.boundary(self._target) if world.may_be_shown(self._target, x)
        ]
        for x, guess in (predicted | self._ask(near)).items():
            wrongly_safe = guess == safe != world.label(self._target, x)
            if wrongly_safe and not any(
                world.may_predict(h, x, guess) for h in world.answers(self._memory, [x])
            ):
                self._fail(Property.ONE_SIDED, [(x, guess)], detail="the target does not")
                return


@functools.lru_cache(maxsize=64)
def _rounded_down(
    bound: Term, values: tuple[tuple[Term, Concrete], ...], universe: Universe
) -> int:
    from pacverify.support.intervals import TooCloseError, decide

    try:
        return int(decide(bound, dict(values), math.floor, universe))
    except TooCloseError:  # log₂ 4, say
        return int(
            decide(bound, dict(values), lambda most: math.floor(most + Fraction(1, 2)), universe)
        )
