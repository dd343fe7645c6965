"""The memory after a sample, from how often each point was drawn, where order is no matter."""

from __future__ import annotations

import collections
import functools
import operator
from collections.abc import Callable, Sequence

import numpy as np

from pacspec.core.types import BOOL, leaves
from pacspec.evaluate.execute import Example
from pacspec.evaluate.universe import Concrete, to_numbers
from pacverify.measure.instance import Instance
from pacverify.measure.lattice import flips
from pacverify.measure.memories import from_bits, from_numbers, to_bits
from pacverify.results.structure import Structure


def has_bits(instance: Instance) -> bool:
    return leaves(instance.spec.machine.algorithm.memory) == {BOOL}


def ignores_order(instance: Instance) -> bool:
    return Structure.MERGES in instance.structure or not instance.spec.machine.algorithm.fold


def memory_after(instance: Instance) -> Callable[[Sequence[int]], Concrete]:
    spec = instance.spec
    if not spec.machine.algorithm.fold:

        def batch(counts: Sequence[int]) -> Concrete:
            seen: collections.Counter[Example] = collections.Counter()
            for (x, y, _), count in zip(instance.shown, counts, strict=True):
                seen[x, y] += count
            return spec.batch(seen)

        return batch
    if has_bits(instance):
        kind, flipped = (spec.universe, spec.machine.algorithm.memory), flips(instance)
        start = to_bits(*kind, spec.start)
        return lambda counts: from_bits(
            *kind,
            start ^ functools.reduce(operator.or_, (flipped[i] for i in np.flatnonzero(counts)), 0),
        )
    first = np.array(to_numbers(spec.start), object)
    gains = np.array([to_numbers(each) for each in instance.lessons()], object) - first
    return lambda counts: from_numbers(spec.start, iter(first + np.array(counts, object) @ gains))
