"""Parameters: values that stay the same throughout a claim, which then holds for all of them."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from pacspec.core.errors import Location, SpecError, here
from pacspec.core.ops import Op
from pacspec.core.terms import TRUE, Term, apply, variable
from pacspec.core.types import BOOL, is_comparable
from pacspec.lang import scalars
from pacspec.lang.scalars import Bool
from pacspec.lang.value import Value, trace, type_of, wrap

V = TypeVar("V", bound=Value)

# Statements and counterexamples use these names for other things.
_TAKEN = ("G", "D", "X", "Y", "x", "y", "h", "m", "memory", "epsilon", "delta")
_serials = itertools.count()


class Parameter(str):
    """The name of a parameter's variable, with the rest of its declaration."""

    assumption: Term  # value ↦ Bool
    default: object
    location: Location
    serial: int


def parameter(
    name: str,
    kind: type[V],
    *,
    given: Callable[[V], Bool] = lambda value: scalars.TRUE,
    default: object = None,
) -> V:
    """Any value of the type that satisfies `given`, which may speak of earlier parameters.

    `default` is the value at which code is run, unless another is set.
    """
    if not isinstance(name, str) or not name.isidentifier():
        raise SpecError("a parameter needs a name.", 'Write parameter("margin", Real).')
    if name in _TAKEN:
        raise SpecError(f"`{name}` already has a meaning in claims.", "Give it another name.")
    if not is_comparable(type_ := type_of(kind)):
        raise SpecError(
            f"a parameter must be a value that can be written out, and {type_} is not.",
            "Use a number, or sets and maps of a sort.",
        )
    if isinstance(given, Value):
        raise SpecError("`given` is a function.", f"Write given=lambda {name}: {name} > 0, say.")
    declared = Parameter(name)
    declared.assumption = trace(given, type_, returns=BOOL, what="`given`")
    declared.default, declared.location, declared.serial = default, here(), next(_serials)
    require_closed(
        f"the assumption about {name}", declared.assumption, parameters_in(declared.assumption)
    )
    value: V = wrap(variable(declared, type_))
    return value


def is_parameter(term: Term) -> bool:
    return term.op is Op.VARIABLE and isinstance(term.payload, Parameter)


def parameters_in(*terms: Term) -> tuple[Term, ...]:
    """With those that their assumptions speak of, in the order in which they were declared."""
    direct = {free for term in terms for free in term.free if is_parameter(free)}
    found = direct.union(*(parameters_in(each.payload.assumption) for each in direct))
    return tuple(sorted(found, key=lambda each: each.payload.serial))


def assumption_of(parameter: Term) -> Term:
    return apply(parameter.payload.assumption, parameter)


def assumptions_of(parameters: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(each for each in map(assumption_of, parameters) if each is not TRUE)


def require_distinct_names(variables: Sequence[Term], location: Location | None = None) -> None:
    names = [each.payload for each in variables]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise SpecError(f"two parameters are called `{twice}`.", "Rename one.", location)


def require_closed(what: str, term: Term, scope: Iterable[Term]) -> None:
    strays = term.free.difference(scope)
    if names := sorted(each.payload for each in strays if is_parameter(each)):
        raise SpecError(
            f"{what} uses the parameter `{names[0]}`, which is not among the learner's.",
            f"Give the learner parameters=[{', '.join(names)}], beside any others.",
        )
    if strays:
        raise SpecError(f"{what} uses a symbolic value that was made outside it.")
