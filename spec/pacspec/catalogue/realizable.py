"""Any learner that fits its sample learns a finite class that holds the target."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pacspec import (
    TRUE,
    Bool,
    Experiment,
    Int,
    Learner,
    Map,
    Outcome,
    Proof,
    Provable,
    Real,
    Reason,
    Set,
    SpecError,
    State,
    Value,
    calc,
    for_any,
    given,
    have,
    learns,
    theorem,
)
from pacspec.lang.value import term_of, wrap

from . import sums
from .analysis import enough_draws, exp_positive, power_monotone
from .base import Event, Law, Sample, pr_impossible, pr_monotone, sum_insert
from .bounds import realizable, realizable_exact
from .finite_class import Hypothesis, class_of, require_target_in_class
from .probability import likely_but_unseen, likely_events_are_seen, never, one_is_missed

__all__ = ["finite_class_pac", "realizable_exact_pac", "realizable_pac"]

C = TypeVar("C", bound=Value)
Mistakes = Map[Hypothesis, Event]


def fits_but_fails(
    D: Law, H: Set[C], wrong: Callable[[C, Outcome], Bool], epsilon: Real, m: Int
) -> Callable[[Sample], Bool]:
    """Some hypothesis makes no mistake on the sample, and yet has error above ε."""
    return lambda S: H.some(
        lambda h: never(lambda w: wrong(h, w), S, m) & (D.pr(lambda w: wrong(h, w)) > epsilon)
    )


@theorem("erm")
def realizable_tail(D: Law, H: Set[Hypothesis], wrong: Mistakes, epsilon: Real, m: Int) -> Proof:
    """A hypothesis with error above ε fits m examples with probability at most |H|·e^(−εm)."""
    samples, fails = D.draws(m), fits_but_fails(D, H, lambda h, w: wrong[h].has(w), epsilon, m)

    def survives(S: Sample) -> Bool:
        return H.some(lambda h: likely_but_unseen(D, lambda w: wrong[h].has(w), epsilon, S, m))

    return (
        given(m >= 0)
        .show(samples.pr(fails) <= realizable.tail(H.size(), epsilon, m))
        .by(
            pr_monotone(samples, fails, survives),
            likely_events_are_seen(D, H, lambda h, w: wrong[h].has(w), epsilon, m),
            why="its mistakes are a likely event that the sample missed",
        )
    )


@theorem("erm")
def realizable_pac(
    D: Law, H: Set[Hypothesis], wrong: Mistakes, epsilon: Real, delta: Real, m: Int
) -> Proof:
    """After ln(|H|/δ)/ε examples, whatever fits them has error at most ε, but for δ."""
    size = H.size()
    failure = D.draws(m).pr(fits_but_fails(D, H, lambda h, w: wrong[h].has(w), epsilon, m))
    return (
        given(size >= 1, epsilon > 0, delta > 0, m >= 0, realizable.enough(size, epsilon, delta, m))
        .show(failure <= delta)
        .by(
            calc(failure)
            .le(realizable.tail(size, epsilon, m), realizable_tail(D, H, wrong, epsilon, m))
            .le(delta, enough_draws(size, epsilon, delta, m))
        )
    )


@theorem("erm")
def realizable_exact_pac(
    D: Law, H: Set[Hypothesis], wrong: Mistakes, G: Hypothesis, epsilon: Real, delta: Real, m: Int
) -> Proof:
    """The target G is never the bad one, so (|H| − 1)(1 − ε)^m ≤ δ is enough."""
    samples, fails = D.draws(m), fits_but_fails(D, H, lambda h, w: wrong[h].has(w), epsilon, m)
    bad = Set[Hypothesis].where(lambda h: H.has(h) & (D.pr(lambda w: wrong[h].has(w)) > epsilon))

    def survives(S: Sample) -> Bool:
        return bad.some(lambda h: never(wrong[h].has, S, m))

    few = have(
        bad.size() <= H.size() - 1,
        pr_impossible(D, lambda w: wrong[G].has(w)),
        sum_insert(bad, G, lambda h: 1),
        sums.part_is_smaller(H, bad.plus(G)),
        why="the target is not among them",
    )
    return (
        given(
            H.has(G),
            ~wrong[G].some(lambda w: TRUE),
            epsilon > 0,
            m >= 0,
            realizable_exact.enough(H.size(), epsilon, delta, m),
        )
        .show(samples.pr(fails) <= delta)
        .by(
            calc(samples.pr(fails))
            .le(
                bad.size() * (1 - epsilon) ** m,
                pr_monotone(samples, fails, survives),
                one_is_missed(D, bad, lambda h, w: wrong[h].has(w), epsilon, m),
                why="some bad hypothesis has made no mistake",
            )
            .le(
                realizable_exact.tail(H.size(), epsilon, m),
                few,
                power_monotone(0, 1 - epsilon, m),
            )
        )
    )


@theorem("erm")
def counted_pac(
    D: Law, H: Set[Hypothesis], wrong: Mistakes, size: Real, epsilon: Real, delta: Real, m: Int
) -> Proof:
    """Any number that is at least |H| may stand for it in ln(|H|/δ)/ε."""
    failure = D.draws(m).pr(fits_but_fails(D, H, lambda h, w: wrong[h].has(w), epsilon, m))
    enough = realizable.enough(size, epsilon, delta, m)
    return (
        given(H.size() <= size, size >= 1, epsilon > 0, delta > 0, m >= 0, enough)
        .show(failure <= delta)
        .by(
            calc(failure)
            .le(realizable.tail(H.size(), epsilon, m), realizable_tail(D, H, wrong, epsilon, m))
            .le(realizable.tail(size, epsilon, m), exp_positive(-epsilon * m))
            .le(delta, enough_draws(size, epsilon, delta, m))
        )
    )


def fails_only_if_fooled(
    run: Experiment[Any, Any, Outcome], H: Set[Any], fits: Sequence[Provable], epsilon: Real
) -> Reason:
    """From the invariants that h fits every example seen, and is in H."""
    D, m, fails = run.D, run.m, run.fails(epsilon)
    fooled = fits_but_fails(D, H, run.wrong, epsilon, m)

    def on_one(S: Sample) -> Reason:
        return have(~fails(S) | fooled(S), [f(run.G, run.examples(S), m) for f in fits])

    return have(
        run.failure(epsilon) <= D.draws(m).pr(fooled),
        for_any(Sample, on_one),
        pr_monotone(D.draws(m), fails, fooled),
        why="the answer fits the sample",
    )


def _part(learner: Learner[Any, Any, Any], among: Set[Any] | None, stays: object) -> Set[Any]:
    class_of(learner)
    if not isinstance(stays, Provable):
        raise SpecError(
            "`among` needs the invariant that h is always one of those concepts.",
            "Claim it with @learner.invariant, and give it as stays=...",
        )
    if among is not None:
        return among
    require_target_in_class(learner, "Say which hypotheses it stays among, with among=...")
    return Set[learner.concept].where(learner.may_be_target)  # type: ignore[name-defined]


def finite_class_pac(
    learner: Learner[Any, Any, Any],
    consistent: Provable,
    *,
    size: Real | int | None = None,
    counted: "Reason | Callable[[], Reason]" = (),
    exact: bool = False,
    among: Set[Any] | None = None,
    stays: Provable | None = None,
    name: str = "",
) -> Provable:
    """The theorem LEARNER.realizable_pac, from the invariant that h fits every example seen.

    The bound counts the learner's concepts. It may use `size`, if `counted` shows them equal.
    With `exact`, the theorem is LEARNER.realizable_exact_pac, whose bound is a little tighter.
    If the invariant `stays` keeps h `among` some concepts, by default the possible targets, only
    those are counted, and `counted` need only show that there are at most `size`.
    """
    if exact:
        require_target_in_class(learner, "Leave out exact=True.")
    H = class_of(learner) if stays is None and among is None else _part(learner, among, stays)
    if stays and exact:
        raise SpecError("`exact` counts the whole class.", "Leave out `exact`, or `stays`.")
    count: Real = H.size() if size is None else wrap(term_of(size, what="size"))
    fits = [consistent, *filter(None, [stays])]
    if learner.may_be_undecided:

        @learner.invariant(using=[consistent])
        def decided_on_its_sample(s: State[Any, Any, Any]) -> Bool:
            """h is undecided about no example seen."""
            return s.every(lambda x, y: ~learner.undecided(s.h, x))

        decided_on_its_sample.withdraw()
        fits.append(decided_on_its_sample)

    def pac(run: Experiment[Any, Any, Outcome], epsilon: Real, delta: Real) -> Reason:
        G, D, m = run.G, run.D, run.m
        reasons = counted() if callable(counted) else counted
        is_fooled = fails_only_if_fooled(run, H, fits, epsilon)
        if stays:
            few = have((H.size() <= count) & (count >= 1), sums.counts(H), reasons)
            return [is_fooled, few, counted_pac(D, H, run.wrong, count, epsilon, delta, m)]
        return [
            is_fooled,
            have((count == H.size()) & (count >= 1), sums.counts(H), reasons),
            reasons,
            realizable_exact_pac(D, H, run.wrong, G, epsilon, delta, m)
            if exact
            else realizable_pac(D, H, run.wrong, epsilon, delta, m),
        ]

    pac.__name__ = name or ("realizable_exact_pac" if exact else "realizable_pac")
    enough = "(|H| − 1)(1 − ε)^m ≤ δ is" if exact else "ln(|H|/δ)/ε examples are"
    pac.__doc__ = f"It fits its sample and its class is finite, so {enough} enough."
    if stays:
        pac.__doc__ += "\n\nHint: The invariants must say that h fits, and is one of those counted."
        pac.__doc__ += " `counted` must show that `size` is at least the count, and 1." * (
            size is not None
        )
    elif size is not None:
        pac.__doc__ += "\n\nHint: `counted` must show that `size` is the count."
    return learns(learner, realizable_exact if exact else realizable, size=count)(pac)
