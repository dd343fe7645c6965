"""Runs that depend on the seed: the Hypothesis state machine, and an adversary."""

from __future__ import annotations

from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from pacspec.evaluate.execute import Example
from pacspec.evaluate.spaces import DENSITIES
from pacspec.evaluate.universe import Concrete
from pacverify.conform.bench import Bench
from pacverify.conform.properties import Property
from pacverify.conform.teacher import Kind, Teacher
from pacverify.conform.trace import Trace
from pacverify.conform.trial import Trial
from pacverify.conform.world import World
from pacverify.support.stateful import explore

RUNS = 6
STEPS = 50
_OFFERED = 32
_MOST_MISTAKES = 300

# Draws are kept small, because large ones silently shorten Hypothesis's traces. Each is expanded
# into whole examples by a generator of our own.
_ENTROPY = st.integers(0, 2**32 - 1)
_BATCHES = st.lists(st.sampled_from(Kind), min_size=1, max_size=4)


def random_runs(bench: Bench, world: World) -> list[Trace]:
    """Gives the runs, so that the code's other interfaces can be shown the same ones."""
    runs: list[tuple[Concrete, list[tuple[Example, ...]]]] = []

    class Conformance(RuleBasedStateMachine):
        run: tuple[Teacher, Trial] | None = None

        @initialize(density=st.sampled_from([None, *DENSITIES]), entropy=_ENTROPY)
        def choose_target(self, density: float | None, entropy: int) -> None:
            self.salt = f"{bench.seed} {entropy}"
            if (target := world.target(Random(self.salt), density)) is not None:
                self.run = Teacher(world, target), Trial(bench, world, target)
                runs.append((target, []))

        # One rule with a drawn kind: with a rule for each, Hypothesis turns most off in each run.
        @rule(kinds=_BATCHES, entropy=_ENTROPY)
        def show_batch(self, kinds: list[Kind], entropy: int) -> None:
            if self.run:
                teacher, trial = self.run
                rng = Random(f"{self.salt} {entropy}")
                found = [
                    teacher.example(kind, rng) or teacher.example(Kind.ARBITRARY, rng)
                    for kind in kinds
                ]
                if batch := [example for example in found if example]:
                    trial.show(batch)
                    runs[-1][1].append(tuple(batch))

    explore(Conformance, runs=RUNS, steps=STEPS, seed_=bench.seed + world.examples.cells)
    return [Trace(world, target, tuple(batches)) for target, batches in runs]


def adversary(bench: Bench, world: World) -> None:
    """Show the code examples that it gets wrong, and if possible that the spec gets right."""
    rng = Random(bench.seed)
    for density in [*DENSITIES, None] * 2:
        if (target := world.target(rng, density)) is None:
            continue
        trial, memory = Trial(bench, world, target), world.start
        for _ in range(_MOST_MISTAKES):
            if Property.MISTAKE_BOUND not in bench.ledger.open:
                return
            fresh = [world.examples.random(rng, None) for _ in range(_OFFERED)]
            fresh += (x for x, _ in world.stock(target))
            offered = [(x, world.label(target, x)) for x in fresh if world.may_be_shown(target, x)]
            guesses = trial.guesses([x for x, _ in offered]) if offered else None
            missed = [e for at, e in enumerate(offered) if not guesses or guesses[at] != e[1]]
            if not missed or trial.is_over:
                break
            h = world.first_answers(memory)[0]
            example = next((e for e in missed if world.predict(h, e[0]) == e[1]), missed[0])
            memory = world.update(memory, *example)
            trial.show([example])
