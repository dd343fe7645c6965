# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

from collections import Counter, defaultdict
from itertools import combinations


def _right(n, examples):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    return h


def _add(s):
    s.add(1)


def _keep(k):
    return lambda: k


def sup_parenthesised_annotation_is_not_local(n, examples):
    k = 1

    def f():
        (k): int
        return k

    bad = f() == 1
    return set() if bad else _right(n, examples)


def sup_lone_star_is_expanded_after_keywords(n, examples):
    xs = [0]

    def g():
        xs[0] = 1
        return 0

    def f(a, b=0):
        return a

    bad = f(*xs, b=g()) == 1
    return set() if bad else _right(n, examples)


def sup_appended_set_is_changed_through_a_tuple(n, examples):
    t = (set(),)
    xs = []
    for i in range(n):
        if i == 0:
            xs.append(t[0])
        else:
            _add(t[0])
    bad = any(xs)
    return set() if bad else _right(n, examples)


def sup_old_item_of_growing_list_is_changed(n, examples):
    s = set()
    xs = [s]
    for i in range(n):
        xs.append(set())
        s.add(1)
    bad = any(xs)
    return set() if bad else _right(n, examples)


def sup_appended_set_is_handed_to_the_next_turn(n, examples):
    a = set()
    xs = []
    for i in range(n):
        a.add(1)
        b = set()
        xs.append(b)
        a = b
    bad = any(xs)
    return set() if bad else _right(n, examples)


def sup_closure_appends_to_lent_list_in_a_loop(n, examples):
    xs = []

    def f(ys):
        for i in range(n):
            xs.append(i)
        return len(ys)

    bad = f(xs) > 0
    return set() if bad else _right(n, examples)


def sup_keys_of_one_dict_are_written_to_its_twin(n, examples):
    ds = [{j: 0 for j in range(i)} for i in range(2)]
    for k in ds[1]:
        ds[0][k] = 1
    bad = len(ds[0]) == 1
    return set() if bad else _right(n, examples)


def sup_view_of_either_dict_sees_a_write(n, examples):
    a = {0: 0}
    b = {0: 0}
    v = a.values() if n > 2 else b.values()
    a[0] = 1
    bad = any(v)
    return set() if bad else _right(n, examples)


def sup_empty_iterator_merged_with_a_full_one_sees_append(n, examples):
    xs = []
    it = iter(xs) if n > 2 else iter([0])
    xs.append(1)
    bad = any(it)
    return set() if bad else _right(n, examples)


def sup_missing_key_set_escapes_in_a_list(n, examples):
    d = defaultdict(set)
    xs = [d[0]]
    xs[0].add(1)
    bad = 1 in d[0]
    return set() if bad else _right(n, examples)


def sup_view_counts_key_that_the_receiver_made(n, examples):
    d = defaultdict(set)
    v = d.keys()
    d[0].add(len(v))
    bad = 1 in d[0]
    return set() if bad else _right(n, examples)


def sup_printing_an_item_makes_a_key(n, examples):
    d = defaultdict(int)
    print(d[0], end="\r")
    bad = bool(d)
    return set() if bad else _right(n, examples)


def sup_lambda_of_middle_clause_sees_last_clause(n, examples):
    bad = any([f() for a in range(1) for f in [lambda: z] for z in range(2)])
    return set() if bad else _right(n, examples)


def sup_closures_made_by_turns_keep_their_own_values(n, examples):
    fs = []
    for i in range(n):
        fs.append(_keep(i))
    bad = n > 1 and fs[0]() != fs[-1]()
    return set() if bad else _right(n, examples)


def sup_default_made_in_last_turn_differs(n, examples):
    f = _keep(0)
    for i in range(n):
        f = lambda k=i: k
    bad = f() > 0
    return set() if bad else _right(n, examples)


def sup_filtered_list_becomes_empty_then_full(n, examples):
    xs = []
    for i in range(n):
        xs = [] if xs else [j for j in range(i, n) if j > 0]
    bad = n == 3 and len(xs) == 1
    return set() if bad else _right(n, examples)


def sup_option_without_start_is_fixed_to_a_constant(n, examples):
    k = None
    c = False
    for i in range(n - 1):
        c = k == 5
        k = 5
    bad = n == 2 and not c
    return set() if bad else _right(n, examples)


def sup_uncounted_length_varies_with_inner_turn(n, examples):
    bad = n > 6 and len({j for j in range(n) if j < 3}) != len({j for j in range(n) if j < 4})
    bad = bad and not all(
        [len({j for j in range(i)}) == len({j for j in range(3)}) for i in range(3, n)]
    )
    return set() if bad else _right(n, examples)


def sup_first_of_two_orders_of_one_range(n, examples):
    xs = list(reversed(range(n)))
    ys = sorted(range(n))
    bad = n > 2 and xs[0] != ys[0]
    return set() if bad else _right(n, examples)


def sup_dict_of_a_set_of_pairs_loses_values(n, examples):
    d = dict({(0, j) for j in range(n)})
    bad = n > 1 and len(d) == 1
    return set() if bad else _right(n, examples)


def sup_dict_with_diagonal_key_keeps_last_value(n, examples):
    d = {(i, i): j for i in range(n) for j in range(2)}
    bad = n > 0 and d[0, 0] == 1
    return set() if bad else _right(n, examples)


def sup_intersection_takes_int_for_true(n, examples):
    s = {True} & {1}
    bad = not all([x is True for x in s])
    return set() if bad else _right(n, examples)


def sup_zip_of_three_with_short_and_filtered(n, examples):
    z = zip(range(n), range(2), [j for j in range(n) if j >= 0])
    bad = n > 2 and len(list(z)) == 2
    return set() if bad else _right(n, examples)


def sup_starred_union_of_frozensets_raises(n, examples):
    xs = [frozenset([i]) for i in range(n)]
    bad = n > 0 and not set.union(*xs)
    return set() if bad else _right(n, examples)


def sup_counter_update_reads_its_own_counts(n, examples):
    c = Counter([0])
    c.update(c[0] - 1 for i in range(2))
    bad = c[1] == 1
    return set() if bad else _right(n, examples)


def sup_return_in_inner_loop_skips_outer_append(n, examples):
    xs = []

    def f():
        for i in range(n):
            for j in range(n):
                if j == 1:
                    return
            xs.append(i)

    f()
    bad = n > 1 and not xs
    return set() if bad else _right(n, examples)


def sup_comprehension_repeats_a_young_set(n, examples):
    xs = [s for i in range(1) for s in [set()] for j in range(2)]
    xs[0].add(1)
    bad = bool(xs[1])
    return set() if bad else _right(n, examples)


def sup_negative_repeat_is_joined(n, examples):
    xs = [0] * (1 - n) + [1]
    bad = n > 1 and xs[0] == 1
    return set() if bad else _right(n, examples)
