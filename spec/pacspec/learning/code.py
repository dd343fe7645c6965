"""Claims about code, which are tested and never proved."""

from collections.abc import Mapping, Sequence

from pacspec.lang.claims import Claim, Part, Said, claims_near
from pacspec.lang.in_full import Line, in_full
from pacspec.learning.learner import AnyLearner, claims_beside, machine_of
from pacspec.learning.machine import Machine
from pacspec.learning.runs import MistakeBound
from pacspec.learning.said import about_spec


class AboutCode(Claim):
    """`code` is `FILE.py:NAME` or `module:NAME`. A relative file is looked for beside the spec."""

    machine: Machine

    def __init__(
        self,
        id: str,
        learner: AnyLearner,
        code: str,
        summary: str = "",
        *,
        parameters: Mapping[str, object] | None = None,
    ) -> None:
        self.learner, self.machine = learner, machine_of(learner).fixed(parameters)
        super().__init__(id, summary)
        self.code = code

    @property
    def headline(self) -> str:
        """Baselines hold a digest of these very words."""
        raise NotImplementedError

    def lines(self) -> list[Line]:
        return [(self.headline, None)]

    @property
    def text(self) -> str:
        return in_full(*self.lines(), *self.machine.fine_print())

    def held_to(self) -> Sequence[Part]:
        """What the code is held to, beside the spec."""
        return ()

    def said(self) -> Said:
        return about_spec(self.text, self.machine, self.headline, self.held_to())


class Implements(AboutCode):
    """The code has every property that `test` looks for."""

    @property
    def headline(self) -> str:
        return f"{self.code} conforms to the {self.machine.name} spec"

    @property
    def mistake_bounds(self) -> list[MistakeBound]:
        near = dict.fromkeys([*claims_near(self), *claims_beside(self.learner)])
        return [
            c for c in near if isinstance(c, MistakeBound) and c.machine is self.machine.general
        ]

    def lines(self) -> list[Line]:
        return super().lines() + [("mistakes ≤", each.most) for each in self.mistake_bounds]

    def held_to(self) -> Sequence[Part]:
        return [each.most for each in self.mistake_bounds]


class FailsLike(Implements):
    """On samples from a hard distribution, the code fails as often as the learner does."""

    @property
    def headline(self) -> str:
        return f"{self.code} fails as often as the {self.machine.name} spec does"

    @property
    def mistake_bounds(self) -> list[MistakeBound]:
        return []
