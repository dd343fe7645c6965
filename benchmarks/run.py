"""Measure each target beside its yardstick, in one run. The exit status is 1 if one is missed.

./run python benchmarks/run.py
"""

import compileall
import os
import platform
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np

import pacspec
import pacverify
from pacverify.api.specs import claims_in
from pacverify.runtime import Packed, SupergraphLearner

HERE = Path(__file__).parent
PACVERIFY = Path(sys.executable).with_name("pacverify")
Job = Callable[[], object]


def process(*command: str | Path) -> Job:
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def side_by_side(ours: Job, yardstick: Job, rounds: int) -> tuple[float, float]:
    """Median seconds, taking turns so that a busy moment falls on both. The first turn warms up."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(rounds + 1):
        for job, taken in zip((ours, yardstick), times, strict=True):
            started = time.perf_counter()
            job()
            taken.append(time.perf_counter() - started)
    return statistics.median(times[0][1:]), statistics.median(times[1][1:])


def peak_memory(batch: Packed, batches: int) -> float:
    learner, labels = SupergraphLearner(100), np.ones(len(batch), bool)
    tracemalloc.start()
    for _ in range(batches):
        learner.partial_fit(batch, labels)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> int:
    for package in (pacspec, pacverify):  # as pip leaves an installed package, Z3's included
        compileall.compile_dir(Path(str(package.__file__)).parent, quiet=1)
    bare_z3 = process(sys.executable, HERE / "bare_z3.py")
    by_hand = process(sys.executable, HERE / "plain_hypothesis.py")
    two_claims = "-k", "supergraph.contains_target", "-k", "supergraph.keeps_true_edges"
    test = PACVERIFY, "test", "supergraph"
    words = np.random.default_rng(0).integers(0, 2**64, (200_000, 78), np.uint64)
    rows, every_label = Packed(words, 4950), np.ones(len(words), bool)
    batch = Packed(words[:10_000], 4950)

    def one_pass() -> object:
        return np.bitwise_and.reduce(words, axis=None)

    def fit() -> object:
        return SupergraphLearner(100).fit(rows, every_label)

    proofs = [f"-k{claim.id}" for claim in claims_in([]) if isinstance(claim, pacspec.Provable)]
    measured = [
        (
            f"check, all {len(proofs)} proofs (s)",
            20,
            side_by_side(process(PACVERIFY, "check", *proofs), bare_z3, 7),
        ),
        (
            "check, two claims (s)",
            3,
            side_by_side(process(PACVERIFY, "check", *two_claims), bare_z3, 21),
        ),
        (
            "test, the runtime class (s)",
            2,
            side_by_side(process(*test, "pacverify.runtime:SupergraphLearner"), by_hand, 3),
        ),
        (
            "test, a plain function (s)",
            2,
            side_by_side(
                process(*test, f"{HERE.parent}/examples/right_learner.py:learn"), by_hand, 3
            ),
        ),
        ("fit, 200,000 positives (s)", 3, side_by_side(fit, one_pass, 21)),
        (
            "partial_fit, 200 batches beside 2 (MB)",
            1.05,
            (peak_memory(batch, 200), peak_memory(batch, 2)),
        ),
    ]
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"{'':40}{'ours':>8}{'yardstick':>11}{'ratio':>7}{'target':>8}")
    for name, target, (ours, theirs) in measured:
        missed = "  MISSED" * (ours > target * theirs)
        print(f"{name:40}{ours:8.3f}{theirs:11.3f}{ours / theirs:7.2f}{target:8}{missed}")
    return any(ours > target * theirs for _, target, (ours, theirs) in measured)


if __name__ == "__main__":
    sys.exit(main())
