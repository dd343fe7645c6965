"""The encoding for every size at once. If it has no model, then neither has the formula.

Take any real model of a formula. Read each uninterpreted sort here as the true set of elements,
maps or distributions, and each uninterpreted function as the operation that it stands for. Every
term then keeps its value, so the encoding has a model too. The converse fails: the solver knows
nothing of exp or of sums, so its models may be spurious, and none is ever reported.

A solver's sorts are never empty. So each sort has a flag that says whether it is inhabited, and
every quantifier over it is guarded by that flag.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from pacspec.core.ops import Op
from pacspec.core.terms import Term
from pacspec.core.types import (
    INT,
    REAL,
    Basic,
    MapType,
    MaybeType,
    RecordType,
    Sort,
    Type,
    components,
)
from pacverify.kernel.meaning import Encoded, Environment, Fields, Function, Meaning, fields_of
from pacverify.kernel.smt import Expr, literal

_WITH_FIELDS = RecordType, MaybeType


class AbstractMeaning(Meaning):
    def __init__(self) -> None:
        super().__init__()
        self._shapes: dict[object, int] = {}
        self._ranked: set[Type] = set()

    def inhabited(self, type_: Type) -> Expr:
        if isinstance(type_, Sort):
            return self.script.uninterpreted(("inhabited", type_), "Bool")
        if isinstance(type_, MapType):
            return self.script.implies(self.inhabited(type_.key), self.inhabited(type_.value))
        if isinstance(type_, MaybeType):
            return literal(True)
        return self.script.all(map(self.inhabited, components(type_)))

    def declare(self, free: Term) -> Encoded:
        # A sequence does not show that it has entries: a run may be empty where no example exists.
        if not (isinstance(free.type, MapType) and free.type.key is INT):
            self.script.require(self.inhabited(free.type))
        declared = self._apply(free, free.type)
        self.script.require(self._is_real(free.type, declared))
        return declared

    def arbitrary(self, type_: Type) -> Encoded:
        return self._apply(("arbitrary", type_), type_)

    def _is_real(self, type_: Type, value: Encoded) -> Expr:
        """An optional value holds something only if its type has values."""
        smt = self.script
        if isinstance(type_, MaybeType):
            held = smt.all([self.inhabited(type_.value), self._is_real(type_.value, value[1])])
            return smt.implies(value[0], held)
        is_record = isinstance(type_, RecordType)
        return smt.all(map(self._is_real, components(type_), value) if is_record else ())

    def for_all(self, type_: Type, holds: Callable[[Encoded], Expr]) -> Expr:
        variables = [self.script.bound_variable(sort) for sort in self._sorts(type_)]
        value = self._assemble(type_, iter(variables))
        body = self.script.implies(self._is_real(type_, value), holds(value))
        return self.script.implies(self.inhabited(type_), self.script.forall(variables, body))

    def opaque(self, term: Term, env: Environment) -> Encoded:
        if term.op is Op.LAMBDA:
            shape, arguments = self._lift(term, env)
            return self._apply(("lambda", shape), term.type, *arguments)
        if term.op is Op.SUM and term.type is REAL and _is_one(term.args[1].args[1]):
            # A sum of ones is a whole number. Solvers are slow to find that out for themselves.
            size = self._apply(("size", term.args[0].type), INT, self.encode(term.args[0], env))
            return self.script.call("to_real", "Real", size)
        if term.op is Op.RANK:
            return self._rank(term.args[0].type, self.encode(term.args[0], env))
        operator = (term.op, *(arg.type for arg in term.args))
        return self._apply(operator, term.type, *(self.encode(arg, env) for arg in term.args))

    def _rank(self, sort: Type, element: Encoded) -> Encoded:
        """No two elements share a rank, which is what makes the order antisymmetric."""

        def rank(element: Encoded) -> Encoded:
            return self._apply((Op.RANK, sort), INT, element)

        def is_undone(element: Encoded) -> Expr:
            return self.script.equal(self._apply(("ranked", sort), sort, rank(element)), element)

        if sort not in self._ranked:
            self._ranked.add(sort)
            self.script.require(self.for_all(sort, is_undone))
        return rank(element)

    def name_of(self, term: Term, env: Environment) -> Expr:
        name: Expr = self.opaque(term, env).name()
        return name

    def _lift(self, function: Term, env: Environment) -> tuple[int, list[Encoded]]:
        """Split a function into a shape, and the values from outside that fill the shape's holes.

        The shape and those values determine the function, whatever its variables are called.
        """
        holes: dict[tuple[Type, tuple[Expr, ...]], tuple[int, Encoded]] = {}
        done: dict[object, int] = {}

        def shape_of(term: Term, levels: Mapping[Term, int], depth: int) -> int:
            while term.op is Op.NAMED:
                term = term.args[0]
            outside = term.free.isdisjoint(levels)
            key = (term, depth) if outside else (term, depth, *map(levels.get, term.free))
            if (number := done.get(key)) is not None:
                return number
            shape: tuple[object, ...]
            if term in levels:
                shape = ("bound", levels[term])
            elif depth and outside:
                value = self.encode(term, env)
                filling = (term.type, tuple(_flatten(value)))
                shape = ("hole", holes.setdefault(filling, (len(holes), value))[0])
            elif term.op is Op.LAMBDA:
                shape = (
                    "lambda",
                    shape_of(term.args[1], {**levels, term.args[0]: depth}, depth + 1),
                )
            else:
                field = term.payload if term.op is Op.FIELD else None
                shape = (term.op, field, *[shape_of(arg, levels, depth) for arg in term.args])
            number = done[key] = self._shapes.setdefault((shape, term.type), len(self._shapes))
            return number

        whole = shape_of(function, {}, 0)
        done.clear()  # `shape_of` refers to itself, so this would outlive the call
        return whole, [value for _, value in holes.values()]

    def _apply(self, symbol: object, type_: Type, *arguments: Encoded) -> Encoded:
        """An uninterpreted function from the arguments to a value of the type."""
        flat = [part for argument in arguments for part in _flatten(argument)]
        if isinstance(type_, Basic):
            return self.script.uninterpreted((symbol, 0), str(type_), *flat)
        parts = [
            self.script.uninterpreted((symbol, index), sort, *flat)
            for index, sort in enumerate(self._sorts(type_))
        ]
        return self._assemble(type_, iter(parts))

    def _sorts(self, type_: Type) -> list[str]:
        """A record is the list of its fields. Any other value is one expression."""
        if isinstance(type_, _WITH_FIELDS):
            return [sort for field in fields_of(type_) for sort in self._sorts(field)]
        return [str(type_) if isinstance(type_, Basic) else self.script.sort(type_)]

    def _assemble(self, type_: Type, parts: Iterator[Expr]) -> Encoded:
        if isinstance(type_, _WITH_FIELDS):
            return Fields([self._assemble(field, parts) for field in fields_of(type_)])
        whole = next(parts)
        if isinstance(type_, MapType):
            entry = type_.value
            return Function(
                lambda key: self._apply(("at", type_), entry, whole, key), lambda: whole
            )
        return whole


def _is_one(term: Term) -> bool:
    return term.op is Op.CONSTANT and term.payload == 1


def _flatten(value: Encoded) -> list[Expr]:
    if isinstance(value, Fields):
        return [part for field in value for part in _flatten(field)]
    return [value.name() if isinstance(value, Function) else value]
