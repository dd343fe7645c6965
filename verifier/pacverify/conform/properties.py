"""What code is held to. Each property gets a verdict of its own."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.universe import NotComputableError, size_for
from pacspec.lang.claims import Claim
from pacspec.lang.machine import Machine
from pacspec.lang.runs import MistakeBound
from pacspec.lang.show import show
from pacspec.lang.terms import Term
from pacverify.conform import scenarios
from pacverify.conform.teacher import World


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
        bounds = (c.most for c in claims if isinstance(c, MistakeBound) and c.machine is machine)
        return cls(machine, _safe_label(machine), next(bounds, None))

    @property
    def statements(self) -> dict[Property, str]:
        """For each property that applies, what it says of the code."""
        name, most = self.machine.name, self.most_mistakes
        wrong = "negative example positive" if self.never_wrongly else "positive example negative"
        texts = {
            Property.SAME_PREDICTIONS: f"predicts as the {name} spec does",
            Property.FITS_SAMPLE: "fits its sample as well as the spec does",
            Property.ONE_SIDED: self.never_wrongly is not None and f"never calls a {wrong}",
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
        world = World(machine, {sort.counted: size_for(sort, 3) for sort in machine.sorts})
        for trace in () if machine.noisy else scenarios.corner_cases(world):
            memories = [world.start]
            for x, y in trace.examples[:6]:
                memories.append(world.update(memories[-1], x, y))
            for h in {h for memory in memories for h in world.answers(memory)}:
                for x in world.boundary(h) | world.boundary(trace.target):
                    guess = world.label(h, x)
                    if guess != world.label(trace.target, x) and world.may_be_shown(
                        trace.target, x
                    ):
                        wrongly.add(guess)
    return not wrongly.pop() if len(wrongly) == 1 else None
