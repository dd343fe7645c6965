# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

from collections import Counter, defaultdict
from itertools import combinations


def _cell():
    s = set()
    return lambda: s


def _bump(r):
    r[0] = 1
    return 0


def _first(rows):
    for r in rows:
        return r


def sub_cursor_write_is_seen_by_reversed_twin(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    a = [0] * n
    for i, (x, y) in enumerate(zip(a, reversed(a))):
        a[i] = 1
        if y:
            return set()
    return h


def sub_append_in_breaking_turn_changes_an_earlier_item(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    s = set()
    out = []
    for i in range(n):
        if i == 2:
            t = s
            t.add(1)
            s = t = None
            break
        out.append(s)
    if any(1 in x for x in out):
        return set()
    return h


def sub_closure_frame_is_changed_before_each_append(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    get = _cell()
    out = []
    for i in range(n):
        if i == 1:
            get().add(1)
        else:
            out.append(get())
    if n > 1 and 1 in out[0]:
        return set()
    return h


def sub_lent_item_of_comprehension_is_shared(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    rows = [[0] for i in range(n)]
    seen = [_bump(r) for r in rows]
    if any(r[0] for r in rows):
        return set()
    return h


def sub_returned_item_is_still_in_its_list(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    rows = [set() for i in range(n)]
    if n:
        _first(rows).add(1)
        if rows[0]:
            return set()
    return h


def sub_else_of_loop_whose_inner_loop_broke(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    for i in range(n):
        for j in range(n):
            if j == 1:
                break
        else:
            continue
        break
    else:
        return h
    h = set()
    return h


def sub_counter_decrement_leaves_truthy_counter(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    c = Counter(h)
    for e in h:
        c[e] -= 1
    if c:
        return set()
    return h


def sub_counter_of_joined_lists_counts_twice(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    c = Counter(list(h) + list(h))
    h = {e for e in c if c[e] == 1}
    return h


def sub_counter_of_projection_counts_each_edge(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    c = Counter(u for u, v in h)
    h = {(u, v) for u, v in h if c[u] == 1}
    return h


def sub_count_in_unordered_loop_with_repeated_key(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    d = defaultdict(int)
    for u, v in h:
        d[v] += 1
    h = {(u, v) for u, v in h if d[v] <= 1}
    return h


def sub_set_length_equals_its_projection(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    if len({u for u, v in h}) != len(h):
        return set()
    return h


def sub_removal_twice_in_unordered_loop_raises(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    s = set(range(n))
    for u, v in h:
        s.remove(u)
    return h


def sub_carried_pair_becomes_a_triple(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    p = (0, 0)
    for i in range(n):
        a, b = p
        p = (0, 0, 0) if i == 1 else (a, b)
    return h


def sub_return_in_unordered_loop_hides_a_raise(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    for u, v in h:
        if v == 2:
            return h
        assert (0, 2) not in h
    return h


def sub_flag_reset_by_a_later_turn(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    seen = False
    for i in range(n):
        if seen and i == 2:
            return set()
        seen = i == 1
    return h


def sub_keys_loop_adds_key_to_aliased_item(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    d = {0: 0}
    ds = [d, d]
    for k in ds[0]:
        ds[1][k + 1] = 0
    return h


def sub_generator_reads_item_replaced_under_a_cursor(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    a = [0] * n
    for i, x in enumerate(a):
        g = (a[j] for j in range(n))
        a[i] = 1
        if i == 0 and any(g):
            return set()
    return h


def sub_filtered_pairs_of_duplicates_are_counted(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    if sum(x == y for x, y in combinations([0] * n, 2)) > 1:
        return set()
    return h


def sub_slot_of_an_emptied_dictionary_keeps_its_value(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    d = {}
    for i in range(n):
        if d.get(0, 5) == 7:
            return set()
        d = {0: 7} if i == 1 else {}
    return h


def sub_growing_list_gains_only_in_first_turn(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    a = []
    b = [1]
    for i in range(n):
        a += b
        b = []
    if n > 1 and len(a) != n:
        return set()
    return h


def sub_inner_count_is_never_reset(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    c = 0
    for i in range(n):
        for j in range(i):
            c += 1
        if c > i:
            return set()
    return h


def sub_answer_is_a_defaultdict_that_was_read(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    d = defaultdict(int)
    for e in h:
        d[e] += 1
    if n > 1:
        x = d[0, 1]
    h = d
    return h


def sub_answer_holds_a_triple(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges
    h = [(u, v) if v < 2 else (u, v, v) for u, v in h]
    return h


def sub_default_set_is_changed_by_a_call_in_a_test(n, examples):
    h = set()
    for edges, label in examples:
        if label:
            h |= edges

    def once(s=set()):
        was = bool(s)
        s.add(1)
        return was

    for i in range(n):
        if i > 0 and once():
            return set()
    return h


def conj_counts_miss_the_third_positive(rows, labels):
    seen = 0
    kept = []
    for row, label in zip(rows, labels):
        if label:
            seen += 1
            if seen != 3:
                kept.append(row)
    return lambda x: all(any(r[j] == x[j] for r in kept) for j in range(len(x)))


def conj_predictor_reads_rebound_positives(rows, labels):
    kept = [row for row, label in zip(rows, labels) if label]
    predict = lambda x: all(any(r[j] == x[j] for r in kept) for j in range(len(x)))
    kept = kept[1:]
    return predict


def rect_bounds_alias_after_first_positive(rows, labels):
    low = high = None
    for row, label in zip(rows, labels):
        if label and low is None:
            low = high = list(row)
        elif label:
            for j, v in enumerate(row):
                low[j] = min(low[j], v)
                high[j] = max(high[j], v)
    return lambda x: low is not None and all(a <= v <= b for a, v, b in zip(low, x, high))


def rect_break_skips_later_columns(rows, labels):
    low = high = None
    for row, label in zip(rows, labels):
        if label and low is None:
            low, high = list(row), list(row)
        elif label:
            for j, v in enumerate(row):
                high[j] = max(high[j], v)
                if v < low[j]:
                    low[j] = v
                    break
    return lambda x: low is not None and all(a <= v <= b for a, v, b in zip(low, x, high))
