"""The options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from pacverify.subject.limits import MEGABYTES

Decorator = Callable[[Any], Any]


def number(name: str, metavar: str, help: str, required: bool = False) -> Decorator:
    """Kept as text, so that 0.1 is read as exactly one tenth."""
    return click.option(name, metavar=metavar, help=help, required=required)


def timeout(default: float, meaning: str) -> Decorator:
    return click.option(
        "--timeout", type=float, default=default, show_default=True, metavar="SECONDS", help=meaning
    )


def _sizes(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> str | dict[str, str] | None:
    if len(given) == 1 and "=" not in given[0]:
        return given[0]
    return {name: n for name, _, n in (each.partition("=") for each in given)} or None


def _values(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, has_value, value in (each.partition("=") for each in given):
        if not has_value or name.strip() in values:
            raise click.BadParameter(f"give {name} one value, as in {option.opts[0]} {name}=1.")
        values[name.strip()] = value
    return values


def _literals(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, object]:
    from pacverify.subject.source import literal

    return {name: literal(value) for name, value in _values(context, option, given).items()}


arguments = click.option(
    "--argument",
    "arguments",
    multiple=True,
    callback=_literals,
    metavar="NAME=VALUE",
    help="Give this to the code's constructor or function. May be repeated.",
)
as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document, and nothing else."
)
verbose = click.option(
    "-v", "--verbose", is_flag=True, help="Print every detail, of what holds as well."
)
seed = click.option(
    "--seed", type=int, default=0, show_default=True, help="Seed for the tests and the solver."
)
memory = click.option(
    "--memory",
    type=int,
    default=MEGABYTES,
    show_default=True,
    metavar="MB",
    help="Fail code that needs more.",
)
jobs = click.option("--jobs", type=int, default=1, metavar="N", help="Work in N processes at once.")
vertices = number("--vertices", "N", "The class is all the graphs on N vertices.")
class_size = number("--class-size", "K", "The class has K hypotheses, such as 973 or 2^4950.")
size = click.option(
    "--size",
    multiple=True,
    callback=_sizes,
    metavar="[SORT=]N",
    help="The size of a learner's own sorts, such as variables=20.",
)
select = click.option(
    "-k", "select", multiple=True, metavar="GLOB", help="Only ids that match. May be repeated."
)
baseline = click.option(
    "--baseline", metavar="FILE", help="Fail if a result is weaker than it is there."
)
update_baseline = click.option(
    "--update-baseline", is_flag=True, help="Write the results to the baseline."
)
junit = click.option("--junit", metavar="FILE", help="Write JUnit XML.")
html = click.option("--html", metavar="FILE", help="Write one page that needs no network.")
parameters = click.option(
    "--set",
    "parameters",
    multiple=True,
    callback=_values,
    metavar="NAME=VALUE",
    help="Fix a parameter of the learner. May be repeated.",
)
