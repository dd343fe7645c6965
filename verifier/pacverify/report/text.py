"""Lines of text, each in pieces that a terminal may colour."""

from __future__ import annotations

import re
from collections.abc import Iterable

Piece = tuple[str, str]  # text, and a colour or ""


class Code(str):
    """A line that a reader will paste, and so is never indented."""


def printable(text: str) -> str:
    """Users' text cannot drive the terminal, start a line of its own or command a CI runner."""
    if not text.isprintable():
        from pacspec.display import documents

        text = documents.printable(text)
    return re.sub(r"^(\s*:):", r"\1 :", text).replace("##[", "## [")


def signs(labels: Iterable[object]) -> str:
    return " ".join("+" if each else "−" for each in labels)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
