"""What a claim sees of a run: a state, or a step."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic

from pacspec.core.ops import Op
from pacspec.core.terms import (
    Role,
    Term,
    abstract,
    apply,
    close,
    constant,
    make,
    provided,
    successor,
    variable,
)
from pacspec.core.types import BOOL, INT, REAL, Type
from pacspec.lang.scalars import Bool, Int, Number, Real, formula, real
from pacspec.lang.value import Value, trace, wrap
from pacspec.learning.batches import Batch
from pacspec.learning.machine import Machine

if TYPE_CHECKING:  # defaults for type variables reach `typing` only in Python 3.13
    from typing_extensions import TypeVar

    C = TypeVar("C", bound=Value)
    X = TypeVar("X", bound=Value, default=C)
    M = TypeVar("M", default=C)
    H = TypeVar("H", bound=Value, default=C)
else:
    from typing import TypeVar

    C, X, M, H = TypeVar("C"), TypeVar("X"), TypeVar("M"), TypeVar("H")


class Annotation:
    """The type arguments are for the type checker alone, so any number of them will do."""

    def __class_getitem__(cls, arguments: object) -> Any:
        return cls


def _shown_as(name: str, term: Term) -> Term:
    return term if term.op is Op.VARIABLE else make(Op.NAMED, term, payload=Role(name))


class _View:
    def __init__(self, machine: Machine, count: Term | None) -> None:
        """A claim sees any moment of the run. Its reasons see the one after `count` examples."""
        self._machine = machine
        self._run = machine.run
        self._count = count or self._run.length
        self._memory = self._run.memory if count is None else self._memory_after(count)
        self._choices: list[tuple[Term, Term]] = []
        self._counts_mistakes = False

    def _memory_after(self, count: Term) -> Term:
        return self._machine.algorithm.memory_after(self._run.examples, self._run.labels, count)

    def _seen(self, memory: Term, name: str = "") -> Any:
        if self._machine.algorithm.fold is None:
            return Batch(memory)
        return wrap(_shown_as(name, memory) if name else memory)

    def _hypothesis(self, name: str, memory: Term) -> Term:
        if self._machine.algorithm.read is not None:
            return _shown_as(name, apply(self._machine.algorithm.read, memory))
        choice = variable(name, self._machine.algorithm.hypothesis)
        self._choices.append((choice, self._machine.algorithm.may_choose(memory, choice)))
        return choice

    def _for_every_choice(self, claimed: Term) -> Term:
        for choice, allowed in reversed(self._choices):
            if choice in claimed.free:
                claimed = close([choice], provided([allowed], claimed))
        return claimed

    def _over_history(self, function: Callable[..., object], returns: Type) -> Term:
        traced = trace(
            function, self._machine.problem.example, BOOL, returns=returns, what="the function"
        )
        i = variable("i", INT)
        label = apply(self._run.labels, i)
        shown = make(Op.NAMED, label, i, payload=Role("y[{0}]"))
        return abstract([i], apply(traced, apply(self._run.examples, i), shown))


class State(_View, Annotation, Generic[C, X, M, H]):
    """A moment in a run. Its types are of a concept, an example, the memory and a hypothesis."""

    def __init__(self, machine: Machine, count: Term | None = None) -> None:
        super().__init__(machine, count)
        self.target: C = wrap(self._run.target)
        self.memory: M = self._seen(self._memory)
        self.h: H = wrap(self._hypothesis("h", self._memory))
        self.count: Int = wrap(self._count)

    @property
    def mistakes(self) -> Int:
        """How often it was wrong, or could have been, about an example that it then saw."""
        run, i, self._counts_mistakes = self._run, variable("i", INT), True
        erred = self._machine.algorithm.may_err(
            self._memory_after(i), apply(run.examples, i), apply(run.labels, i)
        )
        each = abstract([i], make(Op.ITE, erred, constant(1), constant(0)))
        count: Int = wrap(_shown_as("mistakes", make(Op.TOTAL, self._count, each)))
        return count

    def every(self, holds: Callable[[X, Bool], Bool]) -> Bool:
        """`holds(x, y)` for every example seen so far."""
        return formula(Op.EVERY, self._count, self._over_history(holds, BOOL))

    def some(self, holds: Callable[[X, Bool], Bool]) -> Bool:
        """`holds(x, y)` for some example seen so far."""
        return ~self.every(lambda x, y: ~holds(x, y))

    def total(self, value: Callable[[X, Bool], Number]) -> Real:
        """The sum of `value(x, y)` over the examples seen so far."""
        return real(Op.TOTAL, self._count, self._over_history(value, REAL))


class Step(_View, Annotation, Generic[C, X, M, H]):
    """One update: the example (x, y), and the hypothesis and memory before and after it."""

    def __init__(self, machine: Machine, count: Term | None = None) -> None:
        super().__init__(machine, count)
        run = self._run
        x, y = apply(run.examples, self._count), apply(run.labels, self._count)
        if fold := machine.algorithm.fold:
            updated = apply(fold.update, self._memory, x, y)
        else:
            updated = self._memory_after(successor(self._count))
        self.target: C = wrap(run.target)
        self.x: X = wrap(_shown_as("x", x))
        self.y: Bool = wrap(_shown_as("y", y))
        self.memory_before: M = self._seen(self._memory)
        self.memory_after: M = self._seen(updated, "memory′")
        self.before: H = wrap(self._hypothesis("h", self._memory))
        self.after: H = wrap(self._hypothesis("h′", updated))

    @property
    def mistake(self) -> Bool:
        """Whether it was wrong about x before it saw y, or could have been."""
        self._counts_mistakes = True
        erred = self._machine.algorithm.may_err(self._memory, self.x._term, self.y._term)
        mistake: Bool = wrap(_shown_as("mistake", erred))
        return mistake
