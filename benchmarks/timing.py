"""Measure two jobs side by side."""

import contextlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
PACVERIFY = Path(sys.executable).with_name("pacverify")
Job = Callable[[], object]


class Row(NamedTuple):
    name: str
    target: float  # the most that ours may be, as a multiple of the yardstick
    ours: float
    yardstick: float


def process(*command: object, statuses: tuple[int, ...] = (0,)) -> Callable[[], str]:
    def run() -> str:
        done = subprocess.run([*map(str, command)], check=False, stdout=subprocess.PIPE, text=True)
        assert done.returncode in statuses, done.stdout
        return done.stdout

    return run


def side_by_side(ours: Job, yardstick: Job, rounds: int, warm: bool = True) -> tuple[float, float]:
    """Median seconds, taking turns so that a busy moment falls on both."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(rounds + warm):
        for job, taken in zip((ours, yardstick), times, strict=True):
            started = time.perf_counter()
            job()
            taken.append(time.perf_counter() - started)
    return statistics.median(times[0][warm:]), statistics.median(times[1][warm:])


def _resident(pid: int | str) -> int:
    """Each process's own peak, in kB, summed over a process and its living descendants."""
    with contextlib.suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
        lists = [each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children")]
        return own + sum(_resident(child) for child in " ".join(lists).split())
    return 0


def peak_megabytes(*command: object, every: float = 0.002) -> float:
    """Of a command with its children. It reads /proc, so it needs Linux."""
    with subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL) as running:
        peak = 0
        while running.poll() is None:
            peak = max(peak, _resident(running.pid))
            time.sleep(every)
    return peak / 1000
