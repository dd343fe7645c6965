"""Read users' JSON, and write files whole or not at all."""

from __future__ import annotations

import contextlib
import json
import os
import re
import threading
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeAlias

from pacverify.errors import InputError

FileName: TypeAlias = str | os.PathLike[str]

MOST_JSON_BYTES = 64 << 20
_MERGE_MARKER = re.compile(r"([<=>|])\1{6}(\s|$)")


def existing_file(source: FileName) -> Path:
    path = Path(source)
    if not path.is_file():
        problem = "is a folder, not a file" if path.is_dir() else "does not exist"
        raise InputError(f"{source} {problem}.")
    return path.resolve()


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the field {name!r} is given twice")
        fields[name] = value
    return fields


def parsed_json(text: str | bytes, where: str) -> Any:
    """Decimals stay exact."""
    try:
        return json.loads(text, parse_float=Decimal, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        lines = getattr(error, "doc", "").split("\n")
        markers = (at for at, line in enumerate(lines, 1) if _MERGE_MARKER.match(line))
        if number := next(markers, None):
            raise InputError(
                f"{where} has a merge conflict marker on line {number}. Resolve the conflict."
            ) from None
        raise InputError(f"{where} is not valid JSON: {error}.") from None


def read_json(file: FileName) -> Any:
    path = existing_file(file)
    if path.stat().st_size > MOST_JSON_BYTES:
        raise InputError(f"{file} is larger than the limit of {MOST_JSON_BYTES >> 20} MB.")
    try:
        return parsed_json(path.read_bytes(), str(file))
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None


def is_stream(file: FileName) -> bool:
    """A device or a pipe, such as /dev/stdout, even where that leads to a file."""
    path = Path(file).absolute()
    if path.parent in map(Path, ("/dev", "/dev/fd", "/proc/self/fd")):
        return True
    return path.exists() and not (path.is_file() or path.is_dir())


def write_text(file: FileName, text: str) -> None:
    data, path = text.encode(errors="backslashreplace"), Path(os.path.realpath(file))
    draft = path.with_name(f".pacverify.{os.getpid()}.{threading.get_ident()}.tmp")
    try:
        if is_stream(file):
            with Path(file).open("ab") as stream:
                stream.write(data)
        else:
            draft.write_bytes(data)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{file} cannot be written: {error.strerror}.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def locked(file: FileName) -> Iterator[None]:
    """Keep other writers out. The lock is on the folder, since writing replaces the file."""
    import fcntl

    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # some network file systems have no such locks
            folder = os.open(Path(os.path.realpath(file)).parent, os.O_RDONLY)
            stack.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield
