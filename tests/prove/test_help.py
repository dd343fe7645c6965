"""Lemma search, mutation, and the second solver."""

import subprocess
import sys

import pytest

import pacverify
from pacspec.catalogue.supergraph import consistent, contains_target
from pacverify.kernel.solver import Answer, Budget, Solver, Status
from pacverify.prove.prover import Prover
from tests.outcomes import why_unknown

LEARNER = """
from pacspec import *
from pacspec.catalogue.graphs import Graph

mine = Learner(
    "mine", concept=Graph, example=Graph, label=lambda g, x: g <= x,
    start=Graph.full(), update=lambda h, x, y: ite(y, h & x, h),
)
"""
CONTAINS = "@mine.invariant\ndef contains(s):\n    return s.target <= s.h\n"
FITS = "@mine.invariant\ndef fits(s):\n    return s.every(lambda x, y: mine.label(s.h, x) == y)\n"
FITS_NEXT = "@mine.each_step\ndef fits(s):\n    return mine.label(s.after, s.x) == s.y\n"
COUNTER = """
from pacspec import *

class Counts(Record):
    up: Int
    twice: Int

mine = Learner(
    "mine", concept=Bool, example=Bool, label=lambda g, x: g == x, hypothesis=lambda c: c.up > 0,
    start=Counts(up=0, twice=0), update=lambda c, x, y: Counts(up=c.up + 1, twice=c.twice + c.up),
)
@mine.invariant
def fits(s):
    return s.memory.twice >= 0
"""


@pytest.mark.parametrize("spec", [LEARNER + FITS, LEARNER + FITS_NEXT, COUNTER])
def test_a_found_lemma_can_be_pasted(spec, write):
    (result,) = pacverify.check(write("a.py", spec))
    assert result.verdict == "proved"
    lemma, kind = result.evidence["lemma"], spec.rpartition("@mine.")[2].split()[0]
    assert lemma.endswith("using=[fits_lemma]")
    pasted = spec.replace(f"@mine.{kind}\n", f"{lemma}\n@mine.{kind}(using=[fits_lemma])\n")
    results = pacverify.check(write("b.py", pasted)).results
    assert [(each.verdict, each.evidence) for each in results] == [("proved", {})] * 2


@pytest.mark.parametrize("claims", [CONTAINS + FITS, FITS + CONTAINS])
def test_a_claim_of_the_same_file_is_preferred_and_theorems_may_rest_on_the_result(claims, write):
    pac = "from pacspec.catalogue.realizable import finite_class_pac\nfinite_class_pac(mine, fits)"
    report = pacverify.check(write("a.py", LEARNER + claims + pac))
    assert report.ok
    assert report["mine.fits"].evidence["lemma"] == "# give fits using=[contains]"


def test_a_guess_that_holds_only_on_short_runs_proves_nothing(write):
    spec = COUNTER.replace("s.memory.twice >= 0", "s.memory.twice <= 10**6")
    assert "not inductive" in why_unknown(pacverify.check(write("a.py", spec))["mine.fits"])


def test_a_weak_spec_has_survivors_each_with_a_run(write):
    report = pacverify.check(write("a.py", LEARNER + CONTAINS), mutate=True)
    survivors = {r.evidence["mutant"]: r for r in report if not r.ok}
    assert (report["mine.contains"].verdict, report.exit_status) == ("proved", 1)
    assert {result.verdict for result in survivors.values()} == {"refuted"}
    never_learns = survivors["update(h, x, y) = h"].counterexample
    assert [(step["example"], step["label"]) for step in never_learns["steps"]] == [([], True)]
    assert "update(h, x, y) = h ∩ x" not in survivors


def test_equivalent_mutants_are_left_out_and_the_learner_is_put_back(write):
    spec = LEARNER.replace("h & x, h)", "h & x & x, h)") + CONTAINS + FITS
    report = pacverify.check(write("a.py", spec), mutate=True)
    assert report.results[-1].evidence["equivalent"] >= 2
    assert not any(r.evidence.get("mutant", "").endswith("then h ∩ x else h") for r in report)
    before = contains_target.text, contains_target.statement
    pacverify.check(select=contains_target.id, mutate=True)
    assert (contains_target.text, contains_target.statement) == before


def test_mutation_needs_proved_claims_about_a_learner(write):
    broken = LEARNER.replace("ite(y, h & x, h)", "h & x") + CONTAINS
    mutants = pacverify.check(write("a.py", broken), mutate=True)["mine.mutants"]
    assert why_unknown(mutants) == "its claims must be proved first"
    with pytest.raises(pacverify.InputError, match="needs a selected claim about a learner"):
        pacverify.check(select="real.doubling", mutate=True)


class Credulous(Solver):
    """A broken solver, which finds everything unsatisfiable."""

    def foresee(self, *steps):
        pass

    def _ask(self, call):
        return [Answer(Status.UNSAT)] * len(call.scripts)


def test_cvc5_catches_a_solver_that_proves_something_false(edited_catalogue):
    claims = edited_catalogue("supergraph", "ite(y, h & x, h)", "h & x")
    with Solver(Budget(), name="cvc5") as cvc5:
        prover = Prover(Credulous(Budget()), second=cvc5)
        found, above = (prover.decide(claims[c.id]) for c in (contains_target, consistent))
    assert "the solvers disagree" in found.objections[0]
    assert above.objections
    result = pacverify.Result.of(found, "id", "", "", "")
    assert (result.verdict, pacverify.Report((result,)).exit_status) == ("unknown", 1)


def test_emitted_queries_are_standard_and_say_whether_the_step_holds(write, tmp_path):
    broken = LEARNER.replace('"mine"', '"../a b"').replace("ite(y, h & x, h)", "h & x") + CONTAINS
    pacverify.check(write("a.py", broken), emit_smt=tmp_path / "bad")
    pacverify.check(select="supergraph.consistent", emit_smt=tmp_path / "good")
    z3 = f"{sys.prefix}/bin/z3"

    def answers(folder):
        files = sorted((tmp_path / folder).iterdir())
        return {subprocess.check_output([z3, file], text=True).strip() for file in files}

    assert (answers("good"), answers("bad")) == ({"unsat"}, {"unsat", "sat"})
    assert (tmp_path / "good" / "supergraph.contains_target.1.smt2").exists()


def test_a_name_hides_no_mutant(write):
    plain = pacverify.check(write("a.py", LEARNER + CONTAINS), mutate=True)
    spec = LEARNER.replace("ite(y, h & x, h)", "named('next', ite(y, h & x, h), x)") + CONTAINS
    assert len(pacverify.check(write("b.py", spec), mutate=True).results) >= len(plain.results) > 2


def test_mistakes_need_an_answer_to_make_them_with(write):
    spec = """
    from pacspec import *
    line = Learner(
        "line", concept=Real, example=Real, label=lambda g, x: x >= g, noisy=True,
        start=0, update=lambda s, x, y: s, minimise=lambda s, h: h,
    )
    line.makes_at_most(0)
    """
    with pytest.raises(pacverify.InputError, match="may have no minimiser"):
        pacverify.check(write("a.py", spec))


def test_a_claim_about_mistakes_is_not_taken_for_vacuous(write):
    claim = "@mine.each_step\ndef calm(s):\n    return implies(s.after != s.before, s.mistake)"
    assert pacverify.check(write("a.py", LEARNER + claim))["mine.calm"].verdict == "proved"


def test_a_found_lemma_is_a_step_of_the_sketch(write):
    sketch = str(pacverify.explain("mine.fits", write("a.py", LEARNER + FITS)))
    assert "1. A lemma that the prover found." in sketch and "value. By step 1." in sketch


def test_a_bound_variable_never_reads_as_part_of_the_step(write):
    body = "forall(Graph, lambda h: implies(h <= s.before, h <= s.after))"
    (result,) = pacverify.check(write("a.py", f"{LEARNER}@mine.each_step\ndef c(s): return {body}"))
    assert "∀h′′: Set[Edge]. h′′ ⊆ h → h′′ ⊆ h′; " in result.statement
    assert "h′′ = {0-1}" in result.counterexample["story"][-1]


class Baffled(Solver):
    def _ask(self, call):
        return [Answer(Status.UNKNOWN)] * len(call.scripts)


def test_nothing_is_proved_that_the_second_solver_cannot_confirm(solver):
    found = Prover(solver, second=Baffled(Budget())).decide(contains_target)
    assert (found.verdict, found.objections) == ("unknown", ())
    assert "cvc5 could not confirm query 2" in found.reason  # the first asserts `false`


def test_mutants_past_the_cap_leave_the_result_undecided(monkeypatch):
    monkeypatch.setattr("pacverify.prove.mutation.MOST_MUTANTS", 0)
    report = pacverify.check(select=contains_target.id, mutate=True)
    assert report.exit_status == 3
    assert report.results[-1].reason == "only the first 0 mutants are tried"


def test_mutation_refuses_a_claim_whose_variable_was_rebound(write):
    claim = "goal = Graph.empty()\n" + CONTAINS.replace("s.target", "goal") + "goal = Graph.full()"
    report = pacverify.check(write("a.py", LEARNER + claim), mutate=True)
    assert report.exit_status == 3
    assert "reads a variable that has changed" in report.results[-1].reason


def test_a_search_that_unfolds_too_far_is_not_taken_for_complete(
    edited_catalogue, decide, monkeypatch
):
    claim = edited_catalogue("supergraph", "ite(y, h & x, h)", "h")["supergraph.consistent"]
    assert decide(claim).verdict == "refuted"
    monkeypatch.setattr("pacverify.prove.finite._MOST_TERMS", 0)
    monkeypatch.setattr("pacverify.prove.search.guessed", lambda *given: (None, False))
    finding = decide(claim)
    assert finding.verdict == "unknown" and "could not finish" in finding.reason
