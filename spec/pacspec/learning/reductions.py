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
from pacspec.lang.parameters import require_closed
from pacspec.lang.value import trace
from pacspec.learning.machine import Machine
from pacspec.learning.runs import Traced, Track


def reduction(
    mine: Machine, theirs: Machine, concept: Callable[..., object], example: Callable[..., object]
) -> Traced:
    (p, a), (q, b) = ((each.problem, each.algorithm) for each in (mine, theirs))
    if a.read is None or b.read is None or p.noisy or q.noisy:
        raise SpecError("a reduction needs two learners with no free choice and no noise.")
    if (a.hypothesis, b.hypothesis) != (p.concept, q.concept):
        raise SpecError(
            "a reduction translates answers as it does targets, so it needs them of one type.",
            "Claim invariants of each learner instead.",
        )
    run = mine.run
    to_concept = trace(concept, p.concept, returns=q.concept, what=concept.__name__)
    to_example = trace(example, p.example, returns=q.example, what="example")
    for term in theirs.terms:
        require_closed(theirs.name, term, p.parameters)
    target = apply(to_concept, run.target)
    i, x = variable("i", INT), variable("x", p.example)
    shown = abstract([i], apply(to_example, apply(run.examples, i)))
    memory, tracks = b.memory_after(shown, q.labels(target, shown), run.length), []
    if b.fold:
        memory = variable(f"h_{theirs.name}", b.memory)
        tracks = [Track.of(memory, b.fold, shown, q.labels(target, shown))]
    translated = apply(to_example, x)
    labels = apply(q.label, target, translated), apply(p.label, run.target, x)
    answers = apply(b.read, memory), apply(a.read, run.memory)
    same_labels = conjoin([make(Op.EQ, *labels), apply(q.examples, target, translated)])
    # An answer need not be a possible target, so equal labels do not make equal predictions.
    said = apply(b.predict, answers[0], translated), apply(a.predict, answers[1], x)
    same_predictions = make(Op.EQ, *said)
    if a.may_be_undecided or b.may_be_undecided:
        ties = apply(b.undecided, answers[0], translated), apply(a.undecided, answers[1], x)
        same_predictions = conjoin([make(Op.EQ, *ties), make(Op.OR, ties[1], same_predictions)])
    may_be_shown = apply(p.examples, run.target, x)
    alike = provided([may_be_shown], conjoin([same_labels, same_predictions]))
    same_answers = make(Op.EQ, answers[0], apply(to_concept, answers[1]))
    body = conjoin([
        same_answers,
        revised(close([x], alike), close([x], same_labels)),
        apply(q.targets, target),
    ])  # fmt: skip
    location = here()

    def labels_agree_at(count: Term) -> list[Fact]:
        """Each step needs this instance, and the solver is poor at finding it."""
        exists = make(Op.EXISTS, abstract([x], TRUE))
        agree = provided([exists, may_be_shown], same_labels)
        return [Have(substitute(agree, {x: apply(run.examples, count)}), (), "", location)]

    return Traced(mine, body, tracks, labels_agree_at, same_answers)
