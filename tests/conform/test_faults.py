"""Code that does anything but answer, through the Python API and its child process."""

from fractions import Fraction

import numpy as np
import pytest

import pacverify
from pacspec import FALSE, Element, Int, Learner, Map, Real, Record, forall, ite
from pacspec.catalogue.graphs import Graph
from tests.conform.running import basic, findings
from tests.conform.wrong import OneWord


def result_of(write, source, learner="supergraph", name="learn", **options):
    report = pacverify.test(learner, f"{write('code.py', source)}:{name}", **options)
    assert not any(result.ok for result in report), "code that never answers earns nothing"
    return report[f"{learner}.answers"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def learn(n, examples):\n  return 1 / 0", "code.py:2: ZeroDivisionError"),
        ("def learn(n, examples):\n  while True: pass", "did not return within 0.3 s"),
        ("import sys\ndef learn(n, examples): sys.exit(0)", "SystemExit"),
        ("import os\ndef learn(n, examples): os._exit(0)", "exited with status 0"),
        ("import os\ndef learn(n, examples): os.kill(os.getpid(), 11)", "Segmentation fault"),
        ("def learn(n, examples): return bytearray(8 << 30)", "at the limit of 2,048 MB"),
        ("def learn(n, examples): input()", "EOFError"),
        ("def learn(n, examples:\n", "SyntaxError"),
        ("open('missing.csv')\ndef learn(n, examples): ...", "code.py:1: FileNotFoundError"),
        ("import no_such_module", "could not be imported"),
        ("def learn(n, examples): pass", "returned None where pairs of vertices"),
        ("def learn(n, examples): return [(0, 0)]", "returned (0, 0) where a pair of distinct"),
        ("def learn(n, examples): return [(0, n)]", "vertices below"),
        (
            "class learn:\n  def fit(self, X, y): pass\n  def predict(self, X): return True",
            "not one label for each",
        ),
        (
            "class learn:\n  def fit(self, X, y): pass\n  def predict(self, X): return X[:, 0] + 2",
            "where True or False",
        ),
    ],
)
def test_fault_is_refuted_with_its_cause(source, cause, write):
    result = result_of(write, source, timeout=0.3)
    assert result.verdict == "refuted"
    assert cause in result.counterexample["error"]


def test_code_that_cannot_be_interrupted_is_stopped(write):
    source = "def learn(n, examples): return sum(range(10**15))"
    assert "was stopped" in result_of(write, source, timeout=0.1).counterexample["error"]


def test_a_crash_of_the_process_is_traced_to_its_input(write):
    source = """
    import os
    def learn(n, examples):
        if n == 2 and len(examples) == 3 and not any(label for _, label in examples):
            os.kill(os.getpid(), 11)
        return {(0, 1)}.intersection(*(edges for edges, label in examples if label))
    """
    report = pacverify.test("supergraph", f"{write('code.py', source)}:learn", select="one_sided")
    crash = report["supergraph.answers"]
    assert [step["label"] for step in crash.counterexample["steps"]] == [False] * 3
    assert "Segmentation fault" in crash.counterexample["error"]
    assert crash.evidence["selected"] is False
    assert report["supergraph.one_sided"].counterexample["error"] is None


def test_a_slow_import_is_not_charged_to_the_learner(write):
    path = write("code.py", "import time\ntime.sleep(0.4)\ndef learn(n, examples): return []")
    (result,) = pacverify.test("supergraph", f"{path}:learn", select="one_sided", timeout=0.2)
    assert (result.verdict, result.counterexample["error"]) == ("refuted", None)


def test_a_demonstration_is_named_and_can_be_left_out(write):
    source = """
    import csv, no_such_plotting_library
    from itertools import combinations as pairs
    NOTHING = frozenset()
    examples = list(csv.reader(open("missing.csv")))
    def start(n): return set(pairs(range(n), 2)) - NOTHING
    def learn(n, examples): return start(n)
    print(learn(3, examples))
    """
    story = result_of(write, source.replace(", no_such_plotting_library", "")).counterexample[
        "story"
    ]
    assert "code.py:4: FileNotFoundError" in story[0]
    assert "--definitions-only" in story[1]
    path = write("code.py", source.replace("csv, no", "csv\n    import no"))
    (result,) = pacverify.test("supergraph", f"{path}:learn", select="fits*", definitions_only=True)
    assert result.counterexample["error"] is None


def test_code_that_is_too_slow_to_finish_is_undecided(monkeypatch):
    monkeypatch.setattr("pacverify.conform.campaign.CALLS_IN_ALL", 0)
    (found,) = findings("supergraph", "right.py:with_sets", "fits_sample").values()
    assert (found.verdict, "raise --timeout" in found.reason) == ("unknown", True)


def test_the_counterexample_reproduces_by_hand():
    (result,) = pacverify.test("supergraph", OneWord, select="same_predictions")
    told = result.counterexample
    pairs = [[u, v] for u in range(told["vertices"]) for v in range(u + 1, told["vertices"])]

    def rows(entries):
        return np.array([[pair in entry["example"] for pair in pairs] for entry in entries])

    code = OneWord()
    code.partial_fit(rows(told["steps"]), np.array([step["label"] for step in told["steps"]]))
    (probe,), (h,) = told["predictions"], told["spec_answers"]
    assert code.predict(rows([probe]))[0] == probe["label"]
    assert all(edge in probe["example"] for edge in h) != probe["label"]


@pytest.mark.parametrize(
    ("changes", "lacking"),
    [
        ({"label": lambda g, x: FALSE}, "was positive"),
        ({"label": lambda g, x: g <= x}, "changed h"),
    ],
)
def test_a_test_that_exercised_nothing_does_not_pass(changes, lacking):
    idle = Learner(
        "idle",
        concept=Graph,
        example=Graph,
        start=Graph.full(),
        update=lambda h, x, y: h,
        **changes,
    )
    found = findings(idle, lambda n, _: [(u, v) for v in range(n) for u in range(v)], only=basic)
    assert {(each.verdict, lacking in each.reason) for each in found.values()} == {
        ("unknown", True)
    }


class Axis(Element, plural="axes"): ...


class Corner(Map[Axis, Real]): ...


class Memory(Record):
    corner: Corner
    mistakes: Int


def below(corner, x):
    return forall(Axis, lambda axis: x[axis] <= corner[axis])


def test_a_users_spec_with_reals_a_record_and_an_assumption():
    corner = Learner(
        "corner",
        concept=Corner,
        example=Corner,
        label=below,
        start=Memory(corner=Corner.of(lambda axis: -8), mistakes=0),
        update=lambda s, x, y: Memory(
            corner=Corner.of(lambda a: ite(y & (x[a] > s.corner[a]), x[a], s.corner[a])),
            mistakes=s.mistakes + ite(below(s.corner, x) == y, 0, 1),
        ),
        hypothesis=lambda s: s.corner,
        targets=lambda g: forall(Axis, lambda axis: g[axis] >= -8),
    )

    def code(compare):
        class Code:
            corner = -8.0

            def partial_fit(self, X, y):
                self.corner = np.maximum(self.corner, X[y].max(axis=0, initial=-8))

            def predict(self, X):
                return compare(X, self.corner).all(axis=1)

        return Code

    right, strict = pacverify.test(corner, code(np.less_equal), code(np.less), select="same*")
    assert (right.verdict, strict.verdict) == ("tested", "refuted")
    assert strict.counterexample["axes"] == 1


def test_a_leak_that_the_opening_runs_miss_is_found_and_is_not_taken_for_randomness(write):
    source = """
    import itertools

    answers = {}

    def learn(n, examples):
        h = set(itertools.combinations(range(n), 2)).intersection(*(x for x, y in examples if y))
        return answers.setdefault(len(examples), h) if n == 3 else h
    """
    code = f"{write('code.py', source)}:learn"
    found = findings("supergraph", code, only=lambda stage: stage.exhausts)
    refuted = {name: each.reason for name, each in found.items() if each.verdict == "refuted"}
    assert {*refuted} >= {"same_predictions", "fits_sample", "no_shared_state"}
    assert all("state leaks" in reason for reason in refuted.values()), refuted


def test_code_is_judged_only_on_reals_that_a_float_holds():
    tenth = Fraction(1, 10)
    learner = Learner(
        "above",
        concept=Real,
        example=Real,
        label=lambda g, x: x <= g,
        start=tenth,
        update=lambda h, x, y: ite(y & (x > h), x + tenth, h),
        examples=lambda g, x: x >= -Fraction(1, 3),
    )

    def exact(rows, labels):
        h = tenth
        for (x,), y in zip(rows, labels, strict=True):
            assert x >= -Fraction(1, 3)
            h = Fraction(x) + tenth if y and x > h else h
        return lambda row: row[0] <= h

    found = findings(learner, exact, "same_predictions", only=basic)
    assert found["same_predictions"].verdict == "tested"


def test_a_function_that_breaks_a_large_mistake_bound_is_not_called_random(write, monkeypatch):
    monkeypatch.setattr("pacverify.conform.shrink.BUDGET", 0)
    code = """
        def learn(rows, labels):
            w = [0] * (len(rows[0]) if rows else 0)
            for x, y in zip(rows, labels):
                if (1 if y else -1) * sum(a * b for a, b in zip(w, x)) <= 0:
                    w = [a + b for a, b in zip(w, x)]
            return lambda row: sum(a * b for a, b in zip(w, row)) > 0
    """
    reference = f"{write('unsigned.py', code)}:learn"
    result = findings("perceptron", reference, "mistake_bound", size=2)["mistake_bound"]
    assert (result.verdict, result.reason) == ("refuted", "")
    assert "where the target says" in result.counterexample["python"]
