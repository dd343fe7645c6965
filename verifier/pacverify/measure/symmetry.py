"""The subset lattice by counts alone, where edges can be swapped without changing the problem.

Edges that can be swapped form a class. A set of edges then matters only through how many it has
of each class, so 435 edges of one class need 436 cells, and not 2^435.
"""

from __future__ import annotations

import collections
import functools
import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from pacspec.evaluate.universe import members
from pacverify.measure.chance import PowerSum

_WORK_FOR_A_CELL = 128  # subtractions that may be spent, for each cell that is allowed


def _classes(weights: Mapping[int, int], most_cells: int) -> list[int] | None:
    holding: dict[int, list[int]] = collections.defaultdict(list)
    for flipped in weights:
        for atom in members(flipped):
            holding[1 << atom].append(flipped)

    def swappable(a: int, b: int) -> bool:
        return len(holding[a]) == len(holding[b]) and all(
            each & b or weights.get(each ^ a ^ b) == weights[each] for each in holding[a]
        )

    classes: dict[int, int] = {}
    for atom in holding:
        first = next((first for first in classes if swappable(atom, first)), atom)
        classes[first] = classes.get(first, 0) | atom
        if 1 << len(classes) > most_cells:
            return None
    return list(classes.values())


def _binomials(n: int) -> list[int]:
    row = [1]
    for k in range(n):
        row.append(row[-1] * (n - k) // (k + 1))
    return row


def _outer(columns: list[list[int]]) -> NDArray[np.object_]:
    return functools.reduce(np.multiply.outer, [np.array(each, object) for each in columns])


def failure_law(
    weights: Mapping[int, int], idle: int, tolerated: int, most_cells: int
) -> PowerSum | None:
    """For a learner that errs on just those points that would change it. None if too costly.

    `weights` has the mass of each set of atoms that a point flips, and `idle` that of the rest.
    """
    if (classes := _classes(weights, most_cells)) is None:
        return None
    sizes = [each.bit_count() for each in classes]
    kinds = {
        tuple((flipped & each).bit_count() for each in classes): weight
        for flipped, weight in weights.items()
    }
    cells = math.prod(size + 1 for size in sizes)
    if cells > most_cells or cells * (sum(sizes) + len(kinds)) > _WORK_FOR_A_CELL * most_cells:
        return None
    mass = idle + sum(
        weight
        * _outer(
            [[math.comb(u, k) for u in range(n + 1)] for n, k in zip(sizes, kind, strict=True)]
        )
        for kind, weight in kinds.items()
    )
    whole = idle + sum(weights.values())
    coefficients = np.where(mass < whole - tolerated, 1, 0).astype(object)
    for axis in range(len(sizes)):  # Möbius inversion, by repeated differences
        differences, inverted = np.moveaxis(coefficients, axis, 0), []
        while len(differences):
            inverted.append(differences[-1:].copy())
            differences = differences[:-1] - differences[1:]
        coefficients = np.moveaxis(np.concatenate(inverted[::-1]), 0, axis)
    coefficients = coefficients * _outer([_binomials(size) for size in sizes])
    sums: dict[int, int] = collections.defaultdict(int)
    for a, c in zip(np.ravel(mass), coefficients.ravel(), strict=True):
        sums[int(a)] += c
    bases = sorted(a for a in sums if sums[a])
    return PowerSum([sums[a] for a in bases], bases, whole)
