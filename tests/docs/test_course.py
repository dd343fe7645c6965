from pathlib import Path

import pytest

import pacverify
from pacverify.report.details import details

COURSE = Path(__file__).parents[2] / "examples" / "course"
EXERCISES = sorted(COURSE.glob("*.py"))
OUTCOMES = [
    *[("refuted", "")] * 3,
    ("vacuous", "its guard never holds"),
    ("unknown", "not inductive"),
    ("unknown", "too few facts cited for this step: (1 − error)^m ="),
    ("refuted", ""),
    ("unknown", "its witness does not refute it"),
]


@pytest.mark.parametrize(("exercise", "outcome"), list(zip(EXERCISES, OUTCOMES, strict=True)))
def test_it_fails_with_a_hint_and_its_solution_passes(exercise, outcome, write):
    failed = next(result for result in pacverify.check(exercise) if not result.ok)
    assert failed.verdict == outcome[0]
    assert outcome[1] in failed.reason
    assert details(failed)[-1].startswith("Hint: ")

    solved, diff = exercise.read_text("utf-8"), COURSE / "solutions" / f"{exercise.stem}.diff"
    lines = diff.read_text("utf-8").splitlines()[2:]
    old, new = ([line[1:] for line in lines if line.startswith(sign)] for sign in "-+")
    for before, after in zip(old, new, strict=True):
        solved = solved.replace(f"{before}\n", f"{after}\n")
    assert pacverify.check(write("solved.py", solved)).ok
