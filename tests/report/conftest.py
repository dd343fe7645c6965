import os
import shutil

import pytest

HOSTILE = "</title><script>alert(1)</script> $x$ \\input{x} *a* {0} % é 中 \x1b[2J"
SPEC = f"""
from pacspec import *
from pacspec.catalogue.graphs import Graph
name = {HOSTILE!r}
mine = Learner(
    name, concept=Graph, example=Graph, label=lambda g, x: g <= x,
    start=Graph.full(), update=lambda h, x, y: ite(y, h & x, h - x),
)
def true(s): return named(name, s.h <= s.h, s.h)
def false(s): return named(name, s.target <= s.h, s.h)
for claim in true, false:
    claim.__doc__ = name
    mine.invariant(claim)
"""


@pytest.fixture
def hostile(write):
    """A spec whose every name is markup of some kind, and that name."""
    return write("hostile.py", SPEC), HOSTILE


def find_program(name):
    """CI insists on every program, and elsewhere a missing one skips its tests."""
    if not shutil.which(name) and not os.environ.get("PACVERIFY_NO_SKIPS"):
        pytest.skip(f"{name} is not installed")
    assert shutil.which(name), f"{name} is not installed"
    return shutil.which(name)
