"""Each command against brute force, on random learners. Each comparison is exact."""

import contextlib
import importlib
from fractions import Fraction
from random import Random

import pytest

import pacverify
from pacspec.catalogue.bounds import realizable
from pacspec.core.terms import apply
from pacspec.lang.value import wrap
from pacspec.learning.learner import machine_of
from pacverify.api.bound import QUESTIONS
from pacverify.conform.campaign import Campaign
from pacverify.decide import deciding, sample_sizes  # noqa: F401  (before `Prover` is replaced)
from pacverify.decide.conformance import standard_of
from pacverify.measure.attack import Needs
from pacverify.measure.bound_machine import Walk
from pacverify.measure.settings import Setting
from pacverify.prove.prover import Prover
from pacverify.subject.code import Code
from pacverify.support.stateful import Found
from tests.sources import patient
from tests.verdicts import specs
from tests.verdicts.brute import right_code, world
from tests.verdicts.recipes import recipe

EPSILON, DELTA = Fraction(3, 10), Fraction(2, 5)
SIZES = range(4)
SEEDS = (*range(15), 29)  # enough for each of FAULTS to be caught


@pytest.fixture(scope="module")
def prover(solver):
    return Prover(solver)


@pytest.fixture(autouse=True)
def _one_prover(solver, prover, monkeypatch):
    """Starting Z3 and proving the catalogue's lemmas for each call would take most of the time."""
    for module in "api.check", "api.audit", "kernel.solver":
        home = importlib.import_module(f"pacverify.{module}")
        monkeypatch.setattr(home, "Solver", lambda *given, **named: contextlib.nullcontext(solver))
    monkeypatch.setattr("pacverify.prove.prover.Prover", lambda *given: prover)


def assert_agrees(result, is_true_at):
    if result.verdict == "proved":
        assert all(map(is_true_at, SIZES)), result.statement
    elif result.verdict == "refuted":
        assert not is_true_at(result.counterexample["hypotheses"]), result.statement
    return result.verdict


def invariants(seed):
    made = recipe(seed)
    for result in pacverify.check(*specs.claims_about_runs(made)):
        name = result.id.rpartition(".")[2]
        yield assert_agrees(result, lambda n, name=name: getattr(world(made, n), name)())


def reductions(seed):
    made = recipe(seed)
    for claim, other in () if made.best or made.noisy else specs.reductions(made):
        (result,) = pacverify.check(claim)
        yield assert_agrees(result, lambda n, o=other: world(made, n).reduces_to(world(o, n)))


def distribution(rng, lessons):
    chosen = rng.sample(lessons, min(len(lessons), rng.randint(1, 3)))
    weights = [rng.randint(1, 4) for _ in chosen]
    return [(x, y, Fraction(w, sum(weights))) for (x, y), w in zip(chosen, weights, strict=True)]


def assert_is_enough(made, n, m):
    brute, rng = world(made, n), Random(0)
    for target in filter(brute.is_target, brute.concepts):
        for _ in range(8 if brute.lessons(target) else 0):
            points = distribution(rng, brute.lessons(target))
            assert brute.failure(points, EPSILON, m, worst=True) <= DELTA, (target, points)


def bounds(seed):
    made, n = recipe(seed), 2 + seed % 2
    learner, theorem = specs.with_guarantee(made)
    given = {"learner": learner, "size": n, "epsilon": EPSILON, "delta": DELTA}
    if pacverify.check(theorem)[theorem.id].verdict != "proved":
        with pytest.raises(pacverify.InputError, match="is not proved"):
            pacverify.bound(**given)
        yield "unproved"
        return
    (row,) = pacverify.bound(**given)
    assert row.question.startswith("the risk is within" if made.noisy else "the error is at most")
    if row.samples is not None:
        assert_is_enough(made, n, row.samples)
    yield "no m" if row.samples is None else "m"
    if made.of_class and not made.noisy:
        with contextlib.closing(Code(patient(right_code(made)))) as code:
            setting = Setting(realizable.guarantee, machine_of(learner), code)
            try:
                Walk(realizable, setting, lambda: None).at_random(seed, runs=2)
            except Found as found:
                raise AssertionError(found.find) from None


def as_file(made, n, target, points, as_table):
    if as_table:
        return {
            "hypotheses": [
                [int(world(made, n).label(h, x)) for x, _, _ in points] for h in range(n)
            ],
            "distribution": [
                {"x": at, "y": int(y), "mass": p} for at, (_, y, p) in enumerate(points)
            ],
        }
    return {
        "hypotheses": n,
        "target": target if made.of_class else sorted(target),
        "distribution": [{"example": sorted(x), "label": y, "mass": p} for x, y, p in points],
    }


def from_file(brute, data):
    """The points that it may mean, where the learner allows them."""
    entries = data["distribution"]
    if "target" in data:
        targets = [data["target"] if brute.recipe.of_class else frozenset(data["target"])]
        examples = [frozenset(each["example"]) for each in entries]
        labels = [
            e.get("label", brute.label(targets[0], x))
            for e, x in zip(entries, examples, strict=True)
        ]
    else:
        targets, labels = brute.concepts, [bool(each["y"]) for each in entries]
        rows = data["hypotheses"] + data["hypotheses"][-1:] * (brute.n - len(data["hypotheses"]))

        def example(at):
            yes = frozenset(h for h in targets if rows[h][at])
            either = yes, frozenset(targets) - yes
            return next(
                (x for x in either if all(brute.label(h, x) == (h in yes) for h in targets)), None
            )

        examples = [example(each["x"]) for each in entries]
    labelled = list(zip(examples, labels, strict=True))
    if None in examples or not any(brute.allows(target, labelled) for target in targets):
        return None
    return [(x, y, Fraction(e["mass"])) for (x, y), e in zip(labelled, entries, strict=True)]


def instances(seed):
    made, rng = recipe(seed), Random(seed)
    learner = specs.learner_of(made)
    for at in range(6):
        brute, m = world(made, rng.randint(1, 3)), rng.randint(0, 4)
        target = rng.choice(brute.concepts)
        anything = [(x, y) for x in brute.sets for y in (False, True)]
        points = distribution(rng, (at % 3 and brute.lessons(target)) or anything)
        data = as_file(made, brute.n, target, points, as_table=made.of_class and at % 2)
        try:
            (result,) = pacverify.audit(learner, instance=data, epsilon=EPSILON, samples=m)
        except pacverify.InputError:
            assert from_file(brute, data) is None, data
            yield "refused"
            continue
        points = from_file(brute, data)
        assert points, data
        assert Fraction(result.failure["exact"]) == brute.failure(
            points, EPSILON, m, worst=False
        ), data
        yield result.verdict


def attacks(seed):
    made, n = recipe(seed), 3
    learner, _ = specs.with_guarantee(made)
    for m in 1, 12:
        (result,) = pacverify.audit(learner, size=n, epsilon=EPSILON, delta=DELTA, samples=m)
        needed, enough = map(result.evidence.get, ("needs_at_least", "proved_from"))
        assert None in (needed, enough) or needed <= enough
        assert (needed or 0) < 1000
        if result.verdict == "proved":
            assert_is_enough(made, n, m)
        elif result.instance:
            points = from_file(world(made, n), result.instance)
            assert points, result.instance
            chance = world(made, n).failure(points, EPSILON, m, worst=False)
            assert result.failure["low"] <= chance <= result.failure["high"], result.instance
            assert (result.verdict == "refuted") == (chance > DELTA)
        yield result.verdict


def code(seed):
    made = recipe(seed)
    standard = standard_of(specs.learner_of(made))
    with contextlib.closing(Code(patient(right_code(made)))) as loaded:
        campaign = Campaign(standard, list(standard.statements), loaded, seed)
        found = campaign.run(
            only=lambda stage: stage.world.examples.cells <= (6 if stage.basic else 2)
        )
    for finding in found.values():
        assert finding.verdict != "refuted", finding
        yield finding.verdict


# With the outcomes that the usual seeds must reach, so that no comparison is idle.
COMPARISONS = {
    invariants: {"proved", "refuted"},
    reductions: {"proved", "refuted"},
    bounds: {"m", "no m", "unproved"},
    instances: {"exact", "refused"},
    attacks: {"proved", "refuted", "unknown"},
    code: {"tested"},
}


@pytest.mark.parametrize("compare", COMPARISONS)
def test_no_verdict_differs_from_brute_force(compare, seeds):
    outcomes = set()
    for seed in SEEDS if len(seeds(1)) == 1 else range(300):
        try:
            outcomes.update(compare(seed))
        except AssertionError as error:
            error.add_note(f"seed {seed}: {recipe(seed)}")
            raise
    assert outcomes >= COMPARISONS[compare]


def labels_only(self, h, x, y):
    return specs.WORDS["neg"](wrap(apply(self.predict, h, x)) == wrap(y))._term


def votes_for_yes(spec, column):
    return sum(vote << at for at, vote in enumerate(column))


FAULTS = {
    "a table ignores the label": (
        instances,
        {"pacverify.measure.classes.example_for": votes_for_yes},
    ),
    "an attack ignores the assumptions": (
        attacks,
        {
            "pacverify.measure.classes.require_example": lambda *given: None,
            "pacverify.measure.instance.require_example": lambda *given: None,
        },
    ),
    "an attack shrinks any class": (attacks, {"pacverify.measure.classes.scores_each_alone": bool}),
    "a probability ignores ties": (
        instances,
        {"pacspec.learning.algorithm.Algorithm.may_contradict": labels_only},
    ),
    "a guarantee ignores ties": (
        bounds,
        {
            "pacspec.learning.guarantees.revised": lambda now, formerly: formerly,
            "pacspec.Learner.may_be_undecided": False,
        },
    ),
    "a reduction ignores predictions": (
        reductions,
        {"pacspec.learning.reductions.revised": lambda now, formerly: formerly},
    ),
    "a test ignores ties": (
        code,
        {
            "pacspec.evaluate.execute.Executable.may_predict": lambda self, h, x, y: (
                self.label(h, x) == y
            )
        },
    ),
    "a bound drops m ≥ 1": (
        bounds,
        {"pacverify.decide.guarantees.premises_of": lambda theorem: ()},
    ),
    "a heading is the Bound's own": (
        bounds,
        {"pacverify.api.bound._question": lambda method: QUESTIONS[method.bound.guarantee]},
    ),
    "never is a huge m": (
        attacks,
        {"pacverify.measure.attack.Needs": lambda examples, _: Needs(examples, True)},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_is_put_back_is_caught(fault, monkeypatch):
    compare, patches = FAULTS[fault]
    for name, replacement in patches.items():
        monkeypatch.setattr(name, replacement)
    with pytest.raises(AssertionError):
        for seed in SEEDS:
            list(compare(seed))
