"""What `pacverify.learn` returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pacverify.results.evidence import Json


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

    def __bool__(self) -> bool:
        return self.ok

    @property
    def exit_status(self) -> int:
        return int(not self.ok)

    def to_json(self) -> dict[str, Any]:
        return {"format": 1, **vars(self)}
