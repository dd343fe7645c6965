"""The learners that answer with a value, or a wildcard, for each attribute."""

from __future__ import annotations

import math

from pacverify import runtime
from pacverify.data.cells import lookalikes
from pacverify.data.tables import Table
from pacverify.fitting.builtin import Fitted, OnTables
from pacverify.fitting.hypothesis import Hypothesis


class Pattern(Hypothesis[list[str] | None]):
    def rows(self) -> list[list[str]]:
        pairs = zip(self.attributes, self.value or [], strict=False)
        return [["attribute", "value"], *map(list, pairs)]

    def conditions(self) -> list[str]:
        return [f"{name} = {value}" for name, value in self.rows()[1:] if value != "?"]


def find_s(table: Table) -> Fitted:
    rows = table.categories()
    model = runtime.FindSLearner().fit(rows, table.labels)
    pattern = model.pattern_ and [
        "?" if code is runtime.ANY else column.values[code]
        for code, column in zip(model.pattern_, table.columns, strict=True)
    ]
    size = math.prod(len(column.values) + 1 for column in table.columns) + 1
    values = "the attributes have no values but those in the file"
    notes = next(filter(None, (lookalikes(column.values) for column in table.columns)), [])
    return Fitted(pattern, model.predict(rows) != table.labels, size, values, notes=notes)


def conjunction(table: Table) -> Fitted:
    rows, pattern = table.booleans(), None
    model = runtime.ConjunctionLearner().fit(rows, table.labels)
    if table.labels.any():  # a literal is spelled as the first positive spells it
        fixed, first = {*model.plain_, *model.negated_}, table.grid.row(int(table.labels.argmax()))
        pattern = [first[column] if at in fixed else "?" for at, column in enumerate(table.taken)]
    size = 3 ** len(table.taken) + 1
    return Fitted(pattern, model.predict(rows) != table.labels, size)


FIND_S = OnTables(Pattern, find_s)
CONJUNCTION = OnTables(Pattern, conjunction)
