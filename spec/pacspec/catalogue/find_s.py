"""Find-S: the most specific conjunction of attribute values that accepts every positive."""

from pacspec import Bool, Element, Learner, Map, Set, State, Step, forall, implies, ite

__all__ = ["Attribute", "Category", "Pattern", "Row", "find_s"]


class Attribute(Element):
    """A column."""


class Category(Element, plural="values"):
    """A value that an attribute may have."""


class Allowed(Set[Category]):
    """No value, one value, or all of them: the wildcard."""


class Row(Map[Attribute, Category]): ...


class Pattern(Map[Attribute, Allowed]): ...


def is_textbook(p: Pattern) -> Bool:
    return forall(
        Attribute, lambda a: p[a].every(lambda u: p[a].every(lambda v: u == v)) | (p[a] == ANY)
    )


def generalised(allowed: Allowed, value: Category) -> Allowed:
    clash = allowed.some(lambda other: other != value)
    return Allowed.where(lambda v: clash | (v == value))


ANY = Allowed.full()

find_s = Learner(
    "find-s",
    concept=Pattern,
    example=Row,
    label=lambda p, x: forall(Attribute, lambda a: p[a].has(x[a])),
    start=Pattern.of(lambda a: Allowed.empty()),
    update=lambda h, x, y: ite(y, Pattern.of(lambda a: generalised(h[a], x[a])), h),
    targets=is_textbook,
)


def within(narrow: Pattern, wide: Pattern) -> Bool:
    return forall(Attribute, lambda a: narrow[a] <= wide[a])


def fits(s: State[Pattern, Row], p: Pattern) -> Bool:
    return s.every(lambda x, y: find_s.label(p, x) == y)


@find_s.invariant
def stays_in_class(s: State[Pattern, Row]) -> Bool:
    """At each attribute h allows no value, one value, or all of them."""
    return is_textbook(s.h)


@find_s.invariant
def within_target(s: State[Pattern, Row]) -> Bool:
    """h is never more general than the target."""
    return within(s.h, s.target)


@find_s.each_step
def only_generalises(s: Step[Pattern, Row]) -> Bool:
    """No step forbids a value that was allowed."""
    return within(s.before, s.after)


@find_s.invariant(using=[within_target])
def one_sided(s: State[Pattern, Row]) -> Bool:
    """h never calls a negative example positive."""
    return forall(Row, lambda x: implies(find_s.label(s.h, x), find_s.label(s.target, x)))


@find_s.invariant(using=[within_target])
def consistent(s: State[Pattern, Row]) -> Bool:
    """h fits every example seen."""
    return fits(s, s.h)


@find_s.invariant
def most_specific(s: State[Pattern, Row]) -> Bool:
    """h lies within every pattern that fits the examples seen."""
    return forall(Pattern, lambda p: implies(is_textbook(p) & fits(s, p), within(s.h, p)))
