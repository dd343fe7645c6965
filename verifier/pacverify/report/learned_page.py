"""A learned hypothesis, drawn."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacverify.report import hypotheses
from pacverify.report.drawing import Drawing, drawn
from pacverify.report.page import render
from pacverify.report.text import printable
from pacverify.results.learned import Learned

MOST_VERTICES, MOST_EDGES, MOST_ROWS, MOST_POINTS = 150, 2000, 500, 1000


def learned_page(
    learned: Learned, numbers: NDArray[np.float64] | None, labels: NDArray[np.bool_]
) -> str:
    rows = hypotheses.as_rows(learned)
    return render(
        "learned.html",
        command=f"learn {learned.learner}",
        learned=learned,
        counted=hypotheses.counted(learned),
        headline=hypotheses.in_words(learned)[0],
        worth=hypotheses.worth(learned),
        rows=rows[: MOST_ROWS + 1],
        more=max(0, len(rows) - 1 - MOST_ROWS),
        drawing=_graph(learned.hypothesis) if learned.attributes is None else None,
        scatter=None if numbers is None else functools.partial(_scatter, learned, numbers, labels),
    )


def _graph(edges: list[list[str]] | None) -> Drawing | None:
    import networkx as nx

    if not edges or len(edges) > MOST_EDGES or len(graph := nx.Graph(edges)) > MOST_VERTICES:
        return None
    places, number = (
        nx.spring_layout(graph, k=0.5, seed=0),
        {name: at for at, name in enumerate(graph)},
    )
    pairs = {(number[u], number[v]) for u, v in edges}
    spots = [places[name].tolist() for name in graph]
    return drawn("h, without its isolated vertices", list(graph), pairs, places=spots, side=640)


def _scatter(
    learned: Learned, numbers: NDArray[np.float64], labels: NDArray[np.bool_], axes: Any
) -> None:
    """Two attributes: the first two, or the stump's own and another."""
    h, names = learned.hypothesis, learned.attributes or []
    first = h["index"] if learned.learner == "stump" else 0
    second = next((at for at in range(len(names)) if at != first), first)
    every = -(-len(labels) // MOST_POINTS)
    for side, mark, colour in (True, "+", "#0072B2"), (False, "_", "#D55E00"):
        rows = numbers[::every][labels[::every] == side]
        axes.scatter(
            *rows[:, [first, second]].T,
            marker=mark,
            c=colour,
            label="positive" if side else "negative",
        )
    if learned.learner == "rectangle" and h:
        (left, right), (low, high) = h[first], h[second]
        axes.plot(
            [left, right, right, left, left], [low, low, high, high, low], "k", lw=1, label="h"
        )
    elif h and h["cut"] is not None:
        axes.axvline(h["cut"], color="k", lw=1, label="h")
    axes.set(xlabel=printable(names[first])[:50], ylabel=printable(names[second])[:50])
