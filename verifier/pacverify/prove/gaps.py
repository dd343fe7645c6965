"""Tell an author why a step did not follow."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Iterator

from pacspec.core.errors import NotComputableError
from pacspec.core.ops import Op
from pacspec.core.terms import Term, make
from pacspec.lang.show import show
from pacverify.kernel.rules import StuckError
from pacverify.kernel.solver import OutOfTimeError, Solver
from pacverify.prove.congruence import AIDING_SECONDS, is_bridged
from pacverify.prove.spellings import Spellings
from pacverify.results.evidence import Gap, Gaps, Trouble
from pacverify.support.loading import short_path

GAVE_UP = "; or else it is too much at once, as the solver gave up"
_MOST_GAPS = 2
_LONGEST = 300  # characters of one term


def place(stuck: StuckError) -> str:
    return f"{short_path(stuck.location.file)}:{stuck.location.line}" if stuck.location else ""


def reason(stuck: StuckError) -> str:
    if stuck.kind is Trouble.LEMMA:
        return f"it rests on {stuck.detail}, which is not proved"
    if stuck.formula is None or stuck.location is None:
        return stuck.detail + ", which a missing fact can bring about" * ("stopped" in stuck.detail)
    if stuck.kind is Trouble.SIDE_CONDITION:
        return f"{place(stuck)}: this side condition was not shown: {show(stuck.formula)}"
    what = {Trouble.BASE: "the base case", Trouble.INDUCTION: "the induction step"}.get(
        stuck.kind, "this step"
    )
    # A missing fact makes the solver give up more often than a hard step does.
    said = f"{place(stuck)}: too few facts cited for {what}: {show(stuck.formula)}"
    return said + GAVE_UP * bool(stuck.detail)


def gaps(solver: Solver, stuck: StuckError) -> list[Gaps]:
    """The terms of the step of which neither its reasons nor its premises speak."""
    found: list[Gap] = []
    solver.begin(AIDING_SECONDS)
    with contextlib.suppress(OutOfTimeError, NotComputableError, RecursionError):
        found.extend(itertools.islice(_gaps(solver, stuck), _MOST_GAPS))
    return [Gaps(found)] if found else []


def _gaps(solver: Solver, stuck: StuckError) -> Iterator[Gap]:
    if stuck.step is None or stuck.formula is None:
        return
    spellings = Spellings(stuck.step.context.scope)
    known = spellings.opaque_in(stuck.step.known).values()
    for one in spellings.opaque_in([stuck.formula], as_written=True).values():
        near = spellings.nearest(one.term, known)
        if any(spellings.covers(each.term, one.term, each.variables) for each in known):
            continue
        if is_bridged(solver, stuck.step, one, near):
            continue
        gap = Gap(term=_text(one.term), nearest=None, differs=None)
        for other, _ in near[:1]:
            gap["nearest"] = _text(other)
            mine, theirs = spellings.difference(one.term, other)
            gap["differs"] = None if mine is one.term else [_text(mine), _text(theirs)]
        yield gap


def _text(term: Term) -> str:
    @functools.cache
    def brief(term: Term) -> Term:
        if term.op is Op.FOLD:
            return make(Op.NAMED, term, term.args[2], payload="memory({0})")
        if term.op is Op.SUM and term.args[1].args[1].payload == 1:
            return make(Op.NAMED, term, brief(term.args[0]), payload="|{0}|")
        return make(term.op, *map(brief, term.args), payload=term.payload) if term.args else term

    text = show(brief(term))
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
