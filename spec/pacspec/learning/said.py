"""A learner as part of what a claim says.

Old baselines hold digests of these lists. So a new part goes last, and only where it is used.
"""

from __future__ import annotations

from collections.abc import Sequence

from pacspec.core.terms import Term, abstract
from pacspec.lang.claims import Part, Said
from pacspec.learning.algorithm import Minimise, Read, Satisfying
from pacspec.learning.machine import Machine, data_text, line_text


def setting_of(machine: Machine) -> Said:
    problem, algorithm = machine.problem, machine.algorithm
    text = "; ".join(map(line_text, problem.lines()))
    text += "; with ties left open" * algorithm.may_be_undecided
    parts: list[Part] = [problem.label, problem.targets, problem.examples, algorithm.undecided]
    parts += [problem.noisy, *problem.givens, *filter(None, [problem.rate])]
    parts += [] if machine.answers_with_concepts else [algorithm.predict]
    return Said(text, _closed(machine, parts))


def about_spec(text: str, machine: Machine, claimed: Part, held_to: Sequence[Part] = ()) -> Said:
    """Where a spec is run, or code is held to it, the whole spec is part of the statement."""
    answers, fold = machine.algorithm.answers, machine.algorithm.fold
    parts: list[Part] = [claimed, *((fold.start, fold.update) if fold else (None, None))]
    parts += [answers.term if isinstance(answers, kind) else None for kind in (Read, Minimise)]
    parts += [answers.term] * isinstance(answers, Satisfying)
    parts += [*machine.algorithm.candidates, *map(data_text, machine.values.values())]
    return Said(text, _closed(machine, parts), _closed(machine, held_to), setting_of(machine))


def _closed(machine: Machine, parts: Sequence[Part]) -> list[Part]:
    run = machine.run.parameters
    return [abstract(run, each) if isinstance(each, Term) and each.free else each for each in parts]
