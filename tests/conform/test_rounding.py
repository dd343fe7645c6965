"""Rounding excuses every answer that floats give, and none that exact small numbers rule out."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from pacspec.learning.learner import machine_of
from pacverify.conform.rounding import Rounding
from pacverify.conform.setting import Setting
from pacverify.conform.world import World
from tests.conform import course
from tests.conform.running import basic, findings, refuted


def runs(spec, step, count=150):
    """Random runs, with rows to ask about. Ties are common, since the values are few."""
    world, rng = World(Setting(machine_of(spec)), {"axes": 3}), Random(0)
    for _ in range(count):
        rows = [tuple(Fraction(rng.randint(-3, 3) * step) for _ in range(3)) for _ in range(16)]
        examples, memory = [(x, rng.random() < 0.5) for x in rows[:6]], world.start
        for example in examples:
            memory = world.update(memory, *example)
        yield world, examples, memory, rows[6:]


@pytest.mark.parametrize("number", [float, np.float32])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("spec", "rate", "step"), [(course.perceptron, 1, 0.1), (course.slow_perceptron, 0.1, 1)]
)
def test_any_floats_in_any_order_are_excused(spec, rate, step, number, order):
    differed = 0
    for world, examples, memory, asked in runs(spec, step):
        rows = [[number(v) for v in x[::order]] for x in (*(x for x, _ in examples), *asked)]
        h = course.perceptron_code(number(rate))(rows[:6], [y for _, y in examples])
        predicted = {x: bool(h(row)) for x, row in zip(asked, rows[6:], strict=True)}
        differed += any(world.predict(memory, x) != y for x, y in predicted.items())
        assert Rounding(world).explains(examples, memory, predicted) is None
    assert differed


def test_nothing_is_excused_where_floats_are_exact():
    for world, examples, memory, asked in runs(course.perceptron, 0.5, 40):
        for x in asked:
            assert Rounding(world).explains(
                examples, memory, {x: not world.predict(memory, x)}
            ) == [x]


def test_without_the_excuse_right_code_would_be_refuted(monkeypatch):
    monkeypatch.setattr("pacverify.conform.judge.does_arithmetic", lambda machine: False)
    assert refuted(
        findings(course.slow_perceptron, course.perceptron_code(0.1), "same*", only=basic)
    )
