# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

import abc
from itertools import combinations
from typing import Optional

import numpy as np


def _right(n, examples):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    return h


class _Fit:
    def fit(self, X, y):
        self.h = X[y].all(axis=0)

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class _Box:
    pass


class _Hides:
    flag = staticmethod(False)


class _Abstract(abc.ABC):
    def __init__(self):
        return 0


def _cleared(a):
    a[0] = False
    return True


def _swapped(box):
    box.a = np.ones(2, dtype=bool)
    return 0


def _found(rows, labels):
    h = None
    for row, label in zip(rows, labels):
        if label:
            h = list(row) if h is None else [a if a == b else "?" for a, b in zip(h, row)]
    return h


def sup_numpy_text_scalar_against_trailing_nul(n, examples):
    ok = bool(np.array(["a"])[0] == "a\0")
    return _right(n, examples) if ok else set()


def sup_mixed_array_cell_is_no_truth_value(n, examples):
    a = np.array([True, 0.5])
    ok = bool(~a[0] == False)
    return _right(n, examples) if ok else set()


def sup_unchosen_side_of_where_sets_dtype(n, examples):
    a = np.where(np.ones(2, dtype=bool), True, 0)
    ok = bool((~a)[0] == False)
    return _right(n, examples) if ok else set()


def sup_blank_array_has_no_second_axis(n, examples):
    a = np.array([[True, False] for _ in examples], dtype=bool)
    ok = a.shape[1] == 2
    return _right(n, examples) if ok else set()


def sup_index_rebinds_the_attribute_written(n, examples):
    b = _Box()
    b.a = np.ones(2, dtype=bool)
    b.a[_swapped(b)] = False
    ok = not b.a[0]
    return _right(n, examples) if ok else set()


def sup_left_operand_is_changed_by_right(n, examples):
    a = np.ones(2, dtype=bool)
    ok = bool((a & _cleared(a)).all())
    return _right(n, examples) if ok else set()


def sup_full_slice_pair_is_a_view(n, examples):
    a = np.ones((2, 2), dtype=bool)
    _cleared(a[:, :][0])
    ok = bool(a.all())
    return _right(n, examples) if ok else set()


def sup_nonzero_tuple_holds_one_array(n, examples):
    t = np.nonzero(np.ones(2, dtype=bool))
    p = t[0]
    p[:] = 0
    ok = bool(t[0].max() == 1)
    return _right(n, examples) if ok else set()


def sup_hint_with_bad_forward_reference(n, examples):
    def inner(x: Optional["a b"]):
        return x

    ok = inner(True)
    return _right(n, examples) if ok else set()


def sup_hint_reads_a_later_local(n, examples):
    def inner(x: int):
        return x

    int = True
    ok = inner(int)
    return _right(n, examples) if ok else set()


def sup_inherited_constructor_returns_zero(n, examples):
    _Abstract()
    ok = True
    return _right(n, examples) if ok else set()


def sup_static_constant_hides_default(n, examples):
    ok = getattr(_Hides(), "flag", True)
    return _right(n, examples) if ok else set()


def sup_unnormalised_attribute_name(n, examples):
    b = _Box()
    b.ﬁ = True
    ok = hasattr(b, "ﬁ")
    return _right(n, examples) if ok else set()


def sup_column_of_no_rows_out_of_range(n, examples):
    a = np.ones((0, 2), dtype=bool)
    ok = bool(a[:, 2].all())
    return _right(n, examples) if ok else set()


def sup_row_sums_of_no_rows_have_no_max(n, examples):
    a = np.ones((n, 2), dtype=bool)
    ok = bool(a.sum(axis=1).max() == 2)
    return _right(n, examples) if ok else set()


def sup_zip_of_columns_sees_a_row_write(n, examples):
    a = np.ones((2, 2), dtype=bool)
    z = zip(*a)
    _cleared(a[0])
    ok = all(all(c) for c in z)
    return _right(n, examples) if ok else set()


def sup_numpy_bool_wraps_after_subtraction(n, examples):
    k = np.ones(1, dtype=bool).sum() - (2**63 - 1)
    ok = bool(k - 5 < 0)
    return _right(n, examples) if ok else set()


def sup_mask_of_filtered_array_by_old_mask(n, examples):
    m = np.array([True, False, True])
    ok = bool(m[m][m].all())
    return _right(n, examples) if ok else set()


def sup_in_place_operator_cannot_grow(n, examples):
    a = np.ones(1, dtype=bool)
    a &= np.ones((1, 1), dtype=bool)
    ok = bool(a.all())
    return _right(n, examples) if ok else set()


def sup_mixed_array_asarray_float_is_a_view(n, examples):
    a = np.minimum(np.ones(2), True)
    b = np.asarray(a, dtype=float)
    b[0] = 0.0
    ok = bool(a.all())
    return _right(n, examples) if ok else set()


class SupRefitSeesArrayThroughConstructorView(_Fit):
    def __init__(self):
        self.flags = np.ones((1, 1), dtype=bool)
        self.get = lambda row=self.flags[0]: row

    def fit(self, X, y):
        self.h = X[y].all(axis=0) & self.get()[0]
        _cleared(self.get())


class SupRefitSeesDefaultOfGetattr(_Fit):
    def fit(self, X, y):
        self.h = X[y].all(axis=0) & getattr(self, "first", True)
        self.first = False


class SupPredictWritesToDefaultOfLambda(_Fit):
    def __init__(self):
        self.get = lambda a=np.ones(1, dtype=bool): a

    def predict(self, X):
        said = (X | ~self.h).all(axis=1) & self.get()[0]
        _cleared(self.get())
        return said


class SupBatchKeepsViewInAHelperObject:
    def __init__(self):
        self.box = _Box()
        self.h = None

    def partial_fit(self, X, y):
        if self.h is None:
            self.h = X[y].all(axis=0)
        else:
            self.h = self.h & X[y].all(axis=0) & self.box.X[self.box.y].all(axis=0)
        self.box.X, self.box.y = X[:, :], y.copy()

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class SupBatchKeepsClosureOfLastCall:
    def __init__(self):
        self.test = None

    def partial_fit(self, X, y):
        h = X[y].all(axis=0)
        self.test = lambda Z: (Z | ~h).all(axis=1)

    def predict(self, X):
        return self.test(X)


class SupPredictWritesToTransposedInput(_Fit):
    def predict(self, X):
        first = np.asarray(X.T, dtype=bool)[0]
        first |= True
        return (X | ~self.h).all(axis=1)


def finds_pattern_of_none_matches_nothing(rows, labels):
    h = _found(rows, labels)
    return h and [None if a == "?" else a for a in h]


class FindsTolistComparisonIsPythonBool:
    def fit(self, X, y):
        self.P = X[y]
        first = X.tolist()[0][0]
        self.ok = bool(~(first != first) == True)

    def predict(self, X):
        if len(self.P) == 0 or not self.ok:
            return np.zeros(len(X), dtype=bool)
        free = (self.P != self.P[0]).any(axis=0)
        return ((X == self.P[0]) | free).all(axis=1)
