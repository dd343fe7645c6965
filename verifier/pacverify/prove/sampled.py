"""Small random runs, on which most false claims fail without the solver's help."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Sequence
from random import Random

from pacspec.core.errors import NotComputableError
from pacspec.core.terms import Term, apply, sorts_of, variable
from pacspec.core.types import is_discrete
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.spaces import Scale, space_of
from pacspec.evaluate.universe import Concrete, Universe, sizes_for
from pacspec.learning.runs import RunClaim
from pacverify.kernel.instances import negation
from pacverify.prove.search import holds, is_analytic, metered

_ELEMENTS = (1, 2, 3)
_RUNS = 24  # at each size
_MOST_STEPS = 4
_TRIES = 8
_FEW = 9
_MOST_WORK = 4000  # steps of the spec, on one run


class _TooDearError(Exception): ...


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
        self._sorts = [*claim.machine.sorts, *sorts_of(claim.statement.formula)]
        self._rng, self._of_size = Random(0), functools.cache(self._drawn)

    def _drawn(self, elements: int) -> list[tuple[Evaluator, dict[Term, Concrete]]]:
        evaluator = metered(Universe(sizes_for(self._sorts, elements)))
        with contextlib.suppress(NotComputableError, UndefinedError):
            return [(evaluator, self._run(evaluator, self._rng)) for _ in range(_RUNS)]
        return []

    def refute_any(self, claims: Sequence[RunClaim]) -> bool:
        """The smallest runs are tried on each claim first."""
        return any(self.refute(c, c.body, [size]) for size in _ELEMENTS for c in claims)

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
        may_be_shown = evaluator.compile(apply(machine.problem.examples, run.target, x))
        targets = [concepts.random(rng, None) for _ in range(_TRIES)]
        target = next((g for g in targets if allowed({**fixed, run.target: g})), targets[0])
        fixed[run.target] = target

        def example(wanted: bool) -> Concrete:
            tried = [examples.random(rng, None) for _ in range(_TRIES)]
            tried = [each for each in tried if may_be_shown({**fixed, x: each})] or tried
            return next(
                (each for each in tried if labelled({**fixed, x: each}) == wanted), tried[0]
            )

        labels = tuple(rng.random() < 0.5 for _ in range(steps + 1))
        values = {**fixed, run.examples: tuple(map(example, labels)), run.length: steps}
        if machine.problem.noisy:
            values[run.labels] = tuple(y ^ (rng.random() < 0.3) for y in labels)
        return values

    def refute(self, claim: RunClaim, body: Term, sizes: Sequence[int] = _ELEMENTS) -> bool:
        """Whether the body is false on one of the runs. True is certain, and False is not."""
        extra, broken = negation(claim.statement_of(body).formula)
        rng, is_exact = Random(0), not is_analytic(broken)

        def is_broken(evaluator: Evaluator, values: dict[Term, Concrete]) -> bool:
            if not is_exact:
                return holds(broken, evaluator.universe, values)
            with evaluator.meter.allowing(_MOST_WORK, _TooDearError):
                return bool(evaluator.value(broken, values))

        with contextlib.suppress(_TooDearError):  # the runs that are left are no smaller
            for evaluator, values in itertools.chain.from_iterable(map(self._of_size, sizes)):
                # A KeyError is a sort that the runs were given no size for.
                with contextlib.suppress(NotComputableError, UndefinedError, KeyError):
                    choices = _choices(evaluator.universe, extra, rng)
                    if any(is_broken(evaluator, values | others) for others in choices):
                        return True
        return False


def _choices(universe: Universe, extra: Sequence[Term], rng: Random) -> list[dict[Term, Concrete]]:
    """Of what a claim says "for all" of: every value where there are few, or else a random one."""
    if len(extra) == 1 and is_discrete(kind := extra[0].type) and universe.count(kind) <= _FEW:
        return [{extra[0]: each} for each in universe.values(kind)]
    return [{v: space_of(universe, v.type, Scale(reach=1)).random(rng, None) for v in extra}]
