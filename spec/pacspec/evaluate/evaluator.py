"""Evaluate terms exactly, by compiling them to Python closures."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Protocol, TypeAlias, assert_never

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import TRUE, Term, subterms
from pacspec.core.types import (
    BOOL,
    MapType,
    RecordType,
    Sort,
    Type,
    is_comparable,
    is_discrete,
)
from pacspec.evaluate.binomial_tails import binomial_tail
from pacspec.evaluate.exact_sums import summed
from pacspec.evaluate.masks import as_mask
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.sampling import Draws, expectation
from pacspec.evaluate.universe import Concrete, Universe

Environment: TypeAlias = Mapping[Term, Concrete]
Code: TypeAlias = Callable[[Environment], Concrete]

MAX_EXACT_BITS = 10_000_000

_BINARY: dict[Op, Callable[[Concrete, Concrete], Concrete]] = {
    Op.LE: operator.le,
    Op.LT: operator.lt,
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: operator.mul,
    Op.UNION: operator.or_,
    Op.INTERSECTION: operator.and_,
    Op.SUBSET: lambda a, b: a & b == a,
}
_LOOPS = {Op.LAMBDA, Op.FORALL, Op.EXISTS, Op.EVERY, Op.FOLD, Op.TOTAL, Op.SUM, Op.PROBABILITY}


class UndefinedError(Exception):
    """The term has no value here: it divides by zero, say."""


class Analysis(Protocol):
    """Supplies the values that are not rational, or that have more than `exact_bits` bits."""

    exact_bits: int

    def power(self, base: Concrete, exponent: int) -> Concrete: ...

    def choose(self, n: Concrete, k: int) -> Concrete: ...

    def binomial_tail(self, hits: range, m: int, p: Concrete, q: Concrete) -> Concrete: ...

    def exp(self, x: Concrete) -> Concrete: ...
    def ln(self, x: Concrete) -> Concrete: ...


class Evaluator:
    def __init__(
        self,
        universe: Universe,
        analysis: Analysis | None = None,
        meter: Meter | None = None,
        parameters: Environment | None = None,
    ) -> None:
        self._parameters = dict(parameters or {})
        self.universe = universe
        self.meter = meter or Meter()
        self._analysis = analysis
        self._code: dict[Term, Code] = {}
        self._shared: set[Term] = set()

    def value(self, term: Term, environment: Environment | None = None) -> Concrete:
        return self.compile(term)({**self._parameters, **(environment or {})})

    def function(self, term: Term, arity: int) -> Callable[..., Concrete]:
        """A curried term, closed but for parameters, as a Python function of concrete values."""
        variables = []
        for _ in range(arity):
            bound, term = term.args
            variables.append(bound)
        code = self.compile(term)
        if self._parameters:
            return lambda *values: code(
                self._parameters | dict(zip(variables, values, strict=True))
            )
        if arity == 2:  # labels are evaluated millions of times
            first, second = variables
            return lambda a, b: code({first: a, second: b})
        return lambda *values: code(dict(zip(variables, values, strict=True)))

    def compile(self, term: Term) -> Code:
        if term not in self._code:
            seen: set[Term] = set()
            for parent in subterms(term):
                for child in parent.args[:1] if parent.op is Op.NAMED else parent.args:
                    (self._shared if child in seen else seen).add(child)
        return self._compile(term)

    def _compile(self, term: Term) -> Code:
        if term not in self._code:
            code = self._translate(term)
            repeats = term in self._shared or (term.op in _LOOPS and not _is_count(term))
            repeats = (repeats or term.free <= self._parameters.keys()) and not _is_lookup(term)
            self._code[term] = _remembering(code, term) if repeats else code
        return self._code[term]

    def _body(self, function: Term) -> Callable[[Environment, Concrete], Concrete]:
        bound, body = function.args
        code = self._compile(body)
        return lambda env, value: code({**env, bound: value})

    def _turns(self, count: int) -> range:
        self.meter.charge(max(0, count))
        return range(count)

    def _each(self, values: Sequence[Concrete]) -> Sequence[Concrete]:
        self.meter.charge(len(values))
        return values

    def _translate(self, term: Term) -> Code:
        op, args = term.op, term.args
        match op:
            case Op.VARIABLE:
                return operator.itemgetter(term)
            case Op.CONSTANT:
                whole = isinstance(term.payload, Fraction) and term.payload.denominator == 1
                value = int(term.payload) if whole else term.payload  # integers are far quicker
                return lambda env: value
            case Op.NAMED | Op.TO_REAL | Op.RANK:
                return self._compile(args[0])
            case Op.LAMBDA:
                return self._table(term)
            case Op.APPLY:
                return self._lookup(*args)
            case Op.RECORD:
                fields = [self._compile(arg) for arg in args]
                return lambda env: tuple([field(env) for field in fields])
            case Op.FIELD:
                assert isinstance(args[0].type, RecordType)
                record, index = self._compile(args[0]), args[0].type.names.index(term.payload)
                return lambda env: record(env)[index]
            case Op.NOTHING:
                return lambda env: ()
            case Op.SOME:
                held = self._compile(args[0])
                return lambda env: (held(env),)
            case Op.CASE:
                maybe, default, read = *map(self._compile, args[:2]), self._body(args[2])
                return lambda env: read(env, *some) if (some := maybe(env)) else default(env)
            case Op.ITE:
                test, then, otherwise = map(self._compile, args)
                return lambda env: then(env) if test(env) else otherwise(env)
            case Op.NOT:
                negated = self._compile(args[0])
                return lambda env: not negated(env)
            case Op.AND | Op.OR:
                return _connective([self._compile(arg) for arg in args], decisive=op is Op.OR)
            case Op.IMPLIES:
                premise, conclusion = map(self._compile, args)
                return lambda env: not premise(env) or conclusion(env)
            case Op.FORALL | Op.EXISTS:
                return self._quantifier(args[0], for_all=op is Op.FORALL)
            case Op.EVERY | Op.TOTAL:
                count, item = self._compile(args[0]), self._body(args[1])
                gather: Callable[..., Concrete] = all if op is Op.EVERY else sum
                return self._unless_a_tail(
                    term, lambda env: gather(item(env, i) for i in self._turns(count(env)))
                )
            case Op.SUM if _is_count(term):
                size, repeated = self._size(args[0]), self._compile(args[1].args[1])
                return lambda env: (count := size(env)) and count * repeated(env)
            case Op.SUM:
                return self._sum(*args)
            case Op.FOLD:
                return self._fold(*args)
            case Op.COMPLEMENT:
                assert isinstance(term.type, MapType)
                inside, full = self._compile(args[0]), (1 << self._width(term.type)) - 1
                return lambda env: full ^ inside(env)
            case Op.PROBABILITY | Op.EXPECTATION:
                return expectation(self, *args)
            case Op.FLOOR | Op.EXP | Op.LN:
                argument = self._compile(args[0])
                function = {Op.EXP: self._exp, Op.LN: self._ln}.get(op, math.floor)
                return lambda env: function(argument(env))
            case (
                Op.EQ | Op.DIV | Op.POW | Op.DRAWS | Op.LE | Op.LT | Op.ADD | Op.SUB | Op.MUL
                | Op.CHOOSE | Op.UNION | Op.INTERSECTION | Op.SUBSET
            ):  # fmt: skip
                combine = self._binary(op, args[0].type)
                left, right = map(self._compile, args)
                return lambda env: combine(left(env), right(env))
            case _:
                assert_never(op)

    def _binary(self, op: Op, type_: Type) -> Callable[[Concrete, Concrete], Concrete]:
        if op is Op.EQ and not is_comparable(type_):
            raise NotComputableError(f"values of {type_} cannot be compared")
        if op in (Op.UNION, Op.INTERSECTION, Op.SUBSET):
            assert isinstance(type_, MapType)
            self._width(type_)
        special: dict[Op, Callable[[Concrete, Concrete], Concrete]] = {
            Op.EQ: operator.eq,
            Op.DIV: _divide,
            Op.POW: self._power,
            Op.CHOOSE: self._choose,
            Op.DRAWS: _draws,
        }
        return special.get(op) or _BINARY[op]

    def _sum(self, among: Term, summand: Term) -> Code:
        inside, total = self._compile(among), summed(self, *summand.args)

        def added(env: Environment) -> Concrete:
            self.meter.charge((keys := inside(env)).bit_count())
            return total(env, keys)

        return added

    def _size(self, among: Term) -> Code:
        if among.op is Op.LAMBDA and among.args[1] is TRUE:
            # Counting a type must not list it: there are 2^4950 graphs on 100 vertices.
            size = self.universe.count(among.args[0].type)
            return lambda env: size
        mask = self._compile(among)
        return lambda env: mask(env).bit_count()

    def _width(self, type_: MapType) -> int:
        return len(self.universe.values(type_.key))

    def _quantifier(self, condition: Term, for_all: bool) -> Code:
        kind = condition.args[0].type
        if not is_discrete(kind) and condition.args[0] not in condition.args[1].free:
            body, has_any = self._compile(condition.args[1]), self.universe.inhabited(kind)
            return body if has_any else lambda env: for_all
        if mask := as_mask(self, condition):
            count = self.universe.count(kind)
            return lambda env: mask(env).bit_count() == count if for_all else mask(env) != 0
        bound, holds = condition.args[0], self._compile(condition.args[1])

        def quantified(env: Environment) -> bool:
            for each in self._each(self.universe.values(kind)):
                if holds({**env, bound: each}) != for_all:
                    return not for_all
            return for_all

        return quantified

    def _table(self, function: Term) -> Code:
        if mask := as_mask(self, function):
            return mask
        type_, entry = function.type, self._body(function)
        assert isinstance(type_, MapType)
        if not is_discrete(type_.key):
            return lambda env: lambda key: entry(env, key)
        keys, (bound, body) = self.universe.values(type_.key), function.args
        code, tabulate = self._compile(body), self.universe.tabulate
        return lambda env: tabulate(type_, [code({**env, bound: key}) for key in self._each(keys)])

    def _lookup(self, function: Term, argument: Term) -> Code:
        assert isinstance(function.type, MapType)
        table, key, kind = self._compile(function), self._compile(argument), argument.type
        position = self.universe.position
        if not is_discrete(kind):
            return lambda env: _call(table(env), key(env))
        index = key if isinstance(kind, Sort) else lambda env: position(kind, key(env))
        if function.type.value is BOOL:
            return lambda env: table(env) >> index(env) & 1 == 1
        return lambda env: table(env)[index(env)]

    def _fold(self, start: Term, step: Term, count: Term) -> Code:
        first, steps = self._compile(start), self._compile(count)
        memory, (index, body) = step.args[0], step.args[1].args
        advance = self._compile(body)

        def fold(env: Environment) -> Concrete:
            value = first(env)
            for i in self._turns(steps(env)):
                value = advance({**env, memory: value, index: i})
            return value

        return fold

    def _unless_a_tail(self, term: Term, plainly: Code) -> Code:
        if not (self._analysis and (parts := binomial_tail(term.args[1]))):
            return plainly
        codes = [self._compile(each) for each in (term.args[0], *parts)]

        def tail(env: Environment) -> Concrete:
            if codes[0](env) > 0 and codes[1](env) >= 0:  # or else p and q are never read
                count, m, p, q = (code(env) for code in codes)
                if isinstance(q, Fraction) and q and (analysis := self._rounding(_bits(q) * m)):
                    return analysis.binomial_tail(self._turns(min(count, m + 1)), m, p, q)
            return plainly(env)

        return tail

    def _rounding(self, bits: int) -> Analysis | None:
        """What to use for a number of this many bits, if it is not to be worked out exactly."""
        if self._analysis is None and bits > MAX_EXACT_BITS:
            raise NotComputableError(f"a number has more than {MAX_EXACT_BITS} bits")
        return self._analysis if self._analysis and bits > self._analysis.exact_bits else None

    def _power(self, base: Concrete, exponent: int) -> Concrete:
        if exponent < 0:
            raise UndefinedError("it has a negative exponent")
        is_exact = isinstance(base, int | Fraction)
        if is_exact and (analysis := self._rounding(_bits(base) * exponent)):
            return analysis.power(base, exponent)
        return base**exponent

    def _choose(self, n: Concrete, k: int) -> Concrete:
        if k < 0:
            raise UndefinedError("it chooses a negative number of things")
        is_large = self._analysis and isinstance(n, int) and n > k
        if analysis := self._rounding(k * (n if is_large else k).bit_length()):
            return analysis.choose(n, k)
        if isinstance(n, int) and n >= 0:
            return math.comb(n, k)
        return math.prod(_divide(n - i, i + 1) for i in range(k))

    def _exp(self, x: Concrete) -> Concrete:
        if self._analysis is None:
            raise NotComputableError("exp has no exact value")
        return self._analysis.exp(x)

    def _ln(self, x: Concrete) -> Concrete:
        if x <= 0:
            raise UndefinedError("it takes the logarithm of a number that is not positive")
        if self._analysis is None:
            raise NotComputableError("ln has no exact value")
        return self._analysis.ln(x)


def _remembering(code: Code, term: Term) -> Code:
    """Keep the last value, so that shared subterms and loop invariants are worked out once."""
    last: list[tuple[Term, Concrete]] | None = None
    value: Concrete = None

    def remembered(env: Environment) -> Concrete:
        nonlocal last, value
        if last is not None:
            for each, was in last:
                if env[each] is not was:
                    break
            else:
                return value
        value, last = code(env), [(each, env[each]) for each in term.free]
        return value

    return remembered


def _bits(number: int | Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length()) - 1


def _connective(parts: list[Code], decisive: bool) -> Code:
    def evaluate(env: Environment) -> bool:
        for part in parts:
            if part(env) == decisive:
                return decisive
        return not decisive

    return evaluate


def _call(function: Concrete, key: Concrete) -> Concrete:
    if callable(function):
        return function(key)
    if not 0 <= key < len(function):
        raise UndefinedError("it reads past the end of a sequence")
    return function[key]


def _divide(a: Concrete, b: Concrete) -> Concrete:
    if b == 0:
        raise UndefinedError("it divides by zero")
    return (Fraction(a) if isinstance(a, int) else a) / b


def _is_lookup(term: Term, depth: int = 3) -> bool:
    """It is quicker to look it up again than to remember it."""
    if term.op in (Op.APPLY, Op.FIELD) and depth:
        return all(_is_lookup(each, depth - 1) for each in term.args)
    return not term.args


def _is_count(term: Term) -> bool:
    """A sum whose terms are all alike."""
    return term.op is Op.SUM and term.args[1].args[0] not in term.args[1].args[1].free


def _draws(distribution: Concrete, count: int) -> Draws:
    if count < 0:
        raise UndefinedError("it asks for a negative number of draws")
    return Draws(distribution, count)
