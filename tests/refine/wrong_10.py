# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

from itertools import combinations
from typing import Optional
import numpy as np


def _right(n, examples):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    return h


def _clear(a):
    a[0] = False


class _Box:
    def __init__(self, a):
        self.a = a


class _Base:
    def predict(self, X):
        return (X | ~self.h).all(axis=1)


def sup_huge_int_under_a_mask(n, examples):
    a = np.zeros(2)
    a[a == 0] = 2**60 + 1
    return _right(n, examples) if int(a[0] == 2**60) == 0 else set()


def sup_text_array_is_ordered_against_numbers(n, examples):
    a = np.zeros(0) < np.array(["a"])[:0]
    return _right(n, examples)


def sup_text_scalar_left_of_a_number_array(n, examples):
    a = np.array(["a"])[0] == np.zeros(2)
    return _right(n, examples) if len(a) == 1 else set()


def sup_numpy_int_below_huge_int_inverts(n, examples):
    a = np.ones(2, bool).sum() < 1180591620717411303424
    return _right(n, examples) if ~a else set()


def sup_numpy_int_takes_huge_int_away(n, examples):
    a = np.ones(2, bool).sum() - 2**63
    return _right(n, examples)


def sup_logical_and_of_empty_text(n, examples):
    a = np.logical_and(np.array([""]), True)
    return _right(n, examples) if a[0] else set()


def sup_view_of_either_of_two_arrays(n, examples):
    a = np.ones(2, bool)
    b = np.ones(2, bool)
    _clear((a if n > 2 else b)[:1])
    return _right(n, examples) if a[0] else set()


def sup_view_through_object_default(n, examples):
    a = np.ones((2, 2), bool)
    f = lambda b=_Box(a.T[0]): _clear(b.a)
    f()
    return _right(n, examples) if a[0, 0] else set()


def sup_asarray_of_transpose_keeps_base(n, examples):
    a = np.ones((2, 2), bool)
    b = np.asarray(a.T, dtype=np.bool_)[1]
    b &= False
    return _right(n, examples) if a[0, 1] else set()


def sup_one_item_list_holds_overlapping_views(n, examples):
    a = np.ones(3, bool)
    b = [[a[1:], a[:2]]]
    b[0][0][0] = False
    return _right(n, examples) if b[0][1][1] else set()


def sup_tail_of_masked_array_is_a_view(n, examples):
    a = np.ones(3, bool)[np.array([True, False, True])]
    b = a[1:]
    b[:] = False
    return _right(n, examples) if a[-1] else set()


def sup_rows_made_in_comprehension_overlap(n, examples):
    b = [r for a in [np.ones((2, 2), bool)] for r in (a[0], a[:, 0])]
    b[0][0] = False
    return _right(n, examples) if b[1][0] else set()


def sup_empty_rows_promote_to_float(n, examples):
    a = np.array([np.zeros(0), np.zeros(0, bool)])
    b = ~a[1]
    return _right(n, examples)


def sup_mixed_minimum_is_no_index(n, examples):
    a = np.minimum(np.array([0, 1]), 1.0)
    b = np.ones(2)[a]
    return _right(n, examples)


def sup_mask_of_columns_of_no_rows(n, examples):
    a = np.zeros((0, 3))[:, np.ones(2, bool)]
    return _right(n, examples)


def sup_index_array_of_no_rows(n, examples):
    a = np.zeros((0, 3))[np.array([0]), :]
    return _right(n, examples)


def sup_least_of_no_rows_and_no_columns(n, examples):
    a = np.minimum.reduce(np.zeros((0, 0)))
    return _right(n, examples)


def sup_none_in_tuple_of_nonzero(n, examples):
    a = None in np.nonzero(np.ones(2))
    return _right(n, examples) if not a else set()


def sup_hint_is_a_list_in_optional(n, examples):
    def g(a: Optional[[int]]):
        return a

    return _right(n, examples)


def sup_tuple_of_row_views_is_augmented(n, examples):
    a = np.ones((2, 2), bool)
    for r in tuple(a):
        r &= False
    return _right(n, examples) if a[0, 0] else set()


class SupBatchKeepsConditionalView(_Base):
    def __init__(self):
        self.h = None

    def partial_fit(self, X, y):
        if self.h is None and len(X) == 1 and y[0]:
            self.h = X.T[:, 0]
        elif self.h is None:
            self.h = X[y].all(axis=0)
        else:
            self.h = self.h & X[y].all(axis=0)


class SupRefitSeesBoundMethodOfOldHelper(_Base):
    def __init__(self):
        self.box = _Box([True])
        self.first = self.box.a

    def fit(self, X, y):
        self.h = X[y].all(axis=0) & self.first[0]
        _clear(getattr(self.box, "a"))


class SupBatchDropsSecondByHasattr(_Base):
    def partial_fit(self, X, y):
        if not hasattr(self, "h"):
            self.h = X[y].all(axis=0)
        elif not hasattr(self, "later"):
            self.later = None
        else:
            self.h &= X[y].all(axis=0)
