"""Numbers as people type them, read exactly."""

from __future__ import annotations

import decimal
import numbers
import re
import reprlib
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from pacverify.errors import InputError

Typed: TypeAlias = int | float | str | Fraction | Decimal

MOST_DIGITS = 300
MOST_SAMPLES = 10**18
MOST_VERTICES = 1_000_000


def exact(value: object, field: str) -> Fraction:
    """A float counts as the decimal that it prints as, so 0.1 is one tenth."""
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
    else:
        text = str(value) if isinstance(value, str | numbers.Real | Decimal) else ""
        try:
            parts = [Decimal(part) for part in text.split("/", 1)]
            # Checked first, because 1e999999999 is quick to type and very slow to work out.
            if any(abs(part.adjusted()) > MOST_DIGITS for part in parts):
                raise _too_long(field)
            number = Fraction(parts[0]) / Fraction(parts[1] if len(parts) > 1 else 1)
        except InputError:
            raise
        except (decimal.InvalidOperation, ValueError, OverflowError, ZeroDivisionError):
            raise InputError(
                f"{field} is {reprlib.repr(value)}. Write a finite number as 0.1, 1/10 or 1e-9."
            ) from None
    if max(abs(number.numerator), number.denominator) > 10**MOST_DIGITS:
        raise _too_long(field)
    return number


def _too_long(field: str) -> InputError:
    return InputError(f"{field} has more than {MOST_DIGITS} digits, which is the limit.")


def share(value: object, field: str) -> Fraction:
    """An ε or a δ."""
    number = exact(value, field)
    if not 0 < number < 1:
        raise InputError(f"{field} must lie strictly between 0 and 1, and it is {value}.")
    return number


def whole(value: object, field: str, least: int, most: int) -> int:
    number = exact(value, field)
    if number.denominator != 1 or not least <= number <= most:
        raise InputError(f"{field} must be a whole number from {least} to {most:,}, not {value}.")
    return int(number)


def power(value: object, field: str) -> tuple[int, int]:
    """A count such as 973 or 2^4950, as a base and an exponent."""
    if type(value) is int and value >= 1:
        return value, 1
    base, *exponent = re.split(r"\^|\*\*", value, maxsplit=1) if isinstance(value, str) else [value]
    count = exact(base, field)
    if count.denominator != 1 or count < 1:
        raise InputError(f"{field} must be a count such as 973 or 2^4950, not {value}.")
    return int(count), whole(exponent[0], f"the exponent of {field}", 0, 10**12) if exponent else 1


def plainly(number: Fraction) -> str:
    """As a decimal where that is exact and short, and else as a fraction."""
    short = f"{float(number):.10g}"
    return short if Fraction(short) == number else str(number)


def with_exact_decimals(data: object, where: str) -> object:
    """Plain data, such as JSON, with each number that is not an integer as a fraction."""
    if isinstance(data, list | tuple | set | frozenset):
        return [each if type(each) is int else with_exact_decimals(each, where) for each in data]
    if isinstance(data, Mapping):
        return {key: with_exact_decimals(each, where) for key, each in data.items()}
    if isinstance(data, numbers.Real | Decimal | str) and not isinstance(data, bool):
        number = exact(data, where)
        return int(number) if number.denominator == 1 else number
    return data
