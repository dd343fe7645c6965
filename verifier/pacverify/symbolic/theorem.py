"""What the translation gives: a statement about the code, and a guide to the loops in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pacspec.core.terms import Term

# What a proof of code rests on. A baseline records each by its text.
ASSUMED = {
    "python.model": "The translation is true to CPython on its subset.",
    "python.numpy_model": "It is true to the functions of NumPy that it knows.",
    "python.finite_floats": "No number in a sample is NaN or infinite.",
    "python.plain_categories": "Each category is a whole number or a text, and no mark.",
    "python.unmixed_calls": "An object learns through one method, whose result is not used.",
    "python.enough_time_and_memory": "The code never runs out of either, and can print.",
}


class Obligation(NamedTuple):
    formula: Term
    place: str  # FILE:LINE
    trouble: str  # what may happen unless it holds


class Cell(NamedTuple):
    """A part of a loop's state, for each value of some keys."""

    keys: Sequence[Term]
    live: Term  # elsewhere it is never read
    value: Term


class Loop(NamedTuple):
    fold: Term
    state: Term  # the variable in its cells
    cells: Sequence[Cell]
    turn: Term  # the variable in `has`
    has: Term  # whether that turn is taken
    first: Term
    is_over_sample: bool


class Guide(NamedTuple):
    """For the search for invariants, and to aim the tester. Nothing in it is trusted."""

    loops: Sequence[Loop]
    spec: Term  # its memory
    labels: Term
    examples: Term  # their number
    sizes: Mapping[str, Term]
    columns: Sequence[Cell]  # the element of a sort for which the code has those numbers


class Theorem(NamedTuple):
    """The code refines the spec if, for all parameters, the givens imply each obligation."""

    parameters: Sequence[Term]
    givens: Sequence[Term]
    further: Sequence[Term]  # more givens, which few proofs need
    obligations: Sequence[Obligation]
    guide: Guide


class Aim(NamedTuple):
    """Where an obligation may fail."""

    sizes: Mapping[str, int]
    examples: int
    places: Sequence[int]  # of those that matter
