"""Fix a learner's parameters at the values that a user has typed, so that it can be run."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Mapping

from pacspec.core.errors import NotComputableError, SpecError
from pacspec.core.terms import Term, sorts_of
from pacspec.evaluate.parameters import is_met, read_values, sizes_near
from pacspec.evaluate.universe import Universe
from pacspec.lang.parameters import parameters_in
from pacspec.lang.show import show
from pacspec.lang.value import Value
from pacspec.learning.code import AboutCode
from pacspec.learning.guarantees import SampleSize
from pacspec.learning.machine import Machine, data_text
from pacverify.errors import InputError
from pacverify.support.files import parsed_json
from pacverify.support.loading import describe
from pacverify.support.typed_numbers import with_exact_decimals

_MOST_ELEMENTS = 1000


def at_values(machine: Machine, given: Mapping[str, object] | None) -> Machine:
    """Raises InputError unless each has a value of its type, of which its assumption can hold."""
    try:
        typed = machine.general.fixed(given)
    except SpecError as error:
        is_declared = error.location in (
            each.payload.location for each in machine.problem.parameters
        )
        raise InputError(
            describe(error) if is_declared else f"{error.problem} {error.repair}"
        ) from None
    if not typed.values:
        return typed
    fixed = typed.fixed({name: _data(each, name) for name, each in typed.values.items()})
    universe = Universe(sizes_near(fixed, 1))
    if max(universe.sizes.values(), default=0) > _MOST_ELEMENTS:
        raise InputError(
            f"a parameter may speak of at most {_MOST_ELEMENTS:,} elements or vertices."
        )
    try:
        values = read_values(fixed, universe)
    except NotComputableError as error:
        raise InputError(
            f"{error}. Write a value as in an instance file, such as 1/2 or [[0, 1]]."
        ) from None
    for assumed in machine.problem.givens:
        with contextlib.suppress(NotComputableError):  # whatever runs the learner will say so
            if not sorts_of(assumed) and not is_met(assumed, universe, values):
                raise _unmet(fixed, assumed, "")
    return fixed


def require_fit(machine: Machine, universe: Universe) -> None:
    """Of a machine that has its values, at the size that a user has asked about."""
    try:
        values = read_values(machine, universe)
        for assumed in machine.problem.givens:
            if not is_met(assumed, universe, values):
                raise _unmet(machine, assumed, f" ({universe})")
    except NotComputableError as error:
        raise InputError(f"{machine.name} cannot be run at this size: {error}.") from None


def _unmet(machine: Machine, assumed: Term, where: str) -> InputError:
    about = [each.payload for each in parameters_in(assumed)] or [
        machine.problem.parameters[0].payload
    ]
    at = ", ".join(f"{name} = {data_text(machine.values[name])}" for name in about)
    problem = f"{machine.name} assumes that {show(assumed)}, which is false at {at}{where}."
    repair = f"Give {about[-1]} a value that meets it."
    return InputError(describe(SpecError(problem, repair, about[-1].location)))


def _data(given: object, name: str) -> object:
    """Text is a number, true, false, nothing, or JSON."""
    if isinstance(given, Value):
        raise InputError(
            f"{name}: a value is plain data, such as 1/2 or [[0, 1]], and not `{given!r}`."
        )
    if isinstance(given, str):
        words = {"true": True, "false": False, "nothing": None, "null": None}
        if (text := given.strip()).lower() in words:
            return words[text.lower()]
        if text.startswith(("[", "{")):
            given = parsed_json(text, name)
        elif re.search(r"\d\s*[-→,]\s*\d", text):
            raise InputError(
                f"{name} is {text!r}. Write a number as 0.1 or 1/10, a set as [0, 2], and a graph "
                "as [[0, 1], [1, 2]]."
            )
    return with_exact_decimals(getattr(given, "tolist", lambda: given)(), name)


def runnable(claim: AboutCode | SampleSize) -> Machine:
    """Its learner, at the values that the claim gave."""
    return at_values(claim.machine, claim.machine.values)
