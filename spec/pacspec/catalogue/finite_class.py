"""A finite class of classifiers, of any size.

A learner can tell two inputs apart only by what the hypotheses say of them. So an example is the
set of hypotheses that call it positive, and every finite class is an instance of this one.
"""

from pacspec import Element, Set

__all__ = ["Hypothesis", "Votes"]


class Hypothesis(Element, plural="hypotheses"):
    """A member of the class."""


class Votes(Set[Hypothesis]):
    """The hypotheses that call an input positive."""
