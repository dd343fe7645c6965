"""The tightest box errs only beyond its sample's extremes, of which each axis has two."""

from pacspec import (
    FALSE,
    TRUE,
    Bool,
    Experiment,
    Map,
    Outcome,
    Proof,
    Real,
    Reason,
    Record,
    Set,
    everything,
    exists,
    for_any,
    given,
    have,
    implies,
    ite,
    learns,
    named,
    theorem,
)

from . import bounds, counting, logic, sums
from .analysis import enough_draws
from .base import (
    Event,
    Sample,
    Score,
    beyond,
    campi_garatti,
    mass_beyond,
    pr_impossible,
    pr_monotone,
)
from .probability import between
from .rectangle import Axis, Box, Point, consistent, rectangle, within_target
from .strips import several

__all__: list[str] = []


class Side(Record):
    axis: Axis
    upper: Bool


Boxes = Experiment[Box, Point, Outcome]
SIDES = everything(Side)
DIMENSIONS = named("d", everything(Axis).size())


@theorem("rectangle")
def has_two_sides_to_an_axis() -> Proof:
    """A box in d dimensions has 2d sides."""
    upper, axes = Set[Side].where(lambda side: side.upper), everything(Axis)

    def one_for_each_axis(some: Set[Side], is_upper: Bool) -> Reason:
        return have(
            some.size() == DIMENSIONS,
            counting.injection(some, axes, lambda side: side.axis),
            counting.injection(axes, some, lambda a: Side(axis=a, upper=is_upper)),
        )

    return (
        given()
        .show(SIDES.size() == 2 * DIMENSIONS)
        .by(
            sums.splits(SIDES, upper),
            one_for_each_axis(SIDES & upper, TRUE),
            one_for_each_axis(SIDES - upper, FALSE),
        )
    )


def positives(run: Boxes) -> Event:
    return Event.where(lambda w: named("positive", run.label(w), w))


def outwards(run: Boxes) -> Map[Side, Score]:
    """How far each draw lies towards each side."""
    return Map[Side, Score].of(
        lambda side: Score.of(lambda w: ite(side.upper, 1, -1) * run.shown(w)[side.axis])
    )


def errs_beyond_extremes(run: Boxes, epsilon: Real) -> Reason:
    D, m, fails = run.D, run.m, run.fails(epsilon)
    positive, f = positives(run), outwards(run)

    def is_wide(S: Sample) -> Bool:
        return mass_beyond(D, positive, SIDES, f, S, m) > epsilon

    def only_if_wide(S: Sample) -> Reason:
        h = run.answer(S)

        def is_past(w: Outcome, side: Side) -> Bool:
            return beyond(positive, f[side], S, m)(w)

        def is_outside(w: Outcome) -> Bool:
            return SIDES.some(lambda side: is_past(w, side))

        def is_past_an_end(w: Outcome, a: Axis) -> Bool:
            return is_past(w, Side(axis=a, upper=TRUE)) | is_past(w, Side(axis=a, upper=FALSE))

        def past_some_side(w: Outcome) -> Reason:
            return have(
                implies(run.wrong(h, w), is_outside(w)),
                have(
                    implies(run.wrong(h, w), exists(Axis, lambda a: is_past_an_end(w, a))),
                    [each(run.G, run.examples(S), m) for each in (within_target, consistent)],
                    [sums.splits(everything(Axis), everything(Axis))],
                ),
                for_any(
                    Axis,
                    lambda a: [
                        logic.example(Side(axis=a, upper=b), lambda side: is_past(w, side))
                        for b in (TRUE, FALSE)
                    ],
                ),
            )

        return have(
            implies(fails(S), is_wide(S)),
            have(
                run.error(h) <= mass_beyond(D, positive, SIDES, f, S, m),
                for_any(Outcome, past_some_side),
                pr_monotone(D, lambda w: run.wrong(h, w), is_outside),
            ),
            why="a positive that h rejects is past one of its sides",
        )

    return have(
        run.failure(epsilon) <= D.draws(m).pr(is_wide),
        for_any(Sample, only_if_wide),
        pr_monotone(D.draws(m), fails, is_wide),
    )


@learns(rectangle, bounds.strips, sides=2 * DIMENSIONS, given=lambda run: DIMENSIONS >= 1)
def pac(run: Boxes, epsilon: Real, delta: Real) -> Reason:
    """In d dimensions, (2d/ε)·ln(2d/δ) examples are enough."""
    D, m, k = run.D, run.m, SIDES.size()
    tail = bounds.strips.tail(epsilon=epsilon, m=m, sides=k)
    return [
        errs_beyond_extremes(run, epsilon),
        several(D, positives(run), SIDES, outwards(run), epsilon, m),
        has_two_sides_to_an_axis(),
        have(tail <= delta, has_two_sides_to_an_axis(), enough_draws(k, epsilon / k, delta, m)),
        never_fails_by_more_than_one(run, epsilon),
    ]


def never_fails_by_more_than_one(run: Boxes, epsilon: Real) -> Reason:
    return have(
        implies(epsilon > 1, run.failure(epsilon) == 0),
        for_any(Sample, lambda S: between(run.D, lambda w: run.wrong(run.answer(S), w))),
        pr_impossible(run.D.draws(run.m), run.fails(epsilon)),
    )


@learns(rectangle, bounds.extremes, sides=2 * DIMENSIONS, given=lambda run: DIMENSIONS >= 1)
def tight_pac(run: Boxes, epsilon: Real, delta: Real) -> Reason:
    """In d dimensions, P[Binomial(m, ε) < 2d] ≤ δ is enough."""
    D, m = run.D, run.m
    return [
        errs_beyond_extremes(run, epsilon),
        campi_garatti(D, positives(run), SIDES, outwards(run), epsilon, m),
        has_two_sides_to_an_axis(),
    ]
