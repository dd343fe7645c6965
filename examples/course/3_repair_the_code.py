"""The spec is right, and the code is not. Repair `learn`."""

from pacspec import Implements
from pacspec.catalogue.find_s import find_s


def learn(rows, labels):
    h = None
    for row, positive in zip(rows, labels, strict=True):
        if positive:
            h = [v if old in (v, "?") else "?" for old, v in zip(h or row, row, strict=True)]
    return h


Implements(
    "exercise.code",
    find_s,
    f"{__file__}:learn",
    """The code is Find-S.

    Hint: once an attribute is a wildcard, can a later example narrow it again?
    """,
)
