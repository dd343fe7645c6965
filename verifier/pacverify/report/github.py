"""Workflow commands, which GitHub Actions shows beside the line of a claim."""

from __future__ import annotations

from collections.abc import Iterator

from pacverify.report.text import details, printable
from pacverify.results import Report


def error_commands(report: Report) -> Iterator[str]:
    for result in report:
        if not result.ok:
            file, _, line = result.location.rpartition(":")
            place = {"file": file, "line": line} if file else {}
            named = {**place, "title": f"{result.id}: {result.verdict}"}
            fields = ",".join(f"{name}={_field(value)}" for name, value in named.items())
            message = "\n".join([printable(result.summary or result.statement), *details(result)])
            yield f"::error {fields}::{_data(message)}"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\n", "%0A")


def _field(text: str) -> str:
    return _data(printable(text)).replace(":", "%3A").replace(",", "%2C")
