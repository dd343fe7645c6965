import copy
import itertools
import tracemalloc

import networkx as nx
import numpy as np
import pytest

from pacverify import InputError
from pacverify.runtime import (
    ERM,
    ConjunctionLearner,
    Packed,
    SubgraphLearner,
    SupergraphLearner,
    pack,
)

GRAPH_LEARNERS = [SupergraphLearner, SubgraphLearner]
LEARNERS = [*GRAPH_LEARNERS, ConjunctionLearner, ERM]
NAMES = ["Zoë", 7, ("a", 1), "007", frozenset([2]), "NA"]


@pytest.mark.parametrize("kind", GRAPH_LEARNERS)
def test_every_form_of_input_gives_the_same_graph(kind):
    rng = np.random.default_rng(0)
    pairs = list(itertools.combinations(NAMES, 2))
    rows = rng.random((5, len(pairs))) < (0.85 if kind is SupergraphLearner else 0.15)
    y = [True, False, True, True, False]
    lists = [[pair for pair, there in zip(pairs, row, strict=True) if there] for row in rows]
    merge = set.intersection if kind is SupergraphLearner else set.union
    expected = merge(*(set(edges) for edges, label in zip(lists, y, strict=True) if label))
    assert 0 < len(expected) < len(pairs)
    forms = [
        rows,
        rows.astype(float),
        rows.astype(int).tolist(),
        np.asfortranarray(rows),
        pack(rows),
        lists,
        [set(edges) for edges in lists],
        [[[v, u] for u, v in edges] + edges for edges in lists],
        [nx.Graph(edges) for edges in lists],
        [nx.MultiGraph(edges * 2) for edges in lists],
    ]
    for form in forms:
        learner = kind(NAMES).fit(form, y)
        assert set(learner.edges_) == expected
        assert learner.predict(form).tolist() == learner.predict(rows).tolist()
    assert set(kind(NAMES).fit(iter(lists), y).edges_) == expected


def test_vertices_are_read_from_the_first_examples_isolated_ones_included():
    graph = nx.Graph([("c", "a")])
    graph.add_node("b")
    learner = SupergraphLearner().fit([graph], [False])
    assert learner.vertices_ == ("a", "b", "c")
    assert learner.edges_ == [("a", "b"), ("a", "c"), ("b", "c")]
    assert SubgraphLearner().fit(np.ones((1, 6), bool), [1]).vertices_ == (0, 1, 2, 3)


@pytest.mark.parametrize("n", [0, 1, 2, 12, 129, 300])
def test_sizes_around_a_word(n):
    edges = list(itertools.combinations(range(n), 2))
    assert SupergraphLearner(n).fit([edges[1:]], [True]).edges_ == edges[1:]
    assert SupergraphLearner(n).fit([], []).edges_ == edges
    assert SubgraphLearner(n).fit([edges[-1:]], [True]).edges_ == edges[-1:]


@pytest.mark.parametrize("kind", LEARNERS)
def test_spare_bits_are_ignored(kind):
    rows = np.array([[1, 0, 0], [0, 0, 1]], bool)
    dirty = Packed(pack(rows).words | np.uint64(0xFF00), 3)
    probes = np.array(list(itertools.product([False, True], repeat=3)))
    dirty_probes = Packed(pack(probes).words | np.uint64(0xF0F0), 3)
    expected = kind().fit(rows, [1, 0]).predict(probes)
    assert kind().fit(dirty, [1, 0]).predict(dirty_probes).tolist() == expected.tolist()


def test_every_row_of_a_batch_of_many_chunks_counts():
    columns = 4950
    rows = np.ones((1500, columns), bool)
    rows[np.arange(1500), np.arange(1500) * 3] = False
    y = np.arange(1500) % 7 != 0
    pairs = np.array(list(itertools.combinations(range(100), 2)))
    learner = SupergraphLearner().fit(rows, y)
    assert np.array_equal(learner.edges_, pairs[rows[y].all(axis=0)])
    assert np.array_equal(learner.predict(rows), y)
    assert np.array_equal(ERM().fit(rows, y).empirical_risks_, (rows != y[:, None]).mean(axis=0))


@pytest.mark.parametrize("kind", LEARNERS)
def test_fit_forgets_and_leaves_its_input_alone(kind):
    first, second = np.array([[0, 0, 1]], bool), np.array([[0, 1, 0]], bool)
    packed = pack(np.repeat(second, 20, axis=0))
    words = packed.words.copy()
    learner = kind().fit(np.repeat(first, 30, axis=0), [1] * 30).fit(packed, [1] * 20)
    probes = np.array(list(itertools.product([False, True], repeat=3)))
    assert learner.predict(probes).tolist() == kind().fit(second, [1]).predict(probes).tolist()
    assert np.array_equal(packed.words, words)


BAD_FOR_ALL = [
    (np.zeros((1, 6), bool), [1], "6 features"),
    (np.zeros(3, bool), [1], "shape"),
    ([[0, 0, 0], [0, 0]], [1, 1], "differ in length"),
    ([[0, 2, 0]], [1], r"X\[0, 1\] is 2"),
    ([[0, np.nan, 0]], [1], r"X\[0, 1\] is nan"),
    ([[0, 0, 0]], [1, 1], "one label for each of 1"),
    ([[0, 0, 0]], [[1, 1]], "one label for each of 1"),
    ([[0, 0, 0]] * 3, [1, 2, 0], r"y\[1\] is 2|Only binary"),
    ([[0, 0, 0]] * 2, [1, 0.5], r"y\[1\] is 0.5|continuous"),
    ([[0, 0, 0]] * 2, [1, np.nan], r"y\[1\] is nan"),
    ([[0, 0, 0]] * 2, [1, None], r"y\[1\] is None"),
    ([[0, 0, 0]], ["1"], r"y\[0\] is '1'|one class, '1'"),
    (None, [1], "X"),
]
BAD_GRAPHS = [
    ([[], [(0, 0)]], [1, 1], "example 1 has a self-loop at 0"),
    ([[], nx.Graph([(1, 1)])], [1, 1], "self-loop at 1"),
    ([[], [(0, 3)]], [1, 1], "example 1 has the unknown vertex 3"),
    ([nx.empty_graph(4)], [1], "unknown vertex 3"),
    ([[(0, 1, 2)]], [1], "not a pair"),
    ([[(0, 1), "01"]], [1], "not a pair"),
    ([[(0, 1)], 5], [1, 1], "example 1 is 5"),
    ([nx.DiGraph([(0, 1)])], [1], "directed"),
    (nx.path_graph(3), [1], "one graph"),
]


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
@pytest.mark.parametrize(
    ("kind", "x", "y", "message"),
    [(kind, *bad) for kind in LEARNERS for bad in BAD_FOR_ALL]
    + [(kind, *bad) for kind in GRAPH_LEARNERS for bad in BAD_GRAPHS],
)
def test_bad_input_is_named_and_changes_nothing(kind, x, y, message, method):
    if method == "fit" and message == "6 features" and kind not in GRAPH_LEARNERS:
        x, message = np.zeros((1, 1, 3), bool), "shape"  # a new fit may have a new width
    learner = (kind(3) if kind in GRAPH_LEARNERS else kind()).fit([[0, 1, 1]], [True])
    before = copy.deepcopy(learner)
    with pytest.raises(InputError, match=message):
        getattr(learner, method)(x, y)
    probes = list(itertools.product([0, 1], repeat=3))
    assert learner.predict(probes).tolist() == before.predict(probes).tolist()


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: SupergraphLearner().predict([[1]]), "seen nothing yet"),
        (lambda: SupergraphLearner().fit(np.ones((1, 4), bool), [1]), "3 for 3 vertices, or 6"),
        (lambda: SupergraphLearner().fit([[]], [1]), "name no vertex"),
        (lambda: SupergraphLearner("aba"), "'a' is listed twice"),
        (lambda: SupergraphLearner(10**12), "at most 20000"),
        (lambda: SupergraphLearner(-1), "-1 vertices"),
        (lambda: Packed(np.zeros((1, 1), np.uint64), 65), r"shape \(rows, 2\)"),
        (lambda: Packed(np.zeros((1, 1), np.int64), 3), "uint64"),
        (lambda: ConjunctionLearner("monotone"), "literals must be"),
        (lambda: ConjunctionLearner().fit([[(0, 1)]], [1]), "vertices="),
        (lambda: ERM([]), "at least one"),
        (lambda: ERM([[0, 1]]).fit([2], [1]), "no prediction for the input 2"),
    ],
)
def test_misuse(action, message):
    with pytest.raises(InputError, match=message):
        action()


def test_conjunctions_of_one_sign_are_the_graph_learners():
    graphs, y = [nx.path_graph(4), nx.cycle_graph(4), nx.star_graph(3)], [1, 1, 0]
    probes = np.array(list(itertools.product([False, True], repeat=6)))
    for signs, kind in (("plain", SupergraphLearner), ("negated", SubgraphLearner)):
        expected = kind().fit(graphs, y).predict(probes)
        assert np.array_equal(ConjunctionLearner(signs, 4).fit(graphs, y).predict(probes), expected)
    both = ConjunctionLearner(vertices=4).fit(graphs, y)
    assert (both.plain_, both.negated_) == ([0, 3, 5], [1, 4])


def test_erm_takes_functions_of_graphs_and_tables_and_the_first_of_equals():
    learner = ERM([nx.is_tree, nx.is_bipartite, nx.is_bipartite])
    learner.fit([nx.cycle_graph(4), nx.cycle_graph(3)], [True, False])
    assert learner.choice_ == 1
    assert learner.predict([nx.cycle_graph(6), nx.cycle_graph(5)]).tolist() == [True, False]
    assert ERM([[0, 0], {0: 0, 1: 1}]).fit([1, 1, 0], [1, 1, 0]).empirical_risks_.tolist() == [
        2 / 3,
        0,
    ]


def test_partial_fit_keeps_nothing_of_a_batch():
    batch, y = pack(np.ones((2000, 4950), bool)), np.ones(2000, bool)
    learner = SupergraphLearner().fit(batch, y)
    tracemalloc.start()
    for _ in range(50):
        learner.partial_fit(batch, y)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < batch.words.nbytes / 20
