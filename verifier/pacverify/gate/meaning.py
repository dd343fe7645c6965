"""What a claim says, in a form that stays the same when its spec is reformatted."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pacspec.core.ops import Op
from pacspec.core.terms import Revised, Role, Term
from pacspec.core.types import Sort, Type, components
from pacspec.lang.claims import Part, Said


class Digests(NamedTuple):
    """The text is for readers. Only the digests are compared, since a name can hide anything."""

    text: str
    digest: str  # every baseline has this one, so what goes into it must never change
    full_digest: str  # of all that is said; the oldest baselines lack it


class Meaning(NamedTuple):
    statement: Digests
    setting: Digests | None = None  # what the learner assumes of its examples


def meaning_of(said: Said) -> Meaning:
    return Meaning(_digests(said), _digests(said.setting) if said.setting else None)


def _digests(said: Said) -> Digests:
    def digest(parts: Sequence[Part], formerly: bool) -> str:
        return _hash([_digest(p, formerly) if isinstance(p, Term) else p for p in parts])

    whole = [*said.parts, *said.more]
    return Digests(said.text, digest(said.parts, formerly=True), digest(whole, formerly=False))


def _hash(parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _spelled_out(type_: Type) -> object:
    if isinstance(type_, Sort):
        return type_.name, type_.shape.value, type_.finite, type_.ordered
    return str(type_), [_spelled_out(each) for each in components(type_)]


def _digest(closed: Term, formerly: bool) -> str:
    done: dict[object, str] = {}

    def walk(term: Term, levels: Mapping[Term, int], depth: int) -> str:
        key = (term, depth, *map(levels.get, term.free))
        if key not in done:
            done[key] = _hash(shape(term, levels, depth))
        return done[key]

    def shape(term: Term, levels: Mapping[Term, int], depth: int) -> object:
        op, args = term.op, term.args
        if op is Op.VARIABLE:
            return levels[term]
        if op is Op.LAMBDA:
            return _spelled_out(args[0].type), walk(args[1], {**levels, args[0]: depth}, depth + 1)
        if op is Op.NAMED and not isinstance(term.payload, Role):
            return shape(args[formerly and isinstance(term.payload, Revised)], levels, depth)
        detail = None if term.payload in (None, "mirrored") else str(term.payload)
        return op.name, detail, [walk(arg, levels, depth) for arg in args[op is Op.NAMED :]]

    return walk(closed, {}, 0)
