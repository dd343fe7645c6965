"""Try one way of calling code on the easy samples, and say how well it went."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias, TypeVar

from pacverify.conform.exercises import Exercise
from pacverify.conform.trial import seed_generators
from pacverify.subject.boundaries import has_boundaries, spec_boundary
from pacverify.subject.code import Code, CodeError
from pacverify.subject.conventions import calls
from pacverify.subject.conventions.clues import Clues
from pacverify.subject.conventions.forms import Forms, as_lists, flat
from pacverify.subject.conventions.readings import Choice, Readings
from pacverify.subject.conventions.session import AsWritten, session_for
from pacverify.subject.conventions.way import AUTO, Way
from pacverify.subject.functions import is_categorical
from pacverify.subject.interfaces import sessions_for
from pacverify.subject.session import Session

T = TypeVar("T")
Answered: TypeAlias = Sequence[tuple[Exercise, Session, list[bool]]]

_GIVE_UP_AFTER = 2  # crashes, with nothing else, at one width


class Score(NamedTuple):
    """A greater one is better."""

    is_right: bool  # on every sample
    responds: bool  # its predictions depend on the sample
    answered: int
    keeps_the_labels: bool
    fitted: float  # rows. A variant of the algorithm fits them too, if it is called rightly.
    heeds_labels: bool
    right: int
    right_boundaries: float  # as a share, and 1 if it gives none


@dataclass(frozen=True)
class Audition:
    way: Way
    score: Score
    is_sure: bool  # that this is where its answer is, even if that is wrong
    rival: str = ""  # another reading, which is right where this one is wrong

    @property
    def is_perfect(self) -> bool:
        return self.score.is_right and self.score.right_boundaries == 1

    @property
    def is_inconclusive(self) -> bool:
        """It may never have been given the sample, if some of the call was guessed."""
        is_guessed = "file(" not in self.way.call and re.search(r"\w=", self.way.call)
        return bool(is_guessed) and not self.score.responds

    @property
    def is_far_fetched(self) -> bool:
        """Wrong, and only in an unusual layout or in some variable: there may be a better way."""
        is_unusual = re.search("numbered|label_first", self.way.call) or "(own." in self.way.read
        return bool(is_unusual) and not self.score.is_right


class Auditions:
    """For one entry point, which `code` has become."""

    def __init__(self, code: Code, clues: Clues, groups: Sequence[Sequence[Exercise]]) -> None:
        self._code, self._clues, self._groups = code, clues, groups
        self._machine = groups[0][0].world.machine
        self.has_read_a_file = self.has_a_strange_answer = False
        self.crashes: dict[Way, CodeError] = {}  # in its own method for predicting

    def documented(self, way: Way) -> Audition:
        """Raises the first CodeError, if it answers too seldom."""
        kind = sessions_for(self._code, self._machine)[-1]

        def answered(task: Exercise) -> tuple[Exercise, Session, list[bool]]:
            session = kind(self._code, task.world)
            session.learn(task.examples)
            return task, session, session.predict(task.probes)

        return Audition(way, self._score(self._each(answered)), True)

    def as_written(self, way: Way, reads: Sequence[str]) -> Audition:
        def run(task: Exercise) -> tuple[Exercise, AsWritten]:
            session = session_for(way)(self._code, task.world)
            try:
                session.run(task.examples)
            finally:
                self.has_read_a_file |= bool(self._code.scratch.opened)
            if not way.name and "file(" in way.call and not self._code.scratch.opened:
                raise CodeError("unread", "the script opens no data file")
            return task, session

        runs = self._each(run)
        readings = Readings(self._machine, self._clues, [each.scope for _, each in runs])
        for group in self._groups_of(readings, reads, way):
            if found := self._best(way, runs, group):
                is_whole = AUTO not in reads or not has_boundaries(self._machine)
                return found if is_whole else self._with_general(found, runs, readings)
        answers = {(_rows_of(task), repr(as_lists(each.scope["answer"]))) for task, each in runs}
        steady = [rows for rows, answer in answers if " at 0x" not in answer]
        self.has_a_strange_answer |= len(steady) > len({*steady})  # and it heeds the labels
        given = [each for each in reads if each != AUTO]
        for read in given[:1]:
            runs[0][1].read(read)
        raise CodeError("answer", f"no answer was found{runs[0][1].it_gave()}")

    def _groups_of(
        self, readings: Readings, reads: Sequence[str], way: Way
    ) -> Iterable[list[Choice]]:
        for read in reads:
            if read != AUTO:
                yield [Choice(read, True)]
                continue
            yield from readings.in_order(is_script=not way.name)
            if way.name and "model" not in way.call and not self._clues.keeps_its_answer(way.name):
                yield readings.of_nothing()

    def _each(self, attempt: Callable[[Exercise], T]) -> list[T]:
        """Some sample of each width must go through."""
        found: list[T] = []
        for group in self._groups:
            errors, before = list[CodeError](), len(found)
            for task in group:
                seed_generators(0)
                try:
                    found.append(attempt(task))
                except CodeError as error:
                    errors.append(error)
                    is_hopeless = len(errors) == min(_GIVE_UP_AFTER, len(group))
                    if error.stalls or (is_hopeless and len(found) == before):
                        raise error if error.stalls else errors[0] from None
        return found

    def _best(
        self, way: Way, runs: Sequence[tuple[Exercise, AsWritten]], group: Sequence[Choice]
    ) -> Audition | None:
        found: list[Audition] = []
        for choice in dict.fromkeys(group):
            if audition := self._read(replace(way, read=choice.python), runs, choice.is_sure):
                found.append(audition)
                if audition.is_perfect and audition.is_sure:
                    break
        if found and found[0].way.helpers:  # some odd part of its answer may do better by luck
            found[1:] = [each for each in found[1:] if 2 * each.score.right >= len(runs)]
        sure = max((each for each in found if each.is_sure), key=rank, default=None)
        right = next((each for each in found if each.score.is_right), None)
        if right and not (sure and sure.score.is_right):
            # The worst stump, read the other way round, is the best.
            if "flip=True" in right.way.read:
                return replace(sure or right, rival=right.way.read)
            if sure and "printed(" in sure.way.read:
                return replace(sure, rival=right.way.read)
            return right
        return sure

    def _read(
        self, way: Way, runs: Sequence[tuple[Exercise, AsWritten]], is_sure: bool
    ) -> Audition | None:
        answered = []
        for task, session in runs:
            try:
                session.has_own_labels = False
                session.read(way.read)
                answered.append((task, session, session.predict(task.probes)))
            except CodeError as error:
                if error.stalls:
                    raise
                if way.read.startswith("lambda row: model."):
                    self.crashes.setdefault(way, error)
                if not answered and task is runs[:_GIVE_UP_AFTER][-1][0]:
                    return None
        if len({task.world for task, _, _ in answered}) < len(self._groups):
            return None
        is_guessed = way.read.startswith(
            ("split(", "plane(", "numbers(", "pattern(own.", "pattern(printed")
        )
        is_sure &= len(answered) == len(runs) or not is_guessed
        is_sure = is_sure and self._is_familiar(way.read, [each for _, each, _ in answered])
        score = self._score(answered)
        if "printed(" in way.read and not score.responds:  # its answer may come after that list
            endings = {(t.world, *s.scope["printed"].text.split("\n")[-2:]) for t, s in runs}
            is_sure &= len(endings) <= len(self._groups)
        return Audition(way, score, is_sure)

    def _is_familiar(self, read: str, sessions: Sequence[AsWritten]) -> bool:
        """A list of strange cells, unless it never changes, is in some notation of its own."""
        if not (read.startswith("pattern(") and is_categorical(self._machine)):
            return True
        place, found, strange = calls.places_in(read, Forms.NAMES)[0], set(), set[str]()
        for session in sessions:
            value = as_lists(session.value(place))
            found.add(repr(value))
            known = session.forms.cells | {str(session.way.labels[0])}
            strange |= set() if isinstance(value, str) else {*map(str, flat(value))} - known
        return len(strange) <= ("wildcard" in read) or len(found) <= len(self._groups)

    def _with_general(
        self, found: Audition, runs: Sequence[tuple[Exercise, AsWritten]], readings: Readings
    ) -> Audition:
        both = [
            audition
            for each in readings.with_general(found.way.read)
            if (audition := self._read(replace(found.way, read=each.python), runs, each.is_sure))
            and audition.score.right == found.score.right
            and (audition.is_sure or audition.is_perfect)
        ]
        # What it prints as G is its G, whatever its variables hold.
        printed = [each for each in both if each.way.read.count("printed(") == 2]
        best = max(printed or both, key=rank, default=found)
        return replace(best, is_sure=found.is_sure, rival=found.rival)

    def _score(self, answered: Answered) -> Score:
        agreed = [task.agreement(said) / max(1, len(said)) for task, _, said in answered]
        right, count = agreed.count(1), len(list(itertools.chain(*self._groups)))
        boundaries = [_has_right_boundary(task, session) for task, session, _ in answered]
        return Score(
            right == count,
            _varies(answered, lambda task: task.world),
            len(answered),
            not any(session.has_own_labels for _, session, _ in answered),
            sum(task.fit(said) for task, _, said in answered),
            _varies(answered, _rows_of),
            right,
            sum(boundaries) / len(answered),
        )


def _rows_of(task: Exercise) -> object:
    return task.world, *(x for x, _ in task.examples)


def _varies(answered: Answered, same: Callable[[Exercise], object]) -> bool:
    """Whether some row gets two labels, after samples that have this in common."""
    heard = {
        (same(t), *each) for t, _, said in answered for each in zip(t.probes, said, strict=True)
    }
    return any((key, x, not y) in heard for key, x, y in heard)


def rank(audition: Audition) -> Score:
    return audition.score


def _has_right_boundary(task: Exercise, session: Session) -> bool:
    if not has_boundaries(task.world.machine):
        return True
    with contextlib.suppress(CodeError):
        return session.boundary() in (None, spec_boundary(task.world, task.answers[0]))
    return False
