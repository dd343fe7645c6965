"""The values of a learner's parameters, at one size."""

from __future__ import annotations

from collections.abc import Mapping

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term
from pacspec.core.types import BOOL, MapType, MaybeType, RecordType, Sort, Type
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.read import from_json
from pacspec.evaluate.universe import Concrete, Universe, size_for, sizes_for
from pacspec.lang.show import show
from pacspec.learning.machine import Machine


class UnfitError(NotComputableError):
    """At this size a parameter has no such value, or its assumption fails."""


def read_values(machine: Machine, universe: Universe) -> dict[Term, Concrete]:
    values: dict[Term, Concrete] = {}
    for each in machine.problem.parameters:
        if each.payload not in machine.values:
            raise UnfitError(f"its parameter {each.payload} has no value")
        try:
            values[each] = from_json(universe, each.type, machine.values[each.payload])
        except ValueError as error:
            raise UnfitError(f"{each.payload}: {error}") from None
    return values


def is_met(given: Term, universe: Universe, values: Mapping[Term, Concrete]) -> bool:
    try:
        return bool(Evaluator(universe).value(given, values))
    except UndefinedError:
        return False


def values_in(machine: Machine, universe: Universe) -> dict[Term, Concrete]:
    values = read_values(machine, universe)
    for given in machine.problem.givens:
        if not is_met(given, universe, values):
            raise UnfitError(f"it assumes that {show(given)}, which is false at this size")
    return values


def sizes_holding(machine: Machine, sizes: Mapping[str, int]) -> dict[str, int]:
    """The nearest sizes at which the values exist. A set needs room, and a map fixes a size."""
    room, fixed = dict(sizes), {}

    def visit(type_: Type, data: object) -> None:
        match type_, data:
            case Sort(counted=counted), int(last) | [_, int(last)]:
                first = data[0] if isinstance(data, list) and type(data[0]) is int else last
                room[counted] = max(room[counted], first + 1, last + 1)
            case MapType(key, entry), list(items) | {"all_but": list(items)}:
                if entry is not BOOL and isinstance(key, Sort):
                    fixed[key.counted] = size_for(key, len(items))
                for item in items:
                    visit(key if entry is BOOL else entry, item)
            case RecordType(names=names, fields=fields), dict(parts):
                for name, field in zip(names, fields, strict=True):
                    visit(field, parts.get(name))
            case MaybeType(held), {"some": inside} | inside:
                visit(held, inside)

    for each in machine.problem.parameters:
        visit(each.type, machine.values.get(each.payload))
    return room | fixed


def sizes_near(machine: Machine, elements: int) -> dict[str, int]:
    return sizes_holding(machine, sizes_for(machine.sorts, elements))
