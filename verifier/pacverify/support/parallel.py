"""Spread work over child processes. Each thread here only waits for one of them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from pacverify.support.child import Crew

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[T], R], items: Sequence[T], jobs: int) -> list[R]:
    """If one piece raises, or the user interrupts, every child is stopped."""
    if jobs == 1 or len(items) <= 1:
        return [work(item) for item in items]

    from concurrent.futures import ThreadPoolExecutor

    crew = Crew()
    pool = ThreadPoolExecutor(jobs, initializer=crew.join)
    try:
        return list(pool.map(work, items))
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        crew.dismiss()
        raise
    finally:
        pool.shutdown()
