"""What it means for one learner to do, step for step, what another does."""

from __future__ import annotations

from collections.abc import Callable

from pacspec.core.errors import SpecError, here
from pacspec.core.facts import Fact, Have
from pacspec.core.ops import Op
from pacspec.core.terms import (
    TRUE,
    Term,
    abstract,
    apply,
    close,
    conjoin,
    make,
    provided,
    revised,
    substitute,
    variable,
)
from pacspec.core.types import INT
from pacspec.lang.value import trace
from pacspec.learning.machine import Machine
from pacspec.learning.runs import Traced, Track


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
    # An answer need not be a possible target, so equal labels do not make equal predictions.
    said = apply(theirs.label, answers[0], translated), apply(mine.label, answers[1], x)
    same_predictions = make(Op.EQ, *said)
    if mine.may_be_undecided or theirs.may_be_undecided:
        ties = apply(theirs.undecided, answers[0], translated), apply(mine.undecided, answers[1], x)
        same_predictions = conjoin([make(Op.EQ, *ties), make(Op.OR, ties[1], same_predictions)])
    may_be_shown = apply(mine.examples, run.target, x)
    alike = provided([may_be_shown], conjoin([same_labels, same_predictions]))
    same_answers = make(Op.EQ, answers[0], apply(to_concept, answers[1]))
    body = conjoin([
        same_answers,
        revised(close([x], alike), close([x], same_labels)),
        apply(theirs.targets, target),
    ])  # fmt: skip
    location = here()

    def labels_agree_at(count: Term) -> list[Fact]:
        """Each step needs this instance, and the solver is poor at finding it."""
        exists = make(Op.EXISTS, abstract([x], TRUE))
        agree = provided([exists, may_be_shown], same_labels)
        return [Have(substitute(agree, {x: apply(run.examples, count)}), (), "", location)]

    return Traced(mine, body, [track], labels_agree_at, same_answers)
