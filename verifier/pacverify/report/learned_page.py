"""A learned hypothesis, drawn."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pacverify.fitting.builtin import hypothesis_of
from pacverify.fitting.hypothesis import Hypothesis
from pacverify.report import hypotheses
from pacverify.report.drawing import Drawing, drawn
from pacverify.report.page import render
from pacverify.report.text import printable
from pacverify.results.learned import Learned

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_VERTICES, MOST_EDGES, MOST_ROWS, MOST_POINTS = 150, 2000, 500, 1000
_LARGEST_DRAWN = 1e300  # the length of an axis must be a float too


def learned_page(
    learned: Learned, numbers: NDArray[np.float64] | None, labels: NDArray[np.bool_]
) -> str:
    rows = (h := hypothesis_of(learned)).rows()
    if numbers is not None and np.abs(numbers).max(initial=0) > _LARGEST_DRAWN:
        numbers = None
    return render(
        "learned.html",
        command=f"learn {learned.learner}",
        learned=learned,
        counted=hypotheses.counted(learned),
        headline=h.words()[0],
        worth=hypotheses.worth(learned),
        rows=rows[: MOST_ROWS + 1],
        more=max(0, len(rows) - 1 - MOST_ROWS),
        drawing=_graph(learned.hypothesis) if learned.attributes is None else None,
        scatter=None if numbers is None else functools.partial(_scatter, h, numbers, labels),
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
    h: Hypothesis[Any], numbers: NDArray[np.float64], labels: NDArray[np.bool_], axes: Axes
) -> None:
    """Two attributes: the one that the hypothesis asks for, and the first of the others."""
    names, first = h.attributes, h.first_axis
    second = next((at for at in range(len(names)) if at != first), first)
    every = -(-len(labels) // MOST_POINTS)
    for side, mark, colour in (True, "+", "#0072B2"), (False, "_", "#D55E00"):
        rows = numbers[::every][labels[::every] == side]
        axes.scatter(
            rows[:, first],
            rows[:, second],
            marker=mark,
            c=colour,
            label="positive" if side else "negative",
        )
    h.draw(axes, first, second)
    axes.set(xlabel=printable(names[first])[:50], ylabel=printable(names[second])[:50])
