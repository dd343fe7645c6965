"""No call destroys a file, a mark or another call's work, or leaves a stale report."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import pacverify
from pacverify.gate import baseline_file

SPEC = """
from pacspec import *

@theorem("{0}")
def square(t: Real):
    return given().show(t * t >= 0).by()
"""
INSTANCE = '{"vertices": 2, "target": [], "distribution": [{"graph": [], "mass": 1}]}'
AUDIT = {"instance": "instance.json", "epsilon": 0.1, "samples": 1}


@pytest.fixture
def folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        write(f"{name}_spec.py", SPEC.format(name))
    write("learner", "def learn(n, examples): ...")
    write("lesson.ipynb", "{}")
    write("instance.json", INSTANCE)
    write("baseline.json", '{"format": 1, "axioms": {}, "check": {}, "test": {}}')
    write("days.csv", "sky,play\nsun,yes\nrain,no\n")
    write("names.txt", "0\n1\n")
    (tmp_path / "graphs").mkdir()
    write("graphs/positive/1.edgelist", "0 1\n")
    write("old.xml", "<testsuites/>")
    Path("link.xml").symlink_to("a_spec.py")
    os.link("instance.json", "same.json")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "call",
    [
        lambda: pacverify.check("b_spec.py", junit="a_spec.py"),
        lambda: pacverify.check("b_spec.py", html="./graphs/../b_spec.py"),
        lambda: pacverify.check("b_spec.py", junit="link.xml"),
        lambda: pacverify.check("b_spec.py", html="lesson.ipynb"),
        lambda: pacverify.check("b_spec.py", junit="old.xml", html="old.xml"),
        lambda: pacverify.check("b_spec.py", junit="new", emit_smt="new"),
        lambda: pacverify.check("b_spec.py", junit="b.square.1.smt2", emit_smt="."),
        lambda: pacverify.check("b_spec.py", junit="baseline.json", baseline="baseline.json"),
        lambda: pacverify.check("b_spec.py", html="new", baseline="new", update_baseline=True),
        lambda: pacverify.check("b_spec.py", baseline="a_spec.py", update_baseline=True),
        lambda: pacverify.test("supergraph", "./learner:learn", csv="learner"),
        lambda: pacverify.test("supergraph", "./learner:learn", gradescope="a_spec.py"),
        lambda: pacverify.audit("supergraph", **AUDIT, output="same.json"),
        lambda: pacverify.audit("supergraph", **AUDIT, output="new", html="new"),
        lambda: pacverify.learn("find-s", "days.csv", output="days.csv"),
        lambda: pacverify.learn("find-s", "days.csv", html="a_spec.py"),
        lambda: pacverify.learn("subgraph", "graphs", output="graphs/positive/1.edgelist"),
        lambda: pacverify.learn("subgraph", "graphs", vertices="names.txt", output="names.txt"),
    ],
)
def test_no_output_replaces_an_input_source_code_or_another_output(call, folder):
    before = contents(folder)
    with pytest.raises(pacverify.InputError, match="cannot be written"):
        call()
    assert contents(folder) == before


@pytest.mark.parametrize("slip", [["missing.py"], ["--jobs", "0"], ["--jobs", "x"], ["--jbos=1"]])
def test_after_status_2_no_earlier_report_remains(slip, folder, cli):
    pacverify.check("a_spec.py", junit="r.xml")
    Path("r.html").write_text("<!doctype html>\n<title>pacverify check</title>")
    assert cli("check", "a_spec.py", "--junit", "r.xml", "--html=r.html", *slip).returncode == 2
    assert not list(folder.glob("r.*"))


def test_after_status_2_a_file_that_is_no_report_remains(folder):
    before = contents(folder)
    with pytest.raises(pacverify.InputError, match="does not exist"):
        pacverify.test("supergraph", "missing.py:learn", csv="days.csv", junit="names.txt")
    assert contents(folder) == before


def test_a_report_is_withdrawn_if_a_later_one_cannot_be_written(folder):
    with pytest.raises(pacverify.InputError, match="No space left"):
        pacverify.check("a_spec.py", junit="r.xml", html="/dev/full")
    assert not Path("r.xml").exists()


def test_updates_that_overlap_keep_each_others_entries(folder, monkeypatch):
    """Both read the file before either writes, and each write is slow."""
    both_started, write = threading.Barrier(2, timeout=60), baseline_file.write
    monkeypatch.setattr(baseline_file, "write", lambda *given: (time.sleep(0.2), write(*given)))
    claims = [exec(SPEC.format(name), spec := {}) or spec["square"] for name in "ab"]

    def update(claim):
        def wait(doing, done):
            if not done:
                both_started.wait()

        pacverify.check(claim, baseline="baseline.json", update_baseline=True, progress=wait)

    threads = [threading.Thread(target=update, args=[claim]) for claim in claims]
    for step in threading.Thread.start, threading.Thread.join:
        for thread in threads:
            step(thread)
    assert [*json.loads(Path("baseline.json").read_bytes())["check"]] == ["a.square", "b.square"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_merge_conflict_is_named_and_kept(newline, folder):
    text = '{\n<<<<<<< HEAD\n"format": 1\n=======\n"format": 1\n>>>>>>> theirs\n}\n'
    Path("baseline.json").write_text(text, newline=newline)
    with pytest.raises(pacverify.InputError, match="merge conflict marker on line 2"):
        pacverify.check("a_spec.py", baseline="baseline.json", update_baseline=True)
    assert Path("baseline.json").read_text() == text


@pytest.mark.parametrize(("jobs", "ending"), [(1, signal.SIGINT), (2, signal.SIGTERM)])
def test_an_interrupted_class_keeps_its_marks(jobs, ending, write, tmp_path):
    write("class/a.py", "raise ValueError")
    for name in "bcd":
        write(f"class/{name}.py", f"import time\nopen('{name}.started', 'w')\ntime.sleep(50)")
    options = f"--jobs {jobs} --csv marks.csv --json --baseline b.json --update-baseline"
    command = [sys.executable, "-P", "-m", "pacverify", "test", "supergraph", "class:learn"]
    with subprocess.Popen(
        [*command, *options.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while len(list(tmp_path.glob("*.started"))) < jobs and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(ending)
        document = json.loads(run.stdout.read())
    assert (run.returncode, document["partial"], document["ok"]) == (130, True, False)
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()))
    assert [row["score"] for row in rows] == ["0", "", "", ""]
    assert all("partial" in row["first_problem"] for row in rows[1:])
    assert not (tmp_path / "b.json").exists()


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["check", "a_spec.py", "--junit=r.xml"], 0),
        (["--help"], 0),
        (["check", "missing.py", "--json"], 2),
    ],
)
def test_a_closed_pipe_changes_no_status_and_a_full_disk_is_status_2(
    arguments, status, folder, cli
):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"capture_output": False, "stderr": subprocess.PIPE}
    with os.fdopen(writer, "wb") as closed, Path("/dev/full").open("wb") as full:
        assert cli(*arguments, **streams, stdout=closed).returncode == status
        done = cli(*arguments, **streams, stdout=full)
    assert (done.returncode, "No space left" in done.stderr) == (2, True)
    assert not Path("r.xml").exists()
