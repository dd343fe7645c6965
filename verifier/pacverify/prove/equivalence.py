"""Whether a mutant can be told from its learner by its labels and its predictions."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Sequence

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, apply, close, conjoin, make, provided, variable
from pacspec.core.types import BOOL, RecordType
from pacspec.learning.machine import Machine
from pacspec.learning.runs import RunClaim, Traced, Track
from pacverify.kernel.rules import Proved
from pacverify.kernel.solver import OutOfTimeError, Solver
from pacverify.prove import houdini
from pacverify.prove.derivations import Derivations


def behaves_alike(original: Machine, mutant: Machine, lemmas: Sequence[RunClaim]) -> RunClaim:
    """The claim that it cannot. The lemmas are proved invariants of the original."""
    run = original.run
    labels = run.labels if original.noisy else mutant.labels(run.target, run.examples)
    memory = variable(f"mutant_{run.memory.payload}", mutant.start.type)
    x, h = variable("x", original.example), variable("h", original.concept)

    def same_label(mine: Term, theirs: Term) -> Term:
        return make(Op.EQ, apply(original.label, mine, x), apply(mutant.label, theirs, x))

    if original.hypothesis is None:
        choices = make(Op.EQ, original.may_choose(run.memory, h), mutant.may_choose(memory, h))
        variables, parts = [h, x], [choices, same_label(h, h)]
    else:
        mine, theirs = (apply(original.hypothesis, each) for each in (run.memory, memory))
        ties = [apply(original.undecided, each, x) for each in (mine, theirs)]
        predictions = provided([make(Op.NOT, ties[0])], same_label(mine, theirs))
        variables, parts = (
            [x],
            [predictions, make(Op.EQ, *ties), same_label(run.target, run.target)],
        )
    alike = provided([apply(original.examples, run.target, x)], conjoin(parts))
    body = close(
        variables, make(Op.NAMED, alike, payload="the mutant treats x as the learner does")
    )
    traced = Traced(
        original, body, [Track(memory, mutant.start, mutant.step(run.examples, labels))]
    )
    return RunClaim.unlisted(f"{original.name}.alike", traced, using=lemmas)


def is_proved(solver: Solver, kernel: Derivations, alike: RunClaim) -> bool:
    """The two memories need only agree where it matters, such as while a flag is off."""
    mine, theirs = (_fields(track.memory) for track in alike.tracks)
    equal = [make(Op.EQ, *pair) for pair in zip(mine, theirs, strict=True)]
    flags = [each for flag in mine if flag.type is BOOL for each in (flag, make(Op.NOT, flag))]
    guarded = [provided([flag], fact) for flag, fact in itertools.product(flags, equal)]
    # As a claim about the moment before a step, it needs no induction of its own.
    traced = Traced(alike.machine, alike.body, alike.tracks[1:])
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
