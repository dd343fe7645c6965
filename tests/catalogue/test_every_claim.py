import hashlib
import json
import random
from pathlib import Path

import pytest

import pacverify
from pacspec import Provable
from pacspec.catalogue import LEARNERS
from pacspec.lang.provable import claims_under
from pacverify.decide.deciding import Decider
from pacverify.decide.specs import claims_in, room_for_deep_terms
from pacverify.gate.meaning import meaning_of
from pacverify.kernel.solver import Budget, Solver
from pacverify.prove.prover import Prover

CLAIMS = claims_in([])
PROOFS = [claim for claim in CLAIMS if isinstance(claim, Provable)]
UNCONFIRMED = {
    "rectangle.pac",
    "rectangle.tight_pac",
    "rectangle.vc_dimension",
    "winnow.mistake_bound",
    "weighted-majority.mistake_bound",
    "candidate-elimination.drops_the_wrong",
}


@pytest.fixture(scope="module")
def decider(solver):
    with room_for_deep_terms():
        yield Decider(Prover(solver), CLAIMS)


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.id)
def test_claim(claim, decider):
    (result,) = decider.results([claim])
    expected = {"runtime": "tested", "bounds": "tested", "fallacy": "refuted"}
    assert (result.verdict, result.ok) == (expected.get(claim.id.split(".")[0], "proved"), True)
    assert "lemma" not in result.evidence


def test_the_baseline_has_every_claim_as_it_stands():
    stored = json.loads((Path(__file__).parents[2] / "baseline.json").read_bytes())["check"]
    for name in "digest", "full_digest":
        digests = {claim.id: getattr(meaning_of(claim.said()).statement, name) for claim in CLAIMS}
        assert digests == {id: entry["statement"][name] for id, entry in stored.items()}


def test_verdicts_depend_on_neither_the_seed_nor_the_order(seeds):
    for seed in seeds(2):
        claims = random.Random(seed).sample(PROOFS, len(PROOFS))
        with Solver(Budget(seconds=120), seed + 1) as solver, room_for_deep_terms():
            prover = Prover(solver, claims)
            assert [c.id for c in claims if prover.decide(c).verdict != "proved"] == [], seed


def test_cvc5_confirms_every_obligation_and_none_has_changed(tmp_path):
    """After a deliberate change to a proof or to the encoding, copy the new list over the old."""
    manual = (Path(__file__).parents[2] / "docs/checking.md").read_text(encoding="utf-8")
    assert all(f"`{id}`" in manual for id in UNCONFIRMED)
    ids = [c.id for c in PROOFS if UNCONFIRMED.isdisjoint(each.id for each in claims_under(c))]
    report = pacverify.check(select=ids, solver="both", timeout=120)
    assert [result for result in report if result.verdict != "proved"] == []
    assert pacverify.check(select=[claim.id for claim in PROOFS], timeout=120, emit_smt=tmp_path)
    digests = "".join(
        f"{hashlib.sha256(file.read_bytes()).hexdigest()[:12]} {file.stem}\n"
        for file in sorted(tmp_path.glob("*.smt2"))
    )
    (new := tmp_path / "queries.txt").write_text(digests)
    assert digests == Path(__file__).with_name("queries.txt").read_text(), new


@pytest.mark.parametrize("name", LEARNERS)
def test_no_mutant_survives(name):
    report = pacverify.check(select=f"{name}.*", mutate=True, timeout=120)
    assert report.ok, [result for result in report if not result.ok]
    assert report[f"{name}.mutants"].evidence["killed"] >= 25
