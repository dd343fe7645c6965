"""Choose and make the pictures of a run, or of a shattered set."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator, Sequence

from pacspec.core.errors import NotComputableError
from pacspec.core.types import INT, REAL, MapType, Sort
from pacspec.evaluate.describe import to_json, to_text
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.execute import Example, Executable
from pacspec.evaluate.meter import Meter
from pacspec.evaluate.read import from_json
from pacspec.evaluate.universe import Concrete, Universe
from pacspec.learning.machine import Machine
from pacverify.report.drawing import MOST_FRAMES, Drawing, Film, Frame, Shape, left_out, shape
from pacverify.report.graph_pictures import MOST_VERTICES, graph_film
from pacverify.report.plane import Plane, axes_of
from pacverify.report.text import printable, signs
from pacverify.report.weights import Weights
from pacverify.results.evidence import Json
from pacverify.subject.functions import edge_sort

_MOST_WORK = 3_000_000
_MOST_DOTS = 200
_POINTS = "Filled points are positive, and hollow ones negative. The target's edge is dashed."
_REGIONS = (
    "h accepts what is inside the solid line: blue where it is right, and the orange strips are "
    "its errors."
)
_TIES = "Where h is undecided, which is grey if it is wide, either label counts as a mistake."
_NO_H = "h is not drawn, since the spec may give any of several."
_SHADED = "Each labelling of the set. A hypothesis accepts the shaded part, and the filled points."


def film_of(told: Json, machine: Machine | None, name: str = "", blames: bool = True) -> Film:
    """`told` is a counterexample, or a run in the same form."""
    if "steps" not in told or machine is None:
        return Film()
    try:
        return _Replay(told, machine, name).film(blames)
    except (NotComputableError, UndefinedError, ValueError) as error:
        return Film(notes=[f"It is not drawn: {error}."])


class _Replay:
    def __init__(self, told: Json, machine: Machine, name: str) -> None:
        universe = Universe({sort.counted: told[sort.counted] for sort in machine.sorts})
        if edge_sort(machine) and (n := told["vertices"]) > MOST_VERTICES:
            raise NotComputableError(f"it has {n:,} vertices, and {MOST_VERTICES} fit")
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

    def film(self, blames: bool) -> Film:
        if edge_sort(self._machine):
            return graph_film(self._with_answers(), self._name, blames)
        axes = len(axes_of(self._spec.universe, self._machine.problem.example))
        if axes in (1, 2):
            return Film(list(self._frames()), list(self._notes()), self._weights())
        notes = [f"The examples are not drawn: each is {axes:,} numbers."] * bool(axes)
        notes += ["Graphs are drawn only if the target, the examples and h are all graphs."] * (
            "vertices" in self._told
        )
        return Film((), notes, self._weights())

    def _with_answers(self) -> Json:
        """The run, with h in the place of each memory."""
        spec, told, algorithm = self._spec, self._told, self._machine.algorithm
        if "start" not in told:
            return told
        if not algorithm.read:
            raise NotComputableError("the spec may give any of several answers")
        start, *rest = (
            to_json(spec.universe, algorithm.hypothesis, spec.rule(each)) for each in self._memories
        )
        steps = [{**step, "memory": h} for step, h in zip(told["steps"], rest, strict=True)]
        return {**told, "start": start, "steps": steps}

    def _weights(self) -> Weights | None:
        algorithm, universe = self._machine.algorithm, self._spec.universe
        match algorithm.memory:
            # With a free choice, the memory is a score for each hypothesis.
            case MapType(Sort() as key, value) if value in (REAL, INT) and algorithm.read:
                name = self._machine.run.memory.payload
                names = (f"{name}[{to_text(universe, key, at)}]" for at in universe.values(key))
                weights = Weights([*map(printable, names)], self._memories)
                return weights if self._seen and weights.can_be_drawn else None
        return None

    def _notes(self) -> Iterator[str]:
        algorithm, count = self._machine.algorithm, len(self._seen)
        yield f"{_POINTS} {_REGIONS if algorithm.read else _NO_H}"
        yield from [_TIES] * bool(algorithm.read and algorithm.may_be_undecided)
        if count > _MOST_DOTS:
            yield f"Of {count:,} examples, the last {_MOST_DOTS} are drawn."
        yield from left_out(count, count + 1) if "start" in self._told else ()

    def _frames(self) -> Iterator[Frame]:
        spec, seen, algorithm = self._spec, self._seen, self._machine.algorithm
        target = self._read(self._machine.problem.concept, self._told["target"])
        probes = self._sample(self._told.get("predictions", []))
        in_view = [x for x, _ in [*seen[-_MOST_DOTS:], *probes]]
        plane = Plane(spec.universe, self._machine.problem.example, in_view, [target])
        truth, is_of_code = plane.region(spec.label, target), "start" not in self._told

        def frame(title: str, count: int, said: list[str], *marks: Shape) -> Frame:
            regions = {}
            if algorithm.read:
                accepted = plane.region(spec.predict, h := spec.rule(self._memories[count]))
                ties = plane.region(spec.undecided, h) if algorithm.may_be_undecided else ""
                regions = {"accepted": accepted, "errors": truth + accepted, "ties": ties}
                regions["edge-of-h"] = accepted
                said = [*said, "the spec's " * is_of_code + f"h = {spec.answer_text(h)}"]
            shapes = [shape("path", style, d=path) for style, path in regions.items()]
            shapes.append(shape("path", "target", d=truth))
            shapes += (each for x, y in seen[:count][-_MOST_DOTS:] for each in plane.dot(x, y))
            described = "; ".join([spec.setting_text(target), *said])
            drawing = plane.drawing("; ".join(said), described, [*shapes, *marks])
            return Frame(title, [(self._name, [drawing])])

        if is_of_code:  # which is seen only through its answers
            rings = [each for x, y in probes for each in plane.dot(x, y, "at-fault")]
            said = ["the code gives the ringed points the labels that are drawn"] * bool(probes)
            yield frame("The answers", len(seen), said, *rings)
            return
        for count in range(len(seen) + 1)[-MOST_FRAMES:]:
            if not count:
                yield frame("Start", 0, [])
                continue
            x, y = seen[count - 1]
            ringed = (
                f"ringed: {'mislabelled ' * (y != spec.label(target, x))}{spec.example_text(x, y)}"
            )
            if algorithm.read and spec.undecided(spec.rule(self._memories[count - 1]), x):
                ringed += ", on which h was undecided"
            yield frame(f"Example {count}", count, [ringed], *plane.dot(x, y, "latest"))


def labellings_by(spec: Executable, points: Sequence[Concrete], core: Sequence[Concrete]) -> Film:
    """The learner's own answer to each labelling. Unseen positives, its `core`, give it a width."""
    plane, drawings = Plane(spec.universe, spec.machine.problem.example, points), []
    for labels in itertools.product((False, True), repeat=len(points)):
        sample = [*((x, True) for x in core), *zip(points, labels, strict=True)]
        h = spec.rule(functools.reduce(lambda m, e: spec.update(m, *e), sample, spec.start))
        shapes = [shape("path", "accepted edge-of-h", d=plane.region(spec.predict, h))]
        shapes += (each for x in points for each in plane.dot(x, bool(spec.predict(h, x))))
        drawings.append(plane.drawing(signs(labels), spec.answer_text(h), shapes))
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
        caption = signs(way["labels"])
        said = f"{caption}, by {way['name']}"
        drawings.append(Drawing(caption, said, shapes, width, len(rows) * tall, "raster"))
    return _side_by_side(drawings)


def _side_by_side(drawings: Sequence[Drawing]) -> Film:
    return Film([Frame("", [("", drawings)])], [_SHADED])
