"""Decide a claim about a VC dimension, and show the points behind it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from pacspec.core.facts import Statement
from pacspec.core.terms import TRUE, Term
from pacspec.core.types import INT, REAL, RecordType, Type
from pacspec.evaluate.describe import to_json, to_text
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.lang.provable import Unaided
from pacspec.lang.show import show
from pacspec.lang.value import term_of
from pacspec.learning.dimension import MOST_POINTS, Dimension
from pacverify.decide.context import Context
from pacverify.kernel.definedness import side_condition
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Gaps, Json, ShatteredSet

_MOST_DRAWN = 4  # points
_CELLS = 24  # along one side of a picture


def check_dimension(claim: Dimension, context: Context) -> Finding:
    found, shown = len(claim.found.points), _replayed(claim)
    story = [f"it shatters {', '.join(shown['names']) or 'the empty set'}"]
    if found > claim.dimension:
        story.append(f"so its dimension is at least {found}, and not {claim.dimension}")
    elif found < claim.dimension and _is_the_largest(claim, context):
        story.append(f"and it is proved to shatter no {found + 1} points")
        story.append(f"so its dimension is {found}, and not {claim.dimension}")
    elif found == MOST_POINTS:
        reason = (
            f"it shatters {found} points, and no more are tried: it may have no finite dimension"
        )
        return Finding(Verdict.UNKNOWN, reason).plus(ShatteredSet(shown))
    else:
        finding = context.prover.decide(claim)
        if finding.verdict is Verdict.UNKNOWN and finding.reason:
            finding = replace(
                finding, reason=_doubt(claim), evidence=finding.evidence.without(Gaps)
            )
        return finding.plus(ShatteredSet(shown))
    return Finding(Verdict.REFUTED, counterexample={"story": story}).plus(ShatteredSet(shown))


def _doubt(claim: Dimension) -> str:
    """The proof is not the author's, so its steps would tell them nothing."""
    known = f"its dimension is at least {len(claim.found.points)}"
    predict = claim.about.algorithm.predict.args[1].args[1]
    if (needed := side_condition(predict)) is not TRUE:
        return f"{known}. `predict` must have a value everywhere, and it needs {show(needed)}"
    return f"{known}, and the solver could not settle whether it is more"


def _is_the_largest(claim: Dimension, context: Context) -> bool:
    step = claim.proof_of(len(claim.found.points), claim.found).last_step
    truth = Unaided(claim.id, Statement((), (), step.formula), step.reasons)
    truth.effort = claim.effort
    return context.prover.decide(truth).verdict is Verdict.PROVED


def _replayed(claim: Dimension) -> Json:
    """Each labelling is the evaluator's own finding."""
    universe, algorithm = Universe({}), claim.about.algorithm
    evaluator, example = Evaluator(universe), claim.about.problem.example
    predict = evaluator.function(algorithm.predict, 2)
    points = sorted(evaluator.value(term_of(each)) for each in claim.found.points)
    hypotheses = [evaluator.value(term_of(each)) for each in claim.found.ways.values()]
    ways = {tuple(bool(predict(h, x)) for x in points): h for h in hypotheses}
    assert len(ways) == 2 ** len(points)
    is_drawn = 0 < len(points) <= _MOST_DRAWN and _axes(example)
    plane = _Plane(example, points) if is_drawn else None
    return {
        "points": [to_json(universe, example, x) for x in points],
        "names": [to_text(universe, example, x) for x in points],
        "places": plane and plane.places,
        "labellings": [
            {
                "labels": list(labels),
                "hypothesis": to_json(universe, algorithm.hypothesis, ways[labels]),
                "name": to_text(universe, algorithm.hypothesis, ways[labels]),
                "picture": plane and plane.picture(evaluator, algorithm.predict, ways[labels]),
            }
            for labels in sorted(ways)
        ],
    }


def _axes(example: Type) -> int:
    """How many numbers an example is, if it can be drawn."""
    cells = example.fields if isinstance(example, RecordType) else (example,)
    return len(cells) * (len(cells) <= 2 and {*cells} <= {REAL, INT})


class _Plane:
    """A grid of examples that has each point at the middle of a cell."""

    def __init__(self, example: Type, points: list[Concrete]) -> None:
        self._is_record = isinstance(example, RecordType)
        cells = example.fields if isinstance(example, RecordType) else (example,)
        columns = list(zip(*points, strict=True)) if self._is_record else [points]
        self._ticks = [list(_ticks(*each)) for each in zip(cells, columns, strict=True)]
        self.places = [
            [ticks.index(column[at]) for ticks, column in zip(self._ticks, columns, strict=True)]
            for at in range(len(points))
        ]

    def picture(self, evaluator: Evaluator, predict: Term, h: Concrete) -> list[str]:
        """A row of # and . for each value of the second number, if there is one."""
        says = evaluator.function(predict, 2)

        def mark(*x: Concrete) -> str:
            with contextlib.suppress(UndefinedError):
                return "#" if says(h, x if self._is_record else x[0]) else "."
            return " "

        across, *up = self._ticks
        rows = zip(*up, strict=True) if up else [()]
        return ["".join(mark(x, *y) for x in across) for y in rows]


def _ticks(type_: Type, values: Sequence[Concrete]) -> Iterator[Concrete]:
    """The values, among even steps that go past both ends."""
    low, high = min(values), max(values)
    margin = Fraction(high - low or 4, 4)
    even = (low - margin + (high - low + 2 * margin) * at / _CELLS for at in range(_CELLS + 1))
    yield from sorted({*values, *(round(each) if type_ is INT else each for each in even)})
