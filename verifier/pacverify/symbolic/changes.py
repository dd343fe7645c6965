"""Change a container in place. Whatever else may be that container is then unusable."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacverify.symbolic import tables
from pacverify.symbolic.run import Run, Variable
from pacverify.symbolic.values import (
    DICTIONARIES,
    INPUT,
    Origins,
    RefusedError,
    Table,
    Unusable,
    Value,
    options,
    origins_in,
    owns_items,
)

MUTABLE = ("list", "growing", "set", "array", *DICTIONARIES)
STALE = Unusable("may share a container that was changed under another name: make a copy")
_WAITING = "it changes what a generator has yet to read: make that a list"


class Place(NamedTuple):
    """A variable, the value that it had, and the indexes that lead into that."""

    variable: Variable
    root: Value
    path: tuple[Value, ...] = ()
    since: int = 0  # so many reads came before the first index was used


def spoil(run: Run, origins: Origins) -> None:
    run.store = {
        name: value if origins.isdisjoint(origins_in(value)) else STALE
        for name, value in run.store.items()
    }


def rebind(run: Run, variable: Variable, value: Value) -> None:
    """A generator has each variable that it reads among its origins."""
    name: Origins = frozenset([(0, variable)])
    if name & origins_in(*run.held):
        raise RefusedError(_WAITING)
    run.set(variable, value)
    spoil(run, name)


def require_unchanged(run: Run, place: Place) -> None:
    if run.store.get(place.variable) is not place.root:
        raise RefusedError(f"`{place.variable[1]}` changes twice in one statement")


def change(
    run: Run, place: Place, edit: Callable[[Table], Value], index: Value | None = None
) -> None:
    """`index` is the one item that the edit replaces, if that is all that it does."""
    touched: list[Origins] = []
    results: list[Value] = []

    def edited(table: Value, path: Sequence[Value]) -> Value:
        if isinstance(table, Unusable):
            raise RefusedError(f"`{place.variable[1]}` {table.why}")
        if not isinstance(table, Table) or table.kind not in MUTABLE:
            raise RefusedError(f"it may change {tables.described(table)}")
        if path:
            return run.each(lambda key: inside(table, key, path[1:]), path[0])
        if table.origins & INPUT:
            raise RefusedError("it may change its input: work on a copy")
        _require_free(run, table, index)
        touched.append(table.origins)
        results.append(edit(table))
        return run.each(lambda new: replace(new, origins=table.origins), results[-1])

    def inside(table: Table, key: Value, rest: Sequence[Value]) -> Value:
        if not owns_items(table):
            raise RefusedError("its items may be one object: make each anew, in a comprehension")
        if table.kind == "defaultdict(set)":  # it may gain a key
            _require_free(run, table, None)
            touched.append(table.origins)
            if any(table.origins & each for each in run.reads[place.since :]):
                tables.require_no_new_key(run, table, key)
        old = tables.lookup(run, table, key)
        new = run.each(lambda item: edited(item, rest), old)
        tables_made = (each for result in results for _, each in options(result))
        owns = not origins_in(*(each.item for each in tables_made if isinstance(each, Table)))
        return replace(tables.with_item(run, table, key, new), owns_items=owns)

    require_unchanged(run, place)
    value = run.each(lambda root: edited(root, place.path), place.root)
    spoil(run, frozenset().union(*touched))
    run.set(place.variable, value)


def _require_free(run: Run, table: Table, index: Value | None) -> None:
    """A loop may replace the very item that it has come to, and nothing else that is in use."""
    for held in run.held:
        if table.origins.isdisjoint(origins_in(held)):
            continue
        if tables.described(held) == "generator":
            raise RefusedError(_WAITING)
        is_current = index is not None and tables.hashable(index) == run.cursors.get(held)
        is_item = isinstance(held, Table) and table.origins & origins_in(held.item)
        if is_item or table.kind == "array" or not is_current:
            raise RefusedError("it changes a container that is still being read: read a copy")
