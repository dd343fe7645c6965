"""A few lines of Python that show a failure without this package."""

from __future__ import annotations

from pacverify.conform.ledger import Failure
from pacverify.conform.properties import Property
from pacverify.subject.code import Code
from pacverify.subject.functions import GraphFunction
from pacverify.subject.session import PARAMETER

MOST_CHARACTERS = 100_000


def as_python(code: Code, failure: Failure, seed_matters: bool) -> str | None:
    """To be run in the code's own folder."""
    trace, source = failure.trace, code.source
    if len(trace.examples) * trace.world.examples.cells > MOST_CHARACTERS:
        return None
    if failure.detail.startswith(PARAMETER):  # the story shows it before and after
        return None
    session, batches = failure.session(code, trace.world), trace.batches
    asked = [x for x, _ in failure.predictions] or list(
        trace.world.of_target.boundary(trace.target)
    )[:1]
    if failure.property is Property.MISTAKE_BOUND:
        batches = batches[:-1]
    *lines, answer = session.as_python(batches, asked)
    came, wanted = ([source.labels[y == wrong] for _, y in failure.predictions] for wrong in (0, 1))
    remark = f"  # gives {came}, and not {wanted}" if came else ""
    if isinstance(session, GraphFunction) or len(came) > 1:
        remark = ""
    if failure.property is Property.NO_SHARED_STATE and len(batches) == 2:
        (*lines, answer), (*other, second) = (session.as_python([b], asked) for b in batches)
        again = ["def first():", *(f"    {line}" for line in lines), f"    return lambda: {answer}"]
        lines = [*again, "old = first()", "print(old(), first()())", *other, second]
        answer, remark = "old(), first()()", "  # differs from the line before"
    elif failure.property is Property.INPUT_UNCHANGED:
        lines, answer = [*lines, answer], session.arguments
        remark = "  # no longer what was passed in"
    seeding = [
        "import random, numpy",
        f"random.seed({trace.seed}); numpy.random.seed({trace.seed})",
    ]
    return "\n".join(
        [
            *source.subject.import_lines(),
            *seeding * seed_matters,
            *lines,
            f"print({answer}){remark}",
        ]
    )
