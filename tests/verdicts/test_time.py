"""Time and memory are charged to whoever spent them."""

import contextlib
import os
import time

import pytest

import pacverify
from pacspec import ite, total
from pacspec.catalogue.graphs import Graph
from pacverify.conform import campaign
from pacverify.decide.conformance import standard_of
from pacverify.runtime import SupergraphLearner
from pacverify.subject import running
from pacverify.subject.code import Code
from tests.conform.running import basic
from tests.outcomes import why_unknown
from tests.sources import patient
from tests.verdicts.learners import pruner


def checker(note, misdeed, source, seed):
    """Stands in for the tester, in the child process."""
    misdeed = {
        "stalls": lambda: sum(range(10**15)),
        "dawdles": lambda: time.sleep(1),
        "dies": lambda: os._exit(0),
        "swells": lambda: bytearray(1 << 60),
    }[misdeed]
    code = Code(source, note)
    code.call("the function", list)
    misdeed()
    return pacverify.results.Finding(pacverify.Verdict.TESTED)


@pytest.mark.parametrize(
    ("misdeed", "verdict", "words"),
    [
        ("dawdles", "tested", ""),
        ("stalls", "unknown", "the checker took too long"),
        ("dies", "unknown", "while the code was not being called"),
        ("swells", "unknown", "the checker ran out of memory"),
    ],
)
def test_the_checkers_own_work_refutes_nothing(misdeed, verdict, words, monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath), prepend=os.pathsep)
    monkeypatch.setattr(running, "_GRACE", 0.1)
    if misdeed == "stalls":
        monkeypatch.setattr(running, "CHECKER_SECONDS", 1)
    source = patient("math:sqrt", seconds=0.1)
    found = running.in_child(
        "tests.verdicts.test_time:checker", misdeed, source=source, seed=0, advance=id
    )
    assert (found.verdict, words in found.reason) == (verdict, True)


def laborious(least):
    """The supergraph learner, which takes many steps to see that a large example is large."""

    def update(h, x, y):
        return ite(y & (total(10**9 * (x.size() - least + 1), lambda i: 1) >= 0), h & x, h)

    spec = pruner(update=update)
    spec.invariant(lambda s: s.target <= s.h)
    return standard_of(spec)


def found(standard, code):
    with contextlib.closing(Code(patient(code))) as loaded:
        wanted = list(standard.statements)
        return campaign.Campaign(standard, wanted, loaded, 0).run(only=basic)["same_predictions"]


def test_worlds_that_the_spec_makes_too_dear_are_skipped_and_the_rest_still_count():
    right = found(laborious(20), SupergraphLearner)
    assert right.verdict == "tested"
    assert right.evidence["skipped"] == ["vertices: 7 (the spec takes too much work)"]
    assert right.evidence["largest"] == {"vertices": 5}
    assert found(laborious(20), lambda n, examples: []).verdict == "refuted"


def test_a_spec_that_is_dear_in_every_world_is_unknown():
    (result,) = pacverify.test(
        pruner(update=lambda h, x, y: ite(total(10**9, lambda i: 1) >= 0, h, x)),
        SupergraphLearner,
        select="answers",
    )
    assert result.verdict == "unknown"
    assert "too much work" in result.reason


def test_a_run_that_is_too_dear_to_replay_is_not_waited_for():
    spec = pruner(update=lambda h, x, y: ite(y & (total(10**9, lambda i: 1) >= 0), h & x, h))
    (result,) = pacverify.check(spec.invariant(lambda s: s.h == Graph.full()))
    assert "could not finish" in why_unknown(result)


AUDIT = {"vertices": 3, "epsilon": 0.1, "delta": 0.5, "samples": 9}


def test_audit_limits_memory_as_test_does():
    def greedy(n, examples):
        return bytearray(600 << 20) and []

    report = pacverify.audit("supergraph", **AUDIT, code=greedy, runs=1, memory=512)
    assert all("at the limit of 512 MB" in each.counterexample["error"] for each in report)
    report = pacverify.audit("supergraph", **AUDIT, code=lambda n, examples: bytearray(3 << 30))
    assert all("at the limit of 2,048 MB" in each.counterexample["error"] for each in report)


def test_audit_gives_up_on_slow_code_without_refuting_it():
    def slow(n, examples):
        time.sleep(0.02)
        return []

    report = pacverify.audit(
        "supergraph", vertices=3, epsilon=0.1, samples=9, code=slow, timeout=0.5
    )
    assert [(each.verdict, "too slow" in each.reason) for each in report] == [("unknown", True)]


def test_a_small_world_that_is_skipped_leaves_the_verdict_unknown():
    result = found(laborious(6), SupergraphLearner)
    assert result.verdict == "unknown"
    assert "no run reached a positive example with vertices: 4" in result.reason
