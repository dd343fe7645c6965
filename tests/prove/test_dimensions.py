"""A class's VC dimension is found, and a wrong one is refuted."""

import itertools
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import pacverify
from tests.outcomes import why_unknown

SPEC = """
    from pacspec import *
    from pacspec.catalogue.dimension import vc_dimension, vc_pac

    class Pair(Record):
        x: Real
        y: Real

    class Four(Record):
        a: Real
        b: Real
        c: Real
        d: Real

    class Axis(Element): ...

    def says(h, p):
        return {says}

    it = Learner(
        "it", concept={concept}, example={example}, label=says,
        allows=lambda sample, h: sample.every(lambda x, y: {fits}), {more}
    )
    it.always_answers(lambda s: s.target)

    @it.invariant
    def consistent(s):
        return s.every(lambda x, y: says(s.h, x) == y)

    {claim}
"""
INTERVAL = "(h.x <= p) & (p <= h.y)", "Pair", "Real"


@pytest.fixture
def checked(write):
    def check(says, concept, example, claim="vc_pac(it, consistent)", html=None, **parts):
        parts = {"fits": "says(h, x) == y", "more": "", **parts}
        text = SPEC.format(says=says, concept=concept, example=example, claim=claim, **parts)
        return pacverify.check(write("it.py", text), html=html)

    return check


@pytest.mark.parametrize(
    ("says", "concept", "example", "dimension"),
    [
        ("p >= 0", "Real", "Real", 0),
        ("p >= h", "Real", "Int", 1),
        ("h.some(lambda t: p == t)", "Maybe[Real]", "Real", 1),
        (*INTERVAL, 2),
        ("(abs(p.x - h.a) <= h.c) & (abs(p.y - h.b) <= h.c)", "Four", "Pair", 3),
        ("((h.a <= p) & (p <= h.b)) | ((h.c <= p) & (p <= h.d))", "Four", "Real", 4),
        ("(h.a <= p.x) & (p.x <= h.b) & (h.c <= p.y) & (p.y <= h.d)", "Four", "Pair", 4),
    ],
)
def test_known_dimensions(says, concept, example, dimension, checked):
    report = checked(says, concept, example)
    assert {result.verdict for result in report} == {"proved"}
    shattered = report["it.vc_dimension"].evidence["shattered"]
    assert len(shattered["points"]) == dimension
    assert len({tuple(each["labels"]) for each in shattered["labellings"]}) == 2**dimension
    assert "base.blumer" in report["it.vc_pac"].assumes
    assert not report["it.vc_dimension"].assumes


def test_random_finite_classes_agree_with_brute_force(checked):
    rng, seen = Random(0), set()
    for _ in range(8):
        rows = [{p for p in range(4) if rng.random() < 0.5} for _ in range(rng.choice([2, 5, 14]))]
        cells = [f"((h == {h}) & (p == {p}))" for h, row in enumerate(rows) for p in row]
        truth = max(
            k
            for k in range(5)
            for points in itertools.combinations(range(4), k)
            if len({frozenset(row & {*points}) for row in [*rows, set()]}) == 2**k
        )
        result = checked(" | ".join(["FALSE", *cells]), "Int", "Int", "vc_dimension(it)")
        assert result["it.vc_dimension"].verdict == "proved"
        assert result["it.vc_dimension"].summary == f"Its class has the VC dimension {truth}."
        seen.add(truth)
    assert len(seen) >= 3


def test_the_shattered_set_is_real_and_is_drawn(checked, tmp_path):
    report = checked(*INTERVAL, html=tmp_path / "page.html")
    shattered = report["it.vc_dimension"].evidence["shattered"]
    for way in shattered["labellings"]:
        low, high = map(Fraction, way["hypothesis"].values())
        assert [low <= Fraction(p) <= high for p in shattered["points"]] == way["labels"]
        assert [way["picture"][0][at] == "#" for (at,) in shattered["places"]] == way["labels"]
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count('class="positive"') == 4


@pytest.mark.parametrize(
    ("claimed", "said"),
    [(0, "at least 1, and not 0"), (1, "at least 2, and not 1"), (3, "is 2, and not 3")],
)
def test_a_wrong_dimension_is_refuted_and_carries_no_guarantee(claimed, said, checked):
    report = checked(*INTERVAL, f"vc_pac(it, consistent, dimension={claimed})")
    assert report["it.vc_dimension"].verdict == "refuted"
    assert said in report["it.vc_dimension"].counterexample["story"][-1]
    assert "it rests on it.vc_dimension" in why_unknown(report["it.vc_pac"])


def test_the_search_is_not_trusted(checked, monkeypatch):
    from pacverify.prove import shattering

    real = shattering.largest_shattered
    monkeypatch.setattr(shattering, "largest_shattered", lambda predict, most: real(predict, 1))
    assert "at least 1, and the solver" in why_unknown(checked(*INTERVAL)["it.vc_dimension"])


def test_a_search_that_stops_short_refutes_no_true_dimension(checked, monkeypatch):
    from pacverify.prove import shattering

    real = shattering.largest_shattered
    monkeypatch.setattr(shattering, "largest_shattered", lambda predict, most: real(predict, 1))
    assert "at least 1" in why_unknown(checked(*INTERVAL, "vc_dimension(it, 2)")["it.vc_dimension"])


def test_a_prediction_with_no_value_is_named(checked):
    assert "needs p ≠ 0" in why_unknown(checked("1 / p >= h", "Real", "Real")["it.vc_dimension"])


def test_a_learner_that_does_not_fit_gets_no_guarantee(checked):
    report = checked(*INTERVAL, fits="says(h, x) | ~y")
    assert report["it.vc_dimension"].verdict == "proved"
    assert "it rests on it.consistent" in why_unknown(report["it.vc_pac"])


@pytest.mark.parametrize(
    ("given", "parts", "said"),
    [
        (("h.has(p)", "Set[Axis]", "Axis"), {}, "may depend on Axis"),
        (("h.has(p)", "Set[Real]", "Real"), {}, "no search for a shattered set"),
        ((*INTERVAL, "vc_dimension(it, 8)"), {}, "from 0 to 7"),
        (INTERVAL, {"more": "undecided=lambda h, p: p == h.x"}, "has ties"),
    ],
)
def test_a_wrong_use_is_refused_with_its_line(given, parts, said, checked):
    with pytest.raises(pacverify.InputError, match=rf"it\.py:\d+.*{said}"):
        checked(*given, **parts)


def test_the_example_of_intervals():
    spec = Path(__file__).parents[2] / "examples/interval_spec.py"
    (row,) = pacverify.bound(learner=f"{spec}:interval", epsilon="0.1", delta="0.05")
    assert (row.theorem, row.samples) == ("interval.vc_pac", 1124)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("forall(Axis, lambda a: (a == across) | (a == up))", "across == across"),
        ("point(0, 2)]", "point(0, 1)]"),
    ],
)
def test_the_plane_needs_its_two_axes_and_its_diamond(old, new, edited_catalogue, decide):
    claim = edited_catalogue("rectangle_vc", old, new)["rectangle.vc_dimension"]
    assert "too few facts cited" in why_unknown(decide(claim))
