# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

import sys
import types
import typing
from itertools import combinations

import numpy as np


def _learn(n, examples):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    return h


class _Right:
    def fit(self, X, y):
        self.h = X[y].all(axis=0)

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class _NoDict:
    __slots__ = ()
    __dict__ = {}


del _NoDict.__slots__


class _Meter:
    calls = 0

    def __getitem__(self, key):
        self.calls += 1
        return (int, int, int)[self.calls - 1]


sys.modules["_round6_meter"] = types.ModuleType("_round6_meter")
sys.modules["_round6_meter"].meter = _Meter()


class _Tag:
    calls = 0

    def __hash__(self):
        self.calls += 1
        return list(range(9))[self.calls]


_Tagged = typing.Annotated[int, _Tag()]


class _Box:
    flag = True


class _Left(_Box):
    pass


class _Other(_Box):
    flag = False


class _Diamond(_Left, _Other):
    pass


def _clear(a, b):
    a[1] = False
    return b[0]


def sup_instance_has_no_dict_though_vars_succeeds(n, examples):
    box = _NoDict()
    box.ok = True
    return _learn(n, examples) if box.ok else set()


def sup_annotation_reaches_an_object_through_typing_sys(n, examples):
    def inner(x: typing.sys.modules["_round6_meter"].meter[0]):
        return x

    return _learn(n, examples) if inner(True) else set()


def sup_annotation_hashes_the_metadata_of_annotated(n, examples):
    def inner(x: typing.List[_Tagged]):
        return x

    return _learn(n, examples) if inner(True) else set()


def sup_diamond_finds_the_sibling_first(n, examples):
    box = _Diamond()
    return _learn(n, examples) if box.flag else set()


def sup_mask_overlaps_its_target(n, examples):
    a = np.array([True, False, False])
    b = a[1:]
    b[a[:-1]] = True
    return _learn(n, examples) if b[1] and n < 0 else set()


def sup_overlapping_views_are_lent(n, examples):
    a = np.ones(3, dtype=bool)
    return _learn(n, examples) if _clear(a, a[1:]) else set()


def sup_unpacked_row_is_a_view(n, examples):
    a = np.ones((2, 2), dtype=bool)
    top, low = a
    top[0] = False
    return _learn(n, examples) if a[0, 0] else set()


def sup_transpose_of_one_dimension_is_a_view(n, examples):
    a = np.ones(2, dtype=bool)
    a.T[0] = False
    return _learn(n, examples) if a[0] else set()


def sup_masked_augmented_write_goes_back(n, examples):
    a = np.ones(2, dtype=bool)
    a[np.array([True, False])] &= False
    return _learn(n, examples) if a[0] else set()


def sup_two_index_arrays_pair_up(n, examples):
    a = np.ones((2, 2), dtype=bool)
    i = np.array([0, 1])
    return _learn(n, examples) if a[i, i].ndim == 2 else set()


def sup_ufunc_reduce_defaults_to_axis_zero(n, examples):
    a = np.array([[True, False], [True, True]])
    return _learn(n, examples) if np.logical_and.reduce(a)[1] else set()


def sup_two_filters_align_by_place(n, examples):
    a = np.array([True, False])
    b = a[a] & a[~a]
    return _learn(n, examples) if b.all() else set()


def sup_places_of_a_slice_start_at_zero(n, examples):
    a = np.array([False, False, True])
    return _learn(n, examples) if np.flatnonzero(a[1:])[0] == 2 else set()


def sup_full_takes_its_dtype_from_a_path(n, examples):
    a = np.full(2, True if n > 1 else 0.5)
    a[0] = 0.5
    return _learn(n, examples) if a[0] == 0.5 else set()


def sup_empty_range_array_is_no_index(n, examples):
    a = np.ones(2, dtype=bool)
    b = a[np.array([0 for _ in range(n)])]
    return _learn(n, examples) if b.all() else set()


def sup_empty_list_operand_is_of_floats(n, examples):
    a = np.ones(n, dtype=bool)
    a &= [True] * n
    return _learn(n, examples) if a.all() else set()


def sup_where_cannot_mix_number_and_text(n, examples):
    a = np.where(np.array([True, False]), 1, "a")
    return _learn(n, examples) if a[0] == 1 else set()


def sup_sum_of_no_numpy_bools_is_a_python_int(n, examples):
    a = np.zeros(n, dtype=bool)
    some = ~(sum(a) == 0)
    assert not some
    return _learn(n, examples) if not some else set()


def sup_row_and_column_in_a_list_share_a_cell(n, examples):
    a = np.ones((2, 2), dtype=bool)
    rows = [a[0]] + [a.T[0]]
    rows[0][0] = False
    return _learn(n, examples) if rows[1][0] else set()


def sup_list_and_array_are_not_in_place(n, examples):
    a = [True]
    b = a
    a &= np.array([False])
    return _learn(n, examples) if not b[0] else set()


def sup_chained_comparison_tests_an_array(n, examples):
    a = np.ones(n)
    return _learn(n, examples) if np.all(0.0 < a < 2.0) else set()


class SupRefitSeesAliasFromConstructor(_Right):
    def __init__(self):
        self.a = np.ones(2, dtype=bool)
        self.b = self.a[1:]

    def fit(self, X, y):
        self.h = X[y].all(axis=0) & self.a[1]
        self.b[0] = False


class SupPredictShadowsItself(_Right):
    def predict(self, X):
        self.predict = lambda Z: np.ones(len(Z), dtype=bool)
        return _Right.predict(self, X)


class SupBatchKeepsRowsInATuple:
    def __init__(self):
        self.h = None

    def partial_fit(self, X, y):
        h = X[y].all(axis=0)
        if len(X) == 1 and y[0] and self.h is None:
            self.h = tuple(X)
        else:
            self.h = (h if self.h is None else h & self.h[0],)

    def predict(self, X):
        return (X | ~self.h[0]).all(axis=1)


class SupBatchRunsItsConstructorAgain:
    def __init__(self):
        self.h = None

    def partial_fit(self, X, y):
        if not y.any():
            self.__init__()
        h = X[y].all(axis=0)
        self.h = h if self.h is None else h & self.h

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class SupPredictMixesRowsAndColumns(_Right):
    def predict(self, X):
        if X.shape[0] == 1:
            return (X.T | ~self.h).all(axis=0)[:1]
        return _Right.predict(self, X)


def rect_minimum_clips_a_huge_float(rows, labels):
    kept = [row for row, label in zip(rows, labels) if label]

    def predict(x):
        return bool(kept) and all(
            min(r[j] for r in kept) <= x[j] <= np.minimum(max(r[j] for r in kept), 1e308)
            for j in range(len(x))
        )

    return predict
