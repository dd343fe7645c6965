"""What the user says of a sample's file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pacverify.support.files import FileName


@dataclass(frozen=True)
class Reading:
    header: bool = True
    delimiter: str | None = None
    label: str | None = None  # a column
    positive: str | None = None
    ignore: Sequence[str] = ()
    skip_missing: bool = False
    all_positive: bool = False
    labels: FileName | list[str] | None = None  # where the sample has none of its own
    encoding: str | None = None
    sheet: str | None = None
    columns: Sequence[str] = ()  # those of the example, if there is one, and of an edge's two ends
    keep_question_marks: bool = False
