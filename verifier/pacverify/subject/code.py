"""Where code under test comes from, and what can go wrong in calling it."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import pickle
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from pacverify.errors import InputError
from pacverify.files import existing_file
from pacverify.loading import (
    beside,
    describe,
    is_file,
    run_file,
    short_path,
    split_reference,
)
from pacverify.results import Finding, Verdict

T = TypeVar("T")


class CodeError(Exception):
    """The code under test did something other than answer. `kind` tells such faults apart."""

    def __init__(self, kind: str, what: str) -> None:
        super().__init__(kind, what)
        self.kind = kind
        self.what = what

    def finding(self) -> Finding:
        return Finding(Verdict.REFUTED, counterexample={"error": self.what, "story": [self.what]})


@dataclass(frozen=True)
class Source:
    """Enough for another process to find the code."""

    shown: str
    name: str = ""
    file: Path | None = None
    module: str = ""
    pickled: bytes = b""
    import_path: tuple[str, ...] = ()


def _import_path(folder: Path | None) -> tuple[str, ...]:
    return *(str(Path(entry).resolve()) for entry in sys.path), str(folder or Path.cwd())


def whole_module(name: str) -> Source:
    return Source(name, module=name, import_path=_import_path(None))


def source_of(code: str | Callable[..., Any], folder: Path | None = None) -> Source:
    """`code` is FILE.py:NAME, module:NAME, or the class or function itself."""
    import_path = _import_path(folder)
    if isinstance(code, str):
        where, name = split_reference(code)
        if not is_file(where):
            return Source(code, name, module=where, import_path=import_path)
        file = existing_file(folder / where if folder else where)
        return Source(f"{short_path(str(file))}:{name}", name, file, import_path=import_path)
    if not callable(code):
        raise InputError(f"the code to test must be a class or a function, not {code!r}")
    import cloudpickle

    name = getattr(code, "__name__", type(code).__name__)
    try:
        return Source(name, name, pickled=cloudpickle.dumps(code), import_path=import_path)
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(f"{name} cannot be sent to another process ({error})") from None


class _Overrun(BaseException):
    """Not an Exception, so that the code under test is unlikely to catch it."""


def _overrun(*signal_and_frame: object) -> NoReturn:
    raise _Overrun


class Code:
    """The code itself. It may do anything, so this class belongs in a child process."""

    def __init__(self, source: Source, seconds: float) -> None:
        self.source = source
        self.seconds = seconds
        self._last_note = 0.0
        self._surroundings = contextlib.ExitStack()
        signal.signal(signal.SIGALRM, _overrun)
        sys.path += [entry for entry in source.import_path if entry not in sys.path]

    def heartbeat(self, note: Callable[[Any], None], news: object) -> None:
        """Tell the parent process, a few times a second, that the code is still answering."""
        if time.monotonic() - self._last_note > 0.1:
            self._last_note = time.monotonic()
            note(news)

    def close(self) -> None:
        self._surroundings.close()

    def load(self) -> Any:
        """The class or function. A file is run again each time, which clears any state in it."""
        source = self.source
        self._surroundings.close()
        try:
            if source.pickled:
                return pickle.loads(source.pickled)
            if source.file:
                self._surroundings.enter_context(beside(source.file.parent))
                module = run_file(source.file)
            else:
                module = importlib.import_module(source.module)
        except BaseException as error:
            missing = error.name if isinstance(error, ModuleNotFoundError) else None
            if missing and f"{source.module}.".startswith(f"{missing}."):
                raise InputError(f"there is no module {source.module}") from None
            raise CodeError("import", f"could not be imported: {self._describe(error)}") from None
        if not source.name:
            return module
        if not callable(found := getattr(module, source.name, None)):
            own = [
                name
                for name, value in vars(module).items()
                if (inspect.isclass(value) or inspect.isfunction(value))
                and value.__module__ == module.__name__
            ]
            offer = f" It defines {', '.join(own)}." if own else ""
            raise InputError(f"{source.shown}: there is no class or function of that name.{offer}")
        return found

    def call(self, what: str, function: Callable[..., T], *arguments: object) -> T:
        try:
            signal.setitimer(signal.ITIMER_REAL, self.seconds)
            try:
                return function(*arguments)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
        except CodeError:
            raise
        except _Overrun:
            raise CodeError("hang", f"{what} did not return within {self.seconds:g} s") from None
        except BaseException as error:
            cause = f"{what} raised an exception: {self._describe(error)}"
            raise CodeError(type(error).__name__, cause) from None

    def _describe(self, error: BaseException) -> str:
        return describe(error, str(self.source.file))
