"""Work done in a child process, which can be stopped whatever it is doing.

The child serves calls of one function. Its answers travel on a channel of their own, so nothing
that it prints can be taken for one, and it has no standard input.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import os
import pickle
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    import subprocess

# Terms are at most a few hundred levels deep, and a walk takes several frames for each level.
RECURSION_LIMIT = 10_000

# The same sets in the same order; no thread pools, whose stacks count as memory; no windows.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}

_LONGEST_POLL = 2**31 - 1  # milliseconds, or 24 days
_thread = threading.local()


class ChildLostError(Exception):
    """The child ended without an answer, or was stopped for being silent too long."""

    def __init__(self, cause: str, overran: bool) -> None:
        super().__init__(cause)
        self.overran = overran


class Crew:
    """The children that a pool's threads start, so that the main thread can stop them all."""

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self.dismissed = False

    def join(self) -> None:
        _thread.crew = self

    def enlist(self, process: subprocess.Popen[bytes]) -> None:
        with self._lock:
            self._processes = [*(p for p in self._processes if p.returncode is None), process]
        if self.dismissed:
            self.dismiss()

    def dismiss(self) -> None:
        self.dismissed = True
        for process in self._processes:
            if process.returncode is None:
                _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


class Child:
    """Calls `module:function` in another process, which is started again if it is lost.

    The function's first argument sends a note back, and each note restarts the time limit.
    """

    def __init__(self, function: str) -> None:
        self._function = function
        self._process: subprocess.Popen[bytes] | None = None
        self._busy = False

    def start(self) -> subprocess.Popen[bytes]:
        import subprocess

        if self._process is None:
            # -P: files in the user's folder shadow no library.
            serve = f"from pacverify.support.child import serve; serve({self._function!r})"
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", serve],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                env={**os.environ, **_ENVIRONMENT},
            )
            if crew := getattr(_thread, "crew", None):
                crew.enlist(self._process)
        return self._process

    def send(self, *arguments: object) -> None:
        """Start a call. Its caller may do other work before it asks for the answer."""
        if self._busy:  # an answer that nobody collected must never be taken for the next one
            self.stop()
        process = self.start()
        assert process.stdin
        self._busy = True
        with contextlib.suppress(BrokenPipeError):  # `answer` will say what became of the child
            _send(process.stdin.fileno(), arguments)

    def has_news(self, within: float = 0) -> bool:
        return bool(await_news([self], within))

    def fileno(self) -> int:
        """Of the channel on which it answers."""
        assert self._process and self._process.stdout
        return self._process.stdout.fileno()

    def answer(
        self,
        seconds: float,
        note: Callable[[Any], float | None] | None = None,
        excuse: Callable[[], float] = lambda: 0,
    ) -> Any:
        """`note` hears the notes, and may answer with a new time limit.

        When the limit is reached, `excuse` gives the seconds to wait beyond it.
        """
        process = self._process
        assert self._busy and process and process.stdout
        try:
            while self.has_news(seconds) or self.has_news(excuse()):
                kind, message = _receive(process.stdout.fileno())
                if kind == "answer":
                    self._busy = False
                    return message
                if kind == "error":
                    raise message
                seconds = (note and note(message)) or seconds
        except EOFError:
            if (crew := getattr(_thread, "crew", None)) and crew.dismissed:
                self.stop()  # by us, so it says nothing of the child's work
                raise KeyboardInterrupt from None
            raise ChildLostError(_cause(self.stop()), overran=False) from None
        except BaseException:
            self.stop()
            raise
        self.stop()
        raise ChildLostError(f"was stopped after {seconds:g} s", overran=True)

    def stop(self) -> int:
        """End the child and all that it started. Returns its exit status."""
        process, self._process, self._busy = self._process, None, False
        if process is None:
            return 0
        with process:
            _kill(process)
            return process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()


def await_news(children: Iterable[Child], seconds: float) -> list[Child]:
    """Those that have said something, or ended. `select` would fail past 1,024 open files."""
    by_channel, channels = {child.fileno(): child for child in children}, select.poll()
    for channel in by_channel:
        channels.register(channel, select.POLLIN)
    return [by_channel[each] for each, _ in channels.poll(min(seconds * 1000, _LONGEST_POLL))]


def _cause(status: int) -> str:
    if status < 0:
        return f"was killed by a signal ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def _send(channel: int, message: object) -> None:
    data = pickle.dumps(message)
    with open(channel, "wb", closefd=False) as stream:
        stream.write(len(data).to_bytes(8) + data)


def _receive(channel: int) -> Any:
    """Unbuffered, so that `poll` sees every message that has not been read."""

    def read(count: int) -> bytearray:
        data = bytearray()
        while len(data) < count:
            if not (chunk := os.read(channel, min(count - len(data), 1 << 20))):
                raise EOFError
            data += chunk
        return data

    return pickle.loads(read(int.from_bytes(read(8))))


def serve(function: str) -> None:
    module, name = function.split(":")
    handle = getattr(importlib.import_module(module), name)
    sys.dont_write_bytecode = True  # from here on, what is imported may be the user's
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.set_int_max_str_digits(0)
    # What has been imported stays, and a test makes many small values that are in no cycle.
    gc.freeze()
    gc.set_threshold(20_000, 20)
    requests, answers = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            arguments = _receive(requests)
            try:
                reply = "answer", handle(lambda note: _send(answers, ("note", note)), *arguments)
            except Exception as error:
                import traceback

                error.add_note(traceback.format_exc())
                reply = "error", error
            _send(answers, reply)
