"""Slips that students and published notes make. Each is refuted afresh, beside what is true."""

from fractions import Fraction
from itertools import combinations

from pacspec import (
    Bool,
    Distribution,
    Experiment,
    Goal,
    Int,
    Map,
    Real,
    Set,
    State,
    fallacy,
    floor,
    given,
    ln,
)

from . import agnostic, bounds, subgraph_pac, supergraph_pac
from .agnostic import Loss, bounded, task
from .base import Law, Sample
from .finite_class import Hypothesis
from .graphs import Graph
from .realizable import realizable_pac
from .subgraph import complements_supergraph, subgraph, within_target
from .supergraph import contains_target, supergraph
from .supergraph_pac import N, corrects

__all__: list[str] = []

Graphs = Distribution[Graph]
History = Map[Int, Graph]


def law(*outcomes: tuple[object, str | Fraction]) -> list[dict[str, object]]:
    return [{"outcome": outcome, "mass": mass} for outcome, mass in outcomes]


def learning(G: Graph, D: Graphs, m: Int) -> Experiment[Graph, Graph, Graph]:
    return Experiment(supergraph, G, D, lambda x: x, m)


def suffices(samples: Real, G: Graph, D: Graphs, epsilon: Real, delta: Real, m: Int) -> Goal:
    return given(m >= samples).show(learning(G, D, m).failure(epsilon) <= delta)


_K5 = list(combinations(range(5), 2))
_RARE = Fraction("0.025001")  # four wrong edges make the error just more than ε
_EACH_LACKS_AN_EDGE = law(*(({*_K5} - {edge}, _RARE) for edge in _K5), (_K5, 1 - 10 * _RARE))


@fallacy(
    instead=supergraph_pac.realizable_pac,
    witness={
        "vertices": 5,
        "n": 5,
        "G": [],
        "D": _EACH_LACKS_AN_EDGE,
        "epsilon": "0.1",
        "delta": "0.05",
        "m": 65,
    },
)
def two_to_the_n_graphs(n: Int, G: Graph, D: Graphs, epsilon: Real, delta: Real, m: Int) -> Goal:
    """There are 2^n graphs on n vertices, so 65 examples serve n = 5."""
    enough = m >= bounds.realizable.samples(2**n, epsilon, delta)
    return given(n >= 0, n * (n - 1) == 2 * N, enough).show(
        learning(G, D, m).failure(epsilon) <= delta
    )


@fallacy(
    instead=supergraph_pac.error_sum,
    witness={
        "vertices": 2,
        "G": [],
        "D": law(([], "1/2"), ([(0, 1)], "1/2")),
        "S": [[(0, 1)]],
        "m": 1,
    },
)
def sum_over_true_edges(G: Graph, D: Graphs, S: History, m: Int) -> Goal:
    """The error is at most the sum of p(e) over the edges of G."""
    run = learning(G, D, m)
    return given(m >= 0).show(
        run.error(run.answer(S)) <= G.sum(lambda e: D.pr(lambda x: corrects(G, e, x)))
    )


@fallacy(
    instead=supergraph_pac.pac,
    witness={
        "vertices": 3,
        "G": [(0, 1)],
        "D": law(
            ([(0, 1), (1, 2)], "0.101"),
            ([(0, 1), (0, 2)], "0.101"),
            ([(0, 1), (0, 2), (1, 2)], "0.798"),
        ),
        "epsilon": "0.1",
        "delta": "0.05",
        "m": 30,
    },
)
def count_only_true_edges(G: Graph, D: Graphs, epsilon: Real, delta: Real, m: Int) -> Goal:
    """N in the edge bound counts the edges of G."""
    return suffices(bounds.edge.samples(G.size(), epsilon, delta), G, D, epsilon, delta, m)


@fallacy(
    instead=supergraph_pac.pac,
    witness={
        "vertices": 3,
        "G": [(0, 1)],
        "D": law(([(0, 1)], "0.01"), ([], "0.99")),
        "epsilon": "0.1",
        "delta": "0.05",
        "m": 123,
    },
)
def error_among_positives(G: Graph, D: Graphs, epsilon: Real, delta: Real, m: Int) -> Goal:
    """The bound also limits the error among the positive examples."""
    run, positives = learning(G, D, m), D.pr(lambda x: supergraph.label(G, x))
    return given(positives > 0, m >= bounds.edge.samples(N, epsilon, delta)).show(
        D.draws(m).pr(lambda S: run.error(run.answer(S)) / positives > epsilon) <= delta
    )


@fallacy(
    instead=subgraph_pac.error_sum,
    witness={
        "vertices": 2,
        "G": [(0, 1)],
        "D": law(([(0, 1)], "2/3"), ([], "1/3")),
        "S": [[]],
        "m": 1,
    },
)
def bad_means_absent(G: Graph, D: Graphs, S: History, m: Int) -> Goal:
    """For the subgraph learner too, a bad edge is one that is likely to be absent."""
    run = Experiment(subgraph, G, D, lambda x: x, m)
    h = run.answer(S)
    return given(m >= 0).show(
        run.error(h) <= (G - h).sum(lambda e: D.pr(lambda x: subgraph.label(G, x) & ~x.has(e)))
    )


@fallacy(instead=complements_supergraph)
def negate_the_label(G: Graph, x: Graph) -> Goal:
    """The subgraph label is the negated supergraph label."""
    return given(N >= 1).show(subgraph.label(G, x) == ~supergraph.label(G, x))


@fallacy(instead=within_target)
@subgraph.invariant
def subgraph_contains_target(s: State[Graph]) -> Bool:
    """G ⊆ h holds for the subgraph learner too."""
    return s.target <= s.h


noisy = supergraph.with_noise("noisy_supergraph")


@fallacy(instead=contains_target)
@noisy.invariant
def contains_target_under_noise(s: State[Graph]) -> Bool:
    """G ⊆ h survives a wrong label."""
    return s.target <= s.h


@fallacy(
    instead=supergraph_pac.pac,
    witness={
        "vertices": 2,
        "G": [],
        "D": law(([], "0.01"), ([(0, 1)], "0.99")),
        "epsilon": "0.1",
        "delta": "0.05",
        "m": 30,
    },
)
def recovers_the_target(G: Graph, D: Graphs, epsilon: Real, delta: Real, m: Int) -> Goal:
    """With enough examples for the bound, the learner finds G itself."""
    return given(m >= bounds.edge.samples(N, epsilon, delta)).show(
        D.draws(m).pr(lambda S: learning(G, D, m).answer(S) != G) <= delta
    )


@fallacy(
    instead=supergraph_pac.pac,
    witness={
        "vertices": 2,
        "G": [],
        "D": law(([], "0.55"), ([(0, 1)], "0.45")),
        "epsilon": "0.5",
        "delta": "0.2",
        "m": 2,
    },
)
def base_ten_logarithms(G: Graph, D: Graphs, epsilon: Real, delta: Real, m: Int) -> Goal:
    """The logarithm in the bound may be taken in base 10."""
    return suffices(bounds.edge.samples(N, epsilon, delta) / ln(10), G, D, epsilon, delta, m)


@fallacy(
    instead=supergraph_pac.pac,
    witness={"vertices": 2, "G": [], "D": law(([], "1")), "epsilon": "1/2", "delta": "2/3", "m": 0},
)
def rounding_down(G: Graph, D: Graphs, epsilon: Real, delta: Real, m: Int) -> Goal:
    """The sample size may be rounded down."""
    return suffices(floor(bounds.edge.samples(N, epsilon, delta)), G, D, epsilon, delta, m)


def _two_guesses(first: str, losses: list[list[int]], **rest: object) -> dict[str, object]:
    """Two hypotheses and two outcomes, of which the first has the given mass."""
    D = law((0, first), (1, 1 - Fraction(first)))
    return {"hypotheses": 2, "outcomes": 2, "H": [0, 1], "D": D, "loss": losses, **rest}


_COIN = [[0, 1], [1, 0]]  # each hypothesis always guesses one side


def _square(y: int) -> list[list[int]]:
    """The square losses of the guesses 0 and 1, on the labels 0 and y."""
    return [[0, y**2], [1, (y - 1) ** 2]]


@fallacy(
    instead=realizable_pac, witness=_two_guesses("0.449", _COIN, epsilon="0.1", delta="0.05", m=37)
)
def realizable_bound_under_noise(
    D: Law, H: Set[Hypothesis], loss: Loss, epsilon: Real, delta: Real, m: Int
) -> Goal:
    """The realizable bound holds under noise."""
    enough = m >= bounds.realizable.samples(H.size(), epsilon, delta)
    return given(bounded(H, loss, 0, 1), m >= 1, enough).show(
        task(D, H, loss, m).failure(epsilon) <= delta
    )


@fallacy(
    instead=agnostic.representative_suffices,
    witness=_two_guesses("0.2", _COIN, S=[0, 0, 0, 1, 1], h=0, epsilon="0.4", m=5),
)
def epsilon_representative_suffices(
    D: Law, H: Set[Hypothesis], loss: Loss, S: Sample, h: Hypothesis, epsilon: Real, m: Int
) -> Goal:
    """On an ε-representative sample, ERM is within ε of the best."""
    t = task(D, H, loss, m)
    return given(m >= 1, t.representative(S, epsilon), t.erm_may_choose(h, S)).show(
        t.within(h, epsilon)
    )


@fallacy(
    instead=agnostic.agnostic_pac,
    witness=_two_guesses("11/12", _square(12), a=0, b=144, epsilon="0.9", delta="0.5", m=6),
)
def range_does_not_matter(
    D: Law, H: Set[Hypothesis], loss: Loss, a: Real, b: Real, epsilon: Real, delta: Real, m: Int
) -> Goal:
    """The bound for losses in [0, 1] serves any range."""
    enough = m >= bounds.agnostic.samples(H.size(), epsilon, delta)
    return given(bounded(H, loss, a, b), m >= 1, enough).show(
        task(D, H, loss, m).failure(epsilon) <= delta
    )


@fallacy(
    instead=agnostic.needs_bounded_loss,
    witness=_two_guesses("0.995", _square(1000), epsilon=1, m=100),
)
def any_loss_is_learnable(D: Law, H: Set[Hypothesis], loss: Loss, epsilon: Real, m: Int) -> Goal:
    """A finite class is learnable under any loss: for two hypotheses, 100 draws, say, will do."""
    return given(H.size() <= 2, epsilon >= 1, m >= 100).show(
        task(D, H, loss, m).failure(epsilon) <= Fraction(1, 2)
    )
