"""What the child process does with one piece of code: settle how it is called, and test it."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pacspec.core.errors import NotComputableError
from pacspec.evaluate.evaluator import UndefinedError
from pacverify.conform.campaign import Campaign
from pacverify.conform.discovery import Discovery
from pacverify.conform.findings import Findings
from pacverify.conform.properties import PARTS_OF_REFINING, Property, Standard
from pacverify.errors import InputError
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Convention, Json
from pacverify.subject.code import Code, CodeError, parameters_of
from pacverify.subject.conventions.way import Way
from pacverify.subject.session import takes
from pacverify.subject.source import Source
from pacverify.subject.subjects import is_estimator
from pacverify.symbolic.theorem import Theorem


class Conformed(NamedTuple):
    findings: Findings
    theorems: Sequence[Theorem] | str  # if a proof is wanted, or else why there can be none


def conform(
    note: Callable[[float | str], None],
    standard: Standard,
    wanted: Sequence[Property],
    saved: Sequence[Json],
    source: Source,
    seed: int,
) -> Conformed | Finding | Way:
    """One finding stands for all the properties. A way asks for a standard of its size.

    `saved` holds earlier counterexamples. A crash is reported even if it was not asked about.
    """
    if (
        is_to_be_proved := Property.REFINES in wanted
    ):  # imported first, while the libraries are as they were made
        from pacverify.symbolic.entry import translated

        wanted = [p for p in standard.statements if p in (*wanted, *PARTS_OF_REFINING)]
        wanted.remove(Property.REFINES)
    with contextlib.closing(Code(source, note)) as code:
        try:
            campaign = campaign_for(code, standard, wanted, seed)
            if isinstance(campaign, Way):
                return campaign
            arguments = _arguments_taken(code)
            setting = standard.setting
            theorems: Sequence[Theorem] | str = ""
            if is_to_be_proved:
                theorems = translated(code, setting.machine, setting.assume, setting.sizes)
            found = campaign.run(saved)
        except CodeError as error:
            return error.finding()
        except (UndefinedError, NotComputableError) as error:
            return Finding(Verdict.UNKNOWN, f"the spec cannot be run: {error}")
    if not (code.source.way or arguments):
        return Conformed(found, theorems)
    way = code.source.way or Way(source.subject.name, source.labels)
    convention = Convention(way.name, [*way.labels], way.call or None, way.read or None, arguments)
    return Conformed({p: each.plus(convention) for p, each in found.items()}, theorems)


def _arguments_taken(code: Code) -> dict[str, str]:
    """In a class, only some submissions need have them. Otherwise one that is not is a slip."""
    source, taken = code.source, dict[str, str]()
    for name, value in source.arguments.items():
        if source.way and source.way.call:
            is_taken = bool(re.search(rf"\b{re.escape(name)}=", source.way.call))
        else:
            learner = code.learner
            maker = type(learner) if is_estimator(learner) and not callable(learner) else learner
            is_taken = takes(parameters_of(maker), name, code) or "__" in name  # a part's
        if is_taken:
            taken[name] = repr(value)
        elif not source.one_of_many:
            raise InputError(f"--argument: {source.subject.shown} does not take {name}.")
    return taken


def campaign_for(
    code: Code, standard: Standard, wanted: Sequence[Property], seed: int
) -> Campaign | Way:
    source = code.source
    if not source.wishes:
        return Campaign(standard, wanted, code, seed)
    discovery, plain = Discovery(code, standard.setting), None
    # A leak shows only in code's first calls, so those are the test's own.
    if discovery.may_be_documented:
        with contextlib.suppress(CodeError):
            plain = Campaign(standard, wanted, code, seed)
        if plain and not plain.opens() and not discovery.may_need_other_labels:
            return plain
    is_isolated, way = code.isolated, discovery.way()
    if way.size:
        return way
    is_plain = bool(way.name) and way == Way(source.subject.name, source.labels)
    code.become(source if is_plain else source.settled(way))
    code.spent = 0
    if plain and is_plain:
        code.isolated = is_isolated
        return plain
    code.isolated = False
    code.load()
    return Campaign(standard, wanted, code, seed)
