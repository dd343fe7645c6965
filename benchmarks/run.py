"""Measure each target beside its yardstick, in one run. The exit status is 1 if one is missed.

./run python benchmarks/run.py [GROUP]...
"""

import compileall
import json
import os
import platform
import re
import sys
import tempfile
import tracemalloc
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
from tester.right_code import RIGHT
from timing import HERE, PACVERIFY, Row, peak_megabytes, process, side_by_side

import pacspec
import pacverify
from pacverify.decide.specs import claims_in
from pacverify.runtime import Packed, SupergraphLearner

FINITE = HERE / "finite_proofs.txt"
PROVABLE = "supergraph", "subgraph", "conjunction", "find-s", "rectangle", "threshold"


def check(scratch: Path) -> Iterator[Row]:
    bare_z3 = process(sys.executable, HERE / "bare_z3.py")
    two = "-k", "supergraph.contains_target", "-k", "supergraph.keeps_true_edges"
    proofs = [f"-k{claim.id}" for claim in claims_in([]) if isinstance(claim, pacspec.Provable)]
    yield Row(
        "check, two claims (s)", 3, *side_by_side(process(PACVERIFY, "check", *two), bare_z3, 21)
    )
    every = process(PACVERIFY, "check", *proofs)
    most = 17 * len(proofs) / 107
    yield Row(f"check, all {len(proofs)} proofs (s)", most, *side_by_side(every, bare_z3, 7))
    some = process(PACVERIFY, "check", *(f"-k{id}" for id in FINITE.read_text().split()))
    yield Row("check, the 107 on finite classes (s)", 17, *side_by_side(some, bare_z3, 7))


def test(scratch: Path) -> Iterator[Row]:
    by_hand = process(sys.executable, HERE / "plain_hypothesis.py")
    runtime = process(PACVERIFY, "test", "supergraph", "pacverify.runtime:SupergraphLearner")
    yield Row("test, the runtime class (s)", 2, *side_by_side(runtime, by_hand, 3))
    for learner, ways in RIGHT.items():
        for name in (each.__name__ for each in ways):
            # A class that gives no general boundary is undecided on that.
            code = f"{HERE}/tester/right_code.py:{name}"
            ours = process(PACVERIFY, "test", learner, code, statuses=(0, 3))
            yield Row(f"test {learner}, {name} (s)", 2, *side_by_side(ours, by_hand, 3, warm=False))


def prove(scratch: Path) -> Iterator[Row]:
    file = HERE / "right_programs.py"
    for name in re.findall(r"^(?:def|class) ([^_]\w+)", file.read_text(), re.MULTILINE):
        learner = next(each for each in PROVABLE if each[:3] == name[:3].lower())
        call = PACVERIFY, "test", learner, f"{file}:{name}"
        both, test = side_by_side(
            process(*call, "--prove", statuses=(0, 3)), process(*call), 1, warm=False
        )
        yield Row(f"the proof of {name} (s)", 1, both - test, test)


def bound(scratch: Path) -> Iterator[Row]:
    bare_z3 = process(sys.executable, HERE / "bare_z3.py")
    for size, epsilon, delta in [
        ("--vertices=14", "1e-299", "1e-299"),
        ("--vertices=45", "0.1", "0.05"),
        ("--vertices=45", "1e-299", "1e-299"),
        ("--vertices=1000000", "1e-9", "1e-9"),
        ("--learner=rectangle --size=2", "0.1", "0.05"),
        ("--learner=rectangle --size=1000", "1e-9", "1e-9"),
        ("--learner=rectangle --size=5000", "0.1", "0.05"),
    ]:
        ours = process(PACVERIFY, "bound", *size.split(), "--epsilon", epsilon, "--delta", delta)
        yield Row(f"bound {size}, ε = {epsilon} (s)", 10, *side_by_side(ours, bare_z3, 5))


def course(scratch: Path) -> Iterator[Row]:
    by_hand = process(sys.executable, HERE / "plain_hypothesis.py")
    specs = (HERE.parent / "tests/conform/course.py").read_text(encoding="utf-8")
    for learner, right, wrong in [
        ("perceptron", "", "learns=lambda y, updates: y"),
        ("majority", "1 / 3", "0.5"),
        ("winnow", "0", "0.5"),
        ("parity", "", "sees=bool"),
    ]:
        for kind, arguments, status in ("right", right, 0), ("wrong", wrong, 1):
            path = scratch / f"{kind}_{learner}.py"
            path.write_text(f"{specs}\ncode = {learner}_code({arguments})\n", encoding="utf-8")
            call = PACVERIFY, "test", f"{path}:{learner}", f"{path}:code"
            times = side_by_side(process(*call, statuses=(status,)), by_hand, 3, warm=False)
            yield Row(f"test {learner}, {kind} code (s)", 10, *times)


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


def grade(scratch: Path) -> Iterator[Row]:
    right = (HERE.parent / "examples/downstream/finder.py").read_text(encoding="utf-8")
    wrong = right.replace("if positive:", "if positive or h is None:")
    kinds = [right, wrong, wrong, wrong, "def find_s(:", "def find_s(*_):\n    while True: pass"]
    commands = []
    for count in 300, 30:
        (folder := scratch / f"class_{count}").mkdir()
        for at in range(count):
            (folder / f"{at}.py").write_text(kinds[at % len(kinds)], encoding="utf-8")
        commands.append(
            [PACVERIFY, "test", "find-s", f"{folder}:find_s", "--jobs=2", "--timeout=1"]
        )
    many, few = (process(*each, statuses=(1,)) for each in commands)
    yield Row("grade, 300 beside 30 (s)", 11, *side_by_side(many, few, 1, warm=False))
    yield Row("  its memory (MB)", 1.25, *(peak_megabytes(*each, every=0.1) for each in commands))


def script(scratch: Path) -> Iterator[Row]:
    learner = (
        "good = [row for row, label in zip(rows, labels) if label == 'Yes']",
        "h = [c[0] if len(set(c)) == 1 else '?' for c in zip(*good)] or None",
    )
    reading = "days = pd.read_csv('days.csv')", "rows = days.iloc[:, :-1].values.tolist()"
    files = {
        "script.py": [
            "import pandas as pd",
            *reading,
            "labels = days['Play']",
            *learner,
            "print(h)",
        ],
        "function.py": ["def learn(rows, labels):", *(f"    {e}" for e in (*learner, "return h"))],
    }
    for name, lines in files.items():
        (scratch / name).write_text("\n".join(lines), encoding="utf-8")
    ours, plain = side_by_side(
        *(process(PACVERIFY, "test", "find-s", scratch / e) for e in files), 5
    )
    loaded, bare = side_by_side(
        *(process(sys.executable, "-c", f"import {e}") for e in ("pandas", "numpy")), 5
    )
    yield Row("test, a pandas script less its import (s)", 3, ours - (loaded - bare), plain)


def plugin(scratch: Path) -> Iterator[Row]:
    (scratch / "test_nothing.py").write_text("def test_nothing(): assert True")
    run = sys.executable, "-m", "pytest", "-q", "--rootdir", scratch, scratch / "test_nothing.py"
    ours, without = side_by_side(process(*run), process(*run, "-p", "no:pacverify"), 41)
    yield Row("plugin, added time beside the limit (s)", 1, ours - without, 0.02)


def learn(scratch: Path) -> Iterator[Row]:
    def sample(rows: int) -> Path:
        """Examples of 1,000 edges each, drawn from a graph of 50,000 edges on 10,000 vertices."""
        rng, path = Random(0), scratch / f"{rows}.csv"
        edges = ["v{},v{}".format(*rng.sample(range(10_000), 2)) for _ in range(50_000)]
        with path.open("w") as file:
            file.write("example,u,v,label\n")
            file.writelines(f"g{at // 1000},{rng.choice(edges)},yes\n" for at in range(rows))
        return path

    million, read = sample(10**6), "import csv, sys; rows = list(csv.reader(open(sys.argv[1])))"
    for name in "supergraph", "subgraph":
        ours = process(PACVERIFY, "learn", name, million)
        times = side_by_side(ours, process(sys.executable, "-c", read, million), 7)
        yield Row(f"learn {name}, a million rows (s)", 2, *times)
    larger = process(PACVERIFY, "learn", "subgraph", sample(10**7))
    yield Row("learn, ten million beside one (s)", 12, *side_by_side(larger, ours, 3))


GROUPS = {
    group.__name__: group
    for group in (check, bound, test, prove, course, fit, audit, grade, script, plugin, learn)
}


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
