"""Runs that depend on the seed: the Hypothesis state machine, and an adversary."""

from __future__ import annotations

from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from pacspec.evaluate.spaces import DENSITIES
from pacspec.evaluate.universe import Concrete
from pacverify.conform.teacher import Kind, Teacher, World
from pacverify.conform.trial import Bench, Trial
from pacverify.stateful import explore

RUNS = 6
STEPS = 50
_OFFERED = 16

# Draws are kept small, because large ones silently shorten Hypothesis's traces. Each is expanded
# into whole examples by a generator of our own.
_ENTROPY = st.integers(0, 2**32 - 1)
_BATCHES = st.lists(st.sampled_from(Kind), min_size=1, max_size=4)


def random_runs(bench: Bench, world: World) -> None:
    class Conformance(RuleBasedStateMachine):
        run: tuple[Teacher, Trial] | None = None

        @initialize(density=st.sampled_from([None, *DENSITIES]), entropy=_ENTROPY)
        def choose_target(self, density: float | None, entropy: int) -> None:
            self.salt = f"{bench.seed} {entropy}"
            if (target := world.target(Random(self.salt), density)) is not None:
                self.run = Teacher(world, target), Trial(bench, world, target)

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

    explore(Conformance, runs=RUNS, steps=STEPS, seed_=bench.seed + world.examples.cells)


def adversary(bench: Bench, world: World) -> None:
    """Show the code whichever of a few examples it gets wrong, so that its mistakes mount up."""
    rng = Random(bench.seed)
    for density in DENSITIES:
        if (target := world.target(rng, density)) is None:
            continue
        trial, shown = Trial(bench, world, target), dict[Concrete, None]()
        for _ in range(STEPS // 2):
            fresh = [world.examples.random(rng, None) for _ in range(_OFFERED)]
            offered = [
                x
                for x in (*shown, *fresh, *world.boundary(target))
                if world.may_be_shown(target, x)
            ]
            truths = [(x, world.label(target, x)) for x in offered]
            guesses = trial.guesses(offered) if offered else None
            missed = (
                pair for pair, guess in zip(truths, guesses or (), strict=False) if pair[1] != guess
            )
            if example := next(missed, truths[0] if truths and guesses is None else None):
                trial.show([example])
                shown[example[0]] = None
