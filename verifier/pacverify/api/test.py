"""`pacverify test`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pacspec import Learner
from pacspec.lang.code import conformance_text
from pacverify.api import specs
from pacverify.api.running import CALL_SECONDS, in_child, require_limits
from pacverify.errors import InputError
from pacverify.results import Progress, Report, Result
from pacverify.subject.code import source_of


def test(
    learner: str | Learner[Any, Any, Any],
    *code: str | Callable[..., Any],
    seed: int = 0,
    timeout: float = CALL_SECONDS,
    progress: Progress | None = None,
) -> Report:
    """Test classes or functions against a learner's spec. The report has a result for each.

    Either may be given as itself, as FILE.py:NAME or as module:NAME, and the learner also by its
    name in the catalogue. `timeout` is the seconds that one call of the code may take. Raises
    `InputError` if the call is wrong.
    """
    require_limits(seed, timeout)
    if not code:
        raise InputError("there is no code to test")
    with specs.room_for_deep_terms():
        machine, sources = specs.machine_named(learner), [source_of(each) for each in code]
        results = []
        for at, source in enumerate(sources):

            def advance(share: float, at: int = at, name: str = source.shown) -> None:
                if progress:
                    progress(name, (at + share) / len(sources))

            advance(0)
            checker = "pacverify.conform.campaign:conform"
            finding = in_child(
                checker, machine, source=source, seed=seed, seconds=timeout, advance=advance
            )
            statement = conformance_text(source.shown, machine)
            results.append(
                Result.of(
                    finding, f"{machine.name}.same_predictions", statement, statement, source.shown
                )
            )
    return Report(tuple(results))


test.__test__ = False  # type: ignore[attr-defined]  # or pytest would collect it wherever it is imported
