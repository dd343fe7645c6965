"""The functions of NumPy that are modelled."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import replace

from pacspec.core.terms import TRUE, Term
from pacverify.symbolic import arrays, library, loops, operators, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.arrays import array_of, as_numpy, broadcast, cell_of, converted, is_array
from pacverify.symbolic.library import ABSENT, MODELS, Library, models
from pacverify.symbolic.run import Run
from pacverify.symbolic.values import (
    NONE,
    RefusedError,
    Scalar,
    Table,
    Tuple,
    Value,
    literal,
    merge,
    scalar,
    window,
)

_TRUTH, _WHOLE, _FLOAT = (cell_of(as_numpy(literal(x), frozenset())) for x in (True, 0, 0.0))
DTYPES = {
    **dict.fromkeys(["builtins.bool", "numpy.bool"], _TRUTH),
    **dict.fromkeys(["builtins.int", "numpy.int64"], _WHOLE),
    **dict.fromkeys(["builtins.float", "numpy.float64"], _FLOAT),
}


def _true(cell: Value) -> Term:
    return tables.term_of(converted(cell, _TRUTH))


def _array(run: Run, value: Value, is_typed: bool = False) -> Table:
    if not is_array(table := array_of(run, value, is_typed)):
        raise RefusedError("an array of no dimensions is not in the subset")
    return table


@models("numpy.ndarray.astype")
def _astype(run: Run, value: Value, /, dtype: Value) -> Value:
    return _copied(run, value, dtype)


@models("numpy.array")
def _made(run: Run, value: Value, /, dtype: Value = ABSENT) -> Value:
    """An empty list has one dimension, and is of floats."""
    is_list = isinstance(value, Table) and value.kind in ("list", "tuple")
    has_any = tables.has_any(value) if isinstance(value, Table) and is_list else TRUE
    blank = window("array", f.ZERO, f.ZERO, lambda key: _FLOAT)
    return run.branch(
        has_any, lambda: _copied(run, value, dtype), lambda: _copied(run, blank, dtype)
    )


def _copied(run: Run, value: Value, dtype: Value) -> Value:
    if dtype is ABSENT:
        return arrays.with_origins(_array(run, value), run.new())
    if not isinstance(dtype, Library) or dtype.name not in DTYPES:
        raise RefusedError("a dtype must be bool, int or float")
    like = DTYPES[dtype.name]
    return broadcast(run, lambda cell: converted(cell, like), _array(run, value, is_typed=True))


@models("numpy.asarray")
def _viewed(run: Run, value: Value, /, dtype: Value = ABSENT) -> Value:
    if not is_array(value):
        return _made(run, value, dtype)
    copy = _copied(run, value, dtype)
    if not cell_of(value).types & cell_of(copy).types:
        return copy
    if cell_of(value).types != cell_of(copy).types:
        raise RefusedError("it is not known whether this makes a copy")
    assert isinstance(copy, Table)
    return arrays.with_origins(copy, value.origins)


@models("numpy.full")
def _full(run: Run, shape: Value, fill_value: Value, dtype: Value = ABSENT) -> Value:
    if not isinstance(filled := fill_value, Scalar):
        raise RefusedError("an array may be filled only with a number")
    table: Value = filled
    sizes = shape.items if isinstance(shape, Tuple) else [shape]
    for size in reversed(sizes):
        if not (isinstance(size, Scalar) and size.is_("int", "numpy.int")):
            raise RefusedError("a shape is made of whole numbers")
        run.require(f.le(f.ZERO, size.term), "a size may be negative")
        # A size that is too large is otherwise a want of memory.
        is_full = f.all_of(*(f.lt(f.ZERO, tables.whole(each)) for each in sizes))
        run.require(f.any_of(is_full, f.lt(size.term, f.number(2**31))), "a size may be too large")
        table = replace(window("list", f.ZERO, size.term, lambda key: NONE), item=table)
    return _copied(run, as_numpy(table, run.new()), dtype)


def _filled(value: float, run: Run, shape: Value, dtype: Value = ABSENT) -> Value:
    return _full(run, shape, literal(value), dtype)


def _any(run: Run, table: Table) -> Value:
    return scalar("numpy.bool", f.exists(table.keys, f.all_of(table.has, _true(table.item))))


def _all(run: Run, table: Table) -> Value:
    return scalar("numpy.bool", f.for_all(table.keys, f.implies(table.has, _true(table.item))))


def _count(run: Run, table: Table) -> Value:
    return scalar("numpy.int", loops.length(run, _nonzero(run, table)))


def _sum(run: Run, table: Table) -> Value:
    if not cell_of(table).is_("numpy.bool"):
        raise RefusedError("only an array of truth values may be summed")
    return _count(run, table)


def _nonzero(run: Run, table: Table) -> Table:
    return replace(table, has=f.all_of(table.has, _true(table.item)), is_dense=False)


@models("numpy.flatnonzero")
def _places(run: Run, value: Value, /) -> Value:
    tables.extent(table := _array(run, value).renamed())
    assert table.span
    place = scalar("numpy.int", f.sub(table.keys[0], table.span[0]))
    return replace(_nonzero(run, table), item=place, origins=run.new())


@models("numpy.nonzero")
def _nonzero_places(run: Run, value: Value, /) -> Value:
    return Tuple((_places(run, value),))


@models("numpy.where")
def _where(run: Run, test: Value, /, *either: Value) -> Value:
    if not either:
        return _nonzero_places(run, test)
    if len(either) != 2:
        raise RefusedError("its arguments are wrong")
    return broadcast(
        run, lambda t, a, b: _promoted(merge(_true(t), a, b)), _array(run, test), *either
    )


def _promoted(cell: Value) -> Value:
    """Where two types meet, the result has the wider."""
    if isinstance(cell, Scalar) and len(cell.types) > 1 and "numpy.float" in cell.types:
        return cell if cell.types - {"numpy.float", "float"} else scalar("numpy.float", cell.term)
    return cell


def _reduction(
    work: Callable[[Run, Table], Value],
    usual: Value,
    run: Run,
    value: Value,
    /,
    axis: Value = ABSENT,
) -> Value:
    along = usual if axis is ABSENT else axis
    return arrays.reduced(run, functools.partial(work, run), value, along)


def _elementwise(
    work: Callable[[Run, Value, Value], Value], run: Run, a: Value, b: Value, /
) -> Value:
    return broadcast(run, functools.partial(work, run), a, b)


@models("numpy.logical_not")
def _not(run: Run, value: Value, /) -> Value:
    return broadcast(run, lambda cell: scalar("numpy.bool", f.not_(_true(cell))), value)


@models("numpy.array_equal")
def _array_equal(run: Run, a: Value, b: Value, /) -> Value:
    same = operators.compare(run, "Eq", _array(run, a), _array(run, b))
    if arrays.dimensions(_array(run, a)) != arrays.dimensions(_array(run, b)):
        raise RefusedError("it compares arrays of different dimensions")
    return tables.boolean(tables.term_of(_reduction(_all, NONE, run, same)))


def _logical(name: str, run: Run, a: Value, b: Value) -> Value:
    return operators.binary(run, name, converted(a, _TRUTH), converted(b, _TRUTH))


def _better(is_least: bool, run: Run, a: Value, b: Value) -> Value:
    return _promoted(library.extreme(run, is_least, tables.listed("tuple", [a, b])))


def _least(run: Run, table: Table) -> Value:
    return library.extreme(run, True, table)


def _greatest(run: Run, table: Table) -> Value:
    return library.extreme(run, False, table)


for _name, _value in ("ones", 1.0), ("zeros", 0.0):
    MODELS[f"numpy.{_name}"] = functools.partial(_filled, _value)
for _name, _work in {
    "all": _all,
    "any": _any,
    "sum": _sum,
    "min": _least,
    "max": _greatest,
}.items():
    models(f"numpy.{_name}", f"numpy.ndarray.{_name}")(functools.partial(_reduction, _work, NONE))
for _name, _pairwise, _work in (
    ("logical_and", functools.partial(_logical, "BitAnd"), _all),
    ("logical_or", functools.partial(_logical, "BitOr"), _any),
    ("minimum", functools.partial(_better, True), _least),
    ("maximum", functools.partial(_better, False), _greatest),
):
    MODELS[f"numpy.{_name}"] = functools.partial(_elementwise, _pairwise)
    MODELS[f"numpy.{_name}.reduce"] = functools.partial(_reduction, _work, literal(0))
