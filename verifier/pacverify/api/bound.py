"""`pacverify bound`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from pacspec.catalogue.methods import BY_DIMENSION, METHODS, UNDER_NOISE, Method
from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, constant, make
from pacspec.lang.in_full import in_full
from pacspec.learning.bounds import Guarantee
from pacspec.learning.guarantees import Learns
from pacspec.learning.learner import AnyLearner
from pacverify.decide import specs
from pacverify.decide.guarantees import axioms_under, guarantees_of, sized, universe_for
from pacverify.errors import InputError
from pacverify.measure import coupons
from pacverify.measure.sizes import Sized, premises_of
from pacverify.results import Verdict
from pacverify.results.sample_bounds import SampleBound, SampleBounds
from pacverify.support.typed_numbers import (
    MOST_SAMPLES,
    MOST_VERTICES,
    Typed,
    exact,
    power,
    share,
    whole,
)

_ERROR = "the error is at most ε"
QUESTIONS = {
    Guarantee.SET_LEARNER: _ERROR,
    Guarantee.REALIZABLE: _ERROR,
    Guarantee.AGNOSTIC: "the risk is within ε of the best in the class",
    Guarantee.UNIFORM: "every hypothesis has empirical and true risk within ε",
}


def bound(
    *,
    vertices: Typed | None = None,
    class_size: Typed | None = None,
    epsilon: Typed | None = None,
    delta: Typed | None = None,
    samples: Typed | None = None,
    loss_range: tuple[Typed, Typed] | None = None,
    learner: str | AnyLearner | None = None,
    size: Typed | Mapping[str, Typed] | None = None,
    parameters: Mapping[str, object] | None = None,
    vc_dimension: Typed | None = None,
    noise: Typed | None = None,
) -> SampleBounds:
    """Given two of ε, δ and the number of samples, the third, by each theorem that applies.

    The class is the graphs on `vertices`, or has `class_size` hypotheses, or has that
    `vc_dimension`. For a finite one, `noise` is the rate at which labels are flipped.
    With `learner`, its own theorems are proved and used, at that `size` and those `parameters`.
    Raises `InputError` if the call is wrong.
    """
    if [epsilon, delta, samples].count(None) != 1:
        raise InputError("give exactly two of --epsilon, --delta and --samples.")
    e = None if epsilon is None else share(epsilon, "epsilon")
    d = None if delta is None else share(delta, "delta")
    m = None if samples is None else whole(samples, "samples", 0, MOST_SAMPLES)
    needed, nothing = None, ""
    with specs.room_for_deep_terms():
        if vc_dimension is not None:
            others = vertices, class_size, learner, size, parameters or None, noise, loss_range
            if any(each is not None for each in others):
                raise InputError(
                    "--vc-dimension stands for the class, and its bound is for labels with no "
                    "noise. Give it with --epsilon, --delta and --samples alone."
                )
            dimension = constant(Fraction(whole(vc_dimension, "vc-dimension", 0, MOST_SAMPLES)))
            methods = [_at(BY_DIMENSION, dimension=dimension)]
        elif noise is not None and (learner is not None or loss_range is not None):
            raise InputError(
                "--noise is for ERM with the 0-1 loss, so give it with --class-size or --vertices. "
                "A learner's own rate is in its spec."
            )
        elif learner is not None:
            if loss_range is not None:
                raise InputError("loss-range: a learner's own theorems are about the 0-1 loss.")
            methods, nothing = _proved_of(learner, vertices, class_size, size, parameters)
        elif parameters:
            raise InputError("--set fixes a parameter of a learner, so give --learner too.")
        elif size is not None or (vertices is None) == (class_size is None):
            raise InputError(
                "give one of --vertices and --class-size, or --vc-dimension, or --learner."
            )
        elif noise is not None:
            count = _hypotheses(None if vertices is None else _edges(vertices), class_size)
            methods = [_at(UNDER_NOISE, size=count, rate=constant(_rate(noise)))]
        else:
            edges = None if vertices is None else _edges(vertices)
            methods = list(_general(edges, class_size, loss_range))
            if edges is not None and e and d and any(_question(m) == _ERROR for m, _ in methods):
                hardest = coupons.hardest(lambda costly: edges, edges, e, d)
                needed = hardest.needs(d) if hardest else 0
        rows = _within_reach(methods, e, d, m)
    if nothing:
        rows = [replace(row, vacuous=True, note=nothing) for row in rows]
    questions = list(QUESTIONS.values())
    rows.sort(key=lambda r: (math.inf if r.samples is None else r.samples, r.epsilon, r.delta))
    rows.sort(key=lambda r: (questions.index(r.question), r.vacuous))
    unknown = "samples" if m is None else "epsilon" if e is None else "delta"
    return SampleBounds(tuple(rows), unknown, needed)


def _within_reach(
    methods: list[tuple[Method, Sized]], e: Fraction | None, d: Fraction | None, m: int | None
) -> list[SampleBound]:
    """A bound that cannot be worked out at this size is left out, if there is another."""
    rows, trouble = [], None
    for each in methods:
        try:
            rows.append(solved(*each, e, d, m))
        except NotComputableError as error:
            trouble = error
    if trouble and not rows:
        raise InputError(f"the bound cannot be worked out at this size: {trouble}.")
    return rows


def _question(method: Method) -> str:
    """A learner's theorem is about that learner's error, whatever its Bound is labelled."""
    if isinstance(theorem := method.theorem, Learns):
        return QUESTIONS[Guarantee.AGNOSTIC] if theorem.machine.problem.is_agnostic else _ERROR
    return QUESTIONS[method.bound.guarantee]


def _edges(vertices: Typed) -> int:
    n = whole(vertices, "vertices", 0, MOST_VERTICES)
    return n * (n - 1) // 2


def _rate(noise: Typed) -> Fraction:
    if not 0 <= (rate := exact(noise, "noise")) < Fraction(1, 2):
        raise InputError("noise: a rate is at least 0 and below 1/2, at which labels say nothing.")
    return rate


def _hypotheses(edges: int | None, class_size: Typed | None) -> Term:
    base, exponent = power(class_size, "class-size") if edges is None else (2, edges)
    return make(Op.POW, constant(Fraction(base)), constant(exponent))


def _at(method: Method, **quantities: Term) -> tuple[Method, Sized]:
    return method, Sized(method.bound, quantities, premises_of(method.theorem))


def _general(
    edges: int | None, class_size: Typed | None, loss_range: tuple[Typed, Typed] | None
) -> Iterator[tuple[Method, Sized]]:
    hypotheses = _hypotheses(edges, class_size)
    try:
        low, high = (exact(end, "loss-range") for end in loss_range or (0, 1))
    except InputError as error:
        raise InputError(f"{error} No bound applies to an unbounded loss.") from None
    if low >= high:
        raise InputError("loss-range: the lower end must come first, and be below the upper.")
    for method in METHODS:
        guarantee, premises = method.bound.guarantee, premises_of(method.theorem)
        if _question(method) == _ERROR and (low != 0 or high != 1):
            continue
        if guarantee is not Guarantee.SET_LEARNER:
            yield method, Sized(method.bound, {"size": hypotheses}, premises, width=high - low)
        elif edges is not None:
            yield method, Sized.of(method.bound, edges, premises)


def _proved_of(
    learner: str | AnyLearner,
    vertices: Typed | None,
    class_size: Typed | None,
    size: Typed | Mapping[str, Typed] | None,
    parameters: Mapping[str, object] | None,
) -> tuple[list[tuple[Method, Sized]], str]:
    """Its theorems, and why they say nothing at this size, if so."""
    from pacverify.kernel.solver import Budget, Solver
    from pacverify.prove.prover import Prover
    from pacverify.support.parallel import cores

    spec = specs.spec_named(learner)
    machine = spec.at(parameters)
    universe = universe_for(machine, vertices, class_size, size)
    if not (theorems := guarantees_of(machine, spec.claims())):
        raise InputError(f"{machine.name} claims no sample bound. See finite_class_pac and vc_pac.")
    labels = "any labels" if machine.problem.is_agnostic else "labels from a target in its class"

    def conditions(theorem: Learns) -> str:
        return in_full(
            (f"the {machine.name} learner; {labels}", None), *theorem.fine_print(machine)
        )

    with Solver(Budget(), jobs=cores()) as solver:
        prover, methods = Prover(solver, theorems), []
        for each in theorems:
            if (finding := prover.decide(each)).verdict is not Verdict.PROVED:
                raise InputError(f"{each.id} is not proved. `pacverify check` says why.")
            method = Method(each.bound, each, conditions(each), tuple(finding.assumes))
            methods.append((method, sized(each, machine, universe)))
        return methods, prover.vacuity_at(machine, universe)


def solved(
    method: Method, sized: Sized, e: Fraction | None, d: Fraction | None, m: int | None
) -> SampleBound:
    """One of ε, δ and m is None, and is solved for."""
    note = ""
    if m is None:
        assert e and d
        if (m := sized.samples(e, d)) is None:
            note = "no m was found that meets this bound"
    elif d is None:
        assert e
        if (d := sized.delta(e, m)) is None:
            tail = sized.proved_tail(e, m)
            note = f'its "probability" is {tail:.4g}'
            note = note if tail < math.inf else f"it says nothing of {m:,} examples"
    elif (e := sized.epsilon(d, m)) is None:
        note = f"m = {m:,} gives no ε below {float(sized.width):g}"
    if m is not None and e is not None and e >= sized.width:
        note = "no two losses differ by more than ε"
    return SampleBound(
        method=method.bound.name,
        samples=m,
        epsilon=e or sized.width,
        delta=d or Fraction(1),
        vacuous=bool(note),
        note=note,
        question=_question(method),
        conditions=f"independent draws; {method.conditions}",
        theorem=method.theorem.id,
        assumes=axioms_under(method.theorem) if method.assumes is None else method.assumes,
    )
