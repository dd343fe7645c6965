"""Claims about code, which are tested and never proved."""

from typing import Any

from pacspec.lang.claims import Claim
from pacspec.lang.learner import Learner, machine_of
from pacspec.lang.machine import Machine


def conformance_text(code: str, machine: Machine) -> str:
    return f"{code} predicts as the {machine.name} spec does"


class Implements(Claim):
    """The code at `FILE.py:NAME` or `module:NAME` predicts as the learner does.

    A relative file is looked for beside the spec.
    """

    def __init__(self, id: str, learner: Learner[Any, Any, Any], code: str) -> None:
        super().__init__(id, "")
        self.machine = machine_of(learner)
        self.code = code

    @property
    def text(self) -> str:
        return conformance_text(self.code, self.machine)


class FailsLike(Implements):
    """On samples from a hard distribution, the code fails as often as the learner does."""

    @property
    def text(self) -> str:
        return f"{self.code} fails as often as the {self.machine.name} spec does"
