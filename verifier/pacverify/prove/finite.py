"""The encoding for one concrete universe. It finds examples, and each is replayed before use."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term
from pacspec.core.types import (
    BOOL,
    INT,
    REAL,
    Basic,
    MapType,
    MaybeType,
    RecordType,
    Sort,
    Type,
    is_discrete,
)
from pacspec.evaluate.universe import Concrete, Universe
from pacverify.kernel.meaning import Encoded, Environment, Fields, Function, Meaning, fields_of
from pacverify.kernel.smt import FALSE, Expr, literal

MAX_EXPANDED = 1100
_MOST_TERMS = 1_000_000  # most may fold to constants, which no limit on the query's size notices


class FiniteMeaning(Meaning):
    """Elements are integers, maps are tables, and a sequence has `length` entries."""

    def __init__(self, universe: Universe, length: int = 0) -> None:
        super().__init__()
        self.universe = universe
        self.unknowns: list[str] = []
        self._length = length

    def declare(self, free: Term) -> Encoded:
        return self._unknown(free.type)

    def _unknown(self, type_: Type) -> Encoded:
        match type_:
            case RecordType(fields=fields):
                return Fields(map(self._unknown, fields))
            case MaybeType(held) if self.universe.inhabited(held):
                return Fields(map(self._unknown, (BOOL, held)))
            case MaybeType():
                return self.embed(type_, ())
            case MapType(key, value):
                if key is INT and not self._length:  # a sequence goes on past what is listed
                    self._unknown(value)
                return self._table(type_, [self._unknown(value) for _ in self._keys(key)])
            case Sort() | Basic():
                sort = "Int" if isinstance(type_, Sort) else str(type_)
                unknown = self.script.uninterpreted(len(self.unknowns), sort)
                self.unknowns.append(unknown.text)
                if isinstance(type_, Sort):
                    count = self.universe.count(type_)
                    self.script.require(self.script.below(unknown, literal(count)))
                return unknown
        raise NotComputableError(f"there is no search over {type_}")

    def arbitrary(self, type_: Type) -> Encoded:
        if isinstance(type_, RecordType | MaybeType):
            return Fields(map(self.arbitrary, fields_of(type_)))
        if isinstance(type_, MapType):
            return Function(lambda key: self.arbitrary(type_.value), lambda: FALSE)
        return self.embed(type_, False if type_ is BOOL else 0)

    def read(self, type_: Type, value: Encoded, model: Mapping[str, Concrete]) -> Concrete:
        """What a model makes of a declared variable. An unknown that it leaves open is zero."""
        match type_:
            case RecordType(fields=fields):
                return tuple(self.read(*pair, model) for pair in zip(fields, value, strict=True))
            case MaybeType(held):
                is_there = self.read(BOOL, value[0], model)
                return (self.read(held, value[1], model),) if is_there else ()
            case MapType(key, entry):
                entries = [self.read(entry, value.at(each), model) for each in self._keys(key)]
                return self.universe.tabulate(type_, entries) if key is not INT else tuple(entries)
        return model.get(value.text, False if type_ is BOOL else 0)

    def embed(self, type_: Type, value: Concrete) -> Encoded:
        match type_:
            case RecordType(fields=fields):
                return Fields(map(self.embed, fields, value))
            case MaybeType(held):
                inside = self.embed(held, *value) if value else self.arbitrary(held)
                return Fields([literal(bool(value)), inside])
            case MapType(key, entry):
                entries = value if key is INT else self.universe.entries(type_, value)
                return self._table(type_, [self.embed(entry, each) for each in entries])
        return literal(Fraction(value) if type_ is REAL else value)

    def _keys(self, type_: Type) -> Sequence[Encoded]:
        if type_ is INT:
            return [literal(i) for i in range(self._length)]
        if self.universe.count(type_) > MAX_EXPANDED:
            raise NotComputableError(f"{type_} has too many values to list")
        if (type_, "keys") not in self._done:
            self._done[type_, "keys"] = [self.embed(type_, v) for v in self.universe.values(type_)]
        keys: list[Encoded] = self._done[type_, "keys"]
        return keys

    def _table(self, type_: MapType, entries: list[Encoded]) -> Function:
        rows = list(zip(self._keys(type_.key), entries, strict=True))
        known = dict(rows)

        def at(key: Encoded) -> Encoded:
            if key in known:
                return known[key]
            if not rows:  # no key exists, so this is under a guard that is false
                return self.arbitrary(type_.value)
            found = entries[-1]
            for candidate, entry in rows[:-1]:
                found = self.choose(self.equal(type_.key, key, candidate), entry, found)
            return found

        return Function(at, lambda: FALSE)

    def settle(self, type_: Type, value: Encoded) -> None:
        if isinstance(type_, RecordType | MaybeType):
            for field, part in zip(fields_of(type_), value, strict=True):
                self.settle(field, part)
        elif isinstance(type_, MapType) and is_discrete(type_.key):
            for key in self._keys(type_.key):
                self.settle(type_.value, value.at(key))

    def _encode(self, term: Term, env: Environment) -> Encoded:
        """Of an infinite type, one thing can be asked: whether it has any value."""
        if len(self._done) > _MOST_TERMS:
            raise NotComputableError(f"it unfolds to more than {_MOST_TERMS} terms")
        if term.op in (Op.FORALL, Op.EXISTS):
            bound, body = term.args[0].args
            if not is_discrete(bound.type) and bound not in body.free:
                has_any = self.universe.inhabited(bound.type)
                return self.encode(body, env) if has_any else literal(term.op is Op.FORALL)
        return super()._encode(term, env)

    def for_all(self, type_: Type, holds: Callable[[Encoded], Expr]) -> Expr:
        if not is_discrete(type_):  # the evaluator could not replay the answer
            raise NotComputableError(f"{type_} has infinitely many values")
        return self.script.all(map(holds, self._keys(type_)))

    def opaque(self, term: Term, env: Environment) -> Encoded:
        if term.op in (Op.EXP, Op.LN):
            return self.script.uninterpreted(term.op, "Real", self.encode(term.args[0], env))
        if term.op is Op.RANK:
            return self.encode(term.args[0], env)
        if term.op is not Op.SUM:
            raise NotComputableError(f"there is no search through `{term.op.name.lower()}`")
        among, summand = (self.encode(arg, env) for arg in term.args)
        zero = self.embed(term.type, 0)
        keys = self._keys(term.args[1].args[0].type)
        parts = [self.script.ite(among.at(key), summand.at(key), zero) for key in keys]
        return functools.reduce(lambda a, b: self.script.call("+", zero.sort, a, b), parts, zero)
