"""The error for a call that is wrong, as opposed to a claim or a learner that is."""


class InputError(ValueError):
    """The call or its input is wrong. The message says where, and how to mend it."""


class NoClaimsError(InputError):
    """A file that was given as a spec claims nothing."""
