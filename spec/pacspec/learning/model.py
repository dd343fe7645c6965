"""The claim that a module of code computes the general model: losses, risks, Bayes and ERM."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from pacspec.core.terms import Term, abstract, variable
from pacspec.lang.claims import Claim, Said
from pacspec.lang.containers import annotations_of
from pacspec.lang.show import show
from pacspec.lang.value import parameter_names, term_of, type_of, wrap


class Formula:
    """A function of typed parameters, traced, to be evaluated with its arguments given by name."""

    def __init__(self, function: Callable[..., object]) -> None:
        types = annotations_of(function)
        parameters = [variable(name, type_of(types[name])) for name in parameter_names(function)]
        self.term = term_of(function(*map(wrap, parameters)))

    def at(self, **given: object) -> dict[Term, object]:
        return {free: given[free.payload] for free in self.term.free}


@dataclass(frozen=True)
class Risks:
    """Formulas of some of D, H, loss, S, h, epsilon and m."""

    counted: tuple[str, str]  # the sizes of the class, and of the set of outcomes
    risk: Formula
    empirical_risk: Formula
    representative: Formula
    erm_may_choose: Formula


class Predicts(Enum):
    LABEL = "a label"
    VECTOR = "a real vector"
    DISTRIBUTION = "a distribution on the labels"


@dataclass(frozen=True)
class LossSpec:
    """Formulas of a label y, the labels' values v, a guess, and the labels' weights w."""

    code: str | None  # the loss's name in the module; None hands the spec's over as a user's own
    counted: tuple[str, str]  # the sizes of the label set, and of a vector
    predicts: Predicts
    loss: Formula
    best: tuple[Formula, Formula] | None = None  # whether a guess is Bayes's, and the least loss


class ComputesModel(Claim):
    def __init__(self, id: str, summary: str, module: str, risks: Risks, loss: LossSpec) -> None:
        super().__init__(id, summary)
        self.module = module
        self.risks = risks
        self.loss = loss

    @property
    def text(self) -> str:
        return (
            f"{self.module} computes the general model under the loss {show(self.loss.loss.term)}"
        )

    def said(self) -> Said:
        loss = self.loss.loss.term
        return Said(
            self.text, [self.text], [abstract(sorted(loss.free, key=lambda v: v.payload), loss)]
        )
