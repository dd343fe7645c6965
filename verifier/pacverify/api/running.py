"""Run a checker that calls code under test, in a process of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pacverify.child import Child, ChildLostError
from pacverify.errors import InputError
from pacverify.results import Finding

if TYPE_CHECKING:
    from pacverify.subject.code import Source

IMPORT_SECONDS = 60.0
CALL_SECONDS = 5.0
MOST_SECONDS = 86_400
MOST_JOBS = 256


def require_limits(seed: int, timeout: float, jobs: int = 1) -> None:
    if type(seed) is not int or seed < 0:
        raise InputError(f"the seed must be a whole number, at least 0, not {seed!r}")
    if not 0 < timeout <= MOST_SECONDS:
        raise InputError(
            f"the timeout must be above 0 and at most {MOST_SECONDS} seconds, not {timeout!r}"
        )
    if type(jobs) is not int or not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"jobs must be a whole number from 1 to {MOST_JOBS}, not {jobs!r}")


def answer_of(
    child: Child, *arguments: object, seconds: float, hear: Callable[[Any], None] | None = None
) -> Any:
    """The child's answer, or a CodeError if it was lost.

    The child times each call itself. The limits here catch code that cannot be interrupted.
    """
    from pacverify.subject.code import CodeError

    imported = False

    def note(news: Any) -> float:
        nonlocal imported
        imported = True
        if hear:
            hear(news)
        return 3 * seconds + 5  # a step makes three calls

    try:
        child.send(*arguments)
        return child.answer(IMPORT_SECONDS, note)
    except ChildLostError as lost:
        return CodeError("lost", f"the process that {'ran' if imported else 'imported'} it {lost}")


def in_child(
    checker: str,
    *spec: object,
    source: Source,
    seed: int,
    seconds: float,
    advance: Callable[[float], None],
) -> Finding:
    with Child(checker) as child:
        answer = answer_of(child, *spec, source, seed, seconds, seconds=seconds, hear=advance)
    return answer if isinstance(answer, Finding) else answer.finding()
