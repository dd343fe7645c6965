"""A seeded sample of the benchmark in which the tester measures itself."""

import functools
import re
from random import Random

import pytest

from benchmarks.tester import measure
from benchmarks.tester.mutants import Mutant, mutants
from benchmarks.tester.right_code import RIGHT
from tests.conform.running import findings, printed_by

MUTANTS = list(mutants())
is_wrong = functools.cache(measure.is_wrong)


def sample(learner, is_guarded, count):
    own = [each for each in MUTANTS if (each.learner, each.is_guarded) == (learner, is_guarded)]
    return Random(learner).sample(own, count)


@pytest.mark.parametrize("learner", RIGHT)
def test_mutants_that_brute_force_shows_to_be_wrong_are_refuted(learner):
    wrong = list(filter(is_wrong, sample(learner, False, 5) + sample(learner, True, 2)))
    assert len(wrong) >= 3
    assert [each.change for each in wrong if not measure.is_refuted(each)] == []


@pytest.mark.parametrize(
    ("learner", "change"),
    [
        ("subgraph", "rows asked about past 700"),
        ("find-s", 'distinct rows past int("256")'),
        ("erm", "distinct rows past 20"),
        ("halving", 'distance past int("256")'),
    ],
)
def test_faults_that_a_single_kind_of_run_shows_are_refuted(learner, change):
    (mutant,) = (each for each in MUTANTS if (each.learner, each.change) == (learner, change))
    assert measure.judged(mutant) == (True, True)


def test_the_benchmark_would_notice_a_miss_and_a_false_refutation(monkeypatch):
    assert len(MUTANTS) >= 500
    source = "def erm(rows, labels): return lambda x: x[0]"
    assert measure.judged(Mutant("erm", "erm", "", source, False)) == (True, True)
    assert measure.is_refuted_on_some_seed("erm", RIGHT["halving"][1], range(1))
    assert not measure.is_refuted_on_some_seed("erm", RIGHT["erm"][0], range(2))
    monkeypatch.setattr("pacverify.conform.judge.Judge.faults", lambda *given: ())
    assert measure.judged(Mutant("erm", "erm", "", source, False)) == (True, False)


@pytest.mark.parametrize("learner", RIGHT)
def test_a_snippet_does_what_its_comment_says(learner, tmp_path, monkeypatch):
    monkeypatch.setattr("pacverify.conform.shrink.BUDGET", 100_000)
    checked = 0
    for at, mutant in enumerate(filter(is_wrong, sample(learner, False, 4))):
        path = tmp_path / f"mutant_{learner.replace('-', '_')}_{at}.py"
        path.write_text(mutant.source, encoding="utf-8")
        found = findings(
            learner, f"{path}:{mutant.name}", only=lambda s: s.basic and s.world.examples.cells < 7
        )
        for told in (each.counterexample for each in found.values() if each.counterexample):
            remark = (told.get("python") or "").splitlines()[-1:]
            if said := re.search(r"# never gets this far: (\w+)", "".join(remark)):
                with pytest.raises(Exception) as raised:
                    printed_by(told, tmp_path)
                assert type(raised.value).__name__ == said[1]
            elif said := re.search(
                r"# prints (.*?)(?:, where .* says (.*)|, which .*)?$", "".join(remark)
            ):
                assert printed_by(told, tmp_path) == [said[1]]
                assert not said[2] or re.findall("True|False", said[1]) != re.findall(
                    "True|False", said[2]
                )
            checked += bool(said)
    assert checked
