"""Prove code in this process, with no test beside it that could hide a false proof."""

import contextlib
import functools
import re

from pacverify.decide.specs import room_for_deep_terms, spec_named
from pacverify.kernel.solver import Solver
from pacverify.prove.refinement import BUDGET, Unproved, refines
from pacverify.subject.code import Code
from pacverify.symbolic.entry import translated
from tests.sources import patient

LEARNERS = "supergraph", "subgraph", "conjunction", "find-s", "rectangle", "threshold"
PROVED = "proved"


def learners_in(file):
    """The start of each one's name says which spec it is for."""
    names = re.findall(r"^(?:def|class) ([^_]\w+)", file.read_text(encoding="utf-8"), re.MULTILINE)
    return {n: spec for n in names for spec in LEARNERS if spec[:3] == n[:3].lower()}


@functools.cache
def _machine(spec):
    return spec_named(spec).at(None)


@contextlib.contextmanager
def prover():
    def outcome(spec, code, assume=0, sizes=(), at_once=False, **options):
        """PROVED, or else why not. `at_once` makes the one attempt that has all the givens."""
        with contextlib.closing(Code(patient(code, **options))) as loaded:
            theorems = translated(loaded, _machine(spec), assume, dict(sizes))
        if isinstance(theorems, str):
            return theorems
        for each in theorems:
            each = each._replace(givens=[*each.givens, *each.further]) if at_once else each
            if isinstance(found := refines(solver, each, persists=not at_once), Unproved):
                return found.reason
            assert found.verdict == PROVED
        return PROVED

    with Solver(BUDGET) as solver, room_for_deep_terms():
        yield outcome
