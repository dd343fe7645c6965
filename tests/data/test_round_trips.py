"""Seeded samples are written in every format and spelling, and must be read back the same."""

import csv
import io
import itertools
import json
from random import Random

import networkx as nx
import pytest

import pacverify
from pacverify.data.graphs import read_graphs
from pacverify.data.options import Reading
from pacverify.data.tables import read_table

NAMES = ["007", "7", "NA", "Zoë", "1.0", "-3", "null", "=x", "中", "u"]
AWKWARD = ["a b", "x,y", "p;q", 'say "hi"']
LABELS = [("yes", "no"), ("true", "false"), ("1", "0"), ("+1", "-1")]
SEEDS = range(150)


def label_text(rng, words, positive):
    return rng.choice([str.lower, str.upper, str.title])(words[not positive])


def saved(rng, path, lines):
    """As some editor might save these lines."""
    for _ in range(rng.randint(0, 2)):
        lines.insert(rng.randint(0, len(lines)), rng.choice(["", "  "]))
    end = rng.choice(["\n", "\r\n"])
    path.write_text(
        end.join(lines) + rng.choice(["", end]), rng.choice(["utf-8", "utf-8-sig"]), newline=""
    )
    return path


def delimited(rng, path, header, rows, delimiter):
    def line(cells):
        if delimiter == " ":
            cells = [cell for cell in cells if cell]
        written = io.StringIO()
        csv.writer(written, delimiter=delimiter, quoting=quoting, lineterminator="").writerow(cells)
        text = written.getvalue()
        return (
            text if '"' in text or not padded else f" {text.replace(delimiter, f' {delimiter}  ')} "
        )

    quoting, padded = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), rng.random() < 0.3
    lines = [line(row) for row in rows]
    if delimiter != " " and rng.random() < 0.3:
        lines.insert(rng.randint(0, len(lines)), delimiter * (len(rows[0]) - 1))
    title = ["Results"] if delimiter == " " else ["Results of the survey"]
    titles = (
        [title[0] + delimiter * (len(header) - 1) * rng.randint(0, 1)] * rng.randint(0, 1)
        if header
        else []
    )
    return saved(rng, path, titles + [line(header)] * bool(header) + lines)


def graph_sample(rng, names):
    pairs = list(itertools.combinations(names, 2))
    return [
        (rng.sample(pairs, rng.randint(0, 5)), rng.random() < 0.5) for _ in range(rng.randint(2, 6))
    ]


def scrambled(rng, edges):
    """Either way round, and some twice."""
    return [rng.sample(edge, 2) for edge in edges + edges[: rng.randint(0, 2)]]


def as_rows(rng, folder, sample, words):
    rows = [
        [f"g{at}", u, v, label_text(rng, words, y)]
        for at, (edges, y) in enumerate(sample)
        for u, v in scrambled(rng, edges) or [("", "")]
    ]
    rng.shuffle(rows)
    has_header = rng.random() < 0.7
    order = rng.sample(range(4), 4) if has_header else range(4)
    header = [
        rng.choice([str.lower, str.title])(["example", "u", "v", "label"][at]) for at in order
    ]
    rows = [[row[at] for at in order] for row in rows]
    path = delimited(rng, folder / "edges.txt", header * has_header, rows, rng.choice(",;\t "))
    return path, Reading(header=has_header)


def as_json(rng, folder, sample, words):
    spell = rng.choice([bool, int, lambda y: label_text(rng, words, y)])
    entries = [{"edges": scrambled(rng, edges), "label": spell(y)} for edges, y in sample]
    lines = [json.dumps(each, ensure_ascii=False) for each in entries]
    return saved(
        rng, folder / "data", rng.choice([lines, json.dumps(entries, indent=1).split("\n")])
    ), Reading()


def as_folders(rng, folder, sample, words):
    for at, (edges, y) in enumerate(sample):
        side = folder / "sample" / ("Positive" if y else "negative")
        side.mkdir(parents=True, exist_ok=True)
        (side / ".DS_Store").write_bytes(b"\xff")
        graph = rng.choice([nx.Graph, nx.MultiDiGraph])(scrambled(rng, edges))
        if rng.random() < 0.5 or {*AWKWARD} & {*graph}:
            nx.write_graphml(graph, side / f"{at}.graphml")
        else:
            lines = nx.generate_edgelist(graph, rng.choice(" ,;\t"), data=rng.random() < 0.5)
            saved(rng, side / f"{at}.txt", ["# a comment", *lines])
    return folder / "sample", Reading()


def as_graph6(rng, folder, sample, words):
    graphs = [
        nx.compose(nx.empty_graph(7), nx.Graph([*map(int, e)] for e in edges))
        for edges, _ in sample
    ]
    lines = [nx.to_graph6_bytes(g, header=rng.random() < 0.3).decode().strip() for g in graphs]
    labels = saved(rng, folder / "labels.txt", [label_text(rng, words, y) for _, y in sample])
    return saved(rng, folder / "graphs.g6", lines), Reading(labels=labels)


def canonical(examples):
    return sorted(
        (sorted({tuple(sorted(edge)) for edge in edges}), bool(y)) for edges, y in examples
    )


@pytest.mark.parametrize("writer", [as_rows, as_json, as_folders, as_graph6])
def test_graphs(writer, tmp_path):
    for seed in SEEDS:
        rng, folder = Random(seed), tmp_path / str(seed)
        folder.mkdir()
        names = [*"0123456"] if writer is as_graph6 else rng.sample(NAMES + AWKWARD * (seed % 2), 5)
        sample = graph_sample(rng, names)
        read = read_graphs(*writer(rng, folder, sample, rng.choice(LABELS)))
        ends = [(read.vertices[u], read.vertices[v]) for u, v in zip(read.u, read.v, strict=True)]
        back = [
            (itertools.compress(ends, read.examples == at), y) for at, y in enumerate(read.labels)
        ]
        assert canonical(back) == canonical(sample), seed


@pytest.mark.parametrize("numeric", [False, True])
def test_tables(numeric, tmp_path):
    for seed in SEEDS:
        rng, width = Random(seed), seed % 4 + 1
        delimiter, words = rng.choice(",;\t "), rng.choice(LABELS)
        values = [-1.5, 0.25, 3.0, 1e-7, 1234.5] if numeric else NAMES + AWKWARD
        rows = [[rng.choice(values) for _ in range(width)] for _ in range(rng.randint(3, 8))]
        labels = [rng.random() < 0.5 for _ in rows]
        mark = "," if numeric and rng.random() < 0.5 else "."
        cells = [
            [*(str(cell).replace(".", mark) for cell in row), label_text(rng, words, y)]
            for row, y in zip(rows, labels, strict=True)
        ]
        header = [*(f"x{at}" for at in range(width)), "class"] * (
            delimiter == " " or rng.random() < 0.7
        )
        path = delimited(rng, tmp_path / "table.csv", header, cells, delimiter)
        table = read_table(path, Reading(header=bool(header)))
        back = (
            table.numbers().tolist()
            if numeric
            else [table.grid.row(at)[:width] for at in range(len(rows))]
        )
        assert (back, table.labels.tolist()) == (rows, labels), seed


@pytest.mark.parametrize("learner", ["supergraph", "subgraph"])
def test_the_answer_is_what_plain_sets_give(learner, tmp_path):
    for seed in range(40):
        rng = Random(seed)
        sample = [({frozenset(e) for e in edges}, y) for edges, y in graph_sample(rng, "abcd")]
        path, _ = as_json(
            rng, tmp_path, [([*map(sorted, edges)], y) for edges, y in sample], LABELS[0]
        )
        positives, whole = (
            [x for x, y in sample if y],
            {*map(frozenset, itertools.combinations("abcd", 2))},
        )
        h = whole.intersection(*positives) if learner == "supergraph" else set().union(*positives)
        fits = all((h <= x if learner == "supergraph" else x <= h) == y for x, y in sample)
        learned = pacverify.learn(learner, path, vertices="a,b,c,d")
        assert ({*map(frozenset, learned.hypothesis)}, learned.consistent) == (h, fits), seed
