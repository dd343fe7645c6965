import json
from pathlib import Path

import pytest

import pacverify
from pacverify.conform.properties import Property
from pacverify.decide.specs import claims_in
from pacverify.gate.meaning import meaning_of
from pacverify.results import Finding

SPEC = """
from pacspec import *
from pacspec.catalogue.graphs import Graph

mine = Learner(
    "mine", concept=Graph, example=Graph, label=lambda g, x: g <= x,
    start=Graph.full(), update=lambda h, x, y: ite(y, h & x, h),
)

@mine.invariant
def contains(s):
    return named("kept", s.target <= s.h)

@mine.each_step
def shrinks(s):
    return s.after.every(lambda e: s.before.has(e))

@axiom("my")
def positive(t: Real):
    return given().show(exp(t) > 0)

@axiom("my")
def spare(t: Real):
    return given().show(exp(t) > t)

@theorem("my")
def theorem_(t: Real):
    return given().show(exp(t) >= 0).by(positive(t))
"""


@pytest.fixture
def gate(write, tmp_path):
    """Checks an edited spec against the baseline of the original."""
    path = tmp_path / "baseline.json"

    def check(old="", new="", **options):
        assert old in SPEC
        return pacverify.check(write("a.py", SPEC.replace(old, new)), baseline=path, **options)

    assert check(update_baseline=True).ok
    check.path = path
    return check


@pytest.mark.parametrize(
    ("old", "new", "id", "words"),
    [
        ("def shrinks", "def narrows", "mine.shrinks", "it has disappeared"),
        (".by(positive(t))", ".by()", "my.theorem_", "weakened from proved to unknown"),
        ("exp(t) >= 0", "exp(t) >= -1", "my.theorem_", "It is now: exp(t) ≥ −1, for all t"),
        ("s.target <= s.h", "s.h <= s.h", "mine.contains", "kept; where kept ≝ h ⊆ h"),
        ("(positive(t)", "(positive(t), spare(t)", "my.theorem_", "more than before: my.spare"),
        ("exp(t) > 0", "exp(t) > 1", "my.theorem_", "the axiom my.positive has changed"),
        ("start=", "targets=lambda g: g == g - g, start=", "mine.contains", "assuming G = G ∖ G"),
        ("start=", "undecided=lambda h, x: h == x, start=", "mine.contains", "ties left open"),
        ("@mine.each_step", "@mine.each_step", None, None),
    ],
)  # fmt: skip
def test_a_regression_is_told_in_words(old, new, id, words, gate):
    before, report = gate.path.read_bytes(), gate(old, new)
    assert gate.path.read_bytes() == before
    assert report.exit_status == (1 if id else 0)
    assert not id or words in " ".join(report[id].objections)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("lambda e: s.before.has(e)", "\n        lambda edge:  # renamed\n s.before.has(edge)"),
        ("s.target <= s.h", "s.h >= s.target"),
        ("h & x", "x & h"),
        ("\n\n", "\n\n\n# a comment\n"),
    ],
)
def test_reformatting_changes_nothing(old, new, gate):
    before = gate.path.read_bytes()
    assert gate(old, new).ok
    gate(old, new, update_baseline=True, seed=7)
    assert gate.path.read_bytes() == before


def test_a_selection_is_compared_and_updated_alone(gate):
    assert gate("def shrinks", "def narrows", select="my.*").ok
    assert not gate("def shrinks", "def narrows", select="mine.*").ok
    gate("def shrinks", "def narrows", select="mine.*", update_baseline=True)
    kept = ["mine.contains", "mine.narrows", "my.theorem_"]
    assert list(json.loads(gate.path.read_bytes())["check"]) == kept
    with pytest.raises(pacverify.InputError, match="nothing to compare"):
        gate("def shrinks", "def other", select="mine.other")


def test_a_counterexample_outlives_its_fix_and_is_replayed_first(gate):
    for broken in ("ite(y, h & x, h)", "h & x"), ("exp(t) >= 0", "t >= 1"):
        gate(*broken, update_baseline=True)
    assert gate(update_baseline=True).ok
    assert gate("ite(y, h & x, h)", "h & x")["mine.contains"].reason == "by a saved counterexample"
    assert gate("exp(t) >= 0", "t >= 2")["my.theorem_"].reason == "by a saved counterexample"


def test_a_saved_run_catches_code_that_no_other_run_would(write, tmp_path, monkeypatch):
    source = """
    def learn(n, examples):
        h = {(u, v) for v in range(n) for u in range(v)}
        return [] if n == 29 else h.intersection(*(x for x, y in examples if y))
    """
    options = {"select": "one_sided", "baseline": tmp_path / "b.json"}
    code = f"{write('code.py', 'def learn(n, examples): return []')}:learn"
    pacverify.test("supergraph", code, update_baseline=True, **options)
    stored = json.loads(options["baseline"].read_bytes())
    (saved,) = stored["test"]["supergraph.one_sided of code.py:learn"]["counterexamples"]
    saved["vertices"] = 29
    options["baseline"].write_text(json.dumps(stored))
    write("code.py", source)
    monkeypatch.chdir(tmp_path)
    (result,) = pacverify.test("supergraph", "code.py:learn", **options)
    assert result.counterexample["vertices"] == 29


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "not valid JSON"),
        (lambda text: "[]", "not a baseline"),
        (lambda text: '{"format": 1, "ok": true, "results": []}', "not a baseline"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "Upgrade"),
        (lambda text: text.replace('"proved"', '"fine"'), "no valid 'verdict'"),
        (lambda text: text.replace('"digest"', '"x"'), "no valid 'digest'"),
    ],
)
def test_a_damaged_or_newer_baseline_is_refused_and_kept(damage, message, gate):
    text = damage(gate.path.read_text(encoding="utf-8"))
    gate.path.write_text(text, encoding="utf-8")
    for updating in False, True:
        with pytest.raises(pacverify.InputError, match=message):
            gate(update_baseline=updating)
    assert gate.path.read_text(encoding="utf-8") == text


def test_a_missing_baseline_is_status_2(cli):
    done = cli("check", "-k", "real.doubling", "--baseline", "none.json")
    assert (done.returncode, "--update-baseline" in done.stderr) == (2, True)


def test_a_baseline_of_the_first_format_still_holds(gate):
    first = Path(__file__).with_name("format_1.json").read_text(encoding="utf-8")
    gate.path.write_text("\ufeff" + first, encoding="utf-8", newline="\r\n")
    assert gate().ok
    assert gate("ite(y, h & x, h)", "h & x")["mine.contains"].reason == "by a saved counterexample"


def test_narrowing_a_fields_type_changes_the_statement(gate):
    claim = "class R(Record): a: {}\n@theorem('r')\ndef t(r: R): return given().show(TRUE).by()\n"
    gate("@mine.invariant", claim.format("Real") + "@mine.invariant", update_baseline=True)
    assert gate("@mine.invariant", claim.format("Int") + "@mine.invariant")["r.t"].objections


FIRST = Path(__file__).with_name("first_release.py").read_text(encoding="utf-8")
PROOFS = ["tied.*", "plain.plenty"]


@pytest.fixture
def first(write):
    """Runs a command on an edited spec, against the baseline that the first release wrote."""
    stored = Path(__file__).with_name("first_release.json").read_text(encoding="utf-8")

    def edited(old="", new=""):
        assert old in FIRST
        return write("spec.py", FIRST.replace(old, new))

    edited.baseline = write("baseline.json", stored)
    return edited


def test_the_first_releases_baseline_shows_no_regression(first):
    report = pacverify.check(first(), select=PROOFS, baseline=first.baseline)
    assert report.ok
    assert "the baseline does not say what paper.lemma stated" in report["plain.plenty"].reason
    stored = json.loads(first.baseline.read_bytes())["check"]
    for claim in claims_in([first()]):
        if claim.id != "plain.pac":
            assert (
                meaning_of(claim.said()).statement.digest == stored[claim.id]["statement"]["digest"]
            )


def test_a_changed_axiom_under_a_sample_size_is_seen(first):
    gate = {"select": "plain.plenty", "baseline": first.baseline}
    assert pacverify.check(first(), **gate, update_baseline=True).ok
    (result,) = pacverify.check(first("failure <= d", "failure <= d / 9"), **gate)
    assert result.verdict == "tested"
    assert "the axiom paper.lemma has changed" in result.objections[0]


@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        ("code.bound", "size * exp(", "2 * size * exp("),
        ("code.bound", "SET_LEARNER", "REALIZABLE"),
        ("tied.is_supergraph", "reduces_to(supergraph", "reduces_to(plain"),
        ("code.conforms", "everything(Edge).size()", "SIZE"),
        ("tied.realizable_pac", "(h == x) & ~(h <= x)", "(x == h) & ~(x <= h)"),
    ],
)
def test_what_a_name_or_a_headline_hides_is_in_the_full_digest(id, old, new, first):
    before, after = (
        next(
            meaning_of(claim.said()).statement
            for claim in claims_in([first(*edit)])
            if claim.id == id
        )
        for edit in [(), (old, new)]
    )
    assert before.full_digest != after.full_digest
    assert before.text != after.text


def test_a_looser_mistake_bound_under_test_is_seen(first, monkeypatch):
    passes = {Property.MISTAKE_BOUND: Finding(pacverify.Verdict.TESTED)}
    monkeypatch.setattr("pacverify.api.test.conformance", lambda *given: passes)

    def test(*edit, **options):
        code, learner = "pacverify.runtime:SupergraphLearner", f"{first(*edit)}:plain"
        return pacverify.test(
            learner, code, select="mistake_bound", baseline=first.baseline, **options
        )

    assert test().ok
    assert not test('named("N", everything(Edge).size())', "SIZE").ok
    assert test(update_baseline=True).ok
    (result,) = test("everything(Edge).size()", "SIZE")
    assert "its statement has changed" in result.objections[0]


def test_a_claim_that_is_turned_into_a_fallacy_is_a_regression(write, tmp_path):
    spec = """
    from pacspec import *
    from pacspec.catalogue.supergraph import contains_target

    def claim(t: Real):
        return given().show(t * t >= {least}){proof}
    {made}
    """
    gate = {"baseline": tmp_path / "b.json"}
    true = spec.format(least=0, proof=".by()", made='theorem("fallacy")(claim)')
    assert pacverify.check(write("a.py", true), **gate, update_baseline=True).ok
    false = spec.format(least=1, proof="", made="fallacy(instead=contains_target)(claim)")
    (result,) = pacverify.check(write("a.py", false), **gate)
    assert result.objections[0] == "it is now expected to be false"
