"""A claim that is true only because its premises or its guard never hold has checked nothing."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence

from pacspec.core.ops import Op
from pacspec.core.terms import (
    FALSE,
    TRUE,
    Role,
    Term,
    abstract,
    apply,
    close,
    conjoin,
    constant,
    make,
    provided,
    sorts_of,
    variable,
)
from pacspec.evaluate.parameters import values_in
from pacspec.evaluate.universe import Universe
from pacspec.lang.provable import Provable, claims_under
from pacspec.lang.show import show
from pacspec.learning.machine import Machine
from pacspec.learning.runs import RunClaim
from pacverify.kernel.abstract import AbstractMeaning
from pacverify.kernel.instances import negation
from pacverify.kernel.rules import Proved
from pacverify.kernel.solver import OutOfTimeError, Solver, Status
from pacverify.prove.search import Place, Search
from pacverify.prove.traces import LONG_STEPS, STEPS, places, universes_of
from pacverify.results import Finding, Verdict, is_of_the_base

_SMALL = 30  # elements of a sort
_AXIOMS_SHARE = 0.01


def satisfiable(solver: Solver, formulas: Sequence[Term], share: float = 1.0) -> Status:
    return solver.ask(_script(*formulas), share=share).status


def first_query(claim: Provable, cited: Sequence[Term]) -> tuple[list[str], float]:
    """What `of_premises` will ask about the axioms, and its share of the work."""
    axioms = [each.id for each in claims_under(claim) if each.proof is None]
    is_asked = claim.proof and _may_clash(claim, axioms)
    return [_script(*claim.statement.givens, *cited)] if is_asked else [], _AXIOMS_SHARE


def _may_clash(claim: Provable, axioms: Sequence[str]) -> bool:
    """The base is true, so it cannot contradict itself, or premises that a real run meets."""
    has_givens = bool(claim.statement.givens) and not isinstance(claim, RunClaim)
    return any(has_givens or not is_of_the_base(each) for each in axioms)


@functools.lru_cache(maxsize=256)
def _script(*formulas: Term) -> str:
    """With every sort inhabited: "each edge is both present and absent" does not count."""
    meaning = AbstractMeaning()
    for sort in sorts_of(*formulas):
        meaning.script.require(meaning.inhabited(sort))
    for formula in formulas:
        meaning.require(formula)
    return meaning.finish()


def of_premises(solver: Solver, claim: Provable, proof: Proved) -> Finding | None:
    """Objects if the givens contradict each other, or contradict the axioms as they are cited."""
    givens = claim.statement.givens
    if _may_clash(claim, [each.id for each in proof.assumes]):
        status = satisfiable(solver, [*givens, *proof.cited], _AXIOMS_SHARE)
        if status is Status.SAT:
            return None
        if status is Status.UNSAT:
            names = ", ".join(sorted(axiom.id for axiom in proof.assumes))
            return Finding(
                Verdict.VACUOUS, f"its premises and its axioms ({names}) cannot all hold"
            )
    if isinstance(claim, RunClaim) or not givens:
        return None
    status = satisfiable(solver, givens)
    if status is Status.UNSAT:
        return Finding(Verdict.VACUOUS, "its givens contradict each other")
    if status is Status.UNKNOWN:
        return Finding(Verdict.UNKNOWN, "its proof is right, but its givens may never all hold")
    return None


def _arises(
    search: Search, claim: RunClaim, never: Term, steps: Sequence[int], most_universes: int | None
) -> bool:
    statement = claim.statement_of(never)
    extra, formula = negation(statement.formula)
    where = places(claim, universes_of(claim, least_elements=1)[:most_universes], steps)
    return search.find([*statement.parameters, *extra], formula, where) is not None


def _shortest(claim: RunClaim) -> list[int]:
    """The numbers of steps before the moment that it speaks of, in runs with an example or two."""
    return [0, 1] if claim.of_a_step else [1, 2]


def plainly_arises(claim: RunClaim) -> bool:
    """Whether `of_runs` would have no objection, as far as that shows with no solver."""
    search = Search(None, guessing=True)
    nevers = [never for _, never in _guards(claim.body)] or [FALSE]
    with contextlib.suppress(LookupError):
        return all(_arises(search, claim, never, _shortest(claim), 3) for never in nevers)
    return False


def of_runs(solver: Solver, proves: Callable[[RunClaim], bool], claim: RunClaim) -> Finding | None:
    """Objects unless concrete runs, with an example in them, meet the premises and each guard."""
    arises = functools.partial(_arises, Search(solver), claim)
    for guard, never in list(_guards(claim.body)) or [(TRUE, FALSE)]:
        if arises(never, _shortest(claim), 3):
            continue
        if not arises(FALSE, _shortest(claim)[:1], None):
            return _no_run(solver, claim)
        if arises(never, STEPS, None):
            continue
        if proves(_when_inhabited(claim, never)):
            return Finding(Verdict.VACUOUS, f"its guard never holds: {show(guard)}")
        if not arises(never, LONG_STEPS, 2):
            reason = f"it is true, but no run was found that meets its guard: {show(guard)}"
            return Finding(Verdict.UNKNOWN, reason)
    return None


def at_size(solver: Solver, machine: Machine, universe: Universe) -> str:
    """Why a guarantee says nothing at this size, if that can be shown."""
    g, x = variable("G", machine.problem.concept), variable("x", machine.problem.example)
    allowed = conjoin([apply(machine.problem.targets, g), apply(machine.problem.examples, g, x)])
    may_exist = universe.inhabited(machine.problem.concept) and universe.inhabited(
        machine.problem.example
    )
    if (
        may_exist
        and allowed is not TRUE
        and all(universe.count(s) <= _SMALL for s in machine.sorts)
    ):
        search, fixed = Search(solver), values_in(machine, universe)
        solver.begin()
        with contextlib.suppress(OutOfTimeError):
            may_exist = (
                bool(search.find([g, x, *fixed], allowed, [Place(universe, 0, fixed)]))
                or not search.complete
            )
    return "" if may_exist else "at this size, the learner allows no target with an example"


def _no_run(solver: Solver, claim: RunClaim) -> Finding:
    run = claim.machine.run
    one_example = make(Op.LT, constant(0), run.length)
    if satisfiable(solver, [*run.premises(run.length), one_example]) is Status.UNSAT:
        return Finding(Verdict.VACUOUS, "no target and example satisfy the learner's assumptions")
    return Finding(
        Verdict.UNKNOWN, "it is true, but no run was found that the learner's assumptions allow"
    )


def _when_inhabited(claim: RunClaim, body: Term) -> RunClaim:
    sorts = sorts_of(claim.statement.formula)
    inhabited = [make(Op.EXISTS, abstract([variable("e", sort)], TRUE)) for sort in sorts]
    return claim.restated(provided(inhabited, body))


def _guards(formula: Term) -> Iterator[tuple[Term, Term]]:
    """Each innermost guard of a claim, with the formula that says that it is never met."""
    match formula.op:
        case Op.AND:
            for part in formula.args:
                yield from _guards(part)
        case Op.NAMED if not isinstance(formula.payload, Role):
            yield from _guards(formula.args[0])
        case Op.FORALL:
            bound, body = formula.args[0].args
            yield from ((guard, close([bound], never)) for guard, never in _guards(body))
        case Op.EVERY:
            count, (i, body) = formula.args[0], formula.args[1].args
            for guard, never in _guards(body):
                yield guard, make(Op.EVERY, count, abstract([i], never))
        case Op.CASE if formula.args[1] is TRUE:
            maybe, (held, body) = formula.args[0], formula.args[2].args
            for guard, never in list(_guards(body)) or [(TRUE, FALSE)]:
                yield (
                    make(Op.CASE, maybe, FALSE, abstract([held], guard)),
                    make(Op.CASE, maybe, TRUE, abstract([held], never)),
                )
        case Op.OR if formula.args[0].op is Op.NOT:  # an implication, spelled out
            negated, *rest = formula.args
            otherwise = make(Op.OR, *rest) if len(rest) > 1 else rest[0]
            yield from _guards(make(Op.IMPLIES, negated.args[0], otherwise))
        case Op.IMPLIES:
            premise, conclusion = formula.args
            for guard, never in list(_guards(conclusion)) or [(TRUE, FALSE)]:
                yield conjoin([premise, guard]), provided([premise], never)
