"""The VC dimension of a class, from points that it shatters, and the guarantee that follows."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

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
    Value,
    every,
    everything,
    exists,
    for_any,
    forall,
    given,
    have,
    implies,
    ite,
    learns,
    named,
    suppose,
)
from pacspec.learning.dimension import Dimension, Shattered

from . import bounds, logic, vc
from .analysis import ln_sign
from .base import Sample, Says, labels_so, shatters
from .realizable import fails_only_if_fooled

__all__ = ["vc_dimension", "vc_pac"]


class Class(NamedTuple):
    """Every value of a type, as a way to label examples."""

    hypothesis: type[Any]
    example: type[Any]
    says: Says

    @property
    def sequence(self) -> type[Map[Int, Any]]:
        return Map[Int, self.example]  # type: ignore[name-defined]

    def labels_so(self, points: Map[Int, Any], k: int) -> Callable[[Set[Int]], Bool]:
        return functools.partial(labels_so, everything(self.hypothesis), self.says, points, k)

    def shatters(self, points: Map[Int, Any], k: int) -> Bool:
        said = shatters(everything(self.hypothesis), self.says, points, k)
        return named("shatters", said, points, k)

    def has_dimension(self, d: int) -> Bool:
        some = exists(self.sequence, lambda points: self.shatters(points, d))
        return some & forall(self.sequence, lambda points: ~self.shatters(points, d + 1))

    def shatters_these(
        self, listed: Sequence[Value], labelling: Callable[[Sequence[Bool]], Value]
    ) -> Reason:
        """`labelling(labels)` is a hypothesis that gives the points those labels."""
        d = len(listed)

        def point(i: Int) -> Value:
            return functools.reduce(
                lambda rest, at: ite(i == at, listed[at], rest), range(1, d), listed[0]
            )

        def in_this_way(labels: Set[Int]) -> Reason:
            def agrees(h: Value) -> Bool:
                return every(d, lambda i: self.says(h, points[i]) == labels.has(i))

            h = labelling([labels.has(at) for at in range(d)])  # type: ignore[arg-type]
            return have(self.labels_so(points, d)(labels), logic.example(h, agrees))

        if not listed:
            return for_any(self.sequence, lambda points: have(self.shatters(points, 0)))
        points = self.sequence.of(point)
        return have(
            exists(self.sequence, lambda some: self.shatters(some, d)),
            have(self.shatters(points, d), for_any(Set[Int], in_this_way)),
            logic.example(points, lambda some: self.shatters(some, d)),
            why="each labelling of these points has its hypothesis",
        )

    def shatters_no(self, k: int, plainly: Says | None = None) -> Reason:
        """The solver's part: some labelling of any k points has no hypothesis.

        `plainly` says the same as `says`, in words that the solver finds easier.
        """

        def places(labels: Sequence[bool]) -> Set[Int]:
            return Set[Int].where(lambda i: _all(i != at for at in range(k) if not labels[at]))

        def not_these(points: Map[Int, Any]) -> Reason:
            ways = list(map(places, itertools.product((False, True), repeat=k)))
            is_given = self._replace(says=plainly or self.says).labels_so(points, k)
            shattered, eased = self.shatters(points, k), list[Reason]()
            if plainly:
                as_said = self.labels_so(points, k)

                def each_way(way: Set[Int]) -> Reason:
                    same = have(implies(as_said(way), is_given(way)))
                    return have(is_given(way), same, logic.instance(way, lambda w: as_said(w)))

                every_way = forall(Set[Int], lambda way: is_given(way))
                eased += [suppose(shattered, have(every_way, for_any(Set[Int], each_way)))]
            return have(
                ~shattered,
                have(~_all(map(is_given, ways))),
                eased,
                [logic.instance(way, lambda some: is_given(some)) for way in ways],
            )

        return for_any(self.sequence, not_these)


def _all(formulas: Iterable[Bool]) -> Bool:
    return functools.reduce(operator.and_, formulas, TRUE)


def _chosen(ways: Mapping[tuple[bool, ...], Value], labels: Sequence[Bool], *so_far: bool) -> Value:
    if len(so_far) == len(labels):
        return ways[so_far]
    yes, no = (_chosen(ways, labels, *so_far, label) for label in (True, False))
    return ite(labels[len(so_far)], yes, no)


def vc_dimension(learner: Learner[Any, Any, Any, Any], dimension: int | None = None) -> Dimension:
    """The theorem LEARNER.vc_dimension, about all that the learner can answer.

    A largest shattered set is searched for. If `dimension` is given and is wrong, it is refuted.
    """
    answers = Class(learner.answer, learner.example, learner.predict)

    def proof(d: int, found: Shattered) -> Proof:
        shattered = answers.shatters_these(found.points, lambda ys: _chosen(found.ways, ys))
        return given().show(answers.has_dimension(d)).by(shattered, answers.shatters_no(d + 1))

    return Dimension(learner, dimension, proof)


def vc_pac(
    learner: Learner[Any, Any, Any, Any], consistent: Provable, dimension: int | None = None
) -> Provable:
    """The theorems LEARNER.vc_dimension and LEARNER.vc_pac, from the invariant that h fits."""
    if learner.may_be_undecided or learner.is_noisy:
        raise SpecError(
            f"the VC bound is for a learner that fits its sample, and {learner.name} has "
            + ("ties." if learner.may_be_undecided else "noisy labels."),
            "vc_dimension(learner) gives the dimension alone.",
        )
    known = vc_dimension(learner, dimension)
    H, d = everything(learner.answer), known.dimension
    answers = Class(learner.answer, learner.example, learner.predict)

    def vc_pac(run: Experiment[Any, Any, Outcome], epsilon: Real, delta: Real) -> Reason:
        """It fits its sample and its class has a finite VC dimension, so the vc bound holds.

        Hint: The invariant that `vc_pac` is given must say that h fits every example seen.
        """

        def says(h: Value, w: Outcome) -> Bool:
            return learner.predict(h, run.shown(w))

        def is_not_shattered(S: Sample) -> Reason:
            points = answers.sequence.of(run.examples(S))
            return have(
                ~shatters(H, says, S, d + 1),
                known(),
                logic.instance(points, lambda some: ~answers.shatters(some, d + 1)),
            )

        return [
            fails_only_if_fooled(run, H, [consistent], epsilon),
            have(
                forall(Sample, lambda S: ~shatters(H, says, S, d + 1)),
                for_any(Sample, is_not_shattered),
            ),
            ln_sign(2),
            vc.realizable_pac(run.D, H, says, run.label, d, epsilon, delta, run.m),
        ]

    return learns(learner, bounds.vc, dimension=d)(vc_pac)
