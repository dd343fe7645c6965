"""Failure probabilities for a learner whose update is an intersection or a union.

Each example flips a set of the memory's bits for good, so a sample matters only through the union
R of those sets. R lies within a set U with probability a(U)^m, where a(U) is the mass of the
examples that flip nothing outside U. Möbius inversion turns that into Σ c(U)·a(U)^m.
"""

from __future__ import annotations

import collections
import functools
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacspec.core.errors import NotComputableError
from pacverify.measure import symmetry
from pacverify.measure.chance import PowerSum
from pacverify.measure.instance import Instance
from pacverify.measure.memories import from_bits, to_bits
from pacverify.results.structure import Structure

MOST_DIMENSIONS = 24
_MOST_SLOW_DIMENSIONS = 16  # where each subset costs a step of Python
_ROW = 6  # NumPy is slow on short rows, so the lowest bits of an index are swapped upwards


def flips(instance: Instance) -> list[int]:
    """The bits that each point flips."""
    spec = instance.spec
    bits = functools.partial(to_bits, spec.universe, spec.machine.algorithm.memory)
    start = bits(spec.start)
    return [bits(lesson) ^ start for lesson in instance.lessons()]


def _transposed(rows: Sequence[int]) -> list[int]:
    """For each bit that the rows may have, the set of the rows that have it."""
    octets = -(-max(rows, default=0).bit_length() // 8)
    table = np.frombuffer(b"".join(row.to_bytes(octets, "little") for row in rows), np.uint8)
    bits = np.unpackbits(table.reshape(len(rows), octets), axis=1, bitorder="little")
    columns = np.packbits(bits.T, axis=1, bitorder="little")
    return [int.from_bytes(column.tobytes(), "little") for column in columns]


def _sweep(table: NDArray[Any], combine: np.ufunc, upwards: bool) -> NDArray[Any]:
    """Combine each entry into those of its supersets or, going downwards, of its subsets."""

    def along(values: NDArray[Any], bits: range) -> None:
        for bit in bits:
            pairs = values.reshape(-1, 2, 1 << bit)
            combine(pairs[:, int(upwards)], pairs[:, int(not upwards)], out=pairs[:, int(upwards)])

    dimensions = len(table).bit_length() - 1
    low = _ROW if dimensions >= 16 else 0
    along(table, range(low, dimensions))
    for block in table.reshape(-1, 1 << 16) if low else ():
        swapped = block.reshape(-1, 1 << low).T.copy()
        along(swapped, range(16 - low, 16))
        block.reshape(-1, 1 << low)[:] = swapped.T
    return table


def failure_law(instance: Instance, epsilon: Fraction, most: int = MOST_DIMENSIONS) -> PowerSum:
    """Raises NotComputableError if the lattice has more than `most` dimensions."""
    weights: dict[int, int] = collections.defaultdict(int)
    for flipped, weight in zip(flips(instance), instance.weights, strict=True):
        weights[flipped] += weight
    idle = weights.pop(0, 0)
    holders = _transposed(list(weights))
    # Bits that the same points flip act as one.
    atoms = [each for each in dict.fromkeys(holders) if each]
    by_atom = dict(zip(_transposed(atoms), weights.values(), strict=False))
    tolerated = math.floor(instance.tolerated(epsilon))
    dimensions = min(len(atoms), len(weights))
    if Structure.CORRECTS in instance.structure and dimensions > 8:
        most_cells = 1 << max(0, min(dimensions, most) - 6)
        if law := symmetry.failure_law(by_atom, idle, tolerated, most_cells):
            return law
    is_quick = instance.structure != Structure.MERGES and instance.whole < 2**63
    if dimensions > (most if is_quick else min(most, _MOST_SLOW_DIMENSIONS)):
        raise NotComputableError(f"its subset lattice has {dimensions} dimensions")

    on_atoms = len(atoms) <= len(weights)
    mass = np.zeros(1 << dimensions, np.min_scalar_type(instance.whole))
    mass[list(by_atom) if on_atoms else [1 << at for at in range(dimensions)]] = [*weights.values()]
    mass[0] = idle
    _sweep(mass, np.add, upwards=True)
    # For each bit of the memory, the dimensions of the lattice that flip it.
    place = {atom: 1 << at for at, atom in enumerate(atoms)}
    causes = [place.get(each, 0) for each in holders] if on_atoms else holders

    if Structure.CORRECTS in instance.structure and on_atoms:
        fails = mass < instance.whole - tolerated
    elif Structure.CORRECTS in instance.structure:
        # The points that h gets wrong are those that flip some bit which no draw has flipped.
        wrong = _spared(dimensions, {atom: atom for atom in atoms}, np.bitwise_or)
        fails = (mass > tolerated + idle)[wrong]
    elif Structure.SURVIVORS in instance.structure:
        fails = _first_survivor_fails(instance, tolerated, causes, dimensions)
    else:
        fails = _spec_fails(instance, epsilon, causes, dimensions)
    return _grouped(
        _sweep(fails.astype(np.int32), np.subtract, upwards=False), mass, instance.whole
    )


def _spared(dimensions: int, values: Mapping[int, int], combine: np.ufunc) -> NDArray[Any]:
    """For each subset, the values whose keys it does not meet, combined."""
    table = np.zeros(1 << dimensions, np.uint32)
    table[[len(table) - 1 ^ key for key in values]] = list(values.values())
    return _sweep(table, combine, upwards=False)


def _first_survivor_fails(
    instance: Instance, tolerated: int, causes: Sequence[int], dimensions: int
) -> NDArray[np.bool_]:
    concepts = instance.spec.universe.values(instance.spec.machine.problem.concept)
    last_to_first = sorted(range(len(concepts)), key=lambda at: instance.preference(concepts[at]))
    last_to_first.reverse()
    ranks = {causes[at] if at < len(causes) else 0: rank for rank, at in enumerate(last_to_first)}
    if 0 not in ranks:
        raise NotComputableError("every hypothesis may be ruled out")
    is_bad = np.array([instance.error(concepts[at]) > tolerated for at in last_to_first])
    fails: NDArray[np.bool_] = is_bad[_spared(dimensions, ranks, np.maximum)]
    return fails


def _spec_fails(
    instance: Instance, epsilon: Fraction, causes: Sequence[int], dimensions: int
) -> NDArray[np.bool_]:
    spec, fails = instance.spec, instance.fails(epsilon)
    kind = spec.universe, spec.machine.algorithm.memory
    start, unions = to_bits(*kind, spec.start), [0]
    for flipped in _transposed(causes)[:dimensions]:
        unions += [union | flipped for union in unions]
    outcomes = {union: fails(from_bits(*kind, start ^ union)) for union in set(unions)}
    return np.array([outcomes[union] for union in unions])


def _grouped(coefficients: NDArray[np.int32], mass: NDArray[Any], whole: int) -> PowerSum:
    # A sum of coefficients stays below 2^48, so it is exact as a float.
    sums: NDArray[Any]
    if whole <= len(mass):
        bases, sums = np.arange(whole + 1), np.zeros(whole + 1)
        for at in range(0, len(mass), step := max(whole, 1 << 16)):
            sums += np.bincount(mass[at : at + step], coefficients[at : at + step], whole + 1)
    else:
        (used,) = coefficients.nonzero()
        bases, group = np.unique(mass[used], return_inverse=True)
        sums = np.bincount(group, coefficients[used], len(bases))
    return PowerSum(sums[sums != 0].astype(np.int64).tolist(), bases[sums != 0].tolist(), whole)
