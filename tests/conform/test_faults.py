"""Code that does anything but answer, through the Python API and its child process."""

import numpy as np
import pytest

import pacverify
from pacspec import FALSE, Element, Int, Learner, Map, Real, Record, forall, ite
from pacspec.catalogue.graphs import Graph
from tests.conform.wrong import OneWord


def result_of(write, source, learner="supergraph", name="learn", **options):
    (result,) = pacverify.test(learner, f"{write('code.py', source)}:{name}", **options)
    return result


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def learn(n, examples):\n  return 1 / 0", "code.py:2: ZeroDivisionError"),
        ("def learn(n, examples):\n  while True: pass", "did not return within 0.3 s"),
        ("import sys\ndef learn(n, examples): sys.exit(0)", "SystemExit"),
        ("import os\ndef learn(n, examples): os._exit(0)", "exited with status 0"),
        ("import os\ndef learn(n, examples): os.kill(os.getpid(), 11)", "Segmentation fault"),
        ("def learn(n, examples): input()", "EOFError"),
        ("def learn(n, examples:\n", "SyntaxError"),
        ("open('missing.csv')\ndef learn(n, examples): ...", "code.py:1: FileNotFoundError"),
        ("import no_such_module", "could not be imported"),
        ("def learn(n, examples): pass", "returned None where pairs of vertices"),
        ("def learn(n, examples): return [(0, 0)]", "returned (0, 0) where a pair of distinct"),
        ("def learn(n, examples): return [(0, n)]", "vertices below 2"),
        ("class learn:\n  def fit(self, X, y): pass", "a class needs predict"),
        (
            "class learn:\n  def fit(self, X, y): pass\n  def predict(self, X): return True",
            "not one label for each",
        ),
        (
            "class learn:\n  def fit(self, X, y): pass\n  def predict(self, X): return X[:, 0] * 2",
            "returned 2 where True or False",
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


def test_state_on_the_class_is_named(write):
    source = """
    class learn:
        seen = []
        def partial_fit(self, X, y):
            self.seen.extend(x for x, label in zip(X, y) if label)
        def predict(self, X):
            h = [j for j in range(X.shape[1]) if all(x[j] for x in self.seen)]
            return X[:, h].all(axis=1)
    """
    result = result_of(write, source)
    assert result.verdict == "refuted"
    assert "state leaks between instances" in result.reason


def test_the_counterexample_reproduces_by_hand():
    (result,) = pacverify.test("supergraph", OneWord)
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
    (result,) = pacverify.test(idle, lambda n, _: [(u, v) for v in range(n) for u in range(v)])
    assert (result.verdict, result.ok) == ("unknown", False)
    assert lacking in result.reason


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

    right, strict = pacverify.test(corner, code(np.less_equal), code(np.less))
    assert (right.verdict, strict.verdict) == ("tested", "refuted")
    assert strict.counterexample["axes"] == 1
