"""What every command does around its call to the Python API."""

from __future__ import annotations

import contextlib
import itertools
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

import click

from pacverify.api import destinations
from pacverify.cli import streams
from pacverify.errors import InputError, require_posix
from pacverify.report import summary, terminal
from pacverify.report.summary import Detail
from pacverify.report.text import printable
from pacverify.results import Interrupted, Report

_INTERRUPTED = 130


class _Command(click.Command):
    """Its help names the learners. They are looked up only then, as loading specs takes time."""

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from pacspec.catalogue import LEARNERS
        from pacverify.fitting import BUILTINS

        names = {"catalogue": ", ".join(LEARNERS), "builtins": ", ".join(BUILTINS)}
        self.help = (self.help or "").format_map(names)
        super().format_help_text(ctx, formatter)


class Commands(click.Group):
    """The Python API leaves no report after a wrong call. Here are the other ways to status 2."""

    command_class = _Command
    _words: Sequence[str] = ()  # of the command line, after the command

    def main(self, *arguments: Any, **options: Any) -> Any:
        try:
            require_posix()
        except InputError as error:
            click.echo(f"error: {error}", err=True)
            sys.exit(2)
        with streams.patient(on_loss=self._withdraw_reports):
            return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        self._words = [part for word in ctx.args for part in _apart(word)]
        try:
            return super().invoke(ctx)
        except click.UsageError:
            self._withdraw_reports()
            raise

    def _withdraw_reports(self) -> None:
        pairs = itertools.pairwise(self._words)
        destinations.withdraw_reports({flag[2:]: file for flag, file in pairs if flag[:2] == "--"})


def _apart(word: str) -> list[str]:
    return word.split("=", 1) if word.startswith("--") else [word]


def print_json(document: dict[str, Any]) -> None:
    import json

    sys.set_int_max_str_digits(0)
    click.echo(json.dumps(document).replace("##[", "#\\u0023["))  # a command to GitHub's runner


def _show(report: Report, as_json: bool, detail: Detail) -> None:
    print_json(report.to_json()) if as_json else terminal.write(summary.lines(report, detail))


def print_report(report: Report, as_json: bool, detail: Detail) -> NoReturn:
    _show(report, as_json, detail)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from pacverify.report.github import error_commands

        for line in error_commands(report):
            click.echo(line, err=as_json)
    sys.exit(report.exit_status)


@contextlib.contextmanager
def errors_as_statuses(as_json: bool = False) -> Iterator[None]:
    for ending in (signal.SIGTERM, signal.SIGHUP):  # so that children are stopped too
        if signal.getsignal(ending) is not signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    try:
        yield
    except (InputError, OSError) as error:  # a full disk, say
        click.echo("\n".join(map(printable, f"error: {error}".split("\n"))), err=True)
        if as_json:
            print_json({"format": 1, "ok": False, "error": str(error), "results": []})
        sys.exit(2)
    except KeyboardInterrupt as interrupt:
        if isinstance(interrupt, Interrupted):
            _show(interrupt.report, as_json, Detail.USUAL)
        click.echo("interrupted", err=True)
        sys.exit(_INTERRUPTED)
