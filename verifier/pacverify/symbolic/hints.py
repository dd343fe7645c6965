"""Type hints that can be evaluated with no effect: those made only of the usual types."""

from __future__ import annotations

import ast
import collections.abc
import operator
import typing
from collections.abc import Callable
from types import GenericAlias, ModuleType, UnionType
from typing import Any

import numpy as np

_OF_TYPING = "Any Callable Dict FrozenSet Iterable List Optional Sequence Set Tuple Union"
_USUAL = [
    *(None, ..., type(None), bool, int, float, str, object, list, tuple, set, frozenset, dict),
    *(np.ndarray, collections.abc.Callable, collections.abc.Iterable, collections.abc.Sequence),
    *(getattr(typing, name) for name in _OF_TYPING.split()),
]
_KINDS = GenericAlias, UnionType, *(type(vars(typing)[n][int, str]) for n in ("Tuple", "Union"))


def is_inert(hint: ast.expr, named: Callable[[str], object]) -> bool:
    """It raises no exception, and runs none of the user's code."""

    def value(node: ast.expr, may_be_module: bool = False) -> Any:
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Tuple(items) | ast.List(items):
                return (tuple if isinstance(node, ast.Tuple) else list)(map(value, items))
            case ast.Subscript(whole, index):
                return value(whole)[value(index)]
            case ast.BinOp(left, ast.BitOr(), right):
                return operator.or_(value(left), value(right))
            case ast.Name(name):
                found = named(name)
            case ast.Attribute(owner, name) if type(home := value(owner, True)) is ModuleType:
                found = vars(home)[name]
            case _:
                raise TypeError
        if not (_is_usual(found) or (may_be_module and type(found) is ModuleType)):
            raise TypeError
        return found

    try:
        value(hint)
    except Exception:
        return False
    return True


def _is_usual(thing: Any) -> bool:
    if any(type(thing) is each for each in _KINDS):
        return all(map(_is_usual, (getattr(thing, "__origin__", None), *thing.__args__)))
    return any(thing is each for each in _USUAL)
