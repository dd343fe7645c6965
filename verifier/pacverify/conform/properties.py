"""What code is held to. Each property gets a verdict of its own."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.parameters import sizes_near
from pacspec.lang.claims import Claim
from pacspec.lang.show import show
from pacspec.learning.machine import Machine
from pacspec.learning.runs import MistakeBound
from pacverify.conform import scenarios
from pacverify.conform.teacher import MOST_STEPS, Trace, World


class Property(StrEnum):
    SAME_PREDICTIONS = "same_predictions"
    FITS_SAMPLE = "fits_sample"
    ONE_SIDED = "one_sided"
    MISTAKE_BOUND = "mistake_bound"
    ANSWERS = "answers"
    INPUT_UNCHANGED = "input_unchanged"
    NO_SHARED_STATE = "no_shared_state"


@dataclass(frozen=True)
class Standard:
    """A spec, with what it has of the optional properties."""

    machine: Machine
    never_wrongly: bool | None  # a label that the spec gives only where the target does
    most_mistakes: Term | None
    plain_values: bool = False  # categories are only letters, and numbers only small and apart

    @classmethod
    def of(cls, machine: Machine, claims: Sequence[Claim]) -> Standard:
        bounds = (
            c.most for c in claims if isinstance(c, MistakeBound) and c.machine is machine.general
        )
        return cls(machine, _safe_label(machine), next(bounds, None))

    def bound_of(self, held: Property) -> list[Term]:
        """What the property holds code to, beside the spec."""
        is_bounded = held is Property.MISTAKE_BOUND
        return [self.most_mistakes] if is_bounded and self.most_mistakes else []

    @property
    def statements(self) -> dict[Property, str]:
        """For each property that applies, what it says of the code."""
        name, most = self.machine.name, self.most_mistakes
        wrong = "negative example positive" if self.never_wrongly else "positive example negative"
        ties = ", except on a tie" * self.machine.algorithm.may_be_undecided
        texts = {
            Property.SAME_PREDICTIONS: f"predicts as the {name} spec does",
            Property.FITS_SAMPLE: "fits its sample as well as the spec does",
            Property.ONE_SIDED: self.never_wrongly is not None and f"never calls a {wrong}{ties}",
            Property.MISTAKE_BOUND: most and f"makes at most {show(most)} mistakes",
            Property.ANSWERS: "answers, with no crash, hang or exit",
            Property.INPUT_UNCHANGED: "leaves its input unchanged",
            Property.NO_SHARED_STATE: "shares no state between instances or calls",
        }
        return {each: text for each, text in texts.items() if isinstance(text, str)}


def _safe_label(machine: Machine) -> bool | None:
    """Judged from a few small runs. Code is never failed for an error that the spec makes too."""
    wrongly: set[bool] = set()
    with contextlib.suppress(NotComputableError, UndefinedError):
        world = World(machine, sizes_near(machine, 3))
        with world.meter.allowing(MOST_STEPS):
            for trace in () if machine.problem.noisy else scenarios.corner_cases(world):
                wrongly.update(_wrong_labels(trace))
    return not wrongly.pop() if len(wrongly) == 1 else None


def _wrong_labels(trace: Trace) -> Iterator[bool]:
    world, memories = trace.world, [trace.world.start]
    for x, y in trace.examples[:6]:
        memories.append(world.update(memories[-1], x, y))
    for h in {h for memory in memories for h in world.answers(memory)}:
        for x in world.of_answer.boundary(h) | world.of_target.boundary(trace.target):
            y = world.label(trace.target, x)
            if world.predict(h, x) != y and world.may_be_shown(trace.target, x):
                yield not y
