"""Open a user's text file."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from pacverify.errors import InputError
from pacverify.support.files import FileName, existing_file

MOST_BYTES = 1 << 30


def within_limit(file: FileName, most_bytes: int = MOST_BYTES) -> Path:
    path = existing_file(file)
    if path.stat().st_size > most_bytes:
        raise InputError(f"{file} is larger than the limit of {most_bytes >> 20:,} MB.")
    return path


@contextlib.contextmanager
def opened(file: FileName, most_bytes: int = MOST_BYTES) -> Iterator[TextIO]:
    try:
        with within_limit(file, most_bytes).open(encoding="utf-8-sig") as text:
            yield text
    except UnicodeDecodeError:
        raise InputError(
            f'{file} is not UTF-8 text. Save it as UTF-8, or as "CSV UTF-8".'
        ) from None
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
