"""Prove those properties of a learner that make its failure probability quick to compute."""

from __future__ import annotations

from collections.abc import Callable

from pacspec.core.facts import Statement
from pacspec.core.ops import Op
from pacspec.core.terms import TRUE, Term, abstract, apply, close, conjoin, make, provided, variable
from pacspec.core.types import BOOL, INT, REAL, MapType, RecordType, leaves
from pacspec.lang.provable import Provable, Unaided
from pacspec.learning.machine import Machine
from pacspec.learning.runs import RunClaim, Traced
from pacverify.kernel.rules import Proved
from pacverify.prove.derivations import Derivations
from pacverify.results.structure import Structure


def structure_of(kernel: Derivations, machine: Machine) -> Structure:
    def holds(claim: Provable) -> bool:
        return isinstance(kernel.prove(claim), Proved)

    kinds = leaves(machine.start.type)
    if not (kinds == {BOOL} or kinds <= {INT, REAL}) or not holds(_merges(machine)):
        return Structure.NONE
    if machine.noisy or kinds != {BOOL}:
        return Structure.MERGES
    is_plain = machine.remembers_only_its_hypothesis and not machine.may_be_undecided
    if is_plain and holds(_corrects(machine)):
        return Structure.MERGES | Structure.CORRECTS
    if machine.start.type == MapType(machine.concept, BOOL) and holds(_survivors(machine)):
        return Structure.MERGES | Structure.SURVIVORS
    return Structure.MERGES


def _leafwise(relation: Callable[..., Term], *values: Term) -> Term:
    """The relation holds between the matching bits or numbers of values of one type."""
    match values[0].type:
        case RecordType(names=names):
            return conjoin(
                _leafwise(relation, *(make(Op.FIELD, each, payload=name) for each in values))
                for name in names
            )
        case MapType(key):
            at = variable("key", key)
            return close([at], _leafwise(relation, *(apply(each, at) for each in values)))
    return relation(*values)


def _differ(a: Term, b: Term) -> Term:
    return make(Op.NOT, make(Op.EQ, a, b))


def _merges(machine: Machine) -> Provable:
    def merged(start: Term, before: Term, alone: Term, after: Term) -> Term:
        if start.type is BOOL:
            either = make(Op.OR, _differ(before, start), _differ(alone, start))
            return make(Op.EQ, _differ(after, start), either)
        return make(Op.EQ, make(Op.ADD, after, start), make(Op.ADD, before, alone))

    memory, x, y = machine.run.memory, variable("x", machine.example), variable("y", BOOL)
    alone, after = (apply(machine.update, each, x, y) for each in (machine.start, memory))
    goal = _leafwise(merged, machine.start, memory, alone, after)
    return Unaided(f"{machine.name}.merges", Statement((memory, x, y), (), goal))


def _corrects(machine: Machine) -> Provable:
    run = machine.run
    h, target, x = run.memory, run.target, apply(run.examples, run.length)
    y = apply(machine.label, target, x)
    errs, changes = (
        _differ(apply(machine.label, h, x), y),
        _differ(apply(machine.update, h, x, y), h),
    )
    short_of_target = _leafwise(
        lambda start, now, goal: provided([_differ(now, start)], _differ(goal, start)),
        machine.start,
        h,
        target,
    )
    lemma = RunClaim.unlisted(f"{machine.name}.short_of_target", Traced(machine, short_of_target))
    body = Traced(machine, make(Op.EQ, errs, changes))
    return RunClaim.unlisted(f"{machine.name}.corrects", body, of_a_step=True, using=[lemma])


def _survivors(machine: Machine) -> Provable:
    memory, h, g = (
        machine.run.memory,
        variable("h", machine.concept),
        variable("g", machine.concept),
    )
    some_left = make(Op.EXISTS, abstract([g], apply(memory, g)))
    goal = conjoin([
        make(Op.EQ, apply(machine.start, h), TRUE),
        make(Op.EQ, machine.may_choose(memory, h), apply(memory, h)),
    ])  # fmt: skip
    return Unaided(f"{machine.name}.survivors", Statement((memory, h), (some_left,), goal))
