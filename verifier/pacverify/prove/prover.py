"""From a claim to a verdict: the kernel first, then vacuity or the search for a counterexample."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import subterms
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.universe import Universe
from pacspec.lang.claims import Claim
from pacspec.lang.provable import Provable, claims_under
from pacspec.lang.theorems import Fallacy
from pacspec.learning.machine import Machine
from pacspec.learning.runs import RunClaim
from pacverify.kernel.rules import Proved, StuckError
from pacverify.kernel.solver import OutOfTimeError, Solver, Status
from pacverify.prove import gaps, traces, vacuity, witnesses
from pacverify.prove.derivations import Derivations
from pacverify.prove.search import Search
from pacverify.prove.structure import structure_of
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import BreakingStep, FoundLemma, Instead, Json, Stuck, Trouble
from pacverify.results.structure import Structure

if TYPE_CHECKING:
    from pacspec.display.sketch import Sketch, Step


_NEEDS_A_LEMMA = Trouble.INDUCTION, Trouble.STEP
_UNFINISHED = "no counterexample was found, in a search that could not finish"


class Prover:
    def __init__(
        self, solver: Solver, upcoming: Iterable[object] = (), second: Solver | None = None
    ) -> None:
        """The queries of `upcoming` claims are built while the solver is busy with earlier ones.

        With a `second` solver, nothing is proved unless that agrees.
        """
        self._solver, self._second = solver, second
        self._with_lemma: dict[Provable, RunClaim] = {}
        self._in_empty_universes: dict[RunClaim, Json | None] = {}
        self._plainly_arises = functools.cache(vacuity.plainly_arises)
        self._kernel = Derivations(solver)
        self.axioms: dict[str, Provable] = {}  # by id, each that some finding lists
        self._attempts: dict[Provable, Finding | StuckError | None] = {}
        self._looked_at: set[Provable] = set()
        self._foreseen: set[Provable] = set()
        solver.meanwhile = self._look_ahead(c for c in upcoming if isinstance(c, Provable))

    def _look_ahead(self, claims: Iterable[Provable]) -> Iterator[None]:
        """Whatever goes wrong here will be met again when the claim's turn comes."""
        for claim in claims:
            if claim in self._looked_at:
                continue
            self._looked_at.add(claim)
            with contextlib.suppress(Exception):
                yield from self._look_ahead(claim.lemmas())
                yield from self._foresee(claim)
                yield
                # Most of these searches end before they need the solver, which is busy now.
                if isinstance(claim, RunClaim):
                    self._plainly_arises(claim)
                    yield
                    self._in_empty_universes[claim] = _in_empty_universes(None, claim)
            yield

    def _foresee(self, claim: Provable) -> Iterator[None]:
        """Every claim's first queries go this way, so they meet a solver in the same state."""
        with contextlib.suppress(Exception):
            scripts, cited = yield from self._kernel.look_ahead(claim)
            yield
            steps = (scripts, claim.effort), vacuity.first_query(claim, cited)
            if claim not in self._foreseen:
                self._foreseen.add(claim)
                self._solver.foresee(*steps)

    def when_idle(self, work: Iterator[None]) -> None:
        """Step through this too while the solver is busy, once all the queries are built."""
        self._solver.meanwhile = itertools.chain(self._solver.meanwhile, work)

    def decide(self, claim: Provable | Fallacy) -> Finding:
        if isinstance(claim, Fallacy):
            return self._fallacy(claim)
        attempt = self._attempt(claim)
        if isinstance(attempt, Finding):
            return attempt
        self._solver.begin()
        try:
            finding = self._unproved(claim, attempt)
        except (OutOfTimeError, NotComputableError, RecursionError):
            finding = Finding(Verdict.UNKNOWN, f"{_why(claim, attempt)}; {_UNFINISHED}")
        if finding.verdict is not Verdict.UNKNOWN:
            return finding
        where = attempt.detail if attempt.kind is Trouble.LEMMA else gaps.place(attempt)
        return finding.plus(Stuck(attempt.kind.value, where), *gaps.gaps(self._solver, attempt))

    def replay(self, claim: Provable, saved: Iterable[Json]) -> Finding | None:
        """The first earlier counterexample that still refutes the claim. It needs no solver."""
        for each in saved:
            with contextlib.suppress(KeyError, TypeError, ValueError, ZeroDivisionError):
                if isinstance(claim, RunClaim):
                    found = traces.replayed(claim, each)
                else:
                    found = witnesses.again(claim.statement, each)
                if found:
                    return Finding(Verdict.REFUTED, "by a saved counterexample", (), found)
        return None

    def structure(self, machine: Machine) -> Structure:
        return structure_of(self._kernel, machine)

    def vacuity_at(self, machine: Machine, universe: Universe) -> str:
        return vacuity.at_size(self._solver, machine, universe)

    def sketch(self, opened: Callable[[Provable], bool] = lambda lemma: False) -> Sketch:
        """Tells proofs as they were checked here."""
        from pacspec.display.sketch import Sketch

        def as_proved(claim: Provable) -> Provable:
            self._attempt(claim)
            return self._with_lemma.get(claim, claim)

        return Sketch(self._mark, opened, as_proved)

    def _mark(self, claim: Provable, step: Step) -> str:
        """For a reader: what became of one step of a proof or, with None, of the whole."""
        from pacspec.display.sketch import CHECKED, NOT_SHOWN, UNCHECKED

        attempt = self._attempt(claim)
        if isinstance(attempt, Finding):
            return CHECKED if step or attempt.verdict is Verdict.PROVED else attempt.verdict.value
        if isinstance(step, tuple) and step[0] is None:  # the base is checked, and then the step
            marks = {Trouble.BASE: (NOT_SHOWN, UNCHECKED), Trouble.INDUCTION: (CHECKED, NOT_SHOWN)}
            return marks.get(attempt.kind, (UNCHECKED, UNCHECKED))[not step[1]]
        if step is None or (attempt.step and step == attempt.step.place):
            return NOT_SHOWN
        return CHECKED if step in attempt.accepted else UNCHECKED

    def rests_on(self, claim: Claim) -> list[Provable]:
        """Directly, with any lemma that was found for it, or cited on its author's behalf."""
        if not isinstance(claim, Provable):
            return list(claim.lemmas())
        self._attempt(claim)
        cited = self._with_lemma.get(claim, claim).lemmas()
        return list(dict.fromkeys([*cited, *self._kernel.added(claim)]))

    def claims_under(self, claim: Claim) -> list[Provable]:
        """With the lemmas that were cited on its author's behalf."""
        own = claims_under(claim)
        added = (each for one in own for each in self._kernel.added(one))
        return list(
            dict.fromkeys([*own, *(under for each in added for under in claims_under(each))])
        )

    def queries(self, claim: Provable) -> list[str]:
        """What the kernel asked about this claim alone, with any lemma that was found for it."""
        found = self._with_lemma[claim].using[-1:] if claim in self._with_lemma else ()
        return [query for each in (*found, claim) for query in self._kernel.queries(each)]

    def _attempt(self, claim: Provable) -> Finding | StuckError:
        """Lemmas go first. So each claim meets a solver in the same state, whatever is selected."""
        if claim not in self._attempts:
            self._attempts[claim] = None  # a circle ends here, and is reported below
            lemmas = {lemma: self._attempt(lemma) for lemma in claim.lemmas()}
            if claim not in self._foreseen and not any(
                isinstance(each, StuckError) for each in lemmas.values()
            ):
                collections.deque(self._foresee(claim), maxlen=0)
            self._foreseen.add(claim)
            self._attempts[claim] = self._conclude(claim, lemmas)
        return self._attempts[claim] or StuckError(Trouble.CIRCLE)

    def _conclude(
        self, claim: Provable, lemmas: Mapping[Provable, Finding | StuckError]
    ) -> Finding | StuckError:
        first, found = self._kernel.prove(claim), ""
        if (
            isinstance(claim, RunClaim)
            and isinstance(first, StuckError)
            and first.kind in _NEEDS_A_LEMMA
        ):
            whole = claim.by_whole_induction()
            if not whole or isinstance(self._kernel.prove_as(claim, whole), StuckError):
                with contextlib.suppress(OutOfTimeError, NotComputableError, RecursionError):
                    found = self._with_found_lemmas(claim)
        proof = self._kernel.prove(claim)
        if isinstance(proof, StuckError):
            return proof
        lemmas = {**lemmas, **{each: self._attempt(each) for each in self._kernel.added(claim)}}
        finding = accepted = proof.finding()
        if found:
            reason = "it is not inductive by itself, so a lemma was found. To skip that search:"
            accepted = dataclasses.replace(accepted, reason=reason).plus(FoundLemma(found))
        if claim.proof is not None:
            finding = _within_budget(
                lambda: self._dissent(claim) or self._objection(claim, proof) or accepted
            )
        for lemma, outcome in lemmas.items():
            doubted = isinstance(outcome, Finding) and outcome.verdict is not Verdict.PROVED
            if isinstance(outcome, Finding) and outcome.objections:
                return Finding(Verdict.UNKNOWN, objections=(f"the solvers disagree on {lemma.id}",))
            if doubted and finding.verdict is Verdict.PROVED:
                return StuckError(Trouble.LEMMA, lemma.id)
        self.axioms |= {axiom.id: self._kernel.axioms[axiom] for axiom in proof.assumes}
        return dataclasses.replace(finding, assumes=accepted.assumes)

    def _with_found_lemmas(self, claim: RunClaim) -> str:
        """Code for the lemmas that carry the claim's induction, if any are found."""
        from pacverify.prove import candidates, houdini

        self._solver.begin()
        guesses = candidates.candidates_for(claim)
        found = houdini.support(self._solver, claim, list(guesses))
        if not found or isinstance(self._kernel.prove_as(claim, found.claim), StuckError):
            return ""
        self._with_lemma[claim] = found.claim
        code = candidates.as_code(
            claim, [guesses[each] for each in found.lemmas], found.stands_alone
        )
        return "\n".join(code)

    def _dissent(self, claim: Provable) -> Finding | None:
        if self._second is None:
            return None
        self._second.begin()
        if (doubt := self._second.first_doubt(self.queries(claim))) is None:
            return None
        query = f"query {doubt[0] + 1}; --emit-smt writes it out"
        if doubt[1] is Status.SAT:
            reason = f"the solvers disagree: Z3 found no model, and cvc5 found one, of {query}"
            return Finding(Verdict.UNKNOWN, objections=(reason,))
        return Finding(Verdict.UNKNOWN, f"Z3 proves it, but cvc5 could not confirm {query}")

    def _fallacy(self, fallacy: Fallacy) -> Finding:
        if fallacy.witness is None:
            finding = self.decide(fallacy.claim)
        else:
            finding = witnesses.replayed(fallacy.claim.statement, fallacy.witness)
        truth = fallacy.instead
        held = self._attempt(truth)
        if finding.verdict is Verdict.REFUTED and not (
            isinstance(held, Finding) and held.verdict is Verdict.PROVED
        ):
            finding = Finding(Verdict.UNKNOWN, f"it is false, but {truth.id} is not proved either")
        instead = {"id": truth.id, "summary": truth.summary, "statement": truth.text}
        return dataclasses.replace(finding, is_fallacy=True).plus(Instead(instead))

    def _objection(self, claim: Provable, proof: Proved) -> Finding | None:
        """Why a claim that the kernel accepted should still not be called proved."""
        objection = vacuity.of_premises(self._solver, claim, proof)
        if objection or not isinstance(claim, RunClaim):
            return objection
        if claim not in self._in_empty_universes:
            self._in_empty_universes[claim] = _in_empty_universes(self._solver, claim)
        if found := self._in_empty_universes[claim]:
            return Finding(Verdict.REFUTED, counterexample=found)
        if self._plainly_arises(claim):
            return None
        return vacuity.of_runs(self._solver, self._proves, claim)

    def _proves(self, claim: RunClaim) -> bool:
        return isinstance(self._kernel.prove(claim), Proved) or bool(self._with_found_lemmas(claim))

    def _unproved(self, claim: Provable, stuck: StuckError) -> Finding:
        reason = _why(claim, stuck)
        if not isinstance(claim, RunClaim):
            with contextlib.suppress(OutOfTimeError):
                if found := witnesses.searched(Search(self._solver), claim.statement):
                    return Finding(Verdict.REFUTED, counterexample=found)
            return Finding(Verdict.UNKNOWN, reason)
        search, universes = Search(self._solver), traces.universes_of(claim)
        if found := traces.counterexample(search, claim, universes, traces.STEPS):
            return Finding(Verdict.REFUTED, counterexample=found)
        searched = f"no run of up to {traces.STEPS[-1]} steps breaks it"
        if universes[-1].sizes:
            searched += f" (searched up to {universes[-1]})"
        if not search.complete:
            searched = _UNFINISHED
        state = None
        try:
            if stuck.kind in _NEEDS_A_LEMMA:
                state = traces.breaking_step(search, claim)
            small = traces.universes_of(claim, least_elements=1)[:2]
            if found := traces.counterexample(search, claim, small, traces.LONG_STEPS):
                return Finding(Verdict.REFUTED, counterexample=found)
        except (OutOfTimeError, UndefinedError, NotComputableError):
            pass  # what has been found out so far says more than the limit would
        if state is not None:
            reason = f"not inductive, and {searched}. It needs a lemma that rules this state out"
            return Finding(Verdict.UNKNOWN, reason).plus(BreakingStep(state))
        return Finding(Verdict.UNKNOWN, f"{reason}; {searched}")


def _why(claim: Provable, stuck: StuckError) -> str:
    """The steps of an invariant's own induction are not its author's, and are not shown."""
    is_own = stuck.kind in (Trouble.BASE, *_NEEDS_A_LEMMA) and stuck.location == claim.location
    if not (isinstance(claim, RunClaim) and is_own):
        return gaps.reason(stuck)
    reason = "the induction did not go through"
    if any(each.op in (Op.SUM, Op.EXP, Op.LN) for each in subterms(claim.body)):
        reason += " (facts about sizes, sums and logarithms must be cited, with because=)"
    return reason + gaps.GAVE_UP * bool(stuck.detail)


def _in_empty_universes(solver: Solver | None, claim: RunClaim) -> Json | None:
    """A proof covers empty sorts. They are where solvers' habits mislead, so look anyway."""
    inhabited = [universe.sizes for universe in traces.universes_of(claim, least_elements=1)]
    empty = [u for u in traces.universes_of(claim)[:4] if u.sizes not in inhabited]
    return traces.counterexample(Search(solver, guessing=True), claim, empty, range(3))


def _within_budget(work: Callable[[], Finding]) -> Finding:
    try:
        return work()
    except (OutOfTimeError, NotComputableError, RecursionError) as limit:
        return Finding(Verdict.UNKNOWN, str(limit))
