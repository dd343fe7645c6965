"""The terms of which the solver knows nothing, such as sums, and which of them are spelled alike.

To the solver, two spellings of one sum are two unrelated numbers.
"""

from __future__ import annotations

import collections
import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pacspec.core.ops import Op
from pacspec.core.terms import Term, apply, make, substitute, subterms, variable
from pacspec.core.types import REAL, Type

_OPAQUE = {Op.SUM, Op.TOTAL, Op.PROBABILITY, Op.EXPECTATION, Op.EXP, Op.LN, Op.CHOOSE}


class Opaque(NamedTuple):
    term: Term
    variables: tuple[Term, ...]  # those of it that were bound where it stood


def unnamed(term: Term) -> Term:
    return unnamed(term.args[0]) if term.op is Op.NAMED else term


class Spellings:
    """Of the formulas in one step of a proof."""

    def __init__(self, scope: Iterable[Term]) -> None:
        self._scope = frozenset(scope)
        self._numbers: dict[object, int] = {}
        self._spelled: dict[object, int] = {}
        self._shared = dict[tuple[Type, int], Term]()
        self._outline = functools.cache(self._outline_of)
        self._parts = functools.cache(lambda term: {*map(self._outline, subterms(term))})

    def opaque_in(self, formulas: Iterable[Term], as_written: bool = False) -> dict[int, Opaque]:
        """By their spelling. Variables that were bound in different places now have one name."""
        found: dict[int, Opaque] = {}
        seen: set[Term] = set()
        stack = list(formulas)[::-1]
        while stack:
            if (term := unnamed(stack.pop())) not in seen:
                seen.add(term)
                stack += reversed(list(_inside(term, as_written)))
                if term.op in _OPAQUE and term.type is REAL:
                    each = self._renamed(term)
                    found.setdefault(self.of(each.term), each)
        return found

    def _renamed(self, term: Term) -> Opaque:
        loose, counts = term.free - self._scope, collections.Counter[Type]()
        names: dict[Term, Term] = {}
        for each in filter(loose.__contains__, subterms(term) if loose else ()):
            counts[each.type] += 1
            place = each.type, counts[each.type]
            names[each] = self._shared.setdefault(place, variable(each.payload, each.type))
        return Opaque(substitute(term, names), tuple(names.values()))

    def of(self, term: Term, levels: Mapping[Term, int] | None = None) -> int:
        """The same number for terms that differ only in what they call things."""
        term, levels = unnamed(term), levels or {}
        key = (term, len(levels), *map(levels.get, term.free))
        if key not in self._spelled:
            parts: Sequence[object]
            if term.op is Op.VARIABLE:
                parts = [levels.get(term, term)]
            elif term.op is Op.LAMBDA:
                parts = [self.of(term.args[1], {**levels, term.args[0]: len(levels)})]
            else:
                parts = [_detail(term), *(self.of(arg, levels) for arg in term.args)]
            self._spelled[key] = self._number((term.op, term.type, *parts))
        return self._spelled[key]

    def _number(self, key: object) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def _outline_of(self, term: Term) -> int:
        """Blind to the order of arguments, and to which bound variable is which."""
        if term.op in (Op.NAMED, Op.TO_REAL):
            return self._outline(term.args[0])
        if term.op is Op.VARIABLE:
            return self._number(term if term in self._scope else term.type)
        return self._number((term.op, _detail(term), *sorted(map(self._outline, term.args))))

    def likeness(self, a: Term, b: Term) -> float:
        """The share of their parts that they have in common."""
        mine, theirs = self._parts(a), self._parts(b)
        return len(mine & theirs) / len(mine | theirs)

    def nearest(self, term: Term, others: Iterable[Opaque]) -> list[Opaque]:
        """Those of the same kind, the most alike first."""
        kind = _kind(term)
        alike = (each for each in others if each.term is not term and _kind(each.term) == kind)
        return sorted(alike, key=lambda each: -self.likeness(term, each.term))

    def covers(self, general: Term, term: Term, holes: Sequence[Term]) -> bool:
        """Whether one term is the other, but for what stands in the holes."""
        general, term = unnamed(general), unnamed(term)
        if general.free.isdisjoint(holes):
            return self.of(general) == self.of(term)
        if general.op is Op.VARIABLE or _kind(general) != _kind(term):
            return general.op is Op.VARIABLE and general.type == term.type
        if general.op is Op.LAMBDA:
            return self.covers(apply(general, term.args[0]), term.args[1], holes)
        pairs = zip(general.args, term.args, strict=True)
        return _detail(general) == _detail(term) and all(self.covers(*p, holes) for p in pairs)

    def difference(self, a: Term, b: Term) -> tuple[Term, Term]:
        """The least parts of two terms outside which they are spelled the same."""
        mine, theirs = unnamed(a), unnamed(b)
        if _kind(mine) != _kind(theirs) or _detail(mine) != _detail(theirs):
            return a, b
        if mine.op is Op.LAMBDA:
            return self.difference(mine.args[1], apply(theirs, mine.args[0]))
        pairs = zip(mine.args, theirs.args, strict=True)
        differing = [pair for pair in pairs if self.of(pair[0]) != self.of(pair[1])]
        return self.difference(*differing[0]) if len(differing) == 1 else (a, b)


def _kind(term: Term) -> tuple[object, ...]:
    return term.op, *(arg.type for arg in term.args)


def _detail(term: Term) -> object:
    return term.payload if term.op in (Op.CONSTANT, Op.FIELD) else None


def _inside(term: Term, as_written: bool) -> Iterator[Term]:
    """Of a run of k + 1 steps, the solver sees the last step, and nothing of the others."""
    if term.op is not Op.FOLD and (term.op is not Op.TOTAL or term.type is REAL):
        yield from term.args
        return
    count = term.args[-1 if term.op is Op.FOLD else 0]
    if count.op is Op.ADD and _detail(count.args[1]) == 1 and not as_written:
        k = count.args[0]
        earlier = [make(Op.FOLD, *term.args[:2], k)] if term.op is Op.FOLD else []
        yield apply(term.args[1], *earlier, k)
