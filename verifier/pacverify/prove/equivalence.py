"""Whether a mutant can be told from its learner by its labels and its predictions."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Sequence

from pacspec.core.errors import NotComputableError
from pacspec.core.facts import Statement
from pacspec.core.ops import Op
from pacspec.core.terms import TRUE, Term, apply, close, conjoin, make, provided, variable
from pacspec.core.types import BOOL, RecordType
from pacspec.lang.provable import Unaided
from pacspec.learning.machine import Machine
from pacspec.learning.runs import RunClaim, Traced, Track
from pacverify.kernel.rules import Proved
from pacverify.kernel.solver import OutOfTimeError, Solver
from pacverify.prove import houdini
from pacverify.prove.derivations import Derivations


def behaves_alike(original: Machine, mutant: Machine, lemmas: Sequence[RunClaim]) -> RunClaim:
    """The claim that it cannot. The lemmas are proved invariants of the original."""
    run, problem, a, b = original.run, original.problem, original.algorithm, mutant.algorithm
    labels = run.labels if problem.noisy else mutant.problem.labels(run.target, run.examples)
    memory, tracks = b.memory_after(run.examples, labels, run.length), []
    if b.fold:
        memory = variable(f"mutant_{run.memory.payload}", b.memory)
        tracks = [Track.of(memory, b.fold, run.examples, labels)]
    x, h = variable("x", problem.example), variable("h", a.hypothesis)
    same_label = make(Op.EQ, *(apply(m.problem.label, run.target, x) for m in (original, mutant)))

    def same_prediction(mine: Term, theirs: Term) -> Term:
        return make(Op.EQ, apply(a.predict, mine, x), apply(b.predict, theirs, x))

    if a.read is None or b.read is None:
        choices = make(Op.EQ, a.may_choose(run.memory, h), b.may_choose(memory, h))
        variables, parts = [h, x], [choices, same_prediction(h, h)]
        parts += [] if original.answers_with_concepts else [same_label]
    else:
        mine, theirs = apply(a.read, run.memory), apply(b.read, memory)
        ties = [apply(a.undecided, each, x) for each in (mine, theirs)]
        predictions = provided([make(Op.NOT, ties[0])], same_prediction(mine, theirs))
        variables, parts = [x], [predictions, make(Op.EQ, *ties), same_label]
    alike = provided([apply(problem.examples, run.target, x)], conjoin(parts))
    body = close(
        variables, make(Op.NAMED, alike, payload="the mutant treats x as the learner does")
    )
    traced = Traced(original, body, tracks)
    return RunClaim.unlisted(f"{original.name}.alike", traced, using=lemmas)


def has_the_same_parts(kernel: Derivations, original: Machine, mutant: Machine) -> bool:
    """Whether each function has the same values wherever they count. That takes no induction."""
    problem, a, b = original.problem, original.algorithm, mutant.algorithm
    if not (a.fold and b.fold and a.read):
        return False
    target, memory = original.run.target, original.run.memory
    x, y, h = variable("x", problem.example), variable("y", BOOL), variable("h", a.hypothesis)

    def same(mine: Term, theirs: Term, *arguments: Term) -> Term:
        return (
            TRUE if mine is theirs else make(Op.EQ, *(apply(f, *arguments) for f in (mine, theirs)))
        )

    is_shown = [apply(problem.targets, target), apply(problem.examples, target, x)]
    parts = [
        same(a.fold.start, b.fold.start),
        same(a.fold.update, b.fold.update, memory, x, y),
        provided(is_shown, same(problem.label, mutant.problem.label, target, x)),
        provided([make(Op.NOT, apply(a.undecided, h, x))], same(a.predict, b.predict, h, x)),
    ]
    # Each in its own quantifier, since a variable in scope shows that its type has a value.
    closed = (close([v for v in (target, memory, x, y, h) if v in p.free], p) for p in parts)
    said = Statement(problem.parameters, problem.givens, conjoin(closed))
    return isinstance(kernel.prove(Unaided(f"{original.name}.same_parts", said)), Proved)


def is_proved(solver: Solver, kernel: Derivations, alike: RunClaim) -> bool:
    """The two memories need only agree where it matters, such as while a flag is off."""
    if not alike.tracks:
        return isinstance(kernel.prove(alike), Proved)
    mine, theirs = (_fields(track.memory) for track in alike.tracks)
    equal = [make(Op.EQ, *pair) for pair in zip(mine, theirs, strict=True)]
    flags = [each for flag in mine if flag.type is BOOL for each in (flag, make(Op.NOT, flag))]
    guarded = [provided([flag], fact) for flag, fact in itertools.product(flags, equal)]
    # As a claim about the moment before a step, it needs no induction of its own.
    traced = Traced(alike.machine, alike.body, alike.beside)
    claim = RunClaim.unlisted(alike.id, traced, of_a_step=True, using=alike.using)
    solver.begin()
    with contextlib.suppress(OutOfTimeError, NotComputableError):
        found = houdini.support(solver, claim, [*equal, *guarded])
        return found is not None and isinstance(kernel.prove(found.claim), Proved)
    return False


def _fields(value: Term) -> list[Term]:
    if not isinstance(value.type, RecordType):
        return [value]
    return [f for name in value.type.names for f in _fields(make(Op.FIELD, value, payload=name))]
