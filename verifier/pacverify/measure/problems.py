"""Small learning problems, and the moves that lead from one to the next."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

POINTS = 5
MOST_HYPOTHESES = 9
MOST_GROWTH = 2
EPSILONS = tuple(map(Fraction, ("1/2", "1/10", "1/4", "9/10", "2/3", "1/20")))
DELTAS = tuple(map(Fraction, ("1/5", "1/20", "9/10", "1/2", "1/100", "1/1000")))
_JUST_OVER = Fraction(1001, 1000)


class Move(Enum):
    GROW = auto()  # add a hypothesis, or a vertex
    REPLACE = auto()  # change the oldest hypothesis
    RESHAPE = auto()  # change the target or one example of a learner of sets
    SHIFT_MASS = auto()
    CROWD = auto()  # put just enough mass on a few points for missing them to be a failure
    BIAS = auto()  # two points, one likelier than the other by just over ε
    SET_EPSILON = auto()
    SET_DELTA = auto()
    DRAW = auto()


@dataclass(frozen=True)
class Problem:
    """A distribution on a few points, something to learn, and what is asked of the learner.

    For a finite class, each hypothesis is the set of the points that it gets wrong. For a learner
    of sets, the target and each point are the elements in which they differ from its first guess.
    """

    masses: tuple[Fraction, ...] = (Fraction(1), *[Fraction(0)] * (POINTS - 1))
    hypotheses: tuple[int, ...] = (0,)
    growth: int = 0
    target: int = -1
    points: tuple[int, ...] = (0, *(1 << at for at in range(POINTS - 1)))
    epsilon: Fraction = EPSILONS[0]
    delta: Fraction = DELTAS[0]
    draws: int = 1

    @property
    def shape(self) -> Problem:
        """What decides its target, its examples and their labels."""
        return Problem(
            hypotheses=self.hypotheses, growth=self.growth, target=self.target, points=self.points
        )

    def after(self, move: Move, a: int, b: int) -> Problem:
        """`a` and `b` are any natural numbers; each move takes from them what it needs."""
        wrong = b % (1 << POINTS) if b else 1 << a % POINTS
        match move:
            case Move.REPLACE:
                return replace(self, hypotheses=(*self.hypotheses[:-1], wrong))
            case Move.GROW:
                # In front, because ERM takes the first of equals: the worst place for a bad one.
                grown = (wrong, *self.hypotheses)[-MOST_HYPOTHESES:]
                return replace(self, hypotheses=grown, growth=min(self.growth + 1, MOST_GROWTH))
            case Move.RESHAPE:
                if (at := a % (POINTS + 1)) == POINTS:
                    return replace(self, target=~b)
                return replace(self, points=(*self.points[:at], b, *self.points[at + 1 :]))
            case Move.SHIFT_MASS:
                masses = list(self.masses)
                sources = [at for at, mass in enumerate(masses) if mass]
                source = sources[a % len(sources)]
                amount = masses[source] * (1 + a // POINTS % 4) / 4
                masses[source] -= amount
                masses[b % POINTS] += amount
                return replace(self, masses=tuple(masses))
            case Move.CROWD:
                crowd = 1 + a % (POINTS - 1)
                each = self.epsilon * _JUST_OVER / (1 + b % crowd)
                rest = [each] * crowd + [Fraction(0)] * (POINTS - 1 - crowd)
                return (
                    replace(self, masses=(1 - each * crowd, *rest)) if each * crowd <= 1 else self
                )
            case Move.BIAS:
                likelier = (1 + self.epsilon * _JUST_OVER) / 2
                return replace(self, masses=(1 - likelier, likelier, *[Fraction(0)] * (POINTS - 2)))
            case Move.SET_EPSILON:
                return replace(self, epsilon=EPSILONS[a % len(EPSILONS)])
            case Move.SET_DELTA:
                return replace(self, delta=DELTAS[a % len(DELTAS)])
            case Move.DRAW:
                return replace(self, draws=self.draws + 1 + a % 8)


def hard_sequences() -> list[list[tuple[Move, int, int]]]:
    """Moves that lead to the problems on which the bounds are nearest to the truth."""
    every_delta = [(Move.SET_DELTA, at, 0) for at in range(len(DELTAS))]
    sequences = []
    for epsilon in range(len(EPSILONS)):
        start = [(Move.SET_EPSILON, epsilon, 0)]
        for crowd in range(1, POINTS):
            # As many bad hypotheses, or edges, as points: each is exposed by one rare point alone.
            rivals = [(Move.GROW, point, 0) for point in range(1, crowd + 1)]
            sequences.append(
                [*start, (Move.CROWD, crowd - 1, 0), *every_delta[2:3], *rivals, *every_delta]
            )
        sequences.append([*start, (Move.CROWD, 0, 0), *every_delta])
        # A coin, and a hypothesis for each side of it.
        sides = [(Move.REPLACE, 0, 0), (Move.GROW, 1, 0)]
        sequences.append([*start, (Move.BIAS, 0, 0), *sides, *every_delta])
    return sequences
