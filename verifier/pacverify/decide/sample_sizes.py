"""Decide whether a number of examples is enough: by a proved bound, or by an attack."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term, apply, constant, sorts_of
from pacspec.evaluate.describe import listed
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.parameters import UnfitError, values_in
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.lang.claims import Claim
from pacspec.learning.guarantees import Learns, SampleSize
from pacspec.learning.machine import Machine
from pacverify.decide import specs
from pacverify.decide.context import Context
from pacverify.decide.guarantees import for_any_distribution, guarantees_of, sized
from pacverify.decide.parameters import runnable
from pacverify.errors import InputError
from pacverify.measure import classes, instance_file
from pacverify.measure.attack import Attack
from pacverify.measure.failure import Failure
from pacverify.measure.sizes import MOST_STEPS
from pacverify.prove.prover import Prover
from pacverify.results import Finding, Progress, Verdict, own_axioms
from pacverify.results.evidence import Enough, Evidence, Needed, Settings
from pacverify.support.intervals import TooCloseError, ceiling, decide
from pacverify.support.typed_numbers import MOST_SAMPLES, plainly

SIZES = (2, 3, 4, 5, 6, 10, 20)
EPSILONS = tuple(map(Fraction, ("1/2", "1/10", "1/50")))
DELTAS = tuple(map(Fraction, ("2/3", "1/5", "1/20", "1/500", "1e-6")))
_POINTS_SHOWN = 6


class _Upper(NamedTuple):
    is_met: bool  # by the number of examples that was asked about
    examples: int  # the least that meets the theorem; if that one does not, the least above it
    theorem: Learns
    finding: Finding = Finding(Verdict.UNKNOWN)  # on the theorem


class Judge:
    """Of one learner's sample sizes."""

    def __init__(self, prover: Prover, machine: Machine, claims: Sequence[Claim]) -> None:
        self._prover, self._machine = prover, machine
        self._theorems = for_any_distribution(guarantees_of(machine, claims))
        self._structure = functools.cache(lambda: prover.structure(machine))

    def attack(self, universe: Universe, epsilon: Fraction, delta: Fraction) -> Attack:
        for sort in self._machine.sorts:
            is_large = universe.count(sort) > instance_file.MOST_ELEMENTS
            if is_large and sort != classes.class_sort(self._machine):
                raise InputError(
                    f"{sort.counted}: an attack takes at most {instance_file.MOST_ELEMENTS:,} "
                    "elements, or 100 vertices. `pacverify bound` has bounds for any size."
                )
        return Attack(self._machine, self._structure(), universe, epsilon, delta)

    def _upper(
        self, universe: Universe, epsilon: Fraction, delta: Fraction, m: int
    ) -> _Upper | None:
        """The best that a proved theorem says. A user's bound need not improve with m."""
        candidates = []
        for theorem in self._theorems:
            with contextlib.suppress(NotComputableError):
                bound = sized(theorem, self._machine, universe)
                first = bound.samples(epsilon, delta)
                if is_met := bound.enough(epsilon, delta, m):
                    first = m if first is None else min(first, m)
                elif first is not None and first < m:
                    first = bound.samples(epsilon, delta, fewest=m)
                if first is not None:
                    candidates.append(_Upper(is_met, first, theorem))
        for upper in sorted(candidates, key=lambda each: (not each.is_met, each.examples)):
            if (finding := self._prover.decide(upper.theorem)).verdict is Verdict.PROVED:
                return upper._replace(finding=finding)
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
        upper = self._upper(universe, epsilon, delta, m)
        if upper and upper.is_met:
            failure = {"exact": None, "low": 0.0, "high": math.nextafter(float(delta), 1)}
            reason = f"by {upper.theorem.id}, {upper.examples:,} examples are enough"
            # The verdict is the theorem's own, since this m meets its premises.
            return replace(upper.finding, reason=reason, evidence=_evidence(upper), failure=failure)
        attack = self.attack(universe, epsilon, delta)
        try:
            hardest = attack.hard if m <= MOST_SAMPLES else None
        except NotComputableError as error:
            reason = _and_above(f"no attack could be built, since {error}", upper)
            return Finding(Verdict.UNKNOWN, reason, evidence=_evidence(upper))
        chance = attack.chance(hardest, m) if hardest else None
        if hardest and search and not (chance and chance.exceeds(delta)):
            harder = attack.improved(hardest, *search)
            hardest, chance = harder, chance if harder is hardest else attack.chance(harder, m)
        fails = bool(chance and chance.exceeds(delta))
        if hardest and search:
            finding = _bracket(attack, hardest, upper, m + 1 if fails else 0)
        else:
            below = "no attack on this learner is known"
            if hardest:
                below = "the hardest known distribution "
                below += "does not break it" if chance else "is out of reach"
            finding = Finding(Verdict.UNKNOWN, _and_above(below, upper), evidence=_evidence(upper))
        if hardest is None or chance is None or not (search or fails):
            return finding
        instance = instance_file.written(hardest.instance)
        finding = replace(finding, failure=chance.to_json(), instance=instance)
        if not fails:
            return finding
        counterexample = {
            "instance": instance,
            "epsilon": str(epsilon),
            "delta": str(delta),
            "samples": m,
            "story": [
                *described(hardest, universe),
                f"at ε = {plainly(epsilon)}, {m:,} examples fail with probability {chance}, "
                f"which is more than δ = {plainly(delta)}",
            ],
        }
        return replace(
            finding,
            verdict=Verdict.REFUTED,
            reason=finding.reason * bool(search),
            counterexample=counterexample,
        )

    def _uncovered(
        self, universe: Universe, epsilon: Fraction, delta: Fraction, m: int
    ) -> int | None:
        """A formula speaks of every larger m too, and a tail need not keep falling."""

        def covers(theorem: Learns, m: int) -> bool:
            with contextlib.suppress(NotComputableError):
                is_met = sized(theorem, self._machine, universe).enough(epsilon, delta, m)
                return is_met and self._prover.decide(theorem).verdict is Verdict.PROVED
            return False

        larger = m + 1, 2 * m + 10, 30 * m + 1000
        return next((k for k in larger if not any(covers(t, k) for t in self._theorems)), None)

    def formula(self, claim: SampleSize, progress: Progress) -> Finding:
        """Small sizes come first, so the first failure is small."""
        counted = [sort.counted for sort in self._machine.sorts]
        grid = list(itertools.product(SIZES, EPSILONS, DELTAS))
        undecided: list[tuple[str, Finding]] = []
        assumes, grid_size = set[str](), len(grid)
        for at, (n, epsilon, delta) in enumerate(grid):
            progress(claim.id, at / len(grid))
            where = f"at n = {n}, ε = {plainly(epsilon)} and δ = {plainly(delta)}"
            size = apply(claim.formula, constant(n), constant(epsilon), constant(delta))
            try:
                universe = Universe(dict.fromkeys(counted, n))
                m = max(0, _ceiling(size, n, values_in(self._machine, universe)))
                where += f" it gives m = {m:,}" if m <= MOST_SAMPLES else " it gives a huge m"
                finding = self.decide(universe, epsilon, delta, m)
                if finding.verdict is Verdict.PROVED and (
                    more := self._uncovered(universe, epsilon, delta, m)
                ):
                    where += f", and {more:,} are more than that"
                    finding = self.decide(universe, epsilon, delta, more)
            except UnfitError:  # the claim is not about this size
                grid_size -= 1
                continue
            except (UndefinedError, NotComputableError) as error:
                finding = Finding(Verdict.UNKNOWN, f"it cannot be worked out: {error}")
            if finding.verdict is Verdict.REFUTED:
                return replace(finding, reason=where, failure=None, instance=None)
            assumes.update(finding.assumes)
            undecided += [(where, finding)] * (finding.verdict is Verdict.UNKNOWN)
        evidence = Evidence.of(Settings(grid_size, len(undecided)))
        if not grid_size:
            return Finding(
                Verdict.UNKNOWN, "its parameters' values fit none of the sizes that are tried"
            )
        if undecided:
            where, first = undecided[0]
            reason = (
                f"{len(undecided)} of {grid_size} settings are undecided; {where}: {first.reason}"
            )
            return Finding(Verdict.UNKNOWN, reason, evidence=evidence)
        reason = f"at each of {grid_size} settings, up to n = {SIZES[-1]}, it meets a proved bound"
        return Finding(Verdict.TESTED, reason, tuple(sorted(assumes)), evidence=evidence)


def check_sample_size(claim: SampleSize, context: Context) -> Finding:
    theorems = list(dict.fromkeys([*context.known, *specs.claims_in([])]))
    judge = Judge(context.prover, runnable(claim), theorems)
    return judge.formula(claim, lambda _, done: context.advance(done))


def _evidence(upper: _Upper | None) -> Evidence:
    return Evidence.of(Enough(upper.examples, upper.theorem.id) if upper else Enough(None, None))


def _and_above(below: str, upper: _Upper | None) -> str:
    if upper is None:
        return f"{below}, and no proved bound applies"
    own = ", ".join(own_axioms(upper.finding.assumes))
    theorem = upper.theorem.id + f", which assumes {own}" * bool(own)
    return f"{below}, and {upper.examples:,} are enough ({theorem})"


def _bracket(attack: Attack, hardest: Failure, upper: _Upper | None, fewest: int) -> Finding:
    """It is known that `fewest` examples are needed."""
    most = min(upper.examples, MOST_SAMPLES) if upper else MOST_SAMPLES
    needs, doubt = attack.needs(hardest, most), ""
    if upper and needs.examples > upper.examples:
        axioms = ", ".join(upper.finding.assumes)
        doubt = (
            f". This distribution contradicts {upper.theorem.id}, so an axiom is false: {axioms}"
        )
        needs, upper = attack.needs(hardest), None
    needed: int | None = max(needs.examples, fewest)
    below = f"at least {needed:,} examples are needed"
    if needed and not (needs.ever_enough or upper):
        needed, below = None, "more examples did not help, as far as the search went"
        if needs.examples <= MOST_SAMPLES:
            below = "the search ran out of budget before it met enough examples"
    elif needed and not needs.ever_enough and needs.examples <= most:
        below += " (more were out of the search's reach)"
    evidence = _evidence(upper).plus(Needed(needed))
    return Finding(Verdict.UNKNOWN, _and_above(below, upper) + doubt, evidence=evidence)


def _ceiling(size: Term, n: int, parameters: Mapping[Term, Concrete]) -> int:
    universe = Universe({sort.counted: n for sort in sorts_of(size)})
    try:
        return decide(size, parameters, ceiling, universe, MOST_STEPS)
    except TooCloseError:  # ln 8/ln 2, say. The larger candidate is the harder one to refute.
        return decide(size, parameters, lambda m: ceiling(m + Fraction(1, 2)), universe, MOST_STEPS)


def described(failure: Failure, universe: Universe) -> list[str]:
    instance = failure.instance
    spec, points = instance.spec, instance.points
    if columns := classes.as_columns(instance):
        copies = ", and copies of the last" * (spec.universe.sizes != universe.sizes)
        lines = [f"{len(columns[0]):,} hypotheses{copies}"]
        for point, column in zip(points, columns, strict=True):
            wrong = listed([str(h) for h, y in enumerate(column) if y != point.y])
            lines += [
                f"mass {plainly(point.mass)}: an input that is wrongly labelled by {{{wrong}}}"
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
