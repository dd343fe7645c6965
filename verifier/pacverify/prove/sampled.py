"""Small random runs, on which most false claims fail without the solver's help."""

from __future__ import annotations

import contextlib
from random import Random

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term, apply, sorts_of, variable
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.spaces import Scale, space_of
from pacspec.evaluate.universe import Concrete, Universe, sizes_for
from pacspec.learning.runs import RunClaim
from pacverify.kernel.instances import negation
from pacverify.prove.search import metered

_ELEMENTS = (1, 2, 3)
_RUNS = 24  # at each size
_MOST_STEPS = 4
_TRIES = 8


class SampledRuns:
    """Of the learner that a claim is about."""

    def __init__(self, claim: RunClaim) -> None:
        self._machine = claim.machine
        problem, target = claim.machine.problem, claim.machine.run.target
        self._x = variable("x", problem.example)
        self._allowed, self._label = (
            apply(problem.targets, target),
            apply(problem.label, target, self._x),
        )
        self._runs: list[tuple[Evaluator, dict[Term, Concrete]]] = []
        sorts, rng = [*claim.machine.sorts, *sorts_of(claim.statement.formula)], Random(0)
        for count in _ELEMENTS:
            evaluator = metered(Universe(sizes_for(sorts, count)))
            with contextlib.suppress(NotComputableError, UndefinedError):
                self._runs += [(evaluator, self._run(evaluator, rng)) for _ in range(_RUNS)]

    def _parameters(self, evaluator: Evaluator, rng: Random) -> dict[Term, Concrete]:
        problem, universe = self._machine.problem, evaluator.universe
        spaces = {v: space_of(universe, v.type, Scale(reach=1)) for v in problem.parameters}
        tried = [{v: spaces[v].random(rng, None) for v in spaces} for _ in range(4 * _TRIES)]
        return next(
            (t for t in tried if all(evaluator.value(g, t) for g in problem.givens)), tried[0]
        )

    def _run(self, evaluator: Evaluator, rng: Random) -> dict[Term, Concrete]:
        """Half of the examples are meant to be positive, since few are by chance."""
        machine, run, steps = self._machine, self._machine.run, rng.randint(0, _MOST_STEPS)
        concepts, examples = (
            space_of(evaluator.universe, each, Scale(reach=1))
            for each in (machine.problem.concept, machine.problem.example)
        )
        fixed, x = self._parameters(evaluator, rng), self._x
        allowed, labelled = map(evaluator.compile, (self._allowed, self._label))
        targets = [concepts.random(rng, None) for _ in range(_TRIES)]
        target = next((g for g in targets if allowed({**fixed, run.target: g})), targets[0])
        fixed[run.target] = target

        def example(wanted: bool) -> Concrete:
            tried = [examples.random(rng, None) for _ in range(_TRIES)]
            return next(
                (each for each in tried if labelled({**fixed, x: each}) == wanted), tried[0]
            )

        labels = tuple(rng.random() < 0.5 for _ in range(steps + 1))
        values = {**fixed, run.examples: tuple(map(example, labels)), run.length: steps}
        if machine.problem.noisy:
            values[run.labels] = tuple(y ^ (rng.random() < 0.3) for y in labels)
        return values

    def refute(self, claim: RunClaim, body: Term) -> bool:
        """Whether the body is false on one of the runs. True is certain, and False is not."""
        extra, broken = negation(claim.statement_of(body).formula)
        rng = Random(0)
        for evaluator, values in self._runs:
            # A KeyError is a sort that the runs were given no size for.
            with contextlib.suppress(NotComputableError, UndefinedError, KeyError):
                chosen = {
                    v: space_of(evaluator.universe, v.type, Scale(reach=1)).random(rng, None)
                    for v in extra
                }
                if evaluator.value(broken, values | chosen):
                    return True
        return False
