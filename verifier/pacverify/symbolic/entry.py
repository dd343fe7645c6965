"""Translate code that has been imported, once for each interface that it offers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from pacspec.core.terms import constant
from pacspec.core.types import REAL, Basic
from pacspec.evaluate.parameters import sizes_near
from pacspec.learning.machine import Machine
from pacverify.subject.boundaries import has_boundaries
from pacverify.subject.code import Code, CodeError
from pacverify.subject.interfaces import sessions_for
from pacverify.subject.rows import as_code_has_them
from pacverify.subject.session import is_constructor, keywords_for
from pacverify.subject.spelling import Spelling, spelled
from pacverify.symbolic.expressions import TooLongError
from pacverify.symbolic.interfaces import Refinement, Use
from pacverify.symbolic.objects import Objects, require_plain_builtins
from pacverify.symbolic.statements import Translator
from pacverify.symbolic.theorem import Theorem
from pacverify.symbolic.values import RefusedError


def translated(
    code: Code, machine: Machine, assume: int, sizes: Mapping[str, int]
) -> Sequence[Theorem] | str:
    """Or else why not. `assume` is 1 for an example, 2 for a positive, and 3 for both labels."""
    if why := _obstacle(code, machine):
        return why
    source, sessions = code.source, sessions_for(code, machine)
    # To find its interface, it may have been called in ways that are not translated.
    learner = code.load()
    if not (source.subject.restarts or sessions[0].is_class) and is_constructor(learner, machine):
        return "its sample has a default: take that away"
    universe = spelled(machine, sizes_near(machine, 1), Spelling.PLAIN)
    values, file = as_code_has_them(machine, universe), source.subject.file
    objects = Objects({str(file): source.subject.tree(learner)} if file else {})
    theorems = []
    for session in sessions:
        use = Use(
            learner,
            session.interface,
            keywords_for(code, universe, values, session.is_class),
            source.labels,
            least=int(bool(assume) or not session.takes_no_examples(machine)),
            assumed=[True, False][: max(assume - 1, 0)],
            sizes=sizes,
            values={p: constant(Fraction(v) if p.type is REAL else v) for p, v in values.items()},
        )
        try:
            found = code.call("its translation", theorem_of, objects, machine, use)
        except CodeError as error:  # a slip of ours, or too much work, must only lose the proof
            return error.what
        if isinstance(found, str):
            return found
        theorems.append(found)
    return theorems


def theorem_of(objects: Objects, machine: Machine, use: Use) -> Theorem | str:
    run = Translator(objects)
    try:
        require_plain_builtins()
        return Refinement(run, machine, use).theorem()
    except RefusedError as refusal:
        return ": ".join(filter(None, [refusal.place or run.place, str(refusal)]))
    except (TooLongError, RecursionError):
        return "it has too many paths to follow: split its loops, or nest them less deeply"


def _obstacle(code: Code, machine: Machine) -> str:
    if code.source.way and code.source.way.call:
        return "only code with a documented interface can be proved: wrap it in one"
    if machine.algorithm.read is None or has_boundaries(machine):
        return f"code is proved only against a spec with one answer, and {machine.name} has more"
    if not all(isinstance(each.type, Basic) for each in machine.problem.parameters):
        return "code is proved only against a spec whose parameters are numbers or truth values"
    return ""
