"""Parities, such as "x1 xor x4". Any parity that fits the sample may be the answer.

pacverify check examples/parity_spec.py
pacverify bound --learner examples/parity_spec.py:parity --size 20 --epsilon 0.1 --delta 0.05
pacverify test examples/parity_spec.py:parity examples/parity_spec.py:learn
"""

from pacspec import Element, Implements, Learner, Set
from pacspec.catalogue.realizable import finite_class_pac


class Variable(Element): ...


class Variables(Set[Variable]): ...


def odd(g, x):
    return (g & x).size() % 2 == 1


parity = Learner(
    "parity",
    concept=Variables,  # the variables in the XOR
    example=Variables,  # the variables that are true
    label=odd,
    allows=lambda sample, h: sample.every(lambda x, y: odd(h, x) == y),
)

parity.always_answers(lambda s: s.target)


@parity.invariant
def consistent(s):
    """h fits every example seen."""
    return s.every(lambda x, y: odd(s.h, x) == y)


finite_class_pac(parity, consistent)


def learn(rows, labels):
    """Gaussian elimination over GF(2), with one equation for each example."""
    # An equation (x, y) says that the XOR of the unknowns in the set x is y.
    pivots = {}
    for row, y in zip(rows, labels, strict=True):
        x = {j for j, on in enumerate(row) if on}
        while x and min(x) in pivots:
            other_x, other_y = pivots[min(x)]
            x, y = x ^ other_x, y ^ other_y
        if x:
            pivots[min(x)] = x, y

    # Substitute back, from the last pivot. Free variables stay out of h.
    h = set()
    for j in sorted(pivots, reverse=True):
        x, y = pivots[j]
        if len(h & x) % 2 != y:
            h.add(j)
    return lambda row: sum(row[j] for j in h) % 2 == 1


Implements("parity.elimination", parity, "parity_spec.py:learn")
