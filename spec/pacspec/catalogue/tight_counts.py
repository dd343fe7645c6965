"""Guarantees that count only the hypotheses that a learner can give."""

from pacspec import TRUE, Bool, Map, Reason, Set, State, everything, forall, have, ite, named

from . import conjunctions, counting, find_s, sums
from .analysis import power_grows
from .conjunctions import Assignment, Conjunction, Variable, conjunction
from .find_s import Attribute, Category, Pattern, Row
from .realizable import finite_class_pac

__all__: list[str] = []

VARIABLES = named("n", everything(Variable).size())
ATTRIBUTES, VALUES = named("n", everything(Attribute).size()), everything(Category).size()

CONTRADICTION = Set[Conjunction].where(
    lambda c: forall(Variable, lambda v: c.plain.has(v) & c.negated.has(v))
)
SATISFIABLE = Set[Conjunction].where(lambda c: c.plain <= ~c.negated)


@conjunction.invariant
def blank_or_satisfiable(s: State[Conjunction, Assignment]) -> Bool:
    """h has every literal, or else no variable together with its negation."""
    return (CONTRADICTION | SATISFIABLE).has(s.h)


def three_ways_for_each_variable() -> Reason:
    truths = Map[Variable, Set[Bool]]
    allowed = Set[Map[Variable, Set[Bool]]].where(
        lambda f: forall(Variable, lambda v: counting.is_one_or_all(f[v]))
    )

    def as_pattern(c: Conjunction) -> Map[Variable, Set[Bool]]:
        return truths.of(lambda v: Set[Bool].where(lambda b: ~ite(b, c.negated[v], c.plain[v])))

    return [
        counting.either(CONTRADICTION | SATISFIABLE, CONTRADICTION, SATISFIABLE),
        have(CONTRADICTION.size() <= 1, counting.alike(CONTRADICTION)),
        have(
            SATISFIABLE.size() <= allowed.size(),
            counting.injection(SATISFIABLE, allowed, as_pattern),
        ),
        counting.patterns(allowed),
        counting.truths(),
        power_grows(3, 0, VARIABLES),
    ]


finite_class_pac(
    conjunction,
    conjunctions.consistent,
    among=CONTRADICTION | SATISFIABLE,
    stays=blank_or_satisfiable,
    size=3**VARIABLES + 1,
    counted=three_ways_for_each_variable,
    name="tight_pac",
)

BLANK = Set[Pattern].where(lambda p: forall(Attribute, lambda a: ~p[a].some(lambda v: TRUE)))
FILLED = Set[Pattern].where(lambda p: forall(Attribute, lambda a: counting.is_one_or_all(p[a])))


@find_s.find_s.invariant
def blank_or_filled(s: State[Pattern, Row]) -> Bool:
    """h allows nothing anywhere, or else one value or all of them at each attribute."""
    return (BLANK | FILLED).has(s.h)


finite_class_pac(
    find_s.find_s,
    find_s.consistent,
    among=BLANK | FILLED,
    stays=blank_or_filled,
    size=(VALUES + 1) ** ATTRIBUTES + 1,
    counted=lambda: [
        counting.either(BLANK | FILLED, BLANK, FILLED),
        have(BLANK.size() <= 1, counting.alike(BLANK)),
        counting.patterns(FILLED),
        have(FILLED.size() >= 0, sums.counts(FILLED)),
    ],
    name="tight_pac",
)
