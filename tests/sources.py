from dataclasses import replace

from pacverify.subject.limits import Limits
from pacverify.subject.source import source_of


def patient(code, folder=None, seconds=60, definitions_only=False, **options):
    """For code that runs in the tests' own process, whose memory must not be limited."""
    source = source_of(code, folder, definitions_only)
    return replace(source, limits=Limits(seconds, None), **options)
