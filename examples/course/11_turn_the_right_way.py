"""Repair this perceptron, so that the first half of Novikoff's proof goes through."""

from pacspec import Learner, ite
from pacspec.catalogue import vectors
from pacspec.catalogue.perceptron import Vector


def sign(y):
    return ite(y, 1, -1)


learner = Learner(
    "exercise",
    concept=Vector,
    example=Vector,
    label=lambda w, x: w @ x > 0,
    examples=lambda u, x: abs(u @ x) >= 1,
    start=Vector.of(lambda i: 0),
    update=lambda w, x, y: ite((w @ x > 0) != y, w + x, w),
)


@learner.each_step(because=lambda s: vectors.linear(s.target, s.after, s.before, sign(s.y), s.x))
def turns_to_the_target(s):
    """Each mistake adds at least the margin, 1, to ⟨G, h⟩.

    Hint: after a mistake on a negative example, should ⟨h, x⟩ go up or down?
    """
    return s.target @ s.after >= s.target @ s.before + ite(s.mistake, 1, 0)
