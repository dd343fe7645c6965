"""The prover beside brute force, on random learners and claims.

Each is written once as text, and read twice: as a spec, and as plain Python on frozensets.
"""

import collections
import itertools
from random import Random

import pytest

from pacspec import Element, Learner, Set, ite


class Item(Element): ...


class Items(Set[Item]): ...


def a_set(rng, names, depth):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice([*names, *names, *names, "NONE", "ALL"])
    return f"({a_set(rng, names, depth - 1)} {rng.choice('&|-')} {a_set(rng, names, depth - 1)})"


def a_formula(rng, names):
    atom = f"({a_set(rng, names, 1)} {rng.choice(['<=', '<=', '==', '<'])} {a_set(rng, names, 1)})"
    return atom if rng.random() < 0.7 else f"({atom} {rng.choice('&|')} {a_formula(rng, names)})"


def reader(empty, full, choose):
    names = {"NONE": empty, "ALL": full, "ite": choose}
    return lambda variables, text: eval(f"lambda {variables}: {text}", names)


def first_failure(label, start, update, claim):
    """The fewest items and then the fewest steps that break the claim, among up to 4 items."""
    for size in range(5):
        sets = [
            frozenset(c) for n in range(size + 1) for c in itertools.combinations(range(size), n)
        ]
        read = reader(sets[0], sets[-1], lambda test, a, b: a if test else b)
        says, step, holds = read("g, x", label), read("h, x, y", update), read("g, h", claim)
        seen, new = set(), {(g, read("", start)()) for g in sets}
        for steps in itertools.count():
            if not all(holds(g, h) for g, h in new):
                return size, steps
            seen |= new
            if not (new := {(g, step(h, x, says(g, x))) for g, h in new for x in sets} - seen):
                break
    return None


@pytest.mark.parametrize("seed", range(4))
def test_nothing_false_is_proved_and_nothing_true_is_refuted(seed, decide, seeds):
    rng, verdicts = Random(seed), collections.Counter()
    read = reader(Items.empty(), Items.full(), ite)
    for _ in range(40 * len(seeds(1))):
        label = rng.choice(["g <= x", "x <= g", a_formula(rng, "gx")])
        start, claim = rng.choice(["NONE", "ALL"]), a_formula(rng, "gh")
        update = f"ite(y, {a_set(rng, 'hx', 2)}, {a_set(rng, 'hhx', 1)})"
        learner = Learner(
            "random",
            concept=Items,
            example=Items,
            label=read("g, x", label),
            start=read("", start)(),
            update=read("h, x, y", update),
        )
        holds = read("g, h", claim)
        found = decide(learner.invariant(lambda s, holds=holds: holds(s.target, s.h)))
        told, case = found.counterexample, (label, start, update, claim)
        assert (told and (told["items"], len(told["steps"]))) == first_failure(*case), case
        verdicts[found.verdict] += 1
    assert verdicts["proved"] >= 4
    assert verdicts["refuted"] >= 4
