"""Turn a failure into a finding: shrink it, replay it on a new import, and look for its cause."""

from __future__ import annotations

import contextlib
from dataclasses import replace

from pacspec.evaluate.evaluator import UndefinedError
from pacverify.conform import reproduce, scenarios
from pacverify.conform.bench import Bench
from pacverify.conform.ledger import Failure
from pacverify.conform.properties import Property
from pacverify.conform.shrink import shrunk
from pacverify.conform.sizing import Worlds
from pacverify.conform.story import counterexample
from pacverify.conform.trace import Trace
from pacverify.conform.trial import seed_generators
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Leaked, Stalled
from pacverify.subject.code import CodeError

_REPLAYS = 12
_CHEAP_CELLS = 1000


def _is_replayed(failure: Failure) -> bool:
    return failure.property is not Property.NO_SHARED_STATE and not failure.stalls()


def is_steady(bench: Bench, failure: Failure) -> bool:
    """Whether the run fails every time, with the code in the state that the test left it in."""
    return not _is_replayed(failure) or all(
        bench.failure_on(failure.trace, failure.property) for _ in _replays(failure)
    )


def refutation(bench: Bench, failure: Failure, steady: bool) -> tuple[Finding, Failure]:
    """With the failure as it was shrunk."""

    def again(seed: int | None = failure.trace.seed) -> Failure | None:
        return bench.failure_on(replace(failure.trace, seed=seed), failure.property)

    reason, leaked, seed_matters = "", False, False
    if _is_replayed(failure):
        bench.code.load()
        if not steady:
            reason = (
                "the code has randomness that the global seeds do not fix, so it may pass this run"
            )
        elif leaked := not again():
            reason = (
                "this run passes when it is the only one: state leaks between instances or calls"
            )
        else:
            small = shrunk(bench, failure)
            bench.code.load()
            failure = bench.failure_on(small.trace, failure.property) or failure
            if seed_matters := not all(again(seed) for seed in _replays(failure)):
                reason = f"it fails on some seeds only, such as {failure.trace.seed}"
    if failure.property is Property.SAME_PREDICTIONS:
        reason = reason or _about_labels(bench)
    is_sure = steady and not (leaked or failure.stalls())
    told = {
        **counterexample(failure),
        "python": reproduce.as_python(bench.code, failure, seed_matters, is_sure),
    }
    if not failure.stalls() and failure.property is not Property.NO_SHARED_STATE:
        trace = failure.trace
        seed_generators(trace.seed or 0)
        told["story"] += failure.session(bench.code, trace.world, trace.manner).exchange(
            trace.examples
        )
    marks = [Leaked()] * leaked + [Stalled()] * bool(failure.stalls())
    return Finding(Verdict.REFUTED, reason, counterexample=told).plus(*marks), failure


def _replays(failure: Failure) -> range:
    cells = failure.trace.world.examples.cells * (1 + len(failure.trace.examples))
    return range(_REPLAYS if cells < _CHEAP_CELLS else 1)


def _about_labels(bench: Bench) -> str:
    """A hint, if it predicts the same when every label is positive as when none is."""
    world = Worlds(bench.standard.setting).small()

    def predictions(trace: Trace, label: bool) -> list[bool]:
        examples = [x for x, _ in trace.examples]
        seed_generators(0)
        session = bench.session(bench.code, world)
        session.learn([(x, label) for x in examples])
        return session.predict([*examples, *world.of_target.boundary(trace.target)])

    def heeds_labels(trace: Trace) -> bool:
        """Whether the spec itself would predict otherwise."""
        said, rows = [], [x for x, _ in trace.examples]
        for label in True, False:
            relabelled = replace(trace, batches=(tuple((x, label) for x in rows),))
            h = world.first_answers(relabelled.memory())[0]
            said.append([world.predict(h, x) for x in rows])
        return said[0] != said[1]

    with contextlib.suppress(CodeError, UndefinedError):
        runs = list(filter(heeds_labels, scenarios.typical_runs(world)))
        if runs and all(predictions(t, True) == predictions(t, False) for t in runs):
            accepts = all(all(predictions(t, False)[: len(t.examples)]) for t in runs)
            yes, no = bench.code.source.labels
            return (
                "no negative example was taken for one"
                if accepts
                else "no positive example had any effect"
            ) + f". The labels were {yes!r} and {no!r}: if the code expects others, give --labels"
    return ""
