"""The learners that answer with a value, or a wildcard, for each attribute."""

from __future__ import annotations

import math
from typing import Any, TypedDict

from pacverify import runtime
from pacverify.data.cells import lookalikes
from pacverify.data.tables import Table
from pacverify.fitting.builtin import Fitted, OnTables
from pacverify.fitting.hypothesis import Hypothesis

_MOST_SHOWN = 20


class Pattern(Hypothesis[list[str] | None]):
    def rows(self) -> list[list[str]]:
        pairs = zip(self.attributes, self.value or [], strict=False)
        return [["attribute", "value"], *map(list, pairs)]

    def conditions(self) -> list[str]:
        return [f"{name} = {value}" for name, value in self.rows()[1:] if value != "?"]


class Both(TypedDict):
    specific: list[str]
    general: list[list[str]]


class Boundaries(Hypothesis[Both | None]):
    def rows(self) -> list[list[str]]:
        found = [["S", *self.value["specific"]]] if self.value else []
        found += [["G", *each] for each in self.value["general"]] if self.value else []
        return [["boundary", *self.attributes], *found]

    def words(self) -> list[str]:
        if self.value is None:
            return super().words()
        general = self.value["general"]
        each = (Pattern(each, self.attributes).conditions() for each in general[:_MOST_SHOWN])
        return [
            *Pattern(self.value["specific"], self.attributes).words(),
            "That is the most specific pattern that fits. The most general are",
            *(f"  {' and '.join(conditions) or 'anything'}" for conditions in each),
            *[f"  … {len(general):,} in all; --output saves them"] * (len(general) > _MOST_SHOWN),
        ]


def _spelled(table: Table, codes: list[Any]) -> list[str]:
    pairs = zip(codes, table.columns, strict=True)
    return ["?" if code is runtime.ANY else column.values[code] for code, column in pairs]


def candidate_elimination(table: Table) -> Fitted:
    fitted = find_s(table)
    model = runtime.CandidateEliminationLearner().fit(table.categories(), table.labels)
    if model.specific_ is None:
        return fitted
    general = [_spelled(table, each) for each in model.general_ or []]
    return fitted._replace(
        hypothesis=Both(specific=_spelled(table, model.specific_), general=general)
    )


def find_s(table: Table) -> Fitted:
    rows = table.categories()
    model = runtime.FindSLearner().fit(rows, table.labels)
    pattern = model.pattern_ and _spelled(table, model.pattern_)
    size = math.prod(count + 1 for count in table.counts_of_values()) + 1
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
CANDIDATE_ELIMINATION = OnTables(Boundaries, candidate_elimination)
