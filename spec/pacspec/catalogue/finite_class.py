"""A finite class of classifiers, of any size.

A learner can tell two inputs apart only by what the hypotheses say of them. So an example is the
set of hypotheses that call it positive, and every finite class is an instance of this one.
"""

from typing import Any

from pacspec import Element, Learner, Set, SpecError, everything

__all__ = ["Hypothesis", "Votes"]


class Hypothesis(Element, plural="hypotheses"):
    """A member of the class."""


class Votes(Set[Hypothesis]):
    """The hypotheses that call an input positive."""


def class_of(learner: Learner[Any, Any, Any]) -> Set[Any]:
    """The learner's hypotheses, for a theorem that counts them."""
    concepts = everything(learner.answer)
    try:
        concepts.size()
    except SpecError as infinite:
        raise SpecError(
            f"the finite-class theorem does not apply to {learner.name}: {infinite.problem}",
            "Its union bound runs over the class. Claim invariants instead, or take the concepts "
            "from a finite sort, such as an Ordered one in place of Real.",
        ) from None
    return concepts


def require_target_in_class(learner: Learner[Any, Any, Any], repair: str) -> None:
    if learner.answer is not learner.concept:
        raise SpecError(
            f"this theorem takes the target for one of the hypotheses, and {learner.name} has a "
            "type of its own for those.",
            repair,
        )
