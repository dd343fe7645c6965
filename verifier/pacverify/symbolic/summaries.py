"""Guess which turns of a loop write a cell, and what. The guess is checked, and is not trusted."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, subterms, variable
from pacspec.core.types import BOOL, INT, REAL
from pacverify.symbolic import formulas as f
from pacverify.symbolic.run import Run
from pacverify.symbolic.values import Table, as_type

_MOST_CASES = 6


class Write(NamedTuple):
    """If the test holds for some values of the bound variables, that turn writes the value."""

    bound: Sequence[Term]
    turn: Sequence[Term]
    test: Term
    value: Term


def writes(
    run: Run, source: Table, own: Term, after: Term, entry: Mapping[Term, Term]
) -> list[Write]:
    """`after` is what a turn makes of the cell `own`, and `entry` has the state before the loop."""
    name, cell = own, list[Term]()
    while name.op is Op.APPLY:
        name, cell = name.args[0], [name.args[1], *cell]
    old, new = f.put(own, entry), f.put(after, entry)
    if own.type is BOOL:  # most turns read no cell but the one that they write
        on, off = (f.put(after, {**entry, name: f.function(cell, each)}) for each in (TRUE, FALSE))
        keys = [variable("w", each.type) for each in source.keys]
        flips = f.put(f.ite(old, f.not_(on), off), dict(zip(source.keys, keys, strict=True)))
        return [Write(keys, keys, each, f.not_(old)) for each in _cases(flips, keys)]
    equations = [each.args for each in subterms(new) if each.op is Op.EQ]
    choices: list[Sequence[Term | None]] = [
        [*dict.fromkeys(_named_by(key, cell, equations, new.free - {*source.keys}))] or [None]
        for key in source.keys
    ]
    found = []
    for chosen in itertools.islice(itertools.product(*choices), _MOST_CASES):
        turn = [c or variable("w", key.type) for c, key in zip(chosen, source.keys, strict=True)]
        bound = [each for each, given in zip(turn, chosen, strict=True) if not given]
        value = f.put(new, dict(zip(source.keys, turn, strict=True)))
        changes, written = f.not_(f.eq(value, old)), f.outcomes(value) - f.outcomes(old)
        if bound and len(written) == 1 and (only := written.pop()).free.isdisjoint(bound):
            value = only
        elif bound:
            rank = bound[0] if source.span else f.ZERO
            writers = replace(source, keys=tuple(bound), has=f.all_of(source.at(*turn)[0], changes))
            value = f.put(value, dict(zip(bound, run.chosen(writers, rank), strict=True)))
        is_always = not (bound or choices[1:] or choices[0][1:])
        found.append(Write(bound, turn, TRUE if is_always else changes, value))
    return found


def _cases(formula: Term, keys: Sequence[Term]) -> list[Term]:
    """It holds if any of them does. An equation for a key then comes to the top of its case."""
    inner = formula.args[0] if formula.op is Op.NOT else formula
    parts = [each if inner is formula else f.not_(each) for each in inner.args if each.type is BOOL]
    is_open = any(t.op is Op.EQ and not t.free.isdisjoint(keys) for t in subterms(inner))
    found = [formula]
    if is_open and inner.op is Op.ITE:
        sides = zip((inner.args[0], f.not_(inner.args[0])), parts[1:], strict=True)
        found = [case for side in sides for case in _cases(f.all_of(*side), keys)]
    elif is_open and inner.op in (Op.AND, Op.OR):
        each = [_cases(part, keys) for part in parts]
        if (inner.op is Op.OR) == (inner is formula):
            found = [*itertools.chain(*each)]
        elif math.prod(map(len, each)) <= _MOST_CASES**2:
            found = [*itertools.starmap(f.all_of, itertools.product(*each))]
    found = [each for each in dict.fromkeys(found) if each is not FALSE]
    return found if len(found) <= _MOST_CASES**2 else [formula]


def _named_by(
    key: Term, cell: Sequence[Term], equations: Sequence[Sequence[Term]], allowed: frozenset[Term]
) -> Iterator[Term]:
    """Values of the loop's key at which an index that it computes is that of the cell."""
    for left, right in equations:
        if not (left.free | right.free).isdisjoint(cell):
            solved = [*f.solutions(key, left, right), *_halved(key, left, right)]
            yield from (each for each in solved if each.free <= allowed and each.type == key.type)


def _halved(key: Term, left: Term, right: Term) -> Iterator[Term]:
    """As in cell == 2·key + 1."""
    for term in subterms(right) if key.type is left.type is INT else ():
        if term.op is Op.MUL and key in term.args:
            step = f.known(term.args[term.args[0] is key])
            if step and step > 0:
                ratio = f.node(Op.DIV, as_type(left, REAL), as_type(f.number(step), REAL))
                yield f.node(Op.FLOOR, ratio)
