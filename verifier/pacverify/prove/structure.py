"""Prove those properties of a learner that make its failure probability quick to compute."""

from __future__ import annotations

import functools
from collections.abc import Callable

from pacspec.core.facts import Statement
from pacspec.core.ops import Op
from pacspec.core.terms import TRUE, Term, abstract, apply, close, conjoin, make, provided, variable
from pacspec.core.types import BOOL, INT, REAL, MapType, RecordType, leaves
from pacspec.lang.provable import Provable, Unaided
from pacspec.learning.algorithm import Fold
from pacspec.learning.machine import Machine
from pacspec.learning.runs import RunClaim, Traced
from pacverify.kernel.rules import Proved
from pacverify.prove.derivations import Derivations
from pacverify.results.structure import Structure


def structure_of(kernel: Derivations, machine: Machine) -> Structure:
    def holds(claim: Provable) -> bool:
        return isinstance(kernel.prove(claim), Proved)

    kinds, fold = leaves(machine.algorithm.memory), machine.algorithm.fold
    is_plain = machine.algorithm.read and not machine.algorithm.may_be_undecided
    on_numbers = leaves(machine.problem.example) == {REAL} and not machine.problem.noisy
    if fold and is_plain and on_numbers and holds(_grows_a_box(machine, fold)):
        return Structure.BOXES
    if not (fold and (kinds == {BOOL} or kinds <= {INT, REAL}) and holds(_merges(machine, fold))):
        return Structure.NONE
    if machine.problem.noisy or kinds != {BOOL} or not machine.answers_with_concepts:
        return Structure.MERGES
    if (
        is_plain
        and machine.algorithm.remembers_only_its_hypothesis
        and holds(_corrects(machine, fold))
    ):
        return Structure.MERGES | Structure.CORRECTS
    if machine.algorithm.memory == MapType(machine.problem.concept, BOOL) and holds(
        _survivors(machine, fold)
    ):
        return Structure.MERGES | Structure.SURVIVORS
    return Structure.MERGES


def _for_all_parameters(machine: Machine, name: str, said: Statement) -> Provable:
    problem = machine.problem
    variables, givens = (*said.parameters, *problem.parameters), (*problem.givens, *said.givens)
    return Unaided(f"{machine.name}.{name}", Statement(variables, givens, said.goal))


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


def _merges(machine: Machine, fold: Fold) -> Provable:
    def merged(start: Term, before: Term, alone: Term, after: Term) -> Term:
        if start.type is BOOL:
            either = make(Op.OR, _differ(before, start), _differ(alone, start))
            return make(Op.EQ, _differ(after, start), either)
        return make(Op.EQ, make(Op.ADD, after, start), make(Op.ADD, before, alone))

    memory, x, y = machine.run.memory, variable("x", machine.problem.example), variable("y", BOOL)
    alone, after = (apply(fold.update, each, x, y) for each in (fold.start, memory))
    goal = _leafwise(merged, fold.start, memory, alone, after)
    return _for_all_parameters(machine, "merges", Statement((memory, x, y), (), goal))


def _grows_a_box(machine: Machine, fold: Fold) -> Provable:
    algorithm, memory = machine.algorithm, machine.run.memory
    a, b, z = (variable(name, machine.problem.example) for name in "abz")

    def after(*positives: Term) -> Term:
        return functools.reduce(lambda h, x: apply(fold.update, h, x, TRUE), positives, memory)

    def accepts(h: Term, x: Term) -> Term:
        return apply(algorithm.predict, apply(algorithm.answers.term, h), x)

    def is_between(a: Term, z: Term, b: Term) -> Term:
        ways = (conjoin([make(Op.LE, p, z), make(Op.LE, z, q)]) for p, q in ((a, b), (b, a)))
        return make(Op.OR, *ways)

    both = [accepts(memory, a), accepts(memory, b)]
    goal = conjoin([
        make(Op.EQ, after(a, b), after(b, a)),
        accepts(after(a), a),
        provided([accepts(memory, z)], accepts(after(a), z)),
        provided([accepts(memory, a)], make(Op.EQ, after(a), memory)),
        provided([*both, _leafwise(is_between, a, z, b)], accepts(memory, z)),
    ])  # fmt: skip
    return _for_all_parameters(machine, "grows_a_box", Statement((memory, a, b, z), (), goal))


def _corrects(machine: Machine, fold: Fold) -> Provable:
    run = machine.run
    h, target, x = run.memory, run.target, apply(run.examples, run.length)
    y = apply(machine.problem.label, target, x)
    errs, changes = (
        _differ(apply(machine.problem.label, h, x), y),
        _differ(apply(fold.update, h, x, y), h),
    )
    short_of_target = _leafwise(
        lambda start, now, goal: provided([_differ(now, start)], _differ(goal, start)),
        fold.start,
        h,
        target,
    )
    lemma = RunClaim.unlisted(f"{machine.name}.short_of_target", Traced(machine, short_of_target))
    body = Traced(machine, make(Op.EQ, errs, changes))
    return RunClaim.unlisted(f"{machine.name}.corrects", body, of_a_step=True, using=[lemma])


def _survivors(machine: Machine, fold: Fold) -> Provable:
    memory, h, g = (
        machine.run.memory,
        variable("h", machine.problem.concept),
        variable("g", machine.problem.concept),
    )
    some_left = make(Op.EXISTS, abstract([g], apply(memory, g)))
    goal = conjoin([
        make(Op.EQ, apply(fold.start, h), TRUE),
        make(Op.EQ, machine.algorithm.may_choose(memory, h), apply(memory, h)),
    ])  # fmt: skip
    return _for_all_parameters(machine, "survivors", Statement((memory, h), (some_left,), goal))
