"""Graphs as shapes for the page's template, and the graphs that a counterexample holds."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pacverify.results.evidence import Json

MOST_VERTICES = 30
MOST_STEPS = 12
SIDE = 120

Edge = tuple[int, int]


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    style: str  # "edge", "marked", or "missing": marked, and not in the graph


@dataclass(frozen=True)
class Drawing:
    caption: str
    description: str
    dots: Sequence[tuple[float, float, str]]
    lines: Sequence[Line]
    directed: bool = False
    side: int = SIDE

    @property
    def radius(self) -> float:
        return _radius(len(self.dots), self.side)


class Frame(NamedTuple):
    """One moment of a run: a row of drawings for each learner."""

    title: str
    rows: Sequence[tuple[str, Sequence[Drawing]]]


def _radius(count: int, side: int) -> float:
    return min(9, 1.1 * side / max(1, count)) if side == SIDE else 5


def drawn(
    caption: str,
    names: Sequence[str],
    edges: Collection[Edge],
    marked: Collection[Edge] = (),
    directed: bool = False,
    places: Sequence[Sequence[float]] | None = None,
    side: int = SIDE,
) -> Drawing:
    """`places` lie between −1 and 1. Without them the vertices go round a circle."""
    turns = [2 * math.pi * at / len(names) for at in range(len(names))]
    unit = places if places is not None else [(math.sin(t), -math.cos(t)) for t in turns]
    points = [(side / 2 + x * side * 0.4, side / 2 + y * side * 0.4) for x, y in unit]
    gap = _radius(len(names), side) + 1

    def line(u: int, v: int) -> Line:
        (x1, y1), (x2, y2) = points[u], points[v]
        short = gap / (math.dist(points[u], points[v]) or 1) if directed else 0
        style = "edge" if (u, v) not in marked else "marked" if (u, v) in edges else "missing"
        ends = x1, y1, x2 - (x2 - x1) * short, y2 - (y2 - y1) * short
        x1, y1, x2, y2 = (round(each, 1) for each in ends)
        return Line(x1, y1, x2, y2, style)

    listed = ", ".join(f"{names[u]} to {names[v]}" for u, v in sorted(edges)[:40]) or "no edges"
    dots = [(round(x, 1), round(y, 1), name) for (x, y), name in zip(points, names, strict=True)]
    lines = [line(*edge) for edge in [*sorted({*edges} - {*marked}), *sorted(marked)]]
    return Drawing(caption, f"{caption}: {listed}", dots, lines, directed, side)


def stretches(picture: Sequence[str]) -> list[tuple[int, int, int]]:
    """The column, the row and the length of each run of # marks."""
    runs = ((run, y) for y, row in enumerate(picture) for run in re.finditer("#+", row))
    return [(run.start(), y, len(run[0])) for run, y in runs]


def _edges(data: Any) -> set[Edge] | None:
    is_graph = isinstance(data, list) and all(
        isinstance(e, list) and [type(end) for end in e] == [int, int] for e in data
    )
    return {(u, v) for u, v in data} if is_graph else None


def frames_of(told: Json, name: str = "", blames: bool = True) -> list[Frame]:
    """Nothing, unless it is a run of a learner of graphs that is small enough to draw."""
    n, steps = told.get("vertices"), told.get("steps")
    if not n or n > MOST_VERTICES or steps is None:
        return []
    ending = [told["start"]] if "start" in told else told.get("spec_answers", [None])[:1]
    graphs = [told["target"], *ending, *(step["example"] for step in steps)]
    if None in map(_edges, graphs):
        return []

    def draw(caption: str, graph: Any, marked: Iterable[Edge] = ()) -> Drawing:
        names, edges = [str(v) for v in range(n)], _edges(graph) or set()
        return drawn(caption, names, edges, {*marked}, told.get("directed", False))

    def example(step: Json, marked: Iterable[Edge] = (), says: str = "") -> Drawing:
        return draw(f"{says}{'positive' if step['label'] else 'negative'}", step["example"], marked)

    def pairs(graph: Any) -> set[Edge]:
        return _edges(graph) or set()

    target, frames = told["target"], []
    if "start" in told:
        before = told["start"]
        marked = pairs(before) ^ pairs(target) if blames and not steps else set()
        frames.append(
            Frame("Start", [(name, [draw("target G", target, marked), draw("h", before, marked)])])
        )
        for at, step in enumerate(steps, 1):
            marked = pairs(before) ^ pairs(before := step["memory"])
            if blames and at == len(steps):  # the edges on which it moved away from the target
                marked = marked & (pairs(before) ^ pairs(target)) or marked
            row = [
                draw("target G", target, marked),
                example(step, marked, "example, "),
                draw("h after it", before, marked),
            ]
            frames.append(Frame(f"Example {at}", [(name, row)]))
        return frames[-MOST_STEPS:]
    for at, step in enumerate(steps, 1):
        frames.append(
            Frame(
                f"Example {at}",
                [(name, [draw("target G", target), example(step, (), "example, ")])],
            )
        )
    (h,), probes = ending, told.get("predictions", [])[:1]
    if told.get("code_answer") is not None:
        marked = pairs(h) ^ pairs(told["code_answer"])
        shown = [draw("the code's h", told["code_answer"], marked)]
    else:
        sides = [
            s
            for p in probes
            for s in (pairs(h) - pairs(p["example"]), pairs(p["example"]) - pairs(h))
        ]
        marked = min(filter(None, sides), key=len, default=set())
        shown = [example(probe, marked, "the code calls this ") for probe in probes]
    row = [draw("target G", target, marked), draw("the spec's h", h, marked), *shown]
    return [*frames, Frame("The answers", [(name, row)])][-MOST_STEPS:]
