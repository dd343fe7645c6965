"""Pictures of other people's learners say what is so, or that they cannot."""

import math
import re
from fractions import Fraction
from random import Random

import pytest
from matplotlib.path import Path

import pacverify
from pacspec import Int, Learner, Real, Record, ite
from pacspec.catalogue.graphs import Graph
from pacspec.core.errors import NotComputableError
from pacspec.core.types import INT
from pacspec.evaluate.universe import Universe
from pacspec.lang.value import type_of
from pacverify.report.films import film_of
from pacverify.report.plane import Plane


class Spot(Record):
    x: Real
    y: Real


def is_drawn_inside(plane, path, x):
    dot = plane.dot(x, True)[0].attributes
    loops = (re.findall(r"([\d.]+) ([\d.]+)", loop) for loop in path.split("Z")[:-1])
    holding = (Path([[*map(float, c)] for c in loop]) for loop in loops)
    return sum(each.contains_point((dot["cx"], dot["cy"])) for each in holding) % 2 == 1


@pytest.mark.parametrize(
    "accepts",
    [
        lambda h, p: h[0] * p[0] + h[1] * p[1] > h[2],
        lambda h, p: min(h[:2]) <= p[0] <= max(h[:2]) and min(h[2:]) <= p[1] <= max(h[2:]),
        lambda h, p: 9 <= (p[0] - h[0]) ** 2 + (p[1] - h[1]) ** 2 <= 40,
    ],
    ids=["line", "box", "ring"],
)
def test_a_region_has_just_the_points_that_are_accepted(accepts):
    rng, plane = Random(0), Plane(Universe({}), type_of(Spot), [(-8, -8), (8, 8)])
    seen = set()
    for _ in range(6):
        h = tuple(Fraction(rng.randint(-12, 12), 2) for _ in range(4))
        path = plane.region(accepts, h)
        for _ in range(60):
            x, y = (Fraction(rng.randint(-800, 800), 100) for _ in range(2))
            near = {
                accepts(h, (x + Fraction(a, 5), y + Fraction(b, 5)))
                for a in (-1, 0, 1)
                for b in (-1, 0, 1)
            }
            if len(near) == 1:
                assert {is_drawn_inside(plane, path, (x, y))} == near
                seen |= near
    assert seen == {True, False}


def test_whole_numbers_are_drawn_one_by_one_or_not_at_all():
    def is_even(h, x):
        return x % 2 == 0

    plane = Plane(Universe({}), INT, [0, 40])
    path = plane.region(is_even, 0)
    assert [is_drawn_inside(plane, path, x) for x in range(41)] == [x % 2 == 0 for x in range(41)]
    with pytest.raises(NotComputableError, match="too fine"):
        Plane(Universe({}), INT, [0, 100_003]).region(is_even, 0)


@pytest.mark.parametrize("ends", [(1000002, 1000003), (1, 1 + Fraction(1, 10**30))])
def test_different_ends_of_an_axis_have_different_names(ends):
    shapes = Plane(Universe({}), type_of(Real), ends).drawing("", "", []).shapes
    low, high, _ = (each.text for each in shapes if each.tag == "text")
    assert low != high


def film_for(claim):
    (result,) = pacverify.check(claim)
    return film_of(result.counterexample, result.counterexample.machine)


def test_h_is_drawn_and_not_the_memory():
    deleter = Learner(
        "deleter",
        concept=Graph,
        example=Graph,
        label=lambda g, x: g <= x,
        start=Graph.empty(),
        update=lambda gone, x, y: ite(y, gone | ~x, gone),
        hypothesis=lambda gone: ~gone,
    )

    def stays_full(s):
        return s.h == Graph.full()

    frames = film_for(deleter.invariant(stays_full)).frames
    drawn = [frame.rows[0][1][-1].description for frame in frames]
    assert drawn == ["h: 0 to 1", "h after it: no edges"]


def test_a_tie_is_named():
    tied = Learner(
        "tied",
        concept=Int,
        example=Int,
        label=lambda t, x: x >= t,
        undecided=lambda h, x: x == h,
        targets=lambda t: t == 0,
        start=0,
        update=lambda h, x, y: h,
    )
    film = film_for(tied.makes_at_most(0))
    assert "on which h was undecided" in film.frames[-1].rows[0][1][0].caption


def test_a_curve_that_zigzags_falls_where_it_stays_below(tmp_path):
    """The worse of two constants is chosen unless most of the labels favour the better."""
    masses = [{"x": 0, "y": 0, "mass": "2/5"}, {"x": 0, "y": 1, "mass": "3/5"}]
    coin = {"hypotheses": [[0], [1]], "loss": "zero_one", "distribution": masses}

    def fails(m):
        return sum(math.comb(m, k) * 0.6**k * 0.4 ** (m - k) for k in range(m // 2 + 1))

    stays = 1 + max(m for m in range(99) if fails(m) > 0.2)
    for m in 12, 24:
        page = tmp_path / "audit.html"
        pacverify.audit("erm", instance=coin, epsilon="0.1", delta="0.2", samples=m, html=page)
        assert f"<td>the spec</td><td>{stays}</td>" in page.read_text(encoding="utf-8")


def test_a_learned_cut_is_told_with_every_digit_and_plotted_only_if_it_can_be_seen():
    page = pacverify.learn("threshold", [[0.3], [0.1 + 0.2]], labels=[0, 1])._repr_html_()
    assert "≥ 0.30000000000000004" in page and "It is not plotted" in page
    assert "<svg" in pacverify.learn("threshold", [[0.3], [0.4]], labels=[0, 1])._repr_html_()
