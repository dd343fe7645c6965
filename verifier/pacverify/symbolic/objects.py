"""The functions, classes and constants that the code really uses, once it has been imported.

Names are looked up in its live namespaces. So it does not matter how they came to be bound.
"""

from __future__ import annotations
import __future__

import abc
import ast
import builtins
import contextlib
import functools
import linecache
import pkgutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType, NoneType

import numpy as np

from pacverify.support.loading import short_path
from pacverify.symbolic import gate, methods, numpy_library
from pacverify.symbolic.hints import is_inert
from pacverify.symbolic.library import MODELS, Library
from pacverify.symbolic.values import RefusedError, Static, Value, literal

_NAMES = [*MODELS, *numpy_library.DTYPES, "builtins.hasattr", "builtins.getattr"]
# Taken before any code under test is imported. Methods are reached through their owners.
_LIBRARY = {
    id(found): (found, Library(name))
    for name in _NAMES
    if name.count(".") == 1 and (found := pkgutil.resolve_name(name))
}
_BUILTINS = dict(vars(builtins))
_MODULES = ("itertools", "functools", "operator", "collections", "math", "numpy")
_HOOKS = {"__getattr__", "__getattribute__", "__setattr__", "__new__", "__del__", "__slots__"}
assert methods  # it adds its models


@dataclass(frozen=True)
class Scope:
    frame: int
    names: frozenset[str]
    outer: Scope | None
    home: FunctionType  # the live function whose source this is in


@dataclass(frozen=True)
class Function(Static):
    node: gate.Definition
    outer: Scope | None
    home: FunctionType
    defaults: int = 0  # the frame that has them, if it is inside another and has any


@dataclass(frozen=True)
class Module(Static):
    module: ModuleType


@dataclass(frozen=True)
class Class(Static):
    of: type


@dataclass(frozen=True)
class Instance(Static):
    of: type
    frame: int  # its attributes are the variables there


@dataclass(frozen=True)
class Method(Static):
    function: Function
    receiver: Instance


def require_plain_builtins() -> None:
    if any(vars(builtins).get(name) is not each for name, each in _BUILTINS.items() if name != "_"):
        raise RefusedError("importing it changes Python's built-in functions")
    hooks = map(np.get_printoptions().get, ("override_repr", "formatter"))
    if any(hooks) or np.geterrcall():
        raise RefusedError("importing it gives NumPy a hook, which may run its code at any time")


class Objects:
    def __init__(self, trees: dict[str, ast.Module]) -> None:
        """`trees` has, by file, any source that differs from the file's text."""
        self._trees = trees
        self._function = functools.cache(self._read)

    def lifted(self, found: object) -> Value:
        if id(found) in _LIBRARY:
            return _LIBRARY[id(found)][1]
        if type(found) is FunctionType:
            return self._function(found)
        if type(found) is ModuleType:
            return Module(found)
        if type(found) in (type, abc.ABCMeta):
            assert isinstance(found, type)
            if any(_HOOKS & {*vars(each)} for each in found.__mro__[:-1] if each is not abc.ABC):
                raise RefusedError(gate.outside(found.__name__))
            with contextlib.suppress(TypeError):  # it is abstract, or is not written in Python
                if type(object.__new__(found)).__dictoffset__:
                    return Class(found)
        if callable(found):
            raise RefusedError(gate.outside(getattr(found, "__name__", type(found).__name__)))
        return literal(found)

    def named(self, home: FunctionType, name: str) -> object:
        """Raises LookupError if it has no value."""
        for free, cell in zip(home.__code__.co_freevars, home.__closure__ or (), strict=True):
            if free == name:
                with contextlib.suppress(ValueError):
                    return cell.cell_contents
                raise LookupError(name)
        return home.__globals__[name] if name in home.__globals__ else _BUILTINS[name]

    def imported(self, name: str | None) -> Value:
        if name not in _MODULES:
            raise RefusedError(f"import {name} at the top of the file")
        return self.lifted(sys.modules.get(name, NotImplemented))

    def of_class(self, kind: type, name: str) -> tuple[Value, bool] | None:
        """An attribute, and whether an instance is passed to it."""
        for found in (vars(each)[name] for each in kind.__mro__[:-1] if name in vars(each)):
            value = self.lifted(found.__func__ if type(found) is staticmethod else found)
            if isinstance(value, Library) and type(found) is not staticmethod:
                raise RefusedError(f"`{name}` may be bound as a method: make it a staticmethod")
            return value, type(found) is FunctionType
        return None

    def _read(self, function: FunctionType) -> Function:
        """The source counts only if it compiles to the very code that runs."""
        code = function.__code__
        file, name = file_of(function), code.co_name
        if not _is_ordinary(function):
            raise RefusedError(f"`{name}` has built-ins or defaults of its own making")
        linecache.checkcache(file)
        with contextlib.suppress(SyntaxError, ValueError):
            tree = self._trees.get(file) or ast.parse("".join(linecache.getlines(file)))
            nodes = [each for each in ast.walk(tree) if _is_at(each, name, code.co_firstlineno)]
            if len(nodes) == 1 and code in _compiled(
                compile(tree, file, "exec", dont_inherit=True)
            ):
                assert isinstance(nodes[0], gate.Definition)
                for line, why in sorted(gate.objections(nodes[0])):
                    if file.startswith((sys.prefix, sys.base_prefix)):
                        raise RefusedError(gate.outside(name))
                    raise RefusedError(why, f"{short_path(file)}:{line}")
                return Function(nodes[0], None, function)
        raise RefusedError(
            f"the source of `{name}` cannot be found: define it in a file, on lines of its own"
        )

    def require_inert(self, function: ast.FunctionDef, scope: Scope) -> None:
        """The annotations of a function inside another are evaluated each time it is defined."""

        def named(name: str) -> object:
            return NotImplemented if frame_of(scope, name) else self.named(scope.home, name)

        if not scope.home.__code__.co_flags & __future__.annotations.compiler_flag:
            arguments = [each for each in ast.walk(function.args) if isinstance(each, ast.arg)]
            for each in filter(None, [function.returns, *(a.annotation for a in arguments)]):
                if not is_inert(each, named):
                    raise RefusedError("this annotation may do anything: put it in quotes")


def _is_ordinary(function: FunctionType) -> bool:
    real = vars(builtins)
    spaces = function.__builtins__, function.__globals__.get("__builtins__", real)
    parts = function.__globals__, function.__defaults__, function.__kwdefaults__
    is_plain = all(type(each) in (dict, tuple, NoneType) for each in parts)
    return is_plain and all(each is real or each is builtins for each in spaces)


def file_of(function: FunctionType) -> str:
    """A function that was sent by value has lost its own note of that."""
    file = function.__code__.co_filename
    return str(function.__globals__.get("__file__", file)) if file.startswith("<") else file


def frame_of(scope: Scope | None, name: str) -> int:
    """0 if it is not local to any."""
    while scope and name not in scope.names:
        scope = scope.outer
    return scope.frame if scope else 0


def _is_at(node: ast.AST, name: str, line: int) -> bool:
    if isinstance(node, ast.FunctionDef):
        return node.name == name and line == min(
            [node.lineno, *(each.lineno for each in node.decorator_list)]
        )
    return isinstance(node, ast.Lambda) and (name, node.lineno) == ("<lambda>", line)


def _compiled(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        yield from _compiled(each) if isinstance(each, CodeType) else ()
