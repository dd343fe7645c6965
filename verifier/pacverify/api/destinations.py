"""The files that one call writes. None may replace anything that the user would miss."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from pacverify.errors import InputError
from pacverify.support.files import FileName, is_stream

Files: TypeAlias = Mapping[str, FileName | None]  # by the option that names each

# Each kind of report has this near its start.
REPORTS = {
    "junit": b"<testsuite",
    "html": b"<title>pacverify",
    "csv": b"submission,score,",
    "gradescope": b'"score":',
}
_SOURCE_CODE = (".py", ".pyi", ".pyw", ".pyx", ".ipynb")
_FOLDER_OF_QUERIES = "emit-smt"


@contextlib.contextmanager
def guarded(outputs: Files, inputs: Iterable[object]) -> Iterator[None]:
    """Enter it before the work, so that a slip in a file's name does not waste that.

    Earlier reports go at once, so that none is taken for this call's, however the call ends.
    """
    refused = refusals(outputs, inputs)
    safe = {option: file for option, file in outputs.items() if option not in refused}
    withdraw_reports(safe)
    if refused:
        raise InputError(next(iter(refused.values())))
    try:
        yield
    except Exception:
        withdraw_reports(safe)
        raise


def withdraw_reports(outputs: Files) -> None:
    """A file that is no report was named by mistake, and stays."""
    for option, file in outputs.items():
        if file and option in REPORTS:
            with contextlib.suppress(OSError):
                path = Path(os.path.realpath(file))
                if not is_stream(file) and path.suffix.lower() not in _SOURCE_CODE:
                    with path.open("rb") as earlier:
                        is_report = REPORTS[option] in earlier.read(1024)
                    if is_report:
                        path.unlink()


def refusals(outputs: Files, inputs: Iterable[object]) -> dict[str, str]:
    """Why not, for each output that must not be written. Inputs that are not files are ignored."""
    given = {option: file for option, file in outputs.items() if file}
    read = [each for each in inputs if isinstance(each, str | os.PathLike)] if given else []
    refused = {}
    for option, file in given.items():
        others = {other: each for other, each in given.items() if other != option}
        try:
            problem = _problem(option, file, others, read)
        except OSError as error:
            problem = error.strerror or str(error)
        if problem:
            refused[option] = f"--{option}: {file} cannot be written: {problem}."
    return refused


def _problem(
    option: str, file: FileName, others: Mapping[str, FileName], inputs: Iterable[FileName]
) -> str:
    if is_stream(file):
        return ""
    path = Path(os.path.realpath(file))
    if any(_is_same(path, each) for each in inputs):
        return "it is an input of this call, and would be overwritten"
    for other, named in others.items():
        is_a_query = other == _FOLDER_OF_QUERIES and path.suffix == ".smt2"
        if _is_same(path, named) or (is_a_query and _is_same(path.parent, named)):
            return f"--{other} writes there too"
    if option == _FOLDER_OF_QUERIES:
        return "it is a file, not a folder" if path.is_file() else ""
    if path.is_file() and {path.suffix.lower(), Path(file).suffix.lower()} & {*_SOURCE_CODE}:
        return f"it is source code, and would be overwritten. Give --{option} a name of its own"
    if path.is_dir():
        return "it is a folder"
    return "" if path.parent.is_dir() else "its folder does not exist"


def _is_same(path: Path, other: FileName) -> bool:
    with contextlib.suppress(OSError, ValueError):
        return str(path) == os.path.realpath(other) or path.samefile(other)
    return False
