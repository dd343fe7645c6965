"""The command line: parse, call the Python API, and print."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import click

import pacverify
from pacverify.cli import options
from pacverify.cli.running import Commands, errors_as_statuses, print_json, print_report
from pacverify.kernel.solver import Budget
from pacverify.report import terminal
from pacverify.report.summary import Detail
from pacverify.results import Report
from pacverify.subject.limits import CALL_SECONDS

_call_timeout = options.timeout(CALL_SECONDS, "Fail code that takes longer than this in one call.")


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pacverify")
def main() -> None:
    """Prove PAC learners, and hold their code to the same specs.

    \b
    Exit status:
      0  everything is as expected
      1  a claim, the code under test or the baseline failed, or no hypothesis fits
      2  the call or its input is wrong
      3  nothing failed, but something is undecided
    """
    # Terms are many, small and long-lived. Frequent sweeps find nothing, and the last is no use.
    gc.set_threshold(20_000, 1000)
    atexit.register(gc.freeze)


@main.command()
@click.argument("files", nargs=-1, metavar="[FILE.py]...")
@options.select
@click.option("--mutate", is_flag=True, help="Report broken learners that the claims accept too.")
@click.option(
    "--solver",
    type=click.Choice(["z3", "both"]),
    default="z3",
    help="With both, cvc5 must confirm every step.",
)
@click.option("--emit-smt", metavar="DIR", help="Write each step there, as SMT-LIB 2.")
@options.baseline
@options.update_baseline
@options.junit
@options.html
@click.option("--jobs", type=int, metavar="N", help="Work in N processes; by default, one a core.")
@options.seed
@options.timeout(Budget.seconds, "Stop the solver after this long on one claim.")
@options.verbose
@options.as_json
def check(files: tuple[str, ...], **given: Any) -> None:
    """Check the claims in spec files, or the whole catalogue.

    A claim that holds gets one line, and one that fails gets its details.
    """
    _report(pacverify.check, *files, detail=Detail.FAILURES, **given)


@main.command()
@click.argument("learner")
@click.argument("code", nargs=-1, required=True, metavar="FILE.py[:NAME]...")
@options.select
@click.option("--prove", is_flag=True, help="Also prove the code itself, for every size.")
@options.parameters
@click.option("--labels", metavar="YES,NO", help="The code's own labels, such as yes,no or 1,-1.")
@click.option("--call", multiple=True, metavar="PYTHON", help="How to call it, as in f(table).")
@click.option(
    "--read", multiple=True, metavar="PYTHON", help="Where its answer is, as in pattern(answer[0])."
)
@options.arguments
@click.option(
    "--definitions-only", is_flag=True, help="Run only what NAME needs, and no demonstration."
)
@click.option("--plain-values", is_flag=True, help="Use only letters and small, separate numbers.")
@click.option(
    "--assume",
    type=click.Choice(["nonempty", "some-positive", "both-labels"]),
    help="Leave out the samples that lack this.",
)
@options.size
@options.baseline
@options.update_baseline
@options.junit
@click.option("--csv", metavar="FILE", help="Write marks, with a row for each submission.")
@click.option("--gradescope", metavar="FILE", help="Write Gradescope's results.json.")
@click.option("--points", type=float, metavar="N", help="Full marks; by default, 1 a property.")
@click.option("--pages", metavar="DIR", help="Write a page there for each submission.")
@options.html
@options.jobs
@options.seed
@_call_timeout
@options.memory
@options.verbose
@options.as_json
def test(learner: str, code: tuple[str, ...], **given: Any) -> None:
    """Test code against a learner's spec, or prove it.

    The code is a class, a function, a script or a notebook.

    LEARNER is one of {catalogue}; or your own, as SPEC.py:NAME. Write module:NAME for code or a
    spec that is installed, and a folder or a quoted glob for many files. Without :NAME, the entry
    point is found by trial, as the calling convention and the labels are.
    """
    _report(pacverify.test, learner, *code, **given)


@main.command()
@options.vertices
@options.class_size
@options.number("--epsilon", "E", "The error that is tolerated, as 0.1, 1/10 or 1e-3.")
@options.number("--delta", "D", "The probability of a larger error.")
@options.number("--samples", "M", "The number of examples.")
@options.number("--vc-dimension", "D", "The class has this VC dimension.")
@options.number("--noise", "ETA", "Each label is flipped with this probability.")
@click.option("--loss-range", nargs=2, metavar="A B", help="The loss lies in [A, B].")
@click.option("--learner", metavar="LEARNER", help="Use this learner's own theorems.")
@options.size
@options.parameters
@options.as_json
def bound(as_json: bool, **given: Any) -> None:
    """Say how many examples are enough.

    Give two of --epsilon, --delta and --samples, and each theorem gives the third. Say what the
    class is by --vertices, --class-size, --vc-dimension or --learner.
    """
    from pacverify.report import bounds

    with errors_as_statuses(as_json), terminal.progress_bar():
        answer = pacverify.bound(**given)
    print_json(answer.to_json()) if as_json else terminal.write(bounds.lines(answer))


@main.command()
@click.argument("learner")
@click.option("--instance", metavar="FILE", help="A target and a distribution, as JSON.")
@options.vertices
@options.class_size
@options.size
@options.parameters
@options.number("--epsilon", "E", "A run fails if its error is above this.", required=True)
@options.number("--samples", "M", "The number of examples.", required=True)
@options.number("--delta", "D", "The failure probability that is claimed.")
@click.option("--code", metavar="FILE.py:NAME", help="Measure this code in place of the spec.")
@click.option(
    "--runs", type=int, metavar="N", help="Runs of the code in each test; up to 10,000 by default."
)
@click.option("--output", metavar="FILE", help="Save the instance, for anyone to recheck.")
@options.html
@options.jobs
@options.seed
@_call_timeout
@options.memory
@options.verbose
@options.as_json
def audit(learner: str, **given: Any) -> None:
    """Find how often a learner fails, or attack a sample size.

    With --instance, the exact failure probability. With a size and --delta, whether --samples
    examples are enough for every distribution.

    LEARNER is one of {catalogue}; or your own, as SPEC.py:NAME.
    """
    _report(pacverify.audit, learner, **given)


@main.command()
@click.argument("arguments", nargs=-1, metavar="[ID] [FILE.py]...")
@click.option(
    "--format",
    type=click.Choice(["text", "markdown", "latex"]),
    default="text",
    help="Plain text by default. LaTeX is a whole document.",
)
@click.option("--open", multiple=True, metavar="GLOB", help="Prove these lemmas in full too.")
@options.as_json
def explain(arguments: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Show a claim's proof or counterexample. With no ID, list the claims."""
    files = [each for each in arguments if each.endswith(".py")]
    ids = [each for each in arguments if each not in files]
    if ids[1:]:
        raise click.UsageError("Give one ID.")
    with errors_as_statuses(as_json), terminal.progress_bar() as progress:
        answer = pacverify.explain(next(iter(ids), None), *files, **given, progress=progress)
    print_json(answer.to_json()) if as_json else click.echo(answer, nl=False)
    sys.exit(answer.report.exit_status)


@main.command()
@click.argument("learner")
@click.argument("data")
@click.option(
    "--label", metavar="COLUMN", help="The labels' column; in a table, the last by default."
)
@click.option("--positive", metavar="VALUE", help="The positive label. All others are negative.")
@click.option(
    "--all-positive", is_flag=True, help="There are no labels: every example is positive."
)
@click.option(
    "--no-header", "header", flag_value=False, default=True, help="The first row is data."
)
@click.option(
    "--delimiter", metavar="NAME", help="comma, semicolon, tab or space, if the guess is wrong."
)
@click.option(
    "--ignore",
    multiple=True,
    metavar="COLUMN",
    help="Leave out a column: a name, or a number from 1.",
)
@click.option("--skip-missing", is_flag=True, help="Leave out rows with an empty cell or a ?.")
@click.option("--keep-question-marks", is_flag=True, help="A ? is a value like any other.")
@click.option("--encoding", metavar="NAME", help="That of the text, such as cp1252, if not UTF-8.")
@click.option("--sheet", metavar="NAME", help="The one to read, in a workbook with several.")
@click.option(
    "--columns", default="", metavar="EXAMPLE,U,V", help="For rows of edges: their columns."
)
@click.option("--labels", metavar="FILE", help="For graphs with no labels: one on each line.")
@click.option(
    "--vertices", metavar="N|A,B,…|FILE", help="All the vertices, isolated ones included."
)
@click.option("--noisy", is_flag=True, help="For stump: accept mistakes, for a weaker guarantee.")
@options.parameters
@click.option("--delta", metavar="D", default="0.05", show_default=True, help="The guarantee's δ.")
@click.option("--output", metavar="FILE", help="Save h as .csv, .json, .graphml or .edgelist.")
@options.html
@options.as_json
def learn(learner: str, data: str, as_json: bool, **given: Any) -> None:
    """Learn from a file, and say what the result is worth.

    LEARNER is one of {builtins}.

    DATA is a table, as text, ARFF or Excel. For a learner of graphs it is rows of edges, JSON,
    DIMACS, a file that networkx reads, or a folder. Any file may be gzipped.
    """
    with errors_as_statuses(as_json), terminal.progress_bar():
        learned = pacverify.learn(learner, data, **given)
    from pacverify.report import hypotheses

    print_json(learned.to_json()) if as_json else terminal.write(hypotheses.lines(learned))
    sys.exit(learned.exit_status)


def _report(
    command: Callable[..., Report],
    *arguments: str,
    as_json: bool,
    verbose: bool,
    detail: Detail = Detail.USUAL,
    **given: Any,
) -> NoReturn:
    with errors_as_statuses(as_json), terminal.progress_bar() as progress:
        report = command(*arguments, **given, progress=progress)
    print_report(report, as_json, Detail.ALL if verbose else detail)
