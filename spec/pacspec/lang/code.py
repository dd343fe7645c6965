"""Claims about code, which are tested and never proved."""

from typing import Any

from pacspec.lang.claims import Claim
from pacspec.lang.learner import Learner, machine_of


class Implements(Claim):
    """The code at `FILE.py:NAME` or `module:NAME` has every property that `test` looks for.

    A relative file is looked for beside the spec.
    """

    def __init__(
        self, id: str, learner: Learner[Any, Any, Any], code: str, summary: str = ""
    ) -> None:
        super().__init__(id, summary)
        self.learner, self.machine = learner, machine_of(learner)
        self.code = code

    @property
    def text(self) -> str:
        return f"{self.code} conforms to the {self.machine.name} spec"


class FailsLike(Implements):
    """On samples from a hard distribution, the code fails as often as the learner does."""

    @property
    def text(self) -> str:
        return f"{self.code} fails as often as the {self.machine.name} spec does"
