"""Boolean rows as 64-bit words, and the few passes over them that the learners need."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacverify.errors import InputError
from pacverify.runtime.inputs import Booleans, booleans, is_sparse, wrong_width

Words: TypeAlias = NDArray[np.uint64]

_CHUNK_WORDS = 1 << 16  # 512 KB, which stays in the processor's cache


@dataclass(frozen=True, eq=False)
class Packed:
    """Rows of booleans. Column j is bit j % 64 of word j // 64; spare bits are ignored."""

    words: Words
    columns: int

    def __post_init__(self) -> None:
        width = words_for(self.columns)
        words = self.words
        if not (isinstance(words, np.ndarray) and words.dtype == np.uint64 and self.columns >= 0):
            raise InputError("Packed takes an array of uint64 and a number of columns")
        if words.ndim != 2 or words.shape[1] != width:
            raise InputError(
                f"{self.columns} columns need shape (rows, {width}), not {words.shape}"
            )

    def __len__(self) -> int:
        return len(self.words)

    def unpack(self) -> Booleans:
        octets = np.ascontiguousarray(self.words, dtype="<u8").view(np.uint8)
        return np.unpackbits(octets, axis=1, count=self.columns, bitorder="little").view(bool)


def words_for(columns: int) -> int:
    return -(-columns // 64)


class OnBits:
    """A learner of boolean rows never makes a sparse matrix dense."""

    def _from_sparse(self, X: Any) -> object:
        return pack(X)


def true_cells(matrix: Any) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Their rows and their columns, in one of SciPy's matrices."""
    if matrix.ndim != 2:
        raise InputError(f"X needs two dimensions, not shape {matrix.shape}")
    cells = matrix.tocoo(copy=True)
    cells.sum_duplicates()
    is_true = booleans(cells.data, "X.data")
    return cells.row[is_true].astype(np.int64), cells.col[is_true].astype(np.int64)


def pack(rows: Any) -> Packed:
    """Pack a boolean array, or a sparse matrix, with a row for each example."""
    if is_sparse(rows):
        at, columns_at = true_cells(rows)
        words = np.zeros((rows.shape[0], words_for(rows.shape[1])), np.uint64)
        bits = np.uint64(1) << (columns_at & 63).astype(np.uint64)
        np.bitwise_or.at(words, (at, columns_at >> 6), bits)
        return Packed(words, rows.shape[1])
    array = booleans(rows, "X")
    if array.ndim != 2:
        raise InputError(
            f"X needs a row for each example, so two dimensions, not shape {array.shape}"
        )
    count, columns = array.shape
    octets = np.zeros((count, 8 * words_for(columns)), np.uint8)
    octets[:, : -(-columns // 8)] = np.packbits(array, axis=1, bitorder="little")
    return Packed(octets.view("<u8").astype(np.uint64, copy=False), columns)


def rows_of(x: object, columns: int | None) -> Packed:
    """`x` packed, if it has the number of columns that the learner knows, where it knows one."""
    if columns is not None and isinstance(x, list | tuple) and not x:
        return Packed(np.zeros((0, words_for(columns)), np.uint64), columns)
    rows = x if isinstance(x, Packed) else pack(x)
    if columns not in (None, rows.columns):
        raise wrong_width(rows.columns, columns)
    return rows


def all_columns(columns: int) -> Words:
    words = np.full(words_for(columns), (1 << 64) - 1, np.uint64)
    if columns % 64:
        words[-1] = (1 << columns % 64) - 1
    return words


def column_numbers(words: Words, columns: int) -> list[int]:
    return [int(at) for at in np.flatnonzero(Packed(words[None], columns).unpack())]


def combine(operation: np.ufunc, start: Words, rows: Packed, chosen: Booleans) -> Words:
    """Fold the chosen rows into `start` by and or by or, in memory that does not grow with them."""
    step = _rows_in_a_chunk(start)
    # Whole chunks are folded into a block of running results. Reducing down the rows would be
    # slower, because its inner loop is only one row long.
    running = start[None].repeat(max(1, min(step, len(rows))), axis=0)
    gathered = np.empty_like(running)
    for at in range(0, len(rows), step):
        (wanted,) = chosen[at : at + step].nonzero()
        block, so_far = gathered[: len(wanted)], running[: len(wanted)]
        rows.words[at : at + step].take(wanted, axis=0, out=block, mode="clip")  # unbuffered
        operation(so_far, block, out=so_far)
    result: Words = operation.reduce(running) & all_columns(rows.columns)
    return result


def _rows_in_a_chunk(row: Words) -> int:
    return max(1, _CHUNK_WORDS // max(1, len(row)))


def matching(rows: Packed, columns: Words, wanted: Words) -> Booleans:
    """For each row, whether it equals `wanted` in the given columns."""
    matches = np.empty(len(rows), bool)
    step = _rows_in_a_chunk(columns)
    for at in range(0, len(rows), step):
        matches[at : at + step] = (rows.words[at : at + step] & columns == wanted).all(axis=1)
    return matches
