from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import pacverify
from pacverify.report.details import details

COURSE = Path(__file__).parents[2] / "examples" / "course"
EXERCISES = sorted(COURSE.glob("*.py"), key=lambda file: int(file.name.partition("_")[0]))
OUTCOMES = [
    *[("refuted", "")] * 3,
    ("vacuous", "its guard never holds"),
    ("unknown", "not inductive"),
    ("unknown", "too few facts cited for this step: (1 − error)^m ="),
    ("refuted", ""),
    ("unknown", "its witness does not refute it"),
    *[("refuted", "")] * 4,
]


@pytest.mark.parametrize(("exercise", "outcome"), list(zip(EXERCISES, OUTCOMES, strict=True)))
def test_it_fails_with_a_hint_and_its_solution_passes(exercise, outcome, write):
    failed = next(result for result in pacverify.check(exercise) if not result.ok)
    assert failed.verdict == outcome[0]
    assert outcome[1] in failed.reason
    assert details(failed)[-1].startswith("Hint: ") or "shattered" in failed.evidence

    solved, diff = exercise.read_text("utf-8"), COURSE / "solutions" / f"{exercise.stem}.diff"
    lines = diff.read_text("utf-8").splitlines()[2:]
    old, new = ([line[1:] for line in lines if line.startswith(sign)] for sign in "-+")
    for before, after in zip(old, new, strict=True):
        solved = solved.replace(f"{before}\n", f"{after}\n")
    assert pacverify.check(write("solved.py", solved)).ok


def test_a_failed_induction_blames_its_step_and_not_its_base():
    lines = str(pacverify.explain("exercise.more_than_a_third", EXERCISES[4])).splitlines()
    marks = [line.rpartition("[")[2] for line in lines if line.endswith(("Z3]", "SHOWN]"))]
    assert marks[-3:] == ["checked by Z3]", "NOT SHOWN]", "NOT SHOWN]"]


def test_a_false_base_is_blamed_and_its_step_is_not_reached(write):
    spec = """
        from pacspec import *
        @theorem("mine")
        def far(n: Int):
            claim = exp(n) >= exp(n) + n - n + ite(exp(0) > 0, 0, 1)
            return given(n >= 0).show(claim).by(induction(n, claim, base=[], step=lambda k: []))
    """
    text = str(pacverify.explain("mine.far", write("spec.py", spec)))
    base, step = text.split("The base case.")[1].split("The step.")
    assert "[NOT SHOWN]" in base and step.split("[")[1].startswith("not checked")


def test_the_first_lesson_runs_in_a_kernel_and_each_result_shows_itself(tmp_path):
    lesson = nbformat.read(COURSE / "first_lesson.ipynb", 4)
    client = NotebookClient(lesson, timeout=300, resources={"metadata": {"path": str(tmp_path)}})
    with client.setup_kernel():
        for at, cell in enumerate(lesson.cells):
            client.execute_cell(cell, at)

        def completions(code):
            return client.wait_for_reply(client.kc.complete(code))["content"]["matches"]

        client.wait_for_reply(client.kc.execute("report = pacverify.check(fits)"))
        assert any(each.endswith("conformance_tests") for each in completions("pacverify.con"))
        assert any("careful.consistent" in each for each in completions('report["care'))
    outputs = [cell.outputs for cell in lesson.cells if cell.cell_type == "code"]
    assert [[each.output_type for each in own] for own in outputs] == [["execute_result"]] * 6
    shown = [own[0].data.get("text/html") or own[0].data["text/markdown"] for own in outputs]
    expected = ["hasty learner", "✗ refuted", "checked by Z3", "<td>81</td>", "74", "h has 4 edges"]
    assert all(words in each for words, each in zip(expected, shown, strict=True))
    assert "<svg" in shown[1] and "<svg" in shown[5]
