"""Drive the code and the spec side by side, and judge the code after every batch."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import itertools
import math
import operator
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pacspec.core.terms import Term
from pacspec.evaluate.execute import Example
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.learning.algorithm import Minimise
from pacverify.conform.goals import Goal
from pacverify.conform.ledger import Failure, Ledger
from pacverify.conform.properties import Property, Standard
from pacverify.conform.rounding import Rounding
from pacverify.conform.setting import Assume
from pacverify.conform.trace import Trace
from pacverify.conform.world import World
from pacverify.subject.code import Code, CodeError
from pacverify.subject.session import USUAL, Manner, Session
from pacverify.subject.spelling import does_arithmetic
from pacverify.support.stateful import Found

_RECENT = 8  # the latest examples are probes too
_SHOWN = 300  # characters of an argument that was overwritten
_SHORT = 50  # batches in a run that is judged after each one
_SINGLE_QUESTIONS = 3  # of each label, where each takes a call of its own


@dataclass(frozen=True)
class Bench:
    """One interface of one piece of code."""

    code: Code
    session: type[Session]
    standard: Standard
    seed: int
    ledger: Ledger
    assume: Assume = Assume.NOTHING
    limits: Sequence[int] = ()  # counts at which this code may break

    def play(self, trace: Trace) -> None:
        if self.session.suits(trace.manner):
            trial = Trial(self, trace.world, trace.target, trace.seed, trace.manner)
            for batch, is_judged in zip(trace.batches, self._moments(trace), strict=True):
                trial.show(batch, is_judged)

    def _moments(self, trace: Trace) -> Iterator[bool]:
        """A long run is judged at its ends, and wherever a count may have reached a limit."""
        count, repeats = len(trace.batches), 0
        for at, batch in enumerate(trace.batches, 1):
            repeats = repeats + 1 if at > 1 and batch == trace.batches[at - 2] else 1
            counts = (at, repeats) if repeats > 1 else (at,)
            is_round = any(n.bit_count() == 1 or n in self.limits for n in counts)
            yield at > trace.judged and (count <= _SHORT or is_round or at + 2 >= count)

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
        self._asked: Sequence[Concrete] = ()
        self._forget()
        tally.runs += 1
        if self._session.takes_no_examples(world.machine) and not bench.assume:
            self._step()

    def _forget(self) -> None:
        self._examples: list[Example] = []
        self._learned = self._positives = 0
        self._memory = self._world.start
        self._answers = self._world.first_answers(self._memory)
        self._reached: set[Goal] = set()  # by examples on which the code is yet to be judged
        self._rounding: Rounding | None = None

    @property
    def is_over(self) -> bool:
        """Whether the code has not answered, or can no longer be judged."""
        return self._broken or (bool(self._learned) and not self._ready)

    def show(self, batch: Sequence[Example], is_judged: bool = True) -> None:
        if self._broken:
            return
        if self._manner.refits:
            if Assume.met_by(len(batch), sum(y for _, y in batch)) < self._bench.assume:
                return
            self._forget()
        self._batches.append((*(self._batches.pop() if self._is_held_back else ()), *batch))
        is_online = len(batch) == 1 and not self._manner.refits
        if Property.MISTAKE_BOUND in self._ledger.open and is_online:
            self._quiz(*batch[0])
        self._follow(batch)
        self._is_held_back = (
            Assume.met_by(len(self._examples), self._positives) < self._bench.assume
        )
        self._ready = False
        is_counted = Property.MISTAKE_BOUND in self._ledger.open and len(self._batches) < _SHORT
        if not self._is_held_back and (is_judged or is_counted or self._session.sees_batches):
            self._step(is_judged)

    def _follow(self, batch: Sequence[Example]) -> None:
        """Take the spec through the batch. Where its answers are dear, they wait for the end."""
        world, coverage, memory = self._world, self._ledger.coverage, self._memory
        algorithm = world.machine.algorithm
        is_cheap = algorithm.fold and (algorithm.read or len(batch) <= _RECENT)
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
        answers = self._world.first_answers(memory)
        self._changes += answers != self._answers
        self._memory, self._answers = memory, answers

    def guesses(self, examples: Sequence[Concrete]) -> list[bool] | None:
        """What the code says now, if it can be asked."""
        if self._ready:
            try:
                self._asked = examples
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
                self._judge()
                self._ledger.coverage.close(self._reached)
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
        self._ready, self._broken = False, self._session.sees_batches or self._manner.refits
        self._fail(Property.ANSWERS, error=error)

    def _fail(
        self,
        broken: Property,
        predictions: Sequence[Example] = (),
        error: CodeError | None = None,
        detail: str = "",
    ) -> None:
        trace = Trace(self._world, self._target, tuple(self._batches), self._seed, self._manner)
        shown = tuple(predictions), self._session.hypothesis, detail, tuple(self._asked)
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
        if does_arithmetic(self._world.machine) and not (against := self._unrounded(predicted)):
            return
        # Only code that differs from the spec can have the other faults.
        if self._world.is_cramped:  # it may have a larger class in mind, but must fit as well
            self._judge_fit(Property.SAME_PREDICTIONS, Property.FITS_SAMPLE)
            return
        if Property.SAME_PREDICTIONS in wanted:
            self._fail(Property.SAME_PREDICTIONS, against)
        self._judge_fit(Property.FITS_SAMPLE)
        if Property.ONE_SIDED in wanted:
            self._judge_side(predicted)

    def _unrounded(self, predicted: dict[Concrete, bool]) -> list[Example]:
        """As `_unexplained`, if rounding cannot explain them either."""
        self._rounding = self._rounding or Rounding(self._world)
        clear = self._rounding.explains(self._examples, self._memory, predicted)
        self._broken |= self._rounding.has_parted
        if clear is None:
            return []
        answers = self._world.answers(self._memory, predicted)
        return self._unexplained({x: predicted[x] for x in clear}, answers)

    def _ask(self, examples: Sequence[Concrete]) -> dict[Concrete, bool]:
        self._ledger.tally.predictions += len(examples)
        if not (copies := self._manner.at_once):
            self._asked = examples
            answers = self._session.predict(examples) if examples else []
            return dict(zip(examples, answers, strict=True))
        right = {x: self._world.predict(self._answers[0], x) for x in examples}
        found = dict(right)
        for x in examples:
            unlike = [each for each in right if right[each] != right[x]][: copies > 1]
            rows = unlike + [x] * copies
            self._asked = rows
            if (not right[x]) in self._session.predict(rows)[len(unlike) :]:
                found[x] = not right[x]  # one wrong copy is a wrong answer
                break
        return found

    def _probes(self) -> dict[Concrete, bool]:
        """Examples on which the spec is decided, with the labels of its first answer."""
        world, h = self._world, self._answers[0]
        extra = [*(x for x, _ in self._examples[-_RECENT:]), *world.of_target.anchors(self._target)]
        extra += (x for x, _ in world.stock(self._target))
        if self._session.hypothesis is not None:
            extra += world.of_answer.boundary(self._session.hypothesis)
        if self._examples and not (world.every_example or world.of_answer.parts(h)):
            extra += world.of_answer.around(h, self._examples[-1][0])
        known = world.decided(h)
        probes = known | {x: y for x in extra if x not in known for y in world.verdict(h, x)}
        if world.machine.problem.restricts_examples:
            probes = {x: y for x, y in probes.items() if world.may_be_shown(self._target, x)}
        if self._manner.at_once:
            each = (
                [x for x in probes if probes[x] == y][:_SINGLE_QUESTIONS] for y in (True, False)
            )
            probes = {x: probes[x] for some in each for x in some}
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

    def _judge_fit(self, *charged: Property) -> None:
        world, seen = self._world, self._examples
        if not seen or self._ledger.open.isdisjoint(charged):
            return
        predicted = self._ask(list(dict.fromkeys(x for x, _ in seen)))
        if not (wrong := [(x, predicted[x]) for x, y in seen if predicted[x] != y]):
            return
        counts = (sum(world.may_contradict(h, x, y) for x, y in seen) for h in self._answers)
        if all((most := count) < len(wrong) for count in counts):
            detail = f"mistakes on this sample: {len(wrong)} by the code, and {most} by the spec"
            for each in filter(self._ledger.open.__contains__, charged):
                self._fail(each, list(dict.fromkeys(wrong)), detail=detail)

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
