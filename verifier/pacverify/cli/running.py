"""What every command does around its call to the Python API."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
from collections.abc import Iterator
from typing import Any, NoReturn

import click

from pacverify.errors import InputError
from pacverify.report import terminal, text
from pacverify.report.text import printable
from pacverify.results import Report

_INTERRUPTED = 130


def print_json(document: dict[str, Any]) -> None:
    import json

    sys.set_int_max_str_digits(0)
    click.echo(json.dumps(document).replace("##[", "#\\u0023["))  # a command to GitHub's runner


def print_report(report: Report, as_json: bool) -> NoReturn:
    print_json(report.to_json()) if as_json else terminal.write(text.lines(report))
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from pacverify.report.github import error_commands

        for line in error_commands(report):
            click.echo(line, err=as_json)
    sys.exit(report.exit_status)


@contextlib.contextmanager
def errors_as_statuses(as_json: bool = False) -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that children are stopped too
    try:
        yield
    except InputError as error:
        click.echo("\n".join(map(printable, f"error: {error}".split("\n"))), err=True)
        if as_json:
            print_json({"format": 1, "ok": False, "error": str(error), "results": []})
        sys.exit(2)
    except KeyboardInterrupt:
        click.echo("interrupted", err=True)
        sys.exit(_INTERRUPTED)
