"""Open a user's file, which may be compressed."""

from __future__ import annotations

import contextlib
import gzip
import io
import zlib
from collections.abc import Iterator
from typing import BinaryIO, TextIO, cast

from pacverify.errors import InputError
from pacverify.support.files import FileName, existing_file

MOST_BYTES = 1 << 30
_GZIP = b"\x1f\x8b"


@contextlib.contextmanager
def unpacked(file: FileName, most_bytes: int | None = MOST_BYTES) -> Iterator[BinaryIO]:
    """The limit is on what it holds once it is unpacked."""
    try:
        with existing_file(file).open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == _GZIP else raw
            if most_bytes is not None:
                stream.seek(most_bytes)
                if stream.read(1):
                    raise too_large(file, most_bytes)
                stream.seek(0)
            yield cast(BinaryIO, stream)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{file} is a gzip file that is damaged, or was cut short.") from None
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None


def too_large(file: FileName, most_bytes: int) -> InputError:
    return InputError(f"{file} is larger than the limit of {most_bytes >> 20:,} MB, unpacked.")


@contextlib.contextmanager
def opened(
    file: FileName, encoding: str | None, most_bytes: int | None = MOST_BYTES
) -> Iterator[TextIO]:
    with unpacked(file, most_bytes) as stream:
        try:
            text = io.TextIOWrapper(stream, encoding or "utf-8")
        except LookupError:
            raise InputError(f"encoding: {encoding!r} is none. Try cp1252, say.") from None
        try:
            with text:
                if text.read(1) != "\ufeff":  # a byte-order mark
                    text.seek(0)
                yield text
        except UnicodeError:
            advice = "Save it as UTF-8, or give --encoding, such as cp1252 or utf-16."
            raise InputError(
                f"{file} is not {encoding or 'UTF-8'} text. {advice * (not encoding)}".strip()
            ) from None


def lines_of(
    file: FileName, encoding: str | None, most_bytes: int = MOST_BYTES
) -> list[tuple[int, str]]:
    """Those that are not blank, with their numbers."""
    with opened(file, encoding, most_bytes) as text:
        return [(number, line.strip()) for number, line in enumerate(text, 1) if line.strip()]
