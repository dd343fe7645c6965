"""What the runs of a test may be: their sizes, their values and their samples."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from pacspec.core.types import sorts_in
from pacspec.evaluate.execute import Example
from pacspec.evaluate.universe import Concrete
from pacspec.learning.machine import Machine
from pacverify.symbolic.theorem import Aim


class Assume(IntEnum):
    """What every sample has. Each includes those before it."""

    NOTHING = 0
    NONEMPTY = 1
    SOME_POSITIVE = 2
    BOTH_LABELS = 3

    @classmethod
    def met_by(cls, examples: int, positives: int) -> Assume:
        """The most that a sample with these counts has."""
        return cls(bool(examples) + bool(positives) + (0 < positives < examples))

    @property
    def flag(self) -> str:
        return self.name.lower().replace("_", "-")


class Witness(NamedTuple):
    """A run that the spec allows, which the solver found."""

    sizes: Mapping[str, int]
    target: Concrete
    examples: tuple[Example, ...]


@dataclass(frozen=True, eq=False)
class Setting:
    machine: Machine
    plain_values: bool = False  # categories are only letters, and numbers only small and apart
    assume: Assume = Assume.NOTHING
    sizes: Mapping[str, int] = field(default_factory=dict)  # those that are fixed
    generators: bytes = b""  # the spec's own, pickled
    witnesses: tuple[Witness, ...] = ()
    spare_columns: bool = False  # whether the spec says that they do no harm
    aim: Aim | None = None  # if it is to be tested only there

    @property
    def may_widen(self) -> bool:
        return self.spare_columns and not self.sizes

    @property
    def hidden(self) -> set[str]:
        """The sizes that are not fixed, and that code cannot tell from its rows or parameters."""
        problem = self.machine.problem
        types = [problem.example, *(each.type for each in problem.parameters)]
        shown = {sort.counted for type_ in types for sort in sorts_in(type_)}
        return {sort.counted for sort in self.machine.sorts} - shown - {*self.sizes}

    def limitations(self) -> list[str]:
        """In words, for the statement of a result."""
        samples = {
            Assume.NONEMPTY: "on samples with an example",
            Assume.SOME_POSITIVE: "on samples with a positive example",
            Assume.BOTH_LABELS: "on samples with both labels",
        }
        sizes = [f"with {counted}: {size}" for counted, size in sorted(self.sizes.items())]
        return [*filter(None, [samples.get(self.assume)]), *sizes]
