"""Python's values, with terms for what is not known of them."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeAlias

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, variable
from pacspec.core.types import BOOL, INT, REAL, Type
from pacverify.symbolic import formulas as f

# Texts that stand for a wildcard or for nothing. No category is taken to be one of them.
MARKS = ("?", "*", "∅", "Ø", "ø", "φ", "ϕ", "Φ")
INFINITY = Fraction(2**1024)  # floats are only compared, so any number above them all will do
EXACT = 2**53  # up to here, a float holds every whole number
NUMBERS = frozenset(["bool", "int", "float", "numpy.bool", "numpy.int", "numpy.float"])
SETS = ("set", "frozenset")
DICTIONARIES = ("dict", "Counter", "defaultdict(int)", "defaultdict(set)")

# An origin stands for the containers that one step of a run made. Its number says when.
Origin: TypeAlias = tuple[Any, ...]
Origins: TypeAlias = frozenset[Origin]
INPUT: Origins = frozenset([(0,)])


class RefusedError(Exception):
    """The step is outside the subset, or it raises an exception. The text says what to do."""

    def __init__(self, why: str, place: str = "") -> None:
        """`place` is given if it is not the line that was being run."""
        super().__init__(why)
        self.place = place


@dataclass(frozen=True, eq=False)
class Scalar:
    types: frozenset[str]  # that it may have: NUMBERS, "mark", "text", "category", or NumPy's
    term: Term

    def is_(self, *types: str) -> bool:
        return self.types <= {*types}

    @property
    def plain_types(self) -> frozenset[str]:
        return frozenset(each.removeprefix("numpy.") for each in self.types)


@dataclass(frozen=True, eq=False)
class Tuple:
    items: tuple[Value, ...]


@dataclass(frozen=True, eq=False)
class Table:
    """Any finite collection: it has one item for each value of the keys at which `has` holds.

    A set's item is made of the keys, and a dictionary's is a pair of that and the value.
    """

    kind: str
    keys: tuple[Term, ...]
    has: Term
    item: Value
    span: tuple[Term, Term] | None = None  # if its items go in the order of one key, in this range
    is_dense: bool = False  # it has every key in that range
    origins: Origins = frozenset()  # of each object that it may be, or be a view of
    owns_items: bool = False  # no container is in two of its items

    def at(self, *keys: Term) -> tuple[Term, Value]:
        values = dict(zip(self.keys, keys, strict=True))
        return f.put(self.has, values), put(self.item, values)

    def renamed(self) -> Table:
        """Its keys are then free in no other value."""
        keys = tuple(variable("i", each.type) for each in self.keys)
        has, item = self.at(*keys)
        return replace(self, keys=keys, has=has, item=item)


@dataclass(frozen=True, eq=False)
class Choice:
    """Values of different shapes. Just one of the conditions holds."""

    options: tuple[tuple[Term, Value], ...]


@dataclass(frozen=True)
class Static:
    """A value with no term and no container in it."""


@dataclass(frozen=True)
class Unusable(Static):
    why: str


Value: TypeAlias = Scalar | Tuple | Table | Choice | Static
BLANKS: Mapping[Type, Term] = {BOOL: FALSE, INT: f.ZERO, REAL: f.number(Fraction(0))}
NONE = Static()
NOTHING = Choice(())  # the item of an empty table, or what comes of a step that is never reached
UNBOUND = Unusable("may be read before it has a value")


def scalar(type_: str, term: Term) -> Scalar:
    return Scalar(frozenset([type_]), term)


def literal(value: object) -> Value:
    match value:
        case None:
            return NONE
        case str() if type(value) is str:
            code = int.from_bytes(b"\1" + value.encode(errors="surrogatepass"))
            return scalar("mark" if value in MARKS else "text", f.number(code))
        case int() if type(value) in (int, bool):
            return scalar(type(value).__name__, f.number(value))
        case float() if type(value) is float and not math.isnan(value):
            exact = INFINITY * (1 if value > 0 else -1) if math.isinf(value) else Fraction(value)
            return scalar("float", f.number(exact))
        case tuple() if type(value) is tuple:
            return Tuple(tuple(map(literal, value)))
    raise RefusedError(
        f"a global or a constant may not be of type {type(value).__name__}: make it in the function"
    )


def empty(kind: str, origins: Origins = frozenset()) -> Table:
    return Table(kind, (variable("i", INT),), FALSE, NOTHING, (f.ZERO, f.ZERO), True, origins)


def window(kind: str, first: Term, stop: Term, item: Callable[[Term], Value]) -> Table:
    key = variable("i", INT)
    return Table(kind, (key,), f.between(first, key, stop), item(key), (first, stop), True)


def options(value: Value) -> tuple[tuple[Term, Value], ...]:
    return value.options if isinstance(value, Choice) else ((TRUE, value),)


def parts(value: Value) -> Iterator[Value]:
    """Itself, and all that is in it."""
    yield value
    match value:
        case Tuple(items):
            yield from (part for item in items for part in parts(item))
        case Table(item=item):
            yield from parts(item)
        case Choice(choices):
            yield from (part for _, option in choices for part in parts(option))


def origins_in(*values: Value) -> Origins:
    tables = (part for each in values for part in parts(each) if isinstance(part, Table))
    return frozenset().union(*(each.origins for each in tables))


def owns_items(table: Table) -> bool:
    return table.owns_items or not origins_in(table.item)


def put(value: Value, values: Mapping[Term, Term]) -> Value:
    match value:
        case Scalar(types, term):
            return Scalar(types, f.put(term, values))
        case Tuple(items):
            return Tuple(tuple(put(each, values) for each in items))
        case Choice(choices) if choices:
            return Choice(tuple((f.put(test, values), put(each, values)) for test, each in choices))
        case Table(span=span):
            keys = tuple(variable("i", each.type) for each in value.keys)
            inside = {**values, **dict(zip(value.keys, keys, strict=True))}
            has, item = f.put(value.has, inside), put(value.item, inside)
            span = span and (f.put(span[0], values), f.put(span[1], values))
            return replace(value, keys=keys, has=has, item=item, span=span)
    return value


def as_type(term: Term, wanted: Type) -> Term:
    if term.type is BOOL and wanted is not BOOL:
        term = f.ite(term, f.ONE, f.ZERO)
    return f.node(Op.TO_REAL, term) if term.type is INT and wanted is REAL else term


def on_one_scale(a: Scalar, b: Scalar) -> tuple[Term, Term] | None:
    """Terms that compare as the two do. Only a small int meets a float, or NumPy's bool."""
    types = {a.term.type, b.term.type}
    if not a.types | b.types <= NUMBERS:
        return (a.term, b.term) if a.plain_types == b.plain_types and len(types) == 1 else None
    for whole, other in (a, b), (b, a):
        if whole.term.type is INT and (other.term.type is REAL or "numpy.bool" in other.types):
            values = map(f.known, f.outcomes(whole.term))
            is_small = all(v is not None and abs(v) <= EXACT for v in values)
            if not is_small and (other.term.type is REAL or "int" in whole.types):
                return None
    widest = next(each for each in (REAL, INT, BOOL) if each in types)
    return as_type(a.term, widest), as_type(b.term, widest)


def _are_alike(a: Value, b: Value) -> bool:
    match a, b:
        case Scalar() as a, Scalar() as b:
            return on_one_scale(a, b) is not None
        case Tuple(these), Tuple(those):
            return len(these) == len(those)
        case Table() as a, Table() as b if a.kind == b.kind:
            if a.kind == "array":  # even an empty one has its dimensions and its type
                return outline(a.item, False) == outline(b.item, False)
            if NOTHING in (a.item, b.item):
                return True
            is_keyed = a.kind in SETS + DICTIONARIES
            patterns = [outline(key_of(each), False) if is_keyed else 0 for each in (a, b)]
            types = [[key.type for key in each.keys] for each in (a, b)]
            return types[0] == types[1] and patterns[0] == patterns[1]
    return a == b


def key_of(table: Table) -> Value:
    """What iteration gives."""
    item = table.item
    return item.items[0] if table.kind in DICTIONARIES and isinstance(item, Tuple) else item


def merge(test: Term, a: Value, b: Value) -> Value:
    """a if the test holds, and else b. The result has every part of b's shape, in b's order."""
    if a is b or NOTHING in (a, b):
        return b if a is NOTHING else a
    unmatched, merged = list(options(a)), []
    for guard, option in options(b):
        if match := next((each for each in unmatched if _are_alike(each[1], option)), None):
            unmatched.remove(match)
            merged.append((f.ite(test, match[0], guard), _merged(test, match[1], option)))
        else:
            merged.append((f.all_of(f.not_(test), guard), option))
    merged += [(f.all_of(test, guard), option) for guard, option in unmatched]
    return Choice(tuple(merged)) if merged[1:] else merged[0][1]


def _merged(test: Term, a: Value, b: Value) -> Value:
    match a, b:
        case Scalar() as a, Scalar() as b if terms := on_one_scale(a, b):
            return Scalar(a.types | b.types, f.ite(test, *terms))
        case Tuple(these), Tuple(those):
            return Tuple(tuple(map(functools.partial(merge, test), these, those)))
        case Table() as a, Table() as b:
            a, b = _emptied(a, like=b), _emptied(b, like=a).renamed()
            has, item = a.at(*b.keys)
            has, span = f.ite(test, has, b.has), None
            if a.span and b.span:
                span = f.ite(test, a.span[0], b.span[0]), f.ite(test, a.span[1], b.span[1])
            if (is_dense := a.is_dense and b.is_dense) and span:
                has = f.between(span[0], b.keys[0], span[1])
            item, owns = merge(test, item, b.item), owns_items(a) and owns_items(b)
            return Table(b.kind, b.keys, has, item, span, is_dense, a.origins | b.origins, owns)
    return b


def _emptied(table: Table, like: Table) -> Table:
    """One that never has an item takes the keys of the other."""
    if table.item is not NOTHING or like.item is NOTHING:
        return table
    span = like.span and (like.span[0], like.span[0] if like.is_dense else like.span[1])
    return replace(like, has=FALSE, span=span, origins=table.origins, owns_items=True)


def outline(value: Value, in_full: bool = True) -> object:
    """All of it but its terms. In full, that has its exact types and its origins too."""
    match value:
        case Scalar(types, term):
            return term.type, types if in_full or not types <= NUMBERS else None
        case Tuple(items):
            return [outline(each, in_full) for each in items]
        case Choice(choices):
            return tuple(outline(each, in_full) for _, each in choices)
        case Table(kind, keys, _, item, span, is_dense, origins):
            rest = (bool(span), is_dense, origins, owns_items(value)) if in_full else ()
            return kind, [each.type for each in keys], outline(item, in_full), rest
    return value


# Given a term, the keys of the tables around it, and the condition on which it matters.
Visitor: TypeAlias = Callable[[Term, Sequence[Term], Term], Term]


def rebuilt(value: Value, visit: Visitor, keys: Sequence[Term] = (), live: Term = TRUE) -> Value:
    """With a new term for each of those that determine it. Equal outlines are visited alike."""
    match value:
        case Scalar(types, term):
            return Scalar(types, visit(term, keys, live))
        case Tuple(items):
            return Tuple(tuple(rebuilt(each, visit, keys, live) for each in items))
        case Choice(choices) if choices:
            built, left = [], TRUE
            for at, (guard, option) in enumerate(choices, 1):
                guard = visit(guard, keys, f.all_of(live, left)) if at < len(choices) else TRUE
                taken, left = f.all_of(left, guard), f.all_of(left, f.not_(guard))
                built.append((taken, rebuilt(option, visit, keys, f.all_of(live, taken))))
            return Choice(tuple(built))
        case Table() if value.item is not NOTHING:
            return _rebuilt_table(value.renamed(), visit, keys, live)
    return value


def _rebuilt_table(table: Table, visit: Visitor, outer: Sequence[Term], live: Term) -> Table:
    keys, span, item = (*outer, *table.keys), table.span, table.item
    span = span and (visit(span[0], outer, live), visit(span[1], outer, live))
    has = f.between(span[0], keys[-1], span[1]) if span else TRUE
    has = has if table.is_dense else f.all_of(has, visit(table.has, keys, f.all_of(live, has)))
    if table.kind in DICTIONARIES and isinstance(item, Tuple):
        item = Tuple((item.items[0], rebuilt(item.items[1], visit, keys, f.all_of(live, has))))
    elif table.kind == "array" and isinstance(item, Table):  # its rows share one shape
        shape = _rebuilt_table(replace(item, item=NONE), visit, outer, live)
        cell = rebuilt(item.item, visit, (*keys, *item.keys), f.all_of(live, has, shape.has))
        item = replace(shape, item=cell)
    elif table.kind not in SETS:
        item = rebuilt(item, visit, keys, f.all_of(live, has))
    return replace(table, has=has, item=item, span=span)
