"""The operators of the term language, and the typing rule of each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pacspec.core.errors import SpecError
from pacspec.core.types import (
    BOOL,
    INT,
    REAL,
    DistributionType,
    MapType,
    MaybeType,
    RecordType,
    Sort,
    Type,
    is_finite,
    is_set,
)

if TYPE_CHECKING:
    from enum import Enum, auto
else:
    auto = object

    class Enum:
        """Python 3.11 takes four times as long to find a member of a real one, and every walk over
        terms does that many times at each node."""

        def __init_subclass__(cls):
            for name in filter(str.isupper, list(vars(cls))):
                member = cls()
                member.name = name
                setattr(cls, name, member)

        def __reduce__(self):
            return getattr, (type(self), self.name)


class Op(Enum):
    """In the comments, f is a LAMBDA term: the only operator that binds a variable."""

    VARIABLE = auto()
    CONSTANT = auto()
    LAMBDA = auto()  # (variable, body)
    APPLY = auto()
    RECORD = auto()
    FIELD = auto()
    NOTHING = auto()  # (a set, which only says of what type there is nothing)
    SOME = auto()
    CASE = auto()  # (maybe, default, f): f(v) if it holds v, and else the default
    NAMED = auto()  # (meaning, *shown): means its first argument, and prints as name(shown)
    ITE = auto()
    EQ = auto()
    NOT = auto()
    AND = auto()
    OR = auto()
    IMPLIES = auto()
    FORALL = auto()  # (f)
    EXISTS = auto()  # (f)
    EVERY = auto()  # (n, f): f(0) and … and f(n − 1)
    LE = auto()
    LT = auto()
    ADD = auto()
    SUB = auto()
    MUL = auto()
    DIV = auto()
    POW = auto()  # (real, natural)
    TO_REAL = auto()
    FLOOR = auto()
    EXP = auto()
    LN = auto()
    CHOOSE = auto()  # (real n, natural k): n(n − 1)…(n − k + 1)/k!
    RANK = auto()  # the place of an element in its sort
    UNION = auto()
    INTERSECTION = auto()
    COMPLEMENT = auto()
    SUBSET = auto()
    FOLD = auto()  # (start, f, n): start if n ≤ 0, else f(FOLD(start, f, n − 1))(n − 1)
    TOTAL = auto()  # (n, f): f(0) + … + f(n − 1)
    SUM = auto()  # (finite set, f)
    PROBABILITY = auto()  # (distribution, f)
    EXPECTATION = auto()  # (distribution, f)
    DRAWS = auto()  # (distribution, m): the law of m independent draws, as a sequence


# These are undefined for some last arguments.
PARTIAL = frozenset([Op.DIV, Op.LN, Op.POW, Op.CHOOSE, Op.DRAWS])
_NUMBERS = (INT, REAL)


def result_type(op: Op, types: Sequence[Type], payload: Any) -> Type:
    """The type of `op` applied to arguments of these types."""
    match op, types:
        case Op.LAMBDA, [key, value]:
            return MapType(key, value)
        case Op.APPLY, [MapType(key, value), given] if key == given:
            return value
        case Op.RECORD, _:
            name, names = payload
            return RecordType(name, names, tuple(types))
        case Op.FIELD, [RecordType(_, names, fields)] if payload in names:
            return fields[names.index(payload)]
        case Op.NOTHING, [MapType(key)]:
            return MaybeType(key)
        case Op.SOME, [value]:
            return MaybeType(value)
        case Op.CASE, [MaybeType(held), default, f] if f == MapType(held, default):
            return default
        case Op.NAMED, [meaning, *_]:
            return meaning
        case Op.ITE, [condition, a, b] if condition is BOOL and a == b:
            return a
        case Op.EQ, [a, b] if a == b:
            return BOOL
        case Op.NOT | Op.AND | Op.OR | Op.IMPLIES, _ if all(each is BOOL for each in types):
            return BOOL
        case Op.FORALL | Op.EXISTS, [f] if is_set(f):
            return BOOL
        case Op.EVERY, [n, f] if n is INT and f == MapType(INT, BOOL):
            return BOOL
        case Op.LE | Op.LT, [a, b] if a is b and a in _NUMBERS:
            return BOOL
        case Op.ADD | Op.SUB | Op.MUL, [a, b] if a is b and a in _NUMBERS:
            return a
        case Op.DIV | Op.EXP | Op.LN, _ if all(each is REAL for each in types):
            return REAL
        case Op.POW | Op.CHOOSE, [base, exponent] if base is REAL and exponent is INT:
            return REAL
        case Op.RANK, [Sort(finite=True)]:
            return INT
        case Op.TO_REAL, [a] if a is INT:
            return REAL
        case Op.FLOOR, [a] if a is REAL:
            return INT
        case Op.UNION | Op.INTERSECTION | Op.SUBSET, [a, b] if a == b and is_set(a):
            return BOOL if op is Op.SUBSET else a
        case Op.COMPLEMENT, [a] if is_set(a):
            return a
        case Op.FOLD, [start, f, n] if n is INT and f == MapType(start, MapType(INT, start)):
            return start
        case Op.TOTAL, [n, MapType(key, value)] if n is key is INT and value in _NUMBERS:
            return value
        case Op.SUM, [MapType(key) as among, MapType(index, value)] if (
            is_set(among) and key == index and value in _NUMBERS
        ):
            if not is_finite(key):
                raise SpecError(f"{key} may be infinite, so it cannot be counted or summed over.")
            return value
        case Op.PROBABILITY, [DistributionType(outcome), f] if f == MapType(outcome, BOOL):
            return REAL
        case Op.EXPECTATION, [DistributionType(outcome), f] if f == MapType(outcome, REAL):
            return REAL
        case Op.DRAWS, [DistributionType(outcome), m] if m is INT:
            return DistributionType(MapType(INT, outcome))
    found = " and ".join(map(str, types))
    raise SpecError(f"`{op.name.lower()}` does not apply to {found}.")
