"""Anyone's spec is exercised, at sizes that it can afford, or the verdict says what was not."""

import pytest

import pacverify
from pacspec import SpecError, ite
from pacverify.conform.goals import Branch, Mistake
from pacverify.decide.conformance import standard_of
from tests.conform import course
from tests.conform.course import climber, climbs, narrowly, stays_at_the_first
from tests.conform.running import basic, findings, refuted, standard, verdicts
from tests.outcomes import why_unknown


def small(stage):
    return stage.basic and stage.world.examples.cells <= 4


CODE = {
    "perceptron": [
        course.perceptron_code(),
        course.perceptron_code(learns=lambda y, updates: y),
        course.perceptron_code(learns=lambda y, updates: updates < 2),
        course.perceptron_code(says=lambda score: score >= 0),
    ],
    "slow_perceptron": [course.perceptron_code(0.1), course.perceptron_code(-0.1)],
    "majority": [course.majority_code(1 / 3), course.majority_code(0.5), course.majority_code(0)],
    "winnow": [course.winnow_code(0), course.winnow_code(0.5)],
    "parity": [course.parity_code(), course.parity_code(sees=bool)],
}


@pytest.mark.parametrize("name", CODE)
def test_right_code_passes_and_wrong_code_does_not(name, request):
    spec, (right, *wrong) = getattr(course, name), CODE[name]
    found = findings(spec, right, only=bool if request.config.getoption("--thorough") else small)
    assert verdicts(found) == {"tested"}, found
    counts = found["same_predictions"].evidence
    assert 0.2 < counts["positives"] / counts["examples"] < 0.8
    for code in wrong:
        assert refuted(findings(spec, code, "same*", only=basic)) == {"same_predictions"}


def test_a_mistake_bound_of_dozens_is_broken_by_code_that_ignores_negatives():
    code = course.perceptron_code(learns=lambda y, updates: y)
    found = findings(course.perceptron, code, "mistake_bound", only=lambda stage: stage.seeded)
    assert found["mistake_bound"].counterexample["story"][-1].endswith("and the bound is 36")


def test_sizes_follow_the_specs_cost_and_are_the_same_each_time():
    first, second = (
        findings(course.parity, course.parity_code(), "answers", only=basic)["answers"].evidence
        for _ in range(2)
    )
    assert first == second
    assert 4 <= first["largest"]["axes"] <= 12
    assert any("the spec takes too much work" in each for each in first["skipped"])


@pytest.mark.parametrize("name", ["supergraph", "find-s", "rectangle", "stump", "halving"])
def test_every_size_to_4_is_required_with_both_labels(name):
    spec = standard(name)
    sized = {(goal.size, goal.label) for goal in spec.goals if getattr(goal, "size", None)}
    least = 2 if name == "supergraph" else 1
    for sort in spec.machine.sorts:
        assert {((sort.counted, n), y) for n in range(least, 5) for y in (True, False)} <= sized


@pytest.mark.parametrize("dimensions", [1, 2, 3, 4])
@pytest.mark.parametrize("label", [True, False])
def test_a_fault_at_one_small_size_and_one_label_is_found(dimensions, label):
    def learn(rows, labels):
        inside = [row for row, y in zip(rows, labels, strict=True) if y]
        is_odd = label in labels and len(rows[0]) == dimensions
        return lambda x: (
            is_odd
            != (
                bool(inside)
                and all(min(c) <= v <= max(c) for v, *c in zip(x, *inside, strict=True))
            )
        )

    found = findings("rectangle", learn, "same*", only=basic)["same_predictions"]
    assert found.counterexample["dimensions"] == dimensions


def test_a_side_is_offered_only_if_the_spec_keeps_to_it():
    assert "one_sided" in standard_of(climber()).statements
    assert "one_sided" not in standard(course.perceptron).statements
    assert {Mistake(True), Mistake(False)} <= {*standard(course.perceptron).goals}
    # No generated run has this example, so the solver has to find it.
    rash = climber(lambda s, x, y, top: ite(y & (3 * x == 3333), top + 1, top))
    assert "one_sided" not in standard_of(rash).statements


def test_a_side_that_only_a_long_run_gives_away_is_unknown():
    spec = climber(lambda s, x, y, top: top + ite(s.seen > 100, 1, 0))

    def learn(rows, labels):
        top = -8
        for seen, (row, y) in enumerate(zip(rows, labels, strict=True)):
            top = (row[0] if y and row[0] > top else top) + (seen > 100)
        return lambda row: row[0] <= top

    found = findings(spec, learn)
    assert found["same_predictions"].verdict == "tested"
    assert "a negative example that the spec calls positive" in why_unknown(found["one_sided"])


def test_a_rare_branch_is_reached_with_the_solver():
    spec = climber(lambda s, x, y, top: ite(y & (4 * x == 4445), s.top, top))
    told = findings(spec, climbs, "same*", only=basic)["same_predictions"].counterexample
    assert told["steps"][-1]["example"] == "4445/4"


def test_a_branch_that_no_run_reaches_is_named():
    found = findings(climber(lambda s, x, y, top: ite(s.seen > 10**7, -8, top)), climbs)
    for finding in found.values():
        assert "no run reached the branch of the update where" in why_unknown(finding)
        (goal,) = finding.evidence["unreached"]
        assert "10000000" in goal and goal.endswith("is true")


@pytest.mark.parametrize("is_never", [lambda s, x: x < x, lambda s, x: s.seen < 0])
def test_a_branch_that_is_proved_dead_is_not_asked_for(is_never):
    spec = climber(lambda s, x, y, top: ite(is_never(s, x), 0, top))
    spec.invariant(lambda s: s.memory.seen >= 0)
    assert sum(isinstance(goal, Branch) for goal in standard_of(spec).goals) == 3
    assert verdicts(findings(spec, climbs, only=basic)) == {"tested"}


def test_a_spec_that_shows_only_positives_needs_no_negative():
    assert verdicts(findings(climber(examples=lambda g, x: x <= g), climbs, only=basic)) == {
        "tested"
    }


def test_narrow_assumptions_are_met_with_the_solver():
    spec = climber(examples=narrowly)
    assert verdicts(findings(spec, climbs, only=basic)) == {"tested"}
    assert refuted(findings(spec, stays_at_the_first, "same*", only=basic))


def test_a_specs_own_generators_are_used():
    spec = climber()

    @spec.generates_targets
    def large(rng, sizes):
        return rng.uniform(900, 1000)

    @spec.generates_examples
    def near(rng, sizes, target):
        return target + rng.randint(-40, 40)

    def fails_in_the_nineties(rows, labels):
        return climbs(*(([], []) if any(905 < row[0] < 995 for row in rows) else (rows, labels)))

    assert pacverify.test(spec, fails_in_the_nineties, select="same*").exit_status == 1
    assert not refuted(findings(climber(), fails_in_the_nineties, only=basic))


@pytest.mark.parametrize(
    ("generator", "said"),
    [
        (lambda rng, sizes: [1, 2], r"test_other_specs.py:\d+: .* is not a value of Real"),
        (lambda rng, sizes: float("nan"), "gave something else"),
        (lambda rng, sizes: sizes["axes"], r"specs.py:\d+: the generator failed: KeyError"),
    ],
)
def test_a_faulty_generator_is_named(generator, said):
    spec = climber()
    spec.generates_targets(generator)
    with pytest.raises(pacverify.InputError, match=said):
        pacverify.test(spec, climbs)
    with pytest.raises(SpecError, match=r"a function of \(rng, sizes, target\)"):
        spec.generates_examples(generator)


def test_code_is_not_held_to_a_size_that_it_cannot_see_unless_it_is_told():
    found = findings(course.some_of, course.some_of_code, only=basic)
    assert verdicts(found) == {"tested"}
    assert refuted(findings(course.some_of, lambda rows, labels: any, "same*", only=basic))
    report = pacverify.test(course.some_of, course.some_of_code, size={"places": 1}, select="same*")
    assert report.results[0].counterexample["places"] == 1
