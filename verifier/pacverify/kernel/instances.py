"""Open the leading quantifiers of a goal, and of the facts that should give it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from pacspec.core.ops import Op
from pacspec.core.terms import Term, apply, conjoin, make, provided, variable

MAX_INSTANCES = 16


def negation(formula: Term) -> tuple[list[Term], Term]:
    """New variables, and a formula over them that can be made true just when `formula` is false."""
    if formula.op is Op.FORALL:
        bound = formula.args[0].args[0]
        witness = variable(bound.payload, bound.type)
        variables, rest = negation(apply(formula.args[0], witness))
        return [witness, *variables], rest
    if formula.op is Op.IMPLIES:
        variables, rest = negation(formula.args[1])
        return variables, conjoin([formula.args[0], rest])
    return [], make(Op.NOT, formula)


def refutation(facts: Sequence[Term], goal: Term) -> list[Term]:
    """Formulas that can all hold just when the facts do not imply the goal.

    A fact about all graphs is nearly always needed at the very graph that the goal is about. The
    solver is poor at guessing that, so those instances are added.
    """
    witnesses, denied = negation(goal)
    instances = (itertools.islice(_instances(fact, witnesses), MAX_INSTANCES) for fact in facts)
    return [*facts, *itertools.chain.from_iterable(instances), denied]


def _instances(fact: Term, values: Sequence[Term]) -> Iterator[Term]:
    if fact.op is Op.IMPLIES:
        yield from (provided([fact.args[0]], each) for each in _instances(fact.args[1], values))
    elif fact.op is Op.FORALL:
        for value in values:
            if value.type == fact.args[0].args[0].type:
                instance = apply(fact.args[0], value)
                yield instance
                yield from _instances(instance, values)
