"""A sample of graphs, as one long list of edges."""

from __future__ import annotations

import array
import collections
import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pacverify.data import cells
from pacverify.data.delimited import numbered
from pacverify.data.options import Reading
from pacverify.errors import InputError
from pacverify.results.evidence import Json


@dataclass(frozen=True)
class GraphSample:
    """Example `examples[i]` has an edge between the vertices `u[i]` and `v[i]`."""

    vertices: list[str]
    examples: NDArray[np.integer]
    u: NDArray[np.integer]
    v: NDArray[np.integer]
    labels: NDArray[np.bool_]
    place: Callable[[int], Json]  # of an example: its "example" name and its "line"
    notes: list[str]


class Collector:
    """Takes one example at a time, and keeps only numbers."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._vertices = collections.defaultdict[str, int](itertools.count().__next__)
        self._ends, self._sizes = array.array("i"), array.array("q")
        self._labels: list[str] = []
        self._places: list[tuple[str, int | None]] = []

    def add(
        self,
        name: str,
        line: int | None,
        edges: Iterable[tuple[str, str]],
        vertices: Iterable[str] = (),
        label: str = "yes",
    ) -> None:
        number, before = self._vertices.__getitem__, len(self._ends)
        collections.deque(map(number, vertices), 0)
        for u, v in edges:
            if u == v or not (u and v):
                problem = f"a self-loop at {u!r}" if u and v else "a vertex with no name"
                raise InputError(f"{_where(name, line)}: there is {problem}.")
            self._ends.extend((number(u), number(v)))
        self._sizes.append((len(self._ends) - before) // 2)
        self._labels.append(label)
        self._places.append((name, line))

    def sample(self, source: object) -> GraphSample:
        places, spellings = self._places, numbered(self._labels)
        if not places:
            raise InputError(f"{source} has no examples.")

        def blame(at: int, problem: str) -> InputError:
            return InputError(f"{_where(*places[np.argmax(spellings.codes == at)])}: {problem}")

        truths = [True] * len(spellings.values)
        if not self._reading.all_positive:
            truths = cells.truths(spellings.values, self._reading.positive, blame)
        ends = np.array(self._ends, np.int32)
        return GraphSample(
            list(self._vertices),
            np.arange(len(places)).repeat(self._sizes),
            ends[::2],
            ends[1::2],
            np.array(truths, bool)[spellings.codes],
            lambda at: {"example": places[at][0], "line": places[at][1]},
            [],
        )


def _where(name: str, line: int | None) -> str:
    return name if line is None else f"{name}, line {line}"
