"""Short runs of learners, for a page to draw."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from pacspec.catalogue.subgraph import subgraph
from pacspec.catalogue.supergraph import supergraph
from pacspec.core.errors import NotComputableError, SpecError
from pacspec.core.types import BOOL, INT, REAL, leaves
from pacspec.evaluate.describe import sizes_json, to_json
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.parameters import UnfitError
from pacspec.evaluate.spaces import space_of
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.learning.learner import machine_of
from pacspec.learning.machine import Machine
from pacverify.conform.setting import Setting
from pacverify.conform.teacher import Kind, Teacher
from pacverify.conform.world import World
from pacverify.report.drawing import Film, Frame
from pacverify.report.films import film_of
from pacverify.subject.functions import edge_sort

_VERTICES = 5
_LESSONS = (Kind.MISTAKE, Kind.NEAR_MISS, Kind.MISTAKE, Kind.KNOWN, Kind.MISTAKE)
_STEPS, _POOL, _TARGETS, _TRIES = 10, 100, 150, 2000
_POSITIVES = Fraction(2, 5)
_MOST_WORK = 3_000_000


def sample_runs(machines: Sequence[Machine]) -> Iterator[tuple[str, Film]]:
    """Each with its learner's name, for those that can be drawn."""
    duals = machine_of(supergraph), machine_of(subgraph)
    for machine in dict.fromkeys(duals[0] if each in duals else each for each in machines):
        with contextlib.suppress(NotComputableError, UndefinedError, SpecError, UnfitError):
            if edge_sort(machine):
                film = _of_graphs(machine, duals[1] if machine is duals[0] else None)
            else:
                film = _of_numbers(machine)
            if film.frames or film.weights:
                yield machine.name, film


def _of_graphs(machine: Machine, dual: Machine | None) -> Film:
    """The dual runs its own spec, so that the reader sees the duality for real."""
    problem = machine.problem
    if problem.noisy or problem.parameters or not machine.algorithm.remembers_only_its_hypothesis:
        return Film()
    world, rng = World(Setting(machine), {"vertices": _VERTICES}), Random(3)
    if (target := world.target(rng, 0.5)) is None:
        return Film()
    teacher = Teacher(world, target)
    examples = [found[0] for kind in _LESSONS if (found := teacher.example(kind, rng))]
    film = _film(world, target, examples, machine.name * bool(dual))
    if dual is None:
        return film
    whole, other = (1 << world.examples.cells) - 1, Executable(dual, world.universe)
    complements = [whole ^ x for x in examples]
    beside = _film(other, whole ^ target, complements, f"{dual.name}, on the complements")
    pairs = zip(film.frames, beside.frames, strict=True)
    return film._replace(frames=[Frame(a.title, [*a.rows, *b.rows]) for a, b in pairs])


def _of_numbers(machine: Machine) -> Film:
    """The tester's examples hug the edges, so these are drawn evenly instead."""
    problem, algorithm, rng = machine.problem, machine.algorithm, Random(1)
    has_numbers = (leaves(algorithm.memory) | leaves(problem.example)) & {REAL, INT}
    if not (algorithm.fold and algorithm.read and has_numbers):
        return Film()
    size = 4 if leaves(problem.example) == {BOOL} else 2
    universe = Universe({sort.counted: size for sort in machine.sorts})
    spec = Executable(machine.fixed({}), universe, Meter(_MOST_WORK))
    concepts, examples = (space_of(universe, each) for each in (problem.concept, problem.example))
    pool = list(dict.fromkeys(examples.random(rng, 0.5) for _ in range(_POOL)))
    offered = dict.fromkeys(concepts.random(rng, 0.5) for _ in range(_TRIES))
    targets = [each for each in offered if spec.may_be_target(each)][:_TARGETS]
    shown = {each: [x for x in pool if spec.may_be_shown(each, x)] for each in targets}

    def imbalance(target: Concrete) -> Fraction:
        positives = sum(bool(spec.label(target, x)) for x in shown[target])
        return abs(Fraction(positives, len(shown[target])) - _POSITIVES)

    if (target := min(filter(shown.get, targets), key=imbalance, default=None)) is None:
        return Film()
    memory, chosen, rest = spec.start, list[Concrete](), shown[target]
    while len(chosen) < _STEPS and rest:
        after = {x: spec.update(memory, x, spec.label(target, x)) for x in rest}
        should_teach = len(chosen) % 3 != 1
        x = next((x for x in rest if (after[x] != memory) == should_teach), rest[0])
        memory, rest = after[x], [each for each in rest if each != x]
        chosen.append(x)
    return _film(spec, target, chosen, "")


def _film(spec: Executable, target: Concrete, examples: Sequence[Concrete], name: str) -> Film:
    machine, universe = spec.machine, spec.universe
    steps = [  # with no memories, since the film works those out
        {
            "example": to_json(universe, machine.problem.example, x),
            "label": bool(spec.label(target, x)),
        }
        for x in examples
    ]
    told = {
        **sizes_json(universe, machine.sorts),
        **spec.parameters_json(),
        "target": to_json(universe, machine.problem.concept, target),
        "start": to_json(universe, machine.algorithm.memory, spec.start),
        "steps": steps,
    }
    return film_of(told, machine, name, blames=False)
