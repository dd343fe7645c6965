"""Find out how a submission is called, by trying it on easy samples.

Being right picks among the ways in which code can be read. It never decides whether it can be.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacspec.core.errors import NotComputableError
from pacverify.conform.attempts import Attempts
from pacverify.conform.auditions import Audition, Auditions, rank
from pacverify.conform.candidates import Candidates
from pacverify.conform.exercises import Exercise, columns_of, exercises
from pacverify.conform.setting import Setting
from pacverify.subject.code import Code, CodeError
from pacverify.subject.conventions import words
from pacverify.subject.conventions.clues import Clues
from pacverify.subject.conventions.way import Size, Way, Wishes
from pacverify.subject.functions import edge_sort, is_categorical
from pacverify.subject.spelling import does_arithmetic
from pacverify.subject.subjects import InFile
from pacverify.support.loading import describe

_MOST_STALLS, _SECONDS = 10, 1.0  # each after the first
_MOST_WIDTHS = 3


class _Stalled(Exception):
    """Too often to go on."""


class Discovery:
    def __init__(self, code: Code, setting: Setting) -> None:
        self._code, self._setting, self._source = code, setting, code.source
        self._wishes, self._machine = code.source.wishes or Wishes(), setting.machine
        subject = code.source.subject
        learner = code.learner if subject.name else None
        try:
            self._clues = Clues(subject.tree(learner))
        except (SyntaxError, ValueError, RecursionError) as error:
            raise CodeError("import", f"could not be imported: {describe(error)}") from None
        self._candidates = Candidates(code, self._clues, setting)
        self._attempts = Attempts(code, self._clues, setting.machine)
        self._stalls = 0

    @property
    def may_be_documented(self) -> bool:
        name = self._source.subject.name
        return bool(name) and self._candidates.suit_documented(name, self._code.learner)

    @property
    def has_other_labels(self) -> bool:
        return not self._wishes.has_labels and any(words.known_pairs(self._clues.words))

    @property
    def may_need_other_labels(self) -> bool:
        """Code that waits for its mistakes to end may wait for ever with the wrong ones."""
        is_signed = does_arithmetic(self._machine) and not self._wishes.has_labels
        return self.has_other_labels or is_signed

    def way(self) -> Way:
        """Raises an UncalledError if there is none."""
        named, found = self._source.subject.name, None
        with contextlib.suppress(_Stalled):
            if not (groups := exercises(self._setting)):  # the test will say what it cannot reach
                return Way(named, self._source.labels)
            found = self._entry(named, groups) if named else self._anything(groups)
        self._code.seconds = self._source.limits.seconds
        if found and not self._attempts.doubts:
            return found.way
        return self._attempts.at_fault(may_blame_stalls=not self.may_need_other_labels)

    def _anything(self, groups: list[list[Exercise]]) -> Audition | None:
        meant, others = self._clues.entries(self._machine.name)
        weak: list[Audition] = []
        for size, tasks in self._sizes(groups):
            found = self._among(meant, tasks, size)
            if found and not found.is_far_fetched:
                return found
            # A helper may be right where what was meant to call it is not.
            strangers = [] if meant else [self._entry(name, tasks, size) for name in others]
            for each in filter(None, strangers):
                if each.score.is_right:
                    return each
                weak += [each] * (len(others) == 1)
            weak += filter(None, [found])
        return max((each for each in weak if each.score.responds), key=rank, default=None)

    def _sizes(self, groups: list[list[Exercise]]) -> Iterator[tuple[Size, list[list[Exercise]]]]:
        """Any size, and then each one for which it may have been written."""
        yield (), groups
        columns = columns_of(self._machine)
        if not columns or columns in self._setting.sizes or edge_sort(self._machine):
            return
        for width in self._clues.widths[:_MOST_WIDTHS] + [1] * (not is_categorical(self._machine)):
            with contextlib.suppress(NotComputableError):
                sizes = {**self._setting.sizes, columns: width}
                if tasks := exercises(replace(self._setting, sizes=sizes)):
                    yield ((columns, width),), tasks

    def _among(
        self, meant: Sequence[str], groups: list[list[Exercise]], size: Size
    ) -> Audition | None:
        found = list(filter(None, (self._entry(name, groups, size) for name in meant)))
        right = [each for each in found if each.score.is_right]
        if wrong := [each for each in found if right and each.score.responds and each not in right]:
            names = right[0].way.name, wrong[0].way.name
            self._attempts.doubts.append(
                "{} and {} both learn, and differ: give :NAME".format(*names)
            )
        if not right and not edge_sort(self._machine):
            found += filter(None, [self._entry("", groups, size)])
        return max(found, key=rank, default=None)

    def _entry(self, name: str, groups: list[list[Exercise]], size: Size = ()) -> Audition | None:
        """The best of the ways in which one definition, or the script, can be read."""
        code, found = self._code, list[Audition]()
        auditions = Auditions(code, self._clues, groups)
        first = Way(name, self._source.labels, size=size)
        try:
            self._become(first)
            learner = code.learner
        except CodeError as error:
            self._attempts.errors.setdefault(first, error)
            return None
        for way in self._candidates.ways(first, learner, lambda: auditions.has_read_a_file):
            if _is_needless(way, found):
                continue
            self._become(way)
            try:
                reads = self._wishes.reads
                each = auditions.as_written(way, reads) if way.call else auditions.documented(way)
            except CodeError as error:
                self._attempts.errors |= auditions.crashes
                self._attempts.errors.setdefault(way, error)
                if error.stalls and not self._may_go_on_after(error):
                    if found:
                        break
                    raise _Stalled from None
                continue
            if not each.way.helpers and any(other.way.helpers for other in found):
                continue  # a call after which its own function fails is no way round that
            if each.is_perfect and not each.rival:
                return each
            found += [each] * (each.score.is_right or each.is_sure)
        if auditions.has_a_strange_answer:  # its silence elsewhere is then no answer
            found = [each for each in found if each.score.responds]
        return self._best(found, first)

    def _may_go_on_after(self, stall: CodeError) -> bool:
        self._stalls += 1
        self._code.seconds = min(self._code.seconds, _SECONDS)
        return self.may_need_other_labels and stall.kind != "lost" and self._stalls < _MOST_STALLS

    def _best(self, found: Sequence[Audition], plain: Way) -> Audition | None:
        found = [each for each in found if not each.is_inconclusive]
        if any(each.score.responds and not each.is_far_fetched for each in found):
            found = [each for each in found if not each.is_far_fetched]
        best = max(found, key=rank, default=None)
        # Code that takes every label for a yes may fit more rows by that, and is still misread.
        if best and not best.score.is_right:
            heeding = (e for e in found if e.way.call == best.way.call and e.score.heeds_labels)
            best = max(heeding, key=rank, default=best)
        # Luck is no reason to leave the documented interface, where code learns something by it.
        if best and not best.score.is_right and not self.may_need_other_labels:
            best = next((each for each in found if each.way == plain and each.score.responds), best)
        # Nor is it any to take labels that the code never mentions, and cannot tell apart.
        if best and not (best.score.is_right or best.score.heeds_labels or self.has_other_labels):
            best = next(each for each in found if each.way.call == best.way.call)
        if best and best.rival:
            self._attempts.doubts.append(
                f"it is right if {best.rival} is what it means: give --read"
            )
        return best

    def _become(self, way: Way) -> None:
        source = self._source.settled(way)
        if isinstance(subject := source.subject, InFile) and way.name:
            subject = replace(subject, helpers=tuple(self._clues.predictors[:2]) * bool(way.call))
            is_quick = subject.definitions_only or not self._source.subject.name
            self._code.isolated |= is_quick and self._clues.may_keep_state
        self._code.become(replace(source, subject=subject))


def _is_needless(way: Way, found: Sequence[Audition]) -> bool:
    """Once labels have had an effect, only the numbers among them are still in doubt."""
    heeded = [each.way for each in found if each.score.heeds_labels]
    if not heeded or any(way.spelling == each.spelling for each in heeded):
        return False
    is_text = any(isinstance(each.labels[0], str) for each in (way, *heeded))
    is_alike = any(way.labels[0] == each.labels[0] for each in heeded) or not is_text
    return not (is_alike and any(way.call == each.way.call for each in found))
