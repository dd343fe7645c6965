"""Positives in rows along the axes, on which the tightest box fails with a known probability.

One example is the centre. The others have equal masses, and each differs from it in one number.
The error is the mass beyond the farthest draw on each ray, so counts give the probability.
"""

from __future__ import annotations

import collections
import contextlib
import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from pacspec.evaluate.execute import Executable
from pacspec.evaluate.spaces import lookalikes, space_of
from pacspec.evaluate.universe import Concrete, to_numbers
from pacverify.measure.chance import PowerSum
from pacverify.measure.coupons import just_over
from pacverify.measure.instance import ForbiddenError, Instance
from pacverify.measure.memories import from_numbers
from pacverify.results.structure import Structure

# On each ray, for each ray that there is. The sample size is then within 2% of the limit's.
_ATOMS = 50
_MOST_ATOMS = 5000
_MOST_CELLS = 100_000  # in all the examples together


def failure_law(instance: Instance, epsilon: Fraction) -> PowerSum | None:
    """None unless the instance has this shape, and the learner stops where the draws do."""
    is_plain = instance.loss is None and all(point.y for point in instance.points)
    if not (Structure.BOXES in instance.structure and is_plain):
        return None
    *atoms, centre = sorted(instance.points, key=lambda point: point.mass)
    if len({p.x for p in instance.points}) <= len(atoms) or len({p.mass for p in atoms}) != 1:
        return None
    rays = _rays(centre.x, [point.x for point in atoms])
    costly, k = int(epsilon / atoms[0].mass) + 1, len(rays)
    # A ray that is never drawn is a failure by itself, and two opposite ones enclose the centre.
    if not any((cell, not way) in rays for cell, way in rays):
        return None
    listed = list(rays.values())
    if min(map(len, listed)) < costly or len(_learned(instance.spec, centre.x, listed)) < k:
        return None
    # No failure: s < costly given atoms are missed, in C(s + k − 1, k − 1) ways, and the next one
    # on each ray is drawn. By inclusion and exclusion, all but k + 1 of those terms cancel.
    unit, missed = int(atoms[0].mass * instance.whole), range(costly + k - 1, costly - 1, -1)
    coefficients = [
        -sum(
            (-1) ** t * math.comb(k, t) * math.comb(n - t + k - 1, k - 1)
            for t in range(n - costly + 1, min(k, n) + 1)
        )
        for n in missed
    ]
    return PowerSum(coefficients, [instance.whole - n * unit for n in missed], instance.whole)


def _rays(centre: Concrete, others: Sequence[Concrete]) -> dict[tuple[int, bool], list[Concrete]]:
    """By their cell and direction, each from the inside out. There are none if one lies on none."""
    rays, middle = collections.defaultdict(list), to_numbers(centre)
    for x in others:
        moved = [
            (at, a - b)
            for at, (a, b) in enumerate(zip(to_numbers(x), middle, strict=True))
            if a != b
        ]
        if len(moved) != 1:
            return {}
        rays[moved[0][0], moved[0][1] > 0].append((abs(moved[0][1]), x))
    return {way: [x for _, x in sorted(ray)] for way, ray in rays.items()}


def _after(spec: Executable, positives: Sequence[Concrete]) -> Concrete:
    return functools.reduce(lambda h, x: spec.update(h, x, True), positives, spec.start)


def _learned(
    spec: Executable, centre: Concrete, rays: Sequence[list[Concrete]]
) -> list[list[Concrete]]:
    """Those on which nothing is accepted past the farthest draw, whatever else has been drawn."""

    def stops_at_each(ray: list[Concrete]) -> bool:
        memory = _after(spec, [centre, *(other[-1] for other in rays if other is not ray)])
        return not any(
            spec.predict(spec.answers(spec.update(memory, drawn, True))[0], beyond)
            for drawn, beyond in itertools.pairwise([centre, *ray])
        )

    return list(filter(stops_at_each, rays))


def hardest(spec: Executable, structure: Structure, epsilon: Fraction) -> Instance | None:
    """Each ray has just over ε of the mass, and there are as many as there is room for."""
    space = space_of(spec.universe, spec.machine.problem.example)
    like = space.random(Random(0), 0)
    cells, room = space.cells, math.ceil(1 / just_over(epsilon)) - 1
    ways = list(itertools.islice(itertools.product(range(cells), (-1, 1)), min(room, _MOST_ATOMS)))
    ways = ways[: max(2, math.isqrt(_MOST_CELLS // max(1, cells)))]

    def point(cell: int, value: int) -> Concrete:
        return from_numbers(like, (value * (at == cell) for at in range(cells)))

    centre = point(0, 0)
    tips = _learned(spec, centre, [[point(*way)] for way in ways])
    ways = [way for way in ways if [point(*way)] in tips]
    if not any((cell, -sign) in ways for cell, sign in ways):
        ways, atoms = ways[:1], 1
    else:
        most = min(_MOST_ATOMS, _MOST_CELLS // cells)
        atoms = max(1, min(_ATOMS * len(ways), most // len(ways)))
    mass = just_over(epsilon / atoms)
    rare = [(point(cell, sign * (at + 1)), mass) for cell, sign in ways for at in range(atoms)]
    if not rare or mass * len(rare) >= 1:
        return None
    masses = [*rare, (centre, 1 - mass * len(rare))]
    for target in _targets(spec, [centre, *(point(cell, sign * atoms) for cell, sign in ways)]):
        if spec.may_be_target(target) and all(spec.label(target, x) for x, _ in masses):
            with contextlib.suppress(ForbiddenError):
                return Instance.labelled(spec, structure, target, masses)
    return None


def _targets(spec: Executable, positives: Sequence[Concrete]) -> Iterator[Concrete]:
    concept, hypothesis = spec.machine.problem.concept, spec.machine.algorithm.hypothesis
    h = spec.answers(_after(spec, positives))[0]
    yield from lookalikes(spec.universe, concept, hypothesis, h)
    space, rng = space_of(spec.universe, concept), Random(0)
    yield from (space.random(rng, None) for _ in range(100))
