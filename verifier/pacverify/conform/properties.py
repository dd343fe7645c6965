"""What code is held to. Each property gets a verdict of its own."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from pacspec.core.terms import Term
from pacspec.lang.show import show
from pacspec.learning.machine import Machine
from pacverify.conform.goals import Goal
from pacverify.conform.setting import Setting
from pacverify.subject.boundaries import has_boundaries


class Property(StrEnum):
    SAME_PREDICTIONS = "same_predictions"
    FITS_SAMPLE = "fits_sample"
    ONE_SIDED = "one_sided"
    MISTAKE_BOUND = "mistake_bound"
    GENERAL_BOUNDARY = "general_boundary"
    ANSWERS = "answers"
    INPUT_UNCHANGED = "input_unchanged"
    NO_SHARED_STATE = "no_shared_state"
    REFINES = "refines"


PARTS_OF_REFINING = (
    Property.SAME_PREDICTIONS,
    Property.ANSWERS,
    Property.INPUT_UNCHANGED,
    Property.NO_SHARED_STATE,
)


@dataclass(frozen=True)
class Standard:
    """A spec, with what it has of the optional properties, and what a test must exercise."""

    setting: Setting
    never_wrongly: bool | None  # a label that the spec gives only where the target does
    most_mistakes: Term | None
    goals: tuple[Goal, ...]
    is_to_be_proved: bool = False

    @property
    def machine(self) -> Machine:
        return self.setting.machine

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
            Property.GENERAL_BOUNDARY: has_boundaries(self.machine)
            and "gives as G just the most general patterns that fit, once it has seen a positive",
            Property.ANSWERS: "answers, with no crash, hang or exit",
            Property.INPUT_UNCHANGED: "leaves its input unchanged",
            Property.NO_SHARED_STATE: "shares no state between instances or calls",
            Property.REFINES: self.is_to_be_proved
            and f"answers, and predicts as the {name} spec does, for every size and sample"
            + " that is not left out" * bool(self.setting.limitations()),
        }
        return {each: text for each, text in texts.items() if isinstance(text, str)}
