"""The state of a symbolic run: its variables, the path that it is on, and what must be shown."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, variable
from pacspec.core.types import BOOL, Type
from pacverify.symbolic import formulas as f
from pacverify.symbolic.theorem import Loop, Obligation
from pacverify.symbolic.values import (
    NOTHING,
    UNBOUND,
    Choice,
    Origins,
    RefusedError,
    Table,
    Unusable,
    Value,
    merge,
    options,
)

Variable: TypeAlias = tuple[int, str]  # a frame or an object, by its number, and a name
Store: TypeAlias = Mapping[Variable, Value]


_RANKED = "Ranked", ("has", "rank")
_key = functools.cache(lambda place, type_: variable("i", type_))  # so that like tables meet


class Carried(str):
    """The name of a variable for what a loop has made of its earlier turns."""


class End(NamedTuple):
    """Where one path through some code came to."""

    alive: Term
    store: Store
    value: Value = NOTHING


class Run:
    """Conditions and obligations are relative to the innermost call, loop or comprehension."""

    def __init__(self) -> None:
        self.store: Store = {}
        self.alive = TRUE
        self.place = ""  # FILE:LINE
        self.obligations: list[Obligation] = []
        self.parameters: dict[Term, None] = {}  # the input, and the choices that Python is free in
        self.facts: dict[Term, Term] = {}  # what is known of each such choice
        self.loops: list[Loop] = []
        self.sample_sizes: set[Term] = set()
        self.held: list[Value] = []  # by expressions and loops that are under way
        self.cursors: dict[Value, Sequence[Term] | None] = {}  # where each such loop has come to
        self.reads: list[Origins] = []  # of each variable that has been read, in turn
        self.exits: dict[str, list[End]] = {}
        self.grown: set[Variable] = set()  # lists that this loop appends to
        self.keys: tuple[Term, ...] = ()  # of the loops around this point
        self.around = TRUE  # the conditions outside `alive`
        self.tick = itertools.count(1).__next__
        # Whether the keys of any defaultdict are ever used: it is known only at the end.
        self.keys_matter, self.has_listed_keys = self.parameter("listed", BOOL), False
        self._least: dict[Term, Sequence[Term]] = {}

    def call(self, function: Value, *arguments: Value) -> Value:
        raise NotImplementedError

    def new(self) -> Origins:
        return frozenset([(self.tick(),)])

    def set(self, variable: Variable, value: Value) -> None:
        self.store = {**self.store, variable: value}

    def require(self, formula: Term, trouble: str) -> None:
        """`trouble` is what may happen unless the formula is shown."""
        if (formula := f.implies(self.alive, formula)) is not TRUE:
            self.obligations.append(Obligation(formula, self.place, trouble))

    def branch(self, test: Term, then: Callable[[], Value], other: Callable[[], Value]) -> Value:
        """A side that cannot be modelled must be shown never to be taken."""
        if test in (TRUE, FALSE):
            return then() if test is TRUE else other()
        store, alive, place, ends, is_whole = self.store, self.alive, self.place, [], True
        for condition, side in (test, then), (f.not_(test), other):
            self.store, self.alive = store, (entered := f.all_of(alive, condition))
            try:
                value = NOTHING if entered is FALSE else side()
            except RefusedError as refusal:
                where = refusal.place or self.place
                self.obligations.append(Obligation(f.not_(entered), where, str(refusal)))
            else:
                is_whole &= self.alive is entered
                ends += [End(self.alive, self.store, value)] * (self.alive is not FALSE)
            self.place = place
        self.alive = alive if is_whole and ends else f.any_of(*(each.alive for each in ends))
        self.store = store
        return self.join([each._replace(alive=test) for each in ends])

    def join(self, ends: Sequence[End]) -> Value:
        """Go on from the first whose condition holds, or else from the last."""
        if not ends:
            return NOTHING
        _, store, value = ends[-1]
        for test, other, result in reversed(ends[:-1]):
            # A frame that only one side has made is read only on that side.
            frames = {frame for frame, _ in store} & {frame for frame, _ in other}
            missing: dict[bool, Value] = {True: UNBOUND, False: NOTHING}
            store = {
                name: merge(
                    test, *(s.get(name, missing[name[0] in frames]) for s in (other, store))
                )
                for name in {**store, **other}
            }
            value = merge(test, result, value)
        self.store = store
        return value

    def each(self, work: Callable[..., Value], *values: Value) -> Value:
        """For each shape that the values may have."""
        for at, value in enumerate(values):
            if isinstance(value, Choice):
                if not value.options:
                    return NOTHING
                (test, first), *rest = value.options
                one, others = (
                    functools.partial(self.each, work, *values[:at], option, *values[at + 1 :])
                    for option in (first, Choice(tuple(rest)))
                )
                return self.branch(test, one, others) if rest else one()
        return work(*values)

    def usable(self, value: Value) -> Value:
        """Nothing leaves the store without this check, or that of `read`."""

        def checked(one: Value) -> Value:
            if isinstance(one, Unusable):
                raise RefusedError(f"a value {one.why}")
            return one

        is_plain = not any(isinstance(each, Unusable) for _, each in options(value))
        return value if is_plain else self.each(checked, value)

    @contextlib.contextmanager
    def within(self, keys: Sequence[Term] = (), has: Term = TRUE) -> Iterator[list[Obligation]]:
        """Gives the obligations that arise inside, which its user must pass on with `demand`."""
        before = self.alive, self.obligations, self.keys, self.around, self.exits
        self.keys, self.around = (*self.keys, *keys), f.all_of(self.around, self.alive, has)
        self.alive, self.obligations = TRUE, []
        self.exits = {"return": [], "break": [], "continue": []}
        try:
            yield self.obligations
        finally:
            self.alive, self.obligations, self.keys, self.around, self.exits = before

    def demand(
        self, inner: Sequence[Obligation], keys: Sequence[Term] = (), has: Term = TRUE
    ) -> None:
        for each in inner:
            formula = f.implies(self.alive, f.for_all(keys, f.implies(has, each.formula)))
            self.obligations += [each._replace(formula=formula)] * (formula is not TRUE)

    @contextlib.contextmanager
    def holding(self, *values: Value) -> Iterator[None]:
        """What is put on `held` inside is let go at the end."""
        before, self.held = self.held, [*self.held, *values]
        try:
            yield
        finally:
            self.held = before

    def forget_since(self, before: Store, what: str) -> None:
        """Go back to that store, from which this one must differ only by new frames."""
        frames = {frame for frame, _ in before}
        for name, value in self.store.items():
            if name[0] in frames and value is not before.get(name):
                raise RefusedError(f"{what} changes `{name[1]}`: make that a statement of its own")
        self.store = before

    def frame(self) -> int:
        self.set((number := self.tick(), ""), UNBOUND)
        return number

    def parameter(self, name: str, type_: Type, arguments: Sequence[Term] = ()) -> Term:
        """A value of which nothing is known but that these arguments determine it."""
        self.parameters[unknown := f.unknown(name, arguments, type_)] = None
        return f.at(unknown, *arguments)

    def loose(self, *terms: Term) -> list[Term]:
        """The variables in them that are not parameters, in a fixed order."""
        wanted = frozenset().union(*(each.free for each in terms)).difference(self.parameters)
        found: dict[Term, None] = {}
        waiting, seen = list(terms), set[Term]()
        while waiting:
            if (each := waiting.pop()) not in seen and not each.free.isdisjoint(wanted):
                seen.add(each)
                found |= {} if each.args else {each: None}
                waiting += each.args
        return list(found)

    def chosen(self, table: Table, rank: Term | None = None) -> Sequence[Term]:
        """The keys of some item, if there is any: with a rank, of one where that is least."""
        table_keys = [_key(at, each.type) for at, each in enumerate(table.keys)]
        renaming = dict(zip(table.keys, table_keys, strict=True))
        has, rank = f.put(table.has, renaming), rank and f.put(rank, renaming)
        whole = f.function(table_keys, f.node(Op.RECORD, has, rank or TRUE, payload=_RANKED))
        if rank is not None and whole in self._least:
            return self._least[whole]
        # The fact below is given for every path, taken or not, so it must be true of any terms.
        if rank is not None and rank.free and not f.is_finite(frozenset(table_keys), has):
            raise RefusedError("it takes the least of a set that a loop built: keep it as you go")
        loose = list(dict.fromkeys([*self.loose(whole), *(self.keys if rank is None else ())]))
        if any(isinstance(each.payload, Carried) for each in loose):
            raise RefusedError("it picks an item of something that its loop changes")
        keys = self._least[whole] = [self.parameter("picked", k.type, loose) for k in table_keys]
        there = dict(zip(table_keys, keys, strict=True))
        is_least = TRUE if rank is None else f.le(f.put(rank, there), rank)
        fact = f.for_all(
            [*loose, *table_keys], f.implies(has, f.all_of(f.put(has, there), is_least))
        )
        self.facts |= dict.fromkeys(list(self.parameters)[len(self.parameters) - len(keys) :], fact)
        return keys
