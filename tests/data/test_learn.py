import csv
import json
import math
import tracemalloc

import networkx as nx
import numpy as np
import pytest

import pacverify
from pacverify.runtime import Sparse, SparseSupergraphLearner

EDGES = "example,u,v,label\n"
WEATHER = """
day,sky,wind,play
mon,sunny,weak,yes
tue,sunny,NA,yes
wed,rain,weak,no
"""


def test_find_s_answers_in_the_files_names(cli, write):
    done = cli("learn", "find-s", write("w.csv", WEATHER), "--ignore", "day", "--json")
    assert done.returncode == 0
    wanted = {
        "format": 1,
        "hypothesis": ["sunny", "?"],
        "examples": 3,
        "positives": 2,
        "consistent": True,
    }
    assert json.loads(done.stdout).items() >= wanted.items()


def test_rows_in_conflict_are_named_and_there_is_no_guarantee(cli, write, tmp_path):
    path = write("w.csv", WEATHER + "\nthu,sunny,\x1b[2J,no\n")
    done = cli("learn", "find-s", path, "--ignore", 1, "--output", "h.csv")
    assert (done.returncode, (tmp_path / "h.csv").exists()) == (1, False)
    assert "line 6: thu, sunny, \\x1b[2J, no" in done.stdout
    assert pacverify.learn("find-s", path, ignore=1).guarantee is None


@pytest.mark.parametrize(
    ("learner", "text", "hypothesis", "size"),
    [
        ("conjunction", "a,b,c,y\nYes,0,1,1\nyes,0,0,1\nno,1,0,0\n", ["Yes", "0", "?"], 3**3 + 1),
        ("find-s", "a,b,y\np,q,1\nr,q,1\ns,t,0\n", ["?", "q"], 4 * 3 + 1),
        (
            "stump",
            "a;b;y\n1;2,5;1\n1;3,5;0\n",
            {"attribute": "b", "index": 1, "above": False, "cut": 3.5},
            2**66,
        ),
        ("rectangle", "a b y\n1 2 1\n3 -1 1\n4 0 0\n", [[1, 3], [-1, 2]], None),
    ],
)
def test_each_learner_of_tables_and_its_guarantee(learner, text, hypothesis, size, write, tmp_path):
    header, _, rows = text.partition("\n")
    path, page = write("t.csv", f"{header}\n{rows * 100}"), tmp_path / "h.html"
    learned = pacverify.learn(learner, path, delta="0.01", html=page, output=tmp_path / "h.csv")
    assert learned.hypothesis == hypothesis
    if size:
        epsilon = 1 - (0.01 / (size - 1)) ** (1 / learned.examples)
        assert epsilon <= learned.guarantee["epsilon"] <= epsilon * 1.001
    else:
        assert learned.guarantee["theorem"] == "rectangle.tight_pac"
        assert "rectangle.tight_pac" in page.read_text("utf-8")
    assert (tmp_path / "h.csv").read_text().startswith("attribute,")


def test_a_stump_with_mistakes_has_a_guarantee_only_if_noise_is_allowed(write):
    path = write("t.csv", "x,y\n" + "0,1\n1,0\n2,1\n" * 1000)
    assert pacverify.learn("stump", path).exit_status == 1
    noisy = pacverify.learn("stump", path, noisy=True)
    assert (noisy.ok, noisy.consistent, noisy.mistakes) == (True, False, 1000)
    epsilon = math.sqrt(2 * math.log(2 * 2**65 / 0.05) / 3000)
    assert noisy.guarantee["epsilon"] == pytest.approx(epsilon, rel=1e-3)


def test_isolated_vertices_weaken_the_guarantee(write):
    path = write("g.csv", EDGES + "".join(f"g{at},a,b,yes\ng{at},b,c,yes\n" for at in range(39)))
    named, more, many = (
        pacverify.learn("supergraph", path, vertices=n).guarantee for n in (None, 5, 900)
    )
    assert (named["method"], named["epsilon"] <= 0.1 < more["epsilon"]) == ("antichain", True)
    assert "no vertices but these 3" in named["conditions"] and many["vacuous"]


@pytest.mark.parametrize(
    ("suffix", "read"),
    [
        ("graphml", lambda path: nx.read_graphml(path).edges),
        ("edgelist", lambda path: nx.read_edgelist(path).edges),
        (
            "csv",
            lambda path: [
                (u, v.removeprefix("'")) for u, v in csv.reader(path.read_text("utf-8").split()[1:])
            ],
        ),
    ],
)
def test_a_saved_graph_opens(suffix, read, write, tmp_path):
    path, output = write("g.csv", EDGES + "g,007,Zoë,1\ng,007,=<b>,1\n"), tmp_path / f"h.{suffix}"
    pacverify.learn("subgraph", path, output=output, html=tmp_path / "h.html")
    assert {*map(frozenset, read(output))} == {
        frozenset(["007", "Zoë"]),
        frozenset(["007", "=<b>"]),
    }
    assert ",=" not in output.read_text("utf-8")
    assert ">=&lt;b&gt;</text>" in (tmp_path / "h.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("learner", "text", "options", "message"),
    [
        ("supergraph", EDGES + "g,a,b,1\n\ng,c, c,1\n", {}, "line 4: there is a self-loop at 'c'"),
        (
            "supergraph",
            EDGES + '"g\nh",a,b,1\ng,a,b,1\ng,a,c,0\n',
            {},
            "line 5: example 'g' has two labels",
        ),
        ("supergraph", EDGES + "g,a,,1\n", {}, "line 2: an edge needs both"),
        ("supergraph", EDGES + "g,a,b,1\ng,a,b,c,1\n", {}, "line 3: this row has 5 cells"),
        ("supergraph", EDGES + "g,a,b,2\n", {}, "line 2: the label '2' is not"),
        ("supergraph", EDGES + "g,a,b,0\nh,a,b,-1\n", {}, "line 3: both 0 and -1"),
        ("supergraph", EDGES + "g,a,b,1\n", {"vertices": "a,c"}, "has 'b', which is not among"),
        ("supergraph", EDGES + "g,a,b,1\n", {"vertices": 10**7}, "from 0 to 1,000,000"),
        (
            "supergraph",
            EDGES + "g,a b,c,1\n",
            {"output": "h.edgelist"},
            "cannot hold the name 'a b'",
        ),
        ("supergraph", EDGES + "g,a,b,1\n", {"output": "data.csv"}, "would be overwritten"),
        ("supergraph", EDGES, {}, "no rows of data"),
        ("supergraph", "g,a,b,1\n", {}, "give --no-header"),
        ("supergraph", "g,a,b\n", {"header": False}, "give --all-positive"),
        (
            "supergraph",
            '{"edges": [], "label": 1}\n{"edges": [[1, 1]], "label": 1}',
            {},
            "line 2: there is a self-loop",
        ),
        ("supergraph", '[{"edges": [[1]], "label": 1}]', {}, "example 1: .* is not a pair"),
        (
            "supergraph",
            '{"edges": [], "label": 1, "label": 0}',
            {},
            "line 1: the field 'label' is given twice",
        ),
        ("supergraph", '{"edges": []}', {}, "no 'label'"),
        ("supergraph", "[" * 100_000, {}, "recursion"),
        ("supergraph", "Bw\nBw\nyes\n", {"labels": "data.csv"}, "line 3: this is not graph6"),
        (
            "find-s",
            "a,y\nx,1\n?,1\n",
            {},
            "line 3: a has no value, and a missing value is not a wildcard",
        ),
        ("find-s", "x,yes\nz,no\n", {}, "give --no-header"),
        ("find-s", "a,y\nx,cat\n", {"positive": "dog"}, "no example has the label 'dog'"),
        ("find-s", "a,y\nx,1\n", {"ignore": "b"}, "no column 'b'. Its columns are a, y"),
        ("find-s", "a,y\nx,1\n", {"vertices": 3}, "does not apply"),
        ("find-s", "", {}, "is empty"),
        ("conjunction", "a,y\nred,1\n", {}, "line 2: in a, 'red' is not yes or no"),
        ("rectangle", 'a,y\n1,1\n"1,234",1\n', {}, "line 3: .* may mark decimals or thousands"),
        ("rectangle", "a,y\nnan,1\n", {}, "'nan' is not a plain number"),
        ("halving", "a,y\n1,1\n", {}, "learn takes supergraph"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(learner, text, options, message, write, monkeypatch):
    monkeypatch.chdir(write("data.csv", text).parent)
    with pytest.raises(pacverify.InputError, match=message):
        pacverify.learn(learner, "data.csv", **options)


def test_other_encodings_and_huge_files_are_refused(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("a,y\nZoë,1\n", "cp1252")
    with pytest.raises(pacverify.InputError, match="Save it as UTF-8"):
        pacverify.learn("find-s", path)
    with path.open("wb") as file:
        file.write(b"a,y\n" * 50_000)
        file.truncate(2**30 + 1)
    with pytest.raises(pacverify.InputError, match="larger than the limit"):
        pacverify.learn("find-s", path)


def test_rows_with_missing_values_can_be_skipped(write):
    learned = pacverify.learn("find-s", write("t.csv", "a,y\nx,1\n?,1\n,0\n"), skip_missing=True)
    assert (learned.hypothesis, learned.examples) == (["x"], 1)


def test_weights_are_ignored_when_all_are_positive(write):
    path = write("g.edges", "1 a b 0.5\n1 b a 0.5\n2 b c 7\n")
    learned = pacverify.learn("subgraph", path, header=False, all_positive=True)
    assert (learned.hypothesis, learned.positives) == ([["a", "b"], ["b", "c"]], 2)


@pytest.mark.parametrize("label", ["yes", "no"])
def test_a_sparse_sample_never_builds_the_complete_graph(label, write):
    rows = "".join(f"g,{2 * at},{2 * at + 1},{label}\n" for at in range(50_000))
    path = write("g.csv", f"{EDGES}{rows}h,0,1,{label}\n")
    tracemalloc.start()
    learned = pacverify.learn("supergraph", path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (learned.vertices, learned.consistent) == (100_000, True)
    assert learned.hypothesis == ([["0", "1"]] if label == "yes" else None)
    assert peak < 60e6  # one bit for each possible edge would be 625 MB


def test_sparse_examples_are_checked():
    with pytest.raises(pacverify.InputError, match="below 1"):
        Sparse(np.array([1]), np.array([5]), 1)
    twice = Sparse(np.array([0, 0, 1, 1]), np.array([5, 5, 5, 9]), 2)
    assert SparseSupergraphLearner(2).fit(twice, [0, 0]).predict(twice).tolist() == [False, True]


def test_accents_are_merged_and_lookalikes_are_pointed_out(write):
    learned = pacverify.learn("find-s", write("t.csv", "a,b,y\nZoë,sun,1\nZoe\u0308,Sun,1\n"))
    assert learned.hypothesis == ["Zoë", "?"]
    assert "'sun' and 'Sun' look alike" in learned.notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        ",x,class\n0,1.5,1\n1,4,0\n2,2.5,1\n",
        "# x class\n1.5e+00 1.000000e+00\n4e+00 0.000000e+00\n2.5e+00 1.000000e+00\n",
        "Sizes of all the parts\nx class\n1.5 yes\n4 no\n2.5 yes\n",
    ],
)
def test_tables_as_pandas_numpy_and_people_write_them(text, write):
    learned = pacverify.learn("rectangle", write("t.txt", text))
    assert (learned.attributes, learned.hypothesis) == (["x"], [[1.5, 2.5]])
