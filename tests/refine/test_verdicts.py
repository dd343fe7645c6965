"""`test --prove`, from end to end."""

import json

import pytest

import pacverify
from pacverify.conform.properties import PARTS_OF_REFINING, Property
from pacverify.decide import refinement
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Runs, Stalled
from tests.outcomes import why_unknown

CODE = """
def learn(rows, labels):
    least = None
    for at, (row, label) in enumerate(zip(rows, labels)):
        if label and {condition} and (least is None or row[0] < least):
            least = row[0]
    return lambda x: least is not None and x[0] >= least
"""


def test_a_proof_is_one_more_result_and_a_baseline_keeps_it(cli, write):
    write("code.py", CODE.format(condition="True"))
    call = "test", "threshold", "code.py", "--prove", "--json", "--baseline", "saved.json"
    done = cli(*call, "--update-baseline", "--html", "page.html", "--junit", "junit.xml")
    *others, last = json.loads(done.stdout)["results"]
    assert (done.returncode, last["id"], last["verdict"]) == (0, "threshold.refines", "proved")
    assert {"python.model", "python.finite_floats"} <= {*last["assumes"]}
    assert {each["verdict"] for each in others} == {"tested"}

    write("code.py", CODE.format(condition="isinstance(at, int)"))
    done = cli(*call, "-k", "refines")
    (weaker,) = json.loads(done.stdout)["results"]
    assert done.returncode == 1
    assert weaker["reason"].startswith("code.py:4: `isinstance` is not in the subset")
    assert "weakened from proved to unknown" in weaker["objections"][0]


def test_a_failed_proof_aims_the_tester_at_an_example(write):
    code = f"{write('code.py', CODE.format(condition='at != 3 * 4 * 4 * 4 * 4 * 4 + 3'))}:learn"
    assert pacverify.test("threshold", code, select="same_predictions").ok
    (found,) = pacverify.test("threshold", code, select="refines", prove=True)
    assert found.verdict == "refuted"
    assert len(found.counterexample["steps"]) == 3076


def test_a_failed_proof_aims_the_tester_at_a_size(write):
    text = """
    def learn(n, examples):
        return {(u, v) for x, y in examples if y for u, v in x if v < 2 * 3 * 3 * 4 * 4 + 1}
    """
    (found,) = pacverify.test(
        "subgraph", f"{write('code.py', text)}:learn", select="refines", prove=True
    )
    assert found.verdict == "refuted"
    assert found.counterexample["vertices"] == 290


def _after_a_proof(monkeypatch, examples=1, **changed):
    monkeypatch.setattr(refinement, "_proof", lambda theorems, persists: Finding(Verdict.PROVED))
    runs = Runs(*[examples] * len(Runs._fields))
    tested = {
        each: changed.get(each, Finding(Verdict.TESTED).plus(runs)) for each in PARTS_OF_REFINING
    }
    return refinement.with_refinement(tested, [], retest=None)[Property.REFINES]


@pytest.mark.parametrize("part", PARTS_OF_REFINING)
def test_a_failed_test_overrules_a_proof(monkeypatch, part):
    assert _after_a_proof(monkeypatch).verdict == "proved"
    found = _after_a_proof(monkeypatch, **{part: Finding(Verdict.REFUTED)})
    assert "a bug in pacverify" in why_unknown(found)


def test_slow_code_and_code_that_never_ran_are_not_proved(monkeypatch):
    slow = _after_a_proof(monkeypatch, answers=Finding(Verdict.REFUTED).plus(Stalled()))
    assert "if it has the time" in why_unknown(slow)
    assert "no test ran" in why_unknown(_after_a_proof(monkeypatch, examples=0))
