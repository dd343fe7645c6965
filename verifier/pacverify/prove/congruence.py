"""Sums and probabilities whose bodies are equal at every point are equal, with no citation.

Where a step is stuck, this finds the instances of that lemma which carry it, and writes them into
the proof. The kernel then checks that proof as it does any other.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import assert_never, cast

from pacspec.core.facts import Cite, Fact, ForAny, Have, Induction, Suppose
from pacspec.core.ops import Op
from pacspec.core.terms import Term, close, make, substitute
from pacspec.core.types import Sort, Type, match_sorts
from pacspec.lang.provable import Provable
from pacverify.kernel.rules import Obligation
from pacverify.kernel.solver import Solver, Status
from pacverify.prove.spellings import Opaque, Spellings
from pacverify.results.evidence import Trouble

# Each term is paired with so many of those most like it. Needless pairs slow the solver down.
_NEIGHBOURS = (1, 3, 12)
_MOST_PAIRS = 120
# Z3 can lose count of its work on products of reals, and a false step is waiting to be refuted.
AIDING_SECONDS = 6.0
_GLANCE = 0.02  # of the usual work
_PAIRED = Op.SUM, Op.TOTAL, Op.PROBABILITY, Op.EXPECTATION

Additions = Mapping[tuple[Fact, Trouble], Sequence[Fact]]


def respelled(solver: Solver, proof: Have, obligations: Sequence[Obligation]) -> Have | None:
    """With citations for each step that needs them, up to the first that they do not carry."""
    added: dict[tuple[Fact, Trouble], Sequence[Fact]] = {}
    for at, obligation in enumerate(obligations):
        if at and solver.first_doubt([obligation.whole_script]) is None:
            continue
        for facts in _attempts(obligation):
            helped = replace(obligation, facts=[*obligation.facts, *map(_formula, facts)])
            if solver.first_doubt([helped.whole_script]) is None:
                added[obligation.source, obligation.kind] = facts
                break
        else:
            break
    return _with(added, proof) if added else None


def is_bridged(solver: Solver, step: Obligation, one: Opaque, others: Sequence[Opaque]) -> bool:
    """Whether the term is shown to equal one of those most like it."""
    near = [each for each in others if not each.variables][: _NEIGHBOURS[1]]
    if one.variables or not near or one.term.op not in _PAIRED:
        return False
    helped = replace(step, facts=[*step.facts, *(_formula(_equal(one, each)) for each in near)])
    some = make(Op.OR, *(make(Op.EQ, one.term, each.term) for each in near))
    return solver.ask(helped.script(some), share=_GLANCE).status is Status.UNSAT


def _attempts(obligation: Obligation) -> Iterator[list[ForAny]]:
    spellings = Spellings(obligation.context.scope)
    found = spellings.opaque_in([obligation.goal, *obligation.known]).values()
    terms = [each for each in found if each.term.op in _PAIRED]

    def partners(one: Opaque) -> Iterator[Opaque]:
        over = spellings.of(one.term.args[0])
        for other in spellings.nearest(one.term, terms):
            if one.term.op in (Op.SUM, Op.TOTAL) or spellings.of(other.term.args[0]) == over:
                yield other

    ranked = {one: list(partners(one)) for one in terms}
    pairs: dict[frozenset[Opaque], ForAny] = {}
    for most in _NEIGHBOURS:
        before = len(pairs)
        for rank, one in itertools.product(range(most), terms):
            for other in ranked[one][rank : rank + 1] * (len(pairs) < _MOST_PAIRS):
                pairs.setdefault(frozenset([one, other]), _equal(one, other))
        if len(pairs) > before:
            yield list(pairs.values())


def _equal(one: Opaque, other: Opaque) -> ForAny:
    from pacspec.catalogue import base, probability, sums

    (over, f), (other_over, g) = one.term.args, other.term.args
    lemma, arguments = {
        Op.SUM: (sums.congruent, (over, other_over, f, g)),
        Op.TOTAL: (sums.congruent_totals, (over, other_over, f, g)),
        Op.PROBABILITY: (probability.congruent, (over, f, g)),
        Op.EXPECTATION: (base.mean_congruent, (over, f, g)),
    }[one.term.op]
    sorts: dict[Sort, Type] = {}
    match_sorts(lemma.parameters[0].type, over.type, sorts)
    variables = tuple(dict.fromkeys([*one.variables, *other.variables]))
    return ForAny(variables, Cite(lemma, arguments, sorts))


def _formula(fact: ForAny) -> Term:
    cite = cast(Cite, fact.fact)
    statement = cast(Provable, cite.claim).statement
    values = dict(zip(statement.parameters, cite.arguments, strict=True))
    return close(fact.variables, substitute(statement.formula, values, cite.sorts))


def _with(added: Additions, proof: Have) -> Have:
    def reasons(fact: Fact, own: Sequence[Fact], kind: Trouble) -> tuple[Fact, ...]:
        return *map(rewritten, own), *added.get((fact, kind), ())

    @functools.cache
    def rewritten(fact: Fact) -> Fact:
        match fact:
            case Cite():
                return fact
            case Have():
                return replace(fact, reasons=reasons(fact, fact.reasons, Trouble.STEP))
            case ForAny() | Suppose():
                return replace(fact, fact=rewritten(fact.fact))
            case Induction():
                base = reasons(fact, fact.base, Trouble.BASE)
                return replace(fact, base=base, step=reasons(fact, fact.step, Trouble.INDUCTION))
            case _:
                assert_never(fact)

    return cast(Have, rewritten(proof))
