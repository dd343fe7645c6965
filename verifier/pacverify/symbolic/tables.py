"""Read and build lists, sets and dictionaries. Nothing here changes an object."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from pacspec.core.terms import FALSE, TRUE, Term, variable
from pacspec.core.types import INT
from pacverify.symbolic import formulas as f
from pacverify.symbolic.run import Run
from pacverify.symbolic.values import (
    DICTIONARIES,
    NONE,
    NOTHING,
    NUMBERS,
    SETS,
    Choice,
    RefusedError,
    Scalar,
    Table,
    Tuple,
    Value,
    as_type,
    empty,
    key_of,
    literal,
    merge,
    on_one_scale,
    options,
    origins_in,
    owns_items,
    parts,
    put,
    scalar,
    window,
)

SEQUENCES = ("list", "tuple", "range", "array")
USED_ONCE = ("iterator", "generator")  # the second runs the code's own lines as it is read


def described(value: Value) -> str:
    if isinstance(value, Scalar):
        return " or ".join(sorted(value.types))
    return "None" if value == NONE else getattr(value, "kind", type(value).__name__.lower())


def whole(value: Value) -> Term:
    if isinstance(value, Scalar) and value.is_("int", "bool", "numpy.int"):
        return as_type(value.term, INT)
    raise RefusedError(f"a whole number is needed here, and this may be {described(value)}")


def keepable(value: Value) -> Value:
    if any(isinstance(each, Table) and each.kind in USED_ONCE for each in parts(value)):
        raise RefusedError("an iterator is kept for later: put list(...) around it")
    return value


def listed(kind: str, items: Sequence[Value]) -> Table:
    def item(key: Term) -> Value:
        chain = reversed(list(enumerate(items)))
        return functools.reduce(
            lambda rest, each: merge(f.eq(key, f.number(each[0])), each[1], rest),
            chain,
            cast(Value, NOTHING),
        )

    owns = sum(len(origins_in(keepable(each))) for each in items) == len(origins_in(*items))
    table = window(kind, f.ZERO, f.number(len(items)), item) if items else empty(kind)
    return replace(table, owns_items=owns)


def iterated(run: Run, value: Value) -> Table:
    """What a loop over it would meet, under new keys."""
    if isinstance(value, Tuple):
        return listed("tuple", value.items)
    if not isinstance(value, Table) or value.kind in ("starred", "growing"):
        raise RefusedError(f"it may iterate over {described(value)}")
    note_listed(run, value)
    table = value.renamed()
    if table.kind in DICTIONARIES:
        return replace(table, kind="keys", item=key_of(table))
    return table


def note_listed(run: Run, table: Table) -> None:
    run.has_listed_keys |= table.kind.startswith("defaultdict")


def require_no_new_key(run: Run, table: Value, key: Value) -> None:
    """To read a defaultdict adds a key, which the model leaves out."""
    if isinstance(table, Table) and table.kind.startswith("defaultdict"):
        is_there = f.implies(run.keys_matter, contains(table, key))
        run.require(is_there, "to read a defaultdict may add a key: use a dict, and `get`")


def has_any(table: Table) -> Term:
    return f.lt(*table.span) if table.span and table.is_dense else f.exists(table.keys, table.has)


def extent(table: Table) -> Term:
    if not (table.span and table.is_dense):
        raise RefusedError("the places in a filtered or unordered collection are not known")
    first, stop = table.span
    return f.ite(f.le(first, stop), f.sub(stop, first), f.ZERO)


def spelled_out(table: Table) -> list[Value] | None:
    """Its items, if they are few and their number is known."""
    count = f.known(extent(table)) if table.is_dense else None
    if count is None or count > f.FEW or not table.span:
        return None
    return [table.at(f.add(table.span[0], f.number(at)))[1] for at in range(count)]


def equal(a: Value, b: Value) -> Term:
    if isinstance(a, Choice) or isinstance(b, Choice):
        pairs = ((f.all_of(g, h), x, y) for g, x in options(a) for h, y in options(b))
        return f.any_of(*(f.all_of(test, equal(x, y)) for test, x, y in pairs if test is not FALSE))
    match a, b:
        case Scalar() as a, Scalar() as b:
            if terms := on_one_scale(a, b):
                return f.eq(*terms)
            both = a.types | b.types
            if "mark" in both or ("text" in both and "category" not in both):
                return FALSE
            if not both <= NUMBERS:
                raise RefusedError(
                    "a category may be any text or number: use None or '?' as a mark"
                )
        case Tuple(these), Tuple(those):
            return f.all_of(*map(equal, these, those), f.number(len(these) == len(those)))
        case Table() as a, Table() as b if a.kind in SETS and b.kind in SETS:
            return f.all_of(is_within(a, b), is_within(b, a))
        case Table() as a, Table() as b if a.kind == b.kind in ("list", "tuple"):
            if NOTHING in (a.item, b.item):
                return f.not_(f.any_of(has_any(a), has_any(b)))
            a = a.renamed()
            same = f.for_all(a.keys, f.implies(a.has, equal(a.item, beside(b, a))))
            return f.all_of(f.eq(extent(a), extent(b)), same)
        case _ if NONE in (a, b) and {"array", "instance"}.isdisjoint(map(described, (a, b))):
            return f.number(a == b)
    raise RefusedError(f"it compares {described(a)} with {described(b)}")


def beside(table: Table, lead: Table) -> Value:
    """The item in the same place as the lead's. Both have no gaps."""
    extent(table), extent(lead)
    assert table.span and lead.span
    return table.at(f.add(table.span[0], f.sub(lead.keys[0], lead.span[0])))[1]


def contains(table: Table, value: Value) -> Term:
    if table.kind in (*SETS, *DICTIONARIES, "keys", "items"):
        hashable(value)
    table = table.renamed()
    return f.exists(table.keys, f.all_of(table.has, equal(key_of(table), value)))


def is_within(small: Table, large: Table) -> Term:
    small = small.renamed()
    return f.for_all(small.keys, f.implies(small.has, contains(large, small.item)))


def hashable(value: Value) -> list[Term]:
    """The terms in it."""
    if not all(isinstance(each, Scalar | Tuple | Choice) or each == NONE for each in parts(value)):
        raise RefusedError("only numbers, texts and tuples of them may be members or keys")
    return [each.term for each in parts(value) if isinstance(each, Scalar)]


def keyed(kind: str, like: Sequence[Value], has: Callable[[Value], Term]) -> Table:
    """A set of values with the shape that those share."""
    keys: list[Term] = []

    def pattern(value: Value) -> Value:
        if isinstance(value, Tuple):
            return Tuple(tuple(map(pattern, value.items)))
        if not isinstance(value, Scalar):
            raise RefusedError("members or keys must all be numbers, or texts, or like tuples")
        keys.append(variable("e", value.term.type))
        return Scalar(value.types, keys[-1])

    if (shape := functools.reduce(functools.partial(merge, TRUE), like)) is NOTHING:
        return replace(empty(kind), span=None, is_dense=False)
    item = pattern(shape)
    return Table(kind, tuple(keys), has(item), item)


def as_set(table: Table, kind: str = "set") -> Table:
    return keyed(kind, [key_of(table)], functools.partial(contains, table))


def combined(a: Table, b: Table, keep: Callable[[Term, Term], Term]) -> Table:
    """`keep` says whether a value is a member, from whether it is one of each."""
    return keyed(a.kind, [a.item, b.item], lambda x: keep(contains(a, x), contains(b, x)))


def place_of(run: Run, table: Table, index: Value) -> Sequence[Term]:
    """The keys of an item of a sequence."""
    at = whole(index)
    if table.kind == "array" and isinstance(index, Scalar) and "bool" in index.types:
        raise RefusedError("to an array, a truth value is a mask and not an index")
    if table.span and table.is_dense:
        is_from_end = (f.known(at) or 0) < 0
        key = f.add(table.span[is_from_end], at)
        run.require(table.at(key)[0], "an index may be negative, or out of range")
        return [key]
    if f.known(at) not in (0, -1):
        raise RefusedError("in a filtered list, only the first and last places are known")
    run.require(has_any(table), "the list may be empty")
    if not table.span:
        return run.chosen(table)
    return run.chosen(table, f.sub(f.ZERO, table.keys[0]) if f.known(at) else table.keys[0])


def entry(table: Table, key: Value) -> tuple[Term, Value]:
    """Whether a dictionary has the key, and its value there."""
    if not isinstance(table.item, Tuple):
        return contains(table, key), NOTHING
    pattern, value = table.item.items
    terms = hashable(key)
    if len(keyed("set", [key, pattern], lambda x: TRUE).keys) != len(terms):
        raise RefusedError("a key is of another shape than the dictionary's")
    keys = [as_type(term, own.type) for term, own in zip(terms, table.keys, strict=True)]
    if [each.type for each in keys] != [each.type for each in table.keys]:
        raise RefusedError("a key is of another type than the dictionary's")
    return contains(table, key), put(value, dict(zip(table.keys, keys, strict=True)))


def lookup(run: Run, table: Value, index: Value) -> Value:
    match table:
        case Tuple(items) if f.known(whole(index)) in range(-len(items), len(items)):
            return items[int(f.known(whole(index)))]
        case Tuple(items):
            return lookup(run, listed("tuple", items), index)
        case Table(kind) if kind in SEQUENCES:
            return table.at(*place_of(run, table, index))[1]
        case Table(kind) if kind in DICTIONARIES:
            has, value = entry(table, index)
            if kind == "dict":
                run.require(has, "a key may be missing")
                return value
            blank = replace(keyed("set", [NOTHING], lambda x: FALSE), origins=table.origins)
            return merge(has, value, blank if kind == "defaultdict(set)" else literal(0))
    raise RefusedError(f"it may index {described(table)}")


def with_item(run: Run, table: Table, index: Value, value: Value) -> Table:
    owns = origins_in(keepable(value)).isdisjoint(origins_in(table)) and owns_items(table)
    if table.kind in DICTIONARIES:
        keys = keyed(table.kind, [index, key_of(table)], lambda k: contains(table, k))
        is_it = equal(keys.item, index)
        item = Tuple((keys.item, merge(is_it, value, entry(table, keys.item)[1])))
        has = f.ite(is_it, TRUE, keys.has)
        return replace(keys, has=has, item=item, origins=table.origins, owns_items=owns)
    if table.kind not in ("list", "array") or not table.is_dense:
        raise RefusedError(f"it assigns to an item of a filtered or fixed {table.kind}")
    (key,), table = place_of(run, table, index), table.renamed()
    if table.item is NOTHING:
        return table
    return replace(table, item=merge(f.eq(table.keys[0], key), value, table.item), owns_items=owns)


def sliced(run: Run, table: Table, start: Value, stop: Value) -> Table:
    for index in start, stop:
        if index != NONE:
            whole(index)
    if table.item is NOTHING:
        return table
    if table.span and not table.is_dense and stop == NONE:
        for _ in range(0 if start == NONE else _few(whole(start))):
            (first,), table = run.chosen(table, table.keys[0]), table.renamed()
            table = replace(table, has=f.all_of(table.has, f.lt(first, table.keys[0])))
        return table
    if start == stop == NONE:
        return table
    extent(table)
    assert table.span
    first, last = table.span

    def edge(index: Value) -> Term:
        at = whole(index)
        back, on = f.add(last, at), f.add(first, at)
        return f.ite(f.le(f.ZERO, at), on, f.ite(f.le(first, back), back, first))

    low = first if start == NONE else edge(start)
    high = last if stop == NONE else f.ite(f.le(edge(stop), last), edge(stop), last)
    return replace(table, has=f.between(low, table.keys[0], high), span=(low, high))


def _few(count: Term) -> int:
    if f.known(count) not in range(f.FEW):
        raise RefusedError("a filtered list can only lose its first few items")
    return int(f.known(count))


def joined(a: Table, b: Table, in_order: bool = False) -> Table:
    """One after the other. The order is kept if that is cheap, or is asked for."""
    if NOTHING in (a.item, b.item):
        return replace(b if a.item is NOTHING else a, kind=a.kind, origins=a.origins)
    owns = owns_items(a) and owns_items(b) and origins_in(a.item).isdisjoint(origins_in(b.item))
    a, b = a.renamed(), b.renamed()
    if a.span and b.span and a.is_dense and b.is_dense:
        (a_first, _), (b_first, _), cut = a.span, b.span, extent(a)
        if in_order or any(all(not n.free for n in f.outcomes(extent(t))) for t in (a, b)):

            def item(key: Term) -> Value:
                early, late = a.at(f.add(a_first, key)), b.at(f.add(b_first, f.sub(key, cut)))
                return merge(f.lt(key, cut), early[1], late[1])

            table = window(a.kind, f.ZERO, f.add(cut, extent(b)), item)
            return replace(table, origins=a.origins, owns_items=owns)
    if [each.type for each in a.keys] != [each.type for each in b.keys]:
        raise RefusedError("it joins lists that were made in different ways: use a set")
    side, (has, late) = variable("side", TRUE.type), b.at(*a.keys)
    has, either = f.ite(side, a.has, has), merge(side, a.item, late)
    return Table(a.kind, (side, *a.keys), has, either, origins=a.origins, owns_items=owns)


def flattened(source: Table, each: Table, age: int) -> Table:
    """The lists that each turn of a loop gives, end to end. `age` is when the loop began."""
    if each.item is NOTHING:
        return empty("list")
    owns = owns_items(each) and all(made > age for made, *_ in origins_in(each.item))
    each = each.renamed()
    if each.span and each.is_dense and {*map(f.known, f.outcomes(extent(each)))} <= {0, 1}:
        is_one, item = f.eq(extent(each), f.ONE), each.at(each.span[0])[1]
        has, is_dense = f.all_of(source.has, is_one), source.is_dense and is_one is TRUE
        return Table("list", source.keys, has, item, source.span, is_dense, owns_items=owns)
    keys, has = (*source.keys, *each.keys), f.all_of(source.has, each.has)
    return Table("list", keys, has, each.item, owns_items=owns)


def gathered(run: Run, over: Value, produce: Callable[[Value], Value]) -> Table:
    """A comprehension. `produce` gives the list that one item contributes."""
    source, age, store = iterated(run, over), run.tick(), run.store
    if source.item is NOTHING:
        return empty("list")
    with run.holding(source), run.within(source.keys, source.has) as obligations:
        each = produce(source.item)
    run.forget_since(store, "a comprehension")
    run.demand(obligations, source.keys, source.has)
    if not isinstance(each, Table) and each is not NOTHING:
        raise RefusedError("a comprehension goes over things of different shapes")
    return flattened(source, each if isinstance(each, Table) else empty("list"), age)


def mapped(run: Run, over: Value, change: Callable[[Value], Value]) -> Table:
    return gathered(run, over, lambda item: listed("list", [change(item)]))


def as_dictionary(run: Run, pairs: Table, kind: str = "dict") -> Table:
    """Its keys must be all different."""
    if pairs.item is NOTHING:
        return keyed(kind, [NOTHING], lambda x: FALSE)
    if not (isinstance(pairs.item, Tuple) and len(pairs.item.items) == 2):
        raise RefusedError("a dictionary is made of pairs")
    key, value = pairs.item.items
    keys = as_set(replace(pairs, kind="list", item=key), kind)
    own = {
        term: new
        for term, new in zip(hashable(key), keys.keys, strict=True)
        if term.type == new.type
    }
    value = put(value, {each: own[each] for each in pairs.keys if each in own})
    if others := [each for each in pairs.keys if each not in own]:
        twin = pairs.renamed()
        assert isinstance(twin.item, Tuple)
        clash = f.all_of(pairs.has, twin.has, equal(key, twin.item.items[0]))
        same = f.all_of(*map(f.eq, pairs.keys, twin.keys))
        run.require(
            f.for_all([*pairs.keys, *twin.keys], f.implies(clash, same)), "a key may repeat"
        )
        there = run.chosen(replace(pairs, has=f.all_of(pairs.has, equal(key, keys.item))), f.ZERO)
        value = put(value, {k: at for k, at in zip(pairs.keys, there, strict=True) if k in others})
    return replace(keys, item=Tuple((keys.item, value)), owns_items=owns_items(pairs))


def truth(run: Run, value: Value) -> Term:
    def of(value: Value) -> Value:
        match value:
            case Scalar(types, term) if types <= NUMBERS:
                return boolean(term if term.type is TRUE.type else f.not_(equal(value, literal(0))))
            case Scalar(types) if "category" not in types:
                return boolean(f.not_(equal(value, literal(""))))
            case Tuple(items):
                return literal(bool(items))
            case Table(kind) if kind not in ("array", *USED_ONCE):
                return boolean(has_any(iterated(run, value)))
            case _ if value == NONE:
                return literal(False)
        raise RefusedError(f"it tests the truth of {described(value)}: compare it with something")

    return term_of(run.each(of, value))


def boolean(term: Term) -> Scalar:
    return scalar("bool", term)


def term_of(answer: Value) -> Term:
    """Of a truth value, or of what is never reached."""
    assert isinstance(answer, Scalar) or answer is NOTHING
    return answer.term if isinstance(answer, Scalar) else FALSE
