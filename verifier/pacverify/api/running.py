"""Run a checker that calls code under test, in a process of its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pacverify.child import Child, ChildLostError
from pacverify.errors import InputError

if TYPE_CHECKING:
    from pacverify.subject.source import Source

IMPORT_SECONDS = 60.0
CALL_SECONDS = 5.0
MEGABYTES = 2048
MOST_SECONDS = 86_400
MOST_JOBS = 256
_MOST_PROCESSES = 5  # for one piece of code that keeps killing them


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
    from pacverify.subject.code import IMPORTING, CodeError

    importing = True

    def note(news: Any) -> float:
        nonlocal importing
        importing = news == IMPORTING
        if hear and not importing:
            hear(news)
        return max(IMPORT_SECONDS, seconds) if importing else seconds + 5

    try:
        child.send(*arguments)
        return child.answer(IMPORT_SECONDS, note)
    except ChildLostError as lost:
        return CodeError("lost", f"the process that {'imported' if importing else 'ran'} it {lost}")


def in_child(
    checker: str,
    *spec: object,
    source: Source,
    seed: int,
    seconds: float,
    advance: Callable[[float], None],
) -> Any:
    """If a call kills the child, the checker is run again, and told not to make that call."""
    import tempfile

    from pacverify.subject.code import CodeError

    with tempfile.NamedTemporaryFile(buffering=0) as current:
        source = replace(source, call_file=current.name)
        for _ in range(_MOST_PROCESSES):
            current.seek(0)
            current.write(bytes(8))
            with Child(checker) as child:
                answer = answer_of(
                    child, *spec, source, seed, seconds, seconds=seconds, hear=advance
                )
            if not isinstance(answer, CodeError):
                return answer
            current.seek(0)
            if not (call := int.from_bytes(current.read(8))):
                break
            source = replace(source, fatal_calls={**source.fatal_calls, call: answer.what})
    return answer.finding()
