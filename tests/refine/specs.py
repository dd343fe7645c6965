"""Specs from outside the catalogue, each with right code and wrong."""

from fractions import Fraction

from pacspec import (
    Bool,
    Element,
    Int,
    Learner,
    Map,
    Maybe,
    Ordered,
    Pair,
    Real,
    Record,
    Set,
    ite,
    parameter,
)

ring = Learner(
    "ring",
    concept=Real,
    example=Real,
    label=lambda radius, x: abs(x) <= radius,
    start=0,
    update=lambda h, x, y: ite(y & (abs(x) > h), abs(x), h),
)


def widest(rows, labels):
    radius = max([abs(x) for (x,), y in zip(rows, labels, strict=True) if y], default=0)
    return lambda row: -radius <= row[0] <= radius


def narrowest(rows, labels):
    radius = min([abs(x) for (x,), y in zip(rows, labels, strict=True) if y], default=0)
    return lambda row: -radius <= row[0] <= radius


class Arrow(Pair, ordered=True): ...


class Digraph(Set[Arrow]): ...


arrows = Learner(
    "arrows",
    concept=Digraph,
    example=Digraph,
    label=lambda g, x: g <= x,
    start=Digraph.full(),
    update=lambda h, x, y: ite(y, h & x, h),
)


def common_arrows(n, examples):
    h = {(u, v) for u in range(n) for v in range(n) if u != v}
    return h.intersection(*[x for x, y in examples if y])


def reversed_arrows(n, examples):
    return [(v, u) for u, v in common_arrows(n, examples)]


class Place(Element): ...


class Bits(Set[Place]): ...


latest = Learner(
    "latest",
    concept=Bits,
    example=Bits,
    label=lambda g, x: g <= x,
    start=Bits.empty(),
    update=lambda h, x, y: ite(y, x, h),
)


def last_positive(rows, labels):
    on = set()
    for row, label in zip(rows, labels, strict=True):
        if label:
            on = {j for j, bit in enumerate(row) if bit}
    return lambda x: all(x[j] for j in range(len(x)) if j in on)


def last_example(rows, labels):
    return last_positive(rows, [True for _ in labels])


class Grade(Ordered): ...


grades = Learner(
    "grades",
    concept=Grade,
    example=Grade,
    label=lambda least, x: least <= x,
    answer=Maybe[Grade],
    predict=lambda h, x: h.some(lambda least: least <= x),
    start=Maybe[Grade].nothing(),
    update=lambda h, x, y: ite(y & h.every(lambda least: x < least), Maybe[Grade].of(x), h),
)


def lowest_pass(rows, labels):
    return lambda x: any(y and row[0] <= x[0] for row, y in zip(rows, labels, strict=True))


def above_the_lowest_pass(rows, labels):
    return lambda x: any(y and row[0] < x[0] for row, y in zip(rows, labels, strict=True))


class Counts(Map[Place, Int]): ...


QUORUM = parameter("quorum", Int, default=2)
votes = Learner(
    "votes",
    parameters=[QUORUM],
    concept=Bits,
    example=Bits,
    label=lambda g, x: x <= g,
    answer=Counts,
    predict=lambda h, x: x.every(lambda j: h[j] >= QUORUM),
    start=Counts.of(lambda j: 0),
    update=lambda h, x, y: Counts.of(lambda j: ite(y & x.has(j), h[j] + 1, h[j])),
)


def enough_votes(rows, labels, quorum):
    counts = {}
    for row, label in zip(rows, labels, strict=True):
        for j, bit in enumerate(row):
            if label and bit:
                counts[j] = counts.get(j, 0) + 1
    return lambda x: all(counts.get(j, 0) >= quorum for j, bit in enumerate(x) if bit)


def too_many_votes(rows, labels, quorum):
    return enough_votes(rows, labels, quorum + 1)


FLOOR = parameter("floor", Real, default=Fraction(1, 10))
floored = Learner(
    "floored",
    parameters=[FLOOR],
    concept=Real,
    example=Real,
    label=lambda most, x: x <= most,
    start=FLOOR,
    update=lambda h, x, y: ite(y & (x > h), x, h),
)


def from_the_floor(rows, labels, floor):
    return lambda x: x[0] <= max([floor] + [r[0] for r, y in zip(rows, labels, strict=True) if y])


def from_zero(rows, labels, floor):
    return from_the_floor(rows, labels, 0.0)


class Item(Record):
    flag: Bool
    size: Real


mixed = Learner(
    "mixed",
    concept=Real,
    example=Item,
    label=lambda most, x: x.flag & (x.size <= most),
    start=0,
    update=lambda h, x, y: ite(y & (x.size > h), x.size, h),
)


def flag_and_size(rows, labels):
    most = 0.0
    for (_, size), label in zip(rows, labels, strict=True):
        if label:
            most = max(most, size)
    return lambda x: x[0] and x[1] <= most


def size_and_flag(rows, labels):
    inside = flag_and_size(rows, labels)
    return lambda x: inside([x[1] > 0, x[1]])


picky = Learner(
    "picky",
    concept=Real,
    example=Real,
    label=lambda most, x: x <= most,
    examples=lambda most, x: x >= 0,
    start=0,
    update=lambda h, x, y: ite(y & (x > h), x, h),
)


def trusts_its_examples(rows, labels):
    """Right only because no example is negative."""
    return widest(rows, labels)


def trusts_too_much(rows, labels):
    return widest(rows, [True for _ in rows])
