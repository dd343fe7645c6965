"""Sift guesses about loops, and write those that hold up as inductions. Nothing here is trusted."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacspec.core.errors import Location
from pacspec.core.facts import Fact, ForAny, Have, Induction
from pacspec.core.ops import Op
from pacspec.core.terms import (
    TRUE,
    Term,
    abstract,
    apply,
    close,
    conjoin,
    is_natural,
    provided,
    subterms,
    successor,
    variable,
)
from pacspec.core.types import INT
from pacverify.kernel.instances import refutation
from pacverify.kernel.solver import Solver, Status
from pacverify.prove import loop_guesses
from pacverify.prove.vacuity import satisfiable
from pacverify.symbolic import formulas as f
from pacverify.symbolic.theorem import Guide, Loop

NOWHERE = Location("", 0)
_FEW = f.number(3)  # turns, after which most wrong guesses have failed
_GLANCE = 0.1  # of the usual work


def have(formula: Term, *reasons: Fact) -> Have:
    return Have(formula, reasons, "", NOWHERE)


@dataclass(frozen=True, eq=False)
class _Lemma:
    loop: Loop
    invariants: Sequence[Term]  # each is a function of the number of turns
    earlier: Sequence[tuple[Term, Fact]]

    def at(self, k: Term) -> list[Term]:
        within = f.le(k, self.loop.fold.args[2])
        return [provided([within], apply(each, k)) for each in self.invariants]

    def induction(self, at: Term) -> tuple[Term, Fact]:
        k, reasons = variable("k", INT), [fact for _, fact in self.earlier]
        base, step = (tuple(have(t, *reasons) for t in self.at(n)) for n in (f.ZERO, successor(k)))
        fact = Induction(abstract([k], conjoin(self.at(k))), at, base, (k,), step, NOWHERE)
        return provided([is_natural(at)], conjoin(self.at(at))), fact

    @functools.cached_property
    def at_the_end(self) -> tuple[Term, Fact]:
        return self.induction(self.loop.fold.args[2])

    @functools.cached_property
    def throughout(self) -> tuple[Term, Fact]:
        formula, fact = self.induction(k := variable("k", INT))
        return close([k], formula), ForAny((k,), fact)


class Invariants:
    def __init__(self, solver: Solver, guide: Guide, givens: Sequence[Term]) -> None:
        self._solver, self._guide, self._givens = solver, guide, givens
        quantifiers = Op.EXISTS, Op.FORALL, Op.EVERY
        self._plain = [g for g in givens if all(t.op not in quantifiers for t in subterms(g))]
        self._specs = [loop_guesses.spec_loop(guide.spec)] if guide.spec.op is Op.FOLD else []
        self._loops = [*self._specs, *guide.loops]
        self._hopes = [self._likely(at) for at in range(len(self._loops))]
        self._lemmas: list[_Lemma] = []

    def settle(self, is_careful: bool) -> None:
        """Unless it is careful, it takes every guess that survives a few turns."""
        self._lemmas = []
        for loop, hopes in zip(self._loops, self._hopes, strict=True):
            lemma = _Lemma(loop, hopes, self.about(*loop.fold.args))
            self._lemmas.append(self._houdini(lemma) if is_careful else lemma)

    def about(self, *terms: Term) -> list[tuple[Term, Fact]]:
        """What is known of the loops in them: each formula, with its proof."""
        folds = [each.args for each in subterms(*terms) if each.op is Op.FOLD]
        found = []
        for lemma in self._lemmas:
            _, step, stop = lemma.loop.fold.args
            if lemma.invariants and (counts := {n for _, each, n in folds if each is step}):
                found.append(lemma.at_the_end if counts == {stop} else lemma.throughout)
        return found

    def _status(self, facts: Sequence[Term], goal: Term, share: float = 1) -> Status:
        return (
            Status.UNSAT
            if goal is TRUE
            else satisfiable(self._solver, refutation(facts, goal), share)
        )

    def _likely(self, at: int) -> list[Term]:
        loop, k, found = self._loops[at], variable("k", INT), []
        label = f.at(self._guide.labels, loop.turn)
        tracks, active = loop_guesses.tracks(loop), []
        for track in tracks:
            stays = f.eq(track.after(loop.turn, start=loop.state), track.value)
            kinds = [label, f.not_(label)] * loop.is_over_sample
            idle = (
                y
                for y in kinds
                if self._status([f.not_(y), track.live], stays, _GLANCE) is Status.UNSAT
            )
            active.append(f.all_of(loop.has, next(idle, TRUE)))

        def guesses(k: Term) -> Iterator[list[Term]]:
            for track, condition in zip(tracks, active, strict=True):
                yield from loop_guesses.closed_forms(track, k, condition)
            more = [
                *loop_guesses.of_counters(loop, self._loops[:at], k),
                *loop_guesses.of_flags(loop, k),
            ]
            for spec in self._specs if at >= len(self._specs) and loop.is_over_sample else ():
                more += loop_guesses.of_the_spec(loop, spec, self._guide.columns, k)
            yield from ([each] for each in more)

        facts = [*self._plain, f.le(_FEW, loop.fold.args[2])]
        for general, early in zip(guesses(k), guesses(_FEW), strict=True):
            pairs = zip(general, early, strict=True)
            hopes = (g for g, e in pairs if self._status(facts, e, _GLANCE) is not Status.SAT)
            found += [abstract([k], guess) for guess in [next(hopes, TRUE)] if guess is not TRUE]
        return found

    def _houdini(self, lemma: _Lemma) -> _Lemma:
        k, facts = variable("k", INT), [formula for formula, _ in lemma.earlier]

        def those_that_follow(lemma: _Lemma, assumed: Sequence[Term], count: Term) -> _Lemma:
            known, pairs = (
                [*self._givens, *assumed, *facts],
                zip(lemma.invariants, lemma.at(count), strict=True),
            )
            kept = [each for each, goal in pairs if self._status(known, goal) is Status.UNSAT]
            return _Lemma(lemma.loop, kept, lemma.earlier)

        lemma = those_that_follow(lemma, [], f.ZERO)
        while True:
            fewer = those_that_follow(lemma, [is_natural(k), conjoin(lemma.at(k))], successor(k))
            if fewer.invariants == lemma.invariants:
                return lemma
            lemma = fewer
