"""The tester's verdicts, with no shrinking and in this process."""

import contextlib
import functools
import warnings
from dataclasses import replace

from benchmarks.tester.mutants import Mutant
from benchmarks.tester.oracle import differs
from pacverify.conform.campaign import Campaign
from pacverify.conform.properties import Property
from pacverify.decide.conformance import standard_of
from pacverify.subject.code import Code
from pacverify.subject.limits import Limits
from pacverify.subject.source import source_of

SEEDS = range(20)
_standard = functools.cache(standard_of)


def failures(learner: str, code, wanted=None, seed=0, only=bool) -> list[Property]:
    source, standard = replace(source_of(code), limits=Limits(60, None)), _standard(learner)
    with contextlib.closing(Code(source)) as loaded, warnings.catch_warnings(action="ignore"):
        campaign = Campaign(standard, wanted or list(standard.statements), loaded, seed)
        return list(campaign.search(only=only))


def code_of(mutant: Mutant):
    names = {"__name__": "mutant"}
    exec(mutant.source, names)
    return names[mutant.name]


def is_wrong(mutant: Mutant) -> bool:
    with warnings.catch_warnings(action="ignore"):
        return differs(mutant.learner, code_of(mutant))


def is_refuted(mutant: Mutant) -> bool:
    return bool(failures(mutant.learner, code_of(mutant), [Property.SAME_PREDICTIONS]))


def judged(mutant: Mutant) -> tuple[bool, bool]:
    """Whether it is wrong, and whether it is wrong and refuted."""
    return (wrong := is_wrong(mutant)), wrong and is_refuted(mutant)


def is_refuted_on_some_seed(learner: str, code, seeds=SEEDS) -> bool:
    """The runs that do not depend on the seed are made once."""
    return any(
        failures(learner, code, seed=seed, only=lambda stage, s=seed: stage.seeded or s == seeds[0])
        for seed in seeds
    )
