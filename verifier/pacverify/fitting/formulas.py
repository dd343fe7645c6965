"""The learners that answer with a formula over attributes that are yes or no."""

from __future__ import annotations

import math
from typing import TypedDict

from pacverify import runtime
from pacverify.data.tables import Table
from pacverify.fitting.builtin import Fitted, OnTables
from pacverify.fitting.hypothesis import Hypothesis
from pacverify.support.typed_numbers import Typed, whole

_MOST_SHOWN = 40
_MOST_LITERALS = 20


class Literal(TypedDict):
    attribute: str
    value: bool


class Rule(Literal):
    label: bool


class Rules(TypedDict):
    rules: list[Rule]
    default: bool


def _said(value: bool) -> str:
    return "yes" if value else "no"


def _text(literal: Literal) -> str:
    return f"{literal['attribute']} = {_said(literal['value'])}"


def _cut(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_SHOWN
    return lines if more <= 1 else [*lines[:_MOST_SHOWN], f"… {more:,} more; --output saves all"]


class Clauses(Hypothesis[list[list[Literal]] | None]):
    def rows(self) -> list[list[str]]:
        numbered = enumerate(self.value or [], 1)
        cells = [
            [str(at), each["attribute"], _said(each["value"])] for at, c in numbered for each in c
        ]
        return [["clause", "attribute", "value"], *cells, *[["1", "", ""]] * (self.value is None)]

    def conditions(self) -> list[str]:
        return _cut([" or ".join(map(_text, clause)) for clause in self.value or []])


class DecisionList(Hypothesis[Rules]):
    is_tightest = False

    def rows(self) -> list[list[str]]:
        rules = self.value["rules"]
        cells = [[each["attribute"], _said(each["value"]), _said(each["label"])] for each in rules]
        return [["attribute", "value", "positive"], *cells, ["", "", _said(self.value["default"])]]

    def words(self) -> list[str]:
        def verdict(label: bool) -> str:
            return "accept" if label else "reject"

        if not self.value["rules"]:
            return [f"h {verdict(self.value['default'])}s everything"]
        rules = [f"if {_text(each)}, {verdict(each['label'])}" for each in self.value["rules"]]
        lines = [*_cut(rules), f"otherwise {verdict(self.value['default'])}"]
        return ["h follows the first rule that applies:", *(f"  {each}" for each in lines)]


def k_cnf(table: Table, k: Typed = 2) -> Fitted:
    rows, most = table.booleans(), whole(k, "k", 1, _MOST_LITERALS)
    model = runtime.KCNFLearner(most).fit(rows, table.labels)
    clauses = [
        [Literal(attribute=table.attributes[at], value=value) for at, value in clause]
        for clause in model.clauses_
    ]
    short = sum(math.comb(2 * len(table.taken), length) for length in range(most + 1))
    wrong = model.predict(rows) != table.labels
    return Fitted(
        clauses if table.labels.any() else None, wrong, f"2^{short}", notes=[f"k = {most}"]
    )


def decision_list(table: Table) -> Fitted:
    rows, n = table.booleans(), len(table.taken)
    model = runtime.DecisionListLearner().fit(rows, table.labels)
    rules = [
        Rule(attribute=table.attributes[at], value=value, label=label)
        for at, value, label in model.rules_
    ]
    # No attribute is tested twice, and a shorter list can be filled up with its default.
    size = 2 * math.factorial(n) * 4**n
    wrong = model.predict(rows) != table.labels
    return Fitted(Rules(rules=rules, default=model.default_), wrong, size)


K_CNF = OnTables(Clauses, k_cnf, parameters=("k",))
DECISION_LIST = OnTables(DecisionList, decision_list)
