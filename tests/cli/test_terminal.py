"""The terminal says what needs attention."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
CLAIMS = "-k", "supergraph.*", "-k", "fallacy.negate*", "-k", "real.*"
MINE = """
    from pacspec import *
    @axiom("mine")
    def grows(x: Real): return given(x > 0).show(exp(x) > 1)
    @theorem("mine")
    def positive(x: Real): return given(x > 0).show(exp(x) > 0).by(grows(x))
"""


def test_a_claim_that_holds_gets_one_line_and_the_base_is_named_once(cli):
    results = json.loads(cli("check", *CLAIMS, "--json").stdout)["results"]
    claims, base, outcome = cli("check", *CLAIMS).stdout.split("\n\n")
    assert [line.split()[1] for line in claims.splitlines()] == [each["id"] for each in results]
    axioms = {name.removeprefix("base.") for each in results for name in each["assumes"]}
    assert {*base.partition(":")[2].replace(",", " ").rstrip(".").split()} == axioms
    assert outcome.startswith("ok: ") and "refuted" in outcome
    told = cli("check", *CLAIMS, "-v").stdout
    assert told.count("assumes base:") == sum(bool(each["assumes"]) for each in results)
    stories = [each["counterexample"]["story"] for each in results if each["counterexample"]]
    assert stories and all(story[-1] in told for story in stories)


def test_an_axiom_of_ones_own_is_never_hidden(cli, write):
    assert "mine: grows (your own, and not tested)" in cli("check", write("mine.py", MINE)).stdout


def test_the_program_under_a_fault_runs_as_it_is_printed(cli):
    done = cli("test", "supergraph", "wrong_learner.py:learn", "-k", "same*", cwd=EXAMPLES)
    lines = done.stdout.partition("own folder:\n")[2].splitlines()
    program = "\n".join(lines[: next(at for at, line in enumerate(lines) if line[:1] in " ")])
    printed = subprocess.check_output([sys.executable, "-B", "-c", program], cwd=EXAMPLES)
    assert f"# prints {printed.decode().strip()}" in program


def test_work_that_reports_nothing_still_shows_on_a_terminal(write):
    """The spec waits for its input to close, which happens once the bar has been seen."""
    spec = write("slow.py", "import sys; sys.stdin.read()\n")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "pacverify", "bound", "--learner", f"{spec}:a", "--size", "2"]
    command += ["--epsilon", "0.1", "--delta", "0.1"]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        while b"working" not in shown:
            shown += os.read(ours, 4096)  # raises, if the command ends first
    os.close(ours)
    assert b" s  working" in shown


GIVEN = """
    from pacspec import *
    from pacspec.catalogue.supergraph import supergraph
    never = Bound("never", Guarantee.REALIZABLE, tail=lambda m: 0)
    @learns(supergraph, never, given=lambda run: run.failure(0) <= 0)
    def at_once(run, epsilon, delta):
        'No examples are needed.'
        from pacspec.catalogue.base import pr_monotone
        return pr_monotone(run.D.draws(run.m), run.fails(epsilon), run.fails(0))
"""


def test_what_a_guarantee_assumes_of_the_distribution_is_printed(cli, write):
    spec = write("given.py", GIVEN)
    assert "supergraph: only where P[fail] ≤ 0" in cli("check", spec).stdout
    assert "P[fail] ≤ 0" in cli("check", spec, "-v").stdout.splitlines()[1]
