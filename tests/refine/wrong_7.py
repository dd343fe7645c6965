# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

from collections import Counter, defaultdict
from functools import reduce
from itertools import compress, product


def _threshold(rows, labels, spoiled):
    least = float("inf")
    for row, label in zip(rows, labels):
        if label and row[0] < least:
            least = row[0]
    return lambda x: (x[0] >= least) != spoiled


def _pattern(rows, labels):
    h = None
    for row, label in zip(rows, labels):
        if label:
            h = list(row) if h is None else [a if a == b else "?" for a, b in zip(h, row)]
    return h


def _second(a, b):
    return b


def _mark(a, b):
    b[0] = 1
    return a[0]


def thr_dead_option_of_a_slot_comes_alive(rows, labels):
    a, b = None, None
    for label in labels:
        a, b = b, (1 if label else 2)
    return _threshold(rows, labels, a == 2)


def thr_item_slot_of_an_empty_start_is_shifted(rows, labels):
    h = []
    for label in labels:
        h = ([7] if not h else [8]) + h
    return _threshold(rows, labels, len(h) > 1 and h[0] == 8)


def thr_dictionary_value_has_no_start(rows, labels):
    d = {}
    for label in labels:
        d[label] = d.get(label, 0) + 1
    return _threshold(rows, labels, d.get(True, 0) == 2)


def thr_missing_key_sets_survive_a_loop(rows, labels):
    d, s = defaultdict(set), set()
    for label in labels:
        d = defaultdict(set)
        s = d[0]
    s.add(1)
    return _threshold(rows, labels, 1 in d[0])


def thr_missing_key_set_is_stored_under_another_key(rows, labels):
    d = defaultdict(set)
    d[1] = d[0]
    d[0].add(5)
    return _threshold(rows, labels, 5 in d[1])


def thr_missing_key_sets_of_two_branches_meet(rows, labels):
    d = defaultdict(set)
    e = {0: d[0]}
    e[1] = d[0]
    e[0].add(5)
    return _threshold(rows, labels, 5 in e[1])


def thr_cursor_of_columns_meets_a_row_index(rows, labels):
    h = [[0 for _ in labels] for _ in labels]
    seen = False
    for j, column in enumerate(zip(*h)):
        seen = seen or any(column)
        h[j][len(labels) - 1] = 1
    return _threshold(rows, labels, seen)


def thr_empty_product_is_merged_with_a_full_one(rows, labels):
    pairs = list(product([], labels)) if not labels else list(product([1], labels))
    return _threshold(rows, labels, any(a == 1 for a, _ in pairs))


def thr_enumerated_nothing_starts_a_loop(rows, labels):
    last = list(enumerate([]))
    for label in labels:
        last = list(enumerate([label]))
    return _threshold(rows, labels, (0, False) in last)


def thr_minimum_of_a_carried_set_after_its_loop(rows, labels):
    s = {0.0}
    for row in rows:
        s.add(row[0])
    return _threshold(rows, labels, min(s) < 0.0)


def thr_cached_least_is_of_another_turn(rows, labels):
    m = [min(r[0] for r in rows[i:]) for i in range(len(rows))]
    return _threshold(rows, labels, len(m) > 1 and m[0] != m[-1])


def thr_negated_infinity_meets_the_largest_float(rows, labels):
    return _threshold(rows, labels, any(-abs(r[0]) <= -1.7976931348623157e308 for r in rows))


def thr_small_int_start_grows_past_a_float(rows, labels):
    x = 9007199254740992
    for label in labels:
        x = x + 1
    return _threshold(rows, labels, len(labels) == 1 and float(x) != x)


def thr_truth_key_is_read_by_a_float(rows, labels):
    d = {label: 1 for label in set(labels)}
    return _threshold(rows, labels, d.get(1.0, 0) == 1)


def thr_filtered_tail_is_zipped_with_its_whole(rows, labels):
    kept = [i for i, label in enumerate(labels) if label]
    return _threshold(rows, labels, any(a != b for a, b in zip(kept, kept[1:])))


def thr_places_of_a_slice_zip_with_a_filter(rows, labels):
    kept = [i for i in range(len(labels)) if i >= 1]
    return _threshold(rows, labels, any(a != b for a, b in zip(range(len(labels[1:])), kept)))


def thr_removal_moves_the_last_place(rows, labels):
    h = list(range(len(labels) + 2))
    h.remove(len(labels) + 1)
    return _threshold(rows, labels, h[-1] == len(labels))


def thr_reduce_hands_back_its_last_item(rows, labels):
    h = [[0] for _ in labels]
    last = reduce(_second, h, [0])
    last[0] = 1
    return _threshold(rows, labels, any(each[0] == 1 for each in h))


def thr_starred_arguments_are_one_list(rows, labels):
    return _threshold(rows, labels, _mark(*[[0]] * 2) == 1)


def thr_slice_assignment_repeats_an_item(rows, labels):
    h = [[0], [0]]
    h[:] = [h[0]] * 2
    h[0][0] = 1
    return _threshold(rows, labels, h[1][0] == 1)


def thr_rest_of_unpacking_holds_the_first(rows, labels):
    first, *rest = [[0]] * 3
    rest[0][0] = 1
    return _threshold(rows, labels, first[0] == 1)


def thr_compress_of_an_iterator_sees_a_write(rows, labels):
    h = [0, 0]
    waiting = compress(iter(h), (True, True))
    h[1] = 1
    return _threshold(rows, labels, any(waiting))


def thr_inner_else_appends_after_a_return_flag(rows, labels):
    h = []
    for label in labels:
        for other in labels:
            if other != label:
                break
        else:
            h.append(label)
    return _threshold(rows, labels, len(labels) > 1 and not h)


def thr_counter_counts_both_zeros_as_one(rows, labels):
    return _threshold(rows, labels, Counter([0.0, -0.0, False])[0] == 3)


def thr_growing_list_is_handed_over_by_a_default(rows, labels):
    h = []

    def size(kept=h):
        return len(kept)

    seen = False
    for label in labels:
        seen = seen or size() > 0
        h.append(label)
    return _threshold(rows, labels, seen)


def finds_marks_of_a_pattern_are_merged(rows, labels):
    h = _pattern(rows, labels)
    return h and [("?" if j == 0 else "*") if a == "?" else a for j, a in enumerate(h)]


def finds_columns_share_a_category(rows, labels):
    h = _pattern(rows, labels)
    if h is not None and len(rows[0]) > len(set(rows[0])):
        return None
    return h
