"""Run a whole test in this process, which saves starting one for each fixture."""

import contextlib
import functools
import io
from pathlib import Path

from pacverify.conform.campaign import Campaign
from pacverify.decide.conformance import selected_properties, standard_of
from pacverify.subject.code import Code
from pacverify.support.loading import beside
from tests.sources import patient

HERE = Path(__file__).parent


@functools.cache
def standard(spec, parameters=None, plain_values=False, assume=None, size=None):
    return standard_of(spec, parameters, plain_values, assume, size)


def findings(spec, code, *globs, seed=0, only=bool, seconds=60, assume=None, size=None, **options):
    source, held_to = (
        patient(code, HERE, seconds, **options),
        standard(spec, None, False, assume, size),
    )
    with contextlib.closing(Code(source)) as loaded:
        wanted = selected_properties(held_to, globs)
        return Campaign(held_to, wanted, loaded, seed).run(only=only)


def verdicts(found):
    return {finding.verdict for finding in found.values()}


def printed_by(told, folder=HERE):
    with beside(folder), contextlib.redirect_stdout(io.StringIO()) as output:
        exec(told["python"], {})
    return output.getvalue().splitlines()


def refuted(found):
    return {name for name, finding in found.items() if finding.verdict == "refuted"}


def basic(stage):
    return stage.basic
