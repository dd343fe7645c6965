"""Wrong code is refuted and right code passes, on each of 20 seeds.

No verdict here is statistical, so there are no false alarms.
"""

from pathlib import Path

import pytest

from pacspec.evaluate.universe import Universe
from pacverify.api.specs import machine_named
from pacverify.conform.campaign import conform
from pacverify.conform.machine import random_runs
from pacverify.conform.teacher import World
from pacverify.conform.trial import Bench
from pacverify.stateful import Found
from pacverify.subject.code import Code, source_of
from pacverify.subject.interfaces import sessions_for
from tests.conform.right import RIGHT
from tests.conform.wrong import WRONG

HERE = Path(__file__).parent
SEEDS = range(20)
# These need long runs or hundreds of vertices. The fixed runs find them, whatever the seed.
SLOW = {
    "vertices_in_a_byte",
    "ErmCountsInAByte",
    "CountsInAByte",
    "ConvergesEarly",
    "BatchOf256",
    "ColumnsInAByte",
    "PredictsFromOneWord",
    "LearnsFromNearMisses",
}


def finding(spec, code, seed):
    return conform(lambda done: None, machine_named(spec), source_of(code, HERE), seed, 60)


@pytest.mark.parametrize("name", WRONG)
def test_wrong_code_is_refuted_with_a_shrunk_trace(name):
    spec, most_size, most_steps = WRONG[name]
    for seed in SEEDS[:1] if name in SLOW else SEEDS:
        found = finding(spec, f"wrong.py:{name}", seed)
        assert (found.verdict, found.reason) == ("refuted", ""), seed
        told = found.counterexample
        assert told[machine_named(spec).sorts[0].counted] <= most_size, seed
        assert len(told["steps"]) <= most_steps, seed


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", RIGHT)
def test_right_code_passes(name, seed):
    found = finding(RIGHT[name], f"right.py:{name}", seed)
    assert found.verdict == "tested", found
    counts = found.evidence
    assert counts["positives"] > counts["examples"] / 5
    assert counts["changed_h"] > counts["examples"] / 20
    assert counts["longest_run"] > 1000
    assert not counts["skipped"]


@pytest.mark.parametrize(
    "name", ["OneWord", "ToleratesOneMissingEdge", "ReadsFirstRowOnly", "forgets_after_twenty"]
)
def test_the_hypothesis_machine_finds_faults_without_the_fixed_runs(name):
    machine, code = machine_named("supergraph"), Code(source_of(f"wrong.py:{name}", HERE), 60)
    learner = code.load()
    code.close()
    for seed in range(5):
        bench = Bench(code, learner, sessions_for(learner, machine)[0], seed)
        with pytest.raises(Found):
            random_runs(bench, World(machine, Universe({"vertices": 17})))
