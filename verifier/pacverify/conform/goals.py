"""What a test must have exercised before it may say `tested`."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Term, abstract, apply, conjoin, make, variable
from pacspec.core.types import BOOL, is_discrete
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.universe import Concrete
from pacspec.lang.show import show
from pacspec.learning.machine import Machine
from pacverify.conform.world import World

_LABELS = {True: "positive", False: "negative"}
_LONGEST_CONDITION = 200


@dataclass(frozen=True)
class Label:
    label: bool
    size: tuple[str, int] | None = None

    def __str__(self) -> str:
        return f"a {_LABELS[self.label]} example" + (
            " with {}: {}".format(*self.size) if self.size else ""
        )


@dataclass(frozen=True)
class Mistake:
    called: bool

    def __str__(self) -> str:
        return f"a {_LABELS[not self.called]} example that the spec calls {_LABELS[self.called]}"


@dataclass(frozen=True)
class Branch:
    text: str
    taken: Term  # memory, example, label ↦ Bool

    def __str__(self) -> str:
        return self.text


Goal = Label | Mistake | Branch


def branches(machine: Machine) -> list[Branch]:
    """Each side of each `ite` and each `case` in the update."""
    if (fold := machine.algorithm.fold) is None:
        return []
    state = [machine.run.memory, variable("x", machine.problem.example), variable("y", BOOL)]

    @functools.cache
    def within(term: Term) -> dict[tuple[Term, bool], Term]:
        """For each branch in the term, when evaluating the term takes it."""
        found: dict[tuple[Term, bool], list[Term]] = {}
        for branch, taken in _ways(term, within):
            found.setdefault(branch, []).append(taken)
        return {b: make(Op.OR, *ways) if ways[1:] else ways[0] for b, ways in found.items()}

    def text(term: Term, side: bool) -> str:
        outcome = ("false", "true") if term.op is Op.ITE else ("nothing", "something")
        condition = f"{show(term.args[0]):.{_LONGEST_CONDITION}}"
        return f"the branch of the update where {condition} is {outcome[side]}"

    found = within(apply(fold.update, *state))
    return [Branch(text(*each), abstract(state, taken)) for each, taken in found.items()]


def _ways(
    term: Term, within: Callable[[Term], dict[tuple[Term, bool], Term]]
) -> Iterator[tuple[tuple[Term, bool], Term]]:
    def under(part: Term, when: Callable[[Term], Term]) -> Iterator[tuple[tuple[Term, bool], Term]]:
        return ((branch, when(taken)) for branch, taken in within(part).items())

    def inside(
        function: Term, around: Callable[[Term], Term]
    ) -> Iterator[tuple[tuple[Term, bool], Term]]:
        bound, body = function.args
        return under(body, lambda taken: around(abstract([bound], taken)))

    args = term.args
    yield from under(args[0], lambda taken: taken) if args and term.op is not Op.LAMBDA else ()
    match term.op:
        case Op.ITE:
            for side, test in (True, args[0]), (False, make(Op.NOT, args[0])):
                yield from [((term, side), test)] * bool(args[0].free)
                yield from under(args[2 - side], lambda taken, t=test: conjoin([t, taken]))  # type: ignore[misc]
        case Op.CASE:
            some = make(Op.CASE, args[0], FALSE, abstract([args[2].args[0]], TRUE))
            yield from [((term, True), some), ((term, False), make(Op.NOT, some))]
            yield from under(args[1], lambda taken: conjoin([make(Op.NOT, some), taken]))
            yield from inside(args[2], lambda taken: make(Op.CASE, args[0], FALSE, taken))
        case Op.LAMBDA if is_discrete(args[0].type):
            yield from inside(term, lambda taken: make(Op.EXISTS, taken))
        case Op.LAMBDA | Op.NAMED:
            pass
        case _:
            for arg in args[1:]:
                yield from under(arg, lambda taken: taken)


class Coverage:
    """The goals that are still to be reached."""

    def __init__(self, goals: Iterable[Goal]) -> None:
        self.open = dict.fromkeys(goals)
        self._tests: WeakKeyDictionary[World, dict[Branch, Callable[..., bool]]]
        self._tests = WeakKeyDictionary()

    def reached_by(
        self, world: World, memory: Concrete, answers: Sequence[Concrete], x: Concrete, y: bool
    ) -> Iterator[Goal]:
        """The open goals that a step reaches. `answers` are those before it, if they are known."""
        for goal in self.open:
            if isinstance(goal, Label):
                sizes = world.universe.sizes.items()
                is_reached = goal.label == y and goal.size in (None, *sizes)
            elif isinstance(goal, Mistake):
                is_reached = goal.called != y and any(
                    not world.may_predict(h, x, y) for h in answers
                )
            else:
                is_reached = False
                with contextlib.suppress(UndefinedError):
                    is_reached = self._test(world, goal)(memory, x, y)
            if is_reached:
                yield goal

    def close(self, goals: Iterable[Goal]) -> None:
        for goal in goals:
            self.open.pop(goal, None)

    def _test(self, world: World, branch: Branch) -> Callable[..., bool]:
        tests = self._tests.setdefault(world, {})
        if branch not in tests:
            evaluator = Evaluator(world.universe, meter=world.meter, parameters=world.parameters)
            tests[branch] = evaluator.function(branch.taken, 3)
        return tests[branch]
