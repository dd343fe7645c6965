"""Guess what a loop has made of its first k turns. Nothing here is trusted.

Most guesses compare a cell with what it would hold after one turn alone, or after two. That says
what the loop computes in a closed form, whichever way it was written.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, close, variable
from pacspec.core.types import BOOL, INT, REAL, MapType, MaybeType, RecordType, Sort
from pacverify.symbolic import formulas as f
from pacverify.symbolic.theorem import Cell, Loop
from pacverify.symbolic.values import BLANKS, as_type


def spec_loop(fold: Term) -> Loop:
    state, turn = variable("state", fold.type), variable("i", INT)
    return Loop(fold, state, list(_cells_of(state)), turn, TRUE, f.ZERO, True)


def _cells_of(value: Term) -> Iterator[Cell]:
    match value.type:
        case RecordType(names=names):
            for name in names:
                yield from _cells_of(f.node(Op.FIELD, value, payload=name))
        case MapType(key_type):
            key = variable("e", key_type)
            for cell in _cells_of(f.at(value, key)):
                yield cell._replace(keys=(key, *cell.keys))
        case MaybeType(held_type):
            held = variable("held", held_type)

            def opened(term: Term) -> Term:
                return f.node(Op.CASE, value, BLANKS[term.type], f.function([held], term))

            yield Cell((), TRUE, opened(TRUE))
            for keys, live, term in _cells_of(held):
                if term.type not in BLANKS:
                    keys = (*keys, variable("e", term.type))
                    term = f.eq(term, keys[-1])
                yield Cell(keys, opened(live), opened(term))
        case Sort(ordered=True):
            yield Cell((), TRUE, f.node(Op.RANK, value))
        case _:
            yield Cell((), TRUE, value)


@dataclass(frozen=True)
class Track:
    """One cell of a loop, at any point of it."""

    loop: Loop
    keys: Sequence[Term]
    live: Term
    value: Term

    def _in(self, term: Term, state: Term) -> Term:
        return f.put(term, {self.loop.state: state})

    def now(self, term: Term, k: Term) -> Term:
        return self._in(term, f.node(Op.FOLD, *self.loop.fold.args[:2], k))

    def after(self, *turns: Term, start: Term | None = None) -> Term:
        """What it holds after just these turns."""
        state = start or self.loop.fold.args[0]
        for turn in turns:
            state = f.at(self.loop.fold.args[1], state, turn)
        return self._in(self.value, state)

    def always(self, k: Term, formula: Term) -> Term:
        return close(self.keys, f.implies(self.now(self.live, k), formula))

    def everywhere(self) -> Track:
        """Where a dictionary of counts has no key, it counts as 0."""
        value = f.ite(self.live, as_type(self.value, REAL), BLANKS[REAL])
        return Track(self.loop, self.keys, TRUE, value)

    @property
    def counts(self) -> bool:
        """Whether some turn adds to it."""
        if self.value.type not in (INT, REAL):
            return False
        results = f.outcomes(self.after(self.loop.turn, start=self.loop.state))
        return any(each.op in (Op.ADD, Op.SUB) and self.loop.state in each.free for each in results)


def tracks(loop: Loop) -> list[Track]:
    return [Track(loop, *cell) for cell in loop.cells]


def closed_forms(track: Track, k: Term, active: Term) -> Iterator[list[Term]]:
    """`active` is the condition on which a turn may change the cell.

    Of each list, only the first that holds up is wanted.
    """
    i, j, now = variable("i", INT), variable("j", INT), track.now(track.value, k)

    def taken(*turns: Term) -> Term:
        return f.all_of(
            *(f.all_of(f.between(f.ZERO, t, k), f.put(active, {track.loop.turn: t})) for t in turns)
        )

    def every(relation: Callable[[Term, Term], Term], *turns: Term) -> Term:
        holds = f.implies(taken(*turns), relation(now, track.after(*turns)))
        return track.always(k, f.for_all(turns, holds))

    def attained(*turns: Term) -> Term:
        some = f.exists(turns, f.all_of(taken(*turns), f.eq(now, track.after(*turns))))
        return track.always(k, f.implies(f.exists([i], taken(i)), some))

    yield [track.always(k, f.any_of(f.exists([i], taken(i)), f.eq(now, track.after())))]
    if track.counts:
        return
    if now.type is BOOL:
        for relation in f.implies, lambda a, b: f.implies(b, a):
            yield [every(relation, i)]
        yield [
            attained(i),
            f.all_of(attained(i, j), every(f.implies, i, j)),
            f.all_of(attained(i, j), every(lambda a, b: f.implies(b, a), i, j)),
        ]
    elif now.type in (INT, REAL):
        yield [every(f.eq, i), every(f.le, i), every(lambda a, b: f.le(b, a), i)]
        yield [attained(i)]
    else:
        yield [every(f.eq, i), attained(i)]


def of_counters(loop: Loop, earlier: Sequence[Loop], k: Term) -> Iterator[Term]:
    """One count keeps up with another just if it does so at every turn."""
    i, stop = variable("i", INT), loop.fold.args[2]

    def gains(track: Track) -> tuple[Sequence[Term], Term, Term]:
        """So far, and at one turn."""
        whole = track.everywhere()
        start = whole.after()
        return track.keys, f.sub(whole.now(whole.value, k), start), f.sub(whole.after(i), start)

    own = [gains(each) for each in tracks(loop) if each.counts]
    others = [
        gains(t) for each in earlier if each.fold.args[2] is stop for t in tracks(each) if t.counts
    ]
    turns = f.ite(f.le(loop.first, k), f.sub(k, loop.first), f.ZERO)
    taken = f.ite(f.le(loop.first, i), f.ONE, f.ZERO)
    others += [
        ((), as_type(a, REAL), as_type(b, REAL)) for a, b in ((f.ZERO, f.ZERO), (turns, taken))
    ]
    for one, other in [*itertools.combinations(own, 2), *itertools.product(own, others)]:
        keys, renaming = one[0] or other[0], {}
        if one[0] and other[0]:
            if [each.type for each in one[0]] != [each.type for each in other[0]]:
                continue
            renaming = dict(zip(other[0], one[0], strict=True))
        so_far, at_one = (
            [mine, f.put(theirs, renaming)] for mine, theirs in zip(one[1:], other[1:], strict=True)
        )
        keeps_up = f.for_all([i], f.implies(f.between(f.ZERO, i, k), f.eq(*at_one)))
        for low, high in so_far, so_far[::-1]:
            yield close(keys, f.all_of(f.le(low, high), f.eq(f.eq(low, high), keeps_up)))


def of_flags(loop: Loop, k: Term) -> Iterator[Term]:
    """A loop may stop once nothing is left to change."""
    truths = [each for each in tracks(loop) if each.value.type is BOOL]
    for flag, track in itertools.permutations(truths, 2):
        if not flag.keys and track.keys and flag.after() is FALSE:
            now = track.now(track.value, k)
            for holds in now, f.not_(now):
                yield track.always(k, f.implies(flag.now(flag.value, k), holds))


def of_the_spec(loop: Loop, spec: Loop, columns: Sequence[Cell], k: Term) -> Iterator[Term]:
    """A cell is one of the spec's, or its negation."""
    cells = [*tracks(loop), *(each.everywhere() for each in tracks(loop) if each.counts)]
    for own, theirs in itertools.product(cells, tracks(spec)):
        keys, elements, valid = list(own.keys), {}, [theirs.live]
        for key in theirs.keys:
            column = next((each for each in columns if each.value.type == key.type), None)
            column = column or Cell([key], TRUE, key)
            mine, keys = keys[: len(column.keys)], keys[len(column.keys) :]
            if [each.type for each in mine] != [each.type for each in column.keys]:
                break
            renaming = dict(zip(column.keys, mine, strict=True))
            elements[key] = f.put(column.value, renaming)
            valid.append(f.put(column.live, renaming))
        else:
            a, b = own.now(own.value, k), f.put(theirs.now(theirs.value, k), elements)
            a, b = (as_type(each, REAL) if each.type is INT else each for each in (a, b))
            where = f.put(theirs.now(f.all_of(*valid), k), elements)
            if a.type == b.type and not keys:
                for value in [b, f.not_(b)] if b.type is BOOL else [b]:
                    yield own.always(k, f.implies(where, f.eq(a, value)))
