"""Seeded programs, inside the subset and just outside it, that share and change containers a lot.

Each is f(rows, labels, X, y, d), and returns some of what its variables hold at the end.
"""

import re
import textwrap
from random import Random

HEAD = """
import itertools
import numpy as np
from collections import Counter, defaultdict
from functools import reduce

def same(thing): return thing
def first(a, b=None): return a if b is None else b
def shrink(members, others): members &= others
def grow(members, item):
    members.add(item)
    return members
def renew(members, item):
    members = set(members)
    members.discard(item)
    return members
def put(cells, at, item): cells[at] = item
def both(one, other):
    one.add(0)
    return 0 in other
def find(cells, item):
    for at, cell in enumerate(cells):
        if cell == item:
            return at
    return -1

class Box:
    count = 0
    def __init__(self, kept): self.kept = kept
    def drop(self, item):
        self.count += 1
        self.kept.discard(item)
    def get(self): return self.kept

def f(rows, labels, X, y, d):
    s, t, k, b = {0, 1}, set(range(d)), 1, False
    p, q, out = [0] * d, list(range(d)), []
    g, c = [[0] * d for _ in range(2)], MAPPING
    a, w = np.ones(d, dtype=bool), np.zeros(d, dtype=bool)
    box, pair, late = Box({1, 2}), ({2}, 0), lambda: 0
    it = iter([1, 2])
"""

# <S> is a set, <L> a list of d numbers, <A> an array of d truth values, <E> anything to iterate.
GRAMMAR = {
    "s": "s; t",
    "l": "p; q",
    "a": "a; w",
    "J": "0; -1; d - 1; 1",
    "S": """<s>; <s>; <s>; set(<E>); {<I>}; set(); <S> & <S>; <S> | <S>; <S> - <S>; <S> ^ <S>
        <s>.copy(); same(<S>); first(<S>); first(<S>, b=<S>); (<S> if <B> else <S>); (<S> or <S>)
        {e for e in <E> if <T>}; {e + 1 for e in <E>}; box.kept; box.get(); pair[0]; grow(<S>, <I>)
        renew(<S>, <I>); <s>.intersection(<E>, <E>); <s>.union(*rows); <s>.difference(<E>)
        reduce(lambda u, v: u & v, [set(r) for r in rows], <S>); [<S>, <S>][<J>]
        set.intersection(<S>, *[set(r) for r, z in zip(rows, labels) if z])
        (lambda u=<S>: u)(); {0: <S>}[0]; next(iter([<S>]))""",
    "L": """<l>; <l>; <l>; list(<L>); <l>[:]; <l>.copy(); [<I>] * d; rows[<J>]; g[<J>]; same(<L>)
        [e + 1 for e in <L>]; [min(u, v) for u, v in zip(<L>, <L>)]; (<L> if <B> else <L>)
        [max(col) for col in zip(*rows)]; <l>[1:] + <l>[:1]; list(map(lambda e: e - k, <L>))
        [<I> if e else 0 for e in <L>]; [int(e) for e in <A>]""",
    "A": """<a>; <a>; <a>; <a>.copy(); (~<A>); (<A> & <A>); (<A> | <A>); (<A> != <A>); X[<J>]
        X[y].all(axis=0); X[~y].any(axis=0); np.asarray(<A>); np.array(<A>); <a>[:]; <a>.T
        np.asarray(<A>, dtype=bool); <a>.astype(bool); np.where(<A>, <A>, <B>); same(<A>)
        np.array([e > 0 for e in <L>]); np.logical_and(<A>, <B>); np.logical_or.reduce(X)
        (X & <A>).any(axis=0); X.T[:, <J>]; (<A> if <B> else <A>)""",
    "E": """<S>; <L>; <L>; range(<I>); range(<I>, <I>); c; c.values(); out; it; (<I>, <I>)
        (e for e in <E> if <T>); [e for e in <E> if <T>]; sorted(<E>); reversed(<L>); <L>[<I>:]
        <L>[:<I>]; filter(None, <E>); map(lambda e: e + k, <E>); list(<E>); np.flatnonzero(<A>)
        [r[0] for r, z in zip(rows, labels) if z]; itertools.compress(<L>, <A>)
        [u + v for u, v in itertools.combinations(<L>, 2)]; [e for r in g for e in r]""",
    "T": "e in <S>; e not in <S>; e > <I>; e != k; b; e",
    "I": """0; 1; 2; -1; k; k; d; <I> + <I>; <I> - <I>; k % 2; k // 2; len(<S>); len(out); <L>[<J>]
        <L>[<I>]; min(<I>, <I>); max(<E>, default=0); min(<E>); c.get(<I>, 0); c[<I>]; late()
        sum(e > 0 for e in <E>); sum(<L>); find(<L>, <I>); box.count; int(<A>.sum()); len(c)
        next(iter(<E>), 0); <l>.count(<I>); (<I> or <I>); g[<J>][<J>]; out[<J>]; len(rows)""",
    "B": """b; b; True; <I> < <I>; <I> == <I>; <I> in <E>; <I> in <S>; <S> <= <S>; <S> == <S>
        <L> == <L>; (not <B>); (<B> and <B>); (<B> or <B>); bool(<S>); any(<T> for e in <E>)
        all(<E>); <A>.any(); <A>[<J>]; labels[<J>]; both(<S>, <S>); 0 <= <I> < <I>; <S> is <S>
        <s>.isdisjoint(<E>); np.array_equal(<A>, <A>); (<B> is True); <A>[<A>].all()""",
}
SIMPLE = """<s> = <S>; <s> = <S>; <s> = <s>; s = t = <S>; s, t = <S>, <S>; <s> &= <S>; <s> |= <S>
    <s> -= <S>; <s>.add(<I>); <s>.discard(<I>); <s>.remove(<I>); <s>.update(<E>); <s>.clear()
    <S>.add(<I>); shrink(<s>, <S>); shrink(<S>, <S>); k = <s>.pop(); box.drop(<I>); box = Box(<S>)
    box.kept = <S>; box.kept |= <S>; pair = (<S>, <I>); pair[0].discard(<I>); <s>, k = pair
    <l> = <L>; <l> = <l>; <l>[<J>] = <I>; <l>[<I>] += 1; <l>[:] = <L>; put(<l>, <J>, <I>)
    <L>[<J>] = <I>; g = [<L>] * 2; g = [<L>, <L>]; g = [<L> for _ in range(2)]; g[<J>] = <L>
    g[<J>][<J>] = <I>; g = g[:]; out.append(<I>); out.append(<I>); out += <E>; out.extend(<E>)
    out = [e for e in out if <T>]; out = <L>; out.remove(<I>); k, *out = <E>; c[<I>] = <I>
    c[<I>] += 1; c = {e: <I> for e in <E>}; c = dict.fromkeys(<E>, 0); k = <I>; k += <I>; b = <B>
    b &= <B>; <a> = <A>; <a> = <a>; <a> &= <A>; <a> |= <A>; <a>[<J>] = <B>; <a>[<A>] = <B>
    <a>[:] = <A>; <A>[<J>] = <B>; it = iter(<E>); it = (e for e in <E> if <T>); late = lambda: <I>
    late = lambda e=<I>: e; assert <B>; del k; <l>.sort(); <s> = frozenset(<E>)
    <l>[<J>] = 3; <l>[<J>] = 2; <l>[<J>] += 1; <s>.add(<I>); <s>.discard(<I>); <a>[<J>] = <B>"""
SHARING = """s = t; p = q; a = w; a = w[:]; <l> = g[0]; out = <l>; box.kept = <s>; pair = (<s>, 0)
    <l> = rows[0] if rows else <l>; <a> = X[0] if len(X) else <a>; it = (e + k for e in <s>)
    it = iter(<l>); late = lambda: <l>[0] + k; <s> = <S>; <l> = <L>; <a> = <A>"""
IN_A_LOOP = "if <B>: break; if <B>: continue; if <B>: return (k,)"
# Each with what its body may then use.
LOOPS = [
    ("for r, z in zip(rows, labels):", {"L": "r", "B": "z", "S": "set(r)"}),
    ("for x, z in zip(X, y):", {"A": "x", "B": "z"}),
    ("for i in range(len(rows)):", {"L": "rows[i]", "B": "labels[i]", "I": "i"}),
    ("for j in range(d):", {"J": "j", "I": "j"}),
    ("for j, n in enumerate(<L>):", {"J": "j", "I": "n"}),
    ("for n in <E>:", {"I": "n"}),
    ("for n in <S>:", {"I": "n"}),
    ("for n in list(<s>):", {"I": "n"}),
    ("for n in s:", {"I": "n + 1; n", "s": "s"}),
    ("for j, n in enumerate(p):", {"J": "j; j - 1", "I": "n", "l": "p"}),
    ("for n in (e for e in q if e >= k):", {"I": "n", "l": "q"}),
    ("for r in g:", {"L": "r"}),
    ("for m in (s, t):", {"s": "m"}),
    ("for n, o in c.items():", {"I": "n; o"}),
]
THEMES = (
    r"<s>|in s:",
    r"<s>|box|pair",
    r"<l>|\(p\)| in q",
    r"<l>|\bg\b|out",
    r"<a>|X",
    r"\b(c|it|k)\b",
)
SHOWN = {
    **{name: f"0 in {name}, 1 in {name}, 2 in {name}, bool({name})" for name in ("s", "t")},
    **{name: f"{name}[0], {name}[-1], len({name})" for name in ("p", "q", "a", "w")},
    "box": "1 in box.kept, 2 in box.kept, box.count",
    "pair": "2 in pair[0], 0 in pair[0]",
    "out": "1 in out, 2 in out, len(out), out[0] if out else 0",
    "c": "c.get(0, 7), c.get(1, 7), 2 in c",
    "g": "g[0][0], g[-1][-1], g[0][-1]",
    "it": "next(it, 7)",
    "late": "late()",
    "k": "k",
    "b": "b",
}


def _choices(text):
    return [each.strip() for each in re.split(r"[;\n]", text)]


class Writer:
    def __init__(self, seed):
        self._rng = Random(seed)
        self._theme = self._rng.choice(THEMES)

    def _chosen(self, choices):
        """Most lines are about the same containers, or they would seldom meet."""
        close = [each for each in choices if re.search(self._theme, str(each))]
        return self._rng.choice(close if close and self._rng.random() < 0.85 else choices)

    def _expanded(self, text, local, depth=0):
        def part(match):
            kind, rng = match[1], self._rng
            if kind in local and rng.random() < 0.5:
                return rng.choice(_choices(local[kind]))
            choices = _choices(GRAMMAR[kind])
            if kind.islower():  # a line that changes what it reads is mostly refused
                fresh = [each for each in choices if each != self._named.get(kind)]
                name = rng.choice(fresh if rng.random() < 0.9 else choices)
                self._named.setdefault(kind, name)
                return name
            if rng.random() < (0.35, 0.7, 1)[min(depth, 2)]:
                choices = choices[: 7 if kind == "I" else 3]
            found = self._expanded(rng.choice(choices), local, depth + 1)
            return f"({found})" if " " in found else found

        self._named = self._named if depth else {}
        return re.sub(r"<(\w)>", part, text)

    def _block(self, count, local, depth):
        rng, lines = self._rng, []
        for _ in range(count):
            roll, inner = rng.random(), {}
            if depth < 3 and roll < 0.42 - 0.1 * depth:
                head, inner = self._chosen(LOOPS) if rng.random() < 0.65 else ("if <B>:", {})
                lines.append(self._expanded(head, local))
                body = self._block(rng.randint(1, 2), {**local, **inner}, depth + 1)
                lines += textwrap.indent("\n".join(body), "    ").splitlines()
                if rng.random() < 0.15:
                    lines += ["else:", "    " + self._block(1, local, 3)[0]]
            else:
                choices = _choices(IN_A_LOOP if local and roll > 0.88 else SIMPLE)
                lines.append(self._expanded(self._chosen(choices), local))
        return lines

    def program(self):
        rng = self._rng
        shared = (self._chosen(_choices(SHARING)) for _ in range(rng.randint(0, 2)))
        lines = [self._expanded(each, {}) for each in shared]
        lines += self._block(rng.randint(2, 4), {}, 0)
        used = [name for name in SHOWN if re.search(rf"\b{name}\b", "\n".join(lines))] or ["k"]
        shown = rng.sample(used, min(len(used), rng.randint(1, 4)))
        lines.append(f"return ({', '.join(SHOWN[name] for name in shown)},)")
        mapping = rng.choice(["{}", "{1: 1}", "Counter()", "defaultdict(int)"])
        return HEAD.replace("MAPPING", mapping) + textwrap.indent("\n".join(lines), "    ") + "\n"
