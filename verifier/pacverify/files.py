"""Read users' JSON, and write files whole or not at all."""

from __future__ import annotations

import json
import os
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeAlias

from pacverify.errors import InputError

FileName: TypeAlias = str | os.PathLike[str]

MOST_JSON_BYTES = 64 << 20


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
        raise InputError(f"{where} is not valid JSON: {error}.") from None


def read_json(file: FileName) -> Any:
    path = existing_file(file)
    if path.stat().st_size > MOST_JSON_BYTES:
        raise InputError(f"{file} is larger than the limit of {MOST_JSON_BYTES >> 20} MB.")
    try:
        return parsed_json(path.read_bytes(), str(file))
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None


def require_writable(file: FileName) -> None:
    """Called before long work, so that a slip in a file's name does not waste it."""
    path = Path(file)
    if path.is_dir() or not path.resolve().parent.is_dir():
        problem = "it is a folder" if path.is_dir() else "its folder does not exist"
        raise InputError(f"{file} cannot be written: {problem}.")


def write_text(file: FileName, text: str) -> None:
    path = Path(file)
    data = text.encode(errors="backslashreplace")
    draft = path.resolve().with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file():  # /dev/stdout, say, which must not be replaced
            path.write_bytes(data)
            return
        draft.write_bytes(data)
        draft.replace(path.resolve())
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise InputError(f"{file} cannot be written: {error.strerror}.") from None
