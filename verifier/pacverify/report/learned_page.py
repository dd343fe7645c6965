"""A learned hypothesis, drawn."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pacverify.fitting.builtin import hypothesis_of
from pacverify.fitting.hypothesis import Hypothesis
from pacverify.report import hypotheses
from pacverify.report.drawing import Drawing
from pacverify.report.graph_pictures import drawn
from pacverify.report.page import render
from pacverify.report.plot import LARGEST
from pacverify.report.text import printable
from pacverify.results.learned import Learned, Seen

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_VERTICES, MOST_EDGES, MOST_ROWS, MOST_CONDITIONS = 150, 2000, 500, 40
_LONGEST_NAME = 40


def learned_page(learned: Learned) -> str:
    command = f"learn {learned.learner} {learned._seen.source}".rstrip()
    return render("learned.html", command=command, **contents(learned))


def contents(learned: Learned) -> dict[str, object]:
    """For the template."""
    h = hypothesis_of(learned)
    headline, *said = h.words()
    if len(said) > MOST_CONDITIONS + 1:
        said[MOST_CONDITIONS:] = [f"  and {len(said) - MOST_CONDITIONS:,} more"]
    rows = h.rows()
    drawing, unseen = _graph(learned.hypothesis) if learned.attributes is None else (None, "")
    scatter = None
    if learned._seen.positives is not None:
        if _fits_a_plot(np.concatenate(learned._seen[1:])[:, _plotted(h)]):
            scatter = functools.partial(_scatter, h, learned._seen), _caption(h, learned)
        else:
            unseen = "It is not plotted: its numbers are too large, too small or too close."
    return {
        "learned": learned,
        "counted": hypotheses.counted(learned),
        "headline": headline,
        "conditions": said,
        "worth": hypotheses.worth(learned),
        "rows": rows[: MOST_ROWS + 1],
        "more": max(0, len(rows) - 1 - MOST_ROWS),
        "drawing": drawing,
        "scatter": scatter,
        "unseen": unseen,
    }


def _graph(edges: list[list[str]] | None) -> tuple[Drawing | None, str]:
    """A drawing, or why there is none."""
    import networkx as nx

    if not edges:
        return None, ""
    if len(edges) > MOST_EDGES or len(graph := nx.Graph(edges)) > MOST_VERTICES:
        return None, f"It is not drawn: {MOST_VERTICES} vertices and {MOST_EDGES:,} edges fit."
    places = nx.spring_layout(graph, k=0.5, seed=0)
    number = {name: at for at, name in enumerate(graph)}
    pairs = {(number[u], number[v]) for u, v in edges}
    spots = [places[name].tolist() for name in graph]
    return drawn("h, without its isolated vertices", list(graph), pairs, places=spots), ""


def _plotted(h: Hypothesis[Any]) -> list[int]:
    """The attribute that the hypothesis asks for, and the first of any others."""
    return [h.first_axis, *[at for at in range(len(h.attributes)) if at != h.first_axis][:1]]


def _fits_a_plot(rows: NDArray[np.float64]) -> bool:
    """Matplotlib puts numbers that are nearly equal, or nearly 0, in one place."""
    if (size := np.abs(rows).max(axis=0, initial=0)).max() > LARGEST:
        return False
    spread = np.ptp(rows, axis=0) if len(rows) else size
    return bool(((spread == 0) | (spread > np.maximum(size * 1e-11, 1e-250))).all())


def _caption(h: Hypothesis[Any], learned: Learned) -> str:
    plotted = _plotted(h)
    said = f"The examples and h, on {' and '.join(h.attributes[at] for at in plotted)}."
    if (hidden := len(h.attributes) - len(plotted)) > 0:
        said += f" That is {len(plotted)} of {len(h.attributes):,} attributes."
        if h.is_tightest:
            others = "the other" + "s" * (hidden > 1)
            said += f" A point that seems to be inside h may be outside it on {others}."
    if (count := sum(map(len, learned._seen[1:]))) < learned.examples:
        said += f" Of {learned.examples:,} examples, {count:,} are drawn."
    return said


def _scatter(h: Hypothesis[Any], seen: Seen, axes: Axes) -> None:
    first, *second = _plotted(h)
    sides = (
        ("negative", seen.negatives, "x", "#D55E00"),
        ("positive", seen.positives, "+", "#0072B2"),
    )
    for level, (label, rows, mark, colour) in enumerate(sides):
        heights = rows[:, second[0]] if second else np.full(len(rows), level)
        axes.scatter(rows[:, first], heights, marker=mark, c=colour, label=label, lw=1.2)
    h.draw(axes, first, second[0] if second else None)
    axes.set_xlabel(printable(h.attributes[first])[:_LONGEST_NAME])
    if second:
        axes.set_ylabel(printable(h.attributes[second[0]])[:_LONGEST_NAME])
    else:
        axes.set(ylim=(-1, 2), yticks=[0, 1], yticklabels=[each[0] for each in sides])
