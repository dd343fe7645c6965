"""A spec's examples and labels as code is given them, and what its answers say."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, variable
from pacspec.core.types import BOOL, INT, REAL, MapType, RecordType, Shape, Sort
from pacverify.symbolic import arrays, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.run import Run
from pacverify.symbolic.theorem import Cell
from pacverify.symbolic.values import (
    INFINITY,
    INPUT,
    NONE,
    NOTHING,
    Choice,
    RefusedError,
    Scalar,
    Table,
    Tuple,
    Value,
    literal,
    merge,
    parts,
    scalar,
    window,
)


class Samples:
    """Its givens say only what is true of the numbering that the tester uses."""

    def __init__(self, run: Run, labels: Sequence[Any]) -> None:
        self._run, self._labels = run, tuple(labels)
        self._yes, self._no = map(literal, labels)
        self.givens: list[Term] = []
        self.numbering: list[Term] = []
        self.sizes: dict[Sort, Term] = {}  # as code sees them: vertices, or else elements
        self.columns: dict[Sort, Cell] = {}
        self._measures: dict[Sort, Term] = {}

    def _number(self, sort: Sort, keys: Sequence[Term], valid: Term, back: Sequence[Term]) -> None:
        """The valid keys stand for the elements, one for one. `back` gives an element's keys."""
        e, element = variable("e", sort), self._run.parameter("element", sort, keys)
        there = {key: f.at(each, e) for key, each in zip(keys, back, strict=True)}
        returns = (f.eq(f.at(each, element), key) for key, each in zip(keys, back, strict=True))
        self.numbering += [
            f.for_all([e], f.put(f.all_of(valid, f.eq(element, e)), there)),
            f.for_all(keys, f.implies(valid, f.all_of(*returns))),
        ]
        self.columns[sort] = Cell(keys, valid, element)

    def by_columns(self, term: Term) -> Term:
        """What it says of every element, said of every column. Solvers do not find that step."""
        if term.op is Op.NAMED:
            return self.by_columns(term.args[0])
        args = [*map(self.by_columns, term.args)]
        first = args[0].type if term.op in (Op.FORALL, Op.EXISTS, Op.SUBSET) else None
        if isinstance(first, MapType) and isinstance(first.key, Sort) and first.key in self.columns:
            keys, valid, element = self.columns[first.key]
            own = [variable("j", INT) for _ in keys]
            valid, element = (f.at(f.function(keys, each), *own) for each in (valid, element))
            holds = [f.at(each, element) for each in args]
            if term.op is Op.EXISTS:
                return f.exists(own, f.all_of(valid, *holds))
            return f.for_all(own, f.implies(f.all_of(valid, *holds[:-1]), holds[-1]))
        return f.node(term.op, *args, payload=term.payload) if args else term

    def vertices(self, edge: Sort) -> Term:
        n = self.sizes[edge] = self._run.parameter(f.Size("n"), INT)
        u, v = variable("u", INT), variable("v", INT)
        ends = [self._run.parameter(name, MapType(edge, INT)) for name in ("low", "high")]
        apart = f.lt(u, v) if edge.shape is Shape.PAIRS else f.not_(f.eq(u, v))
        valid = f.all_of(f.between(f.ZERO, u, n), f.between(f.ZERO, v, n), apart)
        self._number(edge, (u, v), valid, ends)
        self.givens.append(f.implies(f.lt(f.ONE, n), f.exists([variable("e", edge)], TRUE)))
        return n

    def graph(self, edge: Sort, x: Term) -> Table:
        keys, valid, element = self.columns[edge]
        pair = Tuple(tuple(scalar("int", each) for each in keys))
        return Table(
            "set", tuple(keys), f.all_of(valid, f.at(x, element)), pair, origins=INPUT
        ).renamed()

    def is_graph(self, edge: Sort, answer: Value, h: Term) -> Term:
        """Either way round, where edges have no direction."""
        keys, valid, element = self.columns[edge]

        def ends(item: Value) -> Value:
            pair = tables.spelled_out(tables.iterated(self._run, item)) or []
            if len(pair) != 2 or tables.described(item) in tables.USED_ONCE:
                raise RefusedError("its answer may hold something that is not a pair")
            return Tuple(tuple(scalar("int", tables.whole(each)) for each in pair))

        edges = tables.mapped(self._run, answer, lambda item: self._run.each(ends, item))
        ways = (1, -1) if edge.shape is Shape.PAIRS else (1,)
        if isinstance(edges.item, Tuple):
            given = [tables.whole(each) for each in edges.item.items]
            fits = f.any_of(*(f.at(f.function(keys, valid), *given[::way]) for way in ways))
            trouble = "its answer may hold a pair that is no edge"
            self._run.require(f.for_all(edges.keys, f.implies(edges.has, fits)), trouble)
        own = tuple(scalar("int", each) for each in keys)
        has = f.any_of(*(tables.contains(edges, Tuple(own[::way])) for way in ways))
        return f.for_all(keys, f.implies(valid, f.eq(has, f.at(h, element))))

    def row(self, x: Term) -> Table:
        """The variables in x must be parameters, but for its place in a sequence."""
        match x.type:
            case RecordType(names=names):
                fields = (self.row(f.node(Op.FIELD, x, payload=name)) for name in names)
                table = functools.reduce(functools.partial(tables.joined, in_order=True), fields)
            case MapType(Sort(finite=True) as key):
                cell = self._columns(key).value
                j = self.columns[key].keys[0]
                table = window(
                    "list",
                    f.ZERO,
                    self.sizes[key],
                    lambda at: self._cell(f.at(x, f.put(cell, {j: at}))),
                )
            case _:
                table = tables.listed("list", [self._cell(x)])
        return replace(table, origins=INPUT)

    def _columns(self, sort: Sort) -> Cell:
        if sort not in self.columns:
            d = self.sizes[sort] = self._run.parameter(f.Size("d"), INT)
            e, j = variable("e", sort), variable("j", INT)
            self._number(sort, [j], f.between(f.ZERO, j, d), [f.function([e], f.node(Op.RANK, e))])
            self.givens += [f.le(f.ONE, d), f.exists([e], TRUE)]
        return self.columns[sort]

    def _cell(self, x: Term) -> Scalar:
        if isinstance(sort := x.type, Sort) and sort.shape is Shape.PLAIN:
            self.givens.append(f.exists([variable("v", sort)], TRUE))  # a row has one
            return self._cell(self._measure(sort, x)) if sort.ordered else scalar("category", x)
        if x.type is REAL:
            finite = f.all_of(f.lt(f.number(-INFINITY), x), f.lt(x, f.number(INFINITY)))
            self.givens.append(f.for_all(self._run.loose(x), finite))
        if x.type not in (BOOL, INT, REAL):
            raise RefusedError(f"code whose rows hold {x.type} cannot be proved")
        return scalar("bool" if x.type is BOOL else "int" if x.type is INT else "float", x)

    def _measure(self, sort: Sort, x: Term) -> Term:
        """Floats, in the order of the elements."""
        if sort not in self._measures:
            a, b = variable("a", sort), variable("b", sort)
            measure = self._measures[sort] = f.function([a], self._run.parameter("size", REAL, [a]))
            is_below = f.lt(f.node(Op.RANK, a), f.node(Op.RANK, b))
            self.givens.append(
                f.for_all([a, b], f.eq(is_below, f.lt(f.at(measure, a), f.at(measure, b))))
            )
        return f.at(self._measures[sort], x)

    def array(self, rows: Table) -> Value:
        """Of a list of rows."""
        row = rows.item
        if not (
            isinstance(row, Table) and isinstance(cell := row.item, Scalar) and len(cell.types) == 1
        ):
            raise RefusedError("an array whose columns are of several types is not in the subset")
        types = {f"numpy.{each}" for each in cell.types} | (cell.types & {"category"})
        if cell.is_("int"):
            fits = f.between(f.number(-arrays.WIDEST), cell.term, f.number(arrays.WIDEST))
            self.givens.append(f.for_all(self._run.loose(fits), fits))
        row = replace(row, item=Scalar(frozenset(types), cell.term))
        return arrays.with_origins(replace(rows, item=row), INPUT)

    def label(self, y: Term) -> Value:
        return merge(y, self._yes, self._no)

    def said(self, answer: Value) -> Term:
        """A truth value always serves, but NumPy makes it a number or a text among others."""

        def of(one: Value) -> Value:
            is_alike = self._labels == (1, 0)
            types = one.plain_types if isinstance(one, Scalar) else frozenset()
            is_clear = self._labels[0] != 0 and self._labels[1] != 1  # or True may mean "no"
            if types == {"bool"} and (is_alike or (is_clear and not isinstance(answer, Choice))):
                return one
            if not types or ("bool" in types and not is_alike):
                raise RefusedError(f"it may predict {tables.described(one)}, where a label is due")
            yes, no = tables.equal(one, self._yes), tables.equal(one, self._no)
            self._run.require(f.any_of(yes, no), "it may predict something that is no label")
            return tables.boolean(yes)

        return tables.term_of(self._run.each(of, answer))

    def matches(self, pattern: Value, row: Table) -> Term:
        """A value or "?" for each column, or None for "nothing fits"."""
        if pattern == NONE:
            return FALSE
        table = tables.iterated(self._run, pattern)
        is_flat = not any(isinstance(each, Table | Tuple) for each in parts(table.item))
        if table.kind not in ("list", "tuple", "array") or not is_flat:
            raise RefusedError("it may return neither a function nor a pattern")
        fits = f.eq(tables.extent(table), tables.extent(row))
        self._run.require(fits, "its pattern may be of another length than a row")
        cell = tables.beside(table, row) if table.item is not NOTHING else NOTHING
        agrees = f.any_of(tables.equal(cell, literal("?")), tables.equal(cell, row.item))
        return f.for_all(row.keys, f.implies(row.has, agrees))
