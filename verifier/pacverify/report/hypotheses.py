"""A learned hypothesis in words, and in files that other programs open."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pacverify.errors import InputError
from pacverify.fitting.builtin import builtin_named, hypothesis_of
from pacverify.report import text
from pacverify.report.grades import cell
from pacverify.report.text import Piece, printable
from pacverify.results.learned import Learned
from pacverify.support.files import FileName

MOST_SHOWN = 20

Saver = Callable[[Learned, Sequence[str]], str]


def worth(learned: Learned) -> list[str]:
    """The guarantee, or why there is none."""
    promise = learned.guarantee
    if not learned.ok:
        may_be_noisy = "noisy" in builtin_named(learned.learner).options
        which = "The nearest" if may_be_noisy else "The one that was found"
        said = [f"No hypothesis fits, so there is no guarantee. {which} gets these wrong:"]
        if hypothesis_of(learned).is_tightest:
            said = [
                "No hypothesis fits, so there is no guarantee.",
                "Any that accepts the positives must accept these negatives too:",
            ]
        for each in learned.conflicts[:MOST_SHOWN]:
            what = ", ".join(each["row"]) if "row" in each else each["example"]
            said.append("  " + f"line {each['line']}: " * bool(each["line"]) + f"{what:.200}")
        said += [f"  and {learned.mistakes - MOST_SHOWN:,} more"] * (learned.mistakes > MOST_SHOWN)
        return said + ["If the labels may be noisy, give --noisy."] * may_be_noisy
    fit = (
        f"It gets {learned.mistakes:,} of them wrong."
        if learned.mistakes
        else "It fits every example."
    )
    if promise is None:
        return [f"{fit} The class is infinite, so no theorem here gives a guarantee."]
    if promise["vacuous"]:
        return [f"{fit} The guarantee is vacuous at δ = {promise['delta']}: {promise['note']}."]
    return [
        f"{fit} With probability at least 1 − δ, {promise['question']},",
        f"for ε = {promise['epsilon']:.10g} and δ = {promise['delta']} ({promise['theorem']}).",
        f"This assumes that {promise['conditions']}.",
    ]


def counted(learned: Learned) -> str:
    size = f", on {learned.vertices:,} vertices" if learned.vertices is not None else ""
    return f"{text.counted(learned.examples, 'example')}, {learned.positives:,} positive{size}"


def lines(learned: Learned) -> Iterator[list[Piece]]:
    h = hypothesis_of(learned)
    found = ["", *h.words()] if learned.ok or not h.is_tightest else []
    for line in [counted(learned), *learned.notes, *found, "", *worth(learned)]:
        yield [(printable(line), "")]


def _as_csv(learned: Learned, vertices: Sequence[str]) -> str:
    def safe(entry: str) -> str:
        return entry if re.fullmatch(r"[+-]?[\d.]+(e[+-]?\d+)?", entry) else cell(entry)

    written = io.StringIO()
    csv.writer(written).writerows(map(safe, row) for row in hypothesis_of(learned).rows())
    return written.getvalue()


def _as_graphml(learned: Learned, vertices: Sequence[str]) -> str:
    import networkx as nx

    _require(vertices, r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", "GraphML")
    graph, written = nx.empty_graph(vertices), io.BytesIO()
    graph.add_edges_from(learned.hypothesis)
    nx.write_graphml(graph, written)
    return written.getvalue().decode()


def _as_edge_list(learned: Learned, vertices: Sequence[str]) -> str:
    _require([end for edge in learned.hypothesis for end in edge], r"[\s#]", "an edge list")
    return "".join(f"{u} {v}\n" for u, v in learned.hypothesis)


def _require(names: Sequence[str], forbidden: str, kind: str) -> None:
    if name := next(filter(re.compile(forbidden).search, names), None):
        raise InputError(f"output: {kind} cannot hold the name {name!r}. Save it as .json or .csv.")


def saver_for(file: FileName, on_graphs: bool) -> Saver:
    savers: dict[str, Saver] = {
        ".csv": _as_csv,
        ".json": lambda h, _: json.dumps(h.to_json()) + "\n",
    }
    if on_graphs:
        savers |= {".graphml": _as_graphml} | dict.fromkeys(
            [".edgelist", ".edges", ".txt"], _as_edge_list
        )
    if (saver := savers.get(Path(file).suffix.lower())) is None:
        raise InputError(f"output: the name must end in one of {', '.join(savers)}.")

    def save(learned: Learned, vertices: Sequence[str]) -> str:
        if on_graphs and learned.hypothesis is None:
            raise InputError(
                "output: no example was positive, and the complete graph is too large."
            )
        return saver(learned, vertices)

    return save
