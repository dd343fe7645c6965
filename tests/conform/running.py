"""Run a whole test in this process, which saves starting one for each fixture."""

import contextlib
import functools
from pathlib import Path

from pacverify.conform.campaign import Campaign
from pacverify.decide.conformance import selected_properties, standard_of
from pacverify.subject.code import Code
from tests.sources import patient

HERE = Path(__file__).parent
standard = functools.cache(standard_of)


def findings(spec, code, *globs, seed=0, only=bool, seconds=60, **options):
    source = patient(code, HERE, seconds, **options)
    with contextlib.closing(Code(source)) as loaded:
        wanted = selected_properties(standard(spec), globs)
        return Campaign(standard(spec), wanted, loaded, seed).run(only=only)


def refuted(found):
    return {name for name, finding in found.items() if finding.verdict == "refuted"}


def basic(stage):
    return stage.basic
