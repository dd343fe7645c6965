"""Write reports and progress to a terminal, and plain text to anything else."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from pacverify.report.text import Piece, printable
from pacverify.results import Progress

if TYPE_CHECKING:
    import rich.progress

_PATIENCE = 0.5  # seconds; a check that is over by then never loads the progress bar
_TICK = 0.2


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
    """On standard error, if that is a terminal. It moves even while the work reports nothing."""
    if not sys.stderr.isatty():
        yield None
        return
    over, started = threading.Event(), time.monotonic()
    latest: tuple[str, float | None] = "working", None

    def advance(doing: str, done: float) -> None:
        nonlocal latest
        latest = doing, done

    def show() -> None:
        if over.wait(_PATIENCE):
            return
        with _bar() as bar:
            task = bar.add_task("", total=None)
            while not over.is_set():
                doing, done = latest
                said = f"{time.monotonic() - started:.0f} s  {printable(doing)}"
                total = None if done is None else 1
                bar.update(task, total=total, completed=done, description=said, refresh=True)
                over.wait(_TICK)

    shower = threading.Thread(target=show, daemon=True)
    shower.start()
    try:
        yield advance
    finally:
        over.set()
        shower.join()


def _bar() -> rich.progress.Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    return Progress(
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
