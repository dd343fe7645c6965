"""Run a checker that calls code under test, in a process of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pacverify.child import Child, ChildLostError
from pacverify.errors import InputError
from pacverify.results import Finding

if TYPE_CHECKING:
    from pacverify.subject.code import Source

IMPORT_SECONDS = 60.0
CALL_SECONDS = 5.0
MOST_SECONDS = 86_400


def require_limits(seed: int, timeout: float) -> None:
    if isinstance(seed, bool) or not isinstance(seed, int) or seed < 0:
        raise InputError(f"the seed must be a whole number, at least 0, not {seed!r}")
    if not 0 < timeout <= MOST_SECONDS:
        raise InputError(
            f"the timeout must be above 0 and at most {MOST_SECONDS} seconds, not {timeout!r}"
        )


def in_child(
    checker: str,
    *spec: object,
    source: Source,
    seed: int,
    seconds: float,
    advance: Callable[[float], None],
) -> Finding:
    """The child times each call itself. The limits here catch code that cannot be interrupted."""
    from pacverify.subject.code import CodeError

    imported = False

    def note(done: float) -> float:
        nonlocal imported
        imported = True
        advance(done)
        return 3 * seconds + 5  # a step makes three calls

    with Child(checker) as child:
        try:
            child.send(*spec, source, seed, seconds)
            finding: Finding = child.answer(IMPORT_SECONDS, note)
        except ChildLostError as lost:
            return CodeError(
                "lost", f"the process that {'ran' if imported else 'imported'} it {lost}"
            ).finding()
    return finding
