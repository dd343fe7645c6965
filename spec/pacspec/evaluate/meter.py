"""Count the work of evaluating a spec, so that a budget is the same on every machine."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator

from pacspec.core.errors import NotComputableError


class Meter:
    """A step is one turn of a loop: one term of a sum, or one entry of a map."""

    def __init__(self, limit: float = math.inf) -> None:
        self.steps = 0
        self._limit = limit
        self._error: type[BaseException] = NotComputableError

    def charge(self, steps: int) -> None:
        if self.steps + steps > self._limit:
            raise self._error("it takes too much work")
        self.steps += steps

    @contextlib.contextmanager
    def allowing(
        self, steps: float, error: type[BaseException] = NotComputableError
    ) -> Iterator[None]:
        """Raise `error` past so many more steps, or at a limit that is already in force."""
        before = self._limit, self._error
        self._limit, self._error = min(self._limit, self.steps + steps), error
        try:
            yield
        finally:
            self._limit, self._error = before
