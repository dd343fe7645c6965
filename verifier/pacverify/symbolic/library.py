"""The built-in functions and those of the standard library that are modelled, by their names."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar, cast

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term
from pacspec.core.types import INT, REAL
from pacverify.symbolic import arrays, loops, operators, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.run import Run
from pacverify.symbolic.tables import boolean, iterated, listed, truth, whole
from pacverify.symbolic.values import (
    DICTIONARIES,
    NONE,
    NOTHING,
    NUMBERS,
    RefusedError,
    Scalar,
    Static,
    Table,
    Tuple,
    Unusable,
    Value,
    as_type,
    empty,
    literal,
    merge,
    on_one_scale,
    options,
    parts,
    scalar,
    window,
)

Model = TypeVar("Model", bound=Callable[..., Value])

MODELS: dict[str, Callable[..., Value]] = {}
ABSENT = Unusable("was not given")
EMPTY, _ZERO, _ONE, _FALSE = Tuple(()), literal(0), literal(1), literal(False)


@dataclass(frozen=True)
class Library(Static):
    name: str


def models(*names: str) -> Callable[[Model], Model]:
    """A model takes by keyword only what the real function does."""

    def register(model: Model) -> Model:
        MODELS.update(dict.fromkeys(names, model))
        return model

    return register


def iterator(table: Table, *sources: Table) -> Table:
    """It reads its sources as it goes."""
    kind = "generator" if any(each.kind == "generator" for each in sources) else "iterator"
    origins = frozenset().union(*(each.origins for each in sources))
    return replace(table, kind=kind, origins=origins, owns_items=False)


def where(run: Run, over: Value, test: Callable[[Value], Term]) -> Table:
    return tables.gathered(run, over, lambda x: merge(test(x), listed("list", [x]), empty("list")))


@models("builtins.list")
def _list(run: Run, value: Value = EMPTY, /) -> Table:
    return replace(iterated(run, value), kind="list", origins=run.new())


@models("builtins.tuple")
def _tuple(run: Run, value: Value = EMPTY, /) -> Value:
    items = tables.spelled_out(table := _list(run, value))
    return replace(table, kind="tuple") if items is None else Tuple(tuple(items))


@models("builtins.set")
def as_set(run: Run, value: Value = EMPTY, /) -> Table:
    return replace(tables.as_set(iterated(run, value)), origins=run.new())


@models("builtins.frozenset")
def _frozenset(run: Run, value: Value = EMPTY, /) -> Value:
    return tables.as_set(iterated(run, value), "frozenset")


@models("builtins.dict")
def as_dictionary(run: Run, value: Value = EMPTY, /) -> Table:
    is_copy = isinstance(value, Table) and value.kind == "dict"
    table = value if is_copy else tables.as_dictionary(run, iterated(run, value))
    assert isinstance(table, Table)
    if tables.described(value) in DICTIONARIES[1:]:
        raise RefusedError("only a plain dict may be copied")
    return replace(table, origins=run.new())


@models("builtins.dict.fromkeys")
def _fromkeys(run: Run, keys: Value, value: Value = NONE, /) -> Value:
    return as_dictionary(run, tables.mapped(run, as_set(run, keys), lambda k: Tuple((k, value))))


@models("collections.defaultdict")
def _defaultdict(run: Run, factory: Value, /) -> Value:
    if factory not in (Library("builtins.int"), Library("builtins.set")):
        raise RefusedError("a defaultdict may be of int or of set")
    assert isinstance(factory, Library)
    return replace(as_dictionary(run), kind=f"defaultdict({factory.name.partition('.')[2]})")


@models("builtins.range")
def _range(run: Run, one: Value, other: Value = ABSENT, /) -> Value:
    first, stop = (f.ZERO, whole(one)) if other is ABSENT else (whole(one), whole(other))
    # The places in a stretch of the sample keep the sample's own keys.
    if first is f.ZERO and stop.op is Op.ITE and stop.args[1].op is Op.SUB:
        high, low = stop.args[1].args
        places = window("range", low, high, lambda key: scalar("int", f.sub(key, low)))
        if stop is tables.extent(places):
            return places
    return window("range", first, stop, lambda key: scalar("int", key))


@models("builtins.len")
def length(run: Run, value: Value, /) -> Value:
    if (table := iterated(run, value)).kind in tables.USED_ONCE:
        raise RefusedError("an iterator has no length")
    count = loops.length(run, table)
    if table.kind == "range":  # which takes no memory
        arrays.require_fit(run, count)
    return scalar("int", count)


@models("builtins.enumerate")
def _enumerate(run: Run, value: Value, /, start: Value = _ZERO) -> Value:
    tables.extent(table := iterated(run, value))
    assert table.span
    place = scalar("int", f.add(f.sub(table.keys[0], table.span[0]), whole(start)))
    return iterator(replace(table, item=Tuple((place, table.item))), table)


@models("builtins.zip")
def _zip(run: Run, first: Value, /, *rest: Value, strict: Value = _FALSE) -> Value:
    is_strict = truth(run, strict)
    if isinstance(first, Table) and first.kind == "starred" and not rest:
        return _columns(run, replace(first, kind="list").renamed())
    lead, *others = every = [iterated(run, each) for each in (first, *rest)]
    if any(each.item is NOTHING for each in every) and is_strict is FALSE:
        if any(each.kind in tables.USED_ONCE for each in every):  # a loop could nest them for ever
            raise RefusedError("it zips an iterator with something that is always empty")
        return iterator(empty("list"), *every)
    if not all(each.span for each in every):
        raise RefusedError("it zips something that has no order")
    assert lead.span
    low, stop, items = *lead.span, [lead.item]
    for other in others:
        if lead.is_dense and other.is_dense and other.span:
            same = f.eq(tables.extent(lead), tables.extent(other))
            end = f.add(low, f.sub(other.span[1], other.span[0]))
            stop = f.ite(f.le(stop, end), stop, end)
            items.append(tables.beside(other, lead))
            run.require(f.implies(is_strict, same), "the lengths in a zip may differ")
        else:
            has, item = other.at(*lead.keys)
            items.append(item)
            run.require(f.for_all(lead.keys, f.eq(has, lead.has)), "it zips lists filtered apart")
    has = f.all_of(lead.has, f.lt(lead.keys[0], stop)) if stop is not lead.span[1] else lead.has
    return iterator(replace(lead, has=has, item=Tuple(tuple(items)), span=(low, stop)), *every)


def _columns(run: Run, rows: Table) -> Value:
    if rows.item is NOTHING:
        return empty("iterator")
    row = iterated(run, rows.item)
    if not (row.span and row.is_dense) or any({*rows.keys} & each.free for each in row.span):
        raise RefusedError("zip(*rows) needs rows that are plainly of one length")
    first, stop = row.span[0], f.ite(tables.has_any(rows), row.span[1], row.span[0])
    column = replace(rows, kind="tuple", item=row.item, origins=frozenset(), owns_items=False)
    table = replace(row, has=f.between(first, row.keys[0], stop), item=column, span=(first, stop))
    return iterator(table, row)


@models("builtins.iter")
def _iter(run: Run, value: Value, /) -> Value:
    return iterator(table := iterated(run, value), table)


@models("builtins.next")
def _next(run: Run, value: Value, default: Value = ABSENT, /) -> Value:
    if (table := iterated(run, value)).kind not in tables.USED_ONCE:
        raise RefusedError("`next` needs an iterator")
    return _or_default(
        run, table, default, lambda: tables.lookup(run, _list(run, table), literal(0))
    )


def _or_default(run: Run, table: Table, default: Value, find: Callable[[], Value]) -> Value:
    if default is not ABSENT:
        return run.branch(tables.has_any(table), find, lambda: default)
    run.require(tables.has_any(table), "there may be no item to take")
    return find()


@models("builtins.reversed")
def _reversed(run: Run, value: Value, /) -> Value:
    if (table := iterated(run, value)).kind not in tables.SEQUENCES:
        raise RefusedError("only a sequence can be reversed")
    return iterator(replace(table, span=None, is_dense=False), table)


@models("builtins.sorted")
def _sorted(run: Run, value: Value, /) -> Value:
    """Of more than two items, the order is left open."""
    table = _list(run, value)
    if not all(
        p.types <= NUMBERS if isinstance(p, Scalar) else isinstance(p, Tuple) or p is NOTHING
        for p in parts(table.item)
    ):
        raise RefusedError("only numbers and tuples of them may be sorted")
    if len(items := tables.spelled_out(table) or []) == 2 and isinstance(table.item, Scalar):
        pair = [extreme(run, is_least, table) for is_least in (True, False)]
        return replace(listed("list", pair), origins=table.origins)
    return table if len(items) == 1 else replace(table, span=None, is_dense=False)


def extreme(run: Run, is_least: bool, table: Table) -> Value:
    def better(best: Value, other: Value) -> Value:
        wins = operators.compare(run, "Lt" if is_least else "Gt", other, best)
        return merge(truth(run, wins), other, best)

    if not all(isinstance(v, Scalar) and v.types <= NUMBERS for _, v in options(table.item)):
        raise RefusedError("only numbers have a least and a greatest")
    if items := tables.spelled_out(table):
        return functools.reduce(functools.partial(run.each, better), items)
    run.require(tables.has_any(table), "it may take the least or the greatest of nothing")
    if (item := table.item) is NOTHING:
        return NOTHING
    if not isinstance(item, Scalar):
        raise RefusedError("it compares floats with whole numbers that may be large")
    rank = item.term if item.term.type is REAL else as_type(item.term, INT)
    rank = rank if is_least else f.sub(as_type(f.ZERO, rank.type), rank)
    return table.at(*run.chosen(table, rank))[1]


def _extreme(is_least: bool, run: Run, /, *values: Value, default: Value = ABSENT) -> Value:
    if len(values) != 1 and (not values or default is not ABSENT):
        raise RefusedError("its arguments are wrong")
    table = listed("tuple", values) if values[1:] else iterated(run, values[0])
    return _or_default(run, table, default, lambda: extreme(run, is_least, table))


@models("builtins.any")
def _any(run: Run, value: Value, /) -> Value:
    return boolean(tables.has_any(where(run, value, functools.partial(truth, run))))


@models("builtins.all")
def _all(run: Run, value: Value, /) -> Value:
    return boolean(f.not_(tables.has_any(where(run, value, lambda x: f.not_(truth(run, x))))))


@models("builtins.sum")
def _sum(run: Run, value: Value, /) -> Value:
    item = (table := _list(run, value)).item
    is_whole = isinstance(item, Scalar) and item.is_("bool", "int", "numpy.bool")
    if (
        isinstance(item, Scalar)
        and is_whole
        and f.outcomes(as_type(item.term, INT)) <= {f.ZERO, f.ONE}
    ):
        count = loops.length(run, where(run, table, functools.partial(truth, run)))
        return Scalar(frozenset(["int"] + ["numpy.int"] * ("numpy.bool" in item.types)), count)
    return _reduce(run, Library("operator.add"), table, literal(0))


@models("functools.reduce")
def _reduce(run: Run, function: Value, value: Value, start: Value = ABSENT, /) -> Value:
    table, store = _list(run, value), run.store
    if start is ABSENT:
        start, table = (
            tables.lookup(run, table, literal(0)),
            tables.sliced(run, table, literal(1), NONE),
        )
    run.set(total := (run.frame(), "total"), tables.keepable(start))

    def step(item: Value) -> None:
        run.set(total, tables.keepable(run.call(function, run.usable(run.store[total]), item)))

    loops.iterate(run, table, step)
    result = run.usable(run.store[total])
    run.forget_since(store, "a reduction")
    return result


@models("builtins.map")
def _map(run: Run, function: Value, /, *values: Value) -> Value:
    if not values or "starred" in map(tables.described, values):
        raise RefusedError("its arguments are wrong")
    zipped = _zip(run, *values)
    found = tables.mapped(run, zipped, lambda row: run.call(function, *cast(Tuple, row).items))
    return replace(found, kind="generator")


@models("builtins.filter")
def _filter(run: Run, function: Value, value: Value, /) -> Value:
    kept = where(run, value, lambda x: truth(run, x if function == NONE else run.call(function, x)))
    return replace(kept, kind="generator")


@models("itertools.compress")
def _compress(run: Run, values: Value, mask: Value, /) -> Value:
    kept = where(
        run, _zip(run, values, mask), lambda pair: truth(run, tables.lookup(run, pair, _ONE))
    )
    return replace(
        tables.mapped(run, kept, lambda pair: tables.lookup(run, pair, _ZERO)), kind="generator"
    )


def _pairs(keep: Callable[[Term, Term], Term], run: Run, value: Value, count: Value, /) -> Value:
    a, b = iterated(run, value), iterated(run, value)
    if f.known(whole(count)) != 2 or not a.span:
        raise RefusedError("only pairs, of things that have an order, are in the subset")
    has = f.all_of(a.has, b.has, keep(*a.keys, *b.keys))
    return iterator(Table("list", a.keys + b.keys, has, Tuple((a.item, b.item))), a)


@models("itertools.product")
def _product(run: Run, /, *values: Value, repeat: Value = _ONE) -> Value:
    if f.known(whole(repeat)) not in (1, 2) or not values:
        raise RefusedError("a product may be repeated once or twice")
    every = [iterated(run, each) for each in values * f.known(whole(repeat))]
    keys, has = sum((each.keys for each in every), ()), f.all_of(*(each.has for each in every))
    return iterator(Table("list", keys, has, Tuple(tuple(each.item for each in every))), *every)


@models("builtins.bool")
def _bool(run: Run, value: Value, /) -> Value:
    return boolean(truth(run, value))


@models("builtins.int")
def _int(run: Run, value: Value, /) -> Value:
    is_truth = isinstance(value, Scalar) and value.is_("bool", "numpy.bool")
    return scalar("int", f.ite(truth(run, value), f.ONE, f.ZERO) if is_truth else whole(value))


@models("builtins.float")
def _float(run: Run, value: Value, /) -> Value:
    zero = scalar("float", as_type(f.ZERO, REAL))
    if isinstance(value, Scalar) and (terms := on_one_scale(value, zero)):
        return scalar("float", terms[0])
    for text in "inf", "-inf", "+inf", "Inf", "-Inf", "infinity", "-infinity":
        if tables.equal(value, literal(text)) is TRUE:
            return literal(float(text))
    raise RefusedError(f"it makes a float of {tables.described(value)}")


@models("builtins.abs")
def _abs(run: Run, value: Value, /) -> Value:
    if not (isinstance(value, Scalar) and value.is_("int", "float", "numpy.float")):
        raise RefusedError(f"it takes the size of {tables.described(value)}")
    return extreme(run, False, listed("tuple", [value, operators.unary(run, "USub", value)]))


@models("builtins.print")
def _print(run: Run, /, *values: Value) -> Value:
    if any(isinstance(p, Static) and p != NONE for each in values for p in parts(each)):
        raise RefusedError("only data may be printed")
    return NONE


for _name, _is_least in ("min", True), ("max", False):
    MODELS[f"builtins.{_name}"] = functools.partial(_extreme, _is_least)
MODELS["itertools.combinations"] = functools.partial(_pairs, f.lt)
MODELS["itertools.permutations"] = functools.partial(_pairs, lambda a, b: f.not_(f.eq(a, b)))
for _name, _operator in ("and_", "BitAnd"), ("or_", "BitOr"), ("add", "Add"), ("sub", "Sub"):
    MODELS[f"operator.{_name}"] = functools.partial(
        lambda name, run, a, b, /: operators.binary(run, name, a, b), _operator
    )
