"""Specs that are unlike the catalogue's, each with right code and wrong code."""

from fractions import Fraction

from pacspec import (
    FALSE,
    TRUE,
    Bool,
    Element,
    Int,
    Learner,
    Map,
    Ordered,
    Real,
    Record,
    Set,
    everything,
    exists,
    floor,
    forall,
    implies,
    ite,
)


class Axis(Element, plural="axes"): ...


class Vector(Map[Axis, Real]): ...


class Flags(Set[Axis]): ...


AXES = everything(Axis)


def dot(a, b):
    return AXES.sum(lambda i: a[i] * b[i])


def perceptron_with(rate=1, **assumptions):
    def update(w, x, y):
        sign = ite((dot(w, x) > 0) == y, 0, ite(y, 1, -1))
        return Vector.of(lambda i: w[i] + rate * sign * x[i])

    return Learner(
        "perceptron",
        concept=Vector,
        example=Vector,
        label=lambda w, x: dot(w, x) > 0,
        start=Vector.of(lambda i: 0),
        update=update,
        **assumptions,
    )


perceptron = perceptron_with(
    targets=lambda g: dot(g, g) <= 9, examples=lambda g, x: (dot(x, x) <= 4) & (abs(dot(g, x)) >= 1)
)
perceptron.makes_at_most(36)
slow_perceptron = perceptron_with(Fraction(1, 10))


def perceptron_code(rate=1, learns=lambda y, updates: True, says=lambda score: score > 0):
    def learn(rows, labels):
        w, updates = {}, 0

        def predict(row):
            return says(sum(w.get(at, 0) * value for at, value in enumerate(row)))

        for row, y in zip(rows, labels, strict=True):
            if predict(row) != y and learns(y, updates):
                updates += 1
                for at, value in enumerate(row):
                    w[at] = w.get(at, 0) + rate * (value if y else -value)
        return predict

    return learn


def vote(w, x, side):
    return AXES.sum(lambda i: ite(x.has(i) == side, w[i], 0))


majority = Learner(
    "majority",
    concept=Vector,
    example=Flags,
    label=lambda w, x: vote(w, x, TRUE) >= vote(w, x, FALSE),
    noisy=True,
    start=Vector.of(lambda i: 1),
    update=lambda w, x, y: Vector.of(lambda i: ite(x.has(i) == y, w[i], w[i] / 3)),
)


def majority_code(factor):
    def learn(rows, labels):
        w = {}
        for row, y in zip(rows, labels, strict=True):
            w |= {at: w.get(at, 1) * factor for at, said in enumerate(row) if said != y}
        return lambda row: sum(w.get(at, 1) * (2 * said - 1) for at, said in enumerate(row)) >= 0

    return learn


winnow = Learner(
    "winnow",
    concept=Vector,
    example=Flags,
    label=lambda w, x: vote(w, x, TRUE) >= AXES.size(),
    targets=lambda g: forall(Axis, lambda i: (g[i] == 0) | (g[i] == AXES.size())),
    start=Vector.of(lambda i: 1),
    update=lambda w, x, y: Vector.of(
        lambda i: ite(x.has(i) & ((vote(w, x, TRUE) >= AXES.size()) != y), ite(y, 2, 0), 1) * w[i]
    ),
)


def winnow_code(demotion):
    def learn(rows, labels):
        w = {}

        def predict(row):
            return sum(w.get(at, 1) for at, on in enumerate(row) if on) >= len(row)

        for row, y in zip(rows, labels, strict=True):
            if predict(row) != y:
                w |= {at: w.get(at, 1) * (2 if y else demotion) for at, on in enumerate(row) if on}
        return predict

    return learn


def version_space_of(name, concept, label):
    class Left(Set[concept]): ...

    return Learner(
        name,
        concept=concept,
        example=Flags,
        label=label,
        start=Left.full(),
        update=lambda left, x, y: Left.where(lambda g: left.has(g) & (label(g, x) == y)),
        minimise=lambda left, g: ite(left.has(g), 0, 1),
    )


parity = version_space_of(
    "parity", Flags, lambda g, x: (g & x).size() != 2 * floor((g & x).size() / 2)
)


def parity_code(sees=lambda y: True):
    def learn(rows, labels):
        def says(mask, row):
            return sum(on for at, on in enumerate(row) if mask >> at & 1) % 2 == 1

        seen = {(tuple(row), y) for row, y in zip(rows, labels, strict=True) if sees(y)}
        masks = range(2 ** len(rows[0]))
        mask = next(m for m in masks if all(says(m, row) == y for row, y in seen))
        return lambda row: says(mask, row)

    return learn


class Place(Ordered): ...


class Tests(Map[Place, Axis]): ...


# The size of Place is one that code cannot see.
some_of = version_space_of("some_of", Tests, lambda g, x: exists(Place, lambda p: x.has(g[p])))


def some_of_code(rows, labels):
    """As many tests as it likes."""
    off = {
        at for row, y in zip(rows, labels, strict=True) if not y for at, on in enumerate(row) if on
    }
    return lambda row: any(on and at not in off for at, on in enumerate(row))


class Counted(Record):
    top: Real
    seen: Int
    flag: Bool


def climber(update=lambda s, x, y, top: top, **more):
    """It keeps the largest positive, or what `update` makes of that."""

    def step(s, x, y):
        top = update(s, x, y, ite(y & (x > s.top), x, s.top))
        return Counted(top=top, seen=s.seen + 1, flag=s.flag)

    parts = {"targets": lambda g: g >= -8, **more}
    return Learner(
        "climber",
        concept=Real,
        example=Real,
        label=lambda g, x: x <= g,
        start=Counted(top=-8, seen=0, flag=FALSE),
        update=step,
        hypothesis=lambda s: s.top,
        **parts,
    )


def climbs(rows, labels):
    top = max([-8, *(row[0] for row, y in zip(rows, labels, strict=True) if y)])
    return lambda row: row[0] <= top


def stays_at_the_first(rows, labels):
    top = max(-8, next((row[0] for row, y in zip(rows, labels, strict=True) if y), -8))
    return lambda row: row[0] <= top


def narrowly(g, x):
    """No constant of it is itself allowed, so only a solver or a generator finds such examples."""
    return (3 * x > 3700) & (7 * x < 8700) & implies(x > g, x > g + Fraction(1, 4))
