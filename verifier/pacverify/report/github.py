"""Workflow commands, which GitHub Actions shows beside the line of a claim."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from pacverify.report.details import details
from pacverify.report.text import printable
from pacverify.results import Report


def error_commands(report: Report) -> Iterator[str]:
    for result in report:
        if not result.ok:
            file, _, line = result.location.rpartition(":")
            place = {"file": from_the_checkout(file), "line": line} if file else {}
            named = {**place, "title": f"{result.id}: {result.verdict}"}
            fields = ",".join(f"{name}={_field(value)}" for name, value in named.items())
            message = "\n".join([printable(result.summary or result.statement), *details(result)])
            yield f"::error {fields}::{_data(message)}"


def from_the_checkout(file: str) -> str:
    """GitHub looks for a file from the top of the repository, wherever the command was run."""
    top, path = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve(), Path(file).resolve()
    return str(path.relative_to(top)) if path.is_file() and path.is_relative_to(top) else file


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\n", "%0A")


def _field(text: str) -> str:
    return _data(printable(text)).replace(":", "%3A").replace(",", "%2C")
