import glob
import json
import re
import subprocess
from pathlib import Path

import pacverify
from pacspec import Provable
from pacspec.catalogue import supergraph, supergraph_pac
from pacspec.display.documents import as_latex
from pacspec.display.sketch import UNCHECKED, Sketch
from pacverify.decide.specs import claims_in
from pacverify.report.lesson import lesson
from tests.report.conftest import find_program

EXAMPLES = Path(__file__).parents[2] / "examples"


def text(*arguments, **options):
    return str(pacverify.explain(*arguments, **options))


def test_the_main_theorem_fits_a_screen_and_opens_on_request():
    short = text("supergraph.pac")
    assert len(short.splitlines()) <= 50 and max(map(len, short.splitlines())) <= 100
    for part in "h ← if y then h ∩ x else h", "p(e) = P[", "union bound", "P[fail] ≤ N·exp(−t·m)":
        assert part in short
    assert short.count("[checked by Z3]") == 9
    opened = text("supergraph.pac", open=["*.bad_edges", "base.pr_either"])
    assert re.search(r"^ +6\.1\. ", opened, re.MULTILINE)
    assert "P[A or B] ≤ P[A] + P[B]." in opened and "[cited]" in opened


def test_a_step_that_was_not_accepted_is_never_marked_as_checked():
    explained = pacverify.explain("exercise.bad_hypotheses_die", *EXAMPLES.glob("course/6_*.py"))
    assert (
        re.findall(r"\[(.*?)\]$", str(explained), re.MULTILINE) == ["NOT SHOWN"] + [UNCHECKED] * 2
    )
    assert str(explained).startswith("exercise.bad_hypotheses_die: unknown")
    assert explained.report.exit_status == 3
    assert "too few facts cited" in explained.report.results[0].reason


def test_refuted_fallacious_tested_and_assumed_claims():
    refuted = text("careless.contains_target", EXAMPLES / "broken_spec.py")
    assert "refuted" in refuted and "deleted true edge 0-1" in refuted and "checked" not in refuted
    fallacy = text("fallacy.rounding_down")
    assert re.search(
        "The fallacy.*Counterexample.*What is true.*supergraph.pac", fallacy, re.DOTALL
    )
    tested = text("runtime.zero_one_loss")
    assert "[tested]" in tested and "checked" not in tested
    assert "It is assumed, and not proved.  [cited]" in text("base.hoeffding")


def test_the_command_lists_claims_and_suggests_near_ones(cli):
    listed = cli("explain", EXAMPLES / "disjunction_spec.py")
    assert (listed.returncode, "disjunction.consistent: h fits" in listed.stdout) == (0, True)
    mistyped = cli("explain", "supergraph.pax")
    assert (mistyped.returncode, "Did you mean supergraph.pac" in mistyped.stderr) == (2, True)
    document = json.loads(
        cli("explain", "supergraph.tightest", "--format=markdown", "--json").stdout
    )
    assert document["ok"] and "\\subseteq" in document["text"]


def test_latex_compiles_for_every_proof_and_for_hostile_names(hostile, tmp_path):
    spec, name = hostile
    blocks = [
        b for c in claims_in([]) if isinstance(c, Provable) for b in lesson(c, None, Sketch())
    ]
    documents = [as_latex(blocks), text("fallacy.two_to_the_n_graphs", format="latex")]
    documents += [text(f"{name}.{claim}", spec, format="latex") for claim in ("true", "false")]
    for document in documents:
        (tmp_path / "proof.tex").write_text(document, encoding="utf-8")
        command = [find_program("pdflatex"), "-halt-on-error", "-no-shell-escape", "proof.tex"]
        done = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, check=False)
        assert done.returncode == 0, done.stdout[-800:]
        assert "\\input" not in document


def test_names_stay_text_in_markdown_and_on_the_terminal(hostile):
    spec, name = hostile
    markdown = text(f"{name}.true", spec, format="markdown")
    assert not re.search(r"(?<!\\)<[/\w]", markdown) and " *a* " not in re.sub(
        r"(?<!\\)\$.*", "", markdown
    )
    assert "\x1b" not in markdown + text(f"{name}.false", spec)


def test_things_show_themselves_in_a_notebook(hostile):
    assert "\\cap" in supergraph.supergraph._repr_markdown_()
    unchecked = supergraph_pac.pac._repr_markdown_()
    assert UNCHECKED in unchecked and "by Z3" not in unchecked
    assert "checked by Z3" in pacverify.explain(supergraph_pac.pac)._repr_markdown_()
    spec, name = hostile
    report = pacverify.check(spec, select=glob.escape(f"{name}.false"))
    for shown in report, report.results[0], report.results[0].counterexample:
        assert "<svg" in shown._repr_html_() and "<script" not in shown._repr_html_()


def test_an_induction_step_marks_everything_that_moves():
    step = "mistakes ≤ log₂(|H|) → mistakes′ ≤ log₂(|H|)"
    assert step in text("halving.mistake_bound")


def test_notation_gets_its_sentence_before_it_is_used_and_only_if_it_is():
    text = " ".join(str(pacverify.explain("supergraph.pac")).split())
    before, _, after = text.partition("The supergraph learner")
    for notation in "X[w]", "|all(Edge)|", "↦", "D^m":
        assert notation in before and notation in after
    assert "X[w]" not in str(pacverify.explain("supergraph.consistent"))
