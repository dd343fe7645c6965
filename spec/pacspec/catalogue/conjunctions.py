"""Learning a conjunction of literals by elimination."""

from typing import Any, Generic, TypeVar

from pacspec import (
    FALSE,
    TRUE,
    Bool,
    Element,
    Learner,
    Record,
    Set,
    State,
    Step,
    forall,
    implies,
    ite,
)

__all__ = ["Assignment", "Literals", "Variable", "conjunction", "conjunction_learner"]

Row = TypeVar("Row", bound=Set[Any])


class Literals(Record, Generic[Row]):
    """The variables that must be true, and those that must be false."""

    plain: Row
    negated: Row


def conjunction_learner(
    name: str,
    concept: type[Literals[Row]],
    row: type[Row],
    *,
    plain: bool = True,
    negated: bool = True,
) -> Learner[Literals[Row], Row]:
    """Start with every literal of the allowed signs, and drop those that a positive falsifies.

    An example is the set of the variables that are true.
    """
    allowed = concept(
        plain=row.where(lambda v: TRUE if plain else FALSE),
        negated=row.where(lambda v: TRUE if negated else FALSE),
    )
    return Learner(
        name,
        concept=concept,
        example=row,
        label=lambda c, x: (c.plain <= x) & (c.negated <= ~x),
        start=allowed,
        update=lambda h, x, y: ite(y, concept(plain=h.plain & x, negated=h.negated - x), h),
        targets=lambda c: TRUE if plain and negated else _among(c, allowed),
    )


def _among(few: Literals[Row], many: Literals[Row]) -> Bool:
    return (few.plain <= many.plain) & (few.negated <= many.negated)


class Variable(Element):
    """A boolean variable."""


class Assignment(Set[Variable]):
    """The variables that are true."""


Conjunction = Literals[Assignment]
conjunction = conjunction_learner("conjunction", Conjunction, Assignment)


@conjunction.each_step
def positive_if_satisfied(s: Step[Conjunction, Assignment]) -> Bool:
    """An example is positive exactly when it falsifies no literal of the target."""
    falsified = s.target.plain.some(lambda v: ~s.x.has(v)) | s.target.negated.some(s.x.has)
    return s.y == ~falsified


@conjunction.invariant
def keeps_true_literals(s: State[Conjunction, Assignment]) -> Bool:
    """h always has every literal of the target."""
    return _among(s.target, s.h)


@conjunction.each_step
def only_drops_literals(s: Step[Conjunction, Assignment]) -> Bool:
    """No step adds a literal."""
    return _among(s.after, s.before)


@conjunction.invariant(using=[keeps_true_literals])
def one_sided(s: State[Conjunction, Assignment]) -> Bool:
    """h never calls a negative example positive."""
    label = conjunction.label
    return forall(Assignment, lambda x: implies(label(s.h, x), label(s.target, x)))


@conjunction.invariant(using=[keeps_true_literals])
def consistent(s: State[Conjunction, Assignment]) -> Bool:
    """h fits every example seen."""
    return s.every(lambda x, y: conjunction.label(s.h, x) == y)


@conjunction.invariant
def tightest(s: State[Conjunction, Assignment]) -> Bool:
    """h has every literal of every conjunction that fits the examples seen."""
    return forall(
        Conjunction,
        lambda c: implies(s.every(lambda x, y: conjunction.label(c, x) == y), _among(c, s.h)),
    )
