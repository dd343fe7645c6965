"""Write reports and progress to a terminal, and plain text to anything else."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from pacverify.report.text import Piece, printable
from pacverify.results import Progress

if TYPE_CHECKING:
    import rich.progress

_PATIENCE = 0.5  # seconds; a check that is over by then never loads the progress bar


def write(lines: Iterable[list[Piece]]) -> None:
    coloured = not os.environ.get("NO_COLOR")
    for line in lines:
        click.echo(
            "".join(
                click.style(text, fg=colour) if colour and coloured else text
                for text, colour in line
            )
        )


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """On standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    with contextlib.ExitStack() as stack:
        bar: rich.progress.Progress | None = None

        def advance(doing: str, done: float) -> None:
            nonlocal bar
            if time.monotonic() - started < _PATIENCE:
                return
            if bar is None:
                bar = stack.enter_context(_bar())
                bar.add_task("", total=1)
            bar.update(bar.task_ids[0], completed=done, description=printable(doing))

        yield advance


def _bar() -> rich.progress.Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
