"""What a claim sees of a run: a state, or a step."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic

from pacspec.lang.machine import Machine
from pacspec.lang.ops import Op
from pacspec.lang.scalars import Bool, Int, Number, Real, formula, real
from pacspec.lang.terms import Term, abstract, apply, close, make, provided, variable
from pacspec.lang.types import BOOL, INT, REAL, Type
from pacspec.lang.value import Value, trace, wrap

if TYPE_CHECKING:  # defaults for type variables reach `typing` only in Python 3.13
    from typing_extensions import TypeVar

    C = TypeVar("C", bound=Value)
    X = TypeVar("X", bound=Value, default=C)
    M = TypeVar("M", bound=Value, default=C)
else:
    from typing import TypeVar

    C, X, M = TypeVar("C"), TypeVar("X"), TypeVar("M")


class Annotation:
    """The type arguments are for the type checker alone, so any number of them will do."""

    def __class_getitem__(cls, arguments: object) -> Any:
        return cls


def _shown_as(name: str, term: Term) -> Term:
    return term if term.op is Op.VARIABLE else make(Op.NAMED, term, payload=name)


class _View:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._run = machine.run
        self._choices: list[tuple[Term, Term]] = []

    def _hypothesis(self, name: str, memory: Term) -> Term:
        if self._machine.hypothesis is not None:
            return _shown_as(name, apply(self._machine.hypothesis, memory))
        choice = variable(name, self._machine.concept)
        self._choices.append((choice, self._machine.may_choose(memory, choice)))
        return choice

    def _for_every_choice(self, claimed: Term) -> Term:
        for choice, allowed in reversed(self._choices):
            if choice in claimed.free:
                claimed = close([choice], provided([allowed], claimed))
        return claimed

    def _over_history(self, function: Callable[..., object], returns: Type) -> Term:
        traced = trace(function, self._machine.example, BOOL, returns=returns, what="the function")
        i = variable("i", INT)
        label = apply(self._run.labels, i)
        shown = make(Op.NAMED, label, i, payload="y[{0}]")
        return abstract([i], apply(traced, apply(self._run.examples, i), shown))


class State(_View, Annotation, Generic[C, X, M]):
    """A moment in a run. Its types are those of a concept, an example and the memory."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.target: C = wrap(self._run.target)
        self.memory: M = wrap(self._run.memory)
        self.h: C = wrap(self._hypothesis("h", self._run.memory))
        self.count: Int = wrap(self._run.length)

    def every(self, holds: Callable[[X, Bool], Bool]) -> Bool:
        """`holds(x, y)` for every example seen so far."""
        return formula(Op.EVERY, self._run.length, self._over_history(holds, BOOL))

    def some(self, holds: Callable[[X, Bool], Bool]) -> Bool:
        """`holds(x, y)` for some example seen so far."""
        return ~self.every(lambda x, y: ~holds(x, y))

    def total(self, value: Callable[[X, Bool], Number]) -> Real:
        """The sum of `value(x, y)` over the examples seen so far."""
        return real(Op.TOTAL, self._run.length, self._over_history(value, REAL))


class Step(_View, Annotation, Generic[C, X, M]):
    """One update: the example (x, y), and the hypothesis and memory before and after it."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        run = self._run
        x, y = apply(run.examples, run.length), apply(run.labels, run.length)
        updated = apply(machine.update, run.memory, x, y)
        self.target: C = wrap(run.target)
        self.x: X = wrap(_shown_as("x", x))
        self.y: Bool = wrap(_shown_as("y", y))
        self.memory_before: M = wrap(run.memory)
        self.memory_after: M = wrap(_shown_as("memory′", updated))
        self.before: C = wrap(self._hypothesis("h", run.memory))
        self.after: C = wrap(self._hypothesis("h′", updated))
