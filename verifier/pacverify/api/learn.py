"""`pacverify learn`."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from pacspec import Guarantee
from pacverify.api import destinations
from pacverify.api.bound import QUESTIONS, bound
from pacverify.data.cells import lookalikes
from pacverify.data.delimited import DELIMITERS, Grid
from pacverify.data.graphs import all_vertices, read_graphs
from pacverify.data.options import Reading
from pacverify.data.tables import read_table
from pacverify.errors import InputError
from pacverify.fitting import learners as fitting
from pacverify.report import hypotheses
from pacverify.results.learned import Learned
from pacverify.support.files import FileName, write_text
from pacverify.support.typed_numbers import Typed, share

MOST_CONFLICTS = 1000
_ON_GRAPHS = ("supergraph", "subgraph")


def learn(
    learner: str,
    data: FileName,
    *,
    label: str | int | None = None,
    positive: str | None = None,
    all_positive: bool = False,
    header: bool = True,
    delimiter: str | None = None,
    ignore: str | int | Sequence[str | int] = (),
    skip_missing: bool = False,
    labels: FileName | None = None,
    vertices: int | str | Sequence[str] | None = None,
    noisy: bool = False,
    delta: Typed = "0.05",
    output: FileName | None = None,
    html: FileName | None = None,
) -> Learned:
    """Run a runtime learner on a file or a folder, and say what its answer is worth.

    Raises `InputError` if the call or the data is wrong.
    """
    inputs = itertools.chain([data, labels, vertices], Path(data).glob("*/*"))
    with destinations.guarded({"output": output, "html": html}, inputs):
        learner, d = learner.replace("_", "-"), share(delta, "delta")
        on_graphs = learner in _ON_GRAPHS
        if not on_graphs and learner not in fitting.ON_TABLES:
            raise InputError(
                f"learn takes {', '.join([*_ON_GRAPHS, *fitting.ON_TABLES])}, not {learner!r}."
            )
        ignored = [str(each) for each in ([ignore] if isinstance(ignore, str | int) else ignore)]
        for option, given, applies in [
            ("ignore", ignored, not on_graphs),
            ("skip-missing", skip_missing, not on_graphs),
            ("labels", labels, on_graphs),
            ("vertices", vertices is not None, on_graphs),
            ("noisy", noisy, learner == "stump"),
        ]:
            if given and not applies:
                raise InputError(f"--{option} does not apply to {learner}.")
        if all_positive and (label or positive or labels):
            raise InputError("--all-positive reads no labels, so leave out the options about them.")
        if (delimiter := DELIMITERS.get(delimiter or "", delimiter)) not in (
            None,
            *DELIMITERS.values(),
        ):
            raise InputError(f"the delimiter is one of {', '.join(DELIMITERS)}.")
        saver = output and hypotheses.saver_for(output, on_graphs)
        column, word = (None if each is None else str(each) for each in (label, positive))
        reading = Reading(
            header, delimiter, column, word, ignored, skip_missing, all_positive, labels
        )

        names: list[str] = []
        if on_graphs:
            sample = read_graphs(data, reading)
            names = all_vertices(sample.vertices, vertices)
            fitted = fitting.graph(learner, sample, names, declared=vertices is not None)
            about: dict[str, Any] = {
                "vertices": len(names),
                "notes": sample.notes + lookalikes(names),
            }
            truths, place = sample.labels, sample.place
        else:
            table = read_table(data, reading)
            fitted, truths = fitting.ON_TABLES[learner](table), table.labels
            alike = (lookalikes(column.values) for column in table.columns if learner == "find-s")
            about = {
                "attributes": table.attributes,
                "notes": table.notes + next(filter(None, alike), []),
            }
            place = _rows_of(table.grid)
        consistent = not fitted.wrong.any()
        learned = Learned(
            learner=learner,
            hypothesis=fitted.hypothesis,
            examples=len(truths),
            positives=int(truths.sum()),
            consistent=consistent,
            ok=consistent or noisy,
            mistakes=int(fitted.wrong.sum()),
            conflicts=[place(at) for at in np.flatnonzero(fitted.wrong)[:MOST_CONFLICTS].tolist()],
            guarantee=_guarantee(fitted, d, noisy, skip_missing) if consistent or noisy else None,
            **about,
        )
        if output and saver and learned.ok:
            write_text(output, saver(learned, names))
        if html:
            from pacverify.report.learned_page import learned_page

            write_text(html, learned_page(learned, fitted.numbers, truths))
        return learned


def _rows_of(grid: Grid) -> Callable[[int], dict[str, Any]]:
    return lambda at: {"row": grid.row(at), "line": int(grid.lines[at])}


def _guarantee(
    fitted: fitting.Fitted, delta: Fraction, noisy: bool, skips: bool
) -> dict[str, Any] | None:
    if fitted.size is None:
        return None
    question = QUESTIONS[Guarantee.AGNOSTIC if noisy else Guarantee.REALIZABLE]
    bounds = bound(**fitted.size, samples=len(fitted.wrong), delta=delta)
    best = next(each for each in bounds if each.question == question)
    target = "" if noisy else "some hypothesis in the class labels every example rightly"
    draws = "the examples are independent draws from one distribution"
    complete = "only rows with no missing value count" * skips
    *most, last = filter(None, [draws, target, fitted.assuming, complete])
    return {**best.to_json(), "conditions": f"{', '.join(most)}, and {last}" if most else last}
