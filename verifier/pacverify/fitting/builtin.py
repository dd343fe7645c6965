"""What `learn` needs to know of a learner: what it reads, how it fits, and what it answers."""

from __future__ import annotations

import functools
import pkgutil
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacverify.data.options import Reading
from pacverify.data.tables import read_table
from pacverify.errors import InputError
from pacverify.fitting import BUILTINS
from pacverify.fitting.hypothesis import Hypothesis
from pacverify.results.evidence import Json
from pacverify.results.learned import Learned

Vertices: TypeAlias = int | str | Sequence[str] | None


class Fitted(NamedTuple):
    hypothesis: object  # the value of the learner's `Hypothesis`
    wrong: NDArray[np.bool_]  # for each example
    class_size: int | str | None  # None if it is infinite, or if `vertices` says what it is
    assuming: str = ""  # what the count of the class takes for granted
    numbers: NDArray[np.float64] | None = None  # the table, if it can be plotted
    notes: Sequence[str] = ()
    sizes: Mapping[str, int] | None = None  # at which the learner's own theorems apply, if they do


class Sample(NamedTuple):
    """What is told of the file, beside the hypothesis."""

    labels: NDArray[np.bool_]
    place: Callable[[int], Json]  # of an example, for a reader
    notes: list[str]
    attributes: Sequence[str] | None = None
    vertices: Sequence[str] | None = None


@dataclass(frozen=True)
class Builtin:
    hypothesis: type[Hypothesis[Any]]

    @property
    def options(self) -> Collection[str]:
        """Of those that do not apply to every learner."""
        raise NotImplementedError

    def run(self, data: object, reading: Reading, vertices: Vertices) -> tuple[Sample, Fitted]:
        raise NotImplementedError

    def at(self, parameters: Mapping[str, object]) -> Builtin:
        if parameters:
            raise InputError("--set does not apply, since this learner has no parameter.")
        return self


@dataclass(frozen=True)
class OnTables(Builtin):
    fit: Callable[..., Fitted]  # of a table, and of any parameters by name
    noisy: bool = False  # whether it minimises mistakes, and so has a guarantee with some
    parameters: Collection[str] = ()

    def at(self, parameters: Mapping[str, object]) -> Builtin:
        if not self.parameters:
            return super().at(parameters)
        for name in parameters.keys() - {*self.parameters}:
            raise InputError(f"--set takes {', '.join(self.parameters)} here, and not {name!r}.")
        return replace(self, fit=functools.partial(self.fit, **parameters))

    @property
    def options(self) -> Collection[str]:
        return ["ignore", "skip-missing", "keep-question-marks", *["noisy"] * self.noisy]

    def run(self, data: object, reading: Reading, vertices: Vertices) -> tuple[Sample, Fitted]:
        table = read_table(data, reading)

        def place(at: int) -> Json:
            return {"row": table.grid.row(at), "line": int(table.grid.lines[at])}

        return Sample(table.labels, place, table.notes, table.attributes), self.fit(table)


def builtin_named(name: str) -> Builtin:
    if name not in BUILTINS:
        raise InputError(f"learn takes {', '.join(BUILTINS)}, not {name!r}.")
    builtin: Builtin = pkgutil.resolve_name(BUILTINS[name])
    return builtin


def hypothesis_of(learned: Learned) -> Hypothesis[Any]:
    return builtin_named(learned.learner).hypothesis(learned.hypothesis, learned.attributes or ())
