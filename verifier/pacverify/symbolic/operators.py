"""Python's operators. Floats are compared, and never added."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, Term
from pacspec.core.types import INT, REAL
from pacverify.symbolic import arrays, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.run import Run
from pacverify.symbolic.tables import boolean, described
from pacverify.symbolic.values import (
    NONE,
    NUMBERS,
    SETS,
    RefusedError,
    Scalar,
    Table,
    Tuple,
    Value,
    as_type,
    literal,
    on_one_scale,
    scalar,
    window,
)

_LOGIC: Mapping[str, Callable[[Term, Term], Term]] = {
    "BitAnd": f.all_of,
    "BitOr": f.any_of,
    "BitXor": lambda a, b: f.not_(f.eq(a, b)),
}
_ON_SETS = {**_LOGIC, "Sub": lambda a, b: f.all_of(a, f.not_(b))}
_ARITHMETIC: Mapping[str, Callable[[Term, Term], Term]] = {
    "Add": f.add,
    "Sub": f.sub,
    "Mult": f.mul,
}
_MIRRORED = {"Gt": "Lt", "GtE": "LtE"}
_MOST_BITS = 256  # of a constant


def binary(run: Run, name: str, a: Value, b: Value) -> Value:
    """`name` is that of the operator's class in `ast`."""
    if arrays.is_array(a) or arrays.is_array(b):
        if name not in _LOGIC:
            raise RefusedError("arithmetic on arrays is not in the subset")
        return arrays.broadcast(run, functools.partial(binary, run, name), a, b)
    match a, b:
        case Scalar() as a, Scalar() as b:
            return _on_numbers(run, name, a, b)
        case Table() as a, Table() as b if a.kind in SETS and b.kind in SETS and name in _ON_SETS:
            return replace(tables.combined(a, b, _ON_SETS[name]), origins=run.new())
        case Table("list") as a, Table("list") as b if name == "Add":
            return replace(tables.joined(a, b), origins=run.new())
        case Tuple(these), Tuple(those) if name == "Add":
            return Tuple(these + those)
        case (Table("list") | Tuple() as one, Scalar(types) as times) | (
            Scalar(types) as times,
            Table("list") | Tuple() as one,
        ) if name == "Mult" and types <= {"int", "bool"}:
            table = tables.iterated(run, one)
            if len(items := tables.spelled_out(table) or []) == 1:
                run.require(f.le(f.number(-arrays.WIDEST), tables.whole(times)), "it may overflow")
                repeated = window(table.kind, f.ZERO, tables.whole(times), lambda key: items[0])
                return replace(repeated, origins=run.new())
    raise RefusedError(f"this operator on {described(a)} and {described(b)} is not in the subset")


def _on_numbers(run: Run, name: str, a: Scalar, b: Scalar) -> Value:
    types = a.types | b.types
    if name in _LOGIC and types <= {"bool", "numpy.bool"}:
        return Scalar(types, _LOGIC[name](a.term, b.term))
    if "float" in types or "numpy.float" in types:
        raise RefusedError("floats may be compared, but arithmetic on them rounds")
    x, y, is_python = as_type(a.term, INT), as_type(b.term, INT), types <= {"int", "bool"}
    if name in ("Add", "Sub") and not is_python and types <= NUMBERS:
        if a.is_("int", "numpy.int") or b.is_("int", "numpy.int"):
            for each in x, y, (result := _ARITHMETIC[name](x, y)):
                arrays.require_fit(run, each)
            return Scalar(frozenset(["int", "numpy.int"]), result)
    elif is_python and name in _ARITHMETIC:
        result = _ARITHMETIC[name](x, y)
        if (f.known(result) or 0).bit_length() <= _MOST_BITS:
            return scalar("int", result)
    elif is_python and name == "Pow" and f.known(x) in range(1000) and f.known(y) in range(64):
        return literal(f.known(x) ** f.known(y))
    elif is_python and name in ("FloorDiv", "Mod") and (f.known(y) or 0) > 0:
        whole = f.node(Op.FLOOR, f.node(Op.DIV, as_type(x, REAL), as_type(y, REAL)))
        whole = whole if x.free else f.number(f.known(x) // f.known(y)) if not x.args else whole
        return scalar("int", whole if name == "FloorDiv" else f.sub(x, f.mul(y, whole)))
    raise RefusedError(f"this operator on {described(a)} and {described(b)} is not in the subset")


def unary(run: Run, name: str, value: Value) -> Value:
    if name == "Invert" and arrays.is_array(value):
        return arrays.broadcast(run, functools.partial(unary, run, name), value)
    if isinstance(value, Scalar):
        if name == "Invert" and value.is_("numpy.bool"):
            return Scalar(value.types, f.not_(value.term))
        if name == "USub" and value.is_("int", "bool"):
            return scalar("int", f.sub(f.ZERO, tables.whole(value)))
        if name == "USub" and value.is_("float", "numpy.float", "int"):
            return Scalar(value.types, f.sub(as_type(f.ZERO, REAL), value.term))
    raise RefusedError(f"this operator on {described(value)} is not in the subset")


def compare(run: Run, name: str, a: Value, b: Value) -> Value:
    if name in _MIRRORED:
        return compare(run, _MIRRORED[name], b, a)
    if name in ("Is", "IsNot", "In", "NotIn"):
        holds = _is(a, b) if name.startswith("Is") else _is_in(run, a, b)
        return boolean(f.not_(holds) if "Not" in name else holds)
    if arrays.is_array(a) or arrays.is_array(b):
        return arrays.broadcast(run, functools.partial(compare, run, name), a, b)
    if name in ("Eq", "NotEq"):
        if isinstance(a, Scalar) != isinstance(b, Scalar) and NONE not in (a, b):
            raise RefusedError(f"it compares {described(a)} with {described(b)}")
        holds = tables.equal(a, b) if name == "Eq" else f.not_(tables.equal(a, b))
    else:
        holds = _is_below(a, b, strictly=name == "Lt")
    sides = [each.types for each in (a, b) if isinstance(each, Scalar)]
    may_be_numpy = any("numpy" in each for types in sides for each in types)
    is_numpy = len(sides) == 2 and sides[0] | sides[1] <= NUMBERS
    is_numpy &= any(all("numpy" in each for each in types) for types in sides)
    return Scalar(frozenset(["bool"] * (not is_numpy) + ["numpy.bool"] * may_be_numpy), holds)


def _is(a: Value, b: Value) -> Term:
    if NONE in (a, b):
        return f.number(a == b)
    if isinstance(a, Scalar) and isinstance(b, Scalar) and a.is_("bool") and b.is_("bool"):
        return f.eq(a.term, b.term)
    raise RefusedError("`is` serves only for None and for Python's own True and False: use ==")


def _is_in(run: Run, value: Value, among: Value) -> Term:
    if isinstance(among, Tuple):
        return f.any_of(FALSE, *(tables.equal(value, each) for each in among.items))
    if arrays.is_array(among) or arrays.is_array(value):
        raise RefusedError("`in` on arrays is not in the subset")
    return tables.contains(tables.iterated(run, among), value)


def _is_below(a: Value, b: Value, strictly: bool) -> Term:
    match a, b:
        case Scalar() as a, Scalar() as b if a.types | b.types <= NUMBERS:
            if terms := on_one_scale(a, b):
                x, y = terms if terms[0].type is REAL else (as_type(t, INT) for t in terms)
                return f.lt(x, y) if strictly else f.le(x, y)
        case Table() as a, Table() as b if a.kind in SETS and b.kind in SETS:
            is_proper = f.not_(tables.is_within(b, a)) if strictly else f.number(True)
            return f.all_of(tables.is_within(a, b), is_proper)
    raise RefusedError(f"it orders {described(a)} and {described(b)}")
