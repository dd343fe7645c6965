"""Seeded samples are written by each format's usual writer, and must be read back the same."""

import gzip
import itertools
import json
import re
import shlex
import zipfile
from random import Random

import arff
import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest

import pacverify
from pacverify.data import grid, sources
from pacverify.data.graphs import read_graphs
from pacverify.data.options import Reading
from pacverify.data.tables import read_table
from tests.data.test_round_trips import AWKWARD, NAMES, canonical, graph_sample

SEEDS = range(25)


def _json(convert):
    return lambda graph, path: path.write_text(
        json.dumps(convert(graph), indent=len(graph) % 2 or None)
    )


def _dimacs(graph, path):
    lines = ["c a graph", f"p edge {len(graph)} {graph.size()}"]
    path.write_text("\n".join(lines + [f"e {u} {v}" for u, v in graph.edges]))


def _leda(graph, path):
    place = {name: at for at, name in enumerate(graph, 1)}
    lines = ["LEDA.GRAPH", "string", "void", "-2", str(len(graph)), *(f"|{{{n}}}|" for n in graph)]
    edges = [f"{place[u]} {place[v]} 0 |{{}}|" for u, v in graph.edges]
    path.write_text("\n".join([*lines, str(len(edges)), *edges]), "utf-8")


def _sparse6(graph, path):
    nx.write_sparse6(nx.relabel_nodes(graph, int), path)


def _with_pandas(graph, path):
    nx.to_pandas_edgelist(graph).to_csv(path)


ANY, WORDS = NAMES + AWKWARD[:3], NAMES
WRITERS = {
    "graphml": (nx.write_graphml, ANY),
    "gexf": (nx.write_gexf, ANY),
    "gml": (nx.write_gml, ANY),
    "net": (nx.write_pajek, ANY),
    "adjlist": (nx.write_adjlist, WORDS),
    "multiline_adjlist": (nx.write_multiline_adjlist, WORDS),
    "edgelist": (nx.write_edgelist, WORDS),
    "json": (_json(lambda graph: nx.node_link_data(graph, edges="edges")), ANY),
    "links.json": (_json(lambda graph: nx.node_link_data(graph, edges="links")), ANY),
    "adjacency.json": (_json(nx.adjacency_data), ANY),
    "cyjs": (_json(nx.cytoscape_data), ANY),
    "leda": (_leda, WORDS),
    "csv": (_with_pandas, ANY),
    "col": (_dimacs, [*"12345"]),
    "s6": (_sparse6, [*"01234"]),
}


def graphs_for(seed, names):
    rng = Random(seed)
    names = names if len(names) == 5 else rng.sample(names, 5)
    sample = graph_sample(rng, names)
    return sample, [nx.compose(nx.empty_graph(names), nx.Graph(edges)) for edges, _ in sample]


def read_back(data, reading):
    read = read_graphs(data, reading)
    ends = [(read.vertices[u], read.vertices[v]) for u, v in zip(read.u, read.v, strict=True)]
    examples = (
        [e for e, i in zip(ends, read.examples, strict=True) if i == at]
        for at in range(len(read.labels))
    )
    return canonical(zip(examples, read.labels, strict=True))


def perhaps_packed(path, seed):
    """Some lose their suffix too, since each kind shows what it is."""
    content = path.read_bytes()
    path.unlink()
    if seed % 3 == 1:
        path, content = path.with_name(f"{path.name}.gz"), gzip.compress(content)
    path = path.with_name(f"{path.name}.txt") if seed % 3 == 2 else path
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("suffix", WRITERS)
def test_graphs_in_a_folder_and_alone(suffix, tmp_path):
    write, names = WRITERS[suffix]
    for seed in SEEDS:
        (sample, graphs), files = graphs_for(seed, names), []
        for at, (graph, (_, y)) in enumerate(zip(graphs, sample, strict=True)):
            path = tmp_path / str(seed) / ("positive" if y else "negative") / f"{at}.{suffix}"
            path.parent.mkdir(parents=True, exist_ok=True)
            write(graph, path)
            files.append(perhaps_packed(path, seed))
        assert read_back(tmp_path / str(seed), Reading()) == canonical(sample), seed
        alone = Reading(all_positive=True, columns=["source", "target"] * (suffix == "csv"))
        if sample[0][0]:
            assert read_back(files[0], alone) == canonical([(sample[0][0], True)]), seed


def test_graphs_in_memory_and_as_rows(tmp_path):
    for seed in SEEDS:
        sample, graphs = graphs_for(seed, ANY)
        assert read_back(graphs, Reading(labels=[str(y) for _, y in sample])) == canonical(sample)
        rows = [
            (v, f"g{at}", y, u) for at, (x, y) in enumerate(sample) for u, v in x or [(None, None)]
        ]
        frame = pd.DataFrame(rows, columns=["b", "day", "good", "a"])
        frame.to_excel(tmp_path / "rows.xlsx", index=False)
        frame.to_csv(tmp_path / "rows.csv.gz")
        for data in (
            frame,
            tmp_path / "rows.csv.gz",
            *[tmp_path / "rows.xlsx"] * ("=x" not in graphs[0]),
        ):
            named = Reading(label="good", columns=["day", "a", "b"])
            assert read_back(data, named) == canonical(sample), seed


def _as_arff(frame, path):
    kinds = ["REAL" if frame[c].dtype == float else sorted({*frame[c]}) for c in frame]
    whole = {"relation": "r", "description": "a, b", "data": frame.to_numpy().tolist()}
    path.write_text(arff.dumps({**whole, "attributes": [*zip(frame, kinds, strict=True)]}), "utf-8")


def _as_r_does(frame, path):
    """As write.table does by default."""

    def cell(value):
        return f'"{value}"' if isinstance(value, str) else repr(value)

    rows = [[str(at), *row] for at, row in enumerate(frame.to_numpy().tolist(), 1)]
    path.write_text("".join(" ".join(map(cell, row)) + "\n" for row in [frame, *rows]), "utf-8")


TABLE_WRITERS = {
    "arff": _as_arff,
    "txt": _as_r_does,
    "xlsx": lambda frame, path: frame.to_excel(path),
    "moved.xlsx": lambda frame, path: frame.to_excel(path, index=False, startrow=2, startcol=1),
    "csv.gz": lambda frame, path: frame.to_csv(path),
    "tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False, encoding="utf-16"),
    "frame": None,
}


@pytest.mark.parametrize("numeric", [False, True])
@pytest.mark.parametrize("suffix", TABLE_WRITERS)
def test_tables(suffix, numeric, tmp_path):
    values = [-1.5, 0.25, 3.0, 1e-7, 0.1] if numeric else [v for v in ANY if v != "=x"]
    for seed in SEEDS:
        rng, width = Random(seed), seed % 3 + 1
        rows = [[rng.choice(values) for _ in range(width)] for _ in range(rng.randint(2, 8))]
        labels = [rng.random() < 0.5 for _ in rows]
        frame = pd.DataFrame(rows, columns=[f"x {at}" for at in range(width)])
        frame["class"], data = np.where(labels, "yes", "no"), frame
        if write := TABLE_WRITERS[suffix]:
            write(frame, data := tmp_path / f"table.{suffix}")
        table = read_table(data, Reading(encoding="utf-16" * (suffix == "tsv") or None))
        texts = [[table.grid.row(at)[column] for column in table.taken] for at in range(len(rows))]
        back = table.numbers().tolist() if numeric else texts
        assert (back, table.labels.tolist(), table.attributes) == (rows, labels, [*frame][:-1]), (
            seed
        )


def test_arrays_frames_and_graphs_are_learned_from():
    X, y = np.array([[1.0, 2], [3, -1], [9, 9]]), np.array([1, 1, -1])
    frame = pd.DataFrame(X, columns=["a", "b"])
    for data, labels in (
        (X, y),
        (X.tolist(), [*y]),
        (frame, pd.Series(y)),
        (frame.assign(y=y), None),
    ):
        assert pacverify.learn("rectangle", data, labels=labels).hypothesis == [[1, 3], [-1, 2]]
    graphs = [nx.path_graph(3), nx.star_graph(2)]
    assert pacverify.learn("supergraph", graphs, labels=[True, True]).hypothesis == [["0", "1"]]
    assert len(pacverify.learn("subgraph", graphs[0], all_positive=True).hypothesis) == 2
    with pytest.raises(pacverify.InputError, match="line 2: a has no value"):
        pacverify.learn("find-s", pd.DataFrame({"a": pd.array([1, None]), "y": [1, 0]}))
    with pytest.raises(pacverify.InputError, match="different indexes"):
        pacverify.learn("rectangle", frame, labels=pd.Series(y)[::-1])
    with pytest.raises(pacverify.InputError, match="3 rows, and there are 2 labels"):
        pacverify.learn("rectangle", X, labels=y[:2])


ALL = {"all_positive": True}
BARE = {"all_positive": True, "header": False}
CALLS = "minute,caller,callee\n5,1,2\n5,2,4\n9,1,2\n"
NODE = '<node id="n{}"><data key="d">{}</data></node>'
GRAPHS = [f'{NODE.format(0, u)}{NODE.format(1, "b")}<edge source="n0" target="n1"/>' for u in "ac"]
IGRAPH = (
    '<graphml><key id="d" attr.name="name"/><graph>{}</graph><graph>{}</graph></graphml>'.format(
        *GRAPHS
    )
)
YED = re.sub(r"<data key=\"d\">(.)", r"<data><Shape><NodeLabel>\1</NodeLabel></Shape>", IGRAPH)
ARFF = "@relation r\n@attribute\tn integer\n@attribute d date 'yyyy'\n@attribute y {0,1}\n@data\n"
D3 = '{\n"nodes": [{"name": "x"}, {"name": "y"}],\n"links": [{"source": 1, "target": 0}]}'


def learned(write, name, text, options):
    """A name that starts with t is a table's, and a file in a folder stands for the whole."""
    path = write(name, text)
    data = path.parents[1] if "/" in name else path
    return pacverify.learn("find-s" if name[0] == "t" else "subgraph", data, **options)


@pytest.mark.parametrize(
    ("name", "text", "options", "hypothesis", "note"),
    [
        ("g.csv", CALLS, {**ALL, "columns": "minute,caller,callee"}, "12 24", ""),
        ("g.csv", CALLS, {**ALL, "columns": [1, 2, 3]}, "12 24", ""),
        ("g.csv", "Graph,Source,Target\n1,a,b\n", ALL, "ab", ""),
        ("g.txt", "1 a b\n# next one\n% and so\n2 b c\n", BARE, "ab bc", "skipped 2 comments"),
        ("g.txt", "# example u v\n1 a b\n", ALL, "ab", ""),
        ("g.xml", IGRAPH, ALL, "ab bc", ""),
        ("g.json", D3, ALL, "xy", ""),
        ("g.edgelist", "1 2 0.5\n2 3 7\n", ALL, "12 23", "only two names on each line"),
        ("g.gr", "p tw 3 3\n1 2\n2 3\n", ALL, "12 23", "declares 3 edges, and has 2"),
        ("g.csv", "example,u,v\na,1,2\nb,1.0,2\n", ALL, "12 1.02", "'1' and '1.0' look alike"),
        ("g.jsonl", '{"edges": [["a", "b"], [" a", "b"]]}', ALL, None, "'a' and ' a' look alike"),
        ("g.txt", "% a graph\n1 2\n2 3\n", {**ALL, "columns": "1,2"}, "12 23", ""),
        ("g.csv", "w,a,b\n9,1,2\n", {**ALL, "columns": "2,3"}, "12", "for a header"),
        ("g.csv", "a,b,1\nb,c,1\n", BARE, None, "has the names of vertices"),
        ("g.xml", YED, ALL, "ab bc", ""),
        ("g.adjlist", "a a\tb\nb\n", ALL, [["a a", "b"]], ""),
        ("g.edgelist", "ego,alter\na,b\n", ALL, None, "If it is a header"),
        ("g.edgelist", "ego alter\na b\n", ALL, None, "give --columns ego,alter"),
        ("g.csv", "p,q,score\na,b,0.9\n", {**ALL, "columns": "1,2"}, "ab", "for a header"),
        ("g.csv", "a,b,NA\na,c,0.9\n", {**ALL, "columns": "1,2"}, "ab ac", ""),
        ("g.edgelist", "#a #b\nb c\n", ALL, "bc", "line 1"),
        ("g.col", "p edge 3 4\ne 1 2\ne 2 3\n", ALL, "12 23", "declares 4 edges, and has 2"),
        ("t.csv", "a;y\n1.200;1\n950;0\n", {}, None, "1.200 is read as a decimal"),
        ("t.arff", ARFF.replace("integer", "real % in cm") + "1,2001,1", {}, ["1", "2001"], ""),
        ("g.edgelist", "u v\na b 1\n", ALL, "ab", ""),
        ("g.edgelist", "a b\n#c b\n", ALL, "ab", "line 2"),
        ("g.edgelist", "a, x\tb, y\n", ALL, [["a, x", "b, y"]], ""),
        ("g.edgelist", '"from" "to"\n"1" "a" "b"\n', ALL, "ab", ""),
        ("t.csv", "a,y\nx,2\nz,2.0\nw,1\n", {"positive": 2}, ["?"], ""),
        ("t.csv", "a,y\nx,yes\nz,NA\n", {"positive": "yes"}, ["x"], "may mean that a label is"),
        ("t.csv", "a,b,y\nx,p,yes,\nx,q,yes,\n", {}, ["x", "?"], "attributes: a, b"),
        ("t.csv", ",a,y\n0,x,1\n0,x,1\n", {}, None, "column 1 has no name"),
        ("t.txt", "a y\nNew York 1\nSan Jose 1\n", {}, None, "one name short"),
        ("positive/g.txt", "first second\n1 2\n", {}, "12", "for a header"),
        ("positive/g.txt", "3 2\n1 2\n1 3\n", {}, "12 13 23", "may count vertices and edges"),
        ("positive/g.txt", "a b c\n", {}, "ab", "warning: only two names"),
        ("t.csv", "# on monday, by hand\na,y\nx,1\n", {}, ["x"], "skipped 1 comment"),
        ("t.csv", "a,y\nx,1\n#z,0\nx,1\n", {}, ["x"], "may be a comment"),
        ("t.csv", 'a,y\n"2 in,1\nz,0\n3",1\n', {}, None, "from line 2 to line 4"),
        ("t.csv", "a,b,y\n?,x,1\n?,z,1\n", {"keep_question_marks": True}, ["'?'", "?"], ""),
        ("t.csv", "x,p\nx,q\n", ALL, ["x", "q"], "the first row is read as a header"),
        ("t.arff", ARFF + "1.5,2001,1\n{0 1.5,1 2001,2 1}", {}, ["1.5", "2001"], ""),
    ],
)
def test_what_is_no_data_is_not_read_as_data(name, text, options, hypothesis, note, write):
    found = learned(write, name, text, options)
    edges = isinstance(hypothesis, str) and " ".join(map("".join, found.hypothesis))
    assert hypothesis in (None, edges or found.hypothesis)
    assert note in "\n".join(found.notes)


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("g.csv", CALLS, ALL, r"--columns EXAMPLE,U,V, or U,V for one graph\.$"),
        ("g.csv", CALLS, BARE, "line 1: this looks like a header"),
        ("g.csv", CALLS, {**ALL, "columns": "day,caller,callee"}, "has minute, caller, callee"),
        ("g.txt", "1, 2\n2, 3\n", BARE, "the example column is missing"),
        ("g.txt", "a,b,yes\nb,c,no\n", {"header": False}, "the example column is missing"),
        ("g.txt", "graph G {\n a -- b\n}", ALL, "is a DOT graph"),
        ("g.txt", "%%MatrixMarket matrix\n2 2 1\n1 2 1\n", BARE, "is a Matrix Market file"),
        ("g.txt", "p cnf 2 1\n1 -2 0\n", BARE, "line 1: this is no line of a DIMACS graph"),
        ("g.col", "p edge 2 1\ne 1 3\n", ALL, "line 2: a vertex"),
        (
            "g.net",
            "*Vertices 3\n1 a\n2 b\n3 c\n*Edgeslist\n1 2 3\n",
            ALL,
            r"\*edgeslist is not read",
        ),
        ("g.net", "*Vertices 3\n1 a\n2 b\n3 a\n*Edges\n1 2\n", ALL, "share a label"),
        ("g.csv", "Source,Target,Type\na,b,Undirected\n", ALL, "the example column is missing"),
        ("g.adjlist", "1: 2\n2: 1\n", ALL, "only spaces or tabs"),
        ("g.adjlist", "0 1 1\n1 0 0\n1 0 0\n", ALL, "adjacency matrix"),
        ("positive/g.txt", "0 1 1\n1 0 0\n1 0 0\n", {}, "adjacency matrix"),
        ("t.csv", "a,y\nx,yes\nz,NA\n", {}, "line 3: the label is missing"),
        ("g.gml", "graph [ node [", ALL, "this is not GML"),
        ("g.s6", ":~~~~~~~~", ALL, "the number of vertices"),
        ("g.json", '{"nodes": [{"id": 1}], "links": [{"source": 1, "target": 2}]}', ALL, "no node"),
        ("g.xml", IGRAPH, {}, "has no 'label'. Give them with --labels"),
        ("positive/g.txt", "(1, 1) (1, 2) {}\n", {}, "a name has a space or a comma"),
        ("positive/g.txt", "New York Rome {}\n", {}, "a name has a space or a comma"),
        ("positive/g.txt", "1 2 3 4\n2 3\n", {}, "line 2: .* an adjacency list"),
        ("positive/g.csv", "example,u,v\n1,a,b\n", {}, "has several examples"),
        ("positive/g.json", '{"edges": [], "label": false}', {}, "unlike its folder"),
        ("t.csv", "a,y\nx,1\na,y\nz,0\n", {}, "line 3: this row repeats the header"),
        ("t.csv", "a,play\nx,yes\nz,no\n", {"header": False}, "line 1: this looks like a header"),
        ("t.csv", "a,y\n?,1\n", {"skip_missing": True}, "--keep-question-marks"),
        ("t.csv", "a;y\nx;1;2\nx;1\n", {"delimiter": "semicolon"}, "has 3 cells"),
        ("t.csv", "a,y\nx,cat\n", {"label": "y"}, "--positive"),
        ("t.csv", "a,y\nZoë,1\n", {"encoding": "ascii"}, "is not ascii text"),
        ("t.csv", "a,y\nx,1\n", {"encoding": "rot13"}, "encoding: 'rot13'"),
        ("t.csv", "a,y\nx,1\n", {"sheet": "one"}, "does not apply to delimited text"),
        ("t.csv", IGRAPH, {}, "is GraphML, which is read only for graphs"),
        ("t.csv", "<html><table>", {}, "is XML or HTML"),
        ("t.csv", "PK\x03\x04", {}, "is a zip archive"),
        ("t.csv", "1 1:0.5 2:1\n0 1:2 2:1\n", {"header": False}, "is an SVMlight file"),
        ("t.xlsx", "PK\x03\x04", {}, "cannot be read as an Excel workbook"),
        ("t.arff", "@relation r\n@attribute a {x}\n@attribute y {0,1}\n@data\n\nz,1", {}, "line 6"),
    ],
)
def test_a_refusal_names_the_cause_and_no_flag_that_was_given(name, text, options, message, write):
    with pytest.raises(pacverify.InputError, match=message) as refusal:
        learned(write, name, text, options)
    advice = str(refusal.value).lower().partition("give ")[2]
    flags = ["--no-header" if key == "header" else f"--{key.replace('_', '-')}" for key in options]
    assert [flag for flag in flags if f"{flag} " in advice or f"{flag}." in advice] == []


def test_another_encoding_is_named_and_then_read(cli, tmp_path):
    (tmp_path / "t.csv").write_text("town,y\nMalmö,1\n", "cp1252")
    assert "give --encoding" in cli("learn", "find-s", "t.csv").stderr
    assert "town = Malmö" in cli("learn", "find-s", "t.csv", "--encoding", "cp1252").stdout


@pytest.mark.parametrize("header", [("ego", "alter"), (0, 1), ("Gene 1", "Gene 2")])
@pytest.mark.parametrize("vertices", [[*"abcde"], [*"01234"], [*"56789"]])
def test_an_edge_lists_header_is_skipped_or_doubted_and_the_advice_works(
    header, vertices, tmp_path
):
    (tmp_path / "positive").mkdir()
    rng = Random(0)
    for sep, columns in itertools.product(",;\t", [(), "1,2"]):
        edges = rng.sample([*itertools.combinations(vertices, 2)][1:], 3)
        frame = pd.DataFrame(edges, columns=header)
        frame.to_csv(tmp_path / "positive/g.csv", sep=sep, index=False)
        found = pacverify.learn("subgraph", tmp_path, columns=columns)
        if len(found.hypothesis) > 3:
            (advice,) = re.findall("If it is a header, give (.*)", "\n".join(found.notes))
            names = [*map(str, header)] if columns else shlex.split(advice)[1]
            found = pacverify.learn("subgraph", tmp_path, columns=names)
        assert {*map(frozenset, found.hypothesis)} == {*map(frozenset, edges)}


def test_a_readme_is_no_example(write):
    write("positive/README.txt", "Positive examples\n")
    found = learned(write, "positive/g.txt", "a b\n", {})
    assert found.examples == 1 and "README.txt" in "".join(found.notes)


def test_values_that_arff_declares_are_counted(write):
    def epsilon(values, rows):
        text = f"@relation r\n@attribute a {{{values}}}\n@attribute y {{0,1}}\n@data\n"
        return learned(write, "t.arff", text + "x,1\n" * 50 + rows, {}).guarantee["epsilon"]

    assert epsilon("x,y,z", "y,0\nz,0") == epsilon("x,y,z", "y,0\ny,0") > epsilon("x,y", "y,0\ny,0")


def test_limits_are_on_what_a_file_holds_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MOST_PARSED_BYTES", 1 << 20)
    text = b"@relation r\n@attribute a real\n@attribute y real\n@data\n" + b"1,1\n" * (1 << 18)
    (tmp_path / "t.gz").write_bytes(gzip.compress(text))
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sheet.xml", text)
    for name in "t.gz", "t.xlsx":
        with pytest.raises(pacverify.InputError, match="limit of 1 MB"):
            pacverify.learn("find-s", tmp_path / name)
    (tmp_path / "cut.gz").write_bytes(gzip.compress(text)[:-20])
    with pytest.raises(pacverify.InputError, match="cut short"):
        pacverify.learn("find-s", tmp_path / "cut.gz")
    monkeypatch.setattr(grid, "MOST_CELLS", 100)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["Z9"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(pacverify.InputError, match="limit of 100 cells"):
        pacverify.learn("find-s", tmp_path / "far.xlsx")
