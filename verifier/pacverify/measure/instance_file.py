"""Instances as JSON. docs/audit.md describes the two formats."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from pacspec.core.types import BOOL, INT, REAL, MapType, Shape, Sort, Type, is_set
from pacspec.evaluate.describe import to_json
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.read import from_json
from pacspec.evaluate.universe import Concrete, Universe, size_for
from pacspec.learning.machine import Machine
from pacverify.errors import InputError
from pacverify.measure import classes
from pacverify.measure.instance import (
    ForbiddenError,
    Instance,
    Point,
    require_example,
    require_target,
)
from pacverify.results.structure import Structure
from pacverify.support.typed_numbers import exact, plainly, whole, with_exact_decimals

MOST_ELEMENTS = 5000  # possible edges, or hypotheses
MOST_POINTS = 20_000
_LISTED_IN_FULL = 300_000  # elements in all; past this, large sets are written as complements
_REMARKS = ("format", "name", "note", "parameters")  # the caller has fixed the machine at these
_LOSSES: dict[str, Callable[[Any, Any], Any]] = {
    "zero_one": lambda y, guess: int(y != guess),
    "square": lambda y, guess: (y - guess) ** 2,
}


def _fields(data: Any, where: str, needed: Sequence[str], optional: Sequence[str] = ()) -> None:
    if not isinstance(data, Mapping):
        raise InputError(f"{where} must be an object with the fields {', '.join(needed)}.")
    for name in needed:
        if name not in data:
            raise InputError(f"{where} has no field {name!r}. It needs {', '.join(needed)}.")
    for name in data:
        if name not in (*needed, *optional):
            raise InputError(f"{where} has the unknown field {name!r}.")


def _listed(data: Any, where: str, most: int) -> Sequence[Any]:
    if not isinstance(data, list | tuple) or not data:
        raise InputError(f"{where} must be a list that is not empty.")
    if len(data) > most:
        raise InputError(f"{where} has {len(data):,} entries, and the limit is {most:,}.")
    return data


def _entries(data: Mapping[str, Any], *needed: str) -> Iterator[tuple[str, Any, Fraction]]:
    """Each entry of the distribution, with its place and its mass."""
    total = Fraction(0)
    for at, entry in enumerate(_listed(data["distribution"], "distribution", MOST_POINTS)):
        where = f"distribution[{at}]"
        _fields(entry, where, [*needed, "mass"], ["label"] if needed != ("x", "y") else [])
        if (mass := exact(entry["mass"], f"{where}.mass")) < 0:
            raise InputError(f"{where}.mass is negative: {plainly(mass)}.")
        total = exact(total + mass, "the common denominator of each distribution[...].mass")
        yield where, entry, mass
    if total != 1:
        raise InputError(
            f"distribution: the masses sum to {plainly(total)}, not to 1. "
            'A mass with no exact decimal is written as text: "1/3".'
        )


def _example_field(machine: Machine) -> str:
    key = machine.problem.example.key if isinstance(machine.problem.example, MapType) else None
    return "graph" if isinstance(key, Sort) and key.shape is not Shape.PLAIN else "example"


def is_table(data: Any) -> bool:
    return isinstance(data, Mapping) and isinstance(data.get("hypotheses"), list | tuple)


def is_binary(table: Mapping[str, Any]) -> bool:
    """Whether a table asks only for yes or no, under the 0-1 loss."""
    predictions, labels, loss = _table(table)
    return loss == "zero_one" and {*(y for _, y, _ in labels)}.union(*predictions) <= {0, 1}


def read(data: Any, machine: Machine, structure: Structure) -> Instance:
    if isinstance(data, Mapping) and data.get("format", 1) != 1:
        raise InputError(f"format is {data['format']}, and this release reads format 1.")
    if is_table(data):
        with _blaming(lambda part: "hypotheses"):
            return _read_table(data, machine, structure)
    counted = {sort.counted: sort for sort in machine.sorts}
    _fields(data, f"an instance for {machine.name}", [*counted, "target", "distribution"], _REMARKS)
    universe = Universe({
        name: whole(data[name], name, 0, size_for(sort, MOST_ELEMENTS + 1) - 1)
        for name, sort in counted.items()
    })  # fmt: skip

    def value(type_: Type, given: Any, where: str) -> Concrete:
        try:
            return from_json(universe, type_, with_exact_decimals(given, where))
        except (ValueError, ZeroDivisionError) as error:
            raise InputError(f"{where}: {error}.") from None

    spec, field = Executable(machine, universe), _example_field(machine)
    target, points = value(machine.problem.concept, data["target"], "target"), []
    with _blaming(str):
        require_target(spec, target)
    for where, entry, mass in _entries(data, field):
        x = value(machine.problem.example, entry[field], f"{where}.{field}")
        y = value(BOOL, entry.get("label", spec.label(target, x)), f"{where}.label")
        # The instance checks this too, but it cannot say where, and has no entry of mass 0.
        with _blaming({"example": f"{where}.{field}", "label": f"{where}.label"}.__getitem__):
            require_example(spec, target, x, y)
        points += [Point(x, y, mass)] if mass else []
    return Instance(spec, structure, target, points)


@contextlib.contextmanager
def _blaming(field_of: Callable[[str], str]) -> Iterator[None]:
    try:
        yield
    except ForbiddenError as error:
        raise InputError(f"{field_of(error.part)}: {error}.") from None


def _table(data: Mapping[str, Any]) -> tuple[list[list[Any]], list[tuple[int, Any, Fraction]], str]:
    _fields(data, "an instance", ["hypotheses", "distribution"], ["loss", *_REMARKS])
    if (loss := data.get("loss", "zero_one")) not in list(_LOSSES):
        raise InputError(f"loss must be {' or '.join(_LOSSES)}, not {loss!r}.")

    def label(given: Any, where: str) -> Any:
        is_name = isinstance(given, str) and loss == "zero_one" and not given.isdecimal()
        return given if is_name or isinstance(given, int) else exact(given, where)

    predictions = [
        [label(each, f"hypotheses[{h}]") for each in _listed(row, f"hypotheses[{h}]", MOST_POINTS)]
        for h, row in enumerate(_listed(data["hypotheses"], "hypotheses", MOST_ELEMENTS))
    ]
    if len({*map(len, predictions)}) > 1:
        raise InputError("hypotheses: each must list one prediction for every input.")
    labels = [
        (whole(e["x"], f"{at}.x", 0, len(predictions[0]) - 1), label(e["y"], f"{at}.y"), mass)
        for at, e, mass in _entries(data, "x", "y")
    ]
    return predictions, [each for each in labels if each[2]], loss


def _read_table(data: Mapping[str, Any], machine: Machine, structure: Structure) -> Instance:
    predictions, labels, loss = _table(data)
    concept, example = machine.problem.concept, machine.problem.example
    entries = BOOL, REAL, *[INT] * (loss == "zero_one")
    fits = example in [MapType(concept, each) for each in entries] and machine.answers_with_concepts
    if machine.sorts != [concept] or not fits:
        raise InputError(f"hypotheses: {machine.name} does not choose from a table of hypotheses.")
    sort = machine.sorts[0]
    if sort.shape is not Shape.PLAIN:
        raise InputError(f"hypotheses: those of {machine.name} are pairs, so give `vertices`.")
    spec = Executable(machine, Universe({sort.counted: len(predictions)}))
    if not is_set(example):  # the learner is shown each hypothesis's loss
        points = [
            Point(tuple(_LOSSES[loss](y, h[x]) for h in predictions), True, mass)
            for x, y, mass in labels
        ]
        return classes.with_some_target(spec, structure, points, lambda h, point: point.x[h])
    if not is_binary(data):
        raise InputError(f"loss: {machine.name} takes labels 0 and 1, under the zero_one loss.")
    inputs = [([bool(h[x]) for h in predictions], bool(y), mass) for x, y, mass in labels]
    return classes.from_columns(spec, structure, inputs)


def written(instance: Instance) -> dict[str, Any]:
    """What `read` turns back into the same problem."""
    spec, points = instance.spec, instance.points
    machine, universe = spec.machine, spec.universe
    if columns := classes.as_columns(instance):
        return {
            **spec.parameters_json(),
            "hypotheses": [list(map(int, row)) for row in zip(*columns, strict=True)],
            "loss": "zero_one",
            "distribution": [
                {"x": at, "y": int(p.y), "mass": str(p.mass)} for at, p in enumerate(points)
            ],
        }

    def example(x: Concrete) -> Any:
        if isinstance(machine.problem.example, MapType) and is_set(machine.problem.example):
            count = universe.count(machine.problem.example.key)
            if count * len(points) > _LISTED_IN_FULL and 2 * x.bit_count() > count:
                return {"all_but": to_json(universe, machine.problem.example, (1 << count) - 1 ^ x)}
        return to_json(universe, machine.problem.example, x)

    return {
        **universe.sizes,
        **spec.parameters_json(),
        "target": to_json(universe, machine.problem.concept, instance.target),
        "distribution": [
            {_example_field(machine): example(p.x), "mass": str(p.mass)}
            | ({"label": p.y} if machine.problem.is_agnostic else {})
            for p in points
        ],
    }


def as_text(data: Mapping[str, Any]) -> str:
    """JSON with a line for each example and each hypothesis."""

    def field(name: str) -> str:
        if name == "distribution" or (name == "hypotheses" and is_table(data)):
            return "[\n" + ",\n".join(f"    {json.dumps(each)}" for each in data[name]) + "\n  ]"
        return json.dumps(data[name])

    return "{\n" + ",\n".join(f"  {json.dumps(name)}: {field(name)}" for name in data) + "\n}\n"
