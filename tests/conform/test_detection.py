"""Wrong code is refuted and right code passes. No verdict here is statistical."""

import pytest

from pacverify.conform.bench import Bench
from pacverify.conform.ledger import Ledger
from pacverify.conform.machine import random_runs
from pacverify.conform.properties import Property
from pacverify.conform.world import World
from pacverify.subject.code import Code
from pacverify.subject.interfaces import sessions_for
from pacverify.support.stateful import Found
from tests.conform.right import RIGHT
from tests.conform.running import HERE, findings, standard
from tests.conform.wrong import WRONG
from tests.sources import patient


@pytest.mark.parametrize("name", WRONG)
def test_wrong_code_is_refuted_with_a_shrunk_trace(name, seeds):
    spec, most_size, most_steps = WRONG[name]
    broken = "answers" if name.startswith("crashes") else "same_predictions"
    for seed in seeds(1):
        found = findings(spec, f"wrong.py:{name}", broken, seed=seed)[broken]
        assert found.verdict == "refuted" and (not found.reason or "--labels" in found.reason)
        told = found.counterexample
        assert told[standard(spec).machine.sorts[0].counted] <= most_size, seed
        assert len(told["steps"]) <= most_steps, seed


@pytest.mark.parametrize("name", RIGHT)
def test_right_code_passes(name, seeds):
    for seed in seeds(1):
        found = findings(RIGHT[name], f"right.py:{name}", seed=seed)
        assert {each.verdict for each in found.values()} == {"tested"}, found
        counts = found["same_predictions"].evidence
        assert counts["positives"] > counts["examples"] / 5
        assert counts["changed_h"] > counts["examples"] / 20
        assert counts["longest_run"] > 1000
        assert not counts["skipped"]


@pytest.mark.parametrize(
    "name", ["OneWord", "ToleratesOneMissingEdge", "ReadsFirstRowOnly", "forgets_after_twenty"]
)
def test_the_hypothesis_machine_finds_faults_without_the_fixed_runs(name):
    spec, code = standard("supergraph"), Code(patient(f"wrong.py:{name}", HERE))
    session = sessions_for(code, spec.machine)[0]
    code.close()
    for seed in range(3):
        bench = Bench(code, session, spec, seed, Ledger([Property.SAME_PREDICTIONS]))
        with pytest.raises(Found):
            random_runs(bench, World(spec.setting, {"vertices": 17}))
