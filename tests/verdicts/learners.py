"""Learners that differ a little from the catalogue's."""

from pacspec import Learner, Set, forall, ite
from pacspec.catalogue.finite_class import Hypothesis, Votes
from pacspec.catalogue.graphs import Graph
from pacspec.catalogue.realizable import finite_class_pac


class Alive(Set[Hypothesis]): ...


def eliminator(name="eliminator", label=lambda h, x: x.has(h), **changes):
    parts = {
        "start": Alive.full(),
        "update": lambda alive, x, y: Alive.where(lambda h: alive.has(h) & (label(h, x) == y)),
        "minimise": lambda alive, h: ite(alive.has(h), 0, 1),
    }
    return Learner(name, concept=Hypothesis, example=Votes, label=label, **parts | changes)


def objectors(name="objectors"):
    """An example is the hypotheses that call it negative."""
    return eliminator(name, lambda h, x: ~x.has(h))


def guarantee_of_eliminator(learner):
    def fits(s, g):
        return s.every(lambda x, y: learner.label(g, x) == y)

    @learner.invariant
    def alive_ones_fit(s):
        return s.memory.has(s.target) & forall(Hypothesis, lambda g: s.memory.has(g) == fits(s, g))

    @learner.invariant(using=[alive_ones_fit])
    def consistent(s):
        return fits(s, s.h)

    return finite_class_pac(learner, consistent)


def pruner(name="pruner", **changes):
    parts = {
        "label": lambda g, x: g <= x,
        "start": Graph.full(),
        "update": lambda h, x, y: ite(y, h & x, h),
    }
    return Learner(name, concept=Graph, example=Graph, **parts | changes)


def guarantee_of_pruner(learner):
    @learner.invariant
    def consistent(s):
        return (s.target <= s.h) & s.every(lambda x, y: learner.label(s.h, x) == y)

    return finite_class_pac(learner, consistent)
