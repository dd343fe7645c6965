"""Queries that are answered ahead of their turn, and by several processes."""

from random import Random

import pytest

import pacverify
from pacverify.kernel.solver import Budget, OutOfTimeError, Solver, Status
from tests.prove.test_verdicts import pigeonhole


def query(name, can_hold):
    return f"(declare-const {name} Int)(assert (< 0 {name} {2 if can_hold else 1}))"


@pytest.mark.parametrize("jobs", [1, 3])
def test_each_answer_goes_to_its_own_question(jobs):
    rng = Random(jobs)
    claims = [
        [[(f"x{rng.randrange(9)}", rng.random() < 0.3) for _ in range(count)] for count in (2, 1)]
        for _ in range(40)
    ]
    with Solver(Budget(), jobs=jobs) as solver:
        for calls in rng.sample(claims, 30):
            solver.foresee(*(([query(*each) for each in call], 1) for call in calls))
        for calls in rng.sample(claims, 30):
            solver.begin()
            for call in calls[:: rng.choice([1, 1, -1])]:
                doubts = [(at, Status.SAT) for at, (_, can_hold) in enumerate(call) if can_hold]
                assert solver.first_doubt([query(*each) for each in call]) == [*doubts, None][0]


def test_an_overrun_ahead_of_time_costs_only_its_own_claim():
    with Solver(Budget(work=2**31, seconds=0.5)) as solver:
        solver.foresee(([pigeonhole(16)], 1))
        solver.budget = Budget(work=2**31)
        solver.foresee(([pigeonhole(3)], 1))
        solver.begin()
        assert solver.first_doubt([pigeonhole(3)]) is None
        solver.begin()
        with pytest.raises(OutOfTimeError):
            solver.first_doubt([pigeonhole(16)])


def test_results_do_not_depend_on_the_number_of_processes():
    one, many = (pacverify.check(select=["su[bp]*.[!i]*s", "real.*"], jobs=n) for n in (1, 4))
    assert len(one.results) > 20
    assert one.to_json() == many.to_json()
