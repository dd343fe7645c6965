"""Evaluate expressions, in Python's own order."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from pacspec.core.terms import Term
from pacverify.support.loading import short_path
from pacverify.symbolic import arrays, gate, library, methods, operators, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.changes import Place
from pacverify.symbolic.library import MODELS, Library
from pacverify.symbolic.objects import (
    Class,
    Function,
    Instance,
    Method,
    Module,
    Objects,
    Scope,
    file_of,
    frame_of,
)
from pacverify.symbolic.run import Run, Variable
from pacverify.symbolic.tables import described, keepable, listed
from pacverify.symbolic.values import (
    NONE,
    UNBOUND,
    RefusedError,
    Table,
    Tuple,
    Unusable,
    Value,
    empty,
    literal,
    options,
    origins_in,
    parts,
)

_SPENT = Unusable("is an iterator that may have been read already: index a list instead")
_MOST_STEPS = 50_000


class TooLongError(Exception):
    """Not a refusal, which would only end one path."""


class Expressions(Run):
    scope: Scope

    def __init__(self, objects: Objects) -> None:
        super().__init__()
        self.objects, self._steps = objects, 0

    def assign(self, target: ast.expr, value: Value) -> None:
        raise NotImplementedError

    def define(self, node: gate.Definition) -> Value:
        raise NotImplementedError

    def called(self, node: ast.Call) -> Value:
        raise NotImplementedError

    def locate(self, node: ast.expr | ast.stmt) -> None:
        self.place = f"{short_path(file_of(self.scope.home))}:{node.lineno}"

    def evaluate(self, node: ast.expr) -> Value:
        """The value stays held until whatever asked for it is done."""
        self.locate(node)
        self._steps, earlier = self._steps + 1, len(self.reads)
        if self._steps > _MOST_STEPS:
            raise TooLongError
        with self.holding():
            value = self.usable(self._value(node))

        def waiting(one: Value) -> Value:
            """A generator is worked out at once, so nothing that it reads may then change."""
            if isinstance(one, Table) and one.kind == "generator":
                return replace(one, origins=one.origins.union(*self.reads[earlier:]))
            return one

        if any(described(each) == "generator" for _, each in options(value)):
            value = self.each(waiting, value)
        self.held = [*self.held, value]
        return value

    def test(self, node: ast.expr) -> Term:
        with self.holding():
            if isinstance(node, ast.BoolOp):  # its value, of whatever type, is not needed
                is_and = isinstance(node.op, ast.And)
                either = self._either(is_and, node.values, lambda n: tables.boolean(self.test(n)))
                return tables.term_of(either)
            return tables.truth(self, self.evaluate(node))

    def _value(self, node: ast.expr) -> Value:
        evaluate, name = self.evaluate, type(getattr(node, "op", None)).__name__
        match node:
            case ast.Constant(value):
                return literal(value)
            case ast.Name(id):
                return self._load(id)
            case ast.Tuple(items):
                return Tuple(tuple(keepable(evaluate(each)) for each in items))
            case ast.List(items):
                return replace(listed("list", [*map(evaluate, items)]), origins=self.new())
            case ast.Set(items):
                return library.as_set(self, Tuple(tuple(map(evaluate, items))))
            case ast.Dict(keys, values) if all(keys):
                pairs = (
                    Tuple((evaluate(k), evaluate(v)))
                    for k, v in zip(keys, values, strict=True)
                    if k
                )
                return library.as_dictionary(self, Tuple(tuple(pairs)))
            case ast.BinOp(left, _, right):
                return self.each(
                    functools.partial(operators.binary, self, name), evaluate(left), evaluate(right)
                )
            case ast.UnaryOp(ast.Not(), operand):
                return tables.boolean(f.not_(self.test(operand)))
            case ast.UnaryOp(_, operand):
                return self.each(functools.partial(operators.unary, self, name), evaluate(operand))
            case ast.BoolOp(op, values):
                return self._either(isinstance(op, ast.And), values, evaluate)
            case ast.Compare(left, ops, rights):
                return self._chain(evaluate(left), ops, rights)
            case ast.IfExp(test, then, other):
                return self.branch(self.test(test), lambda: evaluate(then), lambda: evaluate(other))
            case ast.Lambda():
                return self.define(node)
            case ast.Attribute(owner, attribute):
                return self.each(lambda one: self.attribute(one, attribute), evaluate(owner))
            case ast.Subscript(whole, ast.Slice(low, high, None)):
                given = [evaluate(each) if each else NONE for each in (whole, low, high)]
                return self.each(self._sliced, *given)
            case ast.Subscript(whole, index):
                return self.each(self.item, evaluate(whole), self.index(index))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                return self._comprehension(node)
            case ast.Call():
                return self.called(node)
        raise RefusedError(f"`{ast.unparse(node)[:40]}` is not in the subset")

    def _either(
        self, is_and: bool, nodes: Sequence[ast.expr], read: Callable[[ast.expr], Value]
    ) -> Value:
        first = read(nodes[0])
        if not nodes[1:]:
            return first
        goes_on = tables.truth(self, first) if is_and else f.not_(tables.truth(self, first))
        return self.branch(goes_on, lambda: self._either(is_and, nodes[1:], read), lambda: first)

    def _chain(self, left: Value, ops: Sequence[ast.cmpop], rights: Sequence[ast.expr]) -> Value:
        right, name = self.evaluate(rights[0]), type(ops[0]).__name__
        holds = self.each(functools.partial(operators.compare, self, name), left, right)
        if not ops[1:]:
            return holds
        rest = functools.partial(self._chain, keepable(right), ops[1:], rights[1:])
        return self.branch(tables.truth(self, holds), rest, lambda: holds)

    def _load(self, name: str) -> Value:
        if frame := frame_of(self.scope, name):
            return self.read((frame, name))
        try:
            return self.objects.lifted(self.objects.named(self.scope.home, name))
        except LookupError:
            raise RefusedError(f"`{name}` has no value") from None

    def read(self, variable: Variable, unbound: Callable[[], Value | None] = lambda: None) -> Value:
        def usable(value: Value) -> Value:
            value = (value == UNBOUND and unbound()) or value
            if isinstance(value, Unusable):
                raise RefusedError(f"`{variable[1]}` {value.why}")
            if described(value) == "growing":
                raise RefusedError(
                    f"`{variable[1]}` is read in the loop that appends to it: use a set"
                )
            if described(value) in tables.USED_ONCE:
                self.set(variable, _SPENT)
            return value

        value = self.store.get(variable, UNBOUND)
        self.note_read(variable)
        special = ("unusable", "growing", *tables.USED_ONCE)
        is_plain = not any(described(each) in special for _, each in options(value))
        return value if is_plain else self.each(usable, value)

    def note_read(self, variable: Variable) -> None:
        self.reads.append(origins_in(self.store.get(variable, UNBOUND)) | {(0, variable)})

    def attribute(self, owner: Value, name: str, default: Value | None = None) -> Value:
        match owner:
            case Instance(kind):

                def inherited() -> Value | None:
                    value, is_bound = self.objects.of_class(kind, name) or (default, False)
                    return (
                        Method(value, owner) if is_bound and isinstance(value, Function) else value
                    )

                return self.read(self.variable_of(owner, name), inherited)
            case Class(kind) if found := self.objects.of_class(kind, name):
                return found[0]
            case Module(module) if name in vars(module):
                return self.objects.lifted(vars(module)[name])
            case Library(whole) if f"{whole}.{name}" in MODELS:
                return Library(f"{whole}.{name}")
            case Table():
                return methods.attribute(self, owner, name)
        raise RefusedError(f"`.{name}` of {described(owner)} is missing, or not in the subset")

    def index(self, node: ast.expr) -> Value:
        match node:
            case ast.Slice(None, None, None):
                return arrays.WHOLE_SLICE
            case ast.Tuple(items):
                return Tuple(tuple(map(self.index, items)))
        return self.evaluate(node)

    def item(self, whole: Value, index: Value) -> Value:
        if arrays.is_array(whole):
            return arrays.indexed(self, whole, index)
        if arrays.WHOLE_SLICE in parts(index):
            raise RefusedError("a slice is not in the subset here")
        tables.require_no_new_key(self, whole, index)
        return tables.lookup(self, whole, index)

    def _sliced(self, whole: Value, low: Value, high: Value) -> Value:
        if (table := tables.iterated(self, whole)).kind not in tables.SEQUENCES:
            raise RefusedError(f"it may slice {described(whole)}")
        table = tables.sliced(self, table, low, high)
        if isinstance(whole, Tuple):
            return MODELS["builtins.tuple"](self, table)
        return table if table.kind == "array" else replace(table, origins=self.new())

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ) -> Value:
        names = [name for each in node.generators for name in gate.names_in(each.target, ast.Store)]
        if {name for name in names if names.count(name) > 1} & {*gate.names_in(node, ast.Load)}:
            raise RefusedError("a comprehension binds one name twice: rename one")
        element = (
            ast.copy_location(ast.Tuple([node.key, node.value], ast.Load()), node)
            if isinstance(node, ast.DictComp)
            else node.elt
        )

        def level(clauses: Sequence[ast.comprehension], own: Sequence[str]) -> Value:
            if not clauses:
                return listed("list", [self.evaluate(element)])
            clause, outer = clauses[0], self.scope
            later = [n for each in clauses[1:2] for n in gate.names_in(each.target, ast.Store)]

            def passing(tests: Sequence[ast.expr]) -> Value:
                if not tests:
                    return level(clauses[1:], later)
                return self.branch(
                    self.test(tests[0]), lambda: passing(tests[1:]), lambda: empty("list")
                )

            def produce(item: Value) -> Value:
                self.scope = Scope(self.frame(), frozenset(own), outer, outer.home)
                try:
                    self.assign(clause.target, item)
                    return passing(clause.ifs)
                finally:
                    self.scope = outer

            return self.each(
                lambda over: tables.gathered(self, over, produce), self.evaluate(clause.iter)
            )

        def finished(table: Value) -> Value:
            assert isinstance(table, Table)
            if isinstance(node, ast.SetComp):
                return library.as_set(self, table)
            if isinstance(node, ast.DictComp):
                return library.as_dictionary(self, table)
            return replace(
                table,
                kind="list" if isinstance(node, ast.ListComp) else "generator",
                origins=self.new(),
            )

        return self.each(finished, level(node.generators, names))

    def where_is(self, node: ast.expr) -> Place:
        """What is not kept in a variable gets one of its own."""
        match node:
            case ast.Name(id) if frame := frame_of(self.scope, id):
                return Place((frame, id), self.store.get((frame, id), UNBOUND))
            case ast.Subscript(whole, index) if not isinstance(index, ast.Slice):
                place = self.where_is(whole)
                path = (*place.path, self.index(index))
                return place._replace(path=path, since=place.since or len(self.reads))
        with self.holding():
            if not isinstance(node, ast.Attribute):
                value = self.evaluate(node)
            elif isinstance(owner := self.evaluate(node.value), Instance):
                if (variable := self.variable_of(owner, node.attr)) in self.store:
                    return Place(variable, self.store[variable])
                value = self.attribute(owner, node.attr)
            else:
                value = self.each(lambda one: self.attribute(one, node.attr), owner)
        self.set(variable := (self.frame(), "it"), value)
        return Place(variable, value)

    def variable_of(self, owner: Value, name: str) -> Variable:
        if not isinstance(owner, Instance) or (owner.frame, "") not in self.store:
            raise RefusedError("only an object that was made outside any loop has attributes")
        self.objects.of_class(owner.of, name)  # which refuses a property
        return owner.frame, name
