"""The one-line guarantees count a class of any finite type, or only a part of it."""

import math
from pathlib import Path

import pytest

import pacverify
from tests.outcomes import why_unknown

USUAL = {"epsilon": "0.1", "delta": "0.05", "size": 3}
TYPES = """
    from pacspec import *
    from pacspec.catalogue.agnostic import erm_pac
    from pacspec.catalogue.realizable import finite_class_pac

    class Item(Element): ...

    class Both(Record):
        one: Item
        flag: Bool
"""
ERM = """
    class Totals(Map[{concept}, Real]): ...

    def says(h, x):
        return {says}

    it = Learner(
        "it", concept={concept}, example=Item, label=says, noisy=True,
        start=Totals.of(lambda h: 0), minimise=lambda totals, h: totals[h],
        update=lambda totals, x, y: Totals.of(lambda h: totals[h] + ite(says(h, x) == y, 0, 1)),
    )

    def mistakes(s, h):
        return s.total(lambda x, y: ite(says(h, x) == y, 0, 1))

    @it.invariant
    def counts(s):
        return forall({concept}, lambda g: s.memory[g] == mistakes(s, g))

    @it.invariant(using=[counts])
    def least(s):
        return forall({concept}, lambda g: mistakes(s, s.h) <= mistakes(s, g))

    erm_pac(it, least)
"""
SINGLETONS = """
    def is_small(g):
        return g.every(lambda a: g.every(lambda b: a == b))

    it = Learner(
        "it", concept=Set[Item], example=Item, label=lambda g, x: g.has(x), targets=is_small,
        start=Set[Item].empty(), update=lambda h, x, y: ite(y, h.plus(x), h),
    )

    @it.invariant
    def sound(s):
        return s.h <= s.target

    @it.invariant(using=[sound])
    def stays(s):
        return it.may_be_target(s.h)

    @it.invariant(using=[sound])
    def consistent(s):
        return s.every(lambda x, y: s.h.has(x) == y)

    finite_class_pac(it, consistent, {arguments})
"""


@pytest.mark.parametrize(
    ("concept", "says", "count"),
    [
        ("Set[Item]", "h.has(x)", 8),
        ("Map[Item, Item]", "h[x] == x", 27),
        ("Both", "(h.one == x) == h.flag", 6),
        ("Maybe[Item]", "h.some(lambda one: one == x)", 4),
        ("Map[Item, Maybe[Both]]", "h[x].some(lambda both: both.flag)", 343),
        ("Set[Set[Item]]", "h.every(lambda clause: clause.has(x))", 256),
    ],
)
def test_erm_pac_takes_any_finite_type(concept, says, count, write):
    path = write("it.py", TYPES + ERM.format(concept=concept, says=says))
    (row,) = pacverify.bound(learner=f"{path}:it", **USUAL)
    assert row.samples == math.ceil(200 * math.log(40 * count))


def test_only_the_possible_targets_are_counted(write):
    path = write("it.py", TYPES + SINGLETONS.format(arguments="stays=stays"))
    (row,) = pacverify.bound(learner=f"{path}:it", **USUAL)
    assert row.samples == math.ceil(10 * math.log(20 * 4))


@pytest.mark.parametrize(
    "arguments",
    [
        "stays=stays, size=2",
        "stays=stays, size=0",
        "stays=consistent",
        "stays=stays, among=Set[Set[Item]].where(lambda h: h == Set[Item].empty())",
    ],
)
def test_too_small_a_count_is_not_proved(arguments, write):
    path = write("it.py", TYPES + SINGLETONS.format(arguments=arguments))
    (result,) = pacverify.check(path, select="it.realizable_pac")
    assert "too few facts cited" in why_unknown(result)
    assert "it.py:" in result.location
    assert ("`counted` must show" in result.evidence.get("hint", "")) == ("size" in arguments)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("among=everything(Set[Item])", "needs the invariant"),
        ("stays=stays, exact=True", "counts the whole class"),
    ],
)
def test_a_wrong_use_is_refused(arguments, said, write):
    with pytest.raises(pacverify.InputError, match=said):
        pacverify.check(write("it.py", TYPES + SINGLETONS.format(arguments=arguments)))


def test_the_examples_of_parities_and_of_a_host_graph():
    examples = Path(__file__).parents[2] / "examples"
    assert pacverify.check(examples / "parity_spec.py", examples / "host_graph_spec.py")
    host = {"host": [[0, 1], [1, 2], [2, 3], [3, 4]]}
    learner = f"{examples}/host_graph_spec.py:hosted"
    (row,) = pacverify.bound(learner=learner, parameters=host, **{**USUAL, "size": 50})
    assert row.samples == math.ceil(10 * math.log(20 * 2**4))
    with pytest.raises(pacverify.InputError, match=r"a graph as \[\[0, 1\]"):
        pacverify.bound(learner=learner, parameters={"host": "0-1,1-2"}, **USUAL)
