"""Seeded random terms of every type, and random values for their variables."""

from fractions import Fraction

from pacspec import Bool, Element, Int, Map, Maybe, Record, Set
from pacspec.core.ops import Op
from pacspec.core.terms import abstract, constant, empty_set, make, variable
from pacspec.core.types import BOOL, INT, REAL, MapType, MaybeType, RecordType, Sort
from pacspec.lang.scalars import Real
from pacspec.lang.value import type_of


class Apple(Element): ...


class Basket(Element): ...


class Tagged(Record):
    apple: Apple
    ripe: Bool


class Stock(Record):
    apples: Set[Apple]
    count: Int


APPLE, BASKET, TAGGED, APPLES = map(type_of, (Apple, Basket, Tagged, Set[Apple]))
OPTIONAL = [*map(type_of, (Maybe[Apple], Maybe[Real], Maybe[Maybe[Tagged]], Maybe[Set[Apple]]))]
FIRST_ORDER_KEYS = [BOOL, APPLE, APPLE, BASKET, TAGGED, OPTIONAL[0]]
TYPES = [
    *(BOOL, INT, REAL, APPLE, BASKET, TAGGED, APPLES),
    *OPTIONAL,
    *map(
        type_of, (Stock, Set[Tagged], Map[Apple, Int], Map[Basket, Set[Apple]], Map[Apple, Basket])
    ),
]


class NoTermError(Exception):
    """No variable of an abstract sort is in scope."""


class Generator:
    """With `first_order`, it makes only terms that the abstract encoding fully knows."""

    def __init__(self, rng, first_order=False):
        self.rng = rng
        self.first_order = first_order
        self.keys = FIRST_ORDER_KEYS + ([] if first_order else [APPLES])

    def term(self, type_, scope, depth):
        for _ in range(20):
            try:
                return (
                    self.compound(type_, scope, depth - 1) if depth > 0 else self.leaf(type_, scope)
                )
            except NoTermError:
                depth -= self.rng.random() < 0.3
        raise NoTermError

    def leaf(self, type_, scope):
        rng = self.rng
        variables = [each for each in scope if each.type == type_]
        if variables and rng.random() < 0.85:
            return rng.choice(variables[-2:])
        if isinstance(type_, MapType):
            return self.function([type_.key], type_.value, scope, 0)
        if isinstance(type_, RecordType):
            return self.record(type_, scope, 0)
        if isinstance(type_, MaybeType):
            return make(Op.NOTHING, empty_set(type_.value))
        if isinstance(type_, Sort):
            raise NoTermError
        return constant(value(rng, None, type_))

    def function(self, keys, result, scope, depth):
        bound = [variable("v", key) for key in keys]  # one name throughout, to invite capture
        return abstract(bound, self.term(result, [*scope, *bound], depth))

    def record(self, type_, scope, depth):
        fields = [self.term(field, scope, depth) for field in type_.fields]
        return make(Op.RECORD, *fields, payload=(type_.name, type_.names))

    def compound(self, type_, scope, depth):
        rng = self.rng

        def sub(of=type_):
            return self.term(of, scope, depth)

        def function(*types):
            return self.function(types[:-1], types[-1], scope, depth)

        def count():
            small = constant(rng.randint(0, 2))
            if self.first_order:
                return small
            some = make(Op.ITE, sub(BOOL), small, constant(rng.randint(-1, 2)))
            return rng.choice([small, make(Op.ADD, small, constant(1))] + [some] * self.symbolic)

        key, other, number = rng.choice(self.keys), rng.choice(TYPES), rng.choice([INT, REAL])
        options = [
            lambda: make(Op.ITE, sub(BOOL), sub(), sub()),
            lambda: make(Op.FOLD, sub(), function(type_, INT, type_), count()),
            lambda: make(Op.NAMED, sub(), sub(other), payload="name({0})"),
            lambda: self.leaf(type_, scope),
        ]
        for whole in TYPES:
            if isinstance(whole, MapType) and whole.value == type_:
                options.append(lambda whole=whole: make(Op.APPLY, sub(whole), sub(whole.key)))
            if isinstance(whole, RecordType) and type_ in whole.fields:
                name = whole.names[whole.fields.index(type_)]
                options.append(lambda w=whole, n=name: make(Op.FIELD, sub(w), payload=n))
        maybe = rng.choice(OPTIONAL)
        options.append(lambda: make(Op.CASE, sub(maybe), sub(), function(maybe.value, type_)))
        if isinstance(type_, MaybeType):
            options += 2 * [lambda: make(Op.SOME, sub(type_.value))]
        elif type_ is BOOL:
            options += 2 * [
                lambda: make(Op.NOT, sub()),
                lambda: make(rng.choice([Op.AND, Op.OR, Op.IMPLIES]), sub(), sub()),
                lambda: make(rng.choice([Op.FORALL, Op.EXISTS]), function(key, BOOL)),
                lambda: make(Op.EQ, sub(other), sub(other)),
                lambda: make(rng.choice([Op.LE, Op.LT]), sub(number), sub(number)),
                lambda: make(Op.SUBSET, sub(APPLES), sub(APPLES)),
                lambda: make(Op.EVERY, count(), function(INT, BOOL)),
            ]
        elif type_ in (INT, REAL):
            options += [
                lambda: make(rng.choice([Op.ADD, Op.SUB, Op.MUL]), sub(), sub()),
                lambda: make(Op.TOTAL, count(), function(INT, type_)),
                lambda: make(Op.FLOOR, sub(REAL)) if type_ is INT else make(Op.TO_REAL, sub(INT)),
            ]
            if type_ is REAL:
                options += [
                    lambda: make(Op.DIV, sub(), sub()),
                    lambda: make(Op.POW, sub(), constant(rng.randint(0, 3))),
                ]
            if not self.first_order:
                options.append(lambda: make(Op.SUM, sub(APPLES), function(APPLE, type_)))
            if type_ is INT and not self.first_order:
                options.append(lambda: make(Op.RANK, sub(APPLE)))
        elif isinstance(type_, RecordType):
            options.append(lambda: self.record(type_, scope, depth))
        elif isinstance(type_, MapType):
            options.append(lambda: function(type_.key, type_.value))
            if type_.value is BOOL:
                options += [
                    lambda: make(rng.choice([Op.UNION, Op.INTERSECTION]), sub(), sub()),
                    lambda: make(Op.COMPLEMENT, sub()),
                ]
        return rng.choice(options)()

    symbolic = False  # whether a loop's length may be unknown


def value(rng, universe, type_):
    if type_ is BOOL:
        return rng.random() < 0.5
    if type_ in (INT, REAL):
        return (
            rng.randint(-3, 3) if type_ is INT else Fraction(rng.randint(-6, 6), rng.randint(1, 3))
        )
    if isinstance(type_, Sort):
        return rng.randrange(universe.count(type_))
    if isinstance(type_, RecordType):
        return tuple(value(rng, universe, field) for field in type_.fields)
    if isinstance(type_, MaybeType):
        is_there = universe.inhabited(type_.value) and rng.random() < 0.7
        return (value(rng, universe, type_.value),) if is_there else ()
    entries = [value(rng, universe, type_.value) for _ in universe.values(type_.key)]
    return universe.tabulate(type_, entries)


def assignment(rng, universe):
    """Two variables of each type that has values in this universe."""
    values = {}
    for type_ in TYPES * 2:
        try:
            values[variable("v", type_)] = value(rng, universe, type_)
        except ValueError:
            continue
    return values
