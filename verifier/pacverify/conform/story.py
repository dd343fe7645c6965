"""A failing run as a counterexample: data for programs, and sentences for people."""

from __future__ import annotations

import itertools
from typing import Any

from pacspec.evaluate.describe import listed, to_json, to_text
from pacverify.conform.trial import Failure, Trace

_MOST_LINES = 12


def counterexample(failure: Failure, interface: str) -> dict[str, Any]:
    world = failure.trace.world
    machine, universe = world.machine, world.universe
    memory, steps = world.start, []
    for call, batch in enumerate(failure.trace.batches):
        for x, y in batch:
            memory = world.update(memory, x, y)
            steps.append(
                {"example": to_json(universe, machine.example, x), "label": y, "batch": call}
            )
    answers = world.answers(memory)
    told: dict[str, Any] = {
        **universe.sizes,
        "target": to_json(universe, machine.concept, failure.trace.target),
        "steps": steps,
        "interface": interface,
        "spec_answers": [to_json(universe, machine.concept, h) for h in answers],
        "predictions": [
            {"example": to_json(universe, machine.example, x), "label": y}
            for x, y in failure.predictions
        ],
        "error": failure.error or None,
    }
    hypotheses = listed([to_text(universe, machine.concept, h) for h in answers])
    story = [world.setting_text(failure.trace.target), *_lessons(failure.trace)]
    if failure.error:
        return {**told, "story": [*story, failure.error]}
    story.append(f"the spec answers {'h =' if len(answers) == 1 else 'any h among'} {hypotheses}")
    if failure.returned is not None:
        story.append(f"the code answers h = {to_text(universe, machine.concept, failure.returned)}")
    calls = [
        f"{to_text(universe, machine.example, x)} {'positive' if y else 'negative'}"
        for x, y in failure.predictions
    ]
    instead = "no such h does"
    if len(answers) == 1:
        instead = f"the spec calls it {'negative' if failure.predictions[0][1] else 'positive'}"
    return {**told, "story": [*story, f"the code calls {listed(calls)}, and {instead}"]}


def _lessons(trace: Trace) -> list[str]:
    world, lines = trace.world, []
    memory = world.start
    for batch in trace.batches:
        if len(batch) > 1:
            lines.append(f"in one batch of {len(batch)}:")
        for x, y in batch:
            lines.append(
                "  " * (len(batch) > 1) + world.step_text(trace.target, memory, x, y, "the spec")
            )
            memory = world.update(memory, x, y)
    counted = [(line, len(list(repeats))) for line, repeats in itertools.groupby(lines)]
    lines = [line if count == 1 else f"{line} ({count} times)" for line, count in counted]
    if len(lines) > _MOST_LINES:
        half = _MOST_LINES // 2
        lines[half:-half] = [f"… {len(lines) - 2 * half} more lines; --json has every step …"]
    return lines or ["no examples"]
