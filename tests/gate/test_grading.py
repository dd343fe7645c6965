import csv
import json
from xml.etree import ElementTree

import pytest

import pacverify
from pacverify.subject.source import labels_of

RIGHT = """
def learn(rows, labels):
    columns = zip(*(row for row, label in zip(rows, labels) if label == "yes"))
    return [column[0] if len(set(column)) == 1 else "?" for column in columns] or None
"""
HOSTILE = "<b>&\x1b[2J\x00\n::error::x\n##[error]y"
KINDS = {  # the source, how many of the class wrote it, and their marks
    "right": (RIGHT, 2, "2"),
    "any_first_row": (RIGHT.replace('label == "yes"', 'label == "yes" or row is rows[0]'), 8, "0"),
    "accepts_all": ("def learn(rows, labels): return lambda row: True", 6, "0"),
    "first_positive": (RIGHT.replace("len(set(column)) == 1", "True"), 1, "1"),
    "hangs": ("def learn(rows, labels):\n    while True: pass", 3, "0"),
    "exits": ("import sys\nsys.exit(0)", 3, "0"),
    "syntax": ("def learn(:", 3, "0"),
    "misnamed": ("def find_s(rows, labels): ...", 3, "0"),
    "=cmd|<i>": (f"raise ValueError({HOSTILE!r})", 1, "0"),
}  # fmt: skip


def test_a_class_of_30_is_graded_by_one_command(cli, write, tmp_path, monkeypatch):
    expected = {}
    for kind, (source, count, marks) in KINDS.items():
        for n in range(count):
            expected[f"{write(f'{kind}_{n}.py', source).name}:learn"] = marks
    assert len(expected) == 30
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    done = cli(
        *(
            "test",
            "find-s",
            "./:learn",
            "--labels",
            "yes,no",
            "-k",
            "fits_sample",
            "-k",
            "one_sided",
        ),
        *("--timeout", 1, "--jobs", 2, "--csv", "marks.csv", "--junit", "junit.xml"),
    )
    assert done.returncode == 1
    with (tmp_path / "marks.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["submission"].removeprefix("'"): row["score"] for row in rows} == expected
    assert {row["out_of"] for row in rows} == {"2"}
    cells = [cell for row in rows for cell in row.values()]
    assert all(cell.isprintable() and not cell.startswith(tuple("=+-@")) for cell in cells)

    suites = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert {suite.get("name") for suite in suites} == {*expected}
    assert not suites.findall(".//b") and "<b>&" in suites.find(".//failure").text

    assert "\x1b" not in done.stdout and "##[" not in done.stdout
    commands = [line for line in done.stdout.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == len(suites.findall(".//failure"))
    assert any(line.startswith("::error file=first_positive_0.py,line=1,") for line in commands)


def test_gradescope_gives_partial_credit(write, tmp_path):
    code, results = write("hw.py", KINDS["first_positive"][0]), tmp_path / "results.json"
    options = {"labels": ("yes", "no"), "gradescope": results, "points": 10}
    pacverify.test("find-s", f"{code}:learn", select=["same*", "input*"], **options)
    document = json.loads(results.read_bytes())
    assert document["score"] == 5
    assert [(t["score"], t["max_score"], t["status"]) for t in document["tests"]] == [
        (0, 5, "failed"),
        (5, 5, "passed"),
    ]
    assert {test["output_format"] for test in document["tests"]} == {"text"}
    with pytest.raises(pacverify.InputError):
        pacverify.test("find-s", f"{code}:wrong_name", **options)
    document = json.loads(results.read_bytes())
    assert (document["score"], "It defines learn" in document["output"]) == (0, True)


def test_a_claim_is_annotated_on_its_line_and_undecided_is_no_pass(
    cli, write, tmp_path, monkeypatch
):
    spec = "from pacspec import *\n\n@theorem('a')\ndef b(): return given().show(exp(1) > 0).by()"
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    done = cli("check", write("a,b.py", spec), "--json", "--junit", "junit.xml")
    assert json.loads(done.stdout)["ok"] is False
    assert done.stderr.startswith("::error file=a%2Cb.py,line=3,title=a.b%3A unknown::")
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("errors") == "1"


@pytest.mark.parametrize(
    ("typed", "labels"),
    [("yes,no", ("yes", "no")), ("+1, -1", (1, -1)), ("'1','0'", ("1", "0")), ("+,-", ("+", "-"))],
)
def test_labels_as_typed(typed, labels):
    assert labels_of(typed) == labels


@pytest.mark.parametrize("typed", ["yes", "a,b,c", "a,a", "yes,", "1,True"])
def test_labels_that_are_not_two(typed):
    with pytest.raises(pacverify.InputError, match="labels"):
        labels_of(typed)


def test_reports_from_a_subfolder_name_files_from_the_top(cli, write, tmp_path, monkeypatch):
    spec = "from pacspec import *\n@theorem('a')\ndef b(t: Real): return given().show(t > t).by()"
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path.parent))
    done = cli("check", write("s.py", spec), "--junit", "junit.xml")
    assert f"::error file={tmp_path.name}/s.py,line=2," in done.stdout
    root = ElementTree.parse(tmp_path / "junit.xml").getroot()
    (case,) = root.iter("testcase")
    assert (case.get("file"), case.get("line")) == (f"{tmp_path.name}/s.py", "2")
    for each in root, root[0]:
        assert (each.get("tests"), each.get("failures"), each.get("errors")) == ("1", "1", "0")
        assert float(each.get("time")) == float(case.get("time")) > 0
