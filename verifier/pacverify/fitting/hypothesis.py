"""A learned hypothesis, as a report tells it, saves it and draws it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

if TYPE_CHECKING:
    from matplotlib.axes import Axes

T = TypeVar("T")


def exactly(number: float | None) -> str:
    """A rounded cut could put an example on its other side."""
    return str(number).removesuffix(".0")


@dataclass(frozen=True)
class Hypothesis(Generic[T]):
    """`value` is plain data, in the file's own names."""

    value: T
    attributes: Sequence[str]

    # Whether it is the least that accepts the positives, and so errs only on negatives.
    is_tightest: ClassVar[bool] = True

    def rows(self) -> list[list[str]]:
        """With a header."""
        raise NotImplementedError

    def conditions(self) -> list[str]:
        """What a row must meet."""
        raise NotImplementedError

    def words(self) -> list[str]:
        if self.value is None:
            return ["h rejects everything, since no example was positive"]
        lines = [f"  {each}" for each in self.conditions()]
        return ["h accepts the rows with", *lines] if lines else ["h accepts everything"]

    @property
    def first_axis(self) -> int:
        """The attribute that a plot must show."""
        return 0

    def draw(self, axes: Axes, first: int, second: int | None) -> None:
        """Over a plot of the examples on those attributes. With only one, its rows are 0 and 1."""
