"""Counterexamples to theorems. Each is the evaluator's own finding, and never a solver's model."""

from __future__ import annotations

from collections.abc import Sequence

from pacspec.core.errors import NotComputableError
from pacspec.core.facts import Statement
from pacspec.core.ops import Op
from pacspec.core.terms import Term, sorts_of
from pacspec.evaluate.describe import to_json, to_text
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.read import from_json
from pacspec.evaluate.universe import Concrete, Universe, universes
from pacspec.lang.show import letter, show
from pacverify.kernel.instances import negation
from pacverify.prove.search import Place, Search, Witness, evaluate, holds, tidied
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Json

_SEQUENCE_LENGTH = 3


def searched(search: Search, statement: Statement) -> Json | None:
    extra, broken = negation(statement.formula)
    variables = [*statement.parameters, *extra]
    where = universes(sorts_of(*variables, broken), most_elements=3)[:16]
    witness = search.find(variables, broken, (Place(u, _SEQUENCE_LENGTH, {}) for u in where))
    return _told(statement, tidied(witness, broken), variables) if witness else None


def again(statement: Statement, saved: Json) -> Json | None:
    """A counterexample that `searched` once gave, if it is still one."""
    extra, broken = negation(statement.formula)
    variables = [*statement.parameters, *extra]
    witness = read_witness(variables, broken, saved, saved["values"])
    return (
        _told(statement, witness, variables)
        if holds(broken, witness.universe, witness.values)
        else None
    )


def read_witness(variables: Sequence[Term], formula: Term, sizes: Json, values: Json) -> Witness:
    counted = {sort.counted: sizes[sort.counted] for sort in sorts_of(*variables, formula)}
    if not all(type(size) is int and 0 <= size <= 1000 for size in counted.values()):
        raise ValueError("each size must be a whole number from 0 to 1000")
    universe = Universe(counted)
    return Witness(universe, {v: from_json(universe, v.type, values[v.payload]) for v in variables})


def replayed(statement: Statement, data: Json) -> Finding:
    """What an author's own witness shows. Nothing is taken from it but the values."""
    try:
        witness = _read(statement, data)
        for formula in statement.givens:
            if not evaluate(formula, witness.universe, witness.values, bool):
                return Finding(Verdict.UNKNOWN, f"its witness does not satisfy {show(formula)}")
        if evaluate(statement.goal, witness.universe, witness.values, bool):
            return Finding(Verdict.UNKNOWN, "its witness does not refute it")
    except (ValueError, TypeError, ZeroDivisionError, UndefinedError, NotComputableError) as error:
        return Finding(Verdict.UNKNOWN, f"its witness cannot be checked: {error}")
    return Finding(Verdict.REFUTED, counterexample=_told(statement, witness, statement.parameters))


def _read(statement: Statement, data: Json) -> Witness:
    counted = {sort.counted: None for sort in sorts_of(*statement.parameters, statement.formula)}
    names = [*counted, *(each.payload for each in statement.parameters)]
    if {*data} != {*names}:
        raise ValueError(f"it must give exactly {', '.join(names)}")
    return read_witness(statement.parameters, statement.formula, data, data)


def _told(statement: Statement, witness: Witness, variables: Sequence[Term]) -> Json:
    universe, values, goal = witness.universe, witness.values, statement.goal
    story = [str(universe)] if universe.sizes else []
    story += [f"{letter(v.payload)} = {to_text(universe, v.type, values[v])}" for v in variables]
    if goal.op in (Op.LE, Op.LT):
        small, large = (evaluate(side, universe, values, _approximately) for side in goal.args)
        story.append(f"it says that {small} {'≤' if goal.op is Op.LE else '<'} {large}")
    else:
        story.append(f"this is false: {show(goal)}")
    return {
        **universe.sizes,
        "values": {each.payload: to_json(universe, each.type, values[each]) for each in variables},
        "story": story,
    }


def _approximately(number: Concrete) -> str:
    try:
        return f"{float(number):.6g}"
    except OverflowError:
        return "a huge number"
