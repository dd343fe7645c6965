"""A class of finite VC dimension is learned by whatever fits the sample."""

from pacspec import (
    Bool,
    Int,
    Map,
    Outcome,
    Proof,
    Real,
    Reason,
    Set,
    for_any,
    forall,
    given,
    have,
    implies,
    theorem,
)

from . import bounds, logic
from .analysis import ln_sign
from .base import Event, Law, Predictor, Sample, blumer, labels_so, shatters
from .realizable import fits_but_fails

__all__ = ["realizable_pac"]


@theorem("vc")
def realizable_pac(
    D: Law,
    H: Set[Predictor],
    accepts: Map[Predictor, Event],
    positive: Event,
    d: Int,
    epsilon: Real,
    delta: Real,
    m: Int,
) -> Proof:
    """At VC dimension d, max((4/ε) log₂(2/δ), (8d/ε) log₂(13/ε)) examples are enough."""

    def says(h: Predictor, w: Outcome) -> Bool:
        return accepts[h].has(w)

    def wrong(h: Predictor, w: Outcome) -> Bool:
        return says(h, w) != positive.has(w)

    def errs_in_no_more_ways(points: Sample) -> Reason:
        def can_err_at(places: Set[Int]) -> Bool:
            return labels_so(H, wrong, points, d + 1, places)

        def as_mistakes(labels: Set[Int]) -> Reason:
            places = Set[Int].where(lambda i: labels.has(i) != positive.has(points[i]))
            return have(
                implies(
                    shatters(H, wrong, points, d + 1), labels_so(H, says, points, d + 1, labels)
                ),
                logic.instance(places, can_err_at),
            )

        return have(
            ~shatters(H, wrong, points, d + 1),
            have(
                implies(shatters(H, wrong, points, d + 1), shatters(H, says, points, d + 1)),
                for_any(Set[Int], as_mistakes),
            ),
            why="to err in every way is to label in every way",
        )

    return (
        given(
            d >= 0,
            forall(Sample, lambda points: ~shatters(H, says, points, d + 1)),
            epsilon > 0,
            delta > 0,
            m >= 0,
            bounds.vc.enough(epsilon=epsilon, delta=delta, m=m, dimension=d),
        )
        .show(D.draws(m).pr(fits_but_fails(D, H, wrong, epsilon, m)) <= delta)
        .by(
            ln_sign(2),
            for_any(Sample, errs_in_no_more_ways),
            blumer(D, H, wrong, d, epsilon, delta, m),
        )
    )
