"""Decide whether a number of examples is enough: by a proved bound, or by an attack."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pacspec.evaluate.describe import to_text
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.universe import NotComputableError, Universe
from pacspec.lang.claims import Claim
from pacspec.lang.guarantees import Learns, SampleSize
from pacspec.lang.machine import Machine
from pacspec.lang.terms import apply, constant
from pacverify.api.guarantees import guarantees_of
from pacverify.errors import InputError
from pacverify.intervals import TooCloseError, ceiling, decide
from pacverify.measure import instance_file
from pacverify.measure.attack import Attack
from pacverify.measure.failure import Failure
from pacverify.measure.sizes import Sized
from pacverify.prove.prover import Prover
from pacverify.results import Finding, Progress, Verdict
from pacverify.typed_numbers import MOST_SAMPLES, plainly

SIZES = (2, 3, 4, 5, 6, 10, 20)
EPSILONS = tuple(map(Fraction, ("1/2", "1/10", "1/50")))
DELTAS = tuple(map(Fraction, ("2/3", "1/5", "1/20", "1/500", "1e-6")))
_POINTS_SHOWN = 6


class Judge:
    """Of one learner's sample sizes."""

    def __init__(self, prover: Prover, machine: Machine, claims: Sequence[Claim]) -> None:
        self._prover, self._machine = prover, machine
        self._theorems = guarantees_of(machine, claims)
        self._structure = functools.cache(lambda: prover.structure(machine))

    def attack(self, universe: Universe, epsilon: Fraction, delta: Fraction) -> Attack:
        if not instance_file.class_sort(self._machine):
            for sort in self._machine.sorts:
                if universe.count(sort) > instance_file.MOST_ELEMENTS:
                    raise InputError(
                        f"{sort.counted}: an attack takes at most {instance_file.MOST_ELEMENTS:,} "
                        "elements, or 100 vertices. `pacverify bound` has bounds for any size."
                    )
        return Attack(self._machine, self._structure(), universe, epsilon, delta)

    def _upper(
        self, universe: Universe, epsilon: Fraction, delta: Fraction
    ) -> tuple[int, Learns, Finding] | None:
        """The least sample size that a proved theorem gives."""
        sizes = []
        for theorem in self._theorems:
            try:
                m = Sized(theorem.bound, theorem.size, universe).samples(epsilon, delta)
            except (NotComputableError, UndefinedError):
                continue
            sizes.append((max(m, int(self._machine.noisy)), theorem))
        for m, theorem in sorted(sizes, key=lambda each: each[0]):
            # A bound of the user's own need not improve with m, so this is only a candidate.
            if (finding := self._prover.decide(theorem)).verdict is Verdict.PROVED:
                return m, theorem, finding
        return None

    def decide(
        self,
        universe: Universe,
        epsilon: Fraction,
        delta: Fraction,
        m: int,
        search: tuple[int, Progress | None] | None = None,
    ) -> Finding:
        """`search` is the seed and the listener of a local search, which also finds the bracket."""
        upper = self._upper(universe, epsilon, delta)
        evidence: dict[str, Any] = {
            "proved_from": upper and upper[0],
            "theorem": upper and upper[1].id,
        }
        if upper and m >= upper[0]:
            enough, theorem, proof = upper
            if Sized(theorem.bound, theorem.size, universe).enough(epsilon, delta, m):
                failure = {"exact": None, "low": 0.0, "high": math.nextafter(float(delta), 1)}
                reason = f"by {theorem.id}, {enough:,} examples are enough"
                return Finding(
                    Verdict.PROVED, reason, proof.assumes, evidence=evidence, failure=failure
                )
        attack = self.attack(universe, epsilon, delta)
        hardest, bracket = attack.hard, "no attack on this learner is known"
        if hardest and search:
            if not attack.refutes(hardest, m):
                hardest = attack.improved(hardest, *search)
            evidence["needs_at_least"] = attack.needs(hardest)
            bracket = f"at least {evidence['needs_at_least']:,} examples are needed"
        elif hardest:
            bracket = "the hardest known distribution does not break it"
        bracket += f", and {upper[0]:,} are enough ({upper[1].id})" if upper else ""
        bracket += "" if upper else ", and no proved bound applies"
        finding = Finding(Verdict.UNKNOWN, bracket, evidence=evidence)
        if hardest is None:
            return finding
        try:
            chance = hardest.at(m).chance
        except NotComputableError:
            return finding
        instance = instance_file.written(hardest.instance)
        finding = replace(finding, failure=chance.to_json(), instance=instance)
        if not chance.exceeds(delta):
            return finding
        counterexample = {
            "instance": instance,
            "epsilon": str(epsilon),
            "delta": str(delta),
            "samples": m,
            "story": [
                *described(hardest),
                f"at ε = {plainly(epsilon)}, {m:,} examples fail with probability {chance}, "
                f"which is more than δ = {plainly(delta)}",
            ],
        }
        return replace(
            finding,
            verdict=Verdict.REFUTED,
            reason=bracket * bool(search),
            counterexample=counterexample,
        )

    def formula(self, claim: SampleSize, progress: Progress) -> Finding:
        """Small sizes come first, so the first failure is small."""
        counted = [sort.counted for sort in self._machine.sorts]
        grid = list(itertools.product(SIZES, EPSILONS, DELTAS))
        undecided: list[tuple[str, Finding]] = []
        assumes: set[str] = set()
        for at, (n, epsilon, delta) in enumerate(grid):
            progress(claim.id, at / len(grid))
            where = f"at n = {n}, ε = {plainly(epsilon)} and δ = {plainly(delta)}"
            size = apply(claim.formula, constant(n), constant(epsilon), constant(delta))
            try:
                m = min(max(0, _ceiling(size)), MOST_SAMPLES)
            except (UndefinedError, NotComputableError) as error:
                undecided.append((where, Finding(Verdict.UNKNOWN, f"it has no value: {error}")))
                continue
            finding = self.decide(Universe(dict.fromkeys(counted, n)), epsilon, delta, m)
            where += f" it gives m = {m:,}"
            if finding.verdict is Verdict.REFUTED:
                return replace(finding, reason=where, failure=None, instance=None)
            assumes.update(finding.assumes)
            undecided += [(where, finding)] * (finding.verdict is Verdict.UNKNOWN)
        evidence = {"settings": len(grid), "undecided": len(undecided)}
        if undecided:
            where, first = undecided[0]
            reason = (
                f"{len(undecided)} of {len(grid)} settings are undecided; {where}: {first.reason}"
            )
            return Finding(Verdict.UNKNOWN, reason, evidence=evidence)
        reason = f"at each of {len(grid)} settings, up to n = {SIZES[-1]}, it meets a proved bound"
        return Finding(Verdict.TESTED, reason, tuple(sorted(assumes)), evidence=evidence)


def _ceiling(size: Any) -> int:
    try:
        return decide(size, {}, ceiling)
    except TooCloseError:  # ln 8/ln 2, say. The larger candidate is the harder one to refute.
        return decide(size, {}, lambda m: ceiling(m + Fraction(1, 2)))


def described(failure: Failure) -> list[str]:
    instance = failure.instance
    spec, points = instance.spec, instance.points
    if sort := instance_file.class_sort(spec.machine):
        lines = [f"{spec.universe.count(sort):,} hypotheses"]
        lines += [
            f"mass {plainly(p.mass)}: an input that is wrongly labelled by "
            + to_text(spec.universe, spec.machine.example, p.x)
            for p in points
        ]
    else:
        lines = [spec.setting_text(instance.target)]
        shown = (
            points if len(points) <= 2 * _POINTS_SHOWN else [*points[:_POINTS_SHOWN], points[-1]]
        )
        lines += [f"mass {plainly(p.mass)}: {spec.example_text(p.x, p.y)}" for p in shown]
    if len(points) > 2 * _POINTS_SHOWN:
        lines[1 + _POINTS_SHOWN : -1] = [f"… {len(points) - _POINTS_SHOWN - 1:,} more …"]
    return lines
