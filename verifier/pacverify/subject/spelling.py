"""The ways in which people write categories and measurements."""

from __future__ import annotations

import functools
import marshal
import string
from collections.abc import Callable, Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Any

from pacspec.core.ops import Op
from pacspec.core.terms import Term, subterms
from pacspec.core.types import INT, REAL, Shape, Sort, Type, leaves
from pacspec.evaluate.spaces import HAIR, Scale
from pacspec.evaluate.universe import Universe
from pacspec.learning.machine import Machine

_ARITHMETIC = (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.POW, Op.SUM, Op.TOTAL)
_STEM = "a category whose name is the same as each other one's until its very end: "


class Spelling(StrEnum):
    """Right code does the same under each. Saved counterexamples hold these values."""

    PLAIN = "plain"  # letters, and well separated numbers
    DIGITS = "digits"  # "0", "1", …
    NUMBERS = "numbers"  # 0, 1, …
    WIDE = "wide"  # categories within each other, and measurements that are far apart
    CLOSE = "close"  # measurements that are nearly equal
    CASED = "cased"  # words that differ only in case, or by a space
    LONG = "long"  # words that differ only at the end
    DECIMAL = "decimal"  # 0.1, 0.2, …
    TINY = "tiny"
    HUGE = "huge"

    @property
    def is_read(self) -> bool:
        """Whether equal values are separate objects, as they are when they are read from a file."""
        return self in (Spelling.CASED, Spelling.LONG, Spelling.DECIMAL)


_STEPS = {
    Spelling.DECIMAL: Fraction(1, 10),
    Spelling.TINY: Fraction(1, 10**40),
    Spelling.HUGE: Fraction(10**40),
}
SCALES = {
    Spelling.CLOSE: Scale(nudge=HAIR),
    Spelling.WIDE: Scale(step=Fraction(2**34)),
    **{spelling: Scale(step, step) for spelling, step in _STEPS.items()},
}


class _Separate(list[Any]):
    def __getitem__(self, at: Any) -> Any:
        return marshal.loads(marshal.dumps(super().__getitem__(at), 2))  # 2 interns nothing


def cell_sorts(machine: Machine) -> list[Sort]:
    cells = leaves(machine.problem.example)
    return [sort for sort in machine.sorts if sort in cells and sort.shape is Shape.PLAIN]


@functools.lru_cache(maxsize=8)
def does_arithmetic(machine: Machine) -> bool:
    """On reals, in what code has to work out for itself. To count is not to round."""
    terms = list(subterms(*machine.algorithm.terms))
    sums = [t for t in terms if t.op in _ARITHMETIC and t.type is REAL]
    given = [machine.problem.example, machine.algorithm.hypothesis]
    given += (each.type for each in machine.problem.parameters)
    is_all_whole = all(REAL not in leaves(each) for each in given) and all(
        t.payload.denominator == 1 for t in terms if t.op is Op.CONSTANT
    )
    return bool(sums) and not (is_all_whole and all(map(_counts, sums)))


def _counts(term: Term) -> bool:
    """Whether it adds 0 or 1 at a time."""

    def is_step(term: Term) -> bool:
        if term.op in (Op.ITE, Op.LAMBDA):
            return all(map(is_step, term.args[1:]))
        if term.op in (Op.NAMED, Op.TO_REAL):
            return is_step(term.args[0])
        return term.op is Op.CONSTANT and term.payload in (0, 1)

    return term.op in (Op.ADD, Op.SUB, Op.SUM, Op.TOTAL) and is_step(term.args[1])


def other_spellings(machine: Machine) -> list[Spelling]:
    sorts, reals = cell_sorts(machine), REAL in leaves(machine.problem.example)
    words = [Spelling.DIGITS, Spelling.NUMBERS, Spelling.CASED, Spelling.LONG]
    found = words * any(not sort.ordered for sort in sorts)
    # A product of large whole numbers would overflow in NumPy.
    multiplies = any(t.op in (Op.MUL, Op.POW) for t in subterms(*machine.algorithm.terms))
    wholes = INT in leaves(machine.problem.example) and not multiplies
    found += [Spelling.WIDE] * (reals or bool(sorts) or wholes)
    if reals or any(sort.ordered for sort in sorts):
        found += [Spelling.CLOSE, Spelling.DECIMAL, Spelling.TINY]
    # Code that has to choose a cut may fairly put it at 1 below the least value.
    return found + [Spelling.HUGE] * (reals and machine.algorithm.read is not None)


def _letters(n: int) -> str:
    rest, last = divmod(n, len(string.ascii_lowercase))
    return (_letters(rest - 1) if rest else "") + string.ascii_lowercase[last]


def _cased(n: int) -> str:
    return ("sunny", "Sunny", "sunny ", "SUNNY")[n % 4] + "!" * (n // 4)


_CATEGORIES: Mapping[Spelling, Callable[[int], object]] = {
    Spelling.DIGITS: str,
    Spelling.NUMBERS: int,
    Spelling.WIDE: lambda n: "a" * (n + 1),
    Spelling.CASED: _cased,
    Spelling.LONG: lambda n: _STEM + _letters(n),
}


def _measurement(spelling: Spelling, n: int) -> float:
    if spelling is Spelling.WIDE:
        return float(n + 30.0 ** min(n, 10) * (n > 2))
    return float(1 + n * HAIR if spelling is Spelling.CLOSE else (n - 1) * _STEPS.get(spelling, 1))


def spelled(machine: Machine, sizes: Mapping[str, int], spelling: Spelling) -> Universe:
    def names(sort: Sort) -> list[Any]:
        count = range(sizes[sort.counted])
        if sort.ordered:
            found: list[Any] = [_measurement(spelling, n) for n in count]
        else:
            found = list(map(_CATEGORIES.get(spelling, _letters), count))
        return _Separate(found) if spelling.is_read else found

    named: dict[Type, list[Any]] = {sort: names(sort) for sort in cell_sorts(machine)}
    return Universe(sizes, named, has_floats=spelling in _STEPS)
