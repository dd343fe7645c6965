"""Find a learner's theorems about sample sizes, and apply them to one class."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pacspec.evaluate.parameters import values_in
from pacspec.evaluate.universe import Universe
from pacspec.lang.claims import Claim
from pacspec.lang.parameters import is_parameter
from pacspec.lang.provable import Provable, claims_under
from pacspec.learning.guarantees import Learns
from pacspec.learning.machine import Machine
from pacverify.decide.ids import require_unambiguous
from pacverify.decide.parameters import require_fit
from pacverify.errors import InputError
from pacverify.measure.sizes import Sized, premises_of
from pacverify.support.typed_numbers import MOST_VERTICES, Typed, power, whole

_MOST_CLASS_BITS = 10_000_000


def guarantees_of(machine: Machine, claims: Sequence[Claim]) -> list[Learns]:
    theorems = [c for c in claims if isinstance(c, Learns) and c.machine is machine.general]
    require_unambiguous(theorems)
    return list({theorem.id: theorem for theorem in theorems}.values())


def for_any_distribution(theorems: Sequence[Learns]) -> list[Learns]:
    """What is assumed of sizes and parameters alone is checked with the bound."""
    return [t for t in theorems if all(is_parameter(v) for each in t.assumed for v in each.free)]


def sized(theorem: Learns, machine: Machine, universe: Universe) -> Sized:
    values = values_in(machine, universe)
    return Sized(
        theorem.bound, theorem.quantities, premises_of(theorem), universe, parameters=values
    )


def axioms_under(claim: Provable) -> tuple[str, ...]:
    return tuple(sorted({each.id for each in claims_under(claim) if each.proof is None}))


def universe_for(
    machine: Machine,
    vertices: Typed | None,
    class_size: Typed | None,
    size: Typed | Mapping[str, Typed] | None,
) -> Universe:
    """`size` is one number for every sort, or one for each by its plural."""
    counted = list(dict.fromkeys(sort.counted for sort in machine.sorts))
    sizes: dict[str, int] = {}
    if size is not None:
        each = size if isinstance(size, Mapping) else dict.fromkeys(counted, size)
        sizes = {name: whole(n, f"size {name}", 0, MOST_VERTICES) for name, n in each.items()}
    if vertices is not None:
        sizes["vertices"] = whole(vertices, "vertices", 0, MOST_VERTICES)
    if class_size is not None:
        base, exponent = power(class_size, "class-size")
        if (base - 1).bit_length() * exponent > _MOST_CLASS_BITS:
            raise InputError(f"class-size: the limit here is 2^{_MOST_CLASS_BITS}.")
        sizes["hypotheses"] = base**exponent
    if {*sizes} != {*counted}:
        flags = {"vertices": "--vertices N", "hypotheses": "--class-size K"}
        wanted = " and ".join(flags.get(name, f"--size {name}=N") for name in counted)
        raise InputError(f"{machine.name} takes {wanted or 'no size'}.")
    require_fit(machine, universe := Universe(sizes))
    return universe
