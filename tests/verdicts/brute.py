"""What the manual says that a recipe means, by listing every case. It imports no product code."""

import collections
import functools
import itertools
import zlib
from fractions import Fraction

from tests.verdicts.recipes import function


class World:
    def __init__(self, recipe, n):
        everything = frozenset(range(n))
        words = {
            "ALL": everything,
            "NONE": frozenset(),
            "YES": True,
            "cap": lambda a, b: a & b,
            "cup": lambda a, b: a | b,
            "co": lambda a: everything - a,
            "sub": lambda a, b: a <= b,
            "same": lambda a, b: a == b,
            "iff": lambda a, b: a == b,
            "has": lambda a, item: item in a,
            "small": lambda a: len(a) <= 2,
            "where": lambda holds: frozenset(filter(holds, everything)),
            "neg": lambda a: not a,
            "both": lambda a, b: a and b,
            "either": lambda a, b: a or b,
            "pick": lambda test, a, b: a if test else b,
        }
        self.recipe, self.n, self.words = recipe, n, words
        self.label = function(recipe.label, "g, x", words)
        self.start = function(recipe.start, "", words)()
        self.update = function(recipe.update, "m, x, y", words)
        self.best = recipe.best and function(recipe.best, "m, g", words)
        self.undecided = function(recipe.undecided or "False", "g, x", words)
        self.is_target = function(recipe.targets or "True", "g", words)
        self.is_shown = function(recipe.examples or "True", "g, x", words)

    @functools.cached_property
    def sets(self):
        items = range(self.n)
        return [frozenset(i for i in items if bits >> i & 1) for bits in range(2**self.n)]

    @property
    def concepts(self):
        return range(self.n) if self.recipe.of_class else self.sets

    def answers(self, memory):
        if not self.best:
            return [memory]
        return [g for g in self.concepts if self.best(memory, g)] or list(self.concepts)

    def predictions(self, h, x):
        return {False, True} if self.undecided(h, x) else {self.label(h, x)}

    def allows(self, target, examples):
        return self.is_target(target) and all(
            self.is_shown(target, x) and (self.recipe.noisy or y == self.label(target, x))
            for x, y in examples
        )

    def lessons(self, target):
        labelled = itertools.product(self.sets, (False, True))
        return [each for each in labelled if self.allows(target, [each])]

    def reached(self, start, step):
        """Each target, with each state that `step(target, state, x, y)` can lead to."""
        for target in filter(self.is_target, self.concepts):
            seen, pending, lessons = {start}, [start], self.lessons(target)
            while pending:
                yield target, (state := pending.pop())
                new = {step(target, state, x, y) for x, y in lessons} - seen
                seen |= new
                pending += new

    def memories(self):
        return self.reached(self.start, lambda target, memory, x, y: self.update(memory, x, y))

    def may_err(self, memory, x, y):
        return any((not y) in self.predictions(h, x) for h in self.answers(memory))

    def never_errs(self):
        return not any(
            self.may_err(memory, x, y)
            for target, memory in self.memories()
            for x, y in self.lessons(target)
        )

    def mistake_bound(self):
        """At most one mistake."""

        def step(target, state, x, y):
            return self.update(state[0], x, y), min(2, state[1] + self.may_err(state[0], x, y))

        return all(state[1] <= 1 for _, state in self.reached((self.start, 0), step))

    def may_answer_the_target(self):
        return all(target in self.answers(memory) for target, memory in self.memories())

    def consistent(self):
        def step(target, state, x, y):
            fitting = frozenset(g for g in state[1] if self.label(g, x) == y)
            return self.update(state[0], x, y), fitting

        states = self.reached((self.start, frozenset(self.concepts)), step)
        return all(fitting >= {*self.answers(memory)} for _, (memory, fitting) in states)

    def reduces_to(self, other):
        def step(target, state, x, y):
            return self.update(state[0], x, y), other.update(state[1], x, other.label(target, x))

        return all(
            mine == theirs
            and other.allows(target, self.lessons(target))
            and all(
                self.predictions(mine, x) == other.predictions(theirs, x)
                for x, _ in self.lessons(target)
            )
            for target, (mine, theirs) in self.reached((self.start, other.start), step)
        )

    def failure(self, points, epsilon, m, worst):
        """`points` are (x, y, mass). The worst answer counts, or else the first."""

        def error(h):
            return sum(
                max(
                    sum(mass for x, y, mass in points if x == example and y != guess)
                    for guess in self.predictions(h, example)
                )
                for example in {x for x, _, _ in points}
            )

        rivals = (sum(p for x, y, p in points if self.label(g, x) != y) for g in self.concepts)
        tolerated = epsilon + (min(rivals) if self.recipe.noisy else 0)
        chances = {self.start: Fraction(1)}
        for _ in range(m):
            following = collections.Counter()
            for (memory, chance), (x, y, mass) in itertools.product(chances.items(), points):
                following[self.update(memory, x, y)] += chance * mass
            chances = following
        return sum(
            chance
            for memory, chance in chances.items()
            if any(error(h) > tolerated for h in self.answers(memory)[: None if worst else 1])
        )


@functools.cache
def world(recipe, n):
    return World(recipe, n)


def right_code(recipe):
    """A class that makes each free choice in an arbitrary way, and the same way each time."""

    def arbitrary(choices, *about):
        return choices[zlib.crc32(repr([sorted(each) for each in about]).encode()) % len(choices)]

    def as_set(row):
        return frozenset(at for at, cell in enumerate(row) if cell)

    class Right:
        def fit(self, X, y):
            self.world = world(recipe, X.shape[1])
            memory = self.world.start
            for row, label in zip(X, y, strict=True):
                memory = self.world.update(memory, as_set(row), bool(label))
            self.h = arbitrary(self.world.answers(memory), memory)

        def predict(self, X):
            examples = map(as_set, X)
            return [arbitrary(sorted(self.world.predictions(self.h, x)), x) for x in examples]

    return Right
