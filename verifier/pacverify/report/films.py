"""Choose and make the pictures of a run, or of a shattered set."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator, Sequence

from pacspec.core.errors import NotComputableError
from pacspec.core.types import INT, REAL, MapType, Sort
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.read import from_json
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.learning.machine import Machine
from pacverify.report.drawing import MOST_FRAMES, Drawing, Film, Frame, Shape, left_out, shape
from pacverify.report.graph_pictures import graph_film
from pacverify.report.plane import Plane, axes_of
from pacverify.report.text import printable
from pacverify.report.weights import Weights
from pacverify.results.evidence import Json

_MOST_WORK = 3_000_000
_MOST_DOTS = 200
_KEY = (
    "Filled points are positive, and hollow ones negative. The target's edge is dashed. h accepts "
    "what is inside the solid line: blue where it is right, and the orange strips are its errors."
)
_SHADED = "Each labelling of the set. A hypothesis accepts the shaded part, and the filled points."


def film_of(told: Json, machine: Machine | None, name: str = "", blames: bool = True) -> Film:
    """`told` is a counterexample, or a run in the same form."""
    if "steps" not in told:
        return Film()
    if graphs := graph_film(told, name, blames):
        return graphs
    if machine is None:
        return Film()
    try:
        return _Replay(told, machine, name).film()
    except (NotComputableError, UndefinedError, ValueError) as error:
        return Film(notes=[f"It is not drawn: {error}."])


class _Replay:
    def __init__(self, told: Json, machine: Machine, name: str) -> None:
        universe = Universe({sort.counted: told[sort.counted] for sort in machine.sorts})
        problem, self._read = machine.problem, functools.partial(from_json, universe)
        values = {v: self._read(v.type, told["parameters"][v.payload]) for v in problem.parameters}
        self._spec = Executable(machine, universe, Meter(_MOST_WORK), values)
        self._told, self._name, self._machine = told, name, machine

    def _sample(self, steps: Sequence[Json]) -> list[Example]:
        return [
            (self._read(self._machine.problem.example, s["example"]), s["label"]) for s in steps
        ]

    @functools.cached_property
    def _seen(self) -> list[Example]:
        return self._sample(self._told["steps"])

    @functools.cached_property
    def _memories(self) -> list[Concrete]:
        spec = self._spec
        return [
            *itertools.accumulate(self._seen, lambda m, e: spec.update(m, *e), initial=spec.start)
        ]

    def film(self) -> Film:
        axes, weights = (
            len(axes_of(self._spec.universe, self._machine.problem.example)),
            self._weights(),
        )
        if axes > 2:
            return Film((), [f"The examples are not drawn: each is {axes:,} numbers."], weights)
        if not axes:
            return Film(weights=weights)
        frames, notes = list(self._frames()), [_KEY]
        if len(self._seen) > _MOST_DOTS:
            notes.append(f"Of {len(self._seen):,} examples, the last {_MOST_DOTS} are drawn.")
        if "start" in self._told:
            notes += left_out(len(self._seen), len(self._seen) + 1)
        return Film(frames, notes, weights)

    def _weights(self) -> Weights | None:
        algorithm = self._machine.algorithm
        if not (algorithm.fold and self._seen):
            return None
        match algorithm.memory:
            case MapType(Sort(), value) if value in (REAL, INT):
                # A table of scores, with one for each hypothesis, is not weights.
                weights = Weights(printable(self._machine.run.memory.payload), self._memories)
                return weights if algorithm.read and weights.can_be_drawn else None
        return None

    def _frames(self) -> Iterator[Frame]:
        spec, problem, seen = self._spec, self._machine.problem, self._seen
        target = self._read(problem.concept, self._told["target"])
        probes = self._sample(self._told.get("predictions", []))
        in_view = [x for x, _ in [*seen[-_MOST_DOTS:], *probes]]
        plane = Plane(spec.universe, problem.example, in_view, [target])

        def frame(title: str, count: int, caption: str, *marks: Shape) -> Frame:
            truth = plane.region(spec.label, target)
            shapes = [shape("path", "target", d=truth)]
            said = [spec.setting_text(target)]
            if self._machine.algorithm.read:
                h = spec.rule(self._memories[count])
                accepted = plane.region(spec.predict, h)
                shapes = [
                    shape("path", "accepted", d=accepted),
                    shape("path", "errors", d=truth + accepted),
                    shape("path", "edge-of-h", d=accepted),
                    *shapes,
                ]
                whose = "h" if "start" in self._told else "the spec's h"
                said.append(f"{whose} = {spec.answer_text(h)}")
            else:
                said.append("the spec may give any of several answers, so no h is drawn")
            shapes += (each for x, y in seen[:count][-_MOST_DOTS:] for each in plane.dot(x, y))
            caption = "; ".join(filter(None, [caption, said[1]]))
            drawing = plane.drawing(caption, f"{said[0]}; {caption}", [*shapes, *marks])
            return Frame(title, [(self._name, [drawing])])

        if "start" not in self._told:  # code is seen only through its answers
            rings = [each for x, y in probes for each in plane.dot(x, y, "at-fault")]
            said = "the code gives the ringed points the labels that are drawn" * bool(probes)
            yield frame("The answers", len(seen), said, *rings)
            return
        for count in range(len(seen) + 1)[-MOST_FRAMES:]:
            if count:
                x, y = seen[count - 1]
                said = f"ringed: {spec.example_text(x, y)}"
                yield frame(f"Example {count}", count, said, *plane.dot(x, y, "latest"))
            else:
                yield frame("Start", 0, "")


def labellings_by(spec: Executable, points: Sequence[Concrete], core: Sequence[Concrete]) -> Film:
    """The learner's own answer to each labelling. Unseen positives, its `core`, give it a width."""
    plane, drawings = Plane(spec.universe, spec.machine.problem.example, points), []
    for labels in itertools.product((False, True), repeat=len(points)):
        sample = [*((x, True) for x in core), *zip(points, labels, strict=True)]
        h = spec.rule(functools.reduce(lambda m, e: spec.update(m, *e), sample, spec.start))
        shapes = [shape("path", "accepted edge-of-h", d=plane.region(spec.predict, h))]
        shapes += (each for x in points for each in plane.dot(x, bool(spec.predict(h, x))))
        drawings.append(plane.drawing(_signs(labels), spec.answer_text(h), shapes))
    return _side_by_side(drawings)


def labellings_of(shattered: Json | None) -> Film:
    """From the evidence for a VC dimension."""
    if not (shattered and shattered["points"]):
        return Film()
    if not shattered["places"]:
        return Film(
            notes=["The shattered set is not drawn: up to four points of a line or a plane are."]
        )
    drawings = []
    for way in shattered["labellings"]:
        width, rows = len(way["picture"][0]), way["picture"][::-1]
        tall = 6 if len(rows) == 1 else 1
        runs = ((run, y) for y, row in enumerate(rows) for run in re.finditer("#+", row))
        path = "".join(f"M{r.start()} {y * tall}h{len(r[0])}v{tall}h-{len(r[0])}z" for r, y in runs)
        shapes = [shape("path", "accepted", d=path)]
        for (x, *up), label in zip(shattered["places"], way["labels"], strict=True):
            spot = {"cx": x + 0.5, "cy": (len(rows) - 0.5 - sum(up)) * tall, "r": 1}
            shapes.append(shape("circle", "positive" if label else "negative", **spot))
        signs = _signs(way["labels"])
        said = f"{signs}, by {way['name']}"
        drawings.append(Drawing(signs, said, shapes, width, len(rows) * tall, "raster"))
    return _side_by_side(drawings)


def _signs(labels: Sequence[bool]) -> str:
    return " ".join("+" if each else "−" for each in labels)


def _side_by_side(drawings: Sequence[Drawing]) -> Film:
    return Film([Frame("", [("", drawings)])], [_SHADED])
