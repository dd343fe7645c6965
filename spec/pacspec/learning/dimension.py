"""The claim that a class has some VC dimension, whose proof starts from a search."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pacspec.core.errors import SpecError
from pacspec.core.terms import sorts_of
from pacspec.lang.proofs import Proof
from pacspec.lang.theorems import Theorem
from pacspec.lang.value import Value
from pacspec.learning.learner import AnyLearner, machine_of

# A shattered set of k points takes 2^k hypotheses.
MOST_POINTS = 8
# It needs a solver, so it is loaded by name, and only by a spec that makes such a claim.
_SEARCH = "pacverify.prove.shattering:largest_shattered"


class Shattered(NamedTuple):
    points: Sequence[Value]
    ways: Mapping[tuple[bool, ...], Value]  # a hypothesis for each labelling of the points


class Dimension(Theorem):
    """Nothing that the search finds is trusted: it only goes into the proof."""

    effort = 100  # one step goes through every order of the points, and no author can split it

    def __init__(
        self, learner: AnyLearner, claimed: int | None, proof: Callable[[int, Shattered], Proof]
    ) -> None:
        machine = machine_of(learner)
        if claimed is not None and not (type(claimed) is int and 0 <= claimed < MOST_POINTS):
            raise SpecError(
                f"a dimension is a whole number from 0 to {MOST_POINTS - 1}, not {claimed!r}.",
                "Leave it out, and it is found.",
            )
        predict = machine.algorithm.predict
        if names := [sort.name for sort in sorts_of(predict)] + [v.payload for v in predict.free]:
            raise SpecError(
                f"the VC dimension of {learner.name} may depend on {names[0]}.",
                "Write its types with Real, Int, Bool, Record and Maybe alone, and no parameter. "
                "For a finite class there is finite_class_pac.",
            )
        most = MOST_POINTS if claimed is None else claimed + 1
        self.found: Shattered = pkgutil.resolve_name(_SEARCH)(predict, most)
        self.dimension = len(self.found.points) if claimed is None else claimed
        # Not `machine`, since what that assumes of targets and examples plays no part here.
        self.about, self.proof_of = machine, proof

        def vc_dimension() -> Proof:
            return proof(self.dimension, self.found)

        vc_dimension.__doc__ = f"Its class has the VC dimension {self.dimension}."
        super().__init__(learner.name, vc_dimension)
