"""Finite joint distributions on inputs and labels."""

from __future__ import annotations

import collections
from collections.abc import Callable, Collection, Hashable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any

import numpy as np

from pacverify.errors import InputError
from pacverify.runtime.losses import plain, probabilities

Seed = int | np.random.Generator | None


class JointDistribution:
    """A mass for each pair (input, label). Masses given as fractions or as text stay exact."""

    def __init__(self, masses: Mapping[tuple[Any, Any], Any]) -> None:
        if not isinstance(masses, Mapping) or not all(
            isinstance(k, tuple) and len(k) == 2 for k in masses
        ):
            raise InputError("a joint distribution maps each pair (input, label) to its mass")
        checked = probabilities({pair: _exact(mass) for pair, mass in masses.items()})
        self._masses = {pair: mass for pair, mass in checked.items() if mass}
        self._support = list(self._masses)
        self._cumulative = np.cumsum([float(mass) for mass in self._masses.values()])

    @property
    def masses(self) -> Mapping[tuple[Any, Any], Any]:
        """The pairs that have any mass."""
        return MappingProxyType(self._masses)

    @classmethod
    def from_sample(cls, X: Collection[Any], y: Collection[Any]) -> JointDistribution:
        """The sample's own distribution."""
        pairs = labelled(X, y)
        if not all(isinstance(plain(x), Hashable) for x, _ in pairs):
            raise InputError("the inputs of a distribution must be hashable, or arrays")
        counts = collections.Counter(map(plain, pairs))
        return cls({pair: Fraction(count, len(pairs)) for pair, count in counts.items()})

    def sample(self, m: int, seed: Seed = None) -> tuple[list[Any], list[Any]]:
        """The inputs and the labels of m independent draws."""
        if not isinstance(m, int | np.integer) or m < 0:
            raise InputError(f"the number of draws must be a whole number, at least 0, not {m!r}")
        points = np.random.default_rng(seed).random(m) * self._cumulative[-1]
        pairs = [
            self._support[at] for at in np.searchsorted(self._cumulative[:-1], points, "right")
        ]
        return [x for x, _ in pairs], [y for _, y in pairs]

    def oracle(self, seed: Seed = None) -> Callable[[], tuple[Any, Any]]:
        """A function that gives a new independent (input, label) on each call."""
        rng = np.random.default_rng(seed)
        return lambda: next(zip(*self.sample(1, rng), strict=True))

    def by_input(self) -> dict[Any, dict[Any, Any]]:
        """For each input, the joint mass of each of its labels."""
        table: dict[Any, dict[Any, Any]] = {}
        for (x, y), mass in self._masses.items():
            table.setdefault(x, {})[y] = mass
        return table


def _exact(mass: Any) -> Any:
    try:
        return Fraction(mass) if isinstance(mass, str) else mass
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{mass!r} is not a mass. Write it as 0.25 or 1/4") from None


def labelled(x: Collection[Any], y: Collection[Any]) -> list[tuple[Any, Any]]:
    if not isinstance(x, Collection) or not isinstance(y, Collection) or len(x) != len(y):
        raise InputError("X and y must be lists of the same length")
    if not len(x):
        raise InputError("an empty sample has no distribution and no empirical risk")
    return list(zip(x, y, strict=True))
