"""A loop, as a function of what its turns carry: then a fold, or a summary of independent turns."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, variable
from pacspec.core.types import BOOL, INT, REAL, MapType
from pacverify.symbolic import formulas as f
from pacverify.symbolic import summaries, tables
from pacverify.symbolic.run import Carried, End, Run, Store, Variable
from pacverify.symbolic.theorem import Cell, Loop, Obligation
from pacverify.symbolic.values import (
    BLANKS,
    INPUT,
    NONE,
    NOTHING,
    UNBOUND,
    Choice,
    Origin,
    RefusedError,
    Table,
    Tuple,
    Unusable,
    Value,
    empty,
    literal,
    merge,
    options,
    origins_in,
    outline,
    put,
    rebuilt,
)

_ROUNDS = 8
_LEFT = Unusable("is left over from a loop or from its last turn: give it a value before the loop")
DEPENDENT = "the turns of this loop could not be shown to be independent of each other"


class Slot(NamedTuple):
    """One term of the state. The terms here may have the keys, and other slots' names, in them."""

    name: Term  # a function of the keys, for what it holds as a turn begins
    keys: Sequence[Term]
    live: Term
    start: Term
    after: Term

    @property
    def own(self) -> Term:
        return f.at(self.name, *self.keys)


# The slots' functions as a turn begins, at the end of the loop, and what is assumed of the first.
Solution = tuple[Mapping[Term, Term], Mapping[Term, Term], Term]


def iterate(run: Run, over: Value, body: Callable[[Value], object]) -> Term:
    """Run the body for each item. Gives the condition on which it met a `break`."""
    source, frame, place = tables.iterated(run, over), run.frame(), run.place
    broke, returned, result = (frame, "break"), (frame, "returned"), (frame, "result")
    run.store = {**run.store, broke: literal(False), returned: literal(False), result: NOTHING}

    def flag(name: Variable) -> Term:
        return tables.term_of(run.store[name])

    def taken(item: Value) -> Value:
        with run.within() as obligations:
            body(item)
            ends = [*run.exits["continue"]]
            ends += [End(e.alive, {**e.store, broke: literal(True)}) for e in run.exits["break"]]
            for test, store, value in run.exits["return"]:
                ends.append(End(test, {**store, returned: literal(True), result: value}))
            run.join(ends + [End(run.alive, run.store)] * (run.alive is not FALSE))
        run.demand(obligations)
        return NONE

    def turn(item: Value) -> None:
        run.branch(f.any_of(flag(broke), flag(returned)), lambda: NONE, lambda: taken(item))

    with run.holding(source):
        if (items := tables.spelled_out(source)) is not None:
            for item in items:
                turn(item)
        elif source.item is not NOTHING:
            position = (
                [f.sub(source.keys[0], source.span[0])] if source.span and source.is_dense else None
            )
            is_keyed = source.kind in ("keys", "items")
            run.cursors[source] = list(source.keys) if is_keyed else position
            grown, run.grown = run.grown, set()
            try:
                _Repeated(run, source, turn, place).finish()
            finally:
                run.grown |= grown
    run.place = place
    run.branch(
        flag(returned), lambda: leave(run, "return", run.usable(run.store[result])), lambda: NONE
    )
    return flag(broke)


def leave(run: Run, how: str, value: Value = NOTHING) -> Value:
    run.exits[how].append(End(run.alive, run.store, value))
    run.alive = FALSE
    return NONE


class _Repeated:
    """Runs the body on wider and wider states, until one covers all that a turn can meet."""

    def __init__(self, run: Run, source: Table, turn: Callable[[Value], None], place: str) -> None:
        self._run, self._source, self._entry, self._age = run, source, run.store, run.tick()
        self._shapes: dict[Variable, Value] = {}
        self._growing: dict[Variable, Table] = {}
        for _ in range(_ROUNDS):
            self._cells: list[tuple[Term, Sequence[Term], Term]] = []
            self._head = {name: rebuilt(each, self._unknown) for name, each in self._shapes.items()}
            run.store = before = {**self._entry, **self._head, **self._growing}
            with run.within(source.keys, source.has) as self._obligations:
                turn(source.item)
            run.place = place
            if not self._widen(before):
                return
        raise RefusedError("the values in this loop keep changing their shape")

    def _unknown(self, term: Term, keys: Sequence[Term], live: Term) -> Term:
        self._cells.append((name := f.unknown(Carried("s"), keys, term.type), keys, live))
        return f.at(name, *keys)

    def _widen(self, before: Store) -> bool:
        run, frames, is_wider = self._run, {frame for frame, _ in self._entry}, False
        changed = {n: v for n, v in run.store.items() if n[0] in frames and v is not before.get(n)}
        for name, value in changed.items():
            old = self._entry.get(name)
            is_list = isinstance(old, Table) and old.kind in ("list", "growing")
            if name in run.grown and is_list and name not in self._growing and old:
                self._growing[name], is_wider = empty("growing", origins_in(old)), True
                self._shapes.pop(name, None)
            elif name in self._growing and tables.described(value) != "growing":
                raise RefusedError(f"`{name[1]}` grows in this loop, and is changed in other ways")
        self._after = aged({n: v for n, v in changed.items() if n not in self._growing}, self._age)
        for name, value in self._after.items():
            wider = merge(TRUE, value, shape := before.get(name, _LEFT))
            wider = next((each for _, each in options(wider) if isinstance(each, Unusable)), wider)
            wider = _LEFT if wider == UNBOUND else wider
            if name not in self._shapes or outline(wider) != outline(shape):
                self._shapes[name], is_wider = wider, True
        return is_wider

    def _slots(self) -> list[Slot]:
        starts, afters = self._terms(self._entry), self._terms(self._after)
        return [
            Slot(name, keys, live, f.at(start, *keys), f.at(after, *keys))
            for (name, keys, live), start, after in zip(self._cells, starts, afters, strict=True)
        ]

    def _terms(self, store: Store) -> list[Term]:
        """A function for each slot. Where the store has no such part, that is the slot itself."""
        found: list[Term] = []
        for name, head in self._head.items():
            if not isinstance(head, Unusable):
                value = merge(TRUE, store.get(name, head), head)
                if outline(value) != outline(head):
                    raise RefusedError(f"`{name[1]}` changes its shape in this loop")
                found += terms_in(value)
        return found

    def finish(self) -> None:
        run, source = self._run, self._source
        tails = {name: run.store[name] for name in self._growing}
        appended = origins_in(*(t.item for t in tails.values() if isinstance(t, Table)))
        carried = origins_in(*self._head.values(), *(run.store[name] for name in self._head))
        if appended & carried - INPUT:  # an input never changes
            raise RefusedError("it appends a container that the loop changes: append a copy")
        slots, fixed = _without_constants(run, self._slots(), source.keys)
        solve = _folded if _is_a_fold(run, source, slots) else _summarised
        during, final, assumed = solve(run, source, slots)
        during = {**during, **fixed}
        inner = [each._replace(formula=f.put(each.formula, during)) for each in self._obligations]
        run.demand(inner, source.keys, f.all_of(source.has, assumed))
        run.store = {
            **self._entry,
            **{n: put(v, {**final, **fixed}) for n, v in self._head.items()},
        }
        for name, tail in tails.items():
            start, tail = self._entry[name], put(tail, fixed)
            if not source.span and any(s.name in t.free for t in terms_in(tail) for s in slots):
                raise RefusedError("what it appends depends on the order of an unordered loop")
            tail = put(tail, during)
            assert isinstance(start, Table) and isinstance(tail, Table)
            run.set(name, tables.joined(start, tables.flattened(source, tail, self._age)))


def terms_in(value: Value) -> list[Term]:
    """Each as a function of the keys around it."""
    found: list[Term] = []

    def collect(term: Term, keys: Sequence[Term], live: Term) -> Term:
        found.append(f.function(keys, term))
        return term

    rebuilt(value, collect)
    return found


def aged(store: Store, age: int) -> Store:
    """A container that one turn made is known to the next by the variables that hold it."""
    holders: dict[Origin, set[Origin]] = {}

    def renamed(value: Value, name: Variable, depth: int = 0) -> Value:
        match value:
            case Tuple(items):
                return Tuple(tuple(renamed(each, name, depth) for each in items))
            case Choice(choices) if choices:
                return Choice(tuple((test, renamed(each, name, depth)) for test, each in choices))
            case Table(origins=origins):
                young = {each for each in origins if each[0] > age}
                for each in young:
                    holders.setdefault(each, set()).add((age, name, depth))
                origins = (origins - young).union(*map(holders.__getitem__, young))
                return replace(value, item=renamed(value.item, name, depth + 1), origins=origins)
        return value

    for name, value in store.items():  # so that every holder is known
        renamed(value, name)
    return {name: renamed(value, name) for name, value in store.items()}


def _without_constants(
    run: Run, slots: list[Slot], keys: Sequence[Term]
) -> tuple[list[Slot], dict[Term, Term]]:
    """A slot that only ever holds one term is that term. What has no start is given any."""
    fixed: dict[Term, Term] = {}
    varying = {*keys, *(each.name for each in slots)}

    def settled(slot: Slot, values: Mapping[Term, Term]) -> Slot:
        return Slot(slot.name, slot.keys, *(f.put(each, values) for each in slot[2:]))

    while True:
        for slot in slots:
            held = (f.outcomes(slot.after) | {slot.start}) - {slot.own}
            if len(held) == 1 and (only := held.pop()).free.isdisjoint(varying):
                fixed[slot.name] = f.function(slot.keys, only)
                slots = [settled(each, fixed) for each in slots if each is not slot]
                break
        else:
            break
    blanks = {
        s.name: f.function(s.keys, BLANKS.get(s.start.type) or run.parameter("any", s.start.type))
        for s in slots
        if any(s.name in each.start.free for each in slots)
    }
    return [each._replace(start=f.put(each.start, blanks)) for each in slots], fixed


def _context(run: Run, source: Table, slots: Sequence[Slot]) -> list[Term]:
    """The variables of the loops around this one, on which it depends."""
    own = [*source.keys, *(each.name for each in slots)]
    terms = [f.function(s.keys, each) for s in slots for each in (s.start, s.after)]
    return [each for each in run.loose(source.has, *terms) if each not in own]


def length(run: Run, table: Table) -> Term:
    """Where the items cannot be counted, it is known only whether there are none, one or more."""
    if table.is_dense:
        return tables.extent(table)
    table, twin = table.renamed(), table.renamed()
    so_far = variable(Carried("s"), INT)
    slots, least = [Slot(so_far, (), TRUE, f.ZERO, f.add(so_far, f.ONE))], f.ONE
    if _can_fold(run, table, slots):
        count = _folded(run, table, slots)[1][so_far]
        return f.ite(tables.has_any(table), f.ite(f.le(least, count), count, least), f.ZERO)
    differ = f.not_(f.all_of(*map(f.eq, table.keys, twin.keys)))
    has_two = f.exists([*table.keys, *twin.keys], f.all_of(table.has, twin.has, differ))
    around = [each for each in run.loose(twin.has) if not isinstance(each.payload, Carried)]
    keys = [each for each in dict.fromkeys([*run.keys, *around]) if each not in twin.keys]
    count, least = run.parameter("count", INT, keys), f.number(2)
    several = f.ite(has_two, f.ite(f.le(least, count), count, least), f.ONE)
    return f.ite(tables.has_any(table), several, f.ZERO)


def _can_fold(run: Run, source: Table, slots: Sequence[Slot]) -> bool:
    if not source.span or run.loose(source.span[1]):
        return False
    return not any(isinstance(each.type, MapType) for each in _context(run, source, slots))


def _is_a_fold(run: Run, source: Table, slots: Sequence[Slot]) -> bool:
    """Either way is sound. This is the one that is likelier to lead to a proof."""
    if not (source.span and _can_fold(run, source, slots)):
        return False
    if source.span[1].free.isdisjoint(run.sample_sizes):
        numbers = (s for s in slots if not s.keys and s.start.type in (INT, REAL))
        return any(t.free for s in numbers for t in f.outcomes(s.after) - {s.own})
    return any(each.keys or each.start.type is not BOOL for each in slots)


def _folded(run: Run, source: Table, slots: Sequence[Slot]) -> Solution:
    """One fold serves every value of the context: its state is a function of that."""
    assert source.span
    (turn,), (first, stop), context = source.keys, source.span, _context(run, source, slots)
    run.require(f.le(f.ZERO, first), "the loop may start below 0")
    fields = tuple(f"s{at}" for at in range(len(slots)))

    def record(terms: Sequence[Term]) -> Term:
        parts = (f.function([*context, *s.keys], t) for s, t in zip(slots, terms, strict=True))
        return f.node(Op.RECORD, *parts, payload=("State", fields))

    def read(state: Term) -> dict[Term, Term]:
        parts = (f.at(f.node(Op.FIELD, state, payload=each), *context) for each in fields)
        return {slot.name: part for slot, part in zip(slots, parts, strict=True)}

    start = record([each.start for each in slots])
    now = read(state := variable("state", start.type))
    after = record([f.put(f.ite(source.has, each.after, each.own), now) for each in slots])
    fold = functools.partial(f.node, Op.FOLD, start, f.function([state, turn], after))
    path = f.all_of(run.around, run.alive)
    reached = [
        p for p in (path.args if path.op is Op.AND else [path]) if {*run.loose(p)} <= {*context}
    ]
    cells = [
        Cell([*context, *s.keys], f.all_of(*reached, f.put(s.live, now)), f.put(s.own, now))
        for s in slots
    ]
    is_over_sample = not stop.free.isdisjoint(run.sample_sizes)
    run.loops.append(Loop(fold(stop), state, cells, turn, source.has, first, is_over_sample))
    return read(fold(turn)), read(fold(stop)), TRUE


def _summarised(run: Run, source: Table, slots: Sequence[Slot]) -> Solution:
    """The state after any turns is guessed, and one more turn must be shown to keep to that."""
    keys, entry = source.keys, {s.name: f.function(s.keys, s.start) for s in slots}
    writes = [summaries.writes(run, source, s.own, s.after, entry) for s in slots]
    if any(not {*keys}.isdisjoint(t.free) for w in writes for c in w for t in (*c.turn, *c[2:])):
        raise RefusedError(DEPENDENT)

    def state(is_done: Callable[[Sequence[Term]], Term]) -> dict[Term, Term]:
        found = {}
        for slot, cases in zip(slots, writes, strict=True):
            term = slot.start
            for value, alike in itertools.groupby(cases, key=lambda case: case.value):
                tests = (
                    f.exists(bound, f.all_of(is_done(turn), source.at(*turn)[0], test))
                    for bound, turn, test, _ in alike
                )
                term = f.ite(f.any_of(*tests), value, term)
            found[slot.name] = f.function(slot.keys, term)
        return found

    earlier = f.unknown("done", keys, BOOL)
    run.parameters[earlier] = None

    def is_earlier(turn: Sequence[Term]) -> Term:
        return f.lt(turn[0], keys[0]) if source.span else f.at(earlier, *turn)

    before = state(is_earlier)
    after = state(lambda turn: f.any_of(is_earlier(turn), f.all_of(*map(f.eq, turn, keys))))
    kept = (
        f.implies(f.put(s.live, after), f.eq(f.put(s.after, before), f.put(s.own, after)))
        for s in slots
    )
    assumed = f.not_(is_earlier(keys))
    inner = [
        Obligation(f.for_all(s.keys, k), run.place, DEPENDENT)
        for s, k in zip(slots, kept, strict=True)
    ]
    run.demand(inner, keys, f.all_of(source.has, assumed))
    return before, state(lambda turn: TRUE), assumed
