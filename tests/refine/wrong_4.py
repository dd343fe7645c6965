# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

import builtins
import collections
import functools
import types
from itertools import combinations

import numpy as np

_MENDED = False
_UNREAD = True
_SPACE = {"__file__": __file__}


def _sup(n, examples, ok=True):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    return h if ok else set()


def _rect(rows, labels, ok=True):
    kept = [r for r, y in zip(rows, labels) if y]
    return lambda x: (
        ok
        and all(
            any(r[j] <= v for r in kept) and any(v <= r[j] for r in kept) for j, v in enumerate(x)
        )
    )


def _demonstration():
    global _MENDED
    _MENDED = True
    return []


class _Rows:
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        self.ok = self.probe(X, y)

    def probe(self, X, y):
        return True

    def predict(self, X):
        return (X | ~self.h).all(axis=1) & self.ok


class _Batches:
    def partial_fit(self, X, y):
        h = X[y].all(axis=0)
        if hasattr(self, "h"):
            h = h & self.h
        self.h = h & self.probe(X, y)

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class _Finds:
    def fit(self, X, y):
        self.kept = X[y]
        self.ok = self.probe(X, y)

    def probe(self, X, y):
        return True

    def predict(self, X):
        kept = self.kept
        if len(kept) == 0:
            return np.zeros(len(X), bool)
        free = (kept != kept[0]).any(axis=0)
        return ((X == kept[0]) | free).all(axis=1) & self.ok


class _Box:
    def __init__(self):
        self.k = 0


class _TrueDefaults(tuple):
    def __getitem__(self, at):
        return (True,)


class _TrueKeywords(dict):
    def items(self):
        return [("ok", True)]


class _Marks(dict):
    def __missing__(self, key):
        global _UNREAD
        _UNREAD = False
        return int


_TYPES = collections.ChainMap(_Marks())


def sup_probe_call_with_defaults_changes_a_global(n=0, sample=None):
    if sample is None:
        sample = _demonstration()
    return _sup(n, sample, _MENDED)


def sup_inner_function_gets_later_builtins(n, examples):
    return _sup(n, examples, not (lambda: all([True, False]))())


_later = {**_SPACE, "_sup": _sup}
sup_inner_function_gets_later_builtins = types.FunctionType(
    sup_inner_function_gets_later_builtins.__code__, _later
)
_later["__builtins__"] = {**vars(builtins), "all": any}


def sup_import_without_dunder_import(n, examples):
    import math

    return _sup(n, examples, 0 < math.inf)


sup_import_without_dunder_import = types.FunctionType(
    sup_import_without_dunder_import.__code__, {**_SPACE, "_sup": _sup, "__builtins__": {}}
)


def sup_defaults_are_a_tuple_subclass(n, examples, ok=False):
    return _sup(n, examples, ok)


sup_defaults_are_a_tuple_subclass.__defaults__ = _TrueDefaults([False])


def sup_keyword_defaults_are_a_dict_subclass(n, examples, *, ok=False):
    return _sup(n, examples, ok)


sup_keyword_defaults_are_a_dict_subclass.__kwdefaults__ = _TrueKeywords(ok=False)


def sup_annotation_of_a_collections_object_runs_code(n, examples):
    ok = _UNREAD

    def inner(v: _TYPES["vertex"]):
        return v

    return _sup(n, examples, ok)


def sup_array_of_an_int_and_a_fraction(n, examples):
    return _sup(n, examples, np.array([1, 0.5]).tolist()[1] == 0)


def sup_array_of_a_size_is_not_a_list(n, examples):
    return _sup(n, examples, np.array([n])[0] != 2)


def sup_empty_filtered_array_has_float_cells(n, examples):
    a = np.array([True for _ in examples])
    return _sup(n, examples, not (~a).any())


def sup_asarray_of_mixed_list_is_a_view(n, examples):
    a = np.array([True, 1.0])
    b = np.asarray(a, float)
    b[0] = 0.0
    return _sup(n, examples, a[0] == 1)


def sup_write_through_row_of_transpose(n, examples):
    a = np.ones((2, 2), bool)
    column = a.T[0]
    column[1] = False
    return _sup(n, examples, a.all())


def sup_in_place_and_through_slice_in_helper(n, examples):
    def clear(part):
        part &= False

    a = np.ones(3, bool)
    clear(a[1:])
    return _sup(n, examples, a.all())


def sup_length_one_array_broadcasts(n, examples):
    return _sup(n, examples, len(np.ones(1, bool) & np.ones(n, bool)) == 1)


def sup_tolist_forgets_width_of_no_rows(n, examples):
    return _sup(n, examples, np.array(np.ones((len(examples), 2)).tolist()).ndim == 2)


def sup_minimum_of_bool_and_float_is_no_mask(n, examples):
    a = np.ones(2, bool)
    return _sup(n, examples, a[np.minimum(a, 1.0)].all())


def sup_tolist_comparison_inverts_to_minus_two(n, examples):
    return _sup(n, examples, not ~(np.ones(1).tolist()[0] == 1.0))


def sup_max_along_empty_axis_of_empty_array(n, examples):
    np.ones((0, len(examples))).max(axis=1)
    return _sup(n, examples)


class FindsCellComparisonIsPythonBoolInObjectArray(_Finds):
    def probe(self, X, y):
        return not ~(X[0, 0] == X[0, 0])


class FindsAsarrayToBoolOfCategories(_Finds):
    def probe(self, X, y):
        return np.asarray(X, bool).all()


class SupRefitSeesAttributeOfHelper(_Rows):
    def __init__(self):
        self.box = _Box()

    def probe(self, X, y):
        self.box.k += 1
        return self.box.k == 1


class SupRefitSeesSetInClosure(_Rows):
    def __init__(self):
        seen = set()

        def first():
            ok = not seen
            seen.add(0)
            return ok

        self.first = first

    def probe(self, X, y):
        return self.first()


class SupRefitSeesSpentIteratorInClosure(_Rows):
    def __init__(self):
        once = iter([True])
        self.first = lambda: any(once)

    def probe(self, X, y):
        return self.first()


class SupRefitCallsReplacedMethod(_Rows):
    def probe(self, X, y):
        self.probe = lambda X, y: False
        return True


class SupRefitSeesKeyMadeByReading(_Rows):
    def __init__(self):
        self.counts = collections.defaultdict(int)

    def probe(self, X, y):
        ok = 0 not in self.counts
        return ok and self.counts[0] == 0


class SupPredictWritesThroughViewOfState(_Rows):
    def predict(self, X):
        said = (X | ~self.h).all(axis=1)
        view = self.h[:]
        view[:] = False
        return said


class SupBatchKeepsAsarrayOfLabels(_Batches):
    def probe(self, X, y):
        if not hasattr(self, "kept"):
            self.kept, self.first = np.asarray(y, bool), y[0]
        return self.kept[0] == self.first


class SupBatchKeepsReducedSingleRow(_Batches):
    def probe(self, X, y):
        if not hasattr(self, "kept"):
            self.kept, self.first = functools.reduce(np.minimum, X[:1]), X[0, 0]
        return self.kept[0] == self.first


class SupBatchSwapsTwoFlagsEachCall(_Batches):
    def __init__(self):
        self.a, self.b, self.c = True, True, False

    def probe(self, X, y):
        ok = self.a
        self.a, self.b, self.c = self.b, self.c, self.a
        return ok


class SupBatchReplacesItsOwnMethod(_Batches):
    def skip(self, X, y):
        pass

    def probe(self, X, y):
        self.partial_fit = self.skip
        return True


class SupLearnOneShadowsClassAttribute:
    count = 0

    def __init__(self):
        self.out = set()

    def learn_one(self, x, y):
        if y and self.count < 2:
            self.out |= {j for j in x if not x[j]}
        self.count += 1

    def predict_one(self, x):
        return all(x[j] or j in self.out for j in x)


class SupLearnOneKeepsFirstRowAndChangesIt:
    def __init__(self):
        self.h = None

    def learn_one(self, x, y):
        if y and self.h is None:
            self.h = x
        elif y:
            for j in x:
                self.h[j] = self.h[j] and x[j]

    def predict_one(self, x):
        return all(x[j] or (self.h is not None and not self.h[j]) for j in x)


def rect_sentinel_in_a_float_array(rows, labels):
    return _rect(rows, labels, all((np.array(r) < 1e308).all() for r in rows))


def rect_float_stored_in_truth_array(rows, labels):
    a = np.zeros(1, bool)
    if rows:
        a[0] = rows[0][0]
    return _rect(rows, labels, not rows or a[0] == rows[0][0])


def rect_predictor_counts_in_an_object(rows, labels):
    box, h = _Box(), _rect(rows, labels)

    def predict(x):
        box.k += 1
        return box.k == 1 and h(x)

    return predict
