"""The error for a call that is wrong, as opposed to a claim or a learner that is."""

import sys


class InputError(ValueError):
    """The call or its input is wrong. The message says where, and how to mend it."""


class NoClaimsError(InputError):
    """A file that was given as a spec claims nothing."""


def require_posix() -> None:
    """Code under test is timed by signals, and solvers are awaited on pipes."""
    if sys.platform.startswith("win"):
        raise InputError("pacverify runs on Linux and macOS. On Windows, run it in WSL.")
