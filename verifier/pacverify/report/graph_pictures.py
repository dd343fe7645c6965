"""Graphs, and the runs of learners of graphs, drawn."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

from pacverify.report.drawing import MOST_FRAMES, SIDE, Drawing, Film, Frame, Shape, left_out, shape
from pacverify.results.evidence import Json

MOST_VERTICES = 30
_MOST_NAMED = 40  # edges, in a description
_WIDE = 420
_ARROW = 9
_LONGEST_NAME = 13

Edge = tuple[int, int]
Point = tuple[float, float]


def drawn(
    caption: str,
    names: Sequence[str],
    edges: Collection[Edge],
    marked: Collection[Edge] = (),
    directed: bool = False,
    places: Sequence[Sequence[float]] | None = None,
) -> Drawing:
    """`places` lie between −1 and 1. Without them it is small, and goes round a circle."""
    side, radius = (SIDE, min(9, 1.1 * SIDE / len(names))) if places is None else (_WIDE, 4)
    turns = [2 * math.pi * at / len(names) for at in range(len(names))]
    unit = places if places is not None else [(math.sin(t), -math.cos(t)) for t in turns]
    points = [(side / 2 + x * side * 0.4, side / 2 + y * side * 0.4) for x, y in unit]
    shapes: list[Shape] = []
    for u, v in [*sorted({*edges} - {*marked}), *sorted(marked)]:
        style = "edge" if (u, v) not in marked else "marked" if (u, v) in edges else "missing"
        if directed:
            shapes += _arrow(style, points[u], points[v], radius)
        else:
            shapes.append(_line(style, points[u], points[v]))
    for (x, y), name in zip(points, names, strict=True):
        rise, size = (0, radius * 1.2) if places is None else (11, 12)
        shown = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
        shapes.append(shape("circle", "vertex", cx=x, cy=y, r=radius))
        shapes.append(shape("text", "name", shown, x=x, y=y - rise, font_size=size))
    listed = [f"{names[u]} to {names[v]}" for u, v in sorted(edges)[:_MOST_NAMED]]
    listed += ["and more"] * (len(edges) > _MOST_NAMED)
    description = f"{caption}: {', '.join(listed) or 'no edges'}"
    return Drawing(caption, description, shapes, side, side, "graph" + " wide" * (side > SIDE))


def _line(style: str, start: Point, end: Point) -> Shape:
    return shape("line", style, x1=start[0], y1=start[1], x2=end[0], y2=end[1])


def _arrow(style: str, start: Point, end: Point, radius: float) -> list[Shape]:
    """It keeps to its own side, so that the arrow that goes the other way is seen too."""
    tail, tip = complex(*start), complex(*end)
    along = (tip - tail) / abs(tip - tail)
    tail, tip = tail + along * 2.5j, tip + along * (2.5j - radius)
    back = along * min(_ARROW, radius)
    corners = [tip, tip - back * (1 + 0.45j), tip - back * (1 - 0.45j)]
    head = " ".join(f"{each.real:.1f},{each.imag:.1f}" for each in corners)
    shaft = _line(style, (tail.real, tail.imag), ((tip - back).real, (tip - back).imag))
    return [shaft, shape("polygon", f"head {style}", points=head)]


def _edges(graph: Sequence[Sequence[int]]) -> set[Edge]:
    return {(u, v) for u, v in graph}


def graph_film(told: Json, name: str, blames: bool) -> Film:
    """Of a run whose target, examples and memories are all graphs."""
    steps = told["steps"]
    if not told["vertices"] or told.get("spec_answers") == []:
        return Film()
    run = _Run(told, name, blames)
    frames = list(run.of_the_spec() if "start" in told else run.of_code())
    key = (
        f"An edge {'at fault' if blames else 'that changed'} is thick where a graph has it, "
        "and dashed where it does not."
    )
    return Film(frames[-MOST_FRAMES:], [*left_out(len(steps), len(steps) + 1), key])


class _Run:
    def __init__(self, told: Json, name: str, blames: bool) -> None:
        self._told, self._name, self._blames = told, name, blames
        self._target, self._steps = _edges(told["target"]), told["steps"]
        self._skipped = max(0, len(self._steps) - MOST_FRAMES)

    def _draw(self, caption: str, graph: set[Edge], marked: Iterable[Edge] = ()) -> Drawing:
        names = [str(v) for v in range(self._told["vertices"])]
        return drawn(caption, names, graph, {*marked}, self._told.get("directed", False))

    def _example(self, says: str, step: Json, marked: Iterable[Edge] = ()) -> Drawing:
        label = "positive" if step["label"] else "negative"
        return self._draw(f"{says} {label}", _edges(step["example"]), marked)

    def _frame(self, title: str, marked: Iterable[Edge], *beside: Drawing) -> Frame:
        return Frame(title, [(self._name, [self._draw("target G", self._target, marked), *beside])])

    def of_the_spec(self) -> Iterator[Frame]:
        h = _edges(self._told["start"])
        marked = h ^ self._target if self._blames and not self._steps else set()
        yield self._frame("Start", marked, self._draw("h", h, marked))
        for at, step in enumerate(self._steps, 1):
            marked = h ^ (h := _edges(step["memory"]))
            if self._blames and at == len(self._steps):  # where it moved away from the target
                marked = marked & (h ^ self._target) or marked
            if at > self._skipped:
                shown = self._example("example,", step, marked), self._draw("h after it", h, marked)
                yield self._frame(f"Example {at}", marked, *shown)

    def of_code(self) -> Iterator[Frame]:
        for at, step in enumerate(self._steps[self._skipped :], self._skipped + 1):
            yield self._frame(f"Example {at}", (), self._example("example,", step))
        h, probes = _edges(self._told["spec_answers"][0]), self._told.get("predictions", [])[:1]
        if (answer := self._told.get("code_answer")) is not None:
            marked = h ^ _edges(answer)
            shown = [self._draw("the code's h", _edges(answer), marked)]
        else:
            asked = [_edges(probe["example"]) for probe in probes]
            sides = [side for x in asked for side in (h - x, x - h)]
            marked = min(filter(None, sides), key=len, default=set())
            shown = [self._example("the code calls this", probe, marked) for probe in probes]
        yield self._frame("The answers", marked, self._draw("the spec's h", h, marked), *shown)
