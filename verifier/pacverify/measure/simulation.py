"""Estimate a spec's failure probability by running it, where no exact method is in reach."""

from __future__ import annotations

import functools

import numpy as np

from pacspec.evaluate.universe import Concrete
from pacverify.errors import InputError
from pacverify.measure.failure import MOST_WORK, Failure
from pacverify.measure.merging import ignores_order, memory_after
from pacverify.results import Progress

RUNS = 10_000
LEAST_RUNS = 200
_MOST_WORK = 20 * MOST_WORK


def simulate(failure: Failure, m: int, seed: int, progress: Progress | None) -> tuple[int, int]:
    """The number of runs that failed, and the number of runs."""
    instance, rng = failure.instance, np.random.default_rng(seed)
    spec, points, fails = instance.spec, instance.shown, instance.fails(failure.epsilon)
    masses, merges = [float(point.mass) for point in points], ignores_order(instance)
    cost = failure.step_cost * (len(points) if merges else m + len(points))
    cost = cost if spec.machine.algorithm.fold else 4 * failure.answer_cost(m)
    if (runs := min(RUNS, _MOST_WORK // cost)) < LEAST_RUNS:
        raise InputError(
            f"samples: {m:,} draws from {len(points):,} points are past the limit for "
            f"{spec.machine.name}, even by simulation."
        )
    after = memory_after(instance) if merges else None
    step = functools.lru_cache(1 << 16)(lambda memory, at: spec.update(memory, *points[at][:2]))

    def run() -> Concrete:
        if after:
            return after(rng.multinomial(m, masses).tolist())
        return functools.reduce(step, rng.choice(len(points), m, p=masses).tolist(), spec.start)

    failed = 0
    for done in range(runs):
        failed += fails(run())
        if progress:
            progress("simulating", done / runs)
    return failed, runs
