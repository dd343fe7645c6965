"""NumPy's arrays of one or two dimensions, as tables whose rows all have one shape."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TypeGuard

from pacspec.core.terms import Term
from pacspec.core.types import BOOL, INT
from pacverify.symbolic import formulas as f
from pacverify.symbolic import tables
from pacverify.symbolic.run import Run
from pacverify.symbolic.values import (
    NOTHING,
    NUMBERS,
    Origins,
    RefusedError,
    Scalar,
    Table,
    Tuple,
    Unusable,
    Value,
    as_type,
    literal,
    merge,
    on_one_scale,
    scalar,
)

WHOLE_SLICE = Unusable("is the `:` in an index")
WIDEST = 2**63
_SHAPES = "two arrays may differ in shape"


def is_array(value: Value) -> TypeGuard[Table]:
    return isinstance(value, Table) and value.kind == "array"


def dimensions(value: Value) -> int:
    return 1 + dimensions(value.item) if is_array(value) else 0


def cell_of(value: Value) -> Scalar:
    while isinstance(value, Table):
        value = value.item
    assert isinstance(value, Scalar)
    return value


def as_numpy(value: Value, origins: Origins) -> Value:
    """Numbers, in tables that have an order, as an array."""
    if isinstance(value, Scalar) and value.types <= NUMBERS:
        if "int" in value.types and not all(
            f.known(each) is not None and abs(f.known(each)) < 2**31
            for each in f.outcomes(value.term)
        ):
            raise RefusedError("only small constants may be put in an array as whole numbers")
        return Scalar(frozenset(f"numpy.{each}" for each in value.plain_types), value.term)
    if isinstance(value, Scalar) and value.plain_types == {"text"}:
        if not all((f.known(each) or 0) % 256 for each in f.outcomes(value.term)):
            raise RefusedError("an array may hold only constant texts, with no last \\0")
        return Scalar(frozenset(["text", "numpy.text"]), value.term)
    if not (isinstance(value, Table) and value.kind in tables.SEQUENCES and value.span):
        raise RefusedError(f"an array of {tables.described(value)} is not in the subset")
    row = as_numpy(value.item, origins)
    if isinstance(row, Table):
        shape = (*(row.span or ()), row.has)
        if isinstance(row.item, Table) or any(value.keys[0] in each.free for each in shape):
            raise RefusedError("an array must have one or two dimensions, and rows of one length")
    return replace(value, kind="array", item=row, origins=origins, owns_items=False)


def with_origins(table: Table, origins: Origins) -> Table:
    """An array that has the type of the one that it was taken from, whatever that is."""
    row = with_origins(table.item, origins) if isinstance(table.item, Table) else table.item
    return replace(table, kind="array", item=row, origins=origins, owns_items=False)


def require_fit(run: Run, whole: Term) -> None:
    run.require(
        f.between(f.number(-WIDEST), whole, f.number(WIDEST)), "a number may overflow 64 bits"
    )


def array_of(run: Run, value: Value, is_typed: bool = False) -> Value:
    """As np.asarray. An empty list would give another shape and type than a full one."""
    if isinstance(value, Scalar) and "int" in value.types and value.term.type is INT:
        require_fit(run, value.term)
    elif isinstance(value, Scalar) and "text" in value.types:
        return as_numpy(value, frozenset())
    if is_array(value) or isinstance(value, Scalar):
        return value
    table = tables.iterated(run, value) if isinstance(value, Tuple) else value
    if isinstance(table, Table) and (isinstance(table.item, Table) or not is_typed):
        run.require(tables.has_any(table), "an array may be made of an empty list")
        if isinstance(row := table.item, Table) and row.kind != "array" and not is_typed:
            run.require(tables.has_any(row), "an array may be made of empty lists")
    return as_numpy(table, run.new())


def aligned(run: Run, table: Table, lead: Table) -> Value:
    """The item in the same place as the lead's. The two must be equally long."""
    if table.is_dense and lead.is_dense:
        run.require(f.eq(tables.extent(table), tables.extent(lead)), _SHAPES)
        return tables.beside(table, lead)
    has, item = table.at(*lead.keys)
    run.require(f.for_all(lead.keys, f.eq(has, lead.has)), _SHAPES)
    return item


def broadcast(run: Run, work: Callable[..., Value], *values: Value) -> Value:
    """`work` takes scalars, and must leave no obligation."""

    def spread(*values: Value) -> Value:
        if not (depth := max(map(dimensions, values))):
            return work(*values)
        lead = next(each for each in values if is_array(each) and dimensions(each) == depth)
        lead = lead.renamed()
        items = (
            aligned(run, v, lead) if is_array(v) and dimensions(v) == depth else v for v in values
        )
        return replace(lead, item=spread(*items))

    return as_numpy(spread(*(array_of(run, each) for each in values)), run.new())


def transposed(table: Table) -> Table:
    table = table.renamed()
    if not isinstance(row := table.item, Table):
        return table
    return replace(row, item=replace(table, item=row.item), owns_items=False)


def reduced(run: Run, work: Callable[[Table], Value], value: Value, axis: Value) -> Value:
    """`work` takes one dimension."""
    table = array_of(run, value)
    if not is_array(table):
        raise RefusedError("it reduces what may be no array")
    depth, along = dimensions(table), None if axis == literal(None) else f.known(tables.whole(axis))
    if isinstance(axis, Scalar) and (not axis.is_("int") or along not in range(-depth, depth)):
        raise RefusedError("the axis must be a constant, and one that the array has")
    if depth == 1:
        return work(table.renamed())
    table = transposed(table) if along in (0, -2) else table.renamed()
    assert isinstance(table.item, Table)
    table = replace(table, item=work(table.item), origins=run.new())
    return work(table) if along is None else table


def indexed(run: Run, table: Table, index: Value) -> Value:
    if isinstance(index, Tuple) and len(index.items) == 2 == dimensions(table):
        rows, columns = index.items
        if rows is WHOLE_SLICE and not isinstance(columns, Tuple):
            found = indexed(run, transposed(table), columns)
            return transposed(found) if is_array(found) else found
        if columns is WHOLE_SLICE and is_array(rows):
            return indexed(run, table, rows)
        if isinstance(rows, Scalar) and is_array(row := tables.lookup(run, table, rows)):
            return indexed(run, row, columns)
    if index is WHOLE_SLICE:
        return table
    if not is_array(index):
        return tables.lookup(run, table, index)
    table, index = table.renamed(), index.renamed()
    if isinstance(index.item, Scalar) and index.item.is_("numpy.bool"):
        has = f.all_of(table.has, tables.term_of(aligned(run, index, table)))
        return with_origins(replace(table, has=has, is_dense=False), run.new())
    if isinstance(index.item, Scalar) and index.item.is_("numpy.int") and table.is_dense:
        picked = tables.mapped(run, index, lambda at: tables.lookup(run, table, at))
        return with_origins(picked, run.new())
    raise RefusedError("an array's index must be a number, a mask, or an array of places")


def converted(cell: Value, like: Scalar) -> Value:
    """As it is stored in an array of that type."""
    if isinstance(cell, Scalar) and cell.types <= NUMBERS:
        if like.is_("numpy.bool"):
            is_true = f.not_(tables.equal(cell, literal(False)))
            return scalar("numpy.bool", cell.term if cell.term.type is BOOL else is_true)
        if like.is_("numpy.float") and (terms := on_one_scale(cell, like)):
            return scalar("numpy.float", terms[0])
        if like.is_("numpy.int") and cell.is_("bool", "numpy.bool", "int", "numpy.int"):
            as_numpy(cell, frozenset())
            return scalar("numpy.int", as_type(cell.term, INT))
    raise RefusedError("an array is given a value of another type, which NumPy may round or cut")


def with_cells(run: Run, table: Table, index: Value, value: Value) -> Value:
    """As table[index] = value."""
    if not isinstance(like := table.item, Scalar) or value is NOTHING:
        raise RefusedError("only an array of one dimension may be written to")
    if isinstance(index, Scalar):
        return tables.with_item(run, table, index, converted(value, like))
    if index is WHOLE_SLICE and dimensions(value := array_of(run, value)) <= 1:
        return broadcast(run, lambda old, new: converted(new, like), table, value)
    if is_array(index) and isinstance(index.item, Scalar) and index.item.is_("numpy.bool"):
        cell = converted(value, like)
        return broadcast(run, lambda old, mask: merge(mask.term, cell, old), table, index)
    raise RefusedError("an array may be written at one place, under a mask, or all over")
