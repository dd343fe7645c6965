"""Guarantees that follow from one invariant of a learner and a theorem about finite classes."""

from . import conjunctions, erm, find_s, stump, version_space
from .agnostic import erm_pac
from .realizable import finite_class_pac

__all__: list[str] = []

finite_class_pac(conjunctions.conjunction, conjunctions.consistent)
finite_class_pac(find_s.find_s, find_s.consistent)
finite_class_pac(version_space.version_space, version_space.consistent)
finite_class_pac(version_space.version_space, version_space.consistent, exact=True)
erm_pac(erm.erm, erm.least_empirical_risk)
erm_pac(stump.stump, stump.least_empirical_risk)
