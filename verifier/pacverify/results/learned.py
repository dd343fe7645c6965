"""What `pacverify.learn` returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, NamedTuple

from pacverify.results import in_notebook
from pacverify.results.evidence import Json


class Seen(NamedTuple):
    """What a page tells of the data."""

    source: str = ""  # the file's name
    positives: Any = None  # some of those rows, as an array, if the table can be plotted
    negatives: Any = None


@dataclass(frozen=True, kw_only=True)
class Learned:
    """docs/learning.md describes each field."""

    learner: str
    hypothesis: Any
    examples: int
    positives: int
    consistent: bool
    ok: bool
    mistakes: int  # of the hypothesis, on the sample
    conflicts: Sequence[Json]
    guarantee: Json | None
    attributes: Sequence[str] | None = None
    vertices: int | None = None
    notes: Sequence[str] = ()

    _seen: ClassVar[Seen] = Seen()  # no field, since every field is plain data

    def _repr_html_(self) -> str:
        return in_notebook(self)

    def __bool__(self) -> bool:
        return self.ok

    @property
    def exit_status(self) -> int:
        return int(not self.ok)

    def to_json(self) -> dict[str, Any]:
        return {"format": 1, **{each.name: getattr(self, each.name) for each in fields(self)}}
