"""Hold code to a spec, in a child process."""

from __future__ import annotations

import functools
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pacspec.evaluate.universe import sizes_for
from pacspec.learning.code import Implements
from pacspec.learning.learner import AnyLearner, claims_beside, generators_of, has_spare_columns
from pacspec.learning.machine import Machine
from pacverify.conform.properties import Property, Standard
from pacverify.conform.setting import Assume, Setting
from pacverify.conform.supply import Generator
from pacverify.decide import specs
from pacverify.decide.about_code import source_in
from pacverify.decide.context import Context, Job
from pacverify.decide.parameters import runnable
from pacverify.decide.survey import surveyed
from pacverify.errors import InputError
from pacverify.results import Finding, Verdict
from pacverify.results.evidence import Json
from pacverify.subject.conventions.way import Way
from pacverify.subject.running import in_child
from pacverify.subject.source import Source, pickled
from pacverify.support.loading import short_path
from pacverify.support.typed_numbers import Typed, whole
from pacverify.symbolic.theorem import Aim

MOST_SIZE = 1000


def standard_of(
    learner: str | AnyLearner,
    parameters: Mapping[str, object] | None = None,
    plain_values: bool = False,
    assume: str | None = None,
    size: Typed | Mapping[str, Typed] | None = None,
    prove: bool = False,
) -> Standard:
    spec = specs.spec_named(learner)
    machine = spec.at(parameters)
    setting = replace(
        _setting(machine, spec.learner),
        plain_values=plain_values,
        assume=_assumed(assume),
        sizes=_sizes(machine, size),
    )
    claims = list(dict.fromkeys([*spec.own_claims, *claims_beside(spec.learner)]))
    return replace(surveyed(setting, claims), is_to_be_proved=prove)


def _setting(machine: Machine, learner: AnyLearner) -> Setting:
    return Setting(
        machine, generators=_generators(learner), spare_columns=has_spare_columns(learner)
    )


def _assumed(given: str | None) -> Assume:
    flags = {each.flag: each for each in Assume if each}
    if given is not None and given not in flags:
        raise InputError(f"assume is one of {', '.join(flags)}, and not {given!r}.")
    return flags[given] if given else Assume.NOTHING


def _sizes(machine: Machine, size: Typed | Mapping[str, Typed] | None) -> dict[str, int]:
    """`size` is one number for every sort, or one for some of them by their plurals."""
    least = sizes_for(machine.sorts, 1)
    if size is not None and not least:
        raise InputError(f"{machine.name} has no size to fix.")
    given = (
        size if isinstance(size, Mapping) else dict.fromkeys([] if size is None else least, size)
    )
    for name in given.keys() - least.keys():
        raise InputError(f"{machine.name} has no size {name!r}. It has {', '.join(least)}.")
    return {name: whole(n, f"size {name}", least[name], MOST_SIZE) for name, n in given.items()}


def _generators(learner: AnyLearner) -> bytes:
    if not (generators := generators_of(learner)):
        return b""
    placed = {
        what: Generator(f, f"{short_path(f.__code__.co_filename)}:{f.__code__.co_firstlineno}")
        for what, f in generators.items()
    }
    try:
        return pickled(placed, *generators.values())
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(f"a generator cannot be sent to another process ({error})") from None


def is_selected(id: str, globs: Sequence[str]) -> bool:
    return any(specs.matches(name, globs) for name in (id, id.rpartition(".")[2]))


def selected_properties(standard: Standard, globs: Sequence[str]) -> list[Property]:
    ids = {each: f"{standard.machine.name}.{each}" for each in standard.statements}
    for glob in globs:
        if not any(is_selected(id, [glob]) for id in ids.values()):
            more = ", and refines with --prove" * (not standard.is_to_be_proved)
            raise InputError(
                f"no property matches {glob!r}. This learner has {', '.join(ids)}{more}."
            )
    return [p for p, id in ids.items() if is_selected(id, globs)]


def conformance(
    standard: Standard,
    wanted: Sequence[Property],
    saved: Sequence[Json],
    source: Source,
    seed: int,
    advance: Callable[[float], None],
) -> dict[Property, Finding] | Way:
    """A way, if the code turns out to be written for one size."""
    checker = "pacverify.conform.entry:conform"
    run = functools.partial(in_child, checker, source=source, seed=seed, advance=advance)
    answer = run(standard, wanted, saved)
    if isinstance(answer, Way | Finding):
        return answer if isinstance(answer, Way) else dict.fromkeys(wanted, answer)
    tested, theorems = answer
    if Property.REFINES not in wanted:
        return dict(tested)
    from pacverify.decide.refinement import with_refinement

    def retest(aim: Aim) -> dict[Property, Finding]:
        aimed = replace(standard, setting=replace(standard.setting, aim=aim))
        again = run(aimed, list(tested), ())
        return dict(again[0]) if isinstance(again, tuple) else {}

    found = with_refinement(tested, theorems, retest)
    has_crashed = found[Property.ANSWERS].verdict is Verdict.REFUTED
    return {p: found[p] for p in (*wanted, *[Property.ANSWERS] * has_crashed)}


def check_implements(claim: Implements, context: Context) -> Job:
    setting, source = _setting(runnable(claim), claim.learner), source_in(claim)
    standard = surveyed(setting, [*claim.mistake_bounds, *claims_beside(claim.learner)])

    def job() -> Finding:
        wanted = list(standard.statements)
        findings = conformance(
            standard, wanted, context.saved, source, context.seed, context.advance
        )
        assert not isinstance(findings, Way)
        failed = [each for each in findings if findings[each].verdict is Verdict.REFUTED]
        if not failed:
            return min(findings.values(), key=lambda each: each.verdict is Verdict.TESTED)
        reasons = [f"it fails {', '.join(failed)}", findings[failed[0]].reason]
        return replace(findings[failed[0]], reason="; ".join(filter(None, reasons)))

    return job
