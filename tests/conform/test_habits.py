"""Data as people have it, calls as people make them, and sizes at which code breaks."""

import re

import numpy as np
import pytest

import pacverify
from pacverify.conform.story import saved_trace
from pacverify.subject.constants import constants_of
from tests.conform import habits
from tests.conform.running import HERE, basic, findings, printed_by, refuted, standard, verdicts


@pytest.fixture(autouse=True)
def _little_shrinking(monkeypatch):
    monkeypatch.setattr("pacverify.conform.shrink.BUDGET", 300_000)


def fixed(stage):
    return not (stage.seeded or stage.exhausts)


def says_what_it_prints(told):
    said = re.search(r"# prints (.*?)(, where|, which|$)", told["python"].splitlines()[-1])
    return printed_by(told) == [said[1]]


@pytest.mark.parametrize(
    ("spec", "name", "spelling"),
    [
        ("find-s", "by_identity", "cased"),
        ("find-s", "ignores_case", "cased"),
        ("find-s", "reads_a_prefix", "long"),
        ("rectangle", "by_centre_and_radius", "decimal"),
        ("rectangle", "with_a_tiny_tolerance", "tiny"),
        ("rectangle", "with_a_huge_sentinel", "huge"),
    ],
)
def test_values(spec, name, spelling):
    found = findings(
        spec, f"habits.py:{name}", "same*", only=lambda s: s.world.spelling == spelling
    )
    told = found["same_predictions"].counterexample
    assert told["spelling"] == spelling and says_what_it_prints(told)
    if name == "by_identity":
        assert "'?'" in printed_by(told)[0]


@pytest.mark.parametrize(
    ("name", "manner"),
    [
        ("KeepsTheLastFit", ["earlier"]),
        ("KnowsAnArrayByItsIdentity", ["earlier", "one_buffer"]),
        ("KeepsTheCallersArrays", ["one_buffer"]),
        ("DropsTheLastChunk", ["at_once"]),
        ("NeedsTwoRows", ["at_once"]),
        ("LooksAtTheOtherRows", []),
    ],
)
def test_calls(name, manner):
    only = lambda stage: stage.for_objects  # noqa: E731
    told = findings("supergraph", f"habits.py:{name}", "same*", only=only)["same_predictions"]
    told = told.counterexample
    assert [key for key, value in told.get("manner", {}).items() if value] == manner
    assert says_what_it_prints(told)
    assert str(told["predictions"][0]["label"]) in printed_by(told)[0]
    saved = saved_trace(standard("supergraph").setting, told, ())
    assert [key for key, value in saved.manner._asdict().items() if value] == manner


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("supergraph", "CountsExamplesIn16Bits"),
        ("supergraph", "CountsDistanceInAByte"),
        ("supergraph", "HasACapOfItsOwn"),
        ("supergraph", "WrongAtOneWidth"),
        ("erm", "CountsMistakesInAByte"),
        ("halving", "CountsSurvivorsInAByte"),
        ("stump", "TriesSomeCuts"),
    ],
)
def test_sizes(spec, name):
    found = findings(spec, f"habits.py:{name}", "same*", only=lambda s: fixed(s) and not s.basic)
    assert says_what_it_prints(found["same_predictions"].counterexample)


def test_the_constants_of_code_are_found_wherever_it_keeps_them():
    cap = 77

    def helper(rows, most=900):
        return rows[:most]

    class Model:
        WIDTH = 1e3

        def __init__(self):
            self.kind, self.cap = np.dtype("int16"), 2**7

        def predict(self, X):
            return helper(X)[:cap][: habits.MOST_ROWS][:3]

    assert constants_of(Model()) == [77, 128, 900, 1000, 3000, 65536]
    assert constants_of(habits.Intersects) == []


@pytest.mark.parametrize(
    ("spec", "name", "enough", "too_little"),
    [
        ("rectangle", "needs_a_row", "nonempty", None),
        ("rectangle", "accepts_all_until_a_positive", "some-positive", "nonempty"),
        ("rectangle", "needs_both_labels", "both-labels", "some-positive"),
        ("supergraph", "StartsFromAnyFirstBatch", "some-positive", "nonempty"),
    ],
)
def test_the_least_assumption_that_would_pass_is_suggested(spec, name, enough, too_little):
    def run(assume):
        only = lambda stage: stage.basic and stage.world.spelling == "plain"  # noqa: E731
        return findings(spec, f"habits.py:{name}", only=only, assume=assume)

    for assume in dict.fromkeys([None, too_little]):
        found = run(assume)
        assert "same_predictions" in refuted(found)
        assert {found[each].evidence["passes_assuming"] for each in refuted(found)} == {enough}
    assert verdicts(run(enough)) == {"tested"}


def test_a_fault_with_no_positives_hides_no_other(cli):
    code = f"{HERE}/habits.py:has_two_faults"
    found = findings("rectangle", code, "same*", only=basic)["same_predictions"]
    assert "passes_assuming" not in found.evidence
    assert not any(s["label"] for s in found.counterexample["steps"])
    other = found.evidence["other_fault"]
    assert [step["label"] for step in other["steps"]] == [True] and says_what_it_prints(other)
    assert "it also fails on a sample that has" in cli("test", "rectangle", code, "-ksame*").stdout


def test_code_for_one_size_is_served_and_the_gate_sees_what_was_left_out(cli):
    test = "test", "rectangle", f"{HERE}/habits.py:in_the_plane", "-ksame*", "--baseline=b.json"
    passed = cli(*test, "--size", "2", "--update-baseline")
    assert passed.returncode == 0
    assert "with dimensions: 2" in passed.stdout and "up to 2 dimensions" in passed.stdout
    looser = cli(*test, "--size", "dimensions=2", "--assume", "some-positive")
    assert looser.returncode == 1 and "1 regressed" in looser.stdout
    assert refuted(findings("rectangle", "habits.py:in_the_plane", "answers", only=basic))
    wrong = findings("rectangle", "habits.py:has_two_faults", "same*", only=basic, size=5)
    assert wrong["same_predictions"].counterexample["dimensions"] == 5


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"size": {"axes": 2}}, "has no size 'axes'. It has dimensions"),
        ({"size": 0}, "from 1 to"),
        ({"assume": "positive"}, "one of nonempty, some-positive, both-labels"),
    ],
)
def test_a_wrong_option_is_refused(options, said):
    with pytest.raises(pacverify.InputError, match=said):
        pacverify.test("rectangle", habits.box, **options)


@pytest.mark.parametrize("fault", ["learn(n, examples, True)", "raise ValueError('x' * 10**7)"])
@pytest.mark.parametrize("when", ["True", "not any(y for _, y in examples)", "len(examples) > 30"])
def test_a_costly_error_is_paid_for_once(fault, when, write, tmp_path):
    source = f"""
    from itertools import combinations

    def learn(n, examples, again=False):
        if {when}:
            if not again:
                with open({str(tmp_path / "paid")!r}, "a") as file:
                    file.write("!")
            {fault}
        return set(combinations(range(n), 2)).intersection(*(x for x, y in examples if y))
    """
    found = findings("supergraph", f"{write('code.py', source)}:learn", only=basic)
    assert len(found["answers"].counterexample["error"]) < 1000
    assert (tmp_path / "paid").read_text() == "!"
