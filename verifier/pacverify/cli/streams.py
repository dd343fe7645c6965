"""Standard output and error that never raise, whoever has closed them or filled their disk."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any


class _Patient(io.FileIO):
    failure: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            return len(data) if self.failure else super().write(data)
        except OSError as error:
            self.failure = error
            return len(data)


def _replace(name: str) -> _Patient | None:
    stream = getattr(sys, name)
    if stream is not getattr(sys, f"__{name}__"):  # whoever redirected it is in charge
        return None
    raw = _Patient(stream.fileno(), "w", closefd=False) if stream else _Patient(os.devnull, "w")
    encoding = stream.encoding if stream else "utf-8"
    text = io.TextIOWrapper(
        io.BufferedWriter(raw), encoding, "backslashreplace", line_buffering=True
    )
    setattr(sys, name, text)
    return raw


@contextlib.contextmanager
def patient(on_loss: Callable[[], None]) -> Iterator[None]:
    """A reader that stops reading changes no exit status. Output that is lost makes it 2."""
    output = _replace("stdout")
    _replace("stderr")
    try:
        yield
    finally:
        sys.stdout.flush()
        if output and output.failure and not isinstance(output.failure, BrokenPipeError):
            print(
                f"error: the output cannot be written: {output.failure.strerror}.", file=sys.stderr
            )
            on_loss()
            sys.exit(2)
