"""Work out what a page shows beside the results: proofs, a run, and a plot."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from pacspec.catalogue.subgraph import subgraph
from pacspec.catalogue.supergraph import supergraph
from pacspec.core.errors import NotComputableError
from pacspec.display.sketch import learner_blocks
from pacspec.evaluate.describe import sizes_json, to_json
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.universe import Concrete, Universe, sizes_for
from pacspec.lang.claims import Claim
from pacspec.lang.provable import claims_under
from pacspec.learning.learner import machine_of
from pacspec.learning.machine import Machine
from pacverify.conform.setting import Setting
from pacverify.conform.teacher import Kind, Teacher
from pacverify.conform.world import World
from pacverify.decide import specs
from pacverify.decide.guarantees import for_any_distribution, guarantees_of, sized
from pacverify.measure.attack import Attack
from pacverify.measure.failure import Failure
from pacverify.prove.prover import Prover
from pacverify.report.drawing import Frame, frames_of
from pacverify.report.lesson import argument, machine_under
from pacverify.report.page import Exhibits
from pacverify.report.plot import Curves
from pacverify.results import Report, Verdict
from pacverify.subject.functions import edge_sort
from pacverify.support.typed_numbers import MOST_SAMPLES, plainly

_VERTICES, _ELEMENTS = 5, 10
_EPSILON, _DELTA = Fraction(1, 10), Fraction(1, 20)
_POINTS = 48
_EFFORT = 1 / 32  # for each point, of what one exact answer may cost
_LESSONS = (Kind.MISTAKE, Kind.NEAR_MISS, Kind.MISTAKE, Kind.KNOWN, Kind.MISTAKE)


class Audited(NamedTuple):
    failure: Failure
    samples: int
    delta: Fraction | None
    claims: Sequence[Claim]


def exhibits(
    report: Report, subjects: Mapping[str, Claim | Machine], prover: Prover, audited: Audited | None
) -> Exhibits:
    claims = {id: each for id, each in subjects.items() if isinstance(each, Claim)}
    under = list(dict.fromkeys(each for claim in claims.values() for each in claims_under(claim)))
    results = {result.id: result for result in report}
    arguments = {
        id: argument(claim, results.get(id), prover.sketch(), story=False)
        for id, claim in ({claim.id: claim for claim in under} | claims).items()
    }
    about = (machine_under(s) if isinstance(s, Claim) else s for s in subjects.values())
    machines = list(dict.fromkeys(each.general for each in about if each))
    runs, curves = [], None
    with contextlib.suppress(NotComputableError, UndefinedError):
        runs = _runs(machines)
        theorems = [*claims.values(), *specs.claims_in([])]
        if audited := audited or _hard_problem(machines, prover, theorems):
            curves = _curves(audited, prover)
    return Exhibits(arguments, under, [learner_blocks(m) for m in machines], runs, curves)


def _runs(machines: Sequence[Machine]) -> list[list[Frame]]:
    """The two graph learners each run their own spec, so the reader sees the duality for real."""
    duals = machine_of(supergraph), machine_of(subgraph)
    graphs = [
        m
        for m in machines
        if edge_sort(m) and m.algorithm.remembers_only_its_hypothesis and not m.problem.noisy
    ]
    runs = []
    graphs = [m for m in graphs if not m.problem.parameters]
    for machine in dict.fromkeys(duals[0] if each in duals else each for each in graphs):
        world, rng = World(Setting(machine), {"vertices": _VERTICES}), Random(3)
        if (target := world.target(rng, 0.5)) is None:
            continue
        teacher = Teacher(world, target)
        examples = [found[0] for kind in _LESSONS if (found := teacher.example(kind, rng))]
        frames = _run(world, target, examples, machine.name)
        if machine is duals[0]:
            whole = (1 << world.examples.cells) - 1
            other = Executable(duals[1], world.universe)
            beside = _run(
                other, whole ^ target, [whole ^ x for x in examples], "subgraph, on the complements"
            )
            frames = [
                Frame(a.title, [*a.rows, *b.rows]) for a, b in zip(frames, beside, strict=True)
            ]
        runs.append(frames)
    return runs


def _run(spec: Executable, target: Concrete, examples: list[Concrete], name: str) -> list[Frame]:
    def graph(value: Concrete) -> object:
        return to_json(spec.universe, spec.machine.problem.concept, value)

    h, steps = spec.start, []
    for x in examples:
        h = spec.update(h, x, spec.label(target, x))
        steps.append({"example": graph(x), "label": spec.label(target, x), "memory": graph(h)})
    told = {"target": graph(target), "start": graph(spec.start), "steps": steps}
    return frames_of(told | sizes_json(spec.universe, spec.machine.sorts), name, blames=False)


def _hard_problem(
    machines: Sequence[Machine], prover: Prover, claims: Sequence[Claim]
) -> Audited | None:
    """For the first learner that has a guarantee and one size."""
    for machine in machines:
        if (
            guarantees_of(machine, claims)
            and len(machine.sorts) == 1
            and not machine.problem.parameters
        ):
            universe = Universe(sizes_for(machine.sorts, _ELEMENTS))
            attack = Attack(machine, prover.structure(machine), universe, _EPSILON, _DELTA)
            return Audited(attack.hard, 1, _DELTA, claims) if attack.hard else None
    return None


def _curves(audited: Audited, prover: Prover) -> Curves:
    failure, samples, delta, claims = audited
    spec, epsilon = failure.instance.spec, failure.epsilon
    bounds = {
        theorem.bound.name: sized(theorem, spec.machine, spec.universe)
        for theorem in for_any_distribution(guarantees_of(spec.machine, claims))
        if prover.decide(theorem).verdict is Verdict.PROVED
    }
    sizes = (bound.samples(epsilon, delta or _DELTA) for bound in bounds.values())
    enough = [m for m in sizes if m is not None and m <= MOST_SAMPLES]
    # A loose bound must not squeeze the exact curve into a corner.
    last = max(10, 2 * samples, min(max(enough, default=0), 8 * min(enough, default=0)) * 11 // 10)
    counts = sorted({samples} | {1 + last * at**2 // _POINTS**2 for at in range(_POINTS + 1)})
    exact, cheap = [], failure if failure.has_law else Failure(failure.instance, epsilon, _EFFORT)
    with contextlib.suppress(NotComputableError):
        for m in counts:
            exact.append(float(cheap.at(m).chance.high))
    tails = {
        name: [min(1e300, bound.proved_tail(epsilon, m)) for m in counts]
        for name, bound in bounds.items()
    }
    title = f"{spec.machine.name} on one distribution ({spec.universe}), at ε = {plainly(epsilon)}."
    title += " The bounds hold for every distribution." * bool(bounds)
    title += " The exact curve ends where it is out of reach." * (len(exact) < len(counts))
    return Curves(title, counts, exact, tails, float(delta) if delta else None)
