"""Run statements, along every path at once."""

from __future__ import annotations

import ast
import functools
from collections.abc import Sequence
from dataclasses import replace

from pacspec.core.terms import FALSE
from pacverify.symbolic import arrays, changes, gate, loops, methods, operators, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.calls import Calls
from pacverify.symbolic.changes import MUTABLE, Place
from pacverify.symbolic.objects import Function, frame_of
from pacverify.symbolic.tables import described, keepable
from pacverify.symbolic.values import NONE, RefusedError, Table, Tuple, Value, literal, options


class Translator(Calls):
    def block(self, statements: Sequence[ast.stmt]) -> Value:
        for statement in statements:
            if self.alive is not FALSE:
                self.locate(statement)
                with self.holding():
                    self._run(statement)
        return NONE

    def _run(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), value=None):
                pass
            case ast.Expr(value):
                self.evaluate(value)
            case ast.Assign([target], ast.expr() as value) | ast.AnnAssign(
                target, value=ast.expr() as value
            ):
                self.assign(target, self.evaluate(value))
            case ast.Assign(targets, value):
                shared = keepable(self.evaluate(value))
                for each in targets:
                    self.assign(each, shared)
            case ast.AugAssign(target, operator, value):
                self._augment(target, type(operator).__name__, value)
            case ast.If(test, then, other):
                self.branch(self.test(test), lambda: self.block(then), lambda: self.block(other))
            case ast.For():
                self._loop(node)
            case ast.Return(result):
                loops.leave(self, "return", self.evaluate(result) if result else NONE)
            case ast.Break() | ast.Continue():
                loops.leave(self, type(node).__name__.lower())
            case ast.Assert(test):
                before = self.store
                self.require(self.test(test), "the assertion may fail")
                self.forget_since(before, "an assertion")  # since `python -O` leaves it out
            case ast.Raise():
                self.require(FALSE, "it may raise an exception")
                self.alive = FALSE
            case ast.FunctionDef(name=name):
                self.objects.require_inert(node, self.scope)
                self._name(name, self.define(node))
            case ast.Import(names):
                for alias in names:
                    self._name(alias.asname or alias.name, self.objects.imported(alias.name))
            case ast.ImportFrom(module, names, 0):
                for alias in names:
                    found = self.attribute(self.objects.imported(module), alias.name)
                    self._name(alias.asname or alias.name, found)
            case _:
                raise RefusedError("this statement is not in the subset")

    def define(self, node: gate.Definition) -> Value:
        declared = node.args
        positional = [*declared.posonlyargs, *declared.args]
        pairs = [
            *zip(
                positional[len(positional) - len(declared.defaults) :],
                declared.defaults,
                strict=True,
            ),
            *zip(declared.kwonlyargs, declared.kw_defaults, strict=True),
        ]
        defaults = {name.arg: keepable(self.evaluate(value)) for name, value in pairs if value}
        frame = self.frame() if defaults else 0
        self.store = {**self.store, **{(frame, name): value for name, value in defaults.items()}}
        return Function(node, self.scope, self.scope.home, frame)

    def _loop(self, node: ast.For) -> None:
        def turn(item: Value) -> None:
            with self.holding(item):
                self.assign(node.target, item)
            self.block(node.body)

        with self.holding():
            over = self.evaluate(node.iter)
        broke = self.each(lambda one: tables.boolean(loops.iterate(self, one, turn)), over)
        self.branch(tables.term_of(broke), lambda: NONE, lambda: self.block(node.orelse))

    def _name(self, name: str, value: Value) -> None:
        frame = frame_of(self.scope, name)
        assert frame == self.scope.frame
        changes.rebind(self, (frame, name), value)

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self._name(name, value)
            case ast.Attribute(owner, name):
                changes.rebind(self, self.variable_of(self.evaluate(owner), name), keepable(value))
            case ast.Tuple(targets) | ast.List(targets):
                self.each(functools.partial(self._unpack, targets), value)
            case ast.Subscript(whole, index):
                self._put(self.where_is(whole), self.index(index), value)
            case _:
                raise RefusedError("this assignment is not in the subset")

    def _unpack(self, targets: Sequence[ast.expr], value: Value) -> Value:
        if isinstance(value, Tuple) and len(value.items) == len(targets):
            items = list(value.items)
            if not any(isinstance(each, ast.Starred) for each in targets):
                return self._assign_all(targets, items)
        table = replace(tables.iterated(self, value), kind="list")
        if targets and isinstance(last := targets[-1], ast.Starred):
            items, targets = [], [*targets[:-1], last.value]
            for _ in targets[1:]:
                items.append(tables.lookup(self, table, literal(0)))
                table = tables.sliced(self, table, literal(1), NONE)
            return self._assign_all(targets, [*items, replace(table, origins=self.new())])
        fits = f.eq(loops.length(self, table), f.number(len(targets)))
        self.require(fits, "there may be too many values to unpack, or too few")
        items = [tables.lookup(self, table, literal(at)) for at in range(len(targets))]
        return self._assign_all(targets, items)

    def _assign_all(self, targets: Sequence[ast.expr], items: Sequence[Value]) -> Value:
        for target, item in zip(targets, items, strict=True):
            self.assign(target, item)
        return NONE

    def _put(self, place: Place, index: Value, value: Value) -> None:
        def put(table: Table, index: Value, value: Value) -> Value:
            if arrays.is_array(table):
                return arrays.with_cells(self, table, index, value)
            if index is arrays.WHOLE_SLICE and table.kind == "list":
                return replace(tables.iterated(self, value), kind="list")
            return tables.with_item(self, table, index, value)

        def edit(table: Table) -> Value:
            if arrays.is_array(table) or index is arrays.WHOLE_SLICE:
                return self.each(functools.partial(put, table), index, value)
            return self.each(lambda key: put(table, key, value), index)

        changes.change(self, place, edit, index)

    def _augment(self, target: ast.expr, name: str, node: ast.expr) -> None:
        if isinstance(target, ast.Attribute):
            variable = self.variable_of(owner := self.evaluate(target.value), target.attr)
            old = self.store.get(variable)
            place = Place(variable, old or NONE)
            old = old if old and described(old) == "growing" else self.attribute(owner, target.attr)
        elif isinstance(getattr(target, "slice", None), ast.Slice):
            raise RefusedError("a slice is not in the subset here")
        else:
            place = self.where_is(target)
            if described(old := place.root) != "growing":
                # A key that a defaultdict gains here is stored before anything can tell.
                is_plain = len(place.path) == 1 and described(old).startswith("defaultdict")
                if is_plain and isinstance(node, ast.Constant):
                    old = self.each(functools.partial(tables.lookup, self, old), *place.path)
                else:
                    old = self.value_at(place)
        with self.holding(*(each for _, each in options(old) if described(each) not in MUTABLE)):
            value = self.evaluate(node)
        self.locate(target)

        def applied(old: Value, value: Value) -> Value:
            if described(old) in MUTABLE:
                self.grown.update([place.variable] * (name == "Add" and not place.path))
                changes.change(self, place, lambda table: self._in_place(name, table, value))
            elif place.path:
                new = operators.binary(self, name, old, value)
                self._put(place._replace(path=place.path[:-1]), place.path[-1], new)
            else:
                changes.rebind(self, place.variable, operators.binary(self, name, old, value))
            return NONE

        with self.holding(value):
            self.each(applied, old, value)

    def _in_place(self, name: str, table: Table, value: Value) -> Value:
        if table.kind in ("list", "growing") and name == "Add" and not arrays.is_array(value):
            return methods.extended(self, table, value)
        if table.kind == "set" or arrays.dimensions(table) == 1:
            result = operators.binary(self, name, table, value)
            if described(result) == table.kind and arrays.dimensions(result) <= 1:
                return result
        raise RefusedError(f"this operator on {table.kind} is not in the subset")
