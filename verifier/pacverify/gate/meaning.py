"""What a claim says, in a form that stays the same when its spec is reformatted."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from pacspec.core.ops import Op
from pacspec.core.terms import Revised, Role, Term, abstract
from pacspec.core.types import Sort, Type, components
from pacspec.lang.claims import Claim
from pacspec.lang.parameters import is_parameter
from pacspec.lang.provable import Provable
from pacspec.lang.theorems import Fallacy
from pacspec.learning.algorithm import Minimise, Read, Satisfying
from pacspec.learning.bounds import QUANTITIES, BoundHolds
from pacspec.learning.code import AboutCode, Implements
from pacspec.learning.guarantees import SampleSize
from pacspec.learning.machine import Machine, data_text, line_text
from pacspec.learning.model import ComputesModel
from pacspec.learning.runs import RunClaim

Part: TypeAlias = Term | str | bool | None


class Said(NamedTuple):
    """The text is for readers. Only the digests are compared, since a name can hide anything."""

    text: str
    digest: str  # every baseline has this one, so what goes into it must never change
    full_digest: str  # of all that is said; the oldest baselines lack it


class Meaning(NamedTuple):
    statement: Said
    setting: Said | None = None  # what the learner assumes of its examples


def meaning_of(claim: Claim) -> Meaning:
    match claim:
        case Fallacy():
            return meaning_of(claim.claim)
        case RunClaim():
            variables = [*claim.machine.run.parameters, *(track.memory for track in claim.tracks)]
            others = [track.memory.payload for track in claim.beside]  # named for the learner
            said = _said(claim.text, [claim.of_a_step, abstract(variables, claim.body)], others)
            return Meaning(said, _setting(claim.machine))
        case Provable():
            return Meaning(_said(claim.text, [abstract(claim.parameters, claim.statement.formula)]))
        case SampleSize():
            return about_spec(claim.text, claim.machine, claim.formula)
        case AboutCode():
            return about_spec(claim.text, claim.machine, claim.headline, _held_to(claim))
    loss = [_closed(claim.loss.loss.term)] if isinstance(claim, ComputesModel) else []
    return about_spec(claim.text, None, claim.text, loss)


def _held_to(claim: AboutCode) -> list[Part]:
    if isinstance(claim, BoundHolds):
        terms = filter(None, [claim.bound.tail_term, claim.bound.samples_term])
        quantities = list(QUANTITIES.values())
        return [claim.bound.guarantee.name, *(abstract(quantities, term) for term in terms)]
    return [each.most for each in claim.mistake_bounds] if isinstance(claim, Implements) else []


def _closed(term: Term) -> Term:
    return abstract(sorted(term.free, key=lambda each: each.payload), term)


def about_spec(
    text: str, machine: Machine | None, claimed: Term | str, held_to: Sequence[Part] = ()
) -> Meaning:
    """Where code is held to a spec, the whole spec is part of the statement."""
    if machine is None:
        return Meaning(_said(text, [claimed], held_to))
    algorithm, fold = machine.algorithm, machine.algorithm.fold
    parts: list[Part] = [claimed, *((fold.start, fold.update) if fold else (None, None))]
    for kind in Read, Minimise:
        parts.append(algorithm.answers.term if isinstance(algorithm.answers, kind) else None)
    # What follows is added only where it is used, so that older specs keep their digests.
    parts += [algorithm.answers.term] * isinstance(algorithm.answers, Satisfying)
    parts += [*algorithm.candidates, *map(data_text, machine.values.values())]
    own = [each for each in machine.run.parameters if not is_parameter(each)]
    held_to = [abstract(own, t) if isinstance(t, Term) and t.free & {*own} else t for t in held_to]
    return Meaning(_said(text, parts, held_to, machine.problem.parameters), _setting(machine))


def _setting(machine: Machine) -> Said:
    problem, algorithm = machine.problem, machine.algorithm
    text = "; ".join(map(line_text, problem.lines()))
    text += "; with ties left open" * algorithm.may_be_undecided
    parts: list[Part] = [problem.label, problem.targets, problem.examples, algorithm.undecided]
    parts += [problem.noisy, *problem.givens, *filter(None, [problem.rate])]
    parts += [] if machine.answers_with_concepts else [algorithm.predict]
    return _said(text, parts, (), problem.parameters)


def _said(
    text: str, parts: Sequence[Part], more: Sequence[Part] = (), parameters: Sequence[Term] = ()
) -> Said:
    def digest(parts: Sequence[Part], formerly: bool) -> str:
        return _hash(
            [
                _digest(abstract(parameters, p), formerly) if isinstance(p, Term) else p
                for p in parts
            ]
        )

    return Said(text, digest(parts, formerly=True), digest([*parts, *more], formerly=False))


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
