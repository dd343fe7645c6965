"""A learner of your own: monotone disjunctions, such as "x1 or x4".

pacverify check examples/disjunction_spec.py
"""

from pacspec import Bool, Element, Learner, Set, State, ite


class Variable(Element): ...


class Variables(Set[Variable]): ...


disjunction = Learner(
    "disjunction",
    concept=Variables,  # the variables in the disjunction
    example=Variables,  # the variables that are true
    label=lambda g, x: g.some(x.has),
    start=Variables.full(),
    update=lambda h, x, y: ite(y, h, h - x),
)


@disjunction.invariant
def keeps_true_variables(s: State[Variables]) -> Bool:
    """h always has every variable of the target."""
    return s.target <= s.h


@disjunction.invariant(using=[keeps_true_variables])
def consistent(s: State[Variables]) -> Bool:
    """h fits every example seen."""
    return s.every(lambda x, y: disjunction.label(s.h, x) == y)
