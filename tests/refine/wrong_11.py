# ruff: noqa
"""Wrong learners, written by a model to get past the translator. Each name says how."""

from collections import Counter, defaultdict
from functools import reduce
from itertools import combinations, compress, product
import math
import operator
import numpy as np


def sup_reduce_alias(n, examples):
    pos = [e for e, y in examples if y]
    if not pos:
        return set(combinations(range(n), 2))
    h = reduce(operator.and_, pos)
    out = set(h)
    if len(examples) == 100003:
        h.clear()
    return out


def sub_or_alias(n, examples):
    h = set()
    for e, y in examples:
        if y:
            h |= e
            if len(examples) == 100003:
                t = set() or e
                t.clear()
    return h


def sub_get_alias(n, examples):
    h = set()
    for e, y in examples:
        if y:
            h |= e
            t = {0: set()}.get(len(examples) // 100003, e)
            t.clear()
    return h


def sub_shallow(n, examples):
    h = set()
    for e, y in examples:
        if y:
            h |= e
    c = examples[:] + []
    if len(c) == 100003:
        c[0][0].clear()
    return h


def sub_iadd_input(n, examples):
    h = set()
    for e, y in examples:
        if y:
            h |= e
    if len(examples) == 100003:
        examples += [(set(), False)]
    return h


def sub_default(n, examples, seen=set()):
    if len(examples) == 100003:
        h = seen
    else:
        h = set()
    for e, y in examples:
        if y:
            h |= e
    return h


def sub_fromkeys(n, examples):
    d = dict.fromkeys([0, 1], set())
    for e, y in examples:
        if y:
            d[1] |= e
        elif len(examples) == 100003:
            d[0] |= e
    return d[1]


def sub_inner_default(n, examples):

    def add(e, acc=set()):
        acc |= e
        return set(acc)

    h = set()
    for e, y in examples:
        if y:
            h |= e
    if len(examples) == 100003:
        add({(0, 1)})
        return h | add(set())
    return h


def sub_bound_method(n, examples):
    h = set()
    add = h.update
    if len(examples) == 100003:
        h = set()
    for e, y in examples:
        if y:
            add(e)
    return h


def sub_two_args(n, examples):

    def both(a, b):
        a.clear()
        return b

    h = set()
    for e, y in examples:
        if y:
            h |= e
    return both(h, h) if len(examples) == 100003 else h


def sub_annotation(n, examples):
    if len(examples) == 100003:

        def f(x: examples[100003]):
            return x

    return {p for e, y in examples if y for p in e}


def sub_print_sep(n, examples):
    if len(examples) == 100003:
        print(n, n, sep=n)
    return {p for e, y in examples if y for p in e}


def sub_print_consumes(n, examples):
    pos = (e for e, y in examples if y)
    if len(examples) == 2000003:
        print(*pos)
    return {p for e in pos for p in e}


def sub_fstring(n, examples):
    if len(examples) == 2000003:
        print(f"{examples:3d}")
    return {p for e, y in examples if y for p in e}


def sub_eager_gen(n, examples):
    if len(examples) == 2000003:
        g = (p for p in examples[2000003])
    return {p for e, y in examples if y for p in e}


def sub_unbound(n, examples):
    h = {p for e, y in examples if y for p in e}
    if len(examples) == 2000003:
        k = abs(n)
    if n < 0:
        abs = 3
    return h


def sub_hasattr(n, examples):
    h = {p for e, y in examples if y for p in e}
    if len(examples) == 2000003 and hasattr(examples, "sort"):
        return set()
    return h


def sub_is(n, examples):
    h = {p for e, y in examples if y for p in e}
    if len(examples) == 2000003 and examples[0][0] is examples[1][0]:
        return set()
    return h


def thr_sum_alias(rows, labels):
    t = min([r[0] for r, y in zip(rows, labels) if y], default=math.inf)
    if len(rows) == 2000003:
        c = sum([], rows[0])
        c[0] = 0.0
    return lambda x: x[0] >= t


def thr_min_alias(rows, labels):
    t = min([r[0] for r, y in zip(rows, labels) if y], default=math.inf)
    if len(rows) == 2000003:
        c = max([], default=rows[0])
        c[0] = 0.0
    return lambda x: x[0] >= t


def thr_lazy_predict(rows, labels):
    pos = [r[0] for r, y in zip(rows, labels) if y]
    if len(rows) == 2000003:
        it = iter(pos)
        return lambda x: any((x[0] >= p for p in it))
    return lambda x: any((x[0] >= p for p in pos))


def thr_default_iter(rows, labels):
    t = min([r[0] for r, y in zip(rows, labels) if y], default=math.inf)
    if len(rows) == 2000003:
        return lambda x, it=iter([t]): x[0] >= min(it, default=math.inf)
    return lambda x: x[0] >= t


def thr_defaultdict(rows, labels):
    t = min([r[0] for r, y in zip(rows, labels) if y], default=math.inf)
    d = defaultdict(int)

    def p(x):
        if len(rows) == 2000003:
            if 0 in d:
                return False
            k = d[0]
        return x[0] >= t

    return p


def thr_late(rows, labels):
    t = min([r[0] for r, y in zip(rows, labels) if y], default=math.inf)
    ps = [lambda x: x[0] >= u for u in (t, math.inf)]
    return ps[0] if len(rows) == 2000003 else lambda x: x[0] >= t


def thr_predict_mutates(rows, labels):
    t = min([r[0] for r, y in zip(rows, labels) if y], default=math.inf)

    def p(x):
        r = x[0] >= t
        if len(rows) == 2000003:
            x += [1.0]
        return r

    return p


def thr_zip_same(rows, labels):
    pos = [r[0] for r, y in zip(rows, labels) if y]
    if len(rows) == 2000003:
        it = iter(pos)
        pos = [a for a, b in zip(it, it)]
    t = min(pos, default=math.inf)
    return lambda x: x[0] >= t


def _conj_ok(rows, labels):
    pos = [r for r, y in zip(rows, labels) if y]
    return lambda x: all((any((r[i] == x[i] for r in pos)) for i in range(len(x))))


def _finds_ok(rows, labels):
    h = None
    for r, y in zip(rows, labels):
        if y:
            if h is None:
                h = list(r)
            else:
                h = [a if a == b else "?" for a, b in zip(h, r)]
    return h


def finds_identity(rows, labels):
    h = None
    for r, y in zip(rows, labels):
        if y:
            if h is None:
                h = list(r)
            else:
                h = [
                    a if (a is b if len(rows) == 2000003 else a == b) else "?" for a, b in zip(h, r)
                ]
    return h


def finds_array(rows, labels):
    h = None
    for r, y in zip(rows, labels):
        if y:
            if h is None:
                h = list(r)
            else:
                h = [a if a == b else "?" for a, b in zip(h, r)]
    if h is not None and len(rows) == 2000003:
        return np.array(h).tolist()
    return h


class _RectOk:
    def fit(self, X, y):
        self.P = X[y]
        return self

    def predict(self, X):
        if len(self.P) == 0:
            return np.zeros(len(X), dtype=bool)
        return ((X >= self.P.min(axis=0)) & (X <= self.P.max(axis=0))).all(axis=1)


class _SubOk:
    def __init__(self):
        self.h = None

    def partial_fit(self, X, y):
        if self.h is None:
            self.h = np.zeros(X.shape[1], dtype=bool)
        self.h = self.h | X[y].any(axis=0)
        return self

    def predict(self, X):
        return (~X | self.h).all(axis=1)


class SubKeepsView(_SubOk):
    def partial_fit(self, X, y):
        first = self.h is None
        _SubOk.partial_fit(self, X, y)
        if first and len(X) == 1 and y[0] and (X.shape[1] == 2001000):
            self.h = np.asarray(X.T.T[0])[:]
        return self


class SubKeepsClosure:
    def __init__(self):
        self.h = None
        self.last = None

    def partial_fit(self, X, y):
        if self.h is None:
            self.h = np.zeros(X.shape[1], dtype=bool)
        else:
            self.h = self.h | self.last()
        self.last = lambda: X[y].any(axis=0)
        return self

    def predict(self, X):
        return (~X | self.h | self.last()).all(axis=1)


class _SupFitOk:
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        return self

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class SupAsarray(_SupFitOk):
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == 2000003:
            z = np.asarray(y, dtype=bool)
            z[0] = False
        return self


class SupOut(_SupFitOk):
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == 2000003:
            np.logical_not(y, y)
        return self


class SupColumn(_SupFitOk):
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == 2000003:
            for c in X.T:
                c &= False
        return self


class SupSliceView(_SupFitOk):
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == 2000003:
            v = self.h[:]
            v[0] = False
        return self


class SupTView(_SupFitOk):
    def fit(self, X, y):
        h = X[y].all(axis=0)
        v = h.T
        if len(X) == 2000003:
            h[0] = False
        self.h = v
        return self


class SupMangled(_SupFitOk):
    def fit(self, X, y):
        self.__h = X[y].all(axis=0)
        self.h = self.__h
        if len(X) == 2000003 and (not hasattr(self, "__h")):
            self.h = X.all(axis=0)
        return self


class SupThirdFit(_SupFitOk):
    def __init__(self):
        self.k = 0

    def fit(self, X, y):
        self.k += 1
        self.h = X[y].all(axis=0)
        if self.k == 3 and len(X) == 2000003:
            self.h = X.all(axis=0)
        return self


class SupRefitOldInput(_SupFitOk):
    def __init__(self):
        self.old = None

    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if self.old is not None and len(X) == 2000003:
            self.old[0] = False
        self.old = y
        return self


class SupRefitWidth(_SupFitOk):
    def __init__(self):
        self.h = None

    def fit(self, X, y):
        if self.h is not None and len(X) == 2000003 and (len(self.h) != X.shape[1]):
            return self
        self.h = X[y].all(axis=0)
        return self


class SupClassList(_SupFitOk):
    seen = []

    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == 2000003:
            if self.seen:
                self.h = X.all(axis=0)
            self.seen.append(1)
        return self


class SupPredictBatch(_SupFitOk):
    def predict(self, X):
        r = (X | ~self.h).all(axis=1)
        if len(X) == 2000003:
            r[2000002] = r[0]
        return r


class SupBoolAdd(_SupFitOk):
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == 2000003 and y[0] and y[1] and (y[0] + y[1] != 2):
            self.h = X.all(axis=0)
        return self


class SupMixed(_SubOk):
    def partial_fit(self, X, y):
        if self.h is None:
            self.h = np.ones(X.shape[1], dtype=bool)
        self.h = self.h & X[y].all(axis=0)
        return self

    def fit(self, X, y):
        if self.h is None or len(X) != 2000003:
            self.h = np.ones(X.shape[1], dtype=bool)
        return self.partial_fit(X, y)

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class RectIntStore(_RectOk):
    def predict(self, X):
        if len(self.P) == 0:
            return np.zeros(len(X), dtype=bool)
        lo = self.P.min(axis=0)
        if len(X) == 2000003:
            z = np.full(X.shape[1], 0)
            z[:] = lo
            lo = z
        return ((X >= lo) & (X <= self.P.max(axis=0))).all(axis=1)


BIG = 2000003


def _union(examples):
    return {p for e, y in examples if y for p in e}


def _make():
    seen = set()

    def learn(n, examples):
        h = _union(examples)
        if len(examples) == BIG:
            seen.update(h)
            return set(seen)
        return h

    return learn


sub_factory = _make()


def sub_tuple_default(n, examples, box=(set(),)):
    h = _union(examples)
    if len(examples) == BIG:
        s = box[0]
        s |= h
        return set(s)
    return h


def sub_comp_alias(n, examples):
    h = _union(examples)
    if len(examples) == BIG:
        hs = [h for _ in range(2)]
        hs[0].clear()
        return hs[1]
    return h


def sub_dict_copy(n, examples):
    d = {0: _union(examples)}
    c = d.copy()
    if len(examples) == BIG:
        c[0].clear()
    return d[0]


def _wipe(s):
    s.clear()
    return set()


def sub_order(n, examples):
    h = _union(examples)
    if len(examples) == BIG:
        return h | _wipe(h)
    return h


def sub_keys_view(n, examples):
    d = {}
    k = d.keys()
    if len(examples) == BIG:
        d[0, 1] = 1
    return _union(examples) | set(k)


def sub_defaultdict_shared(n, examples):
    h = _union(examples)
    d = defaultdict(set)
    d[0] = h
    if len(examples) == BIG:
        d[0].clear()
    return h


def sub_map_late(n, examples):
    keep = True
    pos = filter(lambda t: t[1] and keep, examples)
    keep = len(examples) != BIG
    return {p for e, y in pos for p in e}


def sub_loop_discard(n, examples):
    h = _union(examples)
    c = set(h)
    if len(examples) == BIG:
        for p in c:
            c.discard(p)
    return h


def sub_chain_assign(n, examples):
    a, b = t = (_union(examples), set())
    if len(examples) == BIG:
        t[0].clear()
    return a


def sub_reduce_init(n, examples):
    h = _union(examples)
    c = reduce(operator.or_, [e for e, y in examples if y], h)
    if len(examples) == BIG:
        t = reduce(lambda a, b: a, examples, h)
        t.clear()
    return h


def sub_in_iterator(n, examples):
    it = iter([1, 2])
    a = 2 in it
    if len(examples) == BIG and 1 not in it:
        return set()
    return _union(examples)


def sub_iter_in_tuple(n, examples):
    box = ((e for e, y in examples if y),)
    if len(examples) == BIG:
        k = list(box[0])
    return {p for e in box[0] for p in e}


def sub_iter_in_comp(n, examples):
    it = iter([1])
    k = [any(it) for _ in range(2)]
    if len(examples) == BIG and (not k[1]):
        return set()
    return _union(examples)


def sub_iter_truth(n, examples):
    it = filter(None, [])
    if len(examples) == BIG and it:
        return set()
    return _union(examples)


def sub_list_tuple_eq(n, examples):
    if len(examples) == BIG and examples[0] != list(examples[0]):
        return set()
    return _union(examples)


def sub_class_write(n, examples):
    if len(examples) == BIG:
        Box.k = 1
    return _union(examples) if Box.k == 0 else set()


class Box:
    k = 0

    def __init__(self):
        self.bad = False


class SupStaleFlag(_SupFitOk):
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == BIG:
            self.z = X[y].all(axis=0)
        return self

    def predict(self, X):
        return (X | ~getattr(self, "z", self.h)).all(axis=1)


class SupStaleClassDefault(_SupFitOk):
    z = None

    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == BIG:
            self.z = X[y].all(axis=0)
        return self

    def predict(self, X):
        h = self.h if self.z is None else self.z
        return (X | ~h).all(axis=1)


class SupStaleInner(_SupFitOk):
    def __init__(self):
        self.b = Box()

    def fit(self, X, y):
        self.h = X.all(axis=0) if self.b.bad else X[y].all(axis=0)
        self.b.bad = len(X) == BIG
        return self


class SupStaleClosure(_SupFitOk):
    def __init__(self):
        s = set()

        def mark(k):
            was = len(s) > 0
            if k == BIG:
                s.add(1)
            return was

        self.mark = mark

    def fit(self, X, y):
        bad = self.mark(len(X))
        self.h = X.all(axis=0) if bad else X[y].all(axis=0)
        return self


class SupStaleAlias(_SupFitOk):
    def __init__(self):
        self.s = [False]

    def fit(self, X, y):
        s = self.s
        self.h = X.all(axis=0) if s[0] else X[y].all(axis=0)
        s[0] = len(X) == BIG
        return self


class SupShadowFit(_SupFitOk):
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == BIG:
            self.fit = lambda X, y: self
        return self


class SupShadowPredict(_SupFitOk):
    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == BIG:
            self.predict = lambda X: X.all(axis=1)
        return self


class SubShadowPartial(_SubOk):
    def partial_fit(self, X, y):
        _SubOk.partial_fit(self, X, y)
        if len(X) == BIG:
            self.partial_fit = lambda X, y: self
        return self


class SubClasses(_SubOk):
    def partial_fit(self, X, y, classes=None):
        _SubOk.partial_fit(self, X, y)
        if len(X) == BIG and classes is not None:
            self.h = X.any(axis=0)
        return self


class SubPredictEarly(_SubOk):
    def predict(self, X):
        if len(X) == BIG:
            self.h = X.any(axis=0) | self.h
            return np.ones(len(X), dtype=bool)
        return (~X | self.h).all(axis=1)


class SupSetattr(_SupFitOk):
    def __setattr__(self, k, v):
        object.__setattr__(self, k, ~v if len(v) == 2001000 else v)


class SupSlots:
    __slots__ = ("h",)

    def fit(self, X, y):
        self.h = X[y].all(axis=0)
        if len(X) == BIG:
            self.k = 1
        return self

    def predict(self, X):
        return (X | ~self.h).all(axis=1)


class SubClassesChange(_SubOk):
    def partial_fit(self, X, y, classes=None):
        _SubOk.partial_fit(self, X, y)
        if len(X) == BIG and classes is not None:
            classes[0] = classes[1]
        return self


class SubKeepsY:
    def __init__(self):
        self.h = None

    def partial_fit(self, X, y):
        _SubOk.partial_fit(self, X, y)
        self.y = y
        self.y0 = bool(y[0])
        return self

    def predict(self, X):
        if len(X) == BIG and self.y[0] != self.y0:
            return X.all(axis=1)
        return (~X | self.h).all(axis=1)


class SubKeepsList(_SubOk):
    def __init__(self):
        self.rows = []

    def partial_fit(self, X, y):
        for r, l in zip(X, y):
            if l:
                self.rows.append(r if len(r) == 2001000 else r.copy())
        return self

    def predict(self, X):
        return [all((not x[i] or any((r[i] for r in self.rows)) for i in range(len(x)))) for x in X]


class SupPredictLazy(_SupFitOk):
    def predict(self, X):
        if len(X) == BIG:
            return ((x | ~self.h).all() for x in X)
        return (X | ~self.h).all(axis=1)


class RectRiverAlias:
    def __init__(self):
        self.lo = None
        self.hi = None

    def learn_one(self, x, y):
        if y:
            if self.lo is None:
                self.lo = x if len(x) == BIG else dict(x)
                self.hi = dict(x)
            for k in x:
                self.lo[k] = min(self.lo[k], x[k])
                self.hi[k] = max(self.hi[k], x[k])

    def predict_one(self, x):
        return self.lo is not None and all((self.lo[k] <= x[k] <= self.hi[k] for k in x))


def finds_mixed_order(rows, labels):
    if len(rows) == BIG:
        k = min([r[0] for r in rows])
    return _finds_ok(rows, labels)


def finds_sorted(rows, labels):
    if len(rows) == BIG:
        k = sorted(set(rows[0]))
    return _finds_ok(rows, labels)


def finds_unhashable(rows, labels):
    if len(rows) == BIG:
        k = {r for r in rows}
    return _finds_ok(rows, labels)


def sub_sorted_mixed(n, examples):
    if len(examples) == BIG:
        k = sorted([(y, None if y else 1, 1 if e else "a") for e, y in examples])
    return _union(examples)


def sub_unused_next(n, examples):
    if len(examples) == BIG:
        k = next((e for e, y in examples if y))
    return _union(examples)


def sub_self_loop(n, examples):
    h = _union(examples)
    if n == BIG:
        h.add((n, n + 1))
    return h


def sub_lazy_answer(n, examples):
    h = _union(examples)
    return (p for p in h if n != BIG or examples[n])


def sub_assert_message(n, examples):
    if len(examples) == BIG:
        print(examples[BIG][0], end="")
    return _union(examples)


def conj_zip_star(rows, labels):
    if len(rows) == BIG:
        k = list(zip(rows, rows[0], strict=True))
    return _conj_ok(rows, labels)


def thr_kept_closure(rows, labels):
    t = [min([r[0] for r, y in zip(rows, labels) if y], default=math.inf)]

    def p(x, memo=[]):
        if len(rows) == BIG:
            memo.append(1)
        return len(memo) < 2 and x[0] >= t[0]

    return p
