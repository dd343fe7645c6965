"""Call the code's own functions and classes, the models of the library's, and methods."""

from __future__ import annotations

import ast
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pacspec.core.terms import FALSE
from pacverify.symbolic import changes, gate, methods, tables
from pacverify.symbolic import formulas as f
from pacverify.symbolic.changes import Place
from pacverify.symbolic.expressions import Expressions
from pacverify.symbolic.library import MODELS, Library
from pacverify.symbolic.objects import Class, Function, Instance, Method, Module, Scope, frame_of
from pacverify.symbolic.run import End, Variable
from pacverify.symbolic.tables import described
from pacverify.symbolic.values import (
    NONE,
    UNBOUND,
    RefusedError,
    Scalar,
    Table,
    Tuple,
    Value,
    literal,
    options,
)

Keywords = Mapping[str, Value]
Lent = Sequence[Variable | None]  # for each argument, the caller's own variable that holds it

_DEEPEST = 12
_WRONG = "a call has arguments that are wrong, or not in the subset"


class Calls(Expressions):
    _depth = 0

    def block(self, statements: Sequence[ast.stmt]) -> Value:
        raise NotImplementedError

    def call(self, function: Value, *arguments: Value) -> Value:
        return self.invoke(function, arguments, {})

    def called(self, node: ast.Call) -> Value:
        callee = node.func
        if not isinstance(callee, ast.Attribute):
            function = self.evaluate(callee)
            if function == Library("builtins.print"):
                return self._printed(node)
            return self._applied(node, functools.partial(self.invoke, function))
        if callee.attr in (*methods.CHANGES, "pop"):
            place = self.where_is(callee.value)
            if place.path or not isinstance(place.root, Instance | Module | Class | Library):
                return self._applied(node, functools.partial(self._changed, place, callee.attr))
            owner: Value = self.read(place.variable)
        else:
            owner = self.evaluate(callee.value)
        return self.each(lambda one: self._applied(node, self._method(one, callee.attr)), owner)

    def _method(self, owner: Value, name: str) -> Callable[..., Value]:
        if not isinstance(owner, Table | Tuple):
            return functools.partial(self.invoke, self.attribute(owner, name))
        if (model := methods.method_of(owner, name)) not in MODELS or name == "fromkeys":
            raise RefusedError(gate.outside(name))
        return lambda arguments, keywords, _: self._library(model, [owner, *arguments], keywords)

    def _applied(self, node: ast.Call, apply: Callable[..., Value]) -> Value:
        arguments: list[Value] = []
        lent: list[Variable | None] = []
        with self.holding():
            for each in node.args:
                if isinstance(each, ast.Starred):
                    table = tables.iterated(self, self.evaluate(each.value))
                    items = tables.spelled_out(table)
                    arguments += [replace(table, kind="starred")] if items is None else items
                else:
                    arguments.append(self.evaluate(each))
                name = getattr(each, "id", "")
                variable = (frame, name) if (frame := frame_of(self.scope, name)) else None
                lent += [variable] * (len(arguments) - len(lent))
            keywords = {str(each.arg): self.evaluate(each.value) for each in node.keywords}
        self.locate(node)
        return apply(arguments, keywords, lent)

    def invoke(
        self, function: Value, arguments: Sequence[Value], keywords: Keywords, lent: Lent = ()
    ) -> Value:
        def of(one: Value) -> Value:
            match one:
                case Function():
                    return self._entered(one, arguments, keywords, lent)
                case Method(method, receiver):
                    return self._entered(method, [receiver, *arguments], keywords, [None, *lent])
                case Class(kind):
                    return self._constructed(kind, arguments, keywords)
                case Library(name) if name in ("builtins.hasattr", "builtins.getattr"):
                    asked = functools.partial(self._asked, name == "builtins.hasattr")
                    return self.modelled(asked, arguments, keywords)
                case Library(name) if name in MODELS:
                    return self._library(name, arguments, keywords, is_unbound=True)
            raise RefusedError(f"it may call {described(one)}, which is not in the subset")

        return self.each(of, function)

    def _library(
        self, name: str, arguments: Sequence[Value], keywords: Keywords, is_unbound: bool = False
    ) -> Value:
        if "starred" in map(described, arguments) and name not in methods.STARRED:
            raise RefusedError("`*` serves here only for a few items: pass the list itself")
        model, (module, *owner, method) = MODELS[name], name.split(".")
        if is_unbound and module == "builtins" and owner and method != "fromkeys":

            def checked(first: Value) -> Value:
                if described(first) not in (*owner, "starred"):
                    raise RefusedError(f"`{owner[0]}.{method}` may be given {described(first)}")
                return NONE

            self.each(checked, arguments[0] if arguments else NONE)
        return self.modelled(functools.partial(model, self), arguments, keywords)

    def modelled(
        self, model: Callable[..., Value], arguments: Sequence[Value], keywords: Keywords
    ) -> Value:
        try:
            inspect.signature(model).bind(*arguments, **keywords)
        except (TypeError, ValueError):
            named = "".join(f", such as `{each}=`" for each in [*keywords][-1:])
            raise RefusedError(_WRONG + named) from None

        def applied(*values: Value) -> Value:
            count = len(arguments)
            return model(*values[:count], **dict(zip(keywords, values[count:], strict=True)))

        with self.holding(*arguments, *keywords.values()):
            return self.each(applied, *arguments, *keywords.values())

    def _changed(
        self, place: Place, name: str, arguments: Sequence[Value], keywords: Keywords, _: Lent = ()
    ) -> Value:
        if keywords or (name == "pop" and arguments):
            raise RefusedError(_WRONG)
        if name == "pop":
            return self.each(functools.partial(methods.popped, self, place), self.value_at(place))
        if name == "update" and described(place.root) == "Counter":
            return self.modelled(functools.partial(methods.counted_in, self, place), arguments, {})
        if name in ("append", "extend") and not place.path:
            self.grown.add(place.variable)
        if "starred" in map(described, arguments) and not name.endswith("update"):
            raise RefusedError(_WRONG)

        def edit(table: Table) -> Value:
            return self.modelled(
                functools.partial(methods.CHANGES[name], self, table), arguments, {}
            )

        with self.holding(*arguments):
            changes.change(self, place, edit)
        return NONE

    def value_at(self, place: Place) -> Value:
        item = functools.partial(self.each, self.item)
        return functools.reduce(item, place.path, self.read(place.variable))

    def _entered(
        self, function: Function, arguments: Sequence[Value], keywords: Keywords, lent: Lent
    ) -> Value:
        node, given = function.node, self._bound(function, arguments, keywords)
        if self._depth >= _DEEPEST:
            raise RefusedError("recursion is not in the subset: loop with `for`")
        frame, before, caller = self.frame(), self.store, (vars(self).get("scope"), self.place)
        self.store = {**before, **{(frame, name): value for name, value in given.items()}}
        names = frozenset([*given, *gate.bound_names(node)])
        self.scope, self._depth = (
            Scope(frame, names, function.outer, function.home),
            self._depth + 1,
        )
        try:
            with self.within() as obligations, self.holding():
                last = (
                    self.block(node.body)
                    if isinstance(node.body, list)
                    else self.evaluate(node.body)
                )
                ends = [End(self.alive, self.store, last)] * (self.alive is not FALSE)
                result = self.join(self.exits["return"] + ends)
        finally:
            self.scope, self._depth = caller[0], self._depth - 1  # type: ignore[assignment]
        self.demand(obligations)
        self.place = caller[1] or self.place
        # A parameter that is never given another object is still the caller's container.
        for variable, name in zip(lent, given, strict=False):
            if variable and self.store[variable] is not before[variable]:
                kinds = {described(each) for _, each in options(given[name])}
                if kinds <= {*changes.MUTABLE, "None"} and not gate.rebinds(node, name):
                    self.set(variable, self.store.get((frame, name), changes.STALE))
        return result

    def _bound(
        self, function: Function, arguments: Sequence[Value], keywords: Keywords
    ) -> dict[str, Value]:
        """In the order of its parameters."""
        declared, home = function.node.args, function.home
        positional = [each.arg for each in (*declared.posonlyargs, *declared.args)]
        by_name = [each.arg for each in (*declared.args, *declared.kwonlyargs)]
        given = dict(zip(positional, arguments, strict=False))
        if len(given) < len(arguments) or not keywords.keys() <= {*by_name} - given.keys():
            raise RefusedError(_WRONG)
        if "starred" in map(described, arguments):
            raise RefusedError("`*` serves here only for a few items: pass the list itself")
        live = {k: v for k, v in (home.__kwdefaults__ or {}).items() if k not in positional}
        live |= zip(positional[::-1], (home.__defaults__ or ())[::-1], strict=False)

        def default(name: str) -> Value:
            if function.outer:
                return self.read((function.defaults, name))
            if name not in live:
                raise RefusedError(_WRONG)
            return self.objects.lifted(live[name])

        given |= keywords
        return {name: given.get(name) or default(name) for name in positional + by_name}

    def _constructed(self, kind: type, arguments: Sequence[Value], keywords: Keywords) -> Value:
        instance = Instance(kind, self.frame())
        if self.objects.of_class(kind, "__init__"):
            result = self.invoke(self.attribute(instance, "__init__"), arguments, keywords)
            self.require(tables.equal(result, NONE), "`__init__` may return something")
        elif arguments or keywords:
            raise RefusedError(_WRONG)
        return instance

    def _asked(self, is_test: bool, owner: Value, name: Value, /, *default: Value) -> Value:
        """As `hasattr`, or else as `getattr`."""
        code = f.known(name.term) if isinstance(name, Scalar) and name.is_("text") else None
        text = (code or 1).to_bytes((code or 1).bit_length() // 8 + 1)[1:].decode(errors="replace")
        if not text.isidentifier() or text.startswith("__") or len(default) > (not is_test):
            raise RefusedError(_WRONG)
        variable = self.variable_of(owner, text)
        if not is_test:
            return self.attribute(owner, text, *default)
        assert isinstance(owner, Instance)
        self.note_read(variable)
        is_inherited = bool(self.objects.of_class(owner.of, text))

        def has(value: Value) -> Value:
            return literal(is_inherited if value == UNBOUND else bool(self.usable(value)))

        return self.each(has, self.store.get(variable, UNBOUND))

    def _printed(self, node: ast.Call) -> Value:
        def shown(part: ast.expr) -> None:
            match part:
                case ast.JoinedStr(parts):
                    for each in parts:
                        shown(each)
                case ast.FormattedValue(value, _, None):
                    shown(value)
                case _:
                    self.call(Library("builtins.print"), self.evaluate(part))

        for each in node.args:
            shown(each)
        for keyword in node.keywords:
            if (
                keyword.arg not in ("sep", "end")
                or type(getattr(keyword.value, "value", 0)) is not str
            ):
                raise RefusedError(_WRONG)
        return NONE
