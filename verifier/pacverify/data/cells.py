"""Labels and numbers, as people spell them."""

from __future__ import annotations

import datetime
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from pacverify.data.options import Reading
from pacverify.errors import InputError

# Makes the error for the value at a position, with the place where that value first stands.
Blame = Callable[[int, str], InputError]

_WORDS = dict.fromkeys(["yes", "y", "true", "t", "+", "positive", "pos"], True)
_WORDS |= dict.fromkeys(["no", "n", "false", "f", "-", "negative", "neg"], False)
NOT_AVAILABLE = "NA", "NaN", "nan", "#N/A", "N/A"
UNKNOWN = "⟨no value⟩"  # a cell that is not blank, though its file does not say what it holds
_UNIT = re.compile(r"([+-]?[01])(?:,00?|\.0*(?:e[+-]?0+)?)?")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
_UNSEEN = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff\u00ad"))
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def cell_text(value: Any) -> str:
    """As it would be saved in a CSV file. A missing value is blank."""
    if isinstance(value, float | np.floating):
        is_whole = float(value).is_integer() and abs(float(value)) < 2**53
        return "" if np.isnan(value) else str(int(value)) if is_whole else repr(float(value))
    if isinstance(value, tuple):
        return f"({', '.join(map(cell_text, value))})"
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def is_missing(cell: str) -> bool:
    return cell in ("", "?", UNKNOWN)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_label(cell: str) -> bool:
    """A lone y or t is a usual name for a column, and so is "positive"."""
    return truth(cell) is not None and cell.casefold() not in ("y", "t", "positive")


def is_like_a_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """It has words only, above nothing but numbers."""
    is_words = all(cell and not is_number(cell) for cell in row)
    return is_words and bool(below) and all(is_number(c) or not c for each in below for c in each)


def _looks(value: str) -> object:
    text = " ".join(unicodedata.normalize("NFKC", value).translate(_UNSEEN).casefold().split())
    return (
        Decimal(text.replace(",", "."))
        if len(text) < 16 and is_number(text)
        else text.strip("'\"").rstrip(".")
    )


def lookalikes(values: Sequence[str]) -> list[str]:
    """A note, if two values may be one that was typed in two ways."""
    seen: dict[object, str] = {}
    for value in values:
        if (first := seen.setdefault(_looks(value), value)) != value:
            return [f"warning: {first!r} and {value!r} look alike, and are kept apart"]
    return []


def _plain(label: str) -> str | int:
    text = label.strip().casefold().replace("−", "-")
    if unit := _UNIT.fullmatch(text):
        return int(unit[1])
    return re.sub(r"^([+-]?\d+)\.0*$", r"\1", text)


def truth(label: str) -> bool | None:
    plain = _plain(label)
    return plain == 1 if isinstance(plain, int) else _WORDS.get(plain)


def truths(labels: Sequence[str], reading: Reading, blame: Blame, has_columns: bool) -> list[bool]:
    """For each distinct spelling, whether it is positive."""
    positive, may_be_elsewhere = reading.positive, has_columns and not reading.label
    for at, label in enumerate(labels):
        if is_missing(label) or (positive is None and label in NOT_AVAILABLE):
            raise blame(at, "the label is missing.")
        if positive is None and truth(label) is None:
            raise blame(
                at,
                f"the label {label!r} is not yes/no, true/false, 1/0 or +1/-1. "
                "Name the positive label with --positive"
                + ", or the labels' column with --label" * may_be_elsewhere
                + ".",
            )
    plain = [_plain(label) for label in labels]
    if positive is None:
        if {0, -1} <= {*plain}:
            raise blame(
                max(plain.index(0), plain.index(-1)), "both 0 and -1 are labels. Give --positive."
            )
        return [bool(truth(label)) for label in labels]
    if _plain(positive) not in plain and None in map(truth, [*labels, positive]):
        shown = ", ".join(map(repr, labels[:12])) + ", …" * (len(labels) > 12)
        raise InputError(
            f"positive: no example has the label {positive!r}. The labels are {shown}."
        )
    if None not in map(truth, [*labels, positive]) and not {0, -1} <= {*plain}:
        return [truth(label) == truth(positive) for label in labels]
    return [each == _plain(positive) for each in plain]


def numbers(cells: Sequence[str], commas_are_decimal: bool, blame: Blame) -> list[float]:
    values = []
    for at, cell in enumerate(cells):
        text = cell.replace("−", "-")
        if not _NUMBER.fullmatch(text) or math.isinf(value := float(text.replace(",", "."))):
            raise blame(
                at, f"{cell!r} is not a plain number. To leave a column out, give --ignore."
            )
        if "," in text and not commas_are_decimal:
            raise blame(
                at,
                f"the comma in {cell!r} may mark decimals or thousands. "
                "Write every number in the file with a decimal point and no other mark.",
            )
        values.append(value)
    return values


def may_mark_thousands(cells: Iterable[str]) -> str | None:
    """A number such as 1.200, unless another shows that the mark is a decimal one."""
    marked = (cell for cell in cells if ("." in cell or "," in cell) and is_number(cell))
    first = next(marked, "")
    return first if _THOUSANDS.fullmatch(first) and all(map(_THOUSANDS.fullmatch, marked)) else None


def has_decimal_commas(cells: Sequence[str], delimiter: str) -> bool:
    """Files with semicolons between cells have them, and 0,5 can mean nothing else."""
    if any("." in cell for cell in cells):
        return False
    return delimiter == ";" or any("," in cell and not _THOUSANDS.fullmatch(cell) for cell in cells)
