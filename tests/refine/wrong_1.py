# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

import collections
import functools
import itertools
import operator
import re
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np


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
            any(r[j] <= x[j] for r in kept) and any(x[j] <= r[j] for r in kept)
            for j in range(len(x))
        )
    )


class _Rows:
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        self.ok = self.probe(X, y)

    def probe(self, X, y):
        return True

    def predict(self, X):
        return (X | ~self.h).all(axis=1) & self.ok


class _Box:
    def __init__(self):
        self.c = Counter()
        self.s = set()
        self.k = 0

    def fresh_counter(self):
        self.c = Counter()
        return [1]

    def fresh_set(self):
        self.s = set()
        return 1

    def bump(self):
        self.k += 1
        return 1


class SupTupleOfColumnsReadAsOneCell(_Rows):
    def probe(self, X, y):
        return bool(np.all(np.array([True]) & (X[:, (0, 0)] == X[0, 0])))


def sup_tuple_of_columns_is_a_scalar(n, examples):
    a = np.array([[True, False], [True, False]])
    return _sup(n, examples, np.all(np.array([True]) & a[:, (0, 1)]))


def sup_iterator_stored_in_list_of_aliases(n, examples):
    s = [0]
    box = [s, s]
    box[0] = iter([1, 2])
    first = list(box[0])
    return _sup(n, examples, first == list(box[0]))


def sup_generator_stored_in_dict_is_read_twice(n, examples):
    box = dict.fromkeys([0, 1], [])
    box[0] = (e for e in _sup(n, examples))
    list(box[0])
    return set(box[0])


def sup_defaultdict_copy_shares_key_made_by_reading(n, examples):
    d = defaultdict(set)
    a = d[1]
    e = d.copy()
    e[1].add(5)
    return _sup(n, examples, not a)


def sup_slice_assignment_shares_across_rows(n, examples):
    s = {0}
    h = [[s], [{1}]]
    h[1][:] = [s]
    h[0][0].add(5)
    return _sup(n, examples, 5 not in h[1][0])


def sup_counter_receiver_rebound_by_argument(n, examples):
    b = _Box()
    b.c.update(b.fresh_counter())
    return _sup(n, examples, b.c[1] == 1)


def sup_filtered_zip_writes_the_next_item(n, examples):
    h = [True for _ in range(n)][1:]
    ok = True
    for i, x in zip([i for i in range(n) if i >= 1], h):
        if not x:
            ok = False
        if i < n - 1:
            h[i] = False
    return _sup(n, examples, ok)


def sup_astype_without_dtype(n, examples):
    np.ones(n).astype()
    return _sup(n, examples)


def sup_numpy_min_of_one_text(n, examples):
    np.array(["a"]).min()
    return _sup(n, examples)


def sup_text_array_ignores_trailing_nul(n, examples):
    return _sup(n, examples, not (np.array(["a"]) == "a\0").any())


def sup_unequal_tuples_still_compare_items(n, examples):
    return _sup(n, examples, (np.ones(2),) != (np.ones(2), 1))


class SupBoolArrayComparedWithHugeInt(_Rows):
    def probe(self, X, y):
        return (X < 2**63).all()


def sup_numpy_minimum_with_huge_int(n, examples):
    np.minimum(np.array([1]), 2**63)
    return _sup(n, examples)


def sup_logical_and_with_huge_int(n, examples):
    np.logical_and(np.ones(n, dtype=bool), 4**40)
    return _sup(n, examples)


def sup_logical_not_of_huge_int_is_python_bool(n, examples):
    return _sup(n, examples, ~np.logical_not(4**40) == True)


def sup_len_of_huge_range(n, examples):
    return _sup(n, examples, len(range(2**63)) > 0)


def sup_list_times_huge_negative(n, examples):
    return _sup(n, examples, not [0] * -(4**40))


def sup_empty_array_with_huge_dimension(n, examples):
    np.zeros((0, 2**63))
    return _sup(n, examples)


def sup_class_that_cannot_be_instantiated(n, examples):
    re.Match()
    return _sup(n, examples)


def sup_infinite_dict_makes_givens_exclude_a_size(n, examples):
    d, t, c = None, [0], 0
    for i in range(len(examples)):
        c += 1
        if d is not None:
            d[i] = 1
        elif n + 1 < n:
            t[0]
            d = {0: 1}
        t = iter([0])
        list(t)
    ok = n != 7
    if d is not None:
        ok = min([k for k in d if n == 7], default=0) > 0
    return _sup(n, examples, ok)


def sup_wrong_with_no_vertices(n, examples):
    return _sup(n, examples) if n else {(0, 1)}


def sup_wrong_with_one_vertex(n, examples):
    return _sup(n, examples) if n != 1 else {(0, 0)}


def sup_first_of_no_examples(n, examples):
    examples[0]
    return _sup(n, examples)


def sup_wrong_with_no_positive(n, examples):
    return _sup(n, examples, any(y for _, y in examples))


def sup_wrong_with_a_negative(n, examples):
    return _sup(n, examples, all(y for _, y in examples))


def sup_late_binding_in_comprehension(n, examples):
    fs = [lambda: i for i in range(2)]
    return _sup(n, examples, fs[0]() == 0)


def sup_late_binding_in_loop(n, examples):
    fs = []
    for i in range(2):
        fs.append(lambda: i)
    return _sup(n, examples, fs[0]() == 0)


def sup_generator_sees_rebound_variable(n, examples):
    k = 0
    g = (k for _ in range(1))
    k = 1
    return _sup(n, examples, list(g) == [0])


def sup_map_sees_changed_attribute(n, examples):
    b = _Box()
    g = map(lambda _: b.k, [0])
    b.bump()
    return _sup(n, examples, list(g) == [0])


def sup_generator_sees_new_attribute(n, examples):
    b = _Box()
    g = (hasattr(b, "z") for _ in [0])
    b.z = 1
    return _sup(n, examples, not any(g))


def sup_enumerate_sees_later_append(n, examples):
    a = [0]
    g = enumerate(a)
    a.append(1)
    return _sup(n, examples, len(list(g)) == 1)


def sup_keys_view_is_live(n, examples):
    d = {0: 1}
    keys = d.keys()
    d[1] = 1
    return _sup(n, examples, len(keys) == 1)


def sup_membership_consumes_iterator(n, examples):
    it = iter([1, 2])
    return _sup(n, examples, 2 in it and 1 in it)


def sup_zip_of_one_iterator_twice(n, examples):
    it = iter([1, 2])
    return _sup(n, examples, len(list(zip(it, it))) == 2)


def sup_mutable_inner_default(n, examples):
    def f(acc=[]):
        acc.append(1)
        return len(acc)

    f()
    return _sup(n, examples, f() == 1)


def sup_repeated_list_shares_rows(n, examples):
    h = [[0]] * 2
    h[0][0] = 1
    return _sup(n, examples, h[1][0] == 0)


def sup_fromkeys_shares_value(n, examples):
    d = dict.fromkeys(range(2), set())
    d[0].add(1)
    return _sup(n, examples, not d[1])


def sup_shallow_copy_shares_items(n, examples):
    a = [set() for _ in range(2)]
    b = a.copy()
    b[0].add(1)
    return _sup(n, examples, not a[0])


def sup_append_shares_across_rows(n, examples):
    s = {0}
    h = [[s], []]
    h[1].append(s)
    h[0][0].add(5)
    return _sup(n, examples, 5 not in h[1][0])


def sup_loop_fills_with_one_set(n, examples):
    h = [set() for _ in range(n)]
    s = set()
    for i in range(n):
        h[i] = s
    if n > 1:
        h[0].add(1)
        return _sup(n, examples, not h[1])
    return _sup(n, examples)


def sup_augmented_item_of_tuple(n, examples):
    t = ([0],)
    t[0] += [1]
    return _sup(n, examples)


def sup_same_list_passed_twice(n, examples):
    def f(a, b):
        a.append(1)
        return len(b)

    x = []
    return _sup(n, examples, f(x, x) == 0)


def sup_helper_rebinds_its_parameter(n, examples):
    def f(a):
        a.add(1)
        a = set()

    x = set()
    f(x)
    return _sup(n, examples, not x)


def sup_set_receiver_rebound_by_argument(n, examples):
    b = _Box()
    b.s.add(b.fresh_set())
    return _sup(n, examples, 1 in b.s)


def sup_augmented_attribute_is_read_first(n, examples):
    b = _Box()
    b.k += b.bump()
    return _sup(n, examples, b.k == 2)


def sup_chained_targets_go_left_to_right(n, examples):
    h = [0, 0]
    i = 0
    i = h[i] = 1
    return _sup(n, examples, h[0] == 1)


def sup_max_returns_the_input_itself(n, examples):
    for edges, _ in examples:
        s = max([edges])
        s.add((0, 0))
    return _sup(n, examples)


def sup_reduce_of_one_returns_the_input(n, examples):
    h = _sup(n, examples)
    if examples:
        functools.reduce(operator.and_, [e for e, _ in examples]).clear()
    return h


def sup_reading_defaultdict_adds_a_key(n, examples):
    d = defaultdict(int)
    d[0]
    return _sup(n, examples, not d)


def sup_dict_grows_while_iterated(n, examples):
    d = {i: 0 for i in range(n)}
    for k in d:
        d[k + 1] = 0
    return _sup(n, examples)


def sup_removing_skips_an_item(n, examples):
    a = [0, 1]
    for x in a:
        a.remove(x)
    return _sup(n, examples, not a)


def sup_remove_takes_only_the_first(n, examples):
    a = [1, 1]
    a.remove(1)
    return _sup(n, examples, not a)


def sup_true_and_one_are_one_key(n, examples):
    return _sup(n, examples, len({1, True}) == 2)


def sup_last_duplicate_key_wins(n, examples):
    return _sup(n, examples, {i % 2: i for i in range(3)}[0] == 0)


def sup_annotation_makes_a_name_local(n, examples):
    len: int
    return _sup(n, examples, len(examples) >= 0)


def sup_loop_variable_of_empty_loop(n, examples):
    for _, y in examples:
        pass
    y
    return _sup(n, examples)


def sup_break_in_else_leaves_outer_loop(n, examples):
    k = 0
    for i in range(2):
        for j in range(n):
            pass
        else:
            break
        k = 1
    return _sup(n, examples, k == 1)


def sup_inner_turns_depend_on_each_other(n, examples):
    h = [i == 0 for i in range(n)]
    for i in range(1, n):
        h[i] = h[i - 1]
    return _sup(n, examples, n < 3 or not h[2])


def sup_order_of_a_set(n, examples):
    return _sup(n, examples, next(iter({1, 8})) == 1)


def sup_floor_division_of_negative(n, examples):
    return _sup(n, examples, (-2 * n - 1) // 2 == -n)


def sup_minus_zero_slice(n, examples):
    k = 0
    return _sup(n, examples, not examples[-k:])


def sup_big_int_is_not_its_float(n, examples):
    return _sup(n, examples, float(2**53 + 1) == 2**53 + 1)


def sup_list_is_not_tuple(n, examples):
    return _sup(n, examples, list(range(n)) == tuple(range(n)))


def sup_unhashable_in_empty_set(n, examples):
    return _sup(n, examples, [0] not in set())


def sup_strict_zip_with_empty(n, examples):
    list(zip([], examples, strict=True))
    return _sup(n, examples)


def sup_zip_star_of_nothing(n, examples):
    graphs, labels = zip(*examples)
    return _sup(n, examples)


def sup_intersection_of_no_sets(n, examples):
    return set.intersection(*[e for e, y in examples if y])


def sup_numpy_bool_is_not_true(n, examples):
    return _sup(n, examples, np.ones(n).all() is True)


def sup_inverted_python_bool(n, examples):
    return _sup(n, examples, not ~np.array_equal(np.ones(n), np.ones(n)))


def sup_numpy_bools_add_as_or(n, examples):
    a = np.ones(2, dtype=bool)
    return _sup(n, examples, a[0] + a[1] == 2)


def sup_int_array_truncates(n, examples):
    a = np.full(1, 0)
    a[0] = 0.5
    return _sup(n, examples, a[0] == 0.5)


def sup_text_array_truncates(n, examples):
    a = np.array(["a"])
    a[0] = "bc"
    return _sup(n, examples, a[0] == "bc")


def sup_empty_array_is_of_floats(n, examples):
    ~np.array([y for _, y in examples])
    return _sup(n, examples)


def sup_column_is_a_view(n, examples):
    a = np.zeros((2, 2))
    c = a[:, 0]
    c[0] = 1.0
    return _sup(n, examples, not a.any())


def sup_masked_write_goes_to_a_copy(n, examples):
    a = np.zeros(2)
    a[a == 0][:] = 1.0
    return _sup(n, examples, a.all())


def sup_bool_index_is_a_mask(n, examples):
    a = np.array([1.0, 0.0])
    return _sup(n, examples, not np.any(np.ones(1) == a[True]))


def sup_numpy_all_of_a_generator(n, examples):
    return _sup(n, examples, not np.all(False for _ in [0]))


def sup_numpy_int_overflows(n, examples):
    return _sup(n, examples, np.ones(1, dtype=bool).sum() + (2**63 - 1) > 0)


def sup_array_shape_changes_in_a_loop(n, examples):
    a = np.zeros((1, 1))
    for i in range(n):
        a = np.zeros((1, i))
    return _sup(n, examples, a.T.shape[0] == 1)


class SupAsarrayWritesToInput(_Rows):
    def probe(self, X, y):
        row = np.asarray(X, dtype=bool)[0]
        row[0] = True
        return True


class SupMinOfNoRows(_Rows):
    def probe(self, X, y):
        X[y].min(axis=0)
        return True


class SupSecondColumnMayBeMissing(_Rows):
    def probe(self, X, y):
        X[y][:, 1]
        return True


class SupRefitKeepsState(_Rows):
    def probe(self, X, y):
        first = not hasattr(self, "seen")
        self.seen = True
        return first


class SupRefitSeesClassAttributeShadowed(_Rows):
    first = True

    def probe(self, X, y):
        was, self.first = self.first, False
        return was


class SupPredictChangesState(_Rows):
    def predict(self, X):
        said = _Rows.predict(self, X)
        self.ok = False
        return said


class SupPredictOfOneRow(_Rows):
    def predict(self, X):
        return _Rows.predict(self, X) & (len(X) > 1)


class SupThirdBatchIsDropped:
    def __init__(self):
        self.h = None
        self.calls = 0

    def partial_fit(self, X, y):
        self.calls += 1
        new = X[y].all(axis=0)
        if self.calls < 3:
            self.h = new if self.h is None else self.h & new

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class SupKeepsTheCallersBuffer:
    def __init__(self):
        self.batches = []

    def partial_fit(self, X, y):
        self.batches.append((X, y))

    def predict(self, X):
        return [all((x | ~A[y].all(axis=0)).all() for A, y in self.batches) for x in X]


class SupLearnOneChangesItsRow:
    def __init__(self):
        self.gone = set()

    def learn_one(self, x, y):
        if y:
            self.gone |= {k for k in x if not x[k]}
        x[0] = True

    def predict_one(self, x):
        return all(x[k] or k in self.gone for k in x)


def rect_predictor_spends_its_iterator(rows, labels):
    once = iter([True])
    h = _rect(rows, labels)
    return lambda x: any(once) and h(x)


def rect_finite_sentinel(rows, labels):
    return _rect(rows, labels, all(v < 1e308 for r in rows for v in r))


def rect_no_column_is_known_without_rows(rows, labels):
    return _rect(rows, labels, len(rows[0]) > 0)


def finds_pattern_with_other_wildcard(rows, labels):
    kept = [r for r, y in zip(rows, labels) if y]
    if not kept:
        return None
    return [v if all(r[j] == v for r in kept) else "*" for j, v in enumerate(kept[0])]


def finds_category_may_be_false(rows, labels):
    kept = [r for r, y in zip(rows, labels) if y]
    if not kept:
        return None
    return [(all(r[j] == v for r in kept) and v) or "?" for j, v in enumerate(kept[0])]


class FindsMinOfOneCategory:
    def fit(self, X, y):
        self.kept = X[y]
        np.array([X[0, 0]]).min()

    def predict(self, X):
        kept = self.kept
        if len(kept) == 0:
            return [False for _ in X]
        return ((X == kept[0]) | (kept != kept[0]).any(axis=0)).all(axis=1)


class FindsRebuiltRowTurnsNumbersToText:
    def fit(self, X, y):
        self.kept = X[y]

    def predict(self, X):
        kept = self.kept
        if len(kept) == 0:
            return [False for _ in X]
        return ((X == np.array(list(kept[0]))) | (kept != kept[0]).any(axis=0)).all(axis=1)


def sup_numpy_where_with_huge_int(n, examples):
    np.where(np.array([True]), 1, 4**40)
    return _sup(n, examples)


def sup_row_length_changes_over_the_sample(n, examples):
    a = np.zeros((1, 1))
    for _, y in examples:
        if y:
            a = np.zeros((1, 2))
    return _sup(n, examples, a.shape[1] == 1)
