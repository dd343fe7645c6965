"""What a claim says, in a form that stays the same when its spec is reformatted."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from pacspec.lang.claims import Claim
from pacspec.lang.facts import Provable
from pacspec.lang.guarantees import SampleSize
from pacspec.lang.machine import Machine, line_text
from pacspec.lang.ops import Op
from pacspec.lang.runs import RunClaim
from pacspec.lang.terms import Role, Term, abstract
from pacspec.lang.theorems import Fallacy
from pacspec.lang.types import Sort, Type, components


class Said(NamedTuple):
    """The text is for readers. Only the digest is compared, since a name can hide anything."""

    text: str
    digest: str


class Meaning(NamedTuple):
    statement: Said
    setting: Said | None = None  # what the learner assumes of its examples


def meaning_of(claim: Claim) -> Meaning:
    if isinstance(claim, Fallacy):
        return meaning_of(claim.claim)
    if isinstance(claim, RunClaim):
        variables = [*claim.machine.run.parameters, *(track.memory for track in claim.tracks)]
        said = _said(claim.text, claim.of_a_step, abstract(variables, claim.body))
        return Meaning(said, _setting(claim.machine))
    if isinstance(claim, Provable):
        return Meaning(_said(claim.text, abstract(claim.parameters, claim.statement.formula)))
    own = claim.formula if isinstance(claim, SampleSize) else claim.text
    return about_spec(claim.text, getattr(claim, "machine", None), own)


def about_spec(text: str, machine: Machine | None, claimed: Term | str) -> Meaning:
    """Where code is held to a spec, the whole spec is part of the statement."""
    if machine is None:
        return Meaning(_said(text, claimed))
    parts = machine.start, machine.update, machine.hypothesis, machine.score
    return Meaning(_said(text, claimed, *parts), _setting(machine))


def _setting(machine: Machine) -> Said:
    text = "; ".join(map(line_text, machine.setting()))
    parts = machine.label, machine.targets, machine.examples, machine.undecided
    return _said(text + "; with ties left open" * machine.may_be_undecided, *parts, machine.noisy)


def _said(text: str, *parts: Term | str | bool | None) -> Said:
    return Said(text, _hash([_digest(p) if isinstance(p, Term) else p for p in parts]))


def _hash(parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _spelled_out(type_: Type) -> object:
    if isinstance(type_, Sort):
        return type_.name, type_.shape.value, type_.finite, type_.ordered
    return str(type_), [_spelled_out(each) for each in components(type_)]


def _digest(closed: Term) -> str:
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
            return shape(args[0], levels, depth)
        detail = None if term.payload in (None, "mirrored") else str(term.payload)
        return op.name, detail, [walk(arg, levels, depth) for arg in args[op is Op.NAMED :]]

    return walk(closed, {}, 0)
