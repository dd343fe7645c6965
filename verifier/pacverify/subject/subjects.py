"""The ways in which code under test is found and started. Talking to it is an interface's job."""

from __future__ import annotations

import contextlib
import functools
import importlib
import inspect
import keyword
import pickle
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from pacverify.errors import InputError
from pacverify.subject.definitions import needed_for
from pacverify.support.loading import beside, run_file


@dataclass(frozen=True)
class Subject:
    shown: str
    name: str  # of the class or function; a whole module has none

    restarts: ClassVar[bool] = True  # whether each start clears any state that it keeps

    @property
    def file(self) -> Path | None:
        return None

    def start(self, surroundings: contextlib.ExitStack) -> object:
        """Run its code. `surroundings` is closed when it is no longer needed."""
        raise NotImplementedError

    def pick(self, started: object) -> object:
        """Raises LookupError, with the names to offer instead, if it is not there."""
        found = getattr(started, self.name, None) if self.name else started
        if not self.name or callable(found) or hasattr(found, "predict"):
            return found
        own = [
            name
            for name, value in vars(started).items()
            if (inspect.isclass(value) or inspect.isfunction(value))
            and value.__module__ == vars(started)["__name__"]
        ]
        raise LookupError(f" It defines {', '.join(own)}." if own else "")

    def advice(self, error: BaseException) -> str:
        """For when it could not be started."""
        return ""

    def import_lines(self) -> list[str]:
        """Python that defines its name, when run in its own folder."""
        return []


@dataclass(frozen=True)
class InFile(Subject):
    path: Path
    definitions_only: bool = False

    @property
    def file(self) -> Path:
        return self.path

    def start(self, surroundings: contextlib.ExitStack) -> object:
        surroundings.enter_context(beside(self.path.parent))
        sys.argv = [str(self.path)]
        cut = functools.partial(needed_for, self.name)
        return run_file(self.path, cut if self.definitions_only else None)

    def advice(self, error: BaseException) -> str:
        return (
            "If the file runs a demonstration when it is imported, give --definitions-only, "
            'or put that part under if __name__ == "__main__".'
        ) * (not self.definitions_only and not isinstance(error, SyntaxError))

    def import_lines(self) -> list[str]:
        if self.definitions_only:
            return [f"# first define {self.name}; importing its file would run the demonstration"]
        if (module := self.path.stem).isidentifier() and not keyword.iskeyword(module):
            return [f"from {module} import {self.name}"]
        return ["import runpy", f"{self.name} = runpy.run_path({self.path.name!r})[{self.name!r}]"]


@dataclass(frozen=True)
class InModule(Subject):
    module: str

    restarts = False

    def start(self, surroundings: contextlib.ExitStack) -> object:
        try:
            return importlib.import_module(self.module)
        except ModuleNotFoundError as error:
            if error.name and f"{self.module}.".startswith(f"{error.name}."):
                raise NoSuchModuleError(f"there is no module {self.module}") from None
            raise

    def import_lines(self) -> list[str]:
        return [f"from {self.module} import {self.name}"]


@dataclass(frozen=True)
class Pickled(Subject):
    data: bytes

    def start(self, surroundings: contextlib.ExitStack) -> object:
        return pickle.loads(self.data)

    def pick(self, started: object) -> object:
        return started


class NoSuchModuleError(InputError):
    """The caller's slip, and no fault of any code."""
