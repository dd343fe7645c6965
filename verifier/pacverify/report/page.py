"""A report as one page that needs no network."""

from __future__ import annotations

import base64
import functools
import hashlib
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import jinja2

from pacspec.display.documents import Block, Math
from pacverify.report import summary
from pacverify.report.curves import Curves
from pacverify.report.details import details
from pacverify.report.drawing import Film
from pacverify.report.films import film_of, labellings_of
from pacverify.report.links import Ground, Links
from pacverify.report.mathml import mathml
from pacverify.report.plot import plot
from pacverify.report.text import Code, printable
from pacverify.results import Report, is_of_the_base


@dataclass(frozen=True)
class Exhibits:
    """What a page shows beside the results. Each mapping is by a claim's id."""

    arguments: Mapping[str, Sequence[Block]] = field(default_factory=dict)
    grounds: Mapping[str, Ground] = field(default_factory=dict)
    learners: Sequence[Sequence[Block]] = ()
    glossary: Sequence[str] = ()
    runs: Sequence[tuple[str, Film]] = ()  # each with its learner's name
    curves: Curves | None = None
    pictures: Mapping[str, Film] = field(default_factory=dict)


def _passages(lines: Sequence[str]) -> list[tuple[bool, list[str]]]:
    """Code stands apart from what is said, so that it can be copied whole."""
    groups = itertools.groupby(lines, lambda line: type(line) is Code)
    return [(is_code, list(group)) for is_code, group in groups]


@functools.cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pacverify.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Escaping stops markup, and this stops control characters.
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals |= {
        "details": details,
        "film_of": film_of,
        "is_of_the_base": is_of_the_base,
        "labellings_of": labellings_of,
        "mathml": mathml,
        "outcome": lambda report: "".join(piece for piece, _ in summary.outcome(report)),
        "overview": summary.overview,
        "passages": _passages,
    }
    environment.tests["math"] = lambda part: isinstance(part, Math)
    return environment


def render(template: str, **given: object) -> str:
    templates, plots = _templates(), itertools.count()
    script = templates.get_template("page.js").render()
    usual = {
        "script_digest": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "plot": lambda draw: plot(draw, next(plots)),
        "links": Links((), {}),
    }
    return templates.get_template(template).render(usual | given)


def page(command: str, report: Report, exhibits: Exhibits) -> str:
    results = sorted(report, key=lambda result: (result.ok, result.undecided))
    grounds, reported = exhibits.grounds, [result.id for result in results]
    under = sorted(grounds.keys() - reported, key=lambda id: (grounds[id].kind == "axiom", id))
    return render(
        "report.html",
        command=command,
        report=report,
        results=results,
        under=under,
        links=Links([*reported, *under], grounds),
        exhibits=exhibits,
    )
