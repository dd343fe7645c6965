"""Work out the failure probabilities that a page plots."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from pacspec.core.errors import NotComputableError
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.universe import Universe, sizes_for
from pacspec.lang.claims import Claim
from pacspec.learning.machine import Machine
from pacverify.decide.guarantees import for_any_distribution, guarantees_of, sized
from pacverify.measure.attack import Attack
from pacverify.measure.failure import Failure
from pacverify.measure.search import least
from pacverify.prove.prover import Prover
from pacverify.report.curves import SPEC, Curve, Curves, Measurement
from pacverify.results import Report, Verdict
from pacverify.results.evidence import Power, Trials
from pacverify.support.typed_numbers import MOST_SAMPLES, plainly

_ELEMENTS, _EPSILON, _DELTA = 10, Fraction(1, 10), Fraction(1, 20)
_POINTS = 40
_ZIGZAG = 8  # examples, for which a curve must stay below δ
_EFFORT = 1 / 32  # for each point, of what one exact answer may cost
_WIDEST = 20  # the ratio of the farthest mark to the nearest, on an even axis


class Question(NamedTuple):
    machine: Machine
    universe: Universe
    epsilon: Fraction
    delta: Fraction | None
    samples: int | None
    failure: Failure | None  # on the one distribution that is plotted
    distribution: str  # which that is
    claims: Sequence[Claim]


def illustration(
    machines: Sequence[Machine], prover: Prover, claims: Sequence[Claim]
) -> Question | None:
    """Where no size was asked about: for the first learner that has a guarantee and one size."""
    for machine in machines:
        is_plain = len(machine.sorts) <= 1 and not machine.problem.parameters
        if is_plain and guarantees_of(machine, claims):
            universe = Universe(sizes_for(machine.sorts, _ELEMENTS))
            hard = Attack(machine, prover.structure(machine), universe, _EPSILON, _DELTA).hard
            which = "a hard distribution. The size, ε and δ are only an example"
            if hard:
                return Question(machine, universe, _EPSILON, _DELTA, None, hard, which, claims)
    return None


def _log(number: Fraction | float) -> float:
    if isinstance(number, Fraction) and number:
        return math.log10(number.numerator) - math.log10(number.denominator)
    return math.log10(number) if number else -math.inf


def curves_for(asked: Question, report: Report, prover: Prover) -> Curves | None:
    machine, universe, epsilon, delta = asked[:4]
    level = delta or _DELTA
    tails: dict[str, tuple[Callable[[int], float], int | None]] = {}
    for theorem in for_any_distribution(guarantees_of(machine, asked.claims)):
        with contextlib.suppress(NotComputableError, UndefinedError):
            bound = sized(theorem, machine, universe)
            if prover.decide(theorem).verdict is Verdict.PROVED:
                tail = functools.partial(bound.proved_tail, epsilon)
                tails[theorem.id] = tail, bound.samples(epsilon, level)
    exact = _Exact(asked.failure, level) if asked.failure else None
    measured = list(_measurements(report, asked.samples))
    marks = [asked.samples, exact.guess() if exact else None, *(m for _, m in tails.values())]
    marks += (each.samples for each in measured)
    counts, is_geometric = _counts([m for m in marks if m is not None and m <= 10 * MOST_SAMPLES])
    if crossing := exact.crossing(counts) if exact else None:
        counts = sorted({*counts, crossing - 1, crossing})
    curves = [Curve(SPEC, _within_reach(exact.at, counts), crossing)] if exact else []
    curves += (Curve(id, _within_reach(tail, counts), m) for id, (tail, m) in tails.items())
    curves = [each if delta else each._replace(crossing=None) for each in curves if each.logs]
    if not (curves or measured):
        return None
    about = _about(asked, {each.name: len(each.logs) < len(counts) for each in curves}, measured)
    return Curves(
        about, counts, curves, _log(delta) if delta else None, asked.samples, measured, is_geometric
    )


def _about(
    asked: Question, ends_early: Mapping[str, bool], measured: Sequence[Measurement]
) -> list[str]:
    sizes = ", ".join(
        f"{name}: {n:,}" if n < 10**18 else f"{name}: about 2^{round(math.log2(n)):,}"
        for name, n in asked.universe.sizes.items()
    )
    said = [f"{asked.machine.name}{f' ({sizes})' * bool(sizes)}, at ε = {plainly(asked.epsilon)}."]
    if SPEC in ends_early:
        said.append(f"The solid curve is the spec's exact probability on {asked.distribution}.")
    else:
        said.append("There is no exact curve: no distribution on which it fails is in reach.")
    said += ["Each proved bound holds for every distribution."] * bool(ends_early.keys() - {SPEC})
    said += ["A curve ends where it is out of reach."] * any(ends_early.values())
    return said + ["A bar is the range that repeated runs allow."] * bool(measured)


class _Exact:
    def __init__(self, failure: Failure, level: Fraction) -> None:
        cheap = failure if failure.has_law else Failure(failure.instance, failure.epsilon, _EFFORT)
        self.at = functools.cache(lambda m: cheap.at(m).chance.high)
        self._level, self._zigzags = level, failure.instance.spec.machine.problem.noisy

    def _is_low(self, m: int) -> bool:
        return self.at(m) <= self._level

    def guess(self) -> int | None:
        with contextlib.suppress(NotComputableError):
            return least(self._is_low, MOST_SAMPLES)
        return None

    def crossing(self, counts: Sequence[int]) -> int | None:
        """The last, since a curve may rise again."""
        reached = counts[: len(_within_reach(self.at, counts))]
        above = [m for m in reached if not self._is_low(m)]
        if not reached or above[-1:] == [reached[-1]]:
            return None
        start = above[-1] + 1 if above else 0
        with contextlib.suppress(NotComputableError):
            found = least(self._is_low, min(m for m in reached if m >= start), start)
            # Under noise the curve zigzags, as ties come and go.
            while found is not None and self._zigzags:
                later = [m for m in range(found, found + _ZIGZAG) if not self._is_low(m)]
                if not later:
                    break
                found = later[-1] + 1 if later[-1] < reached[-1] else None
            return found
        return None


def _within_reach(chance: Callable[[int], Fraction | float], counts: Sequence[int]) -> list[float]:
    logs = []
    with contextlib.suppress(NotComputableError):
        for m in counts:
            logs.append(_log(chance(m)))
    return logs


def _counts(marks: Sequence[int]) -> tuple[list[int], bool]:
    """Where to work the curves out, and whether a logarithmic axis is needed to part the marks."""
    last = max(10, max(marks, default=0) * 23 // 20)
    is_geometric = last > _WIDEST * max(5, min(marks, default=last))
    shares = (at / _POINTS for at in range(_POINTS))
    spaced = (round(last**share if is_geometric else last * share) for share in shares)
    return sorted({0, last, *spaced, *marks}), is_geometric


def _measurements(report: Report, samples: int | None) -> Iterator[Measurement]:
    for result in report:
        if result.failure and result.evidence.has(Trials):
            power = result.evidence.find(Power)
            name, m = ("the code", power.samples) if power else ("the spec, simulated", samples)
            if m is not None:
                yield Measurement(name, m, result.failure["low"], result.failure["high"])
