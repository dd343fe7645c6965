"""Play whole runs to one interface of one piece of code."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacverify.conform.ledger import Failure, Ledger
from pacverify.conform.properties import Property, Standard
from pacverify.conform.setting import Assume
from pacverify.conform.trace import Trace
from pacverify.conform.trial import SHORT, Trial
from pacverify.subject.code import Code
from pacverify.subject.session import Session
from pacverify.support.stateful import Found

_REPLAYED = 1000  # the run that is replayed may have been judged at every step


@dataclass(frozen=True)
class Bench:
    """One interface of one piece of code."""

    code: Code
    session: type[Session]
    standard: Standard
    seed: int
    ledger: Ledger
    assume: Assume = Assume.NOTHING
    limits: Sequence[int] = ()  # counts at which this code may break
    counted: int = SHORT  # batches, after each of which a function is run to count its mistakes

    def play(self, trace: Trace) -> None:
        is_allowed = not trace.manner.earlier or trace.meets(False) >= self.assume
        if is_allowed and self.session.suits(trace.manner):
            trial = Trial(self, trace.world, trace.target, trace.seed, trace.manner)
            for batch, is_judged in zip(trace.batches, self._moments(trace), strict=True):
                trial.show(batch, is_judged)

    def _moments(self, trace: Trace) -> Iterator[bool]:
        """A long run is judged at its ends, and wherever a count may have reached a limit."""
        count, repeats = len(trace.batches), 0
        for at, batch in enumerate(trace.batches, 1):
            repeats = repeats + 1 if at > 1 and batch == trace.batches[at - 2] else 1
            counts = (at, repeats) if repeats > 1 else (at,)
            is_round = any(n.bit_count() == 1 or n in self.limits for n in counts)
            yield at > trace.judged and (count <= SHORT or is_round or at + 2 >= count)

    def failure_on(self, trace: Trace, wanted: Property) -> Failure | None:
        """Of one property, and off the record."""
        ledger = Ledger([wanted])
        with contextlib.suppress(Found):
            dataclasses.replace(self, ledger=ledger, counted=_REPLAYED).play(trace)
        return ledger.failures.get(wanted)
