"""The tightest box around the positives."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pacverify import runtime
from pacverify.data.tables import Table
from pacverify.fitting.builtin import Fitted, OnTables
from pacverify.fitting.hypothesis import Hypothesis, exactly

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Box(Hypothesis[list[list[float]] | None]):
    def rows(self) -> list[list[str]]:
        pairs = zip(self.attributes, self.value or [], strict=False)
        return [["attribute", "low", "high"], *([name, *map(repr, ends)] for name, ends in pairs)]

    def conditions(self) -> list[str]:
        pairs = zip(self.attributes, self.value or [], strict=False)
        return [f"{exactly(low)} ≤ {name} ≤ {exactly(high)}" for name, (low, high) in pairs]

    def draw(self, axes: Axes, first: int, second: int | None) -> None:
        if self.value:
            left, right = self.value[first]
            low, high = (-0.5, 1.5) if second is None else self.value[second]
            xs, ys = [left, right, right, left, left], [low, low, high, high, low]
            axes.plot(xs, ys, "k", lw=1, label="h")


def rectangle(table: Table) -> Fitted:
    rows = table.numbers()
    model = runtime.RectangleLearner().fit(rows, table.labels)
    box = [list(ends) for ends in model.box_] if model.box_ else None
    return Fitted(
        box,
        model.predict(rows) != table.labels,
        None,
        numbers=rows,
        sizes={"dimensions": rows.shape[1]},
    )


RECTANGLE = OnTables(Box, rectangle)
