"""One cut on one attribute, with the fewest mistakes."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, TypedDict

from pacverify import runtime
from pacverify.data.tables import Table
from pacverify.fitting.builtin import Fitted, OnTables
from pacverify.fitting.hypothesis import Hypothesis, exactly

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Rule(TypedDict):
    attribute: str
    index: int
    above: bool
    cut: float | None  # None is below every number


class Cut(Hypothesis[Rule]):
    is_tightest = False

    def rows(self) -> list[list[str]]:
        h = self.value
        side = "at or above" if h["above"] else "below"
        cut = "-inf" if h["cut"] is None else repr(h["cut"])
        return [["attribute", "positive", "cut"], [h["attribute"], side, cut]]

    def conditions(self) -> list[str]:
        h = self.value
        return [f"{h['attribute']} {'≥' if h['above'] else '<'} {exactly(h['cut'])}"]

    def words(self) -> list[str]:
        if self.value["cut"] is None:
            return [f"h {'accepts' if self.value['above'] else 'rejects'} everything"]
        return super().words()

    @property
    def first_axis(self) -> int:
        return self.value["index"]

    def draw(self, axes: Axes, first: int, second: int | None) -> None:
        if self.value["cut"] is not None:
            axes.axvline(self.value["cut"], color="k", lw=1, label="h")


def stump(table: Table) -> Fitted:
    rows = table.numbers()
    model = runtime.StumpLearner().fit(rows, table.labels)
    feature, cut, above, _ = model.stump_
    finite = cut if math.isfinite(cut) else None
    rule = Rule(attribute=table.attributes[feature], index=feature, above=above, cut=finite)
    # Counting only the cuts that the sample suggests would be cheating, so every float is counted.
    size = 2 * len(table.taken) * 2**64
    return Fitted(rule, model.predict(rows) != table.labels, size, numbers=rows)


STUMP = OnTables(Cut, stump, noisy=True)
