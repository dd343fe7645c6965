"""A mistake in a spec gets its line and its repair."""

import functools
import inspect
import math
from fractions import Fraction

import pytest

from pacspec import (
    TRUE,
    Bool,
    Element,
    Int,
    Learner,
    Map,
    Real,
    Record,
    Set,
    SpecError,
    forall,
    ite,
)
from pacspec.catalogue.graphs import Edge, Graph
from pacspec.catalogue.subgraph import within_target
from pacspec.catalogue.supergraph import supergraph


class Counted(Record):
    h: Graph
    count: Int


class Colour(Element): ...


def learner(**changes):
    parts = {
        "concept": Graph,
        "example": Graph,
        "label": lambda g, x: g <= x,
        "start": Graph.full(),
        "update": lambda h, x, y: h,
    }
    return Learner("learner", **parts | changes)


MISTAKES = [
    (lambda h, x, y: h & x if y else h, "Write ite(c, a, b)"),
    (lambda h, x, y: ite(y and (h <= x), x, h), "a & b for `and`"),
    (lambda h, x, y: ite(y or (h <= x), x, h), "a | b for `or`"),
    (lambda h, x, y: ite(not y, h, x), "~a for `not`"),
    (lambda h, x, y: ite(h == x == h, h, x), "in brackets"),
    (lambda h, x, y: ite(x in [h], h, x), "has no truth value yet"),
    (lambda h, x, y: Graph.where(lambda e: e in x), "Write s.has(e)"),
    (lambda h, x, y: ite(x in {h}, h, x), "set or dict cannot hold it"),
    (lambda h, x, y: ite(h.size() <= 0.5, h, x), 'Write Fraction("0.5")'),
    (lambda h, x, y: ite(0.1 * h.size() <= 1, h, x), 'Write Fraction("0.1")'),
    (lambda h, x, y: ite(math.log(h.size()) <= 1, h, x), "Use ln, exp and floor"),
    (lambda h, x, y: ite(len(h) == 0, h, x), "Write s.size()"),
    (lambda h, x, y: ite(all(x.has(e) for e in h), h, x), "s.every(lambda e"),
    (lambda h, x, y: ite(h is x, h, x), "If it came from `is`, write =="),
    (lambda h, x, y: ite(y & True, h, x), "write TRUE or FALSE"),
    (lambda h, x, y: ite(y, h, y), "must be Set[Edge], but `y` is Bool"),
    (lambda h, x, y: ite(h <= x & y, h, x), "in brackets"),
    (lambda h, x, y: h & Set[Colour].full(), "is Set[Colour]"),
    (lambda h, x, y: Graph(), "Graph.empty()"),
    (lambda h, x, y: Counted(h=h).h, "Write Counted(h=..., count=...)"),
    (lambda h, x, y: Counted(h=h, count=0).total, "It has h, count"),
    (lambda h, x, y: Counted(h=h, count=Fraction(1, 2)).h, "count must be Int"),
    (lambda h, x, y: ite(forall(int, lambda n: TRUE), h, x), "int is not a complete type"),
    (lambda h, x, y: ite(Set[Real].full().size() == 0, h, x), "Real may be infinite"),
    (lambda h, x, y: ite(h.size() == 10**5000, h, x), "more than 10000 bits"),
]


@pytest.mark.parametrize(("update", "repair"), MISTAKES)
def test_python_habit_is_refused_at_its_line(update, repair):
    with pytest.raises(SpecError) as raised:
        learner(update=update)
    assert repair in str(raised.value)
    assert str(raised.value).startswith(f"{__file__}:{inspect.getsourcelines(update)[1]}: ")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"update": lambda h, x: h}, "function of 3 argument"),
        ({"update": lambda h, x, y: None}, "`return` missing"),
        ({"label": lambda g, x: g}, "the result of label must be Bool"),
        ({"start": Counted(h=Graph.full(), count=0)}, "no `hypothesis=`"),
        ({"start": set()}, "Python set"),
        ({"concept": Set}, "not a complete type"),
        ({"hypothesis": lambda h: h, "minimise": lambda h, g: 0}, "not both"),
    ],
)
def test_ill_formed_learner(changes, message):
    with pytest.raises(SpecError, match=message):
        learner(**changes)


def test_a_value_cannot_escape_from_the_function_that_was_traced():
    leaked = []
    first = learner(update=lambda h, x, y: leaked.append(x) or h)
    with pytest.raises(SpecError, match="made outside"):
        learner(start=leaked[0])
    with pytest.raises(SpecError, match="made outside"):
        first.invariant(lambda s: s.h <= leaked[0])


def test_a_lemma_must_be_a_claim_about_the_same_learner():
    with pytest.raises(SpecError, match="another learner"):
        supergraph.invariant(using=[within_target])(lambda s: TRUE)
    with pytest.raises(SpecError, match="list of claims"):
        supergraph.invariant(using=["contains_target"])(lambda s: TRUE)


def test_sorts_of_the_same_name_are_different_sorts():
    other = type("Edge", (Element,), {})
    with pytest.raises(SpecError, match="another type of the same name"):
        Set[Edge].full() & Set[other].full()


def test_a_type_has_no_methods():
    with pytest.raises(SpecError, match="plain function"):
        type("Box", (Map[Edge, Real],), {"contains": lambda self: TRUE, "__module__": __name__})


def test_nesting_has_a_limit_that_long_conjunctions_do_not_meet():
    with pytest.raises(SpecError, match="more than 200 levels"):
        learner(update=lambda h, x, y: functools.reduce(lambda g, _: ~g, range(300), h))
    count = Graph.full().size()
    assert isinstance(functools.reduce(Bool.__and__, [count != k for k in range(500)]), Bool)
