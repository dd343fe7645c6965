"""Distributions, and the probabilities and expectations under them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from pacspec.core.ops import Op
from pacspec.core.terms import make
from pacspec.core.types import BOOL, INT, REAL, DistributionType, Type
from pacspec.lang.containers import Parametrised
from pacspec.lang.maps import Map
from pacspec.lang.scalars import Bool, Int, Number, Real, real
from pacspec.lang.value import Value, term_of, trace, wrap, wraps

W = TypeVar("W", bound=Value)


@wraps(lambda type_: isinstance(type_, DistributionType))
class Distribution(Parametrised, Generic[W]):
    """Any discrete probability distribution on a type, so that every set is an event."""

    @classmethod
    def _type_from(cls, *arguments: Type) -> Type:
        return DistributionType(*arguments)

    @property
    def _outcome(self) -> Type:
        assert isinstance(self._term.type, DistributionType)
        return self._term.type.outcome

    def pr(self, event: Callable[[W], Bool]) -> Real:
        """The probability that one draw satisfies `event`."""
        traced = trace(event, self._outcome, returns=BOOL, what="the event")
        return real(Op.PROBABILITY, self._term, traced)

    def mean(self, value: Callable[[W], Number]) -> Real:
        """The expectation of `value` on one draw. If there is no finite one, it is unspecified."""
        traced = trace(value, self._outcome, returns=REAL, what="the value")
        return real(Op.EXPECTATION, self._term, traced)

    def draws(self, m: Int | int) -> Distribution[Map[Int, W]]:
        """The distribution of a sample S[0], …, S[m − 1] of independent draws."""
        count = term_of(m, INT, "the number of draws")
        samples: Distribution[Map[Int, W]] = wrap(make(Op.DRAWS, self._term, count))
        return samples
