# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

import functools
import itertools
import operator
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np


def _sup(n, examples, ok=True):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    return h if ok else set()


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
        self.s = set()
        self.k = 0


class _Touchy:
    def __init__(self):
        self.ok = True

    def __bool__(self):
        self.ok = False
        return False


def _search(n):
    seen = set()
    for i in range(n):
        if i == 1:
            return None
        if i == 5:
            return seen
        seen.add(i)
    return seen


def _lazy_search(n):
    for i in range(n):
        if i == 1:
            return None
        if i == 5:
            return (i for _ in range(2))
    return 0


def sup_stale_result_of_loop_is_not_none(n, examples):
    return _sup(n, examples, _search(n) is not None)


def sup_stale_generator_result_hides_none_in_list(n, examples):
    return _sup(n, examples, None not in [_lazy_search(n)])


def sup_defaultdict_gains_key_before_argument(n, examples):
    d = defaultdict(set)
    d[0].add(len(d))
    return _sup(n, examples, 0 in d[0])


def sup_defaultdict_numbering_of_first_key(n, examples):
    d = defaultdict(set)
    d[n].update(list(d))
    return _sup(n, examples, not d[n])


def sup_strict_of_single_zip_is_ambiguous(n, examples):
    zip([1], strict=np.array([True, True]))
    return _sup(n, examples)


def sup_strict_of_starred_zip_runs_a_method(n, examples):
    t = _Touchy()
    zip(*[(i, i) for i in range(n)], strict=t)
    return _sup(n, examples, t.ok)


def sup_reduce_changes_a_stale_total(n, examples):
    s = set()

    def step(a, b):
        s.add(b)
        return a

    return _sup(n, examples, not functools.reduce(step, range(n), s))


def sup_returned_set_is_changed_by_no_later_turn(n, examples):
    def find():
        s = set()
        for i in range(n):
            if i == 1:
                return s
            s.add(i)
        return set()

    return _sup(n, examples, not find())


def sup_lent_argument_changed_through_closure(n, examples):
    a = set()

    def f(p):
        a.add(1)

    f(a)
    return _sup(n, examples, not a)


def sup_lent_argument_rebound_in_loop(n, examples):
    def f(p):
        p.add(1)
        for p in [set()]:
            pass

    a = set()
    f(a)
    return _sup(n, examples, not a)


def sup_lent_list_plus_array_rebinds(n, examples):
    def f(p):
        p.append(True)
        p &= np.array([False])

    a = []
    f(a)
    return _sup(n, examples, not a[0])


def sup_growing_list_has_an_alias(n, examples):
    out = []
    other = out
    for i in range(n):
        out.append(i)
    return _sup(n, examples, not other)


def sup_two_growing_lists_share_items(n, examples):
    a, b = [], []
    for i in range(n):
        for s in [set()]:
            a.append(s)
            b.append(s)
    if n:
        a[0].add(1)
        return _sup(n, examples, not b[0])
    return set()


def sup_growing_list_of_one_old_set(n, examples):
    s, out = set(), []
    for i in range(n + 2):
        out.append(s)
    out[0].add(1)
    return _sup(n, examples, not out[1])


def sup_young_set_is_kept_by_two_names(n, examples):
    a, b = set(), set()
    for i in range(n):
        a = b = set()
    a.add(1)
    return _sup(n, examples, not b)


def sup_last_turns_set_is_stored_again(n, examples):
    box, cur = [set(), set()], set()
    for i in range(n):
        cur = set()
        box[0] = cur
    box[1] = cur
    box[0].add(1)
    return _sup(n, examples, not box[1])


def sup_missing_key_gives_one_set_twice(n, examples):
    d = defaultdict(set)
    box = [d[0], d[0]]
    box[0].add(1)
    return _sup(n, examples, not box[1])


def sup_set_of_missing_key_changed_by_helper(n, examples):
    def fill(s):
        s.add(1)

    d = defaultdict(set)
    fill(d[0])
    return _sup(n, examples, not d[0])


def sup_augmented_defaultdict_counts_its_own_key(n, examples):
    d = defaultdict(int)
    d[0] += len(d)
    return _sup(n, examples, d[0] == 0)


def sup_generator_adds_defaultdict_key_late(n, examples):
    d = defaultdict(int)
    sum(d[i] for i in range(n))
    return _sup(n, examples, not d)


def sup_values_view_shares_items(n, examples):
    d = {i: set() for i in range(n + 1)}
    vs = list(d.values())
    vs[0].add(1)
    return _sup(n, examples, not d[0])


def sup_dict_of_items_shares_values(n, examples):
    d = {0: set()}
    e = dict(d.items())
    e[0].add(1)
    return _sup(n, examples, not d[0])


def sup_starred_target_shares_items(n, examples):
    a = [set(), set()]
    first, *rest = a
    rest[0].add(1)
    return _sup(n, examples, not a[1])


def sup_product_repeats_an_item(n, examples):
    pairs = [p for p, q in itertools.product([set()], range(2))]
    pairs[0].add(1)
    return _sup(n, examples, not pairs[-1])


def sup_default_of_min_is_an_alias(n, examples):
    s = set()
    min([], default=s).add(1)
    return _sup(n, examples, not s)


def sup_default_of_getattr_is_an_alias(n, examples):
    s = set()
    getattr(_Box(), "none", s).add(1)
    return _sup(n, examples, not s)


def sup_columns_are_read_lazily(n, examples):
    rows = [[0, 0] for _ in range(n + 1)]
    columns = zip(*rows)
    rows[0][0] = 1
    return _sup(n, examples, next(columns)[0] == 0)


def sup_enumerate_from_one_writes_ahead(n, examples):
    a, ok = [True] * n, True
    for i, x in enumerate(a, 1):
        ok = ok and x
        if i < n:
            a[i] = False
    return _sup(n, examples, ok)


def sup_outer_cursor_writes_under_inner_loop(n, examples):
    a, ok = [True] * n, True
    for i, x in enumerate(a):
        for z in a:
            ok = ok and z
            a[i] = False
    return _sup(n, examples, ok)


def sup_generator_sees_attribute_of_helper_object(n, examples):
    box = _Box()
    g = filter(lambda i: getattr(box, "k"), range(n))
    box.k += 1
    return _sup(n, examples, not list(g))


def sup_generator_sees_rebound_function(n, examples):
    def f():
        return True

    g = (f() for _ in range(1))

    def f():
        return False

    return _sup(n, examples, all(g))


def sup_compress_reads_mask_late(n, examples):
    mask = [True]
    g = itertools.compress([1], mask)
    mask[0] = False
    return _sup(n, examples, bool(list(g)))


def sup_objects_of_a_comprehension_differ(n, examples):
    boxes = [_Box() for _ in range(n + 2)]
    boxes[0].k = 1
    return _sup(n, examples, boxes[1].k == 1)


def sup_attribute_first_set_in_a_loop(n, examples):
    box = _Box()
    for i in range(n):
        box.late = i
    return _sup(n, examples, not hasattr(box, "late"))


def sup_break_in_unordered_loop(n, examples):
    last = 0
    for x in reversed(range(n)):
        last = x
        break
    return _sup(n, examples, last == 0)


def sup_two_pops_give_one_member(n, examples):
    s = set(range(n + 2))
    return _sup(n, examples, s.pop() == s.pop())


def sup_fold_starts_below_zero(n, examples):
    k = 0
    for i in range(-1, n):
        k += 1
    return _sup(n, examples, k == n)


def sup_count_of_filtered_range_below_zero(n, examples):
    return _sup(n, examples, len([i for i in range(-20, 0) if i != n]) == 1)


def sup_set_of_the_empty_tuple(n, examples):
    s = {()}
    s.pop()
    return _sup(n, examples, bool(s))


def sup_slice_of_a_slice_past_the_end(n, examples):
    return _sup(n, examples, len(list(range(n))[n + 2 :][-1:]) == 1)


def sup_list_emptied_in_some_turn(n, examples):
    a = [1]
    for i in range(n):
        a = [] if i == 1 else a
    return _sup(n, examples, bool(a))


def sup_counter_of_true_and_one(n, examples):
    c = Counter()
    c.update([True, 1, 1.0])
    return _sup(n, examples, c[1] == 1)


def sup_transpose_of_transpose_is_a_view(n, examples):
    a = np.zeros((2, 2), bool)
    row = a.T.T[0]
    row[0] = True
    return _sup(n, examples, not a.any())


def sup_asarray_of_same_dtype_in_a_loop(n, examples):
    a = np.zeros(2, bool)
    b = a.copy()
    for i in range(n):
        b = np.asarray(a, dtype=bool)
    b[0] = True
    return _sup(n, examples, not a.any())


def sup_rows_of_an_array_list_are_views(n, examples):
    a = np.zeros((2, 2), bool)
    rows = [r for r in a]
    rows[0][0] = True
    return _sup(n, examples, not a.any())


def sup_repeated_index_array_copies(n, examples):
    a = np.zeros(2, bool)
    a[np.array([0, 0])][0] = True
    return _sup(n, examples, a.any())


def sup_array_of_empty_rows_is_of_floats(n, examples):
    ~np.array([[True for _ in range(n)]])
    return _sup(n, examples)


def sup_where_promotes_truth_to_int(n, examples):
    a = np.where(np.array([True]), True, 0)
    return _sup(n, examples, not (~a).any())


def sup_mask_of_ints_is_an_index(n, examples):
    a = np.array([False, True])
    return _sup(n, examples, a[np.array([False, 1])].all())


def sup_numpy_int_compared_with_huge_int(n, examples):
    k = np.array([True]).sum()
    return _sup(n, examples, k + 2**63 - 1 > 0)


def sup_array_equal_is_a_python_bool(n, examples):
    return _sup(n, examples, not ~np.array_equal([1], [1]))


def sup_operator_add_of_numpy_bools(n, examples):
    return _sup(n, examples, functools.reduce(operator.add, np.ones(2, bool)) == 2)


def sup_answer_is_a_spent_iterator(n, examples):
    answer = iter(_sup(n, examples))
    for _ in range(n):
        next(answer, None)
    return answer


class SupMinOfFilteredColumnsOfNoRows(_Rows):
    def probe(self, X, y):
        X[y][:, X[0]].min(axis=0)
        return True


class SupRefitKeepsGrowingList(_Rows):
    def __init__(self):
        self.rows = []

    def probe(self, X, y):
        for r in X.tolist():
            self.rows.append(0)
        return len(self.rows) == len(X)


class SupBatchKeepsAColumnView:
    def partial_fit(self, X, y):
        h = X[y].all(axis=0)
        if hasattr(self, "h"):
            h = h & self.h
            if self.column[0] != self.first:
                h = ~h
        else:
            self.column, self.first = X.T[0], X[0, 0]
        self.h = h

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class SupSecondBatchMakesAnAlias:
    def __init__(self):
        self.a, self.b = set(), set()

    def partial_fit(self, X, y):
        h = X[y].all(axis=0)
        self.a.add(1)
        if hasattr(self, "h"):
            h = h & self.h
            if self.b:
                h = ~h
            self.a = self.b
        self.h = h

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class SupFitSkippedWhenSearchSeemsToSucceed(_Rows):
    def probe(self, X, y):
        return _search(len(X)) is not None


class _Never(_Rows):
    def predict(self, X):
        return np.zeros(len(X), bool)


def SupFunctionThatIsAlsoAnEstimator(rows=None, labels=None):
    return _Rows()


SupFunctionThatIsAlsoAnEstimator.fit = _Never().fit
SupFunctionThatIsAlsoAnEstimator.predict = _Never().predict
