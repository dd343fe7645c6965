"""Statements with nothing left out, so that two different ones never read alike.

`show` is for the eye. Here every variable has its type, and every name has its definition.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from typing import TypeAlias

from pacspec.core.terms import Alias, Term
from pacspec.core.types import (
    BOOL,
    Basic,
    DistributionType,
    MapType,
    MaybeType,
    RecordType,
    Shape,
    Sort,
    Type,
)
from pacspec.lang.show import Names, Notation, Printer, names_in, unused

Line: TypeAlias = tuple[str, Term | None]  # some words, and the term that follows them

_BUILT_IN = ("exp", "ln", "fold", "C", "all", "none", "nothing", "some", "true", "false", "mod")


def in_full(*lines: Line, for_all: Sequence[Term] = ()) -> str:
    """`for_all` has the parameters of the first line. An unused one still inhabits its sort."""
    printer, said = _InFull(_Checksummed()), []
    for words, term in lines:
        names = names_in(term, for_all) if term else {}
        said.append(f"{words} {printer.text(term, names)}".lstrip() if term else words)
        if for_all:
            said[-1] += ", for all " + ", ".join(
                printer.introduced(names[each], each.type) for each in for_all
            )
            for_all = ()
    meanings = reversed(printer.definitions.items())  # each before the names that it uses
    where = [f"{name} ≝ {meaning}" for name, meaning in meanings]
    where += printer.about_types * printer.has_typed_variables
    return "; ".join(said + ["where " + "; ".join(where)] * bool(where))


class _Checksummed(Notation):
    def shortened(self, text: str) -> str:
        checksum = zlib.crc32(text.encode(errors="backslashreplace"))
        return f"{super().shortened(text)} (checksum {checksum:08x})"


class _InFull(Printer):
    def __init__(self, notation: Notation) -> None:
        super().__init__(notation)
        self.definitions: dict[str, str] = {}
        self.about_types: list[str] = []
        self.has_typed_variables = False
        self._declared: dict[Type, str] = {}
        self._no_variable_near = False  # whose type would tell that of an empty set

    def text(self, term: Term, names: Names, at_least: int = 0) -> str:
        if self._no_variable_near or term.free or not isinstance(term.type, Basic):
            return super().text(term, names, at_least)
        self._no_variable_near, done, self._done = True, self._done, {}
        text = super().text(term, names, at_least)
        self._no_variable_near, self._done = False, done
        return text

    def empty(self, type_: MapType) -> str:
        return f"none({self.type_name(type_.key)})" if self._no_variable_near else "∅"

    def nothing(self, type_: MaybeType) -> str:
        return "nothing" + f"({self.type_name(type_.value)})" * self._no_variable_near

    def introduced(self, name: str, type_: Type) -> str:
        self.has_typed_variables = True
        return f"{name}: {self.type_name(type_)}"

    def type_name(self, type_: Type) -> str:
        match type_:
            case MapType(key, value) if value is BOOL:
                return f"Set[{self.type_name(key)}]"
            case MapType(key, value):
                return f"Map[{self.type_name(key)}, {self.type_name(value)}]"
            case MaybeType(value):
                return f"Maybe[{self.type_name(value)}]"
            case DistributionType(outcome):
                return f"Distribution[{self.type_name(outcome)}]"
            case Sort() | RecordType():
                return self._declared.get(type_) or self._declare(type_)
        return str(type_)

    def _declare(self, type_: Sort | RecordType) -> str:
        name = unused(type_.name, ["Bool", "Int", "Real", *self._declared.values()])
        self._declared[type_] = name
        if isinstance(type_, RecordType):
            fields = ", ".join(map(self.introduced, type_.names, type_.fields))
            self.about_types.append(f"{name} ≝ ({fields})")
        elif not type_.finite:
            self.about_types.append(f"{name} may be infinite")
        elif type_.shape is not Shape.PLAIN:
            self.about_types.append(f"{name} is the {type_.shape.value} of vertices")
        elif type_.ordered:
            self.about_types.append(f"{name} is ordered")
        return name

    def named(self, term: Term, names: Names) -> str:
        name = super().named(term, names)
        if isinstance(term.payload, Alias):
            meaning = self.text(term.args[0], names)
            name += "′" * (name.partition("(")[0] in _BUILT_IN)
            while name in names.values() or self.definitions.setdefault(name, meaning) != meaning:
                name += "′"
        return name
