"""What it means for one learner to do, step for step, what another does."""

from __future__ import annotations

from collections.abc import Callable

from pacspec.lang.errors import SpecError
from pacspec.lang.machine import Machine
from pacspec.lang.ops import Op
from pacspec.lang.runs import Traced, Track
from pacspec.lang.terms import abstract, apply, close, conjoin, make, variable
from pacspec.lang.types import INT
from pacspec.lang.value import trace


def reduction(
    mine: Machine, theirs: Machine, concept: Callable[..., object], example: Callable[..., object]
) -> Traced:
    if mine.hypothesis is None or theirs.hypothesis is None or mine.noisy or theirs.noisy:
        raise SpecError("a reduction needs two learners with no free choice and no noise.")
    run = mine.run
    to_concept = trace(concept, mine.concept, returns=theirs.concept, what=concept.__name__)
    to_example = trace(example, mine.example, returns=theirs.example, what="example")
    target = apply(to_concept, run.target)
    i, x = variable("i", INT), variable("x", mine.example)
    shown = abstract([i], apply(to_example, apply(run.examples, i)))
    memory = variable(f"h_{theirs.name}", theirs.start.type)
    track = Track(memory, theirs.start, theirs.step(shown, theirs.labels(target, shown)))
    translated = apply(to_example, x)
    labels = apply(theirs.label, target, translated), apply(mine.label, run.target, x)
    answers = apply(theirs.hypothesis, memory), apply(mine.hypothesis, run.memory)
    same_labels = conjoin([make(Op.EQ, *labels), apply(theirs.examples, target, translated)])
    body = conjoin([
        make(Op.EQ, answers[0], apply(to_concept, answers[1])),
        close([x], same_labels),
        apply(theirs.targets, target),
    ])  # fmt: skip
    return Traced(mine, body, [track])
