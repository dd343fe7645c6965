"""Exact failure probabilities. Only the simulation is statistical: 1e-9 for each interval."""

import itertools
import json
import math
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

import pacverify
from pacspec import Learner, everything, ite
from pacspec.catalogue.graphs import Edge, Graph
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.spaces import space_of
from pacspec.evaluate.universe import Universe
from pacverify.decide.specs import spec_named
from pacverify.measure import binomial, chance, failure, instance_file, lattice, symmetry
from pacverify.measure.coupons import Coupons
from pacverify.measure.failure import Failure
from pacverify.measure.instance import Instance, Point, Ties
from pacverify.measure.simulation import simulate
from pacverify.prove.prover import Prover
from pacverify.results.structure import Structure
from tests.measure.known import GRAPHS, TABLES

CORRECTS = Structure.MERGES | Structure.CORRECTS


def edges(text):
    return [[int(u), int(v)] for u, v in text.split()]


def graphs(n, masses, target=()):
    law = [{"graph": list(x), "mass": str(mass)} for x, mass in masses]
    return {"vertices": n, "target": list(target), "distribution": law}


def lacking(n, masses):
    """Each graph is complete but for some edges, given by their places."""
    pairs = list(itertools.combinations(range(n), 2))
    rest = [((), 1 - sum(mass for _, mass in masses))]
    return graphs(
        n, [([e for at, e in enumerate(pairs) if at not in out], p) for out, p in [*masses, *rest]]
    )


def assert_is(known, learner, instance, epsilon, m):
    (result,) = pacverify.audit(learner, instance=instance, epsilon=epsilon, samples=m)
    assert result.verdict == "exact"
    told = result.failure
    assert told["low"] <= Fraction(told["exact"]) <= told["high"]
    if isinstance(known, str):
        assert told["exact"] == known
    else:
        assert told["low"] == pytest.approx(known, abs=1e-12)


@pytest.mark.parametrize(("learner", "n", "target", "masses", "epsilon", "m", "known"), GRAPHS)
def test_known_graph_instances(learner, n, target, masses, epsilon, m, known):
    instance = graphs(n, [(edges(x), mass) for x, mass in masses.items()], edges(target))
    assert_is(known, learner, instance, epsilon, m)


@pytest.mark.parametrize(("hypotheses", "loss", "masses", "epsilon", "m", "known"), TABLES)
def test_known_tables(hypotheses, loss, masses, epsilon, m, known):
    law = [{"x": x, "y": y, "mass": mass} for (x, y), mass in masses.items()]
    assert_is(
        known, "erm", {"hypotheses": hypotheses, "loss": loss, "distribution": law}, epsilon, m
    )


def test_known_larger_instances():
    six = lacking(4, [([e], Fraction("0.00667")) for e in range(6)])
    assert_is(0.002017568467430464, "supergraph", six, "1/50", 450)
    twenty = lacking(7, [([e], Fraction(10 + e, 2000)) for e in range(20)])
    assert_is(0.835527352945, "supergraph", twenty, "1/20", 100)


def test_a_symmetric_instance_on_thirty_vertices_matches_inclusion_and_exclusion():
    family = Coupons(435, 200, Fraction(1, 1999))
    instance = lacking(30, [([e], family.mass) for e in range(435)])
    (result,) = pacverify.audit("supergraph", instance=instance, epsilon=0.1, samples=1600)
    assert (result.verdict, result.failure["exact"]) == ("exact", None)
    assert (
        0.1
        < result.failure["low"]
        == pytest.approx(float(family.failure_at_least(1600)), abs=1e-14)
    )
    assert result.failure["high"] - result.failure["low"] < 1e-15


KEEPS_TWO = Learner(  # an intersection, whose errors are not the examples that change it
    "keeps_two",
    concept=Graph,
    example=Graph,
    label=lambda g, x: (g - x).size() <= 1,
    start=Graph.full(),
    update=lambda h, x, y: ite(y, h & x, h),
)
FORGETS = Learner(
    "forgets",
    concept=Graph,
    example=Graph,
    label=lambda g, x: g <= x,
    start=everything(Edge),
    update=lambda h, x, y: ite(y, x, h),
)
LEARNERS = {
    "supergraph": ({"vertices": 4}, CORRECTS),
    "subgraph": ({"vertices": 3}, CORRECTS),
    "conjunction": ({"variables": 3}, CORRECTS),
    "version_space": ({"hypotheses": 5}, Structure.MERGES | Structure.SURVIVORS),
    "erm": ({"hypotheses": 3}, Structure.MERGES),
    KEEPS_TWO: ({"vertices": 3}, Structure.MERGES),
    FORGETS: ({"vertices": 3}, Structure.NONE),
}


def random_instance(rng, learner, most_points):
    (sizes, structure), machine = LEARNERS[learner], spec_named(learner).machine
    spec = Executable(machine, Universe(sizes))
    target = space_of(spec.universe, machine.problem.concept).random(
        rng, rng.choice([0, 0.125, 1, None])
    )
    weights = [rng.randint(1, 5) for _ in range(rng.randint(1, most_points))]
    examples = [space_of(spec.universe, machine.problem.example).random(rng, 0.5) for _ in weights]
    points = [
        Point(
            x,
            rng.random() < 0.5 if machine.problem.noisy else spec.label(target, x),
            Fraction(w, sum(weights)),
        )
        for x, w in zip(examples, weights, strict=True)
    ]
    return Instance(spec, structure, target, points, ties=rng.choice(list(Ties)))


def brute_force(instance, epsilon, m):
    spec, points = instance.spec, instance.points

    def risk(h):
        return sum(p.mass for p in points if spec.label(h, p.x) != p.y)

    best = (
        min(map(risk, spec.universe.values(spec.machine.problem.concept)))
        if spec.machine.problem.noisy
        else 0
    )
    total = 0
    for sample in itertools.product(points, repeat=m):
        memory = spec.start
        for point in sample:
            memory = spec.update(memory, point.x, point.y)
        risks = [risk(h) for h in spec.answers(memory)]
        chosen = {Ties.FIRST: risks[0], Ties.BEST: min(risks), Ties.WORST: max(risks)}[
            instance.ties
        ]
        total += (chosen > best + epsilon) * math.prod(point.mass for point in sample)
    return total


@pytest.mark.parametrize("learner", LEARNERS, ids=lambda each: getattr(each, "name", each))
def test_fast_and_general_methods_agree_with_each_other_and_with_brute_force(learner, solver):
    assert Prover(solver).structure(spec_named(learner).machine) == LEARNERS[learner][1]
    rng, strictly_between = Random(0), 0
    for trial in range(80):
        tiny = trial % 2
        instance = random_instance(rng, learner, 3 if tiny else 5 if learner == "erm" else 12)
        epsilon, m = Fraction(rng.randint(1, 6), 15), rng.randint(0, 4 if tiny else 9)
        fast = Failure(instance, epsilon).at(m)
        general = Failure(replace(instance, structure=Structure.NONE), epsilon).at(m)
        assert fast.chance == general.chance
        assert (fast.method == general.method) == (learner is FORGETS)
        assert not tiny or fast.chance.low == brute_force(instance, epsilon, m)
        strictly_between += 0 < fast.chance.low < 1
    assert strictly_between >= 5


def read(data, learner="supergraph", structure=CORRECTS):
    return instance_file.read(data, spec_named(learner).machine, structure)


@pytest.mark.parametrize(
    "masses",
    [
        [([e], Fraction(1 + e // 8, 50)) for e in range(15)],
        [(pair, Fraction(1, 200)) for pair in itertools.combinations(range(12), 2)],
        [([e, 14], Fraction(1, 30)) for e in range(14)],
    ],
)
def test_counts_alone_agree_with_the_whole_lattice(masses, monkeypatch):
    instance, by_counts, laws = read(lacking(6, masses)), symmetry.failure_law, []
    monkeypatch.setattr(symmetry, "failure_law", lambda *given: laws.append(by_counts(*given)))
    whole_lattice = lattice.failure_law(instance, Fraction(1, 10))
    assert laws == [whole_lattice]


def test_a_lattice_that_is_swept_in_blocks_agrees_with_the_chain():
    rng = Random(1)
    instance = read(lacking(7, [(rng.sample(range(21), 6), Fraction(1, 41)) for _ in range(18)]))
    chain = Failure(replace(instance, structure=Structure.NONE), Fraction(3, 10)).at(3).chance
    assert 0 < chain.low < 1
    assert lattice.failure_law(instance, Fraction(3, 10)).at(3) == chain


@pytest.mark.parametrize("learner", ["supergraph", "erm", FORGETS], ids=range(3))
def test_intervals_and_simulation_contain_the_exact_value(learner, monkeypatch):
    rng, epsilon = Random(2), Fraction(1, 10)
    instances = (random_instance(rng, learner, 4) for _ in itertools.count())
    instance = next(i for i in instances if 0.2 < Failure(i, epsilon).at(5).chance.low < 0.8)
    exact = Failure(instance, epsilon).at(5).chance.low
    for module in (chance, failure):
        monkeypatch.setattr(module, "EXACT_BITS", 0)
    rough = Failure(instance, epsilon).at(5).chance
    assert rough.low <= exact <= rough.high < rough.low + Fraction(1, 10**30)
    simulated = binomial.interval(*simulate(Failure(instance, epsilon), 5, 0, None))
    assert simulated.low < exact < simulated.high < simulated.low + Fraction(7, 100)


def test_an_instance_past_the_exact_methods_is_simulated_and_only_tested(monkeypatch):
    rng = Random(0)
    instance = lacking(
        10, [(rng.sample(range(45), 2), Fraction(1 + e % 3, 200)) for e in range(40)]
    )
    monkeypatch.setattr(failure, "MOST_WORK", 100_000)  # so that it gives up sooner
    given = {"instance": instance, "epsilon": 0.1, "samples": 60}
    (result,) = pacverify.audit("supergraph", **given)
    assert (result.verdict, result.failure["exact"]) == ("tested", None)
    low, high = result.failure["low"], result.failure["high"]
    assert 0.1 < low < high < 0.9
    results = [
        pacverify.audit("supergraph", **given, delta=d).results[0]
        for d in (0.01, (low + high) / 2, 0.99)
    ]
    assert [each.verdict for each in results] == ["refuted", "unknown", "tested"]
    assert results[1].reason.endswith("δ lies in between")


def test_binomial_tails_and_intervals():
    p = Fraction(3, 10)
    for k in range(22):
        exact = sum(math.comb(20, i) * p**i * (1 - p) ** (20 - i) for i in range(k, 21))
        tail = binomial.at_least(k, 20, p)
        assert tail.low <= exact <= tail.high < tail.low + Fraction(1, 10**10)
    half = chance.Chance.exactly(Fraction("0.50121"))
    assert binomial.accepted(10_000, half, Fraction(1, 10**9)) == range(4707, 5318)
    none = binomial.interval(0, 100, Fraction(1, 10))
    assert none.low == 0
    assert 0 <= none.high - (1 - 0.05**0.01) < 1e-6


GOOD = graphs(3, [([[0, 1]], "1/4"), ([[0, 1], [0, 2], [1, 2]], "3/4")])


def with_first(**changes):
    return GOOD | {"distribution": [GOOD["distribution"][0] | changes, GOOD["distribution"][1]]}


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        (with_first(mass="1/5"), "distribution: the masses sum to 0.95"),
        (with_first(mass=-0.25), "distribution[0].mass is negative"),
        (with_first(mass="a quarter"), "distribution[0].mass is 'a quarter'"),
        (with_first(mass=math.nan), "distribution[0].mass is nan"),
        (with_first(graph=[[0, 3]]), "distribution[0].graph: [0, 3] is outside the 3 vertices"),
        (with_first(graph=[[1, 1]]), "self-loop"),
        (with_first(graph=[0, 1]), "distribution[0].graph: 0 is not an edge"),
        (with_first(label=False), "allows no noise"),
        (with_first(weight=1), "unknown field 'weight'"),
        (GOOD | {"target": [[-1, 0]]}, "target: [-1, 0] is outside"),
        (GOOD | {"vertices": 10**6}, "vertices must be a whole number from 0 to 100"),
        (GOOD | {"distribution": []}, "distribution must be a list"),
        (GOOD | {"format": 2}, "this release reads format 1"),
        ({"vertices": 3}, "has no field 'target'"),
        ([GOOD], "must be an object"),
        (
            {"hypotheses": [[0]], "distribution": [{"x": 0, "y": 0, "mass": 1}]},
            "does not choose from a table",
        ),
        ('{"vertices": 3, "vertices": 4}', "given twice"),
        ('{"vertices": 3,}', "line 1 column"),
    ],
    ids=range(18),
)
def test_a_wrong_instance_names_its_field(instance, message, write):
    path = write("instance.json", instance if isinstance(instance, str) else json.dumps(instance))
    with pytest.raises(pacverify.InputError) as error:
        pacverify.audit("supergraph", instance=path, epsilon=0.1, samples=3)
    assert message in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_instance_as_people_type_and_save_it(encoding, tmp_path, cli):
    text = json.dumps(with_first(mass=0.25, graph=[[1, 0], [0, 1]]), indent=2)
    (tmp_path / "i.json").write_text(text, encoding, newline="\r\n")
    given = (
        "audit",
        "supergraph",
        "--instance",
        "i.json",
        "--epsilon",
        0.2,
        "--samples",
        3,
        "--json",
    )
    done = cli(*given, "--delta", "27/64" if encoding == "utf-8" else "0.42")
    assert json.loads(done.stdout)["results"][0]["failure"]["exact"] == "27/64"
    assert done.returncode == (encoding != "utf-8")
