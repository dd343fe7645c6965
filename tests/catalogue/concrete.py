"""Evaluate a statement on random concrete values, with no solver."""

import itertools
from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from random import Random

from pacspec.core.terms import sorts_of
from pacspec.core.types import BOOL, INT, REAL, DistributionType, MapType, RecordType, is_discrete
from pacspec.evaluate.evaluator import Evaluator
from pacspec.evaluate.universe import Universe, size_for

REALS = [Fraction(n, 20) for n in (0, 0, 20, 20, 20, 10, 10, 5, 15, 2, 18, 40, 60, -20, -10)]
COUNTS = [-1, 0, 1, 1, 2, 2, 3, 4, 6, 12]
SHORT = 3


class Near(Fraction):
    """exp or ln to 40 digits. Numbers within 1e-25 of each other count as equal."""

    def __eq__(self, other):
        return abs(Fraction(self) - Fraction(other)) < Fraction(1, 10**25)

    def __le__(self, other):
        return self == other or Fraction(self) < Fraction(other)

    def __ge__(self, other):
        return self == other or Fraction(self) > Fraction(other)

    def __lt__(self, other):
        return not self >= other

    def __gt__(self, other):
        return not self <= other

    __hash__ = Fraction.__hash__


for _name in ("add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "rtruediv"):
    _exact = getattr(Fraction, f"__{_name}__")
    setattr(Near, f"__{_name}__", lambda a, b, exact=_exact: Near(exact(Fraction(a), Fraction(b))))


class Analysis:
    exact_bits = 10**6

    def _by_decimal(self, name, x):
        with localcontext(prec=40):
            return Near(getattr(Decimal(x.numerator) / x.denominator, name)())

    def exp(self, x):
        return self._by_decimal("exp", x)

    def ln(self, x):
        return self._by_decimal("ln", x)


class Listing(Evaluator):
    """A quantifier over numbers or sequences runs over a few numbers, or over short sequences."""

    def _quantifier(self, condition, for_all):
        kind = condition.args[0].type
        if is_discrete(kind) or condition.args[0] not in condition.args[1].free:
            return super()._quantifier(condition, for_all)
        holds, join = self._body(condition), all if for_all else any
        if kind in (INT, REAL):
            listed = {*(COUNTS if kind is INT else REALS)}
        else:
            listed = list(itertools.product(self.universe.values(kind.value), repeat=SHORT))
        return lambda env: join(holds(env, each) for each in listed)


def value(rng, universe, type_):
    if type_ in (INT, REAL):
        return rng.choice(COUNTS if type_ is INT else REALS)
    if isinstance(type_, DistributionType):
        outcomes = universe.values(type_.outcome)
        tenths = Counter(rng.choices(outcomes, k=10))
        return tuple((outcome, Fraction(tenths[outcome], 10)) for outcome in outcomes)
    if isinstance(type_, RecordType):
        return tuple(value(rng, universe, field) for field in type_.fields)
    if not isinstance(type_, MapType):
        return rng.choice(universe.values(type_))
    keys = range(max(COUNTS) + 1) if type_.key is INT else universe.values(type_.key)
    if type_.value is BOOL:
        density = rng.choice([0, 0.3, 0.7, 1])
        return universe.tabulate(type_, [rng.random() < density for _ in keys])
    return tuple(value(rng, universe, type_.value) for _ in keys)


def trials(statement, count, fill=None):
    """The truth of the goal at each of `count` random points that satisfies the givens.

    `fill(rng, universe)` gives values, by name, that chance would rarely find.
    """
    rng, sorts = Random(0), sorts_of(*statement.parameters, statement.formula)
    for _ in range(count):
        universe = Universe({s.counted: size_for(s, rng.choice([0, 1, 2, 2, 3, 3])) for s in sorts})
        try:
            values = {each: value(rng, universe, each.type) for each in statement.parameters}
            chosen = fill(rng, universe) if fill else {}
        except IndexError:  # a parameter's type is empty in this universe
            continue
        values = {each: chosen.get(each.payload, given) for each, given in values.items()}
        evaluator = Listing(universe, Analysis())
        if all(evaluator.value(formula, values) for formula in statement.givens):
            yield evaluator.value(statement.goal, values)
