"""Faults that show only at a spec's own numbers: on its edge, at a tie, or after its count."""

import pytest

from pacspec import Int, Learner, Map, Maybe, Real, Record, forall, ite, parameter
from pacverify.conform.stages import limits_from
from pacverify.decide.conformance import standard_of
from tests.conform.course import Axis, Vector, climber, dot
from tests.conform.running import basic, findings, refuted, verdicts


def fixed(stage):
    return not stage.seeded


class Sums(Record):
    total: Real
    count: Int


above_the_mean = Learner(
    "above_the_mean",
    concept=Real,
    example=Real,
    label=lambda cut, x: x >= cut,
    start=Sums(total=0, count=0),
    update=lambda s, x, y: Sums(total=s.total + x, count=s.count + 1),
    answer=Sums,
    predict=lambda s, x: x * s.count >= s.total,
)


def mean_code(digits):
    def learn(rows, labels):
        mean = round(sum(x for (x,) in rows) / len(rows), digits) if rows else float("-inf")
        return lambda row: row[0] >= mean

    return learn


def with_margin_update(w, x, y):
    sign = ite(y, 1, -1)
    return Vector.of(lambda i: w[i] + ite(sign * dot(w, x) <= 5, sign * x[i], 0))


with_margin = Learner(
    "with_margin",
    concept=Vector,
    example=Vector,
    label=lambda w, x: dot(w, x) > 0,
    start=Vector.of(lambda i: 0),
    update=with_margin_update,
)


def margin_code(is_short):
    def learn(rows, labels):
        w = {}

        def score(row):
            return sum(w.get(at, 0) * value for at, value in enumerate(row))

        for row, y in zip(rows, labels, strict=True):
            if is_short((2 * y - 1) * score(row)):
                w |= {at: w.get(at, 0) + (2 * y - 1) * value for at, value in enumerate(row)}
        return lambda row: score(row) > 0

    return learn


least_whole = Learner(
    "least_whole",
    concept=Int,
    example=Int,
    label=lambda cut, x: x >= cut,
    answer=Maybe[Int],
    predict=lambda h, x: h.some(lambda least: x >= least),
    start=Maybe[Int].nothing(),
    update=lambda h, x, y: ite(y & h.every(lambda least: x < least), Maybe[Int].of(x), h),
)


def least_code(sentinel):
    def learn(rows, labels):
        least = min([sentinel, *(x for (x,), y in zip(rows, labels, strict=True) if y)])
        return lambda row: row[0] >= least

    return learn


CODE = {
    "a rounded edge": (above_the_mean, mean_code(30), mean_code(1)),
    "a tie": (with_margin, margin_code(lambda m: m <= 5), margin_code(lambda m: m < 5)),
    "a sentinel": (least_whole, least_code(float("inf")), least_code(int("9999"))),
}


@pytest.mark.parametrize("fault", CODE)
def test_code_that_is_nearly_right_is_told_from_right_code(fault, monkeypatch):
    monkeypatch.setattr("pacverify.conform.shrink.BUDGET", 100_000)
    spec, right, wrong = CODE[fault]

    def narrow(stage):
        return fixed(stage) and stage.world.examples.cells <= 4

    assert verdicts(findings(spec, right, "same*", only=narrow)) == {"tested"}
    assert refuted(findings(spec, wrong, "same*", only=narrow))


def test_the_specs_own_numbers_are_sizes_to_cross():
    patience = parameter("patience", Int)
    spec = climber(
        lambda s, x, y, top: ite(s.seen == patience + 700, -8, top), parameters=[patience]
    )
    assert limits_from([30], standard_of(spec, {"patience": 2000}).machine) == [8, 30, 700, 2000]


def test_labels_are_not_blamed_where_the_spec_ignores_them_too():
    found = findings(above_the_mean, lambda rows, labels: any, "same*", only=basic)
    assert refuted(found) and "--labels" not in found["same_predictions"].reason
    found = findings(least_whole, lambda rows, labels: any, "same*", only=basic)
    assert "--labels" in found["same_predictions"].reason


def test_a_memory_of_optional_reals_can_be_searched():
    class Floors(Map[Axis, Maybe[Real]]): ...

    def lowered(h, x, i):
        return ite(h[i].every(lambda low: x[i] < low), Maybe[Real].of(x[i]), h[i])

    spec = Learner(
        "floors",
        concept=Vector,
        example=Vector,
        label=lambda g, x: forall(Axis, lambda i: x[i] >= g[i]),
        answer=Floors,
        predict=lambda h, x: forall(Axis, lambda i: h[i].some(lambda low: x[i] >= low)),
        start=Floors.of(lambda i: Maybe[Real].nothing()),
        update=lambda h, x, y: ite(y, Floors.of(lambda i: lowered(h, x, i)), h),
    )
    assert "one_sided" in standard_of(spec).statements
