"""Claims about code, which are tested and never proved."""

from typing import Any

from pacspec.lang.claims import Claim
from pacspec.lang.learner import Learner, machine_of


class Implements(Claim):
    """The code at `FILE.py:NAME` or `module:NAME` predicts as the learner does.

    A relative file is looked for beside the spec.
    """

    def __init__(self, id: str, learner: Learner[Any, Any, Any], code: str) -> None:
        super().__init__(id, f"{code} predicts as the {learner.name} spec does.")
        self.machine = machine_of(learner)
        self.code = code
