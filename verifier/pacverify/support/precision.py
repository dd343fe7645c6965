"""python-flint has one precision for the whole process, so threads take turns with it."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator

_TURN = threading.RLock()


@contextlib.contextmanager
def precision(bits: int) -> Iterator[None]:
    from flint import ctx

    with _TURN, ctx.workprec(bits):
        yield
