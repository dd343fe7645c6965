"""`pacverify learn`."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacspec import Guarantee
from pacverify.api import destinations
from pacverify.api.bound import QUESTIONS, bound
from pacverify.data.cells import cell_text
from pacverify.data.delimited import DELIMITERS
from pacverify.data.options import Reading
from pacverify.data.sources import is_file
from pacverify.errors import InputError
from pacverify.fitting.builtin import Fitted, builtin_named
from pacverify.report import hypotheses
from pacverify.results.evidence import Json
from pacverify.results.learned import Learned, Seen
from pacverify.support.files import FileName, write_text
from pacverify.support.typed_numbers import Typed, share

MOST_CONFLICTS = 1000
_MOST_PLOTTED = 500  # of each label


def learn(
    learner: str,
    data: object,
    *,
    label: str | int | None = None,
    positive: str | None = None,
    all_positive: bool = False,
    header: bool = True,
    delimiter: str | None = None,
    ignore: str | int | Sequence[str | int] = (),
    skip_missing: bool = False,
    labels: FileName | Iterable[object] | None = None,
    vertices: int | str | Sequence[str] | None = None,
    noisy: bool = False,
    delta: Typed = "0.05",
    output: FileName | None = None,
    html: FileName | None = None,
    parameters: Mapping[str, object] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    columns: str | Sequence[str | int] = (),
    keep_question_marks: bool = False,
) -> Learned:
    """Run a runtime learner on a sample, and say what its answer is worth.

    `data` is a file, a folder, a DataFrame, an array, or networkx graphs. `labels` may then be a
    sequence. Raises `InputError` if the call or the data is wrong.
    """
    inputs = [each for each in (data, labels, vertices) if is_file(each)]
    inputs += itertools.chain(*map(Path(data).glob, ("*", "*/*"))) if is_file(data) else ()
    listed: FileName | list[str] | None = labels if is_file(labels) else None
    if labels is not None and not is_file(labels):
        listed = [*map(cell_text, np.asarray(labels, object).ravel())]
    with destinations.guarded({"output": output, "html": html}, inputs):
        learner, d = learner.replace("_", "-"), share(delta, "delta")
        builtin = builtin_named(learner).at(parameters or {})
        ignored = [str(each) for each in ([ignore] if isinstance(ignore, str | int) else ignore)]
        for option, given in [
            ("ignore", ignored),
            ("skip-missing", skip_missing),
            ("labels", labels is not None and (is_file(data) or is_file(labels))),
            ("columns", columns),
            ("keep-question-marks", keep_question_marks),
            ("vertices", vertices is not None),
            ("noisy", noisy),
        ]:
            if given and option not in builtin.options:
                advice = " To name the labels' column, give --label." * (option == "labels")
                raise InputError(f"--{option} does not apply to {learner}.{advice}")
        given_apart: list[Any] = [data, labels]
        indexes = [each.index for each in given_apart if hasattr(each, "iloc")]
        if indexes[1:] and not indexes[0].equals(indexes[1]):
            raise InputError("the data and the labels have different indexes. Align them first.")
        if label and listed:
            raise InputError("the labels are in a column or are given apart, and not both.")
        if all_positive and (label or positive or listed):
            raise InputError("--all-positive reads no labels, so leave out the options about them.")
        if (delimiter := DELIMITERS.get(delimiter or "", delimiter)) not in (
            None,
            *DELIMITERS.values(),
        ):
            raise InputError(f"the delimiter is one of {', '.join(DELIMITERS)}.")
        saver = output and hypotheses.saver_for(output, "vertices" in builtin.options)
        column, word = (None if each is None else cell_text(each) for each in (label, positive))
        named = columns.split(",") if isinstance(columns, str) else [*map(str, columns)]
        reading = Reading(
            *(header, delimiter, column, word, ignored, skip_missing, all_positive),
            labels=listed,
            encoding=encoding,
            sheet=sheet,
            columns=[each.strip() for each in named if each.strip()],
            keep_question_marks=keep_question_marks,
        )

        sample, fitted = builtin.run(data, reading, vertices)
        wrong, consistent = np.flatnonzero(fitted.wrong), not fitted.wrong.any()
        count = None if sample.vertices is None else len(sample.vertices)
        learned = Learned(
            learner=learner,
            hypothesis=fitted.hypothesis,
            examples=len(sample.labels),
            positives=int(sample.labels.sum()),
            consistent=consistent,
            ok=consistent or noisy,
            mistakes=len(wrong),
            conflicts=[sample.place(at) for at in wrong[:MOST_CONFLICTS].tolist()],
            guarantee=_guarantee(learner, fitted, count, d, noisy, skip_missing)
            if consistent or noisy
            else None,
            attributes=sample.attributes,
            vertices=count,
            notes=[*sample.notes, *fitted.notes],
        )
        source = Path(data).name if is_file(data) else ""
        object.__setattr__(learned, "_seen", Seen(source, *_some_rows(fitted, sample.labels)))
        if output and saver and learned.ok:
            write_text(output, saver(learned, sample.vertices or ()))
        if html:
            from pacverify.report.learned_page import learned_page

            write_text(html, learned_page(learned))
        return learned


def _some_rows(fitted: Fitted, labels: NDArray[np.bool_]) -> Iterator[NDArray[np.float64]]:
    """Of each label in turn, so that a rare one is still seen."""
    if fitted.numbers is not None:
        for places in np.flatnonzero(labels), np.flatnonzero(~labels):
            yield fitted.numbers[places[:: max(1, -(-len(places) // _MOST_PLOTTED))]]


def _guarantee(
    learner: str, fitted: Fitted, vertices: int | None, delta: Fraction, noisy: bool, skips: bool
) -> Json | None:
    if fitted.class_size is None and vertices is None and fitted.sizes is None:
        return None
    question = QUESTIONS[Guarantee.AGNOSTIC if noisy else Guarantee.REALIZABLE]
    own = None if fitted.sizes is None else learner
    bounds = bound(
        vertices=vertices,
        class_size=fitted.class_size,
        learner=own,
        size=fitted.sizes or None,
        samples=len(fitted.wrong),
        delta=delta,
    )
    best = next(each for each in bounds if each.question == question)
    target = "" if noisy else "some hypothesis in the class labels every example rightly"
    draws = "the examples are independent draws from one distribution"
    complete = "only rows with no missing value count" * skips
    *most, last = filter(None, [draws, target, fitted.assuming, complete])
    return {**best.to_json(), "conditions": f"{', '.join(most)}, and {last}" if most else last}
