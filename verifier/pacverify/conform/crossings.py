"""Runs that pass a limit, such as 256, in one direction and stay small in every other.

A count that wraps is worst at exactly the limit, and a cap shows only past it. So each has both.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from random import Random

from pacspec.evaluate.execute import Example
from pacspec.evaluate.universe import Concrete
from pacverify.conform.script import Script
from pacverify.conform.teacher import Kind
from pacverify.conform.trace import Trace
from pacverify.conform.world import World
from pacverify.subject.session import Manner

MARGIN = 4  # how far past a limit to go
_SHIFTS = _TRIES = 8


def past(limit: int) -> int:
    return limit + MARGIN


def with_gaps(limit: int) -> int:
    """So many values that any `limit` of them, evenly spread, leave a gap every few."""
    return past(limit + limit // (_SHIFTS - 2))


def long_batches(world: World, limit: int) -> Iterator[Trace]:
    """One row that matters, before, among or after many that do not."""
    for seed in (*range(_TRIES), 0):  # a target may be learned from one example
        script = Script(world, None, seed)
        first = script.draw(Kind.MISTAKE)
        known, negative = script.draw(Kind.KNOWN) or first, script.draw(Kind.NEAR_MISS)
        if lesson := script.draw(Kind.MISTAKE):
            break
    quiet = known * (past(limit) // 2) + (negative or known) * (past(limit) // 2)
    for rows in (
        first * limit,
        first + known * past(limit) + lesson,
        lesson + quiet + first,
        [*quiet[: limit // 2 | 1], *first, *lesson, *quiet[limit // 2 | 1 :]],
        first + negative * limit,
    ):
        yield from script.together(rows).trace()
    # The same with no other lesson, which might leave nothing to learn.
    script, start = Script(world, None), world.start
    lesson = script.draw(Kind.MISTAKE)
    idle = [each for each in script.these(*world.landmarks) if world.update(start, *each) == start]
    for place in (0, limit // 2 | 1, past(limit)) if idle else ():
        rows = idle[:1] * place + lesson + idle[:1] * (past(limit) - place)
        yield from script.together(rows).trace()
    # Code with a free choice may never have needed the spec's lessons, but it needs both labels.
    for script, positives, negative in () if world.machine.algorithm.read else _contrasts(world):
        for rare, usual in itertools.permutations((positives[:1], negative)):
            half = usual * (limit // 2 | 1)
            yield from script.together(half + rare + half).trace()


def lessons_at(world: World, count: int, places: Sequence[int]) -> Iterator[Trace]:
    """So many rows, of which only those in these places matter."""
    for chosen in dict.fromkeys([(*places,), *zip(places)]):
        for density in None, 0.5:
            script, rows = Script(world, density), list[Example]()
            idle = script.draw(Kind.NEAR_MISS)
            for place in chosen if idle else ():
                rows += idle * (place - len(rows)) + script.draw(Kind.MISTAKE)
            yield from script.together(rows + idle * (count - len(rows))).trace()


def long_streams(world: World, limit: int) -> Iterator[Trace]:
    """Lessons that come after a long time of nothing new, or that are followed by one."""
    for quiet in (Kind.KNOWN, Kind.NEAR_MISS):
        script = Script(world, None)
        script.singly(script.draw(Kind.MISTAKE))
        script.singly(script.draw(quiet) * past(limit))
        yield from script.each(Kind.MISTAKE, Kind.POSITIVE).trace()
    script = Script(world, None)
    yield from script.singly(script.draw(Kind.MISTAKE) * past(limit)).each(Kind.MISTAKE).trace()


def long_questions(world: World, limit: int) -> Iterator[Trace]:
    """Of a hypothesis that gives both labels, if one is found: a constant one hides a mix-up."""
    for seed in range(_TRIES):
        script = Script(world, None, seed)
        script.together(script.mixed(Kind.MISTAKE, Kind.NEAR_MISS, Kind.POSITIVE))
        if script.teacher and len({*world.decided(script.teacher.h).values()}) == 2:
            break
    yield from script.trace(Manner(at_once=2 * limit + MARGIN + 1))


def distinct_rows(world: World, limit: int) -> Iterator[Trace]:
    """So many different rows, and then a new one that matters."""
    for seed in range(_TRIES):  # a target may be learned from one example
        if len(lessons := Script(world, 0.5, seed).draw(Kind.MISTAKE, 2)) == 2:
            break
    script, rng, is_noisy = Script(world, 0.5, seed), Random(0), world.machine.problem.noisy
    if not (teacher := script.teacher):
        return
    rows = dict(script.these(*(x for x, _ in lessons[:1])))
    anywhere = (world.examples.random(rng, 0.5) for _ in range(2 * limit))
    for x in teacher.offers(rng, 4 * limit) if world.is_narrow else anywhere:
        if x not in rows and (is_noisy or teacher.is_idle(x)):
            rows.update(script.these(x))
        if len(rows) >= past(limit):
            new = world.examples.random(rng, 0.5)
            last = _overruling(script, world, new, past(limit)) if is_noisy else lessons[1:]
            yield from script.together([*rows.items(), *last]).trace()
            return


def _overruling(script: Script, world: World, x: Concrete, copies: int) -> list[Example]:
    """Under noise, it takes many copies of a row to outweigh the rest."""
    assert script.teacher
    return script.these(x, label=not world.predict(script.teacher.h, x)) * copies


def wide_rows(world: World, limit: int) -> Iterator[Trace]:
    """Rows with spare columns: many that tell nothing, and then many in which two rows differ."""
    for script, positives, negative in _contrasts(world):
        yield from script.together(positives + negative).trace(Manner(spare=limit))
        far = Manner(spare=limit + 1, spare_varies=True)
        for pair in positives, positives[:1] + negative, negative + positives[:1]:
            yield from script.together(pair).trace(far)


def rows_told_apart(world: World, limit: int) -> Iterator[Trace]:
    """As `distinct_rows`, where it is spare columns that make them different."""
    counting = Manner(spare=past(limit).bit_length() + 1, spare_varies=True)
    for script, positives, negative in _contrasts(world):
        for last in positives[1:], negative:
            yield from script.together(positives[:1] * past(limit) + last).trace(counting)


def _contrasts(world: World) -> Iterator[tuple[Script, list[Example], list[Example]]]:
    """Two positives and a negative, once, if some target has them."""
    rng = Random(0)
    for seed in range(_TRIES):
        pair = [world.examples.random(rng, None) for _ in range(2)]
        script = Script(world, None, seed, accepting=pair)
        drawn = dict(script.these(*pair) + script.mixed(*[Kind.POSITIVE, Kind.NEAR_MISS] * 2))
        positives, negatives = ([e for e in drawn.items() if e[1] == y] for y in (True, False))
        if positives[1:] and negatives:
            yield script, positives[:2], negatives[:1]
            return


def many_errors(world: World, limit: int) -> Iterator[Trace]:
    """Under noise, every hypothesis errs often, and the best by only a little less."""

    def matters(x: Concrete) -> bool:
        yes, no = (world.first_answers(world.update(world.start, x, y)) for y in (True, False))
        return yes != no

    script = Script(world, None)
    drawn = script.draw(Kind.ARBITRARY, _SHIFTS) if world.machine.problem.noisy else []
    for x in itertools.islice(filter(matters, dict(drawn)), 1):
        yes, no, more = [(x, True)], [(x, False)], past(limit)
        for rows in (
            yes * limit + no * 2,
            yes * more + no * (limit + 1),
            yes * (limit + 1) + no * more,
            (yes + no) * (more // 2) + no * 2,
        ):
            yield from script.together(rows).trace()
        yield from script.together(yes * more).singly(no * _SHIFTS).trace()


def many_lessons(world: World, limit: int) -> Iterator[Trace]:
    """The spec is wrong about each example in turn, for as long as one can be found."""
    longest: list[Trace] = []
    for density in (0.0, 1.0, None):
        script = Script(world, density)
        longest += script.singly(script.draw(Kind.MISTAKE, past(limit))).trace()
        if longest and len(longest[-1].batches) >= past(limit):
            break
    yield from sorted(longest, key=lambda trace: len(trace.batches))[-1:]


def many_values(world: World) -> Iterator[Trace]:
    """Each value once. Under noise, the best answer is then pushed along, a value at a time."""
    rng = Random(0)
    drawn = (world.examples.random(rng, None) for _ in range(2 * world.reach))
    values = list(world.every_example or dict.fromkeys(drawn))
    script = Script(
        world, None, accepting=[values[len(values) * 3 // 4]] * (not world.machine.problem.noisy)
    )
    script.together(script.these(*values))
    for _ in range(_SHIFTS if world.machine.problem.noisy and script.teacher else 0):
        assert script.teacher
        says = [world.predict(script.teacher.h, x) for x in values]
        edges = (at + says[at] for at in range(len(says) - 1) if says[at] != says[at + 1])
        script.together(script.these(*[values[next(edges, 0)]] * 2, label=True))
    yield from script.trace()
    for chosen in values[-2:], [values[0], *values[-1:]], values:
        script = Script(world, None, accepting=chosen[:1] + chosen[-1:])
        yield from (
            () if world.machine.problem.noisy else script.together(script.these(*chosen)).trace()
        )


def far_lessons(world: World) -> Iterator[Trace]:
    """The second example differs from the first in so many cells, in all but one, or in all."""
    space = world.examples
    for cells in (space.cells - 1, *world.distances, space.cells):
        for start in world.landmarks[: 2 if world.is_bits else 1]:
            far = world.far_from(start, cells)
            script = Script(world, 0.0, accepting=[start, far])
            shown = script.these(start, far)
            yield from script.singly(shown).trace() if shown else ()
            if shown and world.machine.problem.noisy and world.weighs_cells:
                votes = _overruling(script, world, far, past(space.cells.bit_length()))
                yield from script.together(shown[:1] + votes).trace()
