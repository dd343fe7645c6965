"""What every command does around its call to the Python API."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

import click

from pacverify.errors import InputError
from pacverify.report.text import printable

_INTERRUPTED = 130


def print_json(document: dict[str, Any]) -> None:
    import json

    sys.set_int_max_str_digits(0)
    click.echo(json.dumps(document))


@contextlib.contextmanager
def errors_as_statuses(as_json: bool = False) -> Iterator[None]:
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
