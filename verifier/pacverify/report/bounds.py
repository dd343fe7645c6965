"""Sample bounds as a small table."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from pacverify.report.details import assumed
from pacverify.report.text import Piece, printable
from pacverify.results import own_axioms
from pacverify.results.sample_bounds import SampleBound, SampleBounds
from pacverify.support.typed_numbers import plainly


def answer(row: SampleBound, solved_for: str) -> str:
    if solved_for == "samples":
        return "no m" if row.samples is None else f"m = {row.samples:,}"
    if row.vacuous:
        return "vacuous"
    return f"ε = {plainly(row.epsilon)}" if solved_for == "epsilon" else f"δ = {plainly(row.delta)}"


def lines(bounds: SampleBounds) -> Iterator[list[Piece]]:
    width = max(len(answer(row, bounds.solved_for)) for row in bounds)
    groups = itertools.groupby(bounds, key=lambda row: row.question)
    for at, (question, rows) in enumerate(groups):
        yield from [[]] * bool(at)
        yield [(f"With probability at least 1 − δ, {question}:", "")]
        for conditions, alike in itertools.groupby(rows, key=lambda row: row.conditions):
            for row in alike:
                value = f"  {answer(row, bounds.solved_for):{width}}"
                about = f"  {row.method} ({row.theorem})" + f": {row.note}" * row.vacuous
                yield [(value, "yellow" if row.vacuous else "green"), (printable(about), "")]
                if own := own_axioms(row.assumes):
                    yield [(" " * (width + 6) + printable(assumed(own)), "")]
            yield [(" " * (width + 6) + printable(f"for {conditions}"), "")]
        if not at and lower(bounds):
            yield [(f"  {lower(bounds)}", "")]


def lower(bounds: SampleBounds) -> str:
    if bounds.lower_bound is None:
        return ""
    return f"The graph learners need m ≥ {bounds.lower_bound:,} on a hard distribution."


def tables(bounds: Iterable[SampleBound]) -> Iterator[tuple[str, list[list[str]]]]:
    """For a page: each question, with its conditions, and the bounds that answer it."""
    groups = itertools.groupby(bounds, key=lambda row: (row.question, row.conditions))
    for (question, conditions), rows in groups:
        table = [["theorem", "m", "ε", "δ", ""]]
        for row in rows:
            own = own_axioms(row.assumes)
            notes = [f"vacuous: {row.note}"] * row.vacuous + [assumed(own)] * bool(own)
            m = "none" if row.samples is None else f"{row.samples:,}"
            numbers = m, plainly(row.epsilon), plainly(row.delta)
            table.append([f"{row.method} ({row.theorem})", *numbers, "; ".join(notes)])
        yield f"With probability at least 1 − δ, {question}, for {conditions}:", table
