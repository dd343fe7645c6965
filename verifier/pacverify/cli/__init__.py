"""The command line: parse, call the Python API, and print."""

from __future__ import annotations

import gc
import io
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import click

import pacverify
from pacverify.api.running import CALL_SECONDS
from pacverify.errors import InputError
from pacverify.prove.solver import Budget
from pacverify.report import terminal
from pacverify.report.text import printable
from pacverify.results import Report

_INTERRUPTED = 130

_json = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document, and nothing else."
)
_seed = click.option(
    "--seed", type=int, default=0, show_default=True, help="Seed for the tests and the solver."
)


def _timeout(default: float, meaning: str) -> Callable[[Any], Any]:
    return click.option(
        "--timeout", type=float, default=default, show_default=True, metavar="SECONDS", help=meaning
    )


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pacverify")
def main() -> None:
    """Prove PAC learners, and hold their code to the same specs.

    \b
    Exit status:
      0  everything is as expected
      1  a claim failed, or the code under test did
      2  the call or its input is wrong
      3  nothing failed, but something is undecided
    """
    gc.set_threshold(
        50_000
    )  # terms are many, small and long-lived, so frequent sweeps find nothing
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@main.command()
@click.argument("files", nargs=-1, metavar="[FILE.py]...")
@click.option(
    "-k",
    "select",
    multiple=True,
    metavar="GLOB",
    help="Only claims whose id matches. May be repeated.",
)
@_seed
@_timeout(Budget.seconds, "Stop the solver after this long on one claim.")
@_json
def check(files: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Check the claims in spec files, or the whole catalogue."""
    _run(pacverify.check, files, options, as_json)


@main.command()
@click.argument("learner")
@click.argument("code", nargs=-1, required=True, metavar="FILE.py:NAME...")
@_seed
@_timeout(CALL_SECONDS, "Fail code that takes longer than this in one call.")
@_json
def test(learner: str, code: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Test classes or functions against a learner's spec.

    LEARNER is supergraph, subgraph, conjunction, erm or version_space, or your own as
    SPEC.py:NAME. Write module:NAME for code or a spec that is installed.
    """
    _run(pacverify.test, (learner, *code), options, as_json)


def _run(
    command: Callable[..., Report],
    arguments: tuple[str, ...],
    options: dict[str, Any],
    as_json: bool,
) -> NoReturn:
    try:
        with terminal.progress_bar() as progress:
            report = command(*arguments, **options, progress=progress)
    except InputError as error:
        click.echo("\n".join(map(printable, f"error: {error}".split("\n"))), err=True)
        if as_json:
            _print_json({"format": 1, "ok": False, "error": str(error), "results": []})
        sys.exit(2)
    except KeyboardInterrupt:
        click.echo("interrupted", err=True)
        sys.exit(_INTERRUPTED)
    if as_json:
        _print_json(report.to_json())
    else:
        terminal.write(report)
    sys.exit(report.exit_status)


def _print_json(document: dict[str, Any]) -> None:
    import json

    click.echo(json.dumps(document))
