"""Whether what the code says of one sample depends on the samples that other instances saw."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence

from pacspec.evaluate.universe import Concrete
from pacverify.conform.bench import Bench
from pacverify.conform.ledger import Failure
from pacverify.conform.properties import Property
from pacverify.conform.setting import Assume
from pacverify.conform.trace import Trace
from pacverify.conform.trial import seed_generators
from pacverify.subject.code import CodeError
from pacverify.subject.session import Session

# Code with randomness of its own is taken for a leak only if it gives one answer this many times,
# and then another this many times.
_REPEATS = 12


def leak(bench: Bench, first: Trace, others: Sequence[Trace]) -> Failure | None:
    """It must be the code's first use. A stall is raised, and any other error is just an answer."""
    world = first.world
    near = (x for trace in (first, *others) for x in world.of_target.boundary(trace.target))
    shown = (x for trace in (first, *others) for x, _ in trace.examples)
    probes = [x for x in dict.fromkeys([*shown, *near]) if world.may_be_shown(first.target, x)]

    def trained(trace: Trace) -> Session:
        seed_generators(0)
        session = bench.session(bench.code, world)
        session.learn(trace.examples)
        return session

    def steady(session: Callable[[], Session]) -> Sequence[bool] | str | None:
        answers = {_answer(session, probes) for _ in range(_REPEATS)}
        return answers.pop() if len(answers) == 1 else None

    kept: list[Session] = []

    def oldest() -> Session:
        kept[:] = kept or [trained(first)]
        seed_generators(0)
        return kept[0]

    ways = {"the first one": oldest, "a new one with the first sample": lambda: trained(first)}
    before = {way: steady(session) for way, session in ways.items()}
    singles = (dataclasses.replace(t, batches=((one,),)) for t in others for one in t.examples)
    # A sample with no positive is the usual cause of a hang, and is left to the later runs.
    least = max(Assume.SOME_POSITIVE, bench.assume)
    for other in (t for t in (*singles, *others) if t.meets(False) >= least):
        _answer(lambda other=other: trained(other), probes)  # type: ignore[misc]
        for way, session in ways.items():
            if (was := before[way]) is None or was == _answer(session, probes):
                continue
            if (now := steady(session)) is None or now == was:
                continue
            at = next((i for i, (a, b) in enumerate(zip(was, now, strict=False)) if a != b), 0)
            unit = "instances" if bench.session.is_class else "calls"
            detail = f"state leaks between {unit}: after the second, {way} answers differently"
            both = dataclasses.replace(first, batches=(*first.batches, *other.batches), seed=0)
            told = () if isinstance(now, str) else ((probes[at], now[at]),)
            return Failure(Property.NO_SHARED_STATE, bench.session, both, None, told, None, detail)
    return None


def _answer(session: Callable[[], Session], probes: Sequence[Concrete]) -> Sequence[bool] | str:
    try:
        return tuple(session().predict(probes))
    except CodeError as error:
        if error.stalls:
            raise
        return error.kind
