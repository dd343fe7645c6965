"""Measure each target beside its yardstick, in one run. The exit status is 1 if one is missed.

./run python benchmarks/run.py [GROUP]...
"""

import compileall
import json
import os
import platform
import sys
import tempfile
import tracemalloc
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
from timing import HERE, PACVERIFY, Row, peak_megabytes, process, side_by_side

import pacspec
import pacverify
from pacverify.api.specs import claims_in
from pacverify.runtime import Packed, SupergraphLearner


def check(scratch: Path) -> Iterator[Row]:
    bare_z3 = process(sys.executable, HERE / "bare_z3.py")
    two = "-k", "supergraph.contains_target", "-k", "supergraph.keeps_true_edges"
    proofs = [f"-k{claim.id}" for claim in claims_in([]) if isinstance(claim, pacspec.Provable)]
    yield Row(
        "check, two claims (s)", 3, *side_by_side(process(PACVERIFY, "check", *two), bare_z3, 21)
    )
    every = process(PACVERIFY, "check", *proofs)
    yield Row(f"check, all {len(proofs)} proofs (s)", 20, *side_by_side(every, bare_z3, 7))


def test(scratch: Path) -> Iterator[Row]:
    by_hand = process(sys.executable, HERE / "plain_hypothesis.py")
    for name, code in [
        ("the runtime class", "pacverify.runtime:SupergraphLearner"),
        ("a plain function", f"{HERE.parent}/examples/right_learner.py:learn"),
    ]:
        ours = process(PACVERIFY, "test", "supergraph", code)
        yield Row(f"test, {name} (s)", 2, *side_by_side(ours, by_hand, 3))


def fit(scratch: Path) -> Iterator[Row]:
    words = np.random.default_rng(0).integers(0, 2**64, (200_000, 78), np.uint64)
    rows, labels = Packed(words, 4950), np.ones(len(words), bool)

    def peak(batches: int) -> float:
        learner, batch = SupergraphLearner(100), Packed(words[:10_000], 4950)
        tracemalloc.start()
        for _ in range(batches):
            learner.partial_fit(batch, labels[:10_000])
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most / 1e6

    times = side_by_side(
        lambda: SupergraphLearner(100).fit(rows, labels),
        lambda: np.bitwise_and.reduce(words, axis=None),
        21,
    )
    yield Row("fit, 200,000 positives (s)", 3, *times)
    yield Row("partial_fit, 200 batches beside 2 (MB)", 1.05, peak(200), peak(2))


def audit(scratch: Path) -> Iterator[Row]:
    pairs, rng = list(combinations(range(7), 2)), Random(0)
    for name, target, lacking in [
        ("20 examples lack 1 edge", 1 / 25, [(pair,) for pair in pairs[:20]]),
        ("30 examples lack 3 edges", float("inf"), [rng.sample(pairs, 3) for _ in range(30)]),
    ]:
        masses = [Fraction(10 + at, 2000) for at in range(len(lacking))]
        law = [
            {"graph": [pair for pair in pairs if pair not in out], "mass": str(mass)}
            for out, mass in zip([*lacking, ()], [*masses, 1 - sum(masses)], strict=True)
        ]
        path = scratch / "instance.json"
        path.write_text(json.dumps({"vertices": 7, "target": [], "distribution": law}))
        ours = [PACVERIFY, "audit", "supergraph", "--instance", path]
        ours += ["--epsilon", "1/20", "--samples", "100", "--json"]
        storm, answers = process(sys.executable, HERE / "storm_model.py", path, "1/20", 100), []
        times = side_by_side(
            process(*ours), lambda s=storm, a=answers: a.append(float(s().split()[0])), 3
        )
        exact = Fraction(json.loads(process(*ours)())["results"][0]["failure"]["exact"])
        assert abs(exact - answers[0]) < 1e-9
        yield Row(f"audit, {name} (s)", target, *times)
        yield Row("  its memory beside the limit (MB)", 1, peak_megabytes(*ours), 200)


GROUPS = {group.__name__: group for group in (check, test, fit, audit)}


def main(names: list[str]) -> int:
    for package in (pacspec, pacverify):  # as pip leaves an installed package, Z3's included
        compileall.compile_dir(Path(str(package.__file__)).parent, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"{'':44}{'ours':>9}{'yardstick':>11}{'ratio':>8}{'target':>8}")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for name, target, ours, theirs in (r for n in names for r in GROUPS[n](Path(scratch))):
            mark = "  MISSED" * (ours > target * theirs)
            print(
                f"{name:44}{ours:9.3f}{theirs:11.3f}{ours / theirs:8.3f}{target:8g}{mark}",
                flush=True,
            )
            missed |= bool(mark)
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(GROUPS)))
