"""What every kind of claim has, and how the claims of a file are found."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from pacspec.core.errors import Location, here, spec_frames
from pacspec.core.terms import Term

if TYPE_CHECKING:
    from pacspec.lang.in_full import Line
    from pacspec.lang.provable import Provable
    from pacspec.learning.machine import Machine

_REGISTER = "__pacspec_claims__"


Part: TypeAlias = Term | str | bool | None


class Said(NamedTuple):
    """All that a statement depends on, for a baseline to hold a digest of. Each term is closed."""

    text: str
    parts: Sequence[Part]  # what goes into these must never change, or old baselines would fail
    more: Sequence[Part] = ()  # compared only where the baseline has a digest of them
    setting: Said | None = None  # what its learner assumes


class Claim:
    """Something that `pacverify check` gives a verdict on. A kind defines `text` and `said`."""

    machine: Machine | None = None  # the learner that it is about

    def __init__(self, id: str, docstring: str) -> None:
        """The first paragraph is the summary. One that starts "Hint:" is shown on failure."""
        self.id = id
        self.summary, *rest = (" ".join(each.split()) for each in docstring.split("\n\n"))
        self.hint = next((each for each in rest if each.startswith("Hint:")), "")
        self.location = _authors_line()
        # A claim is listed when it is made. Searching the file's variables afterwards would lose
        # one whose name was reused, and a lost claim is a check that cannot fail.
        self.namespace = _running_file()
        self._register: list[Claim] = self.namespace.setdefault(_REGISTER, [])
        self._register.append(self)

    def withdraw(self) -> None:
        """Take it off its file's list: it is an axiom, or part of another claim."""
        if self in self._register:
            self._register.remove(self)

    @property
    def text(self) -> str:
        """All that is claimed, printed from the terms that are checked."""
        raise NotImplementedError

    def said(self) -> Said:
        raise NotImplementedError

    def fine_print(self) -> list[Line]:
        """What it assumes that a summary may not mention."""
        return self.machine.fine_print() if self.machine else []

    def lemmas(self) -> Sequence[Provable]:
        """The claims that its verdict rests on directly."""
        return ()

    @property
    def is_axiom(self) -> bool:
        return False

    def finish_tracing(self) -> None:
        """Run whatever of the author's code was put off, so that its mistakes show now."""

    def _repr_markdown_(self) -> str:
        from pacspec.display.notebook import claim_markdown

        return claim_markdown(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


def _authors_line() -> Location:
    """Where a spec has the catalogue make a claim for it, that is the line of the call."""
    for frame in spec_frames():
        if frame.f_globals.get("__package__") != "pacspec.catalogue":
            return Location(frame.f_code.co_filename, frame.f_lineno)
        if frame.f_code.co_name == "<module>":
            break
    return here()


def _running_file() -> dict[str, Any]:
    module = next((f for f in spec_frames() if f.f_code.co_name == "<module>"), None)
    return module.f_globals if module else {}


def register() -> list[Claim]:
    """The list of the claims of the file that is running."""
    claims: list[Claim] = _running_file().setdefault(_REGISTER, [])
    return claims


def claims_near(claim: Claim) -> list[Claim]:
    """The claims of the file that made this one."""
    return list(claim._register)


def claims_of(module: ModuleType) -> list[Claim]:
    """The claims that running the module made, in order. Those that it imports are not its own."""
    return list(vars(module).get(_REGISTER, []))


def docstring_of(function: Callable[..., object]) -> str:
    return inspect.cleandoc(function.__doc__ or "")
