"""Answers that have two boundaries: the most specific pattern S, and the most general ones G."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from typing import Any

from pacspec.core.types import BOOL, MapType, MaybeType, RecordType, Sort
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.universe import Concrete, members
from pacspec.learning.machine import Machine
from pacverify.subject.code import CodeError


def has_boundaries(machine: Machine) -> bool:
    """Whether its one answer is an optional pattern and a set of patterns, over rows of values."""
    match machine.problem.example, machine.algorithm.hypothesis:
        case MapType(key, Sort() as value), RecordType(fields=fields) if machine.algorithm.read:
            pattern = MapType(key, MaybeType(value))
            return tuple(fields) == (MaybeType(pattern), MapType(pattern, BOOL))
    return False


def as_pair(answer: object) -> tuple[Any, Any]:
    """S and G. An answer that is not a pair is S alone."""
    if isinstance(answer, tuple) and len(answer) == 2:
        general = answer[1]
        if general is None or (isinstance(general, Iterable) and not isinstance(general, str)):
            return answer[0], general
    return answer, None


def spec_boundary(spec: Executable, h: Concrete) -> set[Concrete]:
    hypothesis = spec.machine.algorithm.hypothesis
    assert isinstance(hypothesis, RecordType) and isinstance(hypothesis.fields[1], MapType)
    patterns = spec.universe.values(hypothesis.fields[1].key)
    return {patterns[at] for at in members(h[1])}


def read_boundary(spec: Executable, general: Any) -> set[Concrete] | None:
    """Whatever is not a value, such as "?", is the wildcard."""
    if general is None:
        return None
    example = spec.machine.problem.example
    assert isinstance(example, MapType)
    values = {name: (at,) for at, name in enumerate(spec.universe.names[example.value])}
    columns = spec.universe.count(example.key)
    try:
        patterns = [
            () if isinstance(each, str) else tuple(values.get(cell, ()) for cell in each)
            for each in general
        ]
    except TypeError:
        patterns = [()]
    if any(len(each) != columns for each in patterns):
        wanted = f'lists with a value or "?" for each of {columns}'
        raise CodeError("answer", f"G is {reprlib.repr(general)} where {wanted} were expected")
    return {*patterns}


def pattern_text(spec: Executable, pattern: Concrete) -> str:
    example = spec.machine.problem.example
    assert isinstance(example, MapType)
    names = spec.universe.names[example.value]
    return repr([names[cell[0]] if cell else "?" for cell in pattern])
