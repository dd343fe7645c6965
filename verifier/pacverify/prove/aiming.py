"""Find sizes and places at which code may fail an obligation. Only running it there can tell.

Solvers seldom find a model of a formula about every turn of a loop. So the sample here has at
most two positive examples, and each loop takes just those two turns.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping

from pacspec.core.ops import Op
from pacspec.core.terms import Term, variable
from pacspec.core.types import INT
from pacverify.kernel.abstract import AbstractMeaning
from pacverify.kernel.solver import Solver, Status
from pacverify.symbolic import formulas as f
from pacverify.symbolic.theorem import Aim, Theorem

_FARTHEST = 1 << 20  # of a size or a count


def aim_at(solver: Solver, theorem: Theorem, obligation: Term) -> Aim | None:
    guide, i = theorem.guide, variable("i", INT)
    first, second = places = variable("first", INT), variable("second", INT)
    steps = {each.fold.args[1] for each in guide.loops if each.is_over_sample}
    steps.update(guide.spec.args[1:2] if guide.spec.op is Op.FOLD else ())

    @functools.cache
    def cut_short(term: Term) -> Term:
        args = [*map(cut_short, term.args)]
        if term.op is not Op.FOLD or term.args[1] not in steps:
            return f.node(term.op, *args, payload=term.payload) if args else term
        state, step, count = args
        for place in places:
            state = f.ite(f.lt(place, count), f.at(step, state, place), state)
        return state

    labels = {guide.labels: f.function([i], f.any_of(f.eq(i, first), f.eq(i, second)))}
    formulas = [f.put(cut_short(each), labels) for each in (*theorem.givens, f.not_(obligation))]
    formulas += [f.le(f.ZERO, first), f.lt(first, second)]
    sizes = [guide.examples, *guide.sizes.values()]

    def model(most: Mapping[Term, int]) -> dict[Term, int]:
        meaning = AbstractMeaning()
        for each in (*formulas, *(f.le(size, f.number(most[size])) for size in sizes)):
            meaning.require(each)
        names = {each: meaning.encode(each, {}).text for each in (*sizes, *places)}
        answer = solver.ask(meaning.finish(), list(names.values()))
        values = {each: int(answer.model.get(name, 0)) for each, name in names.items()}
        return values if answer.status is Status.SAT else {}

    solver.begin()
    if not (best := model(dict.fromkeys(sizes, _FARTHEST))):
        return None
    for size in sizes:
        low, guess = 0, best[size] - 1  # a model is often the least already
        while low <= guess:
            smaller = model({**best, size: guess})
            best, low = (smaller, low) if smaller else (best, guess + 1)
            guess = (low + best[size] - 1) // 2
    count, least = best[guide.examples], {name: best[size] for name, size in guide.sizes.items()}
    return Aim(least, count, [best[each] for each in places if best[each] < count])
