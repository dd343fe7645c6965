"""Find the mutants of a learner that its claims still accept."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pacspec.lang.provable import Provable
from pacspec.learning.guarantees import Learns
from pacspec.learning.learner import AnyLearner, machine_of, replace_machine
from pacspec.learning.machine import Machine
from pacspec.learning.runs import RunClaim
from pacverify.kernel.solver import OutOfTimeError, Solver
from pacverify.prove import equivalence, traces
from pacverify.prove.derivations import Derivations
from pacverify.prove.mutants import mutants_of
from pacverify.prove.prover import Prover
from pacverify.prove.sampled import SampledRuns
from pacverify.prove.search import Search
from pacverify.results import Finding, Verdict

MOST_MUTANTS = 500


class Outcome(NamedTuple):
    killed: int
    equivalent: int
    others: dict[str, Finding]  # by the change: the survivors, and those that are undecided


def learner_of(claim: object) -> AnyLearner | None:
    return claim.learner if isinstance(claim, RunClaim | Learns) else None


class Mutation:
    """Of one learner. `claims` are proved, and those that are not about it are ignored."""

    def __init__(self, solver: Solver, learner: AnyLearner, claims: Sequence[Provable]) -> None:
        self._solver, self._learner, self._original = solver, learner, machine_of(learner)
        self._kernel = Derivations(solver)
        self._about: list[Provable] = []  # each after its lemmas

        @functools.cache
        def is_about(claim: Provable) -> bool:
            under = [is_about(lemma) for lemma in claim.lemmas()]
            about = learner_of(claim) is learner or any(under)
            self._about += [claim] * about
            return about

        for claim in claims:
            if learner_of(claim) in (learner, None):
                is_about(claim)
        self._invariants = [
            claim
            for claim in self._about
            if isinstance(claim, RunClaim) and claim.machine is self._original
        ]

    def run(self, advance: Callable[[float], None]) -> Outcome:
        texts = [claim.text for claim in self._about]
        with self._as(self._original):
            if texts != [claim.text for claim in self._about]:
                reason = "a claim's function reads a variable that has changed since it was made"
                return Outcome(0, 0, {"any change": Finding(Verdict.UNKNOWN, reason)})
        mutants = list(itertools.islice(mutants_of(self._original), MOST_MUTANTS + 1))
        killed, equivalent, others = 0, 0, {}
        for at, (machine, change) in enumerate(mutants[:MOST_MUTANTS]):
            advance(at / len(mutants))
            with self._as(machine):
                rejected = self._fails_on_a_sample()
                is_same = not rejected and equivalence.has_the_same_parts(
                    self._kernel, self._original, machine
                )
                rejected = rejected or (not is_same and self._fails_in_a_small_world())
            if rejected:
                killed += 1
            elif is_same or self._is_equivalent(machine):
                equivalent += 1
            elif finding := self._judged(machine):
                others[change] = finding
            else:
                killed += 1
        if mutants[MOST_MUTANTS:]:
            reason = f"only the first {MOST_MUTANTS} mutants are tried"
            others["any further change"] = Finding(Verdict.UNKNOWN, reason)
        return Outcome(killed, equivalent, others)

    @contextlib.contextmanager
    def _as(self, machine: Machine) -> Iterator[None]:
        """As if the author had edited the learner: claims call it by name, so it is swapped."""
        before = [dict(vars(claim)) for claim in self._about]
        replace_machine(self._learner, machine)
        try:
            for claim in self._about:
                claim.retrace()
            yield
        finally:
            replace_machine(self._learner, self._original)
            for claim, attributes in zip(self._about, before, strict=True):
                vars(claim).clear()
                vars(claim).update(attributes)

    def _fails_on_a_sample(self) -> bool:
        claims = self._invariants
        return bool(claims) and SampledRuns(claims[0]).refute_any(claims)

    def _is_equivalent(self, machine: Machine) -> bool:
        """Perhaps only on the states that are reached, which is what the invariants are for."""
        lemmas = [claim for claim in self._invariants if not claim.beside]
        return any(
            equivalence.is_proved(
                self._solver,
                self._kernel,
                equivalence.behaves_alike(self._original, machine, using),
            )
            for using in [[], *([each] for each in lemmas)]
        )

    def _judged(self, machine: Machine) -> Finding | None:
        """None if a claim rejects the mutant."""
        with self._as(machine):
            prover, undecided = Prover(self._solver), []
            for claim in self._about:
                verdict = prover.decide(claim).verdict
                if verdict in (Verdict.REFUTED, Verdict.VACUOUS):
                    return None
                undecided += [claim.id] * (verdict is Verdict.UNKNOWN)
        if undecided:
            return Finding(Verdict.UNKNOWN, f"{undecided[0]} is neither proved nor refuted of it")
        alike = equivalence.behaves_alike(self._original, machine, [])
        self._solver.begin()
        with contextlib.suppress(OutOfTimeError):
            where = traces.universes_of(alike)
            if run := traces.counterexample(Search(self._solver), alike, where, traces.STEPS):
                return Finding(Verdict.REFUTED, "it survives every claim", counterexample=run)
        reason = "it survives every claim. It is not proved equivalent, and no run tells it apart"
        return Finding(Verdict.UNKNOWN, reason)

    def _fails_in_a_small_world(self) -> bool:
        """Far quicker than letting each claim's proof fail first."""
        self._solver.begin()
        with contextlib.suppress(OutOfTimeError):
            for size, claim in itertools.product(range(2), self._invariants):
                where = traces.universes_of(claim, least_elements=size + 1)[:1]
                if traces.counterexample(Search(self._solver), claim, where, range(3)):
                    return True
        return False
