"""The least positive value of one attribute."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pacverify import runtime
from pacverify.data.tables import Table
from pacverify.errors import InputError
from pacverify.fitting.builtin import Fitted, OnTables
from pacverify.fitting.hypothesis import Hypothesis, exactly

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Least(Hypothesis[float | None]):
    def rows(self) -> list[list[str]]:
        found = [] if self.value is None else [[self.attributes[0], repr(self.value)]]
        return [["attribute", "at least"], *found]

    def conditions(self) -> list[str]:
        return [f"{self.attributes[0]} ≥ {exactly(self.value)}"]

    def draw(self, axes: Axes, first: int, second: int | None) -> None:
        if self.value is not None:
            axes.axvline(self.value, color="k", lw=1, label="h")


def threshold(table: Table) -> Fitted:
    if len(table.taken) != 1:
        raise InputError(
            f"threshold takes one attribute, and {table.grid.file} has {len(table.taken):,}. "
            "Leave the others out with --ignore, or let stump choose one."
        )
    rows = table.numbers()
    model = runtime.ThresholdLearner().fit(rows, table.labels)
    return Fitted(
        model.threshold_, model.predict(rows) != table.labels, None, numbers=rows, sizes={}
    )


THRESHOLD = OnTables(Least, threshold)
