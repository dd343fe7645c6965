"""Search for a target and a distribution on which a learner needs many examples."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from pacspec.evaluate.execute import Executable
from pacspec.evaluate.spaces import space_of
from pacspec.evaluate.universe import Concrete, NotComputableError, Universe
from pacspec.lang.machine import Machine
from pacverify.measure import coupons
from pacverify.measure.coupons import Coupons, just_over
from pacverify.measure.failure import Failure
from pacverify.measure.instance import Instance, Point
from pacverify.measure.instance_file import MOST_ELEMENTS, class_sort
from pacverify.measure.lattice import flips
from pacverify.measure.sizes import least
from pacverify.results import Progress
from pacverify.structure import Structure

LOCAL_MOVES = 200
_LOCAL_EFFORT = 1 / 256
_MOST_LOCAL_POINTS = 70
# Lessons that are not alike by symmetry cost a dimension of the lattice, or a bit of the chain.
_MOST_LESSONS = {True: 18, False: 7}


class Attack:
    """On one learner, at one size, ε and δ."""

    def __init__(
        self,
        machine: Machine,
        structure: Structure,
        universe: Universe,
        epsilon: Fraction,
        delta: Fraction,
    ) -> None:
        self._machine, self._structure, self._universe = machine, structure, universe
        self._epsilon, self._delta = epsilon, delta
        self._coupons: Coupons | None = None

    @functools.cached_property
    def hard(self) -> Failure | None:
        """The best of the known families, built from the learner's own spec."""
        sort = class_sort(self._machine)
        if sort is None:
            instance = self._rare_lessons()
        else:
            size = min(self._universe.count(sort), MOST_ELEMENTS)
            instance = self._coin(size) if self._machine.noisy else self._rare_mistakes(size)
        return Failure(instance, self._epsilon) if instance else None

    def _rare_lessons(self) -> Instance | None:
        """One usual example, and rare ones that each differ from it in one cell."""
        machine, universe, rng = self._machine, self._universe, Random(0)
        spec = Executable(machine, universe)
        examples, concepts = (
            space_of(universe, machine.example),
            space_of(universe, machine.concept),
        )
        best: tuple[Concrete, Concrete, list[Concrete]] = None, None, []
        for density, usual_density in itertools.product((0, 1, *[None] * 3), (1, 0)):
            if not (universe.inhabited(machine.concept) and universe.inhabited(machine.example)):
                break
            target, usual = concepts.random(rng, density), examples.random(rng, usual_density)
            if not (spec.may_be_target(target) and spec.may_be_shown(target, usual)):
                continue
            h = spec.answers(spec.update(spec.start, usual, spec.label(target, usual)))[0]
            lessons = [
                x
                for cell in range(examples.cells)
                for x in examples.changed(usual, cell)
                if spec.label(h, x) != spec.label(target, x) and spec.may_be_shown(target, x)
            ]
            best = max(best, (target, usual, lessons), key=lambda each: len(each[2]))
        target, usual, lessons = best

        def instance(shown: list[Concrete], mass: Fraction) -> Instance:
            masses = [*((x, mass) for x in shown), (usual, 1 - mass * len(shown))]
            points = [Point(x, spec.label(target, x), p) for x, p in masses if p]
            return Instance(spec, self._structure, target, points)

        if not lessons:
            return None
        apart = False
        if Structure.CORRECTS in self._structure:
            flipped = flips(instance(lessons, Fraction(1, len(lessons) + 1)))
            apart = sum(flipped).bit_count() == sum(map(int.bit_count, flipped))
        count = min(len(lessons), len(lessons) if apart else _MOST_LESSONS[bool(self._structure)])
        family = coupons.hardest(lambda costly: count, count, self._epsilon, self._delta)
        assert family
        self._coupons = family if apart else None
        return instance(lessons[: family.lessons], family.mass)

    def _class(self, wrong: list[list[bool]], masses: list[Fraction]) -> Instance:
        """Each hypothesis errs at the points that its row marks. The last is the best."""
        sort = class_sort(self._machine)
        assert sort
        spec = Executable(self._machine, Universe({sort.counted: len(wrong)}))
        points = [
            Point(sum(row[at] << h for h, row in enumerate(wrong)), False, mass)
            for at, mass in enumerate(masses)
            if mass
        ]
        return Instance(spec, self._structure, len(wrong) - 1, points)

    def _rare_mistakes(self, size: int) -> Instance | None:
        """A bad hypothesis for each choice of a few of the rare points, and then the target."""
        most = _MOST_LESSONS[Structure.SURVIVORS in self._structure]

        def room(costly: int) -> int:
            return max((n for n in range(most + 1) if math.comb(n, costly) < size), default=0)

        family = coupons.hardest(room, most // 2, self._epsilon, self._delta)
        if size < 2 or family is None:
            return None
        n = family.lessons
        chosen = [*itertools.combinations(range(n), family.costly), ()]
        wrong = [[at in few for at in range(n + 1)] for few in chosen]
        return self._class(wrong, [*[family.mass] * n, 1 - n * family.mass])

    def _coin(self, size: int) -> Instance | None:
        """Two hypotheses, each right where the other errs, whose risks differ by just over ε."""
        likelier = min(Fraction(1), (1 + just_over(self._epsilon)) / 2)
        if size < 2:
            return None
        return self._class([[True, False], [False, True]], [likelier, 1 - likelier])

    def refutes(self, failure: Failure, m: int) -> bool:
        try:
            return failure.at(m).chance.exceeds(self._delta) is True
        except NotComputableError:
            return False

    def needs(self, failure: Failure) -> int:
        """One more than a number of draws that fails more often than δ, or 0."""
        if failure is self.hard and self._coupons:
            needs = self._coupons.needs(self._delta)
            if needs and self.refutes(failure, needs - 1):
                return needs
        needs = least(lambda m: not self.refutes(failure, m))
        # Under noise the failure probability zigzags, as ties come and go.
        return needs + 2 if self._machine.noisy and self.refutes(failure, needs + 1) else needs

    def improved(self, failure: Failure, seed: int, progress: Progress | None) -> Failure:
        """Local search: keep each small change that makes the first safe sample size less safe."""
        if len(failure.instance.points) > _MOST_LOCAL_POINTS or class_sort(self._machine):
            return failure
        rng, best, m = Random(seed), failure, self.needs(failure)
        with contextlib.suppress(NotComputableError):
            score = failure.at(m).chance.high
            for done in range(LOCAL_MOVES):
                if progress:
                    progress("searching", done / LOCAL_MOVES)
                for neighbour in self._neighbour(best.instance, rng):
                    candidate = Failure(neighbour, self._epsilon, _LOCAL_EFFORT)
                    with contextlib.suppress(NotComputableError):
                        if candidate.at(m).chance.low > score:
                            best, m = candidate, max(m, self.needs(candidate))
                            score = best.at(m).chance.high
        return best

    def _neighbour(self, instance: Instance, rng: Random) -> Iterator[Instance]:
        """Change the rare points a little. The likeliest point takes up the slack."""
        spec, space = instance.spec, space_of(self._universe, self._machine.example)
        *rare, usual = sorted(instance.points, key=lambda point: point.mass)
        if not rare:
            return
        unit, point = rare[0].mass, rare.pop(rng.randrange(len(rare)))
        near = space.changed(point.x, rng.randrange(space.cells))
        x = next((x for x in near if spec.may_be_shown(instance.target, x)), point.x)
        moved = Point(x, spec.label(instance.target, x), point.mass)
        rare += rng.choice([
            [moved],
            [point, moved._replace(mass=unit)],
            [point._replace(mass=point.mass + unit)],
            [point._replace(mass=point.mass / 2), moved._replace(mass=point.mass / 2)],
            [point._replace(mass=point.mass * 3 / 2)],
            [],
        ])  # fmt: skip
        # Whole units of mass should add up to just over ε, perhaps one more or fewer than before.
        unit = min((each.mass for each in rare), default=unit)
        costly = max(1, self._epsilon // unit + rng.choice([0, 1, 1, 2]))
        scale = just_over(self._epsilon / costly) / unit
        points = [each._replace(mass=each.mass * scale) for each in rare]
        if (slack := Fraction(1) - sum(each.mass for each in points)) > 0:
            yield replace(instance, points=[*points, usual._replace(mass=slack)])
