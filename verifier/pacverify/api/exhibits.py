"""Work out what a page shows beside the results: proofs, runs, and a plot."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping
from fractions import Fraction

from pacspec.catalogue import rectangle_vc
from pacspec.catalogue.rectangle import rectangle
from pacspec.core.errors import NotComputableError
from pacspec.display.glossary import glossary
from pacspec.display.sketch import learner_blocks
from pacspec.evaluate.evaluator import UndefinedError
from pacspec.evaluate.execute import Executable
from pacspec.evaluate.universe import Universe
from pacspec.lang.claims import Claim
from pacspec.lang.provable import Provable
from pacspec.learning.learner import machine_of
from pacspec.learning.machine import Machine
from pacverify.api.plotted import Question, curves_for, illustration
from pacverify.api.sample_runs import sample_runs
from pacverify.decide import specs
from pacverify.prove.prover import Prover
from pacverify.report.details import details
from pacverify.report.drawing import Film
from pacverify.report.films import labellings_by
from pacverify.report.lesson import argument, machine_under
from pacverify.report.links import Ground, named_in
from pacverify.report.page import Exhibits
from pacverify.results import Report, Result


def exhibits(
    report: Report, subjects: Mapping[str, Claim | Machine], prover: Prover, asked: Question | None
) -> Exhibits:
    """A page about code has neither a plot nor a run, unless one was `asked` for."""
    claims = {id: each for id, each in subjects.items() if isinstance(each, Claim)}
    about = (machine_under(s) if isinstance(s, Claim) else s for s in subjects.values())
    machines = list(dict.fromkeys(each.general for each in about if each))
    known = [*claims.values(), *(asked.claims if asked else ()), *specs.claims_in([])]
    curves = None
    with contextlib.suppress(NotComputableError, UndefinedError):
        if question := asked or (illustration(machines, prover, known) if claims else None):
            curves = curves_for(question, report, prover)

    by_id = {claim.id: claim for claim in reversed(known)}
    said = [line for result in report for line in details(result)]
    said += (each.name for each in curves.curves) if curves else ()
    shown = claims | {id: by_id[id] for id in named_in(said, by_id) if id not in claims}
    grounds = _grounds(shown, prover) | assumptions(report)
    results = {result.id: result for result in report}
    arguments = {
        id: argument(claim, results.get(id), prover.sketch(), story=False)
        for id, claim in shown.items()
    }
    learners = [learner_blocks(each) for each in machines]
    return Exhibits(
        arguments,
        grounds,
        learners,
        glossary([block for each in (*learners, *arguments.values()) for block in each]),
        list(sample_runs(machines)) if claims else [],
        curves,
        {id: _diamond() for id, claim in shown.items() if claim is rectangle_vc.vc_dimension},
    )


def _grounds(claims: dict[str, Claim], prover: Prover) -> dict[str, Ground]:
    """Whatever they rest on is added to the `claims`."""
    grounds, pending = {}, list(claims.items())
    for id, claim in pending:
        lemmas = prover.rests_on(claim)
        kind = "axiom" if claim.is_axiom else "lemma" if isinstance(claim, Provable) else "claim"
        grounds[id] = Ground(kind, claim.summary, [each.id for each in lemmas])
        pending += (new := [(each.id, each) for each in lemmas if each.id not in claims])
        claims.update(new)
    return grounds


def assumptions(results: Iterable[Result]) -> dict[str, Ground]:
    """What proofs of code take Python and NumPy to be."""
    if not (names := {name for each in results if each.code for name in each.assumes}):
        return {}
    from pacverify.symbolic.theorem import ASSUMED

    return {name: Ground("assumed", said) for name, said in ASSUMED.items() if name in names}


def _diamond() -> Film:
    """The four points that the proof shatters."""
    spec = Executable(machine_of(rectangle), Universe({"dimensions": 2}))
    points, core = [(-2, 0), (0, 2), (2, 0), (0, -2)], [(-1, -1), (1, 1)]
    return labellings_by(spec, *([tuple(map(Fraction, x)) for x in xs] for xs in (points, core)))
