"""Run real code on sampled data, and count the runs in which its true error is too large."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.universe import Concrete
from pacspec.learning.machine import Machine
from pacverify.subject.code import CALLS_IN_ALL, TOO_SLOW, Code, CodeError, UnfinishedError
from pacverify.subject.interfaces import sessions_for
from pacverify.subject.source import Source
from pacverify.subject.spelling import Spelling, spelled

BLOCK = 500  # runs that share a seed and a process. So the counts do not depend on the jobs.


@dataclass(frozen=True)
class Block:
    machine: Machine
    sizes: dict[str, int]
    examples: Sequence[Example]
    weights: Sequence[int]
    judged_on: Sequence[tuple[int, Concrete, bool]]  # each with its weight and its right label
    tolerated: Fraction
    samples: int
    runs: int
    seed: tuple[int, ...]
    share: float = 1.0  # of the time that all the calls of one test may take


def count_failures(
    note: Callable[[float | str], None], block: Block, source: Source
) -> dict[str, int] | CodeError:
    """Run in a child process. The count for each interface that the code offers."""
    spec = Executable(block.machine, spelled(block.machine, block.sizes, Spelling.PLAIN))
    whole, support = sum(block.weights), [x for _, x, _ in block.judged_on]
    masses = [weight / whole for weight in block.weights]
    failures: dict[str, int] = {}
    with contextlib.closing(Code(source, note)) as code:
        try:
            interfaces, rng = sessions_for(code, block.machine), np.random.default_rng(block.seed)
            random.seed(int(rng.integers(2**32)))
            np.random.seed(rng.integers(2**32))
            for interface in interfaces:
                failures[interface.interface] = 0
                for run in range(block.runs):
                    if code.spent > code.seconds * (1 + CALLS_IN_ALL * block.share):
                        return UnfinishedError(f"{TOO_SLOW}, or lower --runs")
                    code.done = run / block.runs
                    drawn = rng.choice(len(masses), block.samples, p=masses).tolist()
                    session = interface(code, spec)
                    session.learn([block.examples[at] for at in drawn])
                    answers = zip(block.judged_on, session.predict(support), strict=True)
                    error = sum(weight for (weight, _, y), guess in answers if guess != y)
                    failures[interface.interface] += error > block.tolerated
        except CodeError as error:
            return error
    return failures
