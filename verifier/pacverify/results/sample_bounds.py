"""What `pacverify.bound` returns."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pacverify.results import in_notebook


@dataclass(frozen=True, kw_only=True)
class SampleBound:
    """After `samples` draws, with probability at least 1 − δ, what `question` says is true."""

    method: str
    samples: int | None  # None if no number was found that meets the bound
    epsilon: Fraction
    delta: Fraction
    vacuous: bool  # it promises nothing, and `note` says why
    note: str
    question: str
    conditions: str
    theorem: str
    assumes: tuple[str, ...]

    def _repr_html_(self) -> str:
        return in_notebook(self)

    def to_json(self) -> dict[str, Any]:
        numbers = {"epsilon": float(self.epsilon), "delta": float(self.delta)}
        return {**vars(self), **numbers, "assumes": list(self.assumes)}


@dataclass(frozen=True)
class SampleBounds:
    bounds: tuple[SampleBound, ...]  # tightest first, among those with the same question
    solved_for: str
    lower_bound: int | None  # for graphs: with fewer samples, some distribution fails too often

    def __iter__(self) -> Iterator[SampleBound]:
        return iter(self.bounds)

    def __getitem__(self, method: str) -> SampleBound:
        return {each.method: each for each in reversed(self.bounds)}[method]

    def _repr_html_(self) -> str:
        return in_notebook(self)

    def _ipython_key_completions_(self) -> list[str]:
        return list(dict.fromkeys(each.method for each in self.bounds))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "bounds": [each.to_json() for each in self.bounds],
            "solved_for": self.solved_for,
            "lower_bound": self.lower_bound,
        }
