"""Right code is proved, and wrong code never is."""

from pathlib import Path

import numpy as np
import pytest

from tests.refine.proving import PROVED, learners_in

HERE = Path(__file__).parent
RIGHT = HERE.parents[1] / "benchmarks" / "right_programs.py"
UNPROVED = {"sub_adjacency": "could not be", "thr_sorted": "`key=`"}
WRONG = [(file, name) for file in sorted(HERE.glob("wrong_*.py")) for name in learners_in(file)]
SPECS = HERE / "specs.py"


@pytest.mark.parametrize(("name", "spec"), learners_in(RIGHT).items())
def test_right_code_is_proved(outcome, name, spec):
    found = outcome(spec, f"{RIGHT}:{name}", at_once=name in UNPROVED)
    assert UNPROVED[name] in found if name in UNPROVED else found == PROVED


@pytest.mark.parametrize(("file", "name"), WRONG, ids=[f"{f.stem}:{name}" for f, name in WRONG])
def test_wrong_code_is_not_proved(outcome, file, name):
    found = outcome(learners_in(file)[name], f"{file}:{name}", at_once=True)
    assert found != PROVED
    assert "its translation" not in found


@pytest.mark.parametrize(
    ("spec", "right", "wrong"),
    [
        ("ring", "widest", "narrowest"),
        ("arrows", "common_arrows", "reversed_arrows"),
        ("latest", "last_positive", "last_example"),
        ("grades", "lowest_pass", "above_the_lowest_pass"),
        ("votes", "enough_votes", "too_many_votes"),
        ("floored", "from_the_floor", "from_zero"),
        ("mixed", "flag_and_size", "size_and_flag"),
        ("picky", "trusts_its_examples", "trusts_too_much"),
    ],
)
def test_it_serves_specs_from_outside_the_catalogue(outcome, spec, right, wrong):
    assert outcome(f"{SPECS}:{spec}", f"{SPECS}:{right}") == PROVED
    assert "predict as the spec does" in outcome(
        f"{SPECS}:{spec}", f"{SPECS}:{wrong}", at_once=True
    )


BY_COLUMNS = """
def learn(rows, labels):
    positives = [row for row, label in zip(rows, labels) if label == {yes}]
    return lambda x: {yes} if {test} else {no}
"""
FITS = "positives and all(v in column for v, column in zip(x, zip(*positives)))"


@pytest.mark.parametrize("labels", [("yes", "no"), (1, -1), (0, 1)])
def test_labels_are_those_that_were_given(outcome, write, labels):
    yes, no = map(repr, labels)
    code = f"{write('code.py', BY_COLUMNS.format(yes=yes, no=no, test=FITS))}:learn"
    assert outcome("conjunction", code, labels=labels) == PROVED
    assert "predict as the spec" in outcome("conjunction", code, at_once=True, labels=labels[::-1])


def test_what_is_assumed_is_a_given(outcome, write):
    text = """
    def learn(rows, labels):
        least = min(row[0] for row, label in zip(rows, labels) if label)
        return lambda x: x[0] >= least
    """
    code = f"{write('code.py', text)}:learn"
    assert [outcome("threshold", code, assume=n) == PROVED for n in range(4)] == [0, 0, 1, 1]
    assert outcome("threshold", code).endswith(
        "code.py:2: it may take the least or the greatest of nothing"
    )


def test_a_fixed_size_is_a_given(outcome, write):
    text = """
    def learn(n, examples):
        return [e for e in [(0, 1), (0, 2), (1, 2)] if all(e in x for x, y in examples if y)]
    """
    code = f"{write('code.py', text)}:learn"
    proved = [n for n in (2, 3, 4) if outcome("supergraph", code, sizes={"vertices": n}) == PROVED]
    assert proved == [3]


@pytest.mark.parametrize(("update", "is_right"), [("min(self.least, x[0])", True), ("x[0]", False)])
def test_one_example_at_a_time(outcome, write, update, is_right):
    text = f"""
    class Learner:
        def __init__(self):
            self.least = float("inf")
        def learn_one(self, x, y):
            if y:
                self.least = {update}
        def predict_one(self, x):
            return x[0] >= self.least
    """
    assert (outcome("threshold", f"{write('code.py', text)}:Learner") == PROVED) == is_right


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("while False: pass", "loop with `for`"),
        ("if False: del h", "build what is to be kept"),
        ("if False: yield", "return a list"),
        ("[n].sort()", "use `sorted`"),
        ("isinstance(n, int)", "test for None"),
        ("0.5 + n", "arithmetic on them rounds"),
        ("examples.append(0)", "work on a copy"),
        ("CACHE.add(n)", "make it in the function"),
        ("def inner(a: CACHE.add(0)): pass", "put it in quotes"),
    ],
)
def test_a_refusal_gives_the_line_and_what_to_do(outcome, write, line, advice):
    text = f"""
    CACHE = set()
    def learn(n, examples):
        h = set().union(*[x for x, y in examples if y])
        {line}
        return h
    """
    found = outcome("subgraph", f"{write('code.py', text)}:learn")
    assert "code.py:4: " in found
    assert advice in found


def test_source_that_is_not_the_code_that_runs_is_refused(outcome, write):
    text = """
    def learn(n, examples):
        return set().union(*[x for x, y in examples if y == 1])
    learn.__code__ = learn.__code__.replace(co_consts=learn.__code__.co_consts + (0,))
    """
    assert "cannot be found" in outcome("subgraph", f"{write('code.py', text)}:learn")


@pytest.mark.parametrize("spec", ["erm", "candidate-elimination"])
def test_a_spec_with_more_than_one_answer_is_refused(outcome, spec):
    assert "with one answer" in outcome(spec, f"{RIGHT}:finds_textbook")


def test_a_closure_that_is_sent_by_value_is_proved(outcome):
    def made(never):
        def learn(rows, labels):
            least = min([r[0] for r, y in zip(rows, labels, strict=True) if y], default=None)
            return lambda x: least is not None and least <= x[0] != never

        return learn

    assert outcome("threshold", made(None)) == PROVED
    assert "predict as the spec" in outcome("threshold", made(0.25), at_once=True)


def test_a_base_class_a_mask_of_rows_and_a_counter(outcome, write):
    text = """
    from collections import Counter
    class Base:
        def __init__(self):
            self.h = None
    class Rows(Base):
        def __init__(self):
            Base.__init__(self)
        def fit(self, X, y):
            self.h = X[y == 1, :].any(axis=0)
        def predict(self, X):
            return (self.h | ~X).all(axis=1)
    def counts(n, examples):
        return list(Counter(e for x, y in examples if y for e in x))
    def tally(rows, labels):
        seen = Counter(labels)
        return lambda x: seen[True] > 0 and any(y and r[0] <= x[0] for r, y in zip(rows, labels))
    """
    file = write("code.py", text)
    assert outcome("subgraph", f"{file}:Rows") == outcome("threshold", f"{file}:tally") == PROVED
    assert "independent" in outcome("subgraph", f"{file}:counts", at_once=True)


def test_rows_may_be_appended_to_a_list(outcome, write):
    text = """
    def learn(rows, labels):
        kept = []
        for row, label in zip(rows, labels):
            if label:
                kept.append(row)
        return lambda x: any(row[0] <= x[0] for row in kept)
    """
    assert outcome("threshold", f"{write('code.py', text)}:learn") == PROVED


def test_a_hook_in_numpy_is_refused(outcome):
    with np.printoptions(formatter={"bool": str}):
        assert "a hook" in outcome("supergraph", f"{RIGHT}:SupBatch")
