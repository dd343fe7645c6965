"""What code under test may use."""

from __future__ import annotations

from dataclasses import dataclass

from pacverify.errors import InputError

CALL_SECONDS = 5.0
MEGABYTES = 2048
MOST_SECONDS = 86_400
MOST_JOBS = 256


@dataclass(frozen=True)
class Limits:
    seconds: float = CALL_SECONDS
    megabytes: int | None = MEGABYTES  # for its whole process

    @classmethod
    def typed(cls, timeout: float, memory: int) -> Limits:
        from pacverify.support.typed_numbers import whole

        return cls(timeout, whole(memory, "memory", 256, 1 << 24))


def require_limits(seed: int, timeout: float, jobs: int = 1) -> None:
    if type(seed) is not int or seed < 0:
        raise InputError(f"the seed must be a whole number, at least 0, not {seed!r}")
    if not 0 < timeout <= MOST_SECONDS:
        raise InputError(
            f"the timeout must be above 0 and at most {MOST_SECONDS} seconds, not {timeout!r}"
        )
    if type(jobs) is not int or not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"jobs must be a whole number from 1 to {MOST_JOBS}, not {jobs!r}")
