"""Terms as SMT-LIB: the part that is the same whether sorts are abstract or have sizes.

Sets and maps are encoded pointwise, as Python functions from a key to an expression. Z3's own
arrays and sets are never used: they have given wrong answers.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, assert_never

from pacspec.core.ops import Op
from pacspec.core.terms import Term, as_fold, make
from pacspec.core.types import BOOL, INT, MapType, MaybeType, RecordType, Type
from pacverify.kernel.smt import Expr, Script, literal

Encoded: TypeAlias = Any  # an Expr, a Function, or a Fields
Environment: TypeAlias = Mapping[Term, Encoded]

MAX_UNROLLED = 1024

_BUILT_IN = {
    Op.LE: "<=",
    Op.LT: "<",
    Op.ADD: "+",
    Op.SUB: "-",
    Op.MUL: "*",
    Op.DIV: "/",
    Op.TO_REAL: "to_real",
    Op.FLOOR: "to_int",
}


class Fields(tuple[Encoded, ...]):
    """A record; or an optional value, as whether there is one and what it is.

    Where there is none, the second part is arbitrary, and no operator lets it matter.
    """


class Function:
    """A set or a map. `name` gives one expression that stands for it as a whole."""

    def __init__(self, at: Callable[[Encoded], Encoded], name: Callable[[], Expr]) -> None:
        self._at = at
        self._entries: dict[Encoded, Encoded] = {}
        self._find_name = name
        self._name: Expr | None = None

    def name(self) -> Expr:
        if self._name is None:
            self._name = self._find_name()
        return self._name

    def at(self, key: Encoded) -> Encoded:
        if key not in self._entries:
            self._entries[key] = self._at(key)
        return self._entries[key]


class Meaning:
    """Subclasses say what variables, quantifiers and the operators with no encoding become."""

    def __init__(self) -> None:
        self.script = Script()
        self._done: dict[object, Encoded] = {}
        self._loops: dict[Term, Term] = {}

    def declare(self, free: Term) -> Encoded:
        raise NotImplementedError

    def for_all(self, type_: Type, holds: Callable[[Encoded], Expr]) -> Expr:
        raise NotImplementedError

    def arbitrary(self, type_: Type) -> Encoded:
        """A stand-in for a value that is never read. It does not show that the type has any."""
        raise NotImplementedError

    def opaque(self, term: Term, env: Environment) -> Encoded:
        raise NotImplementedError

    def name_of(self, term: Term, env: Environment) -> Expr:
        """One expression for a term that is a set or a map."""
        raise NotImplementedError

    def settle(self, type_: Type, value: Encoded) -> None:
        """A chance to work out a map's entries now, so that a long run needs no deep recursion."""

    def require(self, formula: Term) -> None:
        self.script.require(self.encode(formula, {}))

    def finish(self) -> str:
        """The query. Dropping the encodings now saves the garbage collector a tenth of a run."""
        self._done.clear()
        return str(self.script)

    def encode(self, term: Term, env: Environment) -> Encoded:
        while term.op is Op.NAMED:
            term = term.args[0]
        if term in env:
            return env[term]
        closed = not env or term.free.isdisjoint(env)
        key = term if closed else (term, *map(env.get, term.free))
        if (encoded := self._done.get(key)) is None:
            encoded = self._done[key] = self._encode(term, env)
        return encoded

    def _encode(self, term: Term, env: Environment) -> Encoded:
        op, args, smt = term.op, term.args, self.script

        def arg(index: int) -> Encoded:
            return self.encode(args[index], env)

        def function(at: Callable[[Encoded], Encoded]) -> Function:
            return Function(at, lambda: self.name_of(term, env))

        match op:  # the commonest come first
            case Op.APPLY:
                return self.encode(args[0], env).at(self.encode(args[1], env))
            case Op.VARIABLE:
                return self.declare(term)
            case Op.LE | Op.LT | Op.ADD | Op.SUB | Op.MUL | Op.DIV | Op.TO_REAL | Op.FLOOR:
                parts = [self.encode(each, env) for each in args]
                return smt.call(_BUILT_IN[op], str(term.type), *parts)
            case Op.CONSTANT:
                return literal(term.payload)
            case Op.NAMED:
                return arg(0)
            case Op.LAMBDA:
                return function(lambda key: self.encode(args[1], {**env, args[0]: key}))
            case (
                Op.EXP | Op.LN | Op.CHOOSE | Op.RANK | Op.SUM | Op.PROBABILITY | Op.EXPECTATION
                | Op.DRAWS
            ):  # fmt: skip
                return self.opaque(term, env)
            case Op.RECORD:
                return Fields(map(arg, range(len(args))))
            case Op.FIELD:
                assert isinstance(args[0].type, RecordType)
                return arg(0)[args[0].type.names.index(term.payload)]
            case Op.NOTHING:
                return Fields([literal(False), self.arbitrary(_key(args[0]))])
            case Op.SOME:
                return Fields([literal(True), arg(0)])
            case Op.CASE:
                present, held = arg(0)
                return self.choose(present, arg(2).at(held), arg(1))
            case Op.ITE:
                return self.choose(arg(0), arg(1), arg(2))
            case Op.EQ:
                return self.equal(args[0].type, arg(0), arg(1))
            case Op.NOT:
                return smt.not_(arg(0))
            case Op.AND:
                return smt.all(map(arg, range(len(args))))
            case Op.OR:
                return smt.any(map(arg, range(len(args))))
            case Op.IMPLIES:
                return smt.implies(arg(0), arg(1))
            case Op.FORALL:
                return self.for_all(_key(args[0]), arg(0).at)
            case Op.EXISTS:
                return smt.not_(self.for_all(_key(args[0]), lambda k: smt.not_(arg(0).at(k))))
            case Op.EVERY:
                return self._every(args[0], arg(1), env)
            case Op.UNION:
                return function(lambda key: smt.any([arg(0).at(key), arg(1).at(key)]))
            case Op.INTERSECTION:
                return function(lambda key: smt.all([arg(0).at(key), arg(1).at(key)]))
            case Op.COMPLEMENT:
                return function(lambda key: smt.not_(arg(0).at(key)))
            case Op.SUBSET:
                return self.for_all(
                    _key(args[0]), lambda k: smt.implies(arg(0).at(k), arg(1).at(k))
                )
            case Op.FOLD:
                return self._fold(term, env)
            case Op.TOTAL | Op.POW:
                if term not in self._loops:
                    self._loops[term] = as_fold(term)
                return self.encode(self._loops[term], env)
            case _:
                assert_never(op)

    def _every(self, count: Term, holds: Function, env: Environment) -> Expr:
        smt, bound = self.script, self.encode(count, env)
        if (length := _small(bound)) is not None:
            return smt.all(holds.at(literal(i)) for i in range(length))
        if (earlier := _predecessor(count)) is not None:
            k = self.encode(earlier, env)
            last = smt.implies(smt.is_natural(k), holds.at(k))
            return smt.all([self._every(earlier, holds, env), last])
        return self.for_all(INT, lambda i: smt.implies(smt.below(i, bound), holds.at(i)))

    def _fold(self, term: Term, env: Environment) -> Encoded:
        """Unroll a fold of known length, and take one step off a fold of length k + 1."""
        start, step, count = term.args
        if (length := _small(self.encode(count, env))) is not None:
            memory = self.encode(start, env)
            for i in range(length):
                memory = self.encode(step, env).at(memory).at(literal(i))
                self.settle(term.type, memory)
            return memory
        if (earlier := _predecessor(count)) is not None:
            k = self.encode(earlier, env)
            before = self.encode(make(Op.FOLD, start, step, earlier), env)
            after = self.encode(step, env).at(before).at(k)
            return self.choose(self.script.is_natural(k), after, self.encode(start, env))
        return self.opaque(term, env)

    def choose(self, condition: Expr, then: Encoded, otherwise: Encoded) -> Encoded:
        if condition.value is not None:
            return then if condition.value else otherwise
        if isinstance(then, Fields):
            return Fields(
                self.choose(condition, *pair) for pair in zip(then, otherwise, strict=True)
            )
        if isinstance(then, Function):
            return Function(
                lambda key: self.choose(condition, then.at(key), otherwise.at(key)),
                lambda: self.script.ite(condition, then.name(), otherwise.name()),
            )
        return self.script.ite(condition, then, otherwise)

    def equal(self, type_: Type, a: Encoded, b: Encoded) -> Expr:
        match type_:
            case RecordType(fields=fields):
                return self.script.all(map(self.equal, fields, a, b))
            case MaybeType(value):
                same_value = self.script.implies(a[0], self.equal(value, a[1], b[1]))
                return self.script.all([self.script.equal(a[0], b[0]), same_value])
            case MapType(key, value):
                return self.for_all(key, lambda each: self.equal(value, a.at(each), b.at(each)))
        return self.script.equal(a, b)


def fields_of(type_: RecordType | MaybeType) -> tuple[Type, ...]:
    return type_.fields if isinstance(type_, RecordType) else (BOOL, type_.value)


def _key(function: Term) -> Type:
    assert isinstance(function.type, MapType)
    return function.type.key


def _predecessor(count: Term) -> Term | None:
    """k, if the count is written k + 1."""
    if count.op is Op.ADD and count.args[1].op is Op.CONSTANT and count.args[1].payload == 1:
        return count.args[0]
    return None


def _small(count: Expr) -> int | None:
    return count.value if isinstance(count.value, int) and count.value <= MAX_UNROLLED else None
