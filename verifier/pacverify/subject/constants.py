"""The numbers in code under test: sizes at which it may do something else."""

from __future__ import annotations

import gc
import sysconfig
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

import numpy as np

LEAST, MOST = 5, 2**16
_LIBRARIES = tuple(sysconfig.get_path(each) for each in ("stdlib", "purelib", "platlib"))
_MOST_OBJECTS = 5000
_MOST_CHILDREN = 32
# The first whole number that a type cannot tell from another. Eight bits are always crossed.
_WIDTHS = {
    **dict.fromkeys(["int16", "uint16", "short", "ushort", "i2", "u2", "c_int16", "H"], 2**16),
    **dict.fromkeys(["float16", "half", "f2"], 2**11),
}


def constants_of(learner: object) -> list[int]:
    """Those in the function or class, and in what it uses that is not from another library."""
    seen: dict[int, object] = {}
    homes: set[str] = set()
    found, waiting = set[int](), [learner]
    while waiting and len(seen) < _MOST_OBJECTS:
        if id(each := waiting.pop()) in seen:
            continue
        seen[id(each)] = each
        if isinstance(each, FunctionType):
            file = each.__code__.co_filename
            homes = homes or {file}
            if file.startswith((*_LIBRARIES, "<frozen")) and file not in homes:
                continue
        if isinstance(each, int | float):
            found.update([int(size)] if LEAST <= (size := max(each, -each)) <= MOST else [])
        elif isinstance(each, str):
            found.update(filter(None, [_WIDTHS.get(each.lstrip("<>="))]))
        else:
            waiting += reversed(list(_parts(each)))
    return sorted(found)


def _parts(value: object) -> Iterator[object]:
    """No code of the user's runs here, so nothing is looked up through `getattr`."""
    if isinstance(value, FunctionType):
        yield from (value.__code__, value.__defaults__, value.__kwdefaults__, value.__dict__)
        yield from value.__closure__ or ()
        names = list(_names(value.__code__))
        for used in map(value.__globals__.get, names):
            yield from map(vars(used).get, names) if _is_own_module(used) else [used]
    elif isinstance(value, CodeType):
        yield from (*value.co_consts, *value.co_names)
    elif isinstance(value, type):
        yield value.__name__
        for kind in () if value.__module__ in ("numpy", "builtins") else value.__mro__[:-1]:
            yield from (each for name, each in vars(kind).items() if name != "__firstlineno__")
    elif isinstance(value, np.dtype):
        yield value.name
    elif not isinstance(value, ModuleType):
        # A table of data, and not of limits, would crowd out the rest.
        children = gc.get_referents(value)
        yield from children if len(children) <= _MOST_CHILDREN else ()


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names(inner) if isinstance(inner, CodeType) else ()


def _is_own_module(value: object) -> bool:
    file = isinstance(value, ModuleType) and vars(value).get("__file__")
    return isinstance(file, str) and not file.startswith(_LIBRARIES)
