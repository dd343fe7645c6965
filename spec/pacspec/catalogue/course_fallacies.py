"""Slips about infinite classes, online learners and noise. Each is refuted beside what is true."""

from collections.abc import Callable
from fractions import Fraction

from pacspec import (
    TRUE,
    Bool,
    Distribution,
    Element,
    Goal,
    Int,
    Learner,
    Map,
    Real,
    Set,
    State,
    choose,
    everything,
    exists,
    fallacy,
    floor,
    forall,
    given,
    implies,
    ite,
    ln,
    total,
)

from . import perceptron, rectangle_pac, rectangle_vc, sauer, strips, winnow
from .base import Event, Item, Law, Score, mass_beyond
from .conjunctions import Assignment, Conjunction
from .fallacies import law
from .finite_class import Hypothesis
from .noisy_erm import chooses_badly, flips_at_rate, noisy_pac, on_shown_labels
from .perceptron import Vector
from .realizable import Mistakes
from .winnow import Weights

__all__: list[str] = []


class Spot(Element):
    """An input. There are finitely many, so that a witness can be checked in full."""


@fallacy(
    instead=strips.strip,
    witness={"spots": 1, "D": law((0, "1")), "height": [0], "epsilon": "0.1"},
)
def exact_strips_exist(D: Distribution[Spot], height: Map[Spot, Real], epsilon: Real) -> Goal:
    """Some strip along the top of the target has a mass of exactly ε/4."""

    def is_exact(edge: Spot) -> Bool:
        return D.pr(lambda w: height[w] >= height[edge]) == epsilon / 4

    return given(epsilon > 0, epsilon < 1).show(exists(Spot, is_exact))


@fallacy(
    instead=rectangle_pac.pac,
    witness={
        "outcomes": 5,
        "items": 4,
        "D": law(*((tip, "0.0501") for tip in range(4)), (4, "0.7996")),
        "A": list(range(5)),
        "f": [[int(w == side) for w in range(5)] for side in range(4)],
        "epsilon": "0.1",
        "delta": "0.05",
        "m": 44,
    },
)
def strips_of_epsilon(
    D: Law, A: Event, f: Map[Item, Score], epsilon: Real, delta: Real, m: Int
) -> Goal:
    """Each of a rectangle's four strips may have the mass ε, so ln(4/δ)/ε examples are enough."""
    sides = everything(Item)
    return given(sides.size() == 4, m >= ln(4 / delta) / epsilon).show(
        D.draws(m).pr(lambda S: mass_beyond(D, A, sides, f, S, m) > epsilon) <= delta
    )


def labels_so(says: Callable[[Spot], Bool], labels: Set[Spot]) -> Bool:
    return forall(Spot, lambda p: says(p) == labels.has(p))


@fallacy(
    instead=sauer.sauer,
    witness={"spots": 3, "x": [1, 2, 4], "t": [str(Fraction(2 * n + 1, 2)) for n in range(8)]},
)
def dimension_counts_parameters(x: Map[Spot, Int], t: Map[Set[Spot], Real]) -> Goal:
    """A class with one parameter t, such as "⌊t/x⌋ is odd", shatters no three points."""

    def has_its_t(labels: Set[Spot]) -> Bool:
        return labels_so(lambda p: floor(t[labels] / x[p]) % 2 == 1, labels)

    return given(everything(Spot).size() == 3).show(~forall(Set[Spot], has_its_t))


@fallacy(
    instead=rectangle_vc.vc_dimension,
    witness={"spots": 4, "x": [0, 1, 2, 3], "y": [0, 1, 2, 3], "labels": [0, 2]},
)
def every_set_is_shattered(x: Map[Spot, Real], y: Map[Spot, Real], labels: Set[Spot]) -> Goal:
    """Rectangles have the dimension 4, so they label any four points in every way."""

    def is_in_the_tightest(p: Spot) -> Bool:
        def is_between(z: Map[Spot, Real]) -> Bool:
            return labels.some(lambda q: z[q] <= z[p]) & labels.some(lambda q: z[p] <= z[q])

        return is_between(x) & is_between(y)

    apart = forall(Spot, lambda p: forall(Spot, lambda q: implies(x[p] == x[q], p == q)))
    return given(everything(Spot).size() == 4, apart).show(labels_so(is_in_the_tightest, labels))


@fallacy(instead=sauer.sauer, witness={"items": 2, "H": [[], [0], [1]], "d": 1})
def sauer_stops_early(H: Set[Set[Item]], d: Int) -> Goal:
    """Sauer's sum stops at C(n, d − 1)."""
    n = everything(Item).size()
    return given(d >= 1, sauer.has_dimension_at_most(H, d)).show(
        H.size() <= total(d, lambda i: choose(n, i))
    )


without_margin = Learner(
    "perceptron_without_margin",
    concept=Vector,
    example=Vector,
    label=lambda w, x: w @ x > 0,
    targets=lambda u: u @ u <= 1,
    examples=lambda u, x: (x @ x <= 1) & (u @ x != 0),
    start=Vector.of(lambda i: 0),
    update=perceptron.updated,
)


@fallacy(instead=perceptron.mistake_bound)
@without_margin.invariant
def no_margin_is_needed(s: State[Vector, Vector]) -> Bool:
    """With no margin assumed, the perceptron makes at most R² mistakes, which is 1 for R = 1."""
    return s.mistakes <= 1


with_negations: Learner[Conjunction, Assignment, Weights, Weights] = Learner(
    "winnow_with_negations",
    concept=Conjunction,
    example=Assignment,
    label=lambda c, x: c.plain.some(x.has) | c.negated.some(lambda v: ~x.has(v)),
    answer=Weights,
    predict=winnow.says,
    start=Weights.of(lambda v: 1),
    update=winnow.updated,
)


@fallacy(
    instead=winnow.mistake_bound,
    witness={"variables": 1, "G": {"plain": [], "negated": [0]}, "x": [[]] * 6, "m": 6},
)
def winnow_takes_negations(G: Conjunction, x: Map[Int, Assignment], m: Int) -> Goal:
    """Winnow's bound holds for a disjunction that has negated variables too."""

    def errs(i: Int) -> Bool:
        h = with_negations.after(G, lambda at: x[at], i)
        return winnow.says(h, x[i]) != with_negations.label(G, x[i])

    most = winnow.most_mistakes(G.plain.size() + G.negated.size())
    return given(m >= 0, winnow.N >= 1).show(total(m, lambda i: ite(errs(i), 1, 0)) <= most)


@fallacy(
    instead=noisy_pac,
    witness={
        "hypotheses": 2,
        "outcomes": 2,
        "D": law((0, "1/2"), (1, "1/2")),
        "H": [0, 1],
        "wrong": [[], [0, 1]],
        "G": 0,
        "flipped": [0],
        "m": 101,
    },
)
def half_noise_is_learnable(
    D: Law, H: Set[Hypothesis], wrong: Mistakes, G: Hypothesis, flipped: Event, m: Int
) -> Goal:
    """Noise at the rate ½ can be learned through: for two hypotheses, 100 draws, say, will do."""
    t, half = on_shown_labels(D, H, wrong, flipped, m), Fraction(1, 2)
    is_target = H.has(G) & ~wrong[G].some(lambda w: TRUE)
    return given(
        is_target, flips_at_rate(D, H, wrong, flipped, half), H.size() <= 2, m >= 100
    ).show(D.draws(m).pr(lambda S: chooses_badly(t, wrong, half, S)) <= Fraction(1, 3))
