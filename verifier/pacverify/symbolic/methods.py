"""The methods and attributes of containers."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace

from pacspec.core.terms import Term
from pacverify.symbolic import arrays, changes, library, loops, operators, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.changes import Place
from pacverify.symbolic.library import MODELS, as_set, models
from pacverify.symbolic.run import Run
from pacverify.symbolic.tables import contains, iterated
from pacverify.symbolic.values import (
    DICTIONARIES,
    NONE,
    NOTHING,
    RefusedError,
    Scalar,
    Table,
    Tuple,
    Value,
    merge,
    owns_items,
    scalar,
)

_OWNERS = {
    "array": "numpy.ndarray",
    "frozenset": "builtins.set",
    **dict.fromkeys(DICTIONARIES, "builtins.dict"),
}
_SET_OPERATORS = {"intersection": "BitAnd", "union": "BitOr", "difference": "Sub"}


def method_of(value: Value, name: str) -> str:
    """The name of its model."""
    kind = tables.described(value)
    return f"{_OWNERS.get(kind, f'builtins.{kind}')}.{name}"


def attribute(run: Run, table: Table, name: str) -> Value:
    if table.kind == "array":
        sizes = [each for each in (table, table.item) if isinstance(each, Table)]
        if name == "shape":
            return Tuple(tuple(library.length(run, each) for each in sizes))
        if name == "size":  # none, or else at least 1
            count = functools.reduce(f.mul, (loops.length(run, each) for each in sizes))
            return scalar(
                "int",
                f.ite(
                    f.all_of(*map(tables.has_any, sizes)),
                    f.ite(f.le(f.ONE, count), count, f.ONE),
                    f.ZERO,
                ),
            )
        if name == "T":
            return arrays.transposed(table)
        if name == "ndim":
            return scalar("int", f.number(len(sizes)))
    raise RefusedError(f"`.{name}` of {table.kind} is not in the subset")


@models("builtins.set.copy", "builtins.list.copy", "builtins.dict.copy", "numpy.ndarray.copy")
def _copy(run: Run, table: Table, /) -> Value:
    tables.note_listed(run, table)
    if table.kind == "array":
        return arrays.with_origins(table, run.new())
    return replace(table, origins=run.new())


@models("numpy.ndarray.tolist")
def _tolist(run: Run, value: Value, /) -> Value:
    if isinstance(value, Scalar):
        return Scalar(value.plain_types, value.term)
    assert isinstance(value, Table)
    return replace(value, kind="list", item=_tolist(run, value.item), origins=run.new())


@models("builtins.list.count", "builtins.tuple.count")
def _count(run: Run, table: Value, value: Value, /) -> Value:
    return library.length(run, library.where(run, table, functools.partial(tables.equal, value)))


def _combined(name: str, run: Run, first: Table, /, *others: Value) -> Value:
    """It takes any number of iterables, and a starred list of them."""
    if first.kind == "starred":
        run.require(tables.has_any(first), "there may be no set to start from")
        if name == "Sub" or (tables.described(first.item) != "set" and first.item is not NOTHING):
            raise RefusedError("this needs a list of sets")
        others, first = (
            (first, *others),
            as_set(
                run,
                tables.lookup(run, replace(first, kind="list"), scalar("int", f.ZERO))
                if first.item is not NOTHING
                else Tuple(()),
            ),
        )
    found: Value = replace(first, origins=run.new())
    for other in others:
        if isinstance(other, Table) and other.kind == "starred":
            assert isinstance(found, Table)
            found = _with_all(run, name, found, other.renamed())
        else:
            found = operators.binary(run, name, found, as_set(run, other))
    return found


def _with_all(run: Run, name: str, first: Table, many: Table) -> Table:
    if many.item is NOTHING:
        return first
    each = as_set(run, many.item)

    def has(value: Value) -> Term:
        inside = contains(each, value)
        if name == "BitAnd":
            return f.all_of(
                contains(first, value), f.for_all(many.keys, f.implies(many.has, inside))
            )
        some = f.exists(many.keys, f.all_of(many.has, inside))
        return (
            f.any_of(contains(first, value), some)
            if name == "BitOr"
            else f.all_of(contains(first, value), f.not_(some))
        )

    return replace(tables.keyed(first.kind, [first.item, each.item], has), origins=first.origins)


@models("builtins.set.issubset")
def _issubset(run: Run, table: Table, other: Value, /) -> Value:
    return tables.boolean(tables.is_within(table, as_set(run, other)))


@models("builtins.set.issuperset")
def _issuperset(run: Run, table: Table, other: Value, /) -> Value:
    return tables.boolean(tables.is_within(as_set(run, other), table))


@models("builtins.set.isdisjoint")
def _isdisjoint(run: Run, table: Table, other: Value, /) -> Value:
    return tables.boolean(
        f.not_(tables.has_any(tables.combined(table, as_set(run, other), f.all_of)))
    )


@models("builtins.dict.get")
def _get(run: Run, table: Table, key: Value, default: Value = NONE, /) -> Value:
    tables.note_listed(run, table)
    return merge(*tables.entry(table, key), default)


def _view(kind: str, run: Run, table: Table, /) -> Value:
    tables.note_listed(run, table)
    item = table.item
    item = item.items[kind == "values"] if isinstance(item, Tuple) and kind != "items" else item
    return replace(table, kind=kind, item=item)


for _name, _operator in _SET_OPERATORS.items():
    MODELS[f"builtins.set.{_name}"] = functools.partial(_combined, _operator)
for _name in "keys", "values", "items":
    MODELS[f"builtins.dict.{_name}"] = functools.partial(_view, _name)

STARRED = {"builtins.zip", *(f"builtins.set.{name}" for name in _SET_OPERATORS)}


def _of_a_set(name: str, run: Run, table: Table, /, *others: Value) -> Value:
    if table.kind != "set":
        raise RefusedError(f"{table.kind} has no such method, or it is not in the subset")
    return _combined(name, run, table, *others)


def _remove(run: Run, table: Table, value: Value, /) -> Value:
    run.require(contains(table, value), "it may remove what is not there")
    if table.kind != "list":
        return _of_a_set("Sub", run, table, Tuple((value,)))
    one, other = (
        library.where(run, table, functools.partial(tables.equal, value)).renamed() for _ in "12"
    )
    same = f.implies(f.all_of(one.has, other.has), f.all_of(*map(f.eq, one.keys, other.keys)))
    run.require(f.for_all([*one.keys, *other.keys], same), "it may remove one of two equal items")
    return library.where(run, table, lambda item: f.not_(tables.equal(item, value)))


def extended(run: Run, table: Table, items: Value, /) -> Value:
    if table.kind not in ("list", "growing"):
        raise RefusedError(f"it may append to {table.kind}")
    more = iterated(run, items)
    return tables.joined(
        table, replace(more, owns_items=isinstance(items, Tuple) and owns_items(more))
    )


def _update(run: Run, table: Table, /, *others: Value) -> Value:
    return _of_a_set("BitOr", run, table, *others)


# What each makes of its container.
CHANGES: Mapping[str, Callable[..., Value]] = {
    "add": lambda run, table, value, /: _of_a_set("BitOr", run, table, Tuple((value,))),
    "discard": lambda run, table, value, /: _of_a_set("Sub", run, table, Tuple((value,))),
    "remove": _remove,
    "update": _update,
    "intersection_update": functools.partial(_of_a_set, "BitAnd"),
    "difference_update": functools.partial(_of_a_set, "Sub"),
    "clear": lambda run, table, /: _of_a_set("BitAnd", run, table, Tuple(())),
    "append": lambda run, table, value, /: extended(run, table, Tuple((value,))),
    "extend": extended,
}


def popped(run: Run, place: Place, value: Value) -> Value:
    if not (isinstance(value, Table) and value.kind == "set"):
        raise RefusedError("only a set's `pop` is in the subset")
    run.require(tables.has_any(value), "the set may be empty")
    taken = value.at(*run.chosen(value))[1]
    changes.change(run, place, lambda table: _of_a_set("Sub", run, table, Tuple((taken,))))
    return taken


@models("collections.Counter")
def _counter(run: Run, items: Value = library.EMPTY, /) -> Value:
    counts = replace(library.as_dictionary(run), kind="Counter")
    run.set(variable := (run.frame(), "a Counter"), counts)
    counted_in(run, Place(variable, counts), items)
    return run.usable(run.store[variable])


def counted_in(run: Run, place: Place, items: Value) -> Value:
    """Counter.update."""
    if tables.described(items) in DICTIONARIES or place.path:
        raise RefusedError("a Counter may be updated only with the things to count")
    changes.require_unchanged(run, place)

    def count(item: Value) -> None:
        def edit(table: Table) -> Value:
            more = operators.binary(
                run, "Add", tables.lookup(run, table, item), scalar("int", f.ONE)
            )
            return tables.with_item(run, table, item, more)

        changes.change(run, Place(place.variable, run.store[place.variable]), edit)

    loops.iterate(run, items, count)
    return NONE
