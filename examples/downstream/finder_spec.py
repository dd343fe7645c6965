"""What the project relies on. pytest collects each claim here as a test."""

from pacspec import Bool, Step, implies
from pacspec.catalogue.find_s import Pattern, Row, find_s


@find_s.each_step
def ignores_negatives(s: Step[Pattern, Row]) -> Bool:
    """A negative example changes nothing, so they need not be stored."""
    return implies(~s.y, s.after == s.before)
