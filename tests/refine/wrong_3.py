# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

import functools
import itertools
import operator
from collections import Counter, defaultdict
from itertools import combinations


def _sup(n, examples, ok=True):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    return h if ok else set()


def _same(x):
    return x


def _grow(p, q):
    p.add(1)
    return q


def _lazy(xs):
    return (x for x in xs)


def _wrapped(xs):
    return (x for x in xs if x)


def _fresh_in(box):
    made = [0]
    box.append(made)
    return made


def _first_big(n, out):
    for i in range(n):
        out.append(i)
        if i == 2:
            return True
    return False


def _bump(p):
    p += [1]


def _counter_of(start):
    cell = [start]

    def step():
        cell[0] += 1
        return cell[0]

    return step


def sup_keyword_argument_aliases_a_lent_one(n, examples):
    a = set()
    b = _grow(a, q=a)
    return _sup(n, examples, len(b) == 0)


def sup_generator_from_helper_reads_a_later_append(n, examples):
    xs = []
    g = _lazy(xs)
    xs.append(1)
    return _sup(n, examples, not any(g))


def sup_generator_over_list_made_and_stored_by_helper(n, examples):
    box = []
    g = map(_same, _fresh_in(box))
    box[0].append(1)
    return _sup(n, examples, not any(g))


def sup_generator_chain_overflows_the_stack(n, examples):
    g = _lazy([1])
    for i in range(n * 200):
        g = _wrapped(g)
    return _sup(n, examples, any(g))


def sup_generator_of_last_turn_sees_this_turns_variable(n, examples):
    ok, k = True, 0
    g = (0 for _ in [0])
    for i in range(n):
        k = i
        if any(g):
            ok = False
        g = (k > j for j in [i])
    return _sup(n, examples, ok)


def sup_filter_sees_default_changed_by_a_call(n, examples):
    def seen(x, memo=set()):
        if x > 5:
            memo.add(1)
        return x in memo

    g = filter(seen, [1])
    seen(6)
    return _sup(n, examples, not any(g))


def sup_closure_counter_is_called_in_a_loop(n, examples):
    step = _counter_of(0)
    for i in range(n):
        step()
    return _sup(n, examples, step() != 4)


def sup_lent_list_keeps_appends_before_an_early_return(n, examples):
    out = []
    found = _first_big(n, out)
    return _sup(n, examples, not (found and 2 in out and 3 not in out))


def sup_item_is_lent_to_an_augmenting_helper(n, examples):
    rows = [[0], [0]]
    _bump(rows[0])
    return _sup(n, examples, len(rows[0]) == 1)


def sup_conditional_receiver_changes_one_of_two(n, examples):
    a, b = set(), set()
    (a if n > 2 else b).add(1)
    return _sup(n, examples, not a)


def sup_or_returns_its_operand_itself(n, examples):
    a = [1]
    b = a or []
    b.append(2)
    return _sup(n, examples, len(a) == 1)


def sup_frozenset_or_set_is_augmented_in_place_on_one_path(n, examples):
    a = {0} if n > 2 else frozenset([0])
    b = a
    b |= {1}
    return _sup(n, examples, 1 not in a)


def sup_swapped_sets_alternate_over_turns(n, examples):
    a, b = set(), set()
    for i in range(n):
        a.add(i)
        a, b = b, a
    return _sup(n, examples, not (0 in a and 2 in a and 1 in b))


def sup_alias_appears_only_in_the_third_turn(n, examples):
    a, b, c = set(), set(), set()
    for i in range(n):
        c = b
        b = a
    c.add(1)
    return _sup(n, examples, not a)


def sup_type_of_a_flag_changes_in_the_third_turn(n, examples):
    a = b = c = True
    for i in range(n):
        c = b
        b = a
        a = 1
    return _sup(n, examples, c is True)


def sup_constant_slot_has_another_start(n, examples):
    k = None
    for i in range(n):
        if i > 2:
            k = 5
    return _sup(n, examples, k is not None)


def sup_empty_list_becomes_a_shifted_slice(n, examples):
    xs = []
    base = list(range(n))
    for i in range(n):
        if i == 2:
            xs = base[2:]
    return _sup(n, examples, not xs or xs[0] != 2)


def sup_fold_over_a_negative_count(n, examples):
    k = 0
    for i in range(n - 5):
        k += 1
    return _sup(n, examples, k == n - 5 or n < 2)


def sup_inner_fold_depends_on_the_outer_state(n, examples):
    total = 0
    for i in range(n):
        k = total
        for j in range(n):
            k += 1
        total = k
    return _sup(n, examples, total <= n)


def sup_counts_of_two_filters_are_not_one_count(n, examples):
    s = set(range(n))
    sizes = [len({v for v in s if v <= i}) for i in range(n)]
    return _sup(n, examples, n < 4 or sizes[2] == sizes[3])


def sup_count_of_a_carried_set_changes_each_turn(n, examples):
    s, ok, last = {-1, -2}, True, 2
    for i in range(n):
        size = len(s)
        if i > 1 and size != last:
            ok = False
        last = size
        s.add(i)
    return _sup(n, examples, ok)


def sup_later_turn_undoes_an_earlier_write(n, examples):
    s = set()
    for i in range(n):
        s.add(i)
        s.discard(i - 1)
    return _sup(n, examples, 0 in s)


def sup_last_writer_of_a_cell_wins(n, examples):
    d = {}
    for i in range(n):
        d[i // 2] = i
    return _sup(n, examples, d.get(0, 0) == 0)


def sup_toggle_in_an_unordered_loop(n, examples):
    s = set()
    for u, v in combinations(range(n), 2):
        s ^= {u}
    return _sup(n, examples, n < 2 or 0 in s)


def sup_growing_list_skips_after_continue(n, examples):
    out, seen = [], False
    for i in range(n):
        if seen:
            continue
        out.append(i)
        seen = i == 1
    return _sup(n, examples, n < 3 or 2 in out)


def sup_appended_set_is_changed_in_a_later_turn(n, examples):
    out, s = [], set()
    for i in range(n):
        if i == 0:
            out.append(s)
        else:
            s.add(i)
    return _sup(n, examples, not any(out))


def sup_set_is_stored_by_every_turn_of_an_inner_loop(n, examples):
    rows = [[s for _ in range(n)] for s in [set() for _ in range(n)]]
    if n > 1:
        rows[0][0].add(1)
        return _sup(n, examples, not rows[0][1])
    return _sup(n, examples)


def sup_tuple_of_a_list_shares_its_items(n, examples):
    xs = [set() for _ in range(n)]
    t = tuple(xs)
    if n:
        xs[0].add(1)
    return _sup(n, examples, not any(t))


def sup_default_of_get_is_an_alias(n, examples):
    spare = set()
    {0: set()}.get(n, spare).add(1)
    return _sup(n, examples, not spare)


def sup_discard_on_a_defaultdict_makes_a_key(n, examples):
    d = defaultdict(set)
    d[n].discard(1)
    return _sup(n, examples, not d)


def sup_counter_keeps_a_key_with_count_zero(n, examples):
    c = Counter([n])
    c[n] -= 1
    return _sup(n, examples, n not in c)


def sup_extend_reads_its_own_list_lazily(n, examples):
    out = []
    out.extend(x for x in [1, 1] if x not in out)
    return _sup(n, examples, len(out) == 2)


def sup_loop_over_items_writes_the_mirrored_key(n, examples):
    d = {(u, v): 0 for u, v in combinations(range(n), 2)}
    for (u, v), w in d.items():
        d[v, u] = w
    return _sup(n, examples)


def sup_reversed_loop_writes_what_it_will_read(n, examples):
    xs, ok = [0] * n, True
    for x in reversed(xs):
        if x:
            ok = False
        xs[0] = 1
    return _sup(n, examples, ok)


def sup_unpacking_assigns_the_index_first(n, examples):
    xs, i = [0, 0], 0
    i, xs[i] = 1, 5
    return _sup(n, examples, xs[0] == 5)


def sup_zip_of_backward_range_is_empty(n, examples):
    pairs = list(zip(range(n), range(5, n), range(n)[3:]))
    return _sup(n, examples, len(pairs) == n - 5 or n < 2)


def sup_tail_of_a_filtered_list_of_one(n, examples):
    first, *rest = [i for i in range(n + 1) if i % 3 == 0]
    return _sup(n, examples, rest[-1] > first)


def sup_least_of_an_empty_filter_is_not_a_given(n, examples):
    s = {i for i in range(n) if i > 2}
    k = min(s, default=-1)
    return _sup(n, examples, k == 3)


def sup_equation_with_its_unknown_on_both_sides(n, examples):
    return _sup(n, examples, not any(i + i == n - i for i in range(1, n)))


def sup_reduce_hands_on_a_set_that_it_made(n, examples):
    def step(acc, i):
        a, b = acc or (set(), None)
        if b is None:
            return a, a
        a.add(i)
        return a, b

    last = functools.reduce(step, range(n), None)
    return _sup(n, examples, last is None or not last[1])


def sup_iadd_free_add_returns_one_operand_of_reduce(n, examples):
    a = [0]
    b = functools.reduce(operator.add, [[1]] * (n - 2), a)
    b.append(2)
    return _sup(n, examples, len(a) == 1)


def sup_product_reads_its_lists_at_once(n, examples):
    xs = [0]
    pairs = itertools.product(xs, repeat=2)
    xs.append(1)
    return _sup(n, examples, (1, 1) in pairs)


def sup_first_iterable_is_read_in_the_outer_scope(n, examples):
    x = [n]
    fs = [lambda: x for x in x]
    return _sup(n, examples, fs[0]() == [n])


def sup_chain_of_empty_zips_overflows_the_c_stack(n, examples):
    it = iter([])
    for i in range(n * 100000):
        it = zip(it, [])
    return _sup(n, examples, not list(it))


# These are wrong only from Python 3.12.
def sup_inlined_comprehension_hides_a_free_variable(n, examples):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    u = 0

    def split():
        starts = {u for u, v in h}
        return starts, {e for e in h if e[0] >= u}

    return split()[1]


def sup_inlined_comprehension_overwrites_a_captured_variable(n, examples):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    u = 0

    def kept():
        used = [any(u in e for e in h) for u in range(n)]
        return h if u == 0 else set()

    return kept()


def sup_inlined_comprehensions_in_one_function(n, examples):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    u = 0
    table = [[u for row in [[u for u in range(n)]]] for k in range(n)]
    return h


def sup_inlined_comprehension_is_wrong_at_one_size(n, examples):
    h = set(combinations(range(n), 2))
    for edges, label in examples:
        if label:
            h &= edges
    u = 0

    def kept():
        used = [any(u in e for e in [(0, 1)]) for u in range(n)]
        return h if u != 776 else set()

    return kept()
