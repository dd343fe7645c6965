"""Ask the solver for a run that reaches a goal of a test, or for a reason that there is none."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, apply, close, conjoin, constant, make, variable
from pacspec.core.types import INT, REAL, MapType, RecordType, is_comparable, is_discrete
from pacspec.evaluate.execute import Example
from pacspec.evaluate.read import from_json
from pacspec.evaluate.spaces import as_floats
from pacspec.lang.value import term_of
from pacspec.learning.runs import RunClaim, Traced
from pacverify.conform.goals import Branch, Goal, Label, Mistake
from pacverify.conform.setting import Assume, Setting
from pacverify.conform.trace import Trace
from pacverify.conform.world import World
from pacverify.kernel.solver import OutOfTimeError, Solver
from pacverify.prove.search import Place, Search
from pacverify.results import Finding, Verdict

STEPS = 3  # before the one that reaches the goal
_MOST_ELEMENTS = 3
_GRID = 1024

Reaches = Callable[[Trace], bool]


class Reach:
    def __init__(self, setting: Setting, claims: Sequence[RunClaim], solver: Solver) -> None:
        self._setting, self._claims, self._solver = setting, claims, solver
        self._machine = setting.machine.general
        self._run = self._machine.run

    def rules_out(
        self,
        goal: Goal,
        worlds: Sequence[World],
        world_at: Callable[[Mapping[str, int]], World | None],
        reaches: Reaches,
    ) -> bool:
        """`reaches` is given each run that is found, and says whether it really does.

        Short runs are enough to rule out a label or a kind of mistake, which a test goes on
        watching for. A branch may be for long runs or large worlds, so only a proof rules it out.
        """
        if isinstance(goal, Label):
            return self._has_no_label(goal.label, worlds[0], reaches)
        claim, run = self._never(self._step(goal)), self._run
        reached = conjoin([*claim.statement.givens, make(Op.NOT, claim.statement.goal)])
        fewest = sorted(worlds, key=lambda world: sum(world.universe.sizes.values()))
        tiny = [w for w in fewest if max(w.universe.sizes.values(), default=0) <= _MOST_ELEMENTS]
        is_complete = bool(worlds)
        is_proved = functools.cache(lambda: self._is_proved(goal, worlds[0], world_at, reaches))
        for world, steps in itertools.product(tiny or fewest[:1], range(STEPS + 1)):
            # Past the first world, a proof is often quicker than the rest of the search.
            if (
                isinstance(goal, Mistake)
                and self._claims
                and world is not fewest[0]
                and is_proved()
            ):
                return True
            found = self._search(reached, world, {run.length: steps}, steps + 1, reaches)
            if found:
                return False
            if found is None:
                is_complete = False
                break
        if is_complete and isinstance(goal, Mistake):
            return True
        return bool(worlds) and is_proved()

    def _has_no_label(self, label: bool, world: World, reaches: Reaches) -> bool:
        run, assume = self._run, self._setting.assume
        needs_both = assume is Assume.BOTH_LABELS or (assume is Assume.SOME_POSITIVE and not label)
        xs = [apply(run.examples, constant(at)) for at in range(4)]
        apart = [make(Op.NOT, make(Op.EQ, a, b)) for a, b in itertools.combinations(xs, 2)]
        # A richer run comes first, since a test has nothing else to start from in this world.
        rich = [label, not label] * 2, apart * is_comparable(self._machine.problem.example)
        found = None
        for labels, more in rich, ([label, not label][: 1 + needs_both], []):
            ys = [apply(run.labels, constant(at)) for at in range(len(labels))]
            said = [y if wanted else make(Op.NOT, y) for y, wanted in zip(ys, labels, strict=True)]
            formula = conjoin([*run.premises(run.length), *said, *more])
            if found := self._search(formula, world, {run.length: len(ys)}, len(ys), reaches):
                break
        return found is False

    def _search(
        self, formula: Term, world: World, fixed: Mapping[Term, int], length: int, reaches: Reaches
    ) -> bool | None:
        """Whether there is such a run, or None if that is not known."""
        run = self._run
        place = Place(world.universe, length, {**fixed, **world.parameters})
        on_grid = (c for at in range(length) for c in _on_grid(apply(run.examples, constant(at))))
        for attempt in formula, conjoin([formula, *on_grid]):
            search = Search(self._solver)
            self._solver.begin()
            with contextlib.suppress(OutOfTimeError, NotComputableError, RecursionError):
                if not (witness := search.find(run.parameters, attempt, [place])):
                    return False if search.complete and attempt is formula else None
                xs = map(as_floats, witness.values[run.examples])
                ys = witness.values.get(run.labels, [False] * length)
                if reaches(_trace(world, witness.values[run.target], [*zip(xs, ys, strict=True)])):
                    return True
                continue
            break
        return None

    def _step(self, goal: Mistake | Branch) -> Term:
        """The formula that says that the next example reaches the goal."""
        run, algorithm = self._run, self._machine.algorithm
        x, y = apply(run.examples, run.length), apply(run.labels, run.length)
        if isinstance(goal, Branch):
            return apply(goal.taken, run.memory, x, y)

        def errs(h: Term) -> Term:
            return make(Op.NOT, algorithm.may_contradict(h, x, make(Op.NOT, y)))

        if algorithm.read is None:
            wrong = algorithm.some_choice(run.memory, errs)
        else:
            wrong = errs(apply(algorithm.read, run.memory))
        return conjoin([make(Op.NOT, y) if goal.called else y, wrong])

    def _never(self, step: Term, using: Sequence[RunClaim] = ()) -> RunClaim:
        traced = Traced(self._machine, make(Op.NOT, step))
        return RunClaim.unlisted(f"{self._machine.name}.never", traced, True, using)

    @functools.cached_property
    def _prover(self) -> Callable[[RunClaim], Finding]:
        from pacverify.prove.prover import Prover

        return Prover(self._solver).decide

    @functools.cached_property
    def _lemmas(self) -> list[RunClaim]:
        return [claim for claim in self._claims if self._prover(claim).verdict is Verdict.PROVED]

    def _is_proved(
        self,
        goal: Mistake | Branch,
        world: World,
        world_at: Callable[[Mapping[str, int]], World | None],
        reaches: Reaches,
    ) -> bool:
        """That no run reaches it, by the spec's own invariants. A refutation is a run that does."""
        problem = self._machine.problem
        numbers = [
            make(Op.EQ, each, term_of(value, each.type))
            for each, value in world.parameters.items()
            if each.type in (INT, REAL)
        ]
        finding = self._prover(self._never(conjoin([*numbers, self._step(goal)]), self._lemmas))
        told = finding.counterexample or {}
        if "steps" in told:
            sizes = {each: max(1, told[each]) for each in world.universe.sizes}
            with contextlib.suppress(ValueError):
                if home := world_at(sizes | {**self._setting.sizes}):
                    read = functools.partial(from_json, home.universe)
                    examples = [
                        (as_floats(read(problem.example, step["example"])), step["label"])
                        for step in told["steps"]
                    ]
                    reaches(_trace(home, read(problem.concept, told["target"]), examples))
        return finding.verdict is Verdict.PROVED


def _trace(world: World, target: object, examples: Sequence[Example]) -> Trace:
    return Trace(world, target, tuple((each,) for each in examples))


def _on_grid(value: Term) -> Iterator[Term]:
    """Conditions that make each real in the value one that a float holds."""
    if value.type is REAL:
        scaled = make(Op.MUL, term_of(_GRID, REAL), value)
        yield make(Op.EQ, scaled, make(Op.TO_REAL, make(Op.FLOOR, scaled)))
    elif isinstance(value.type, RecordType):
        for name in value.type.names:
            yield from _on_grid(make(Op.FIELD, value, payload=name))
    elif isinstance(value.type, MapType) and is_discrete(value.type.key):
        key = variable("key", value.type.key)
        yield from (close([key], each) for each in _on_grid(apply(value, key)))
