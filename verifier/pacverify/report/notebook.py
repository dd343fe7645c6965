"""How each kind of result shows itself in a notebook."""

from __future__ import annotations

from pacverify.report import bounds
from pacverify.report.page import render
from pacverify.results import Counterexample, Report, Result
from pacverify.results.learned import Learned
from pacverify.results.sample_bounds import SampleBound, SampleBounds


def fragment(shown: object) -> str:
    """With its own style, and no script."""
    given: dict[str, object]
    match shown:
        case Report():
            given = {"report": shown, "results": sorted(shown, key=bool)}
        case Result():
            given = {"results": [shown]}
        case Counterexample():
            given = {"told": shown}
        case SampleBounds():
            given = {"tables": bounds.tables(shown.bounds), "lower": bounds.lower(shown)}
        case SampleBound():
            given = {"tables": bounds.tables([shown]), "lower": ""}
        case Learned():
            from pacverify.report.learned_page import contents

            given = contents(shown)
    return render("fragment.html", **given)
