"""One run of a test, as data."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pacspec.evaluate.execute import Example
from pacspec.evaluate.universe import Concrete
from pacverify.conform.setting import Assume
from pacverify.conform.world import World
from pacverify.subject.session import USUAL, Manner

Batches = tuple[tuple[Example, ...], ...]


@dataclass(frozen=True)
class Trace:
    world: World
    target: Concrete
    batches: Batches
    seed: int | None = None  # of the global generators; with None, the run is given a new one
    manner: Manner = USUAL
    judged: int = 0  # so many batches began an earlier run too

    @property
    def examples(self) -> list[Example]:
        return [example for batch in self.batches for example in batch]

    def memory(self) -> Concrete:
        memory = self.world.start
        for x, y in self.examples:
            memory = self.world.update(memory, x, y)
        return memory

    def meets(self, sees_batches: bool) -> Assume:
        """The most that can be assumed of the samples with which the code starts."""
        sample = self.batches[0] if sees_batches and self.batches else self.examples
        samples = [sample, *filter(None, [self.manner.earlier])]
        return min(Assume.met_by(len(each), sum(y for _, y in each)) for each in samples)


def allowed(trace: Trace) -> Trace | None:
    """The trace with the labels that its target gives, if the spec's assumptions allow it."""
    world, target = trace.world, trace.target
    examples = {x for batch in trace.batches for x, _ in batch}
    if not (world.may_be_target(target) and all(world.may_be_shown(target, x) for x in examples)):
        return None
    if world.machine.problem.noisy:
        return trace
    labels = {x: world.label(target, x) for x in examples}
    return replace(trace, batches=tuple(tuple((x, labels[x]) for x, _ in b) for b in trace.batches))
