from fractions import Fraction

import pytest

import pacverify
from pacspec import (
    Implements,
    Int,
    Map,
    Maybe,
    Real,
    Record,
    Set,
    given,
    parameter,
    sample_size,
    theorem,
)
from pacspec.catalogue.graphs import Graph
from pacspec.catalogue.realizable import finite_class_pac
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.parameters import sizes_near
from pacspec.evaluate.universe import Universe
from pacspec.learning.learner import machine_of
from pacverify.conform.setting import Setting
from pacverify.conform.world import World
from pacverify.decide.parameters import at_values
from pacverify.subject.rows import plain
from tests.learning.learners import GAP, HOST, Item, climber, collector, hosted
from tests.outcomes import why_unknown

PATH = [[0, 1], [1, 2], [2, 3]]
USUAL = {"epsilon": 0.1, "delta": 0.05}


def below(s):
    return s.h <= s.target


def test_a_claim_holds_for_every_value_that_the_assumption_allows(decide):
    assert decide(climber().invariant(below)).verdict == "proved"
    for assumed, verdict in (lambda g: g > 1, "proved"), (lambda g: g > 0, "refuted"):
        learner = climber(parameter("gap", Real, given=assumed))
        finding = decide(learner.invariant(lambda s: (s.h == 0) | (s.h > 1)))
        assert finding.verdict == verdict
    assert 0 < Fraction(finding.counterexample["parameters"]["gap"]) <= 1


def test_an_assumption_that_nothing_meets_proves_nothing(decide):
    never = parameter("gap", Real, given=lambda gap: gap < gap)
    assert decide(climber(never).invariant(lambda s: s.h < 0)).verdict == "vacuous"


def test_a_citation_at_another_value_must_meet_the_assumption(decide):
    @theorem("gap")
    def positive():
        return given().show(GAP > 0).by()

    @theorem("gap")
    def doubled():
        return given().show(2 * GAP > 0).by(positive())

    @theorem("gap")
    def anything(z: Real):
        return given().show(z > 0).by(positive(z))

    assert [decide(each).verdict for each in (positive, doubled, anything)] == [
        "proved",
        "proved",
        "refuted",
    ]
    assert "for all gap: Real" in positive.text


def test_a_parameter_may_rest_on_an_earlier_one(decide):
    wide = parameter("wide", Real, given=lambda wide: wide >= GAP)
    learner = climber(parameters=[wide])
    assert decide(learner.invariant(lambda s: wide > 0)).verdict == "proved"
    with pytest.raises(
        pacverify.InputError, match="wide ≥ gap, which is false at gap = 2, wide = 1"
    ):
        at_values(machine_of(learner), {"gap": 2, "wide": 1})


class Range(Record):
    low: Real
    high: Real


@pytest.mark.parametrize(
    ("kind", "typed", "given_to_code", "items"),
    [
        *((Real, each, 0.1, 1) for each in ("0.1", " 1/10", "1e-1", 0.1, Fraction(1, 10))),
        (Int, "-3", -3, 1),
        (Item, "4", 4, 5),
        (Set[Item], "[0, 5]", {0, 5}, 6),
        (Set[Item], {5, 0}, {0, 5}, 6),
        (Graph, "[[2, 0]]", {(0, 2)}, 1),
        (Map[Item, Real], '[0.5, "1/4"]', [0.5, 0.25], 2),
        (Range, '{"low": 0, "high": 0.5}', {"low": 0.0, "high": 0.5}, 1),
        (Maybe[Int], "nothing", None, 1),
        (Maybe[Item], "2", 2, 3),
    ],
)
def test_values_as_they_are_typed(kind, typed, given_to_code, items):
    machine = at_values(machine_of(collector(parameters=[parameter("p", kind)])), {"p": typed})
    spec = Executable(machine, Universe(sizes_near(machine, 1)))
    ((variable, value),) = spec.parameters.items()
    assert plain(spec.universe, variable.type, value) == given_to_code
    assert spec.universe.sizes["items"] == items


@pytest.mark.parametrize(
    ("learner", "values", "said"),
    [
        (climber, {}, r"learners.py:\d+: climb cannot be run until.*\nGive --set gap=VALUE"),
        (climber, {"gap": "0"}, r"learners.py:\d+: climb assumes that gap > 0, which is false"),
        (climber, {"gap": 1, "gpa": 1}, "no parameter `gpa`. It has gap"),
        (climber, {"gap": "wide"}, "gap is 'wide'"),
        (climber, {"gap": "[1]"}, "is not a value of Real"),
        (hosted, {"host": "[[0, 0]]"}, "self-loop"),
        (hosted, {"host": "[[0, 1]"}, "not valid JSON"),
        (hosted, {"host": [[0, 10**9]]}, "at most 1,000"),
    ],
)
def test_a_wrong_value_is_refused(learner, values, said):
    with pytest.raises(pacverify.InputError, match=said):
        pacverify.test(learner(), len, parameters=values)


def within_host(n, examples, host):
    return host.intersection(*(edges for edges, positive in examples if positive))


def test_code_is_given_the_values_that_it_asks_for():
    def test(code):
        (result,) = pacverify.test(hosted(), code, parameters={"host": PATH}, select="same_*")
        return result

    assert test(within_host).verdict == "tested"
    wrong = test(lambda n, examples, host: within_host(n, examples, host - {(2, 3)}))
    assert wrong.counterexample["parameters"] == {"host": PATH}
    assert "host={" in wrong.counterexample["python"]


def test_code_must_leave_a_parameter_unchanged():
    def prunes(n, examples, host):
        host.intersection_update(*(edges for edges, positive in examples if positive))
        return host

    (result,) = pacverify.test(hosted(), prunes, parameters={"host": PATH}, select="input_*")
    assert result.counterexample["story"][-1].startswith("the parameter host was {")


def test_the_spec_is_run_at_the_float_that_code_is_given_if_its_assumption_allows():
    tenth = parameter("gap", Real, given=lambda gap: 10 * gap == 1)
    for gap, value in (GAP, Fraction.from_float(0.1)), (tenth, Fraction(1, 10)):
        world = World(Setting(at_values(machine_of(climber(gap)), {"gap": "0.1"})), {})
        assert [*world.parameters.values()] == [value]


def test_bound_and_audit_use_the_values(tmp_path):
    learner = hosted()
    finite_class_pac(learner, learner.invariant(lambda s: s.every(lambda x, y: (s.h <= x) == y)))
    given = {"parameters": {"host": PATH}, **USUAL}
    (row,) = pacverify.bound(learner=learner, vertices=4, **given)
    assert (row.samples, "at host = [[0, 1], [1, 2], [2, 3]]" in row.conditions) == (72, True)
    with pytest.raises(pacverify.InputError, match="outside the 3 vertices"):
        pacverify.bound(learner=learner, vertices=3, **given)

    file = tmp_path / "hard.json"
    (found,) = pacverify.audit(learner, vertices=4, samples=20, output=file, **given)
    (again,) = pacverify.audit(learner, instance=file, samples=20, **USUAL)
    assert (found.verdict, found.failure) == ("refuted", again.failure)
    (easy,) = pacverify.audit(learner, instance=file, samples=20, **USUAL, parameters={"host": []})
    assert easy.failure["exact"] == "0"


def test_a_sample_size_is_attacked_only_where_the_values_exist():
    claim = sample_size(hosted(), parameters={"host": PATH})(lambda n, e, d: HOST.size())
    (result,) = pacverify.check(claim)
    assert (result.verdict, result.reason[:8]) == ("refuted", "at n = 4")
    far = sample_size(hosted(), parameters={"host": [[0, 50]]})(lambda n, e, d: 1)
    assert "fit none of the sizes" in why_unknown(*pacverify.check(far))


def test_the_gate_sees_a_stronger_assumption_and_another_value_and_replays(tmp_path):
    def gated(claim, update=False):
        return pacverify.check(claim, baseline=tmp_path / "b.json", update_baseline=update).results[
            0
        ]

    assert gated(climber().invariant(below), update=True)
    assert gated(climber(parameter("renamed", Real, given=lambda g: g > 0)).invariant(below))
    narrow = climber(parameter("gap", Real, given=lambda gap: gap > 1))
    assert "what its learner assumes has changed" in gated(narrow.invariant(below)).objections[0]

    gated(climber().invariant(lambda s: s.h <= 5 * GAP), update=True)
    assert (
        gated(climber().invariant(lambda s: s.h <= 5 * GAP)).reason == "by a saved counterexample"
    )

    def said(gap):
        return Implements("a.b", climber(), "a:b", parameters={"gap": gap}).said()

    assert said(1).parts[-1] != said(2).parts[-1]


def test_the_flag(cli, write):
    write("spec.py", SPEC)
    call = [
        "audit",
        "spec.py:climb",
        "--instance",
        "i.json",
        "--epsilon",
        "0.1",
        "--samples",
        "2",
        "--json",
    ]
    law = '[{"example": 0, "mass": 0.5}, {"example": 1, "mass": 0.5}]'
    write("i.json", f'{{"target": 2, "distribution": {law}}}')
    assert '"exact": "1/4"' in cli(*call, "--set", "gap=1").stdout
    assert '"exact": "0"' in cli(*call).stdout
    for wrong in ["gap"], ["gap=1", "--set", "gap=2"]:
        done = cli(*call, "--set", *wrong)
        assert (done.returncode, "give gap one value" in done.stderr) == (2, True)


SPEC = """
from pacspec import *
gap = parameter("gap", Real, default=2)
climb = Learner("climb", parameters=[gap], concept=Real, example=Real, label=lambda t, x: x >= t,
    start=0, update=lambda h, x, y: ite(~y & (x >= h), x + gap, h))
"""
