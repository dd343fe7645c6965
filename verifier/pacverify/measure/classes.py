"""A finite class as a table of what each hypothesis predicts, and the examples that say so."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from fractions import Fraction

from pacspec.core.ops import Op
from pacspec.core.terms import subterms
from pacspec.core.types import BOOL, Basic, MapType, Shape, Sort
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.universe import Concrete
from pacspec.learning.machine import Machine
from pacverify.measure.instance import (
    ForbiddenError,
    Instance,
    Point,
    require_example,
    require_target,
)
from pacverify.results.structure import Structure

Column = Sequence[bool]  # what each hypothesis predicts at one input

_ACROSS_ELEMENTS = (Op.FORALL, Op.EXISTS, Op.SUM, Op.SUBSET, Op.RANK)


def class_sort(machine: Machine) -> Sort | None:
    """The sort of hypotheses, if the learner's examples are sets of them."""
    concept = machine.problem.concept
    if isinstance(concept, Sort) and concept.shape is Shape.PLAIN and machine.answers_with_concepts:
        return concept if machine.problem.example == MapType(concept, BOOL) else None
    return None


def scores_each_alone(machine: Machine) -> bool:
    """Whether nothing in the spec lets one hypothesis, or their number, bear on another.

    Copies of the last hypothesis then change nothing, so a small class can stand for a large one.
    """
    # A parameter's value may name hypotheses, or be of one size.
    return not machine.problem.parameters and not any(
        term.op in _ACROSS_ELEMENTS
        or (term.op is Op.EQ and not isinstance(term.args[0].type, Basic))
        for term in subterms(*machine.terms)
    )


def column_of(spec: Executable, x: Concrete) -> Column:
    concepts = spec.universe.values(spec.machine.problem.concept)
    spec.meter.charge(len(concepts))
    return [spec.label(h, x) for h in concepts]


def example_for(spec: Executable, column: Column) -> Concrete | None:
    """The set of those that say yes, or of those that say no: whichever `label` reads that way."""
    assert isinstance(spec.machine.problem.example, MapType)
    yes = spec.universe.tabulate(spec.machine.problem.example, column)
    either = yes, (1 << len(column)) - 1 ^ yes
    return next((x for x in either if column_of(spec, x) == list(column)), None)


def from_columns(
    spec: Executable, structure: Structure, inputs: Sequence[tuple[Column, bool, Fraction]]
) -> Instance:
    """Each input has its label and its mass. Raises ForbiddenError if the spec rules them out."""
    points = [Point(example_for(spec, column), y, mass) for column, y, mass in inputs if mass]
    if any(point.x is None for point in points):
        raise ForbiddenError(
            "example",
            f"{spec.machine.name}'s label reads an example neither as the hypotheses that say yes "
            "nor as those that say no, so give `target` and the examples themselves",
        )
    return with_some_target(spec, structure, points)


def with_some_target(
    spec: Executable,
    structure: Structure,
    points: Sequence[Point],
    loss: Callable[[Concrete, Point], int | Fraction] | None = None,
) -> Instance:
    """The learner never sees the target, so any that the spec allows will do."""
    name, noisy = spec.machine.name, spec.machine.problem.is_agnostic
    concepts = spec.universe.values(spec.machine.problem.concept)
    why = f"none fits every label, and {name} " + (
        "adds its own noise" if spec.rate else "allows no noise"
    )
    for target in concepts:
        if noisy or all(spec.label(target, x) == y for x, y, _ in points):
            why = f"{name} assumes that no target comes with these examples"
            with contextlib.suppress(ForbiddenError):
                require_target(spec, target)
                for x, y, _ in points:
                    require_example(spec, target, x, y)
                break
    else:
        raise ForbiddenError("target", why)
    return Instance(spec, structure, target, points, loss)


def as_columns(instance: Instance) -> list[Column] | None:
    """None unless `from_columns` would make these very examples of them."""
    spec = instance.spec
    if spec.machine.sorts != [class_sort(spec.machine)]:
        return None
    columns = [column_of(spec, point.x) for point in instance.points]
    again = (example_for(spec, column) for column in columns)
    return columns if all(x == p.x for x, p in zip(again, instance.points, strict=True)) else None
